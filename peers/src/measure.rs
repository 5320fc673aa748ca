//! Clocks, memory, and the lines of the report.

use std::fmt::Display;
use std::hint::black_box;
use std::time::{Duration, Instant};

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed())
}

#[derive(Default)]
pub struct Times(Vec<Duration>);

impl Times {
    pub fn take<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, time) = timed(work);
        self.0.push(time);
        result
    }

    pub fn mean(&self) -> Duration {
        self.0.iter().sum::<Duration>() / self.0.len() as u32
    }

    pub fn median(&self) -> Duration {
        self.percentile(50)
    }

    pub fn percentile(&self, percent: usize) -> Duration {
        let mut sorted = self.0.clone();
        sorted.sort();
        sorted[(sorted.len() * percent).div_ceil(100) - 1]
    }
}

/// The most that this process has had resident, which Linux keeps count of.
pub fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

#[derive(Clone, Copy)]
pub enum Goal {
    AtMost(f64),
    AtLeast(f64),
}

pub fn show(name: &str, value: impl Display) {
    println!("  {name:46}{value}");
}

pub fn show_time(name: &str, time: Duration) {
    show(name, format_args!("{:10.3} ms", milliseconds(time)));
}

pub fn show_figure(name: &str, value: f64, unit: &str) {
    show(name, format_args!("{value:10.2} {unit}"));
}

pub fn judge(name: &str, value: f64, unit: &str, goal: Goal) {
    let (side, limit, is_met) = match goal {
        Goal::AtMost(limit) => ("most", limit, value <= limit),
        Goal::AtLeast(limit) => ("least", limit, value >= limit),
    };
    let verdict = if is_met { "met" } else { "NOT MET" };
    show(name, format_args!("{value:10.2} {unit:6}at {side} {limit}: {verdict}"));
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

use std::io::Write;
use std::path::Path;

use jamscope_engine::diagnosis::{Cohort, Reading, TravelTimes};
use jamscope_engine::maze::WaveId;
use jamscope_engine::maze::{Gauge, Maze};

use crate::{AtomicFile, FileError};

const READINGS_HEADER: &str = "tick,seconds";
pub(crate) const TRAVEL_HEADER: &str =
    "cohort,spawner_x,spawner_y,wave,agents,exited,cleared_at,min,p10,median,p90,max";

pub(crate) fn is_header_of_readings(header: &str) -> bool {
    header.strip_prefix(READINGS_HEADER).is_some_and(|rest| {
        rest.is_empty() || rest.starts_with(",line1_forward") || rest.starts_with(",box1_agents")
    })
}

/// Writes a row for each tick, with columns for each of the maze's gauges, atomically.
///
/// `readings` has a list for each gauge, by tick.
pub fn save_readings(maze: &Maze, readings: &[Vec<Reading>], path: &Path) -> Result<(), FileError> {
    AtomicFile::write(path, |file| {
        write!(file, "{READINGS_HEADER}")?;
        for (number, gauge) in (1..).zip(maze.annotations().gauges()) {
            let (kind, names) = match gauge {
                Gauge::Line(_) => ("line", ["forward", "back", "net_total"]),
                Gauge::Box(_) => ("box", ["agents", "density", "speed"]),
            };
            names.iter().try_for_each(|name| write!(file, ",{kind}{number}_{name}"))?;
        }
        let mut totals = vec![0i64; readings.len()];
        for tick in 0..readings.iter().map(Vec::len).min().unwrap_or(0) {
            write!(file, "\n{tick},{}", tick as f64 * maze.settings().exact_tick_ms() / 1000.0)?;
            for ((gauge, series), total) in
                maze.annotations().gauges().iter().zip(readings).zip(&mut totals)
            {
                let Reading { agents, back, speed } = series[tick];
                *total += i64::from(agents) - i64::from(back);
                let speed = speed.map_or(String::new(), |speed| format!("{speed:.4}"));
                match gauge {
                    Gauge::Line(_) => write!(file, ",{agents},{back},{total}")?,
                    Gauge::Box(_) => {
                        write!(file, ",{agents},{:.4},{speed}", f64::from(agents) / gauge.extent())?
                    }
                }
            }
        }
        writeln!(file)
    })
}

/// Writes a row for each cohort, with its travel times in ticks, atomically.
pub fn save_travel_times(times: &[TravelTimes], path: &Path) -> Result<(), FileError> {
    let text = |value: Option<u32>| value.map_or(String::new(), |value| value.to_string());
    AtomicFile::write(path, |file| {
        writeln!(file, "{TRAVEL_HEADER}")?;
        times.iter().try_for_each(|times| {
            let cohort = match times.cohort {
                Cohort::All => "all,,,".into(),
                Cohort::Start => "start,,,".into(),
                Cohort::Wave(WaveId { spawner, index, .. }) => {
                    format!("wave,{},{},{index}", spawner.x, spawner.y)
                }
            };
            let spread =
                [0.0, 0.1, 0.5, 0.9, 1.0].map(|share| text(times.quantile(share))).join(",");
            writeln!(
                file,
                "{cohort},{},{},{},{spread}",
                times.agents,
                times.ticks.len(),
                text(times.cleared_at)
            )
        })
    })
}

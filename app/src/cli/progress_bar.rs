use std::time::{Duration, Instant};

use indicatif::{ProgressFinish, ProgressStyle};

/// Work that is over sooner than this needs no bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// A bar on standard error, if that is a terminal. It is gone once this is dropped.
pub struct ProgressBar {
    bar: indicatif::ProgressBar,
    started: Instant,
}

impl ProgressBar {
    pub fn new(unit: &str) -> Self {
        let style = ProgressStyle::with_template(
            "{bar:32} {human_pos} of {human_len} {prefix}; Ctrl+C stops. {wide_msg}",
        );
        let bar =
            indicatif::ProgressBar::no_length().with_style(style.expect("the template is sound"));
        bar.set_prefix(unit.to_owned());
        Self { bar: bar.with_finish(ProgressFinish::AndClear), started: Instant::now() }
    }

    /// What is counted.
    pub fn unit(&self) -> String {
        self.bar.prefix()
    }

    pub fn set_unit(&self, unit: &'static str) {
        if self.unit() != unit {
            self.bar.set_prefix(unit);
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.bar.is_hidden()
    }

    /// What is said beside it.
    pub fn note(&self) -> String {
        self.bar.message()
    }

    pub fn set_note(&self, note: String) {
        self.bar.set_message(note);
    }

    pub fn show(&self, done: u64, total: u64) {
        if !self.bar.is_hidden() && self.started.elapsed() > PATIENCE {
            self.bar.set_length(total);
            self.bar.set_position(done);
        }
    }
}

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
        let style = ProgressStyle::with_template(&format!(
            "{{bar:32}} {{human_pos}} of {{human_len}} {unit}; Ctrl+C stops"
        ));
        let bar =
            indicatif::ProgressBar::no_length().with_style(style.expect("the template is sound"));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), started: Instant::now() }
    }

    pub fn show(&self, done: u64, total: u64) {
        if !self.bar.is_hidden() && self.started.elapsed() > PATIENCE {
            self.bar.set_length(total);
            self.bar.set_position(done);
        }
    }
}

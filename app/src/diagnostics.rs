//! The log, and what Help > Copy diagnostics says about this Jamscope and its machine.

use std::collections::VecDeque;
use std::env::consts::{ARCH, OS};
use std::io::{self, Write};
use std::sync::{Mutex, Once, PoisonError};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::render::Gpu;
use crate::terminal;

/// Set to a level such as `debug`, it also sends the log to standard error.
const VARIABLE: &str = "JAMSCOPE_LOG";
const KEPT_ENTRIES: usize = 200;

static LATEST: Mutex<VecDeque<String>> = Mutex::new(VecDeque::new());

/// Starts to log our own doings, the libraries' warnings, and every panic.
pub fn start_logging() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let chosen = std::env::var(VARIABLE).ok().and_then(|filter| filter.parse::<Targets>().ok());
        let is_echoed = chosen.is_some();
        let usual = Targets::new().with_target("jamscope", Level::INFO).with_default(Level::WARN);
        let lines = tracing_subscriber::fmt::layer().with_writer(move || LogWriter { is_echoed });
        _ = tracing_subscriber::registry().with(lines).with(chosen.unwrap_or(usual)).try_init();
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            tracing::error!("{panic}");
            print(panic);
        }));
    });
}

struct LogWriter {
    is_echoed: bool,
}

impl Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let entry = terminal::escaped(String::from_utf8_lossy(bytes).trim_end());
        if self.is_echoed {
            terminal::say(&entry);
        }
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.len() == KEPT_ENTRIES {
            latest.pop_front();
        }
        latest.push_back(entry);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `document` is a line on what is open.
pub fn text(gpu: &Gpu, document: &str) -> String {
    let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = gpu.device.adapter_info();
    let log = LATEST.lock().unwrap_or_else(PoisonError::into_inner).make_contiguous().join("\n");
    format!(
        "Jamscope {} on {OS} {ARCH}\nGraphics: {name}, {backend}, {driver} {driver_info}\nOpen: {document}\n\n{log}\n",
        env!("CARGO_PKG_VERSION")
    )
}

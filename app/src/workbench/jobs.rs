//! One-off work that must not hold up the window.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread,
};

use jamscope_engine::formats::{Format, Report};

use super::{PathPurpose, Workspace};

const IMPORTED: [&str; 9] = ["tmx", "tmj", "json", "world", "ldtk", "ldtkl", "png", "csv", "tsv"];

/// Tells the window, from any thread, that there is something new to show.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub(super) struct Jobs<T> {
    running: Vec<mpsc::Receiver<T>>,
    wake: Wake,
}

impl<T: Send + 'static> Jobs<T> {
    pub fn new(wake: Wake) -> Self {
        Self { running: Vec::new(), wake }
    }

    pub fn start(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        let (sender, receiver) = mpsc::channel();
        let wake = Arc::clone(&self.wake);
        self.running.push(receiver);
        thread::spawn(move || {
            _ = sender.send(work());
            wake();
        });
    }

    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn take_finished(&mut self) -> Vec<T> {
        let mut finished = Vec::new();
        self.running.retain(|job| match job.try_recv() {
            Ok(result) => {
                finished.push(result);
                false
            }
            Err(error) => error == mpsc::TryRecvError::Empty,
        });
        finished
    }
}

/// Where paths come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileDialogs {
    Native,
    /// Every path is typed, as on a system without a file dialog.
    TypedOnly,
}

/// Opens the system's dialog. Call it on the main thread, as macOS insists, and run the closure
/// that waits for the answer on another.
pub(super) fn native_dialog(
    purpose: PathPurpose,
    suggestion: &Path,
) -> impl FnOnce() -> Option<PathBuf> + Send + use<> {
    let mut dialog = rfd::AsyncFileDialog::new().set_title(purpose.title());
    if let Some(folder) = suggestion.parent() {
        dialog = dialog.set_directory(folder);
    }
    let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
    let mazes: Vec<_> = Format::ALL.iter().map(|format| format.extension()).collect();
    let (kind, extensions) = match purpose {
        PathPurpose::Open => (
            "Levels, worlds, recordings and reports",
            [&mazes[..], &IMPORTED, &[Report::EXTENSION]].concat(),
        ),
        PathPurpose::Save(Workspace::Maze) => ("Mazes", mazes),
        PathPurpose::Save(Workspace::World) => ("Worlds", vec![purpose.extension()]),
        PathPurpose::Recording => ("Recordings", vec!["csv", "tsv", "txt"]),
        PathPurpose::Underlay => ("PNG", vec!["png"]),
        PathPurpose::Export => ("PNG", vec![purpose.extension()]),
        _ => ("CSV", vec![purpose.extension()]),
    };
    let dialog = dialog.add_filter(kind, &extensions);
    let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match purpose {
        _ if purpose.reads() => Box::pin(dialog.add_filter("All files", &["*"]).pick_file()),
        _ => Box::pin(dialog.set_file_name(name).save_file()),
    };
    move || pollster::block_on(answer).map(|file| file.path().to_owned())
}

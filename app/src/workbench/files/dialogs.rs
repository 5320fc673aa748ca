//! The system's file dialog.

use std::path::{Path, PathBuf};

use jamscope_formats::{Format, Report, SourceFormat};

use crate::command::{PathPurpose, Workspace};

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
            [&mazes[..], SourceFormat::EXTENSIONS, &[Report::EXTENSION]].concat(),
        ),
        PathPurpose::AddMap(_) => ("Levels", [&mazes[..], SourceFormat::EXTENSIONS].concat()),
        PathPurpose::Save(Workspace::Maze) => ("Mazes", mazes),
        PathPurpose::Save(Workspace::World) => ("Worlds", vec![purpose.extension()]),
        PathPurpose::Recording => ("Recordings", vec!["csv", "tsv", "txt"]),
        PathPurpose::Underlay => ("PNG", vec!["png"]),
        PathPurpose::Export => ("PNG", vec![purpose.extension()]),
        PathPurpose::ExportPage => ("Web page", vec![purpose.extension()]),
        PathPurpose::Client(client) => (client.engine, vec![client.extension]),
        _ => ("CSV", vec![purpose.extension()]),
    };
    let filtered = dialog.clone().add_filter(kind, &extensions);
    let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match purpose {
        PathPurpose::CheckFolder => Box::pin(dialog.pick_folder()),
        // macOS merges the filters into one, and takes `*` for an extension.
        _ if purpose.reads() && cfg!(target_os = "macos") => Box::pin(dialog.pick_file()),
        _ if purpose.reads() => Box::pin(filtered.add_filter("All files", &["*"]).pick_file()),
        _ => Box::pin(filtered.set_file_name(name).save_file()),
    };
    move || pollster::block_on(answer).map(|file| file.path().to_owned())
}

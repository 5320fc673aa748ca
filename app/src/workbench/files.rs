//! Opening, saving and exporting, with the questions that keep work from being lost.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use jamscope_engine::{
    formats::{self, Format, Loss},
    maze::Maze,
};

use super::{
    Document, Extent, FileDialogs, Notice, PathPurpose, Prompt, Workbench, jobs::native_dialog,
};
use crate::export::Picture;

/// With no dialog service, the answer is an instant "cancelled". Nobody cancels this fast.
const FASTEST_CANCEL: Duration = Duration::from_millis(600);

/// Something that would drop the open document.
pub(super) enum Departure {
    Open(Document),
    Quit,
}

/// A job's result.
pub(super) enum Finished {
    Picked(PathPurpose, PathBuf),
    Cancelled,
    NoDialog(PathPurpose),
    Opened(Document),
    /// With the maze if the file holds all of it.
    Saved(PathBuf, Option<Arc<Maze>>),
    Exported(PathBuf),
    Failed {
        purpose: PathPurpose,
        path: PathBuf,
        cause: String,
    },
}

impl Workbench {
    pub(super) fn ask_for_path(&mut self, purpose: PathPurpose) {
        let suggestion = self.suggested_path(purpose);
        self.prompt = Some(Prompt::Path { purpose, suggestion, trouble: None });
    }

    fn suggested_path(&self, purpose: PathPurpose) -> PathBuf {
        match purpose {
            PathPurpose::Open => self.document.suggested_path("").with_file_name(""),
            PathPurpose::Save => self.document.suggested_path(Format::Ron.extension()),
            PathPurpose::Export => self.document.suggested_path("png"),
        }
    }

    pub(super) fn browse(&mut self, purpose: PathPurpose) {
        if self.dialogs == FileDialogs::TypedOnly {
            return self.finish(Finished::NoDialog(purpose));
        }
        if std::mem::replace(&mut self.is_browsing, true) {
            self.cancel();
            return self.notify(Notice::Refused("A file dialog is open already.".into()));
        }
        let suggestion = match purpose {
            PathPurpose::Open => self.document.suggested_path(""),
            _ => self.suggested_path(purpose),
        };
        let (start, wait_for_answer) = (Instant::now(), native_dialog(purpose, &suggestion));
        self.jobs.start(move || match wait_for_answer() {
            Some(path) => Finished::Picked(purpose, path),
            None if start.elapsed() < FASTEST_CANCEL => Finished::NoDialog(purpose),
            None => Finished::Cancelled,
        });
    }

    /// Asks before replacing a file, unless it holds just what the document read or wrote.
    pub(super) fn use_typed_path(&mut self, purpose: PathPurpose, path: PathBuf) {
        let path = with_default_extension(purpose, path);
        if purpose != PathPurpose::Open && path.is_file() && !self.document.is_stored_at(&path) {
            self.prompt = Some(Prompt::Overwrite { purpose, path });
        } else {
            self.use_path(purpose, path);
        }
    }

    fn use_path(&mut self, purpose: PathPurpose, path: PathBuf) {
        match purpose {
            PathPurpose::Open => self.jobs.start(move || match Document::open(&path) {
                Ok(document) => Finished::Opened(document),
                Err(error) => Finished::Failed { purpose, path, cause: error.to_string() },
            }),
            PathPurpose::Save => {
                let losses = formats::losses(self.document.maze(), &path);
                if losses.is_empty() {
                    self.write_maze(path, &losses);
                } else {
                    self.prompt = Some(Prompt::Lossy { path, losses });
                }
            }
            PathPurpose::Export => self.write_picture(path),
        }
    }

    pub(super) fn save(&mut self) {
        match self.document.path().filter(|path| Format::of_path(path).is_some()) {
            Some(path) => self.use_typed_path(PathPurpose::Save, path.to_owned()),
            None => self.browse(PathPurpose::Save),
        }
    }

    pub(super) fn reload(&mut self) {
        match self.document.path() {
            Some(path) => self.use_path(PathPurpose::Open, path.to_owned()),
            None => self.notify(Notice::Refused("A sample has no file to reload.".into())),
        }
    }

    fn write_maze(&mut self, path: PathBuf, losses: &[Loss]) {
        let maze = Arc::clone(self.document.maze());
        let held_in_full =
            losses.iter().all(|&loss| loss == Loss::Comments).then(|| Arc::clone(&maze));
        self.jobs.start(move || match formats::save(&maze, &path) {
            Ok(()) => Finished::Saved(path, held_in_full),
            Err(error) => {
                Finished::Failed { purpose: PathPurpose::Save, path, cause: error.to_string() }
            }
        });
    }

    fn write_picture(&mut self, path: PathBuf) {
        let options = self.export_options;
        let picture = Picture {
            title: self.document.title(),
            subject: self.subject(),
            area: (options.extent == Extent::View).then(|| self.camera().visible()),
            size: options.size,
        };
        let gpu = self.gpu.clone();
        self.jobs.start(move || match picture.save(&gpu, &path) {
            Ok(()) => Finished::Exported(path),
            Err(error) => {
                Finished::Failed { purpose: PathPurpose::Export, path, cause: error.to_string() }
            }
        });
    }

    /// Leaves the document, after asking about unsaved changes.
    pub(super) fn depart(&mut self, departure: Departure) {
        self.departure = Some(departure);
        if self.document.is_unsaved() {
            self.prompt = Some(Prompt::Unsaved);
        } else {
            self.complete_departure();
        }
    }

    fn complete_departure(&mut self) {
        self.prompt = None;
        match self.departure.take() {
            Some(Departure::Open(document)) => self.replace_document(document),
            Some(Departure::Quit) => self.is_closing = true,
            None => {}
        }
    }

    pub(super) fn confirm(&mut self) {
        match self.prompt.take() {
            Some(Prompt::Unsaved) => self.save(),
            Some(Prompt::Lossy { path, losses }) => self.write_maze(path, &losses),
            Some(Prompt::Overwrite { purpose, path }) => self.use_path(purpose, path),
            _ => {}
        }
    }

    pub(super) fn decline(&mut self) {
        match self.prompt.take() {
            Some(Prompt::Unsaved) => self.complete_departure(),
            Some(Prompt::Lossy { .. }) => self.browse(PathPurpose::Save),
            Some(Prompt::Overwrite { purpose, path }) => {
                self.prompt = Some(Prompt::Path { purpose, suggestion: path, trouble: None });
            }
            _ => {}
        }
    }

    pub(super) fn cancel(&mut self) {
        self.prompt = None;
        self.departure = None;
    }

    pub(super) fn finish(&mut self, finished: Finished) {
        self.is_browsing &=
            !matches!(finished, Finished::Picked(..) | Finished::Cancelled | Finished::NoDialog(_));
        match finished {
            // An extension that we add names a file that the dialog has not asked about.
            Finished::Picked(purpose, path) if path.extension().is_none() => {
                self.use_typed_path(purpose, path)
            }
            Finished::Picked(purpose, path) => self.use_path(purpose, path),
            Finished::Cancelled if self.prompt.is_none() => self.cancel(),
            Finished::Cancelled => {}
            Finished::NoDialog(purpose) => match &mut self.prompt {
                Some(Prompt::Path { trouble, .. }) => {
                    *trouble =
                        Some("This system has no file dialog; type the path instead.".into());
                }
                _ => self.ask_for_path(purpose),
            },
            Finished::Opened(document) => self.depart(Departure::Open(document)),
            Finished::Saved(path, held_in_full) => {
                self.notify(Notice::Done(format!("Saved {}", path.display())));
                // What was about to be opened from this very file is out of date now.
                self.departure.take_if(
                    |it| matches!(it, Departure::Open(next) if next.path() == Some(&path)),
                );
                // After a lossy save the document stays unsaved, since some of it is nowhere else.
                if let Some(maze) = held_in_full {
                    self.document.mark_stored(maze, path);
                }
                self.complete_departure();
            }
            Finished::Exported(path) => {
                self.prompt = None;
                self.notify(Notice::Done(format!("Exported {}", path.display())));
            }
            Finished::Failed { purpose, path, cause } => self.report_failure(purpose, path, cause),
        }
    }

    fn report_failure(&mut self, purpose: PathPurpose, path: PathBuf, cause: String) {
        let is_typing = matches!(self.prompt, Some(Prompt::Path { .. }));
        self.prompt = Some(if purpose == PathPurpose::Open && !is_typing {
            Prompt::Failure { title: "This file cannot be opened", cause }
        } else {
            Prompt::Path { purpose, suggestion: path, trouble: Some(cause) }
        });
    }
}

fn with_default_extension(purpose: PathPurpose, path: PathBuf) -> PathBuf {
    match purpose {
        _ if path.extension().is_some() || path.is_dir() => path,
        PathPurpose::Open => path,
        PathPurpose::Save => path.with_extension(Format::Ron.extension()),
        PathPurpose::Export => path.with_extension("png"),
    }
}

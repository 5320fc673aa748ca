//! Opening, saving and exporting.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use jamscope_engine::{
    formats::{self, Image, Loss},
    maze::{Choices, Maze},
    world::World,
};

use super::{
    Clip, FileDialogs, Opened, PathPurpose, Prompt, Record, Workbench, Workspace,
    departure::Departure,
    jobs::native_dialog,
    sources::{Arrival, ask_or_fail},
};

/// With no dialog service, the answer is an instant "cancelled". Nobody cancels this fast.
const FASTEST_CANCEL: Duration = Duration::from_millis(600);

/// A job's result.
pub(super) enum Finished {
    Picked(PathPurpose, PathBuf),
    Cancelled,
    NoDialog(PathPurpose),
    Opened(Box<Opened>),
    Reread(Box<Opened>),
    Written(PathBuf, Written),
    Arrived(Box<Arrival>),
    UnderlayLoaded(PathBuf, Arc<Image>),
    Copied(Clip),
    Refused(String),
    Failed { purpose: PathPurpose, path: PathBuf, cause: String },
}

/// What a file holds now.
pub(super) enum Written {
    Maze(Arc<Maze>),
    /// The document stays unsaved, since some of it is nowhere else.
    PartOfMaze,
    World(Arc<World>),
    Export,
}

impl Workbench {
    pub(super) fn ask_for_path(&mut self, purpose: PathPurpose) {
        let mut suggestion = self.suggested_path(purpose);
        if purpose.reads() {
            suggestion.set_file_name("");
        }
        self.prompt = Some(Prompt::Path { purpose, suggestion, trouble: None });
    }

    /// The document that a path is wanted for.
    pub fn record_for(&self, purpose: PathPurpose) -> Record<'_> {
        let saved = if let PathPurpose::Save(workspace) = purpose { Some(workspace) } else { None };
        saved.and_then(|workspace| self.record_of(workspace)).unwrap_or(self.record())
    }

    fn suggested_path(&self, purpose: PathPurpose) -> PathBuf {
        self.record_for(purpose).suggested_path(purpose.extension())
    }

    pub(super) fn browse(&mut self, purpose: PathPurpose) {
        if self.dialogs == FileDialogs::TypedOnly {
            return self.finish(Finished::NoDialog(purpose));
        }
        if std::mem::replace(&mut self.is_browsing, true) {
            self.cancel();
            return self.refuse("A file dialog is open already.");
        }
        let suggestion = self.suggested_path(purpose);
        let (start, wait_for_answer) = (Instant::now(), native_dialog(purpose, &suggestion));
        self.jobs.start(move || match wait_for_answer() {
            Some(path) => Finished::Picked(purpose, path),
            None if start.elapsed() < FASTEST_CANCEL => Finished::NoDialog(purpose),
            None => Finished::Cancelled,
        });
    }

    /// Asks before replacing a file, unless it holds just what the document read or wrote.
    pub(super) fn use_typed_path(&mut self, purpose: PathPurpose, mut path: PathBuf) {
        if path.extension().is_none() && !path.is_dir() && !purpose.reads() {
            path.set_extension(purpose.extension());
        }
        let is_free = match purpose {
            _ if purpose.reads() => true,
            PathPurpose::Save(_) if self.record_for(purpose).is_stored_at(&path) => true,
            _ => !path.is_file(),
        };
        if is_free {
            self.use_path(purpose, path);
        } else {
            self.prompt = Some(Prompt::Overwrite { purpose, path });
        }
    }

    fn use_path(&mut self, purpose: PathPurpose, path: PathBuf) {
        match purpose {
            PathPurpose::Open => self.open_file(path, Default::default()),
            PathPurpose::Recording => self.attach_recording(path),
            PathPurpose::Underlay => self.choose_underlay(path),
            PathPurpose::Save(workspace) => {
                let losses = match workspace {
                    Workspace::Maze => formats::losses(self.document.contents(), &path),
                    Workspace::World => formats::world_losses(&path),
                };
                if losses.is_empty() {
                    self.write_document(workspace, path, &losses);
                } else {
                    self.prompt = Some(Prompt::Lossy { workspace, path, losses });
                }
            }
            PathPurpose::Export => self.write_picture(path),
            PathPurpose::ExportTable => self.write_table(path),
            PathPurpose::ExportReadings | PathPurpose::ExportTravel => {
                self.write_measures(purpose, path)
            }
        }
    }

    fn open_file(&mut self, path: PathBuf, choices: Choices) {
        self.jobs.start(move || match Opened::file_with(&path, choices) {
            Ok(opened) => Finished::Opened(opened.into()),
            Err(error) => ask_or_fail(error, &path, PathPurpose::Open),
        });
    }

    pub(super) fn save(&mut self) {
        let workspace = if self.owner().is_some() { Workspace::World } else { self.workspace };
        let purpose = PathPurpose::Save(workspace);
        match self.record_for(purpose).own_file() {
            Some(path) => self.use_typed_path(purpose, path.to_owned()),
            None => self.browse(purpose),
        }
    }

    pub(super) fn reload(&mut self) {
        let record = self.owner().unwrap_or(self.record());
        match record.path() {
            Some(path) => {
                self.open_file(path.to_owned(), record.choices().cloned().unwrap_or_default())
            }
            None => self.refuse("This has no file to reload."),
        }
    }

    fn write<E: Display>(
        &mut self,
        purpose: PathPurpose,
        path: PathBuf,
        work: impl FnOnce(&Path) -> Result<Written, E> + Send + 'static,
    ) {
        self.jobs.start(move || match work(&path) {
            Ok(written) => Finished::Written(path, written),
            Err(error) => Finished::Failed { purpose, path, cause: error.to_string() },
        });
    }

    fn write_document(&mut self, workspace: Workspace, path: PathBuf, losses: &[Loss]) {
        let purpose = PathPurpose::Save(workspace);
        if let (Workspace::World, Some(world)) = (workspace, &self.world) {
            let world = Arc::clone(world.document.contents());
            self.write(purpose, path, |path| {
                formats::save_world(&world, path).map(|()| Written::World(world))
            });
        } else {
            let maze = Arc::clone(self.document.contents());
            let is_whole = losses.iter().all(|&loss| loss == Loss::Comments);
            let written =
                if is_whole { Written::Maze(Arc::clone(&maze)) } else { Written::PartOfMaze };
            self.write(purpose, path, move |path| formats::save(&maze, path).map(|()| written));
        }
    }

    fn write_measures(&mut self, purpose: PathPurpose, path: PathBuf) {
        let (maze, progress) = (Arc::clone(self.run.maze()), self.progress().clone());
        self.write(purpose, path, move |path| {
            match purpose {
                PathPurpose::ExportReadings => {
                    formats::save_readings(&maze, &progress.readings, path)
                }
                _ => formats::save_travel_times(&progress.travel, path),
            }
            .map(|()| Written::Export)
        });
    }

    fn write_table(&mut self, path: PathBuf) {
        let Some(world) = &self.world else { return };
        let (subject, rows) = (world.subject().clone(), world.rows().to_vec());
        self.write(PathPurpose::ExportTable, path, move |path| {
            formats::save_table(subject.atlas(), &rows, path).map(|()| Written::Export)
        });
    }

    pub(super) fn confirm(&mut self) {
        match self.prompt.take() {
            Some(Prompt::Unsaved) => self.save(),
            Some(Prompt::Changed(workspace, _)) => self.reread(workspace),
            Some(Prompt::Import) => self.finish_import(),
            Some(Prompt::Columns) => self.finish_mapping(),
            Some(Prompt::Recover(orphan)) => self.recover(&orphan),
            Some(Prompt::Lossy { workspace, path, losses }) => {
                self.write_document(workspace, path, &losses)
            }
            Some(Prompt::Overwrite { purpose, path }) => self.use_path(purpose, path),
            _ => {}
        }
    }

    pub(super) fn decline(&mut self) {
        match self.prompt.take() {
            Some(Prompt::Unsaved) => self.go_on_leaving(),
            Some(Prompt::Recover(orphan)) => orphan.discard(),
            Some(Prompt::Lossy { workspace, .. }) => self.browse(PathPurpose::Save(workspace)),
            Some(Prompt::Overwrite { purpose, path }) => {
                self.prompt = Some(Prompt::Path { purpose, suggestion: path, trouble: None });
            }
            _ => {}
        }
    }

    pub(super) fn cancel(&mut self) {
        self.prompt = None;
        self.leaving = None;
        self.headway.take().into_iter().for_each(|export| export.cancel());
    }

    pub(super) fn finish(&mut self, finished: Finished) {
        self.is_browsing &=
            !matches!(finished, Finished::Picked(..) | Finished::Cancelled | Finished::NoDialog(_));
        self.headway.take_if(|export| Arc::strong_count(export) == 1);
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
            Finished::Arrived(arrival) => self.take_in(*arrival),
            Finished::UnderlayLoaded(path, image) => self.note_underlay(path, image),
            Finished::Copied(clip) => self.note_copied(clip),
            Finished::Refused(reason) => self.refuse(reason),
            Finished::Reread(opened) => self.take_up_change(*opened),
            Finished::Opened(opened) => self.open(*opened),
            Finished::Written(path, Written::Export) => {
                self.prompt = None;
                self.announce(format!("Exported {}", path.display()));
            }
            Finished::Written(path, written) => self.note_saved(&path, written),
            Finished::Failed { purpose, path, cause } => self.report_failure(purpose, path, cause),
        }
    }

    fn note_saved(&mut self, path: &Path, written: Written) {
        self.preferences.note_file(path);
        self.announce(format!("Saved {}", path.display()));
        // What was about to be opened from this very file is out of date now.
        self.leaving.take_if(|leaving| matches!(&leaving.departure, Departure::Open(next) if next.record().path() == Some(path)));
        match (written, &mut self.world) {
            (Written::Maze(maze), _) => self.document.mark_stored(maze, path),
            (Written::World(stored), Some(world)) => world.document.mark_stored(stored, path),
            _ => {}
        }
        self.go_on_leaving();
    }

    fn report_failure(&mut self, purpose: PathPurpose, path: PathBuf, cause: String) {
        let is_typing = matches!(self.prompt, Some(Prompt::Path { .. }));
        self.prompt = Some(if purpose.reads() && !is_typing {
            Prompt::Failure { title: "This file cannot be opened", cause }
        } else {
            Prompt::Path { purpose, suggestion: path, trouble: Some(cause) }
        });
    }
}

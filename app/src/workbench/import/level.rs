//! Choosing how to read a level, with a preview of each choice.

use std::path::PathBuf;
use std::sync::Arc;

use jamscope_engine::maze::Choices;
use jamscope_formats as formats;
use jamscope_formats::{FileError, Offer};

use crate::command::PathPurpose;
use crate::describe;
use crate::edit::MazeChange;
use crate::workbench::document::FileStamp;
use crate::workbench::files::DiskAccess;
use crate::workbench::{OpenedDocument, Prompt, Workbench};

#[derive(Clone)]
pub struct Import {
    pub path: PathBuf,
    pub choices: Choices,
    pub offer: Offer,
    /// Why the designer is being asked, unless they came by themselves.
    pub question: Option<String>,
    /// Whether it is to be opened, or added to the world.
    purpose: PathPurpose,
    /// It goes up with each choice, so that a slow preview cannot replace a later one.
    attempt: u32,
    /// What the latest choices that have been tried give, or why nothing.
    pub preview: Result<Arc<formats::Opened>, String>,
}

impl Import {
    pub(super) fn unclear(
        path: PathBuf,
        reason: String,
        offer: Offer,
        purpose: PathPurpose,
    ) -> Self {
        let mut choices = Choices::default();
        let first = offer.walls.first().map(|candidate| candidate.source.clone());
        choices.walls =
            if offer.likely.is_empty() { Vec::from_iter(first) } else { offer.likely.clone() };
        let question = Some(describe::sentence(reason.replace('`', "")));
        Self { path, choices, offer, question, purpose, attempt: 0, preview: Err(reason) }
    }

    fn tried(mut self) -> Self {
        let levels = std::mem::take(&mut self.offer.levels);
        self.preview = match formats::preview(&self.path, &self.choices) {
            Ok(opened) => {
                if let Some(summary) = &opened.summary {
                    (self.offer, self.choices.walls) =
                        (summary.offer.clone(), summary.walls.clone());
                }
                Ok(opened.into())
            }
            Err(FileError::UnclearWalls { offer, .. }) => {
                self.offer = *offer;
                Err("Choose what makes the walls.".into())
            }
            Err(error) => Err(error.to_string()),
        };
        if self.offer.levels.is_empty() {
            self.offer.levels = levels;
        }
        self
    }
}

impl Workbench {
    pub fn import(&self) -> Option<&Import> {
        self.importing.level.as_ref()
    }

    /// The file that the document in front was imported from, and how.
    pub fn imported_from(&self) -> Option<(PathBuf, Choices)> {
        let linked = self
            .maze
            .maze()
            .source()
            .filter(|_| self.world().is_none())
            .map(|source| (source.path.clone(), source.choices.clone()));
        linked.or_else(|| {
            self.world()
                .and_then(|_| Some((self.info().path()?.into(), self.info().choices()?.clone())))
        })
    }

    pub(in crate::workbench) fn revise_import(&mut self) {
        match self.imported_from() {
            Some((path, choices)) => self.begin_import(Import {
                path,
                choices,
                offer: Offer::default(),
                question: None,
                purpose: PathPurpose::Open,
                attempt: 0,
                preview: Err("Reading…".into()),
            }),
            None => self.refuse("This was not imported from another editor."),
        }
    }

    pub(super) fn begin_import(&mut self, import: Import) {
        let choices = import.choices.clone();
        (self.prompt, self.importing.level) = (Some(Prompt::Import), Some(import));
        self.choose(choices);
    }

    pub(in crate::workbench) fn choose(&mut self, choices: Choices) {
        let Some(import) = &mut self.importing.level else { return };
        (import.choices, import.attempt) = (choices, import.attempt + 1);
        let import = import.clone();
        self.start_file_task(
            ("previewing an import", DiskAccess::Read),
            None,
            |_| import.tried(),
            |workbench, tried| {
                let is_latest = |pending: &&mut Import| {
                    (&pending.path, pending.attempt) == (&tried.path, tried.attempt)
                };
                if let Some(pending) = workbench.importing.level.as_mut().filter(is_latest) {
                    *pending = tried;
                }
            },
        );
    }

    pub(in crate::workbench) fn finish_import(&mut self) {
        if let Some(Import { path, choices, purpose, preview: Ok(found), .. }) =
            self.importing.level.take()
        {
            if let PathPurpose::AddMap(tie) = purpose {
                return self.add_maps_from(path, choices, tie);
            }
            let mut found = Arc::unwrap_or_clone(found);
            found.summary.iter_mut().for_each(|summary| summary.picture = None);
            self.open(OpenedDocument::of(found, &path, choices, FileStamp::of(&path)));
        }
    }

    /// Takes only the walls from the maze's source, read as before or in another way.
    pub(in crate::workbench) fn reload_walls(&mut self, choices: Option<Choices>) {
        let maze = Arc::clone(self.maze.maze());
        let Some(mut source) = maze.source().cloned() else { return };
        source.choices = choices.clone().unwrap_or(source.choices);
        let work = move || (formats::reload_walls(&maze, &source), maze);
        self.read_for_maze("reloading the walls", work, |workbench, read| match read {
            (Err(error), _) => {
                workbench.refuse(describe::sentence(format!("the walls stay as they are: {error}")))
            }
            (_, old) if !Arc::ptr_eq(&old, workbench.maze.maze()) => {
                workbench.reload_walls(choices)
            }
            (Ok((new, summary)), old) => {
                workbench.prompt.take_if(|prompt| *prompt == Prompt::Import);
                if new != *old {
                    let reply = workbench.maze.alter(MazeChange::Replace(new.into()));
                    workbench.maze.document.header.summary = Some(summary.into());
                    workbench.tell(reply.and(Ok(Some(
                        "The walls are reloaded from the source. Undo goes back.".into(),
                    ))));
                }
            }
        });
    }
}

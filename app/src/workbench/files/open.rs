use std::path::PathBuf;

use jamscope_engine::{
    formats::{self, FileError, ParseError},
    generate::{Layout, generate},
    grid::Size,
    maze::Choices,
};

use super::Access;
use crate::{
    command::{PathPurpose, Workspace},
    workbench::{Opened, Workbench},
};

impl Workbench {
    pub(in crate::workbench) fn create_maze(&mut self, layout: Layout, size: Size, seed: u64) {
        let work = move |_: &_| Opened::untitled(generate(layout, size, seed));
        self.start_file_task(("generating a maze", Access::Read), None, work, Self::open);
    }

    pub(in crate::workbench) fn open_file(&mut self, path: PathBuf, choices: Choices) {
        let work = |_: &_| (Opened::file_with(&path, choices), path);
        self.start_file_task(("opening a file", Access::Read), None, work, |workbench, read| {
            match read {
                (Ok(opened), _) => workbench.open(opened),
                (Err(error), path) => workbench.ask_or_fail(error, path, PathPurpose::Open),
            }
        });
    }

    pub(in crate::workbench) fn open_pasted(&mut self, text: String) {
        let work = move |_: &_| formats::parse_maze_defence(&text);
        self.start_file_task(
            ("reading pasted text", Access::Read),
            None,
            work,
            |workbench, read| match read {
                Ok((maze, summary)) => {
                    let mut opened = Opened::untitled(maze);
                    opened.header_mut().summary = Some(summary.into());
                    workbench.open(opened);
                }
                Err(
                    FileError::Parse { cause: ParseError { cause, .. }, .. }
                    | FileError::Import { cause, .. },
                ) => workbench.refuse(format!("Nothing is pasted: {cause}.")),
                Err(other) => workbench.refuse(other.to_string()),
            },
        );
    }

    pub(in crate::workbench) fn reload(&mut self) {
        let info = self.owner().unwrap_or(self.info());
        match info.path() {
            Some(path) => {
                self.open_file(path.to_owned(), info.choices().cloned().unwrap_or_default())
            }
            None => self.refuse("This has no file to reload."),
        }
    }

    /// Takes up a file that has changed on disk. One that is still being written fails to parse, and
    /// its next change is tried again.
    pub(in crate::workbench) fn reread(&mut self, workspace: Workspace) {
        let Some(info) = self.info_of(workspace) else { return };
        let (path, choices) = (
            info.path().map(PathBuf::from).unwrap_or_default(),
            info.choices().cloned().unwrap_or_default(),
        );
        let work = move |_: &_| Opened::file_with(&path, choices);
        self.start_file_task(
            ("reading a changed file", Access::Read),
            Some(info.id),
            work,
            |workbench, read| match read {
                Ok(opened)
                    if workbench.info_of(opened.workspace()).and_then(|info| info.path())
                        == opened.info().path() =>
                {
                    let (in_front, title) = (workbench.workspace, opened.info().title());
                    workbench.take_up(opened);
                    workbench.show(in_front);
                    workbench.announce(format!(
                        "{title} has changed on disk, and is reloaded. Undo goes back."
                    ));
                }
                Ok(_) => {}
                Err(error) => {
                    workbench.refuse(format!("The file has changed, and cannot be read: {error}"))
                }
            },
        );
    }
}

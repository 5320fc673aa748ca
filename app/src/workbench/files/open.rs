use std::path::PathBuf;
use std::sync::Arc;

use egui::ColorImage;
use jamscope_engine::generate::{Layout, generate};
use jamscope_engine::geometry::Size;
use jamscope_engine::maze::Choices;
use jamscope_formats as formats;
use jamscope_formats::{FileError, ParseError, Report};

use super::{DiskAccess, typed_path};
use crate::command::{PathPurpose, Workspace};
use crate::workbench::{OpenedDocument, Workbench};

impl Workbench {
    pub(in crate::workbench) fn create_maze(&mut self, layout: Layout, size: Size, seed: u64) {
        let work = move |_: &_| OpenedDocument::untitled(generate(layout, size, seed));
        self.start_file_task(("generating a maze", DiskAccess::Read), None, work, Self::open);
    }

    /// Reads all of a long recording whose start is on show. It then takes the place of that, as a reload does.
    pub(in crate::workbench) fn read_rest_of_recording(&mut self) {
        let is_due = std::mem::take(&mut self.maze.document.header.lacks_its_rest);
        let info = self.maze.document.info();
        let Some(path) = info.path().filter(|_| is_due).map(PathBuf::from) else { return };
        let (id, work) = (info.id, |_: &_| (OpenedDocument::file(&path), path));
        self.start_file_task(
            ("reading a recording", DiskAccess::Read),
            Some(id),
            work,
            |workbench, read| match read {
                (Ok(opened), _) => workbench.take_up(opened),
                (Err(error), path) => workbench.ask_or_fail(error, path, PathPurpose::Open),
            },
        );
    }

    pub(in crate::workbench) fn open_file(&mut self, path: PathBuf, choices: Choices) {
        let is_open = self.maze.document.info().path() == Some(&path);
        let work = move |_: &_| {
            let start = (!is_open).then(|| OpenedDocument::start_of(&path)).flatten();
            (start.map_or_else(|| OpenedDocument::file_with(&path, choices), Ok), path)
        };
        self.start_file_task(
            ("opening a file", DiskAccess::Read),
            None,
            work,
            |workbench, read| match read {
                (Ok(opened), _) => workbench.open(opened),
                (Err(error), path) => workbench.ask_or_fail(error, path, PathPurpose::Open),
            },
        );
    }

    pub(in crate::workbench) fn open_pasted(&mut self, text: String) {
        // A file manager copies a line for each file.
        let file =
            text.lines().map(typed_path).next().filter(|path| path.is_absolute() && path.exists());
        if let Some(file) = file {
            return self.use_path(self.purpose_of_drop(), file);
        }
        let work = move |_: &_| formats::parse_maze_defence(&text);
        self.start_file_task(
            ("reading pasted text", DiskAccess::Read),
            None,
            work,
            |workbench, read| match read {
                Ok((maze, summary)) => {
                    let mut opened = OpenedDocument::untitled(maze);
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

    pub(in crate::workbench) fn open_pasted_picture(&mut self, picture: Arc<ColorImage>) {
        let work = move |_: &_| {
            Report::from_pixels(
                picture.pixels.iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]),
            )
        };
        self.start_file_task(("reading a pasted picture", DiskAccess::Read), None, work, |workbench, read| match read {
            Ok(Some((content, report))) => workbench.open(OpenedDocument::pasted(content, report)),
            Ok(None) => workbench.refuse("Nothing is pasted: this picture was not copied from Jamscope, or has been scaled or compressed since."),
            Err(error) => workbench.refuse(format!("Nothing is pasted: {}.", error.cause)),
        });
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
        let work = move |_: &_| OpenedDocument::file_with(&path, choices);
        self.start_file_task(
            ("reading a changed file", DiskAccess::Read),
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

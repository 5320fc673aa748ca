//! Levels as maps of the open world: adding them, and keeping linked ones up to date.

use std::path::PathBuf;
use std::sync::Arc;

use jamscope_engine::maze::{Choices, Maze};
use jamscope_formats as formats;
use jamscope_formats::{FileError, MapTie, Summary};
use jamscope_world::World;

use crate::command::{PathPurpose, Workspace};
use crate::describe;
use crate::workbench::files::DiskAccess;
use crate::workbench::{Prompt, Workbench};

impl Workbench {
    /// A file that is dropped on a world while it is being built becomes a map of it.
    pub fn purpose_of_drop(&self) -> PathPurpose {
        let is_building =
            self.prompt.is_none() && self.world().is_some_and(|world| world.tool().builds());
        if is_building { PathPurpose::AddMap(MapTie::Copy) } else { PathPurpose::Open }
    }

    pub(in crate::workbench) fn add_maps_from(
        &mut self,
        path: PathBuf,
        choices: Choices,
        tie: MapTie,
    ) {
        let Some(document) = self.world().map(|world| world.document.header.id) else { return };
        let work = move |_: &_| (formats::read_maps(&path, &choices, tie), path);
        let purpose = PathPurpose::AddMap(tie);
        let then = move |workbench: &mut Self, read| match read {
            (Ok((maps, summary)), _) => {
                workbench.prompt.take_if(|prompt| matches!(prompt, Prompt::Path { .. }));
                workbench.add_maps(maps, summary);
            }
            (Err(error @ FileError::UnclearWalls { .. }), path) => {
                workbench.ask_or_fail(error, path, purpose)
            }
            (Err(error), path) => workbench.report_failure(purpose, path, error.to_string()),
        };
        self.start_file_task(("reading a level", DiskAccess::Read), Some(document), work, then);
    }

    pub(in crate::workbench) fn add_open_maze(&mut self, tie: MapTie) {
        let info = self.maze.document.info();
        match (tie, info.path().filter(|_| !info.is_unsaved)) {
            (MapTie::Link, Some(path)) => {
                self.add_maps_from(path.into(), info.choices().cloned().unwrap_or_default(), tie)
            }
            (MapTie::Link, None) => {
                self.refuse(format!("A link needs a file. Save {} as one first.", info.title()))
            }
            (MapTie::Copy, _) => {
                let (mut maze, path) = (Maze::clone(self.maze.maze()), info.suggested_path("ron"));
                let id = path.file_stem().unwrap_or_default().to_string_lossy();
                if info.path().is_none() {
                    maze.set_name(info.title());
                }
                match World::of_maze(&id, maze) {
                    Ok(maps) => self.add_maps(maps, None),
                    Err(error) => self.refuse(describe::sentence(error)),
                }
            }
        }
    }

    fn add_maps(&mut self, maps: World, summary: Option<Summary>) {
        self.show(Workspace::World);
        let warning = summary.and_then(|summary| summary.warnings.into_iter().next());
        let reply = self.change_world(|world| world.add_maps(maps));
        self.tell(
            reply.map(|added| Some(Vec::from_iter(added.into_iter().chain(warning)).join(" "))),
        );
    }

    pub(in crate::workbench) fn open_source(&mut self) {
        let source =
            self.world().and_then(|world| world.subject().world[world.map_in_hand()].source_file());
        if let Some(source) = source.cloned() {
            self.open_file(source.path, source.choices);
        }
    }

    /// Reads the files that the world's maps follow, and takes what has changed in them.
    pub(in crate::workbench) fn follow_sources(&mut self) {
        let Some(document) = self.world.as_ref().map(|world| &world.document) else { return };
        let (id, world) = (document.header.id, Arc::clone(document.contents()));
        if world.source_files().is_empty() {
            return;
        }
        let work = move |_: &_| formats::read_sources(&world);
        self.start_file_task(
            ("following linked maps", DiskAccess::Read),
            Some(id),
            work,
            |workbench, readings| {
                let reply = workbench
                    .world
                    .as_mut()
                    .map_or(Ok(None), |world| world.follow_sources(readings));
                if reply != Ok(None) {
                    workbench.follow_world();
                    workbench.tell(reply);
                }
            },
        );
    }
}

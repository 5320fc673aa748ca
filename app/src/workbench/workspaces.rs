//! Going between the world and its maps, and keeping the two documents in step.

use std::sync::Arc;

use jamscope_assets::{CASTLE_GATE, UNDERDEEP};
use jamscope_engine::maze::Maze;
use jamscope_world::{Map, MapId, PortalId};

use super::document::{DocumentHeader, DocumentOrigin, Snapshot};
use super::prompt::Reply;
use super::world::WorldChange;
use super::{
    Document, DocumentInfo, MazeBench, OpenedDocument, ReopenedReport, Workbench, WorldBench,
};
use crate::command::Workspace;
use crate::describe;
use crate::export::annotations_of;
use crate::render::Same;
use crate::tasks::DocumentId;

impl Workbench {
    pub fn workspace(&self) -> Workspace {
        self.workspace
    }

    /// The world, while its workspace is the one in front.
    pub fn world(&self) -> Option<&WorldBench> {
        self.world.as_ref().filter(|_| self.workspace == Workspace::World)
    }

    pub(super) fn world_mut(&mut self) -> Option<&mut WorldBench> {
        self.world.as_mut().filter(|_| self.workspace == Workspace::World)
    }

    /// The document in front.
    pub fn info(&self) -> DocumentInfo<'_> {
        self.world().map_or(self.maze.document.info(), |world| world.document.info())
    }

    pub fn info_of(&self, workspace: Workspace) -> Option<DocumentInfo<'_>> {
        match workspace {
            Workspace::Maze => Some(self.maze.document.info()),
            Workspace::World => self.world.as_ref().map(|world| world.document.info()),
        }
    }

    pub(super) fn snapshot_of(&self, workspace: Workspace) -> Option<Snapshot> {
        match workspace {
            Workspace::Maze => Some(self.maze.document.snapshot()),
            Workspace::World => self.world.as_ref().map(|world| world.document.snapshot()),
        }
    }

    /// Where a document is open, if it still is.
    pub(super) fn workspace_of(&self, id: DocumentId) -> Option<Workspace> {
        Workspace::BOTH
            .into_iter()
            .find(|&workspace| self.info_of(workspace).is_some_and(|info| info.id == id))
    }

    pub(super) fn header(&self) -> &DocumentHeader {
        self.world().map_or(&self.maze.document.header, |world| &world.document.header)
    }

    pub(super) fn header_mut(&mut self) -> &mut DocumentHeader {
        self.header_of(self.workspace)
    }

    pub(super) fn header_of(&mut self, workspace: Workspace) -> &mut DocumentHeader {
        match (&mut self.world, workspace) {
            (Some(world), Workspace::World) => &mut world.document.header,
            _ => &mut self.maze.document.header,
        }
    }

    /// The bug report that the document in front came in, for as long as it is as it came.
    pub fn reopened_report(&self) -> Option<&ReopenedReport> {
        self.world()
            .map_or(self.maze.document.reopened_report(), |world| world.document.reopened_report())
    }

    /// The id of the map of the open world that the maze is. Its number changes as others are deleted.
    fn open_map_key(&self) -> Option<&str> {
        match &self.maze.document.header.origin {
            DocumentOrigin::WorldMap(key, _) => Some(key),
            _ => None,
        }
    }

    fn open_map(&self) -> Option<MapId> {
        self.world.as_ref()?.document.contents().find(self.open_map_key()?)
    }

    /// Does something to the world in front, and takes an open map along if that changes it.
    pub(super) fn change_world(&mut self, change: impl FnOnce(&mut WorldBench) -> Reply) -> Reply {
        let open = |workbench: &Self| -> Option<Same<Map>> {
            let world = workbench.world.as_ref()?.document.contents();
            world.map(workbench.open_map()?).cloned().map(Same)
        };
        let before = open(self);
        let reply = self.world_mut().map_or(Ok(None), change);
        if open(self) != before {
            self.follow_world();
        }
        reply
    }

    /// The world that the maze in front belongs to, and is saved with.
    pub fn owner(&self) -> Option<DocumentInfo<'_>> {
        self.open_map_key().filter(|_| self.workspace == Workspace::Maze)?;
        self.info_of(Workspace::World)
    }

    pub(super) fn show(&mut self, workspace: Workspace) {
        if workspace == Workspace::World && self.world.is_none() {
            self.world = Some(WorldBench::new(Document::sample_world(UNDERDEEP), &self.tasks));
        }
        self.notice.take_if(|_| self.workspace != workspace);
        self.workspace = workspace;
    }

    fn start_on(&mut self, document: Document<Maze>) {
        self.maze = MazeBench::new(document, &self.tasks, Some(&self.maze));
        self.notice = None;
    }

    /// Puts a document in the place of the open one of its kind, with no questions.
    pub(super) fn take_up(&mut self, opened: OpenedDocument) {
        let (workspace, path) = (opened.workspace(), opened.info().path());
        tracing::info!(?path, "Opened {}", opened.info().title());
        path.into_iter().for_each(|path| self.preferences.note_file(path));
        let report = opened.info().report().cloned();
        let level = |info: DocumentInfo| info.choices().and_then(|choices| choices.level.clone());
        let is_reload = report.is_none()
            && self.info_of(workspace).and_then(level) == level(opened.info())
            && path.is_some()
            && self.info_of(workspace).and_then(|info| info.path()) == path;
        match (opened, &mut self.world) {
            // A reload keeps the camera and the tick.
            (OpenedDocument::Maze(document), _) if is_reload => self.maze.document.reload(document),
            (OpenedDocument::Maze(document), _) => self.start_on(document),
            (OpenedDocument::World(document), Some(world)) if is_reload => {
                world.reload(document);
                self.follow_world();
            }
            (OpenedDocument::World(document), _) => {
                self.world = Some(WorldBench::new(document, &self.tasks));
                if self.open_map_key().is_some() {
                    self.start_on(Document::sample(CASTLE_GATE));
                }
            }
        }
        self.show(workspace);
        if workspace == Workspace::Maze {
            self.catch_up_with_source();
        }
        if let Some(report) = report {
            let verdict = match self.world_mut() {
                Some(world) => world.reopen_report(&report),
                None => self.maze.reopen_report(&report),
            };
            self.header_mut().annotations = annotations_of(&report.view);
            self.header_mut().report = Some(ReopenedReport { report, verdict, stand_in: None });
        }
        self.refresh();
    }

    /// Opens the world's selected map as a maze.
    pub(super) fn enter_map(&mut self) {
        let Some(world) = self.world() else { return };
        let (map, subject) = (world.map_in_hand(), world.subject());
        let is_fogged = subject.hides_part_of(map);
        let has_own_crowd = subject.world[map].stored_maze().is_some_and(|maze| maze.has_crowd());
        if self.open_map() == Some(map) {
            self.show(Workspace::Maze);
        } else if let Some(document) = self.document_of(map) {
            self.open(OpenedDocument::Maze(document));
            if is_fogged {
                self.announce("A maze has no fog: this is the whole map.");
            } else if self.maze.maze().has_crowd() && !has_own_crowd {
                self.announce("A test crowd has been added, to cross this map.");
            }
        }
    }

    fn document_of(&self, id: MapId) -> Option<Document<Maze>> {
        let world = &self.world.as_ref()?.document;
        let map = world.contents().map(id)?;
        let stem =
            map.key().replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
        let file = world.info().suggested_path("").with_file_name(stem);
        let mut document =
            Document::new(map.maze(), DocumentOrigin::WorldMap(map.key().into(), file));
        document.header.art.clone_from(&map.source().art);
        Some(document)
    }

    /// Hands the world whatever has been changed in one of its maps.
    pub(super) fn write_map_through(&mut self) {
        if self.maze.document.is_stored() || self.maze.document.history.is_drafting() {
            return;
        }
        let (Some(map), Some(world)) = (self.open_map(), &mut self.world) else { return };
        let document = &mut self.maze.document;
        let snapshot = document.snapshot();
        let changed =
            snapshot.maze().filter(|maze| *world.document.contents()[map].maze() != *maze);
        document.header.stored = Some(snapshot);
        if let Some(maze) = changed
            && let Err(error) = world.document.history.apply(WorldChange::SetMaze(map, maze.into()))
        {
            self.follow_world();
            self.refuse(describe::sentence(error));
        }
    }

    /// Makes an open map what the world says that it is, after an edit, an undo or a reload there.
    pub(super) fn follow_world(&mut self) {
        match self.open_map_key().map(|_| self.document_of(self.open_map()?)) {
            Some(Some(mut fresh)) if fresh.contents() != self.maze.maze() => {
                fresh.header.id = self.maze.document.header.id;
                self.maze.document = fresh;
            }
            Some(None) => self.start_on(Document::sample(CASTLE_GATE)),
            _ => {}
        }
    }

    /// Copies the open maze into the world, behind a portal.
    pub(super) fn attach_maze(&mut self, portal: PortalId) {
        let (mut maze, title) = (Arc::clone(self.maze.maze()), self.maze.document.info().title());
        Arc::make_mut(&mut maze).set_name(&title);
        let Some(world) = &mut self.world else { return };
        match world.document.history.apply(WorldChange::Attach(portal, maze)) {
            Ok(()) => {
                world.reveal_newest_map();
                self.announce(format!(
                    "{title} now lies behind that portal. The fog is lifted to show it."
                ));
            }
            Err(error) => self.refuse(describe::sentence(error)),
        }
    }
}

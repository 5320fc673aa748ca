//! Going between the world and its maps, and keeping the two documents in step.

use std::sync::Arc;

use jamscope_assets::{CASTLE_GATE, UNDERDEEP};
use jamscope_engine::world::{MapId, PortalId};

use super::{
    Document, Opened, Record, Workbench, Workspace, WorldBench, document::Origin,
    world::WorldChange,
};
use crate::describe;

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
    pub fn record(&self) -> Record<'_> {
        self.world().map_or(self.document.record(), |world| world.document.record())
    }

    pub(super) fn record_of(&self, workspace: Workspace) -> Option<Record<'_>> {
        match workspace {
            Workspace::Maze => Some(self.document.record()),
            Workspace::World => self.world.as_ref().map(|world| world.document.record()),
        }
    }

    pub fn maze_title(&self) -> String {
        self.document.record().title()
    }

    /// The map of the open world that the maze is.
    fn open_map(&self) -> Option<MapId> {
        match self.document.origin {
            Origin::WorldMap(map, _) => Some(map),
            _ => None,
        }
    }

    /// The world that the maze in front belongs to, and is saved with.
    pub fn owner(&self) -> Option<Record<'_>> {
        self.open_map().filter(|_| self.workspace == Workspace::Maze)?;
        self.record_of(Workspace::World)
    }

    pub(super) fn show(&mut self, workspace: Workspace) {
        if workspace == Workspace::World && self.world.is_none() {
            self.world =
                Some(WorldBench::new(Document::sample_world(UNDERDEEP), Arc::clone(&self.wake)));
        }
        self.notice.take_if(|_| self.workspace != workspace);
        self.workspace = workspace;
    }

    pub(super) fn take_up(&mut self, mut opened: Opened) {
        let summary = opened.summary().take();
        let (workspace, path) = (opened.workspace(), opened.record().path());
        path.into_iter().for_each(|path| self.preferences.note_file(path));
        let report = opened.record().report().cloned();
        let level = |record: Record| record.choices().and_then(|choices| choices.level.clone());
        let is_reload = report.is_none()
            && self.record_of(workspace).and_then(level) == level(opened.record())
            && path.is_some()
            && self.record_of(workspace).and_then(|record| record.path()) == path;
        match (opened, &mut self.world) {
            // A reload keeps the camera and the tick.
            (Opened::Maze(document), _) if is_reload => self.document.reload(document),
            (Opened::Maze(document), _) => self.start_on(document),
            (Opened::World(document), Some(world)) if is_reload => {
                world.document.reload(document);
                self.follow_world();
            }
            (Opened::World(document), _) => {
                self.world = Some(WorldBench::new(document, Arc::clone(&self.wake)));
                self.annotations[Workspace::World as usize] = Default::default();
                if self.open_map().is_some() {
                    self.start_on(Document::sample(CASTLE_GATE));
                }
            }
        }
        self.show(workspace);
        self.show_summary(summary);
        if workspace == Workspace::Maze {
            self.catch_up_with_source();
        }
        report.into_iter().for_each(|report| self.begin_revisit(report));
        self.follow_documents();
    }

    /// Takes up a file that has changed on disk, unless it has been closed since.
    pub(super) fn take_up_change(&mut self, opened: Opened) {
        let (in_front, title) = (self.workspace, opened.record().title());
        if self.record_of(opened.workspace()).and_then(|record| record.path())
            == opened.record().path()
        {
            self.take_up(opened);
            self.show(in_front);
            self.announce(format!("{title} has changed on disk, and is reloaded. Undo goes back."));
        }
    }

    pub(super) fn enter_map(&mut self, map: MapId) {
        if self.open_map() == Some(map) {
            self.show(Workspace::Maze);
        } else if let Some(document) = self.document_of(map) {
            let is_fogged = self.world().is_some_and(|world| world.subject().hides_part_of(map));
            let stored = self.world().and_then(|world| world.subject().world[map].stored_maze());
            let has_own_crowd = stored.is_some_and(|maze| maze.has_crowd());
            self.open(Opened::Maze(document));
            if is_fogged {
                self.announce("A maze has no fog: this is the whole map.");
            } else if self.maze().has_crowd() && !has_own_crowd {
                self.announce("A test crowd has been added, to cross this map.");
            }
        }
    }

    fn document_of(&self, id: MapId) -> Option<Document<jamscope_engine::maze::Maze>> {
        let world = &self.world.as_ref()?.document;
        let map = world.contents().map(id)?;
        let stem =
            map.key().replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
        let file = world.record().suggested_path("").with_file_name(stem);
        Some(Document::new(map.maze(), Origin::WorldMap(id, file)))
    }

    /// Hands the world a change that was made to one of its maps.
    pub(super) fn write_through(&mut self) {
        let (Some(map), Some(world)) = (self.open_map(), &mut self.world) else { return };
        let maze = Arc::clone(self.document.contents());
        if world.document.contents()[map].maze() != maze
            && let Err(error) = world.document.alter(WorldChange::SetMaze(map, maze))
        {
            self.follow_world();
            self.refuse(describe::sentence(error));
        }
    }

    /// Makes an open map what the world says that it is, after an undo or a reload there.
    pub(super) fn follow_world(&mut self) {
        match self.open_map().map(|map| self.document_of(map)) {
            Some(Some(fresh)) if fresh.contents() != self.document.contents() => {
                self.document = fresh
            }
            Some(None) => self.start_on(Document::sample(CASTLE_GATE)),
            _ => {}
        }
    }

    /// Copies the open maze into the world, behind a portal.
    pub(super) fn attach_maze(&mut self, portal: PortalId) {
        let mut maze = Arc::clone(self.document.contents());
        let title = self.maze_title();
        Arc::make_mut(&mut maze).set_name(&title);
        let Some(world) = &mut self.world else { return };
        match world.document.alter(WorldChange::Attach(portal, maze)) {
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

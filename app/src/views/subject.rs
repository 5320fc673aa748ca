use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use jamscope_engine::{
    diagnosis::Jam,
    fields::DistanceField,
    grid::{Cell, Grid},
    maze::{GroupId, Maze, Tick, Tile},
    run::{Detail, Moment},
    sim::{AgentId, AgentView},
};

use super::{Layer, Layers, trails};
use crate::{
    render::{Area, Field, Item},
    theme::{Palette, Theme},
};

/// The designer's choices of what to show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub layers: Layers,
    /// The group whose fields are shown, and which the tools place things for.
    pub group: GroupId,
    pub selected: Option<AgentId>,
    pub theme: Theme,
}

impl Look {
    /// What a moment must hold for this look to be drawn.
    pub fn detail(&self, maze: &Maze) -> Detail {
        let mut detail = Detail::default();
        detail.explain = self.selected;
        if self.layers.contains(Layer::Trails) {
            detail.trail_ticks = trails::LENGTH_MS.div_ceil(maze.settings().tick_ms()).min(64);
        }
        detail
    }
}

/// Everything that a picture shows.
#[derive(Clone)]
pub struct Subject {
    pub maze: Arc<Maze>,
    /// Absent until a run has produced its first; only the map is drawn then.
    pub moment: Option<Arc<Moment>>,
    pub jams: Arc<[Jam]>,
    pub look: Look,
}

impl Subject {
    pub fn tick(&self) -> Tick {
        self.moment.as_ref().map_or(0, |moment| moment.frame.tick)
    }

    pub fn palette(&self) -> &'static Palette {
        self.look.theme.palette()
    }

    pub fn walls(&self) -> Arc<Grid<Tile>> {
        let shown = self.moment.as_ref().map(|moment| Arc::clone(&moment.frame.walls));
        shown.unwrap_or_else(|| self.maze.walls_at(0))
    }

    pub fn agents(&self) -> &[AgentView] {
        self.moment.as_ref().map_or(&[], |moment| &moment.frame.agents)
    }

    pub fn selected_agent(&self) -> Option<&AgentView> {
        self.moment.as_ref()?.frame.agent(self.look.selected?)
    }

    pub fn distances(&self) -> Option<&Arc<DistanceField>> {
        self.moment.as_ref()?.grid.as_ref()?.distances(self.look.group)
    }

    /// " of Runners", or nothing where there is only one group.
    pub(super) fn of_group(&self) -> String {
        let group = self.maze.group(self.look.group).ok().filter(|_| self.maze.groups().len() > 1);
        group.map_or(String::new(), |group| format!(" of {}", group.name()))
    }

    /// A colour for each of the maze's cells.
    pub(super) fn field(
        &self,
        colour: impl Fn(Cell) -> egui::Color32 + Send + Sync + 'static,
    ) -> Item {
        let size = UVec2::new(self.maze.size().width(), self.maze.size().height());
        Field::new(size, move |IVec2 { x, y }| colour(Cell::new(x, y))).into()
    }
}

/// The maze's extent, with its exit row if that leads anywhere.
pub fn maze_area(maze: &Maze) -> Area {
    let size = maze.size();
    let rows = size.height() + u32::from(maze.settings().exit_row);
    Area { min: Vec2::ZERO, max: UVec2::new(size.width(), rows).as_vec2() }
}

pub(super) fn corner(cell: Cell) -> Vec2 {
    IVec2::new(cell.x, cell.y).as_vec2()
}

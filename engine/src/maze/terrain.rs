//! What the timed edits have made of the maze by a given tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Barricade, Change, Edit, FeatureKind, Maze, Obstacle, Target, Tick};
use crate::geometry::{Cell, Grid, polygon};

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Agents can stand here.
    Floor,
    /// Agents cannot.
    Wall,
}

impl Tile {
    /// Whether an agent may stand on it. Every other test of that comes down to this one.
    #[inline]
    pub(crate) fn is_passable(self) -> bool {
        self == Self::Floor
    }
}

impl Grid<Tile> {
    /// Whether no wall lies between two points. A very long line is only sampled.
    pub(crate) fn is_clear(&self, [from, to]: [glam::Vec2; 2]) -> bool {
        let looks = (2.0 * from.distance(to)).ceil().min(256.0);
        let at = |look: u32| Cell::containing(from.lerp(to, look as f32 / looks));
        (1..looks as u32).all(|look| !self.is_wall(at(look)))
    }

    /// Whether a cell is inside the grid and floor.
    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.get(cell).is_some_and(Tile::is_passable)
    }

    /// Whether a cell is inside the grid and keeps agents out. Beyond the grid, the model decides.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.get(cell).is_some_and(|tile| !tile.is_passable())
    }

    /// The floor cells of the bottom edge.
    pub fn bottom_openings(&self) -> impl Iterator<Item = Cell> {
        let y = self.size().height() as i32 - 1;
        let edge = (0..self.size().width() as i32).map(move |x| Cell::new(x, y));
        edge.filter(|&cell| self.is_floor(cell))
    }
}

impl Maze {
    /// The walls in force at a tick: those drawn, as edited by then, and the cells under obstacles and
    /// barricades.
    pub fn walls_at(&self, tick: Tick) -> Arc<Grid<Tile>> {
        let maze = self.as_at(tick);
        let mut walls = maze.planned_walls_at(tick);
        for Barricade { area, .. } in &maze.level.barricades {
            let walls = Arc::make_mut(&mut walls);
            area.cells().for_each(|cell| walls.set(cell, Tile::Wall));
        }
        walls
    }

    /// The same without the barricades, as planners see them.
    pub fn planned_walls_at(&self, tick: Tick) -> Arc<Grid<Tile>> {
        let mut tiles = self.tiles_at(tick);
        for obstacle in self.obstacles_at(tick).iter().filter(|obstacle| !obstacle.passable) {
            let tiles = Arc::make_mut(&mut tiles);
            for cell in polygon::covered_cells(&obstacle.footprint, self.size()) {
                tiles.set(cell, Tile::Wall);
            }
        }
        tiles
    }

    /// The walls as drawn and as edited by a tick, without the obstacles.
    pub fn tiles_at(&self, tick: Tick) -> Arc<Grid<Tile>> {
        if self.has_timed_features() {
            return Arc::clone(&self.as_at(tick).level.tiles);
        }
        let mut tiles = Arc::clone(self.shared_tiles());
        for (cell, tile) in self.edits_by(tick).iter().filter_map(|edit| edit.change.tile()) {
            Arc::make_mut(&mut tiles).set(cell, tile);
        }
        tiles
    }

    /// The obstacles that are there at a tick, where they lie then.
    pub fn obstacles_at(&self, tick: Tick) -> Vec<Obstacle> {
        let mut by_obstacle = BTreeMap::<_, Vec<_>>::new();
        for (id, edit) in
            self.edits().iter().filter_map(|edit| Some((edit.change.obstacle()?, edit)))
        {
            by_obstacle.entry(id).or_default().push(edit);
        }
        let placed = |obstacle: &Obstacle| {
            let own = || by_obstacle.get(&*obstacle.id).into_iter().flatten();
            let first =
                own().map(|edit| &edit.change).find(|change| !matches!(change, Change::Move(..)));
            let (mut is_there, mut offset) = (!matches!(first, Some(Change::Appear(_))), [0.0; 2]);
            for edit in own().take_while(|edit| edit.tick <= tick) {
                match edit.change {
                    Change::Move(_, by) => offset = by,
                    ref other => is_there = matches!(other, Change::Appear(_)),
                }
            }
            let footprint = obstacle.footprint.iter().map(|[x, y]| [x + offset[0], y + offset[1]]);
            is_there.then(|| Obstacle { footprint: footprint.collect(), ..obstacle.clone() })
        };
        self.obstacles().iter().filter_map(placed).collect()
    }

    /// The target of its own that an agent has at a tick.
    pub fn target_at(&self, agent: u32, tick: Tick) -> Option<Target> {
        match self.edits_by(tick).iter().rfind(|edit| edit.change.agent() == Some(agent))?.change {
            Change::Target(_, target) => Some(target),
            _ => None,
        }
    }

    /// The tick of the latest change to a wall or an obstacle by `tick`, or 0: ticks that agree on it
    /// have the same walls.
    pub fn walls_since(&self, tick: Tick) -> Tick {
        self.edits_by(tick)
            .iter()
            .rfind(|edit| edit.change.agent().is_none())
            .map_or(0, |edit| edit.tick)
    }

    pub(crate) fn wall_changes(&self) -> impl Iterator<Item = Tick> {
        self.edits().iter().filter(|edit| edit.change.agent().is_none()).map(|edit| edit.tick)
    }

    pub(crate) fn edits_at(&self, tick: Tick) -> &[Edit] {
        &self.edits_by(tick)[self.edits().partition_point(|edit| edit.tick < tick)..]
    }

    fn edits_by(&self, tick: Tick) -> &[Edit] {
        &self.edits()[..self.edits().partition_point(|edit| edit.tick <= tick)]
    }

    /// Whether its agents have anywhere to go: a way out, a recorded way, or under the navmesh model,
    /// a target.
    pub fn has_goal(&self) -> bool {
        self.has_way_out() || self.has_targets() || self.has_stops() || self.recording().is_some()
    }

    /// Whether a group follows a moving target, or goes round a loop.
    pub(crate) fn has_stops(&self) -> bool {
        self.ever_has(FeatureKind::Target)
            || self.scenario.groups.iter().any(|group| group.loops)
                && self.ever_has(FeatureKind::Checkpoint)
    }

    pub(crate) fn has_targets(&self) -> bool {
        self.settings().model.has_mesh()
            && self
                .edits()
                .iter()
                .any(|edit| matches!(edit.change, Change::Target(..) | Change::Release(_)))
    }

    /// Whether any group has an exit, or the exit row is on and at some time has a way into it.
    pub fn has_way_out(&self) -> bool {
        let bottom = self.size().height() as i32 - 1;
        let opens_later = || {
            let mut changes = self.edits().iter().filter_map(|edit| edit.change.tile());
            changes.any(|(cell, tile)| tile.is_passable() && cell.y == bottom)
        };
        self.ever_has(FeatureKind::Exit)
            || self.settings().exit_row
                && (self.tiles().bottom_openings().next().is_some() || opens_later())
    }
}

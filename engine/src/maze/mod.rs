//! The maze document: walls, exits, agents, spawners, obstacles, timed edits and settings.

mod annotations;
mod barricade;
mod cell_size;
mod document;
mod edit;
mod error;
mod feature;
mod feature_text;
mod features;
mod game_place;
mod gauge;
mod group;
mod legs;
mod link;
mod margin;
mod markings;
mod mask;
mod meshed;
mod model;
mod moving_target;
mod number;
mod obstacle;
mod parts;

mod population;
mod recorded;
mod recorded_crowd;
mod recorded_level;
mod recorded_mesh;
mod renumbering;
mod reshape;
mod rewall;
mod settings;
mod shared;
mod source;
mod spawner;
mod starters;
mod terrain;
mod tower;
mod zone;

pub use annotations::{Annotations, Breakpoint, Mute};
pub use barricade::Barricade;
pub use cell_size::CellSize;
pub use document::{Maze, Occupant};
pub use edit::{Change, Edit, Target};
pub use error::MazeError;
pub use feature::{Feature, FeatureKind};
pub use game_place::GamePlace;
pub use gauge::Gauge;
pub use group::{Group, GroupId};
pub(crate) use legs::{Goal, Leg, MazeAtTick};
pub use link::Link;
use mask::Mask;
pub use model::Model;
pub use moving_target::MovingTarget;
pub use number::{Number, NumberSpec};
pub use obstacle::{Obstacle, ObstacleKind};
use parts::{Level, Scenario};
use renumbering::Moved;
pub use settings::{Planner, Settings, Steering};
use source::Origin;
pub use source::{Choices, Role, Source, Underlay, WallSource, WarpProperties};
pub use spawner::{Spawner, Wave, WaveId};
use starters::Starters;
pub use terrain::Tile;
pub use tower::{Aim, DefenceTiles, Tower};
pub use zone::Zone;

/// A count of simulation steps. Tick 0 is the state before anything moves.
pub type Tick = u32;

#[cfg(test)]
pub(crate) mod tests {
    use super::{GroupId, Maze, Occupant, Tile};
    use crate::geometry::{Cell, Grid, Size};

    /// A maze from rows of walls (`#`), floor, agents (`b`) and exits (`E`).
    pub fn text_maze(text: &str) -> Maze {
        let rows: Vec<_> = text.lines().map(str::as_bytes).collect();
        let size = Size::new(rows[0].len() as u64, rows.len() as u64).unwrap();
        let at = |cell: Cell| rows[cell.y as usize][cell.x as usize];
        let tile = |cell| if at(cell) == b'#' { Tile::Wall } else { Tile::Floor };
        let mut maze = Maze::new(Grid::from_fn(size, tile));
        maze.settings_mut().exit_row = !text.contains('E');
        for cell in size.cells() {
            match at(cell) {
                b'b' => maze.add_agent(cell, Occupant::Agent(GroupId::FIRST)).unwrap(),
                b'E' => maze.add_exit(GroupId::FIRST, cell).unwrap(),
                _ => {}
            }
        }
        maze
    }
}

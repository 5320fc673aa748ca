//! The maze document: walls, exits, agents, spawners, obstacles, timed edits and settings.

mod document;
mod edit;
mod error;
mod gauge;
mod group;
mod margin;
mod markings;
mod mask;
mod number;
mod obstacle;
mod parting;
mod recorded;
mod reshape;
mod rewall;
mod settings;
mod source;
mod spawner;
mod starters;
mod terrain;

pub use document::{Maze, Occupant};
pub use edit::{Change, Edit, Target};
pub use error::MazeError;
pub use gauge::Gauge;
pub use group::{Group, GroupId};
use mask::Mask;
pub use number::{Number, NumberSpec};
pub use obstacle::{Obstacle, ObstacleKind};
pub use settings::{Model, Planner, Settings, Steering};
pub use source::{Choices, Role, Source, Underlay, WallSource};
pub use spawner::{Spawner, Wave};
use starters::Starters;
pub use terrain::Tile;

/// A count of simulation steps. Tick 0 is the state before anything moves.
pub type Tick = u32;

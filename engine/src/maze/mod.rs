//! The maze document: walls, exits, agents, spawners, obstacles, timed edits and settings.

mod cell_size;
mod debugging;
mod document;
mod edit;
mod error;
mod feature;
mod feature_text;
mod features;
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

mod population;
mod recorded;
mod recorded_crowd;
mod recorded_level;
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

pub use cell_size::CellSize;
pub use debugging::{Breakpoint, Mute};
pub use document::{Maze, Occupant};
pub use edit::{Change, Edit, Target};
pub use error::MazeError;
pub use feature::{Feature, FeatureKind};
pub use gauge::Gauge;
pub use group::{Group, GroupId};
pub(crate) use legs::Goal;
pub use link::Link;
use mask::Mask;
pub use model::Model;
pub use moving_target::MovingTarget;
pub use number::{Number, NumberSpec};
pub use obstacle::{Obstacle, ObstacleKind};
use renumbering::Moved;
pub use settings::{Planner, Settings, Steering};
pub use source::{Choices, Role, Source, Underlay, WallSource, WarpProperties};
pub use spawner::{Spawner, Wave};
use starters::Starters;
pub use terrain::Tile;
pub(crate) use tower::DefenceTiles;
pub use tower::{Aim, Tower};
pub use zone::Zone;

/// A count of simulation steps. Tick 0 is the state before anything moves.
pub type Tick = u32;

//! Drawing on the maze, and moving what is on it.

mod gesture;
mod painting;
mod thing;

use glam::Vec2;
pub use painting::{Ink, Painting, Shape};
pub use thing::Thing;

/// From when a change to walls or obstacles holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    #[default]
    Start,
    Playhead,
}

/// The options of the tools that draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub ink: Ink,
    pub shape: Shape,
    /// In cells.
    pub width: u32,
    pub timing: Timing,
}

impl Default for Pen {
    fn default() -> Self {
        Self { ink: Ink::Wall, shape: Shape::Brush, width: 1, timing: Timing::Start }
    }
}

#[derive(Default)]
pub struct Editor {
    pub pen: Pen,
    /// What the move tool has last taken hold of.
    pub picked: Option<Thing>,
    /// Those of the obstacle that is being clicked out.
    pub corners: Vec<[f64; 2]>,
    stroke: Option<Stroke>,
}

/// A drag with a tool, so far.
struct Stroke {
    points: Vec<Vec2>,
    held: Option<Thing>,
    /// Why its latest state could not be applied.
    refusal: Option<String>,
}

//! The editor's tools, and the changes that they make to a maze.

mod change;
mod clip;
mod compound;
mod features;
mod painting;
mod thing;
mod tool;
mod world;

pub use change::MazeChange;
pub use clip::{Clip, Mirror, Rearrangement};
pub use features::{RULE_KINDS, new_feature, rule_help};
use jamscope_engine::maze::FeatureKind;
pub use painting::{BrushShape, Ink, Painting};
pub use thing::{Thing, snapped};
pub use tool::{Tool, drawn_position, pick, rounded};
pub use world::{LinkEnd, WorldEdit, blank_map_for, blank_world, is_blank, snapped_position};

/// Whether a change holds from the start or from the playhead.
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
    pub shape: BrushShape,
    /// The brush's width in cells.
    pub width: u32,
    pub timing: Timing,
    /// What the rule tool places.
    pub rule: FeatureKind,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            ink: Ink::Wall,
            shape: BrushShape::Brush,
            width: 1,
            timing: Timing::Start,
            rule: FeatureKind::Tower,
        }
    }
}

//! What egui paints over and beside a scene, alike in the window and in an exported picture.

pub mod arrows;
pub mod labels;
pub mod legend;
pub mod panes;

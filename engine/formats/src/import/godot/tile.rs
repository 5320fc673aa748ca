//! A tile as it is placed, whichever version of Godot defines it.

use std::path::PathBuf;
use std::rc::Rc;

use glam::{DMat2, DVec2, IVec2};

use super::file::File;
use crate::import::shape::Shape;
use crate::import::sprite::Flips;

/// Which tile a cell has, and how it is turned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileId {
    /// In Godot 3, the tile's id.
    pub source: u32,
    pub atlas: IVec2,
    pub alternative: u16,
    pub flips: Flips,
}

/// Its shapes are in pixels from the middle of its cell.
#[derive(Default)]
pub struct AtlasTile {
    pub is_defined: bool,
    pub collision: Vec<Shape>,
    pub is_one_way: bool,
    /// Each polygon with the navigation layers that it is on, a bit each.
    pub navigation: Vec<(u32, Shape)>,
    /// Its name in Godot 3, and its terrain's in Godot 4.
    pub class: Option<String>,
    /// The name and value of each layer of custom data.
    pub data: Vec<(String, String)>,
    pub scene: Option<Rc<File>>,
    pub picture: Option<TilePicture>,
}

pub struct TilePicture {
    pub sheet: PathBuf,
    /// Its corner and size on the sheet.
    pub region: [DVec2; 2],
    /// Where its middle is drawn.
    pub middle: DVec2,
    pub flips: Flips,
}

impl AtlasTile {
    /// Its share of the limit on corners, with one for itself and for each value.
    pub fn weight(&self) -> usize {
        let shapes = self.collision.iter().chain(self.navigation.iter().map(|(_, shape)| shape));
        1 + self.data.len() + shapes.map(|shape| shape.corners.len()).sum::<usize>()
    }
}

pub fn is_yes(value: &str) -> bool {
    !matches!(value, "false" | "0" | "0.0" | "")
}

/// What flips do to a point about the middle of a tile.
pub fn turn(flips: Flips) -> DMat2 {
    let [x, y] = DVec2::AXES.map(|axis| flips.apply(axis + 0.5) - 0.5);
    DMat2::from_cols(x, y)
}

//! A game's own mesh as the floor, with its other storeys faintly behind it.

use glam::Vec2;
use jamscope_engine::level::mesh::Storey;

use crate::{
    render::{Face, Item},
    views::{
        Subject,
        layer_spec::{Draw, Height, Pass, Redraw},
        narrow,
        subject::corner,
    },
};

pub const FLOOR: Pass = Pass::new(Height::Floor, Redraw::AtEdits, Draw::Whole(floor));

/// The storey whose faces are walked on. The grid and the horde walk on its cells.
pub fn walked(subject: &Subject) -> Option<&Storey> {
    let maze = &subject.maze;
    maze.storey().filter(|_| maze.settings().model.has_mesh() || maze.recording().is_some())
}

fn floor(subject: &Subject) -> Option<Item> {
    let (storey, palette, size) = (walked(subject)?, subject.palette(), subject.maze.size());
    let rectangle = |min: Vec2, size: Vec2, colour| {
        Vec2::AXES.map(|axis| Face::new([min, min + size * axis, min + size], colour))
    };
    let polygons = |is_shown: bool, colour| {
        let outlines =
            storey.outlines().filter(move |&(own, _)| (own == storey.number()) == is_shown);
        outlines.flat_map(move |(_, corners)| Face::fan(corners.map(narrow), colour))
    };
    let tiles = subject.maze.tiles_at(subject.tick());
    let opened = size.cells().filter(|&cell| tiles.is_floor(cell) && !storey.is_floor(cell));
    let faces =
        rectangle(Vec2::ZERO, Vec2::new(size.width() as f32, size.height() as f32), palette.wall)
            .into_iter()
            .chain(polygons(false, palette.wall.lerp_to_gamma(palette.floor, 0.35)))
            .chain(polygons(true, palette.floor))
            .chain(opened.flat_map(|cell| rectangle(corner(cell), Vec2::ONE, palette.floor)));
    Some(faces.collect())
}

//! A map's blocks at each of the three closer levels, measured from its top-left corner.

use egui::Color32;
use jamscope_engine::geometry::{Cell, Grid, Rect, Size};
use jamscope_world::{Map, Room};

use super::PlacedMap;
use super::visible::{CORRIDOR_HEIGHT, corners};
use crate::render::relief::{Block, Pose};

/// A shape is the rooms grown by this many cells, which closes the gaps between most.
const SHAPE_MARGIN: i32 = 2;
const SHAPE_DEPTH: f32 = 2.5;
/// Rooms placed this far above the shape, so that the two never fight over a pixel.
pub(super) const FLOOR: f32 = 0.12;
const WALL_HEIGHT: f32 = 1.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tier {
    Shape,
    Rooms,
    Walls,
}

/// How a room is shown, if it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paint {
    Hidden,
    /// Only its outline is known.
    Outside(Color32),
    Inside(Color32),
}

impl Tier {
    pub const ALL: [Self; 3] = [Self::Shape, Self::Rooms, Self::Walls];

    /// Each tier fades in as it grows, and steps back as the next one comes.
    pub fn pose(self, placed: &PlacedMap) -> Pose {
        let (blend, plain) = (placed.blend, Pose { origin: placed.origin, ..Pose::default() });
        match self {
            Self::Shape => {
                let fade = 0.72 * blend.rooms + 0.12 * blend.cells;
                Pose { rise: 1.0, opacity: blend.shape, fade, ..plain }
            }
            Self::Rooms | Self::Walls if placed.shows_art => plain,
            Self::Rooms => Pose {
                rise: placed.rise(),
                opacity: (blend.rooms * 4.0).min(1.0),
                fade: 0.58 * blend.cells,
                ruling: blend.cells,
                bevel: placed.rise(),
                ..plain
            },
            Self::Walls => {
                Pose { rise: blend.cells, opacity: (blend.cells * 2.0).min(1.0), ..plain }
            }
        }
    }

    pub fn blocks(self, map: &Map, paints: &[Paint], colour: Color32) -> Vec<Block> {
        let rooms = map.rooms().iter().zip(paints.iter().copied());
        match self {
            Self::Shape => shape(map.size(), rooms, colour),
            Self::Rooms => rooms.flat_map(|(room, paint)| room_blocks(room, paint)).collect(),
            Self::Walls => walls(map, rooms),
        }
    }
}

/// Of a room that has only been seen, the corridors would tell where else it leads.
fn known_ground(room: &Room, paint: Paint) -> impl Iterator<Item = Rect> {
    let known = match paint {
        Paint::Hidden => 0,
        Paint::Outside(_) => room.halls.len(),
        Paint::Inside(_) => usize::MAX,
    };
    room.ground().take(known)
}

fn shape<'a>(
    size: Size,
    rooms: impl Iterator<Item = (&'a Room, Paint)>,
    colour: Color32,
) -> Vec<Block> {
    // Two cells to a square: coarse enough to lose the rooms, and never too large a grid.
    let squares = |cells: u32| u64::from(cells).div_ceil(2) + SHAPE_MARGIN as u64;
    let Ok(size) = Size::new(squares(size.width()), squares(size.height())) else {
        return Vec::new();
    };
    let mut covered = Grid::filled(size, false);
    let square = |cell: Cell| Cell::new((cell.x + SHAPE_MARGIN) / 2, (cell.y + SHAPE_MARGIN) / 2);
    for rect in rooms.flat_map(|(room, paint)| known_ground(room, paint)) {
        let grown = rect.grown(SHAPE_MARGIN);
        let last = square(Cell::new(grown.max.x + 1, grown.max.y + 1));
        Rect { min: square(grown.min), max: last }.cells().for_each(|cell| covered.set(cell, true));
    }
    let block = |(rect, _)| {
        let bounds = corners(rect).map(|corner| corner * 2.0 - SHAPE_MARGIN as f32);
        Block::new(bounds, -SHAPE_DEPTH, SHAPE_DEPTH, colour)
    };
    covered.rectangles().into_iter().filter(|&(_, covered)| covered).map(block).collect()
}

fn room_blocks(room: &Room, paint: Paint) -> impl Iterator<Item = Block> {
    let colour = match paint {
        Paint::Outside(colour) | Paint::Inside(colour) => colour,
        Paint::Hidden => Color32::TRANSPARENT,
    };
    known_ground(room, paint).enumerate().map(move |(index, rect)| {
        let block = |height| Block::new(corners(rect), FLOOR, height, colour);
        match room.halls.len() {
            halls if index >= halls => block(CORRIDOR_HEIGHT),
            1 => block(room.height as f32).edged(),
            _ => block(room.height as f32),
        }
    })
}

/// The map's real wall cells, where they touch the floor of a room that has been entered.
fn walls<'a>(map: &Map, rooms: impl Iterator<Item = (&'a Room, Paint)>) -> Vec<Block> {
    let cells = map.cells();
    let mut walls = Grid::filled(map.size(), None);
    for (room, paint) in rooms {
        let Paint::Inside(colour) = paint else { continue };
        for cell in room.ground().flat_map(|rect| rect.grown(1).cells()) {
            if !cells.is_floor(cell) {
                walls.set(cell, Some(colour));
            }
        }
    }
    let block = |(rect, colour): (Rect, Option<_>)| {
        Some(Block::new(corners(rect), FLOOR, WALL_HEIGHT, colour?))
    };
    walls.rectangles().into_iter().filter_map(block).collect()
}

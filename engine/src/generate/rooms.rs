//! Rooms, by parting the floor again and again with walls that each have a door.

use crate::geometry::{Cell, Grid, Random, Rect};
use crate::maze::Tile;

const SHORTEST_SIDE: i32 = 6;
const LONGEST_SIDE: i32 = 16;

pub(super) fn carve(tiles: &mut Grid<Tile>, inside: Rect, random: &mut Random) {
    let (mut parts, mut walls) = (vec![inside], Vec::new());
    while let Some(part) = parts.pop() {
        let (is_wide, side) = (part.width() >= part.height(), part.width().max(part.height()));
        if side <= LONGEST_SIDE {
            part.cells().for_each(|cell| tiles.set(cell, Tile::Floor));
            continue;
        }
        let at = random.between(SHORTEST_SIDE, side - SHORTEST_SIDE - 1);
        let wall = if is_wide {
            Rect::new(Cell::new(part.min.x + at, part.min.y), 1, part.height())
        } else {
            Rect::new(Cell::new(part.min.x, part.min.y + at), part.width(), 1)
        };
        let across = if is_wide { [1, 0] } else { [0, 1] };
        parts.extend([
            Rect { max: shifted(wall.max, across, -1), ..part },
            Rect { min: shifted(wall.min, across, 1), ..part },
        ]);
        walls.push((wall, across));
    }
    // Last, when it is known which stretches of each wall have floor on both sides.
    for (wall, across) in walls {
        let fits: Vec<_> = wall
            .cells()
            .filter(|&cell| [-1, 1].iter().all(|&way| tiles.is_floor(shifted(cell, across, way))))
            .collect();
        let (first, width) = (random.below(fits.len()), random.between(1, 3) as usize);
        fits.iter().skip(first).take(width).for_each(|&cell| tiles.set(cell, Tile::Floor));
    }
}

fn shifted(cell: Cell, [dx, dy]: [i32; 2], times: i32) -> Cell {
    Cell::new(cell.x + dx * times, cell.y + dy * times)
}

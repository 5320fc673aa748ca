//! The outline of the open cells alone, which needs no overlay.

use glam::{DVec2, IVec2};

use super::Arena;
use super::outline::{QUANTUM, Ring, normals, round};
use crate::geometry::{Cell, Direction};

/// Walks round the open cells with the ground on one side, keeping only the corners.
pub(super) fn cell_rings(arena: &Arena) -> Vec<Ring> {
    const CLOCKWISE: [Direction; 4] =
        [Direction::East, Direction::South, Direction::West, Direction::North];
    /// Where the edge of a cell starts that runs each of those ways.
    const STARTS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
    let beside = |cell: Cell, way: usize| cell.neighbour(CLOCKWISE[way % 4]);

    let (open, mut rings) = (arena.cells(), Vec::new());
    let mut is_walked = vec![false; open.len()];
    let pairs = (arena.width..).zip(open[arena.width..].iter().zip(open));
    for (index, _) in pairs.filter(|&(_, (&own, &above))| own & !above) {
        if is_walked[index] {
            continue;
        }
        let first = arena.cell(index);
        let (mut ring, mut cell, mut way) = (Vec::new(), first, 0);
        loop {
            is_walked[arena.index(cell)] |= way == 0;
            let (ahead, was) = (beside(cell, way), way);
            (cell, way) = match (arena.is_open(ahead), beside(ahead, way + 3)) {
                (false, _) => (cell, (way + 1) % 4),
                (true, round) if arena.is_open(round) => (round, (way + 3) % 4),
                _ => (ahead, way),
            };
            if way != was {
                ring.push(DVec2::new(
                    (cell.x + STARTS[way][0]).into(),
                    (cell.y + STARTS[way][1]).into(),
                ));
            }
            if (cell, way) == (first, 0) {
                break;
            }
        }
        rings.push(ring);
    }
    rings
}

/// What [`shrunk`](super::outline::shrunk) makes of the open cells, in the same order, for a radius at
/// which every corner keeps its shape and no two walls' clearances meet.
pub(crate) fn shrunk_cells(arena: &Arena, radius: f64) -> Option<Vec<Ring>> {
    // Half way between two quanta, the two ends of a wall might be rounded different ways.
    let is_half_way = ((radius / QUANTUM).fract() - 0.5).abs() < 1e-6;
    ((0.01..=0.49).contains(&radius) && !is_half_way).then_some(())?;
    let place = |point: DVec2| ((point.x / QUANTUM) as i64, (point.y / QUANTUM) as i64);
    let mut rings = Vec::from_iter(cell_rings(arena).into_iter().map(|cells| {
        let mut ring = moved_in(&cells, radius);
        let least = (0..ring.len()).min_by_key(|&index| place(ring[index])).unwrap_or(0);
        ring.rotate_left(least);
        (ring, cells)
    }));
    rings.sort_by_key(|(ring, _)| place(ring[0]));

    // The top of each side that has the ground to its east, with the number of its ring.
    let mut walls = Vec::new();
    for (number, (_, cells)) in rings.iter().enumerate() {
        let sides = cells.iter().zip(cells.iter().cycle().skip(1));
        let tops = sides.filter(|(from, to)| to.y < from.y).map(|(_, to)| to.as_ivec2());
        walls.extend(tops.map(|top| (top.to_array(), number)));
    }
    walls.sort_unstable();

    // An overlay lists each island's rim, from the corner before its least, and then its holes.
    let mut islands = Vec::with_capacity(rings.len());
    for (number, (ring, _)) in rings.iter_mut().enumerate() {
        if ring[1].x > ring[0].x {
            ring.rotate_right(1);
            islands.push(number);
        } else {
            // West of a hole is the rim of its island, or an earlier hole in that.
            let IVec2 { mut x, y } = ring[0].floor().as_ivec2() + IVec2::Y;
            while arena.is_open(Cell::new(x - 1, y)) {
                x -= 1;
            }
            islands.push(islands[walls[walls.partition_point(|wall| wall.0 <= [x, y]) - 1].1]);
        }
    }
    let mut rings = Vec::from_iter(islands.into_iter().zip(rings));
    rings.sort_by_key(|entry| entry.0);
    Some(rings.into_iter().map(|(_, (ring, _))| ring).collect())
}

fn moved_in(ring: &Ring, radius: f64) -> Ring {
    let mut moved = Vec::with_capacity(2 * ring.len());
    for (corner, [first, last]) in normals(ring) {
        // Adding zero leaves no negative zero, as an overlay's whole numbers have none.
        let mut emit =
            |way: DVec2| moved.push(((corner + way * radius) / QUANTUM).round() * QUANTUM + 0.0);
        if first.perp_dot(last) < 0.0 { round(first, last, &mut emit) } else { emit(first + last) }
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fields::outline::{free_ground, shrunk};
    use crate::geometry::Random;
    use crate::maze::tests::text_maze;

    #[test]
    fn the_cells_alone_shrink_to_what_the_overlays_give() {
        for seed in 0..1500 {
            let mut random = Random::new(seed, 0);
            let [width, height, walls] = [24, 24, 7].map(|most| 1 + random.below(most));
            let mut symbol = |x| match x == width {
                true => '\n',
                false if random.below(10) < walls => '#',
                false => '.',
            };
            let text = String::from_iter((0..height).flat_map(|_| 0..=width).map(&mut symbol));
            let mut maze = text_maze(&text);
            maze.settings_mut().exit_row = seed % 2 == 0;
            maze.set_spawn_margin(seed as u32 % 3).unwrap();
            let (arena, radius) =
                (Arena::new(&maze, maze.tiles()), (10 + random.below(481)) as f64 / 1000.0);
            let expected = shrunk(free_ground(&arena, &[]), radius);
            assert_eq!(shrunk_cells(&arena, radius), Some(expected), "{radius}\n{text}");
        }
    }
}

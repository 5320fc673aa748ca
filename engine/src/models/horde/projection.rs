//! The last safeguard: whatever pushed it, no unit ends a substep in a wall or beyond one.

use glam::Vec2;

use crate::fields::Arena;
use crate::geometry::Cell;

/// How far inside a cell a projected unit is put. It is exact in `f32` at any coordinate in a maze.
const INSET: f32 = 1.0 / 64.0;

/// Where a unit ends up that stood at `from`, on open ground, and has been moved to `to`.
///
/// That is `to` if it could have walked there, and else the nearest point that it could have
/// walked to. So it comes out of a thin wall on the side it went in, and its own cell is always
/// there to fall back on. The correction is not capped.
#[inline]
pub(super) fn project(from: Vec2, to: Vec2, arena: &Arena) -> Vec2 {
    let (home, target) = (Cell::containing(from), Cell::containing(to));
    if target == home || can_walk(from, to, arena) {
        return to;
    }
    let around =
        (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| Cell::new(home.x + dx, home.y + dy)));
    (around.map(|cell| nearest_point(cell, to)))
        .filter(|&point| can_walk(from, point, arena))
        .min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
        .unwrap_or(from)
}

pub(super) fn nearest_point(cell: Cell, to: Vec2) -> Vec2 {
    let centre = cell.centre();
    to.clamp(centre - (0.5 - INSET), centre + (0.5 - INSET))
}

/// Whether a straight line stays on open ground and ends no more than one cell from its start.
fn can_walk(from: Vec2, to: Vec2, arena: &Arena) -> bool {
    let (home, target) = (Cell::containing(from), Cell::containing(to));
    if home.x.abs_diff(target.x) > 1 || home.y.abs_diff(target.y) > 1 || !arena.is_open(target) {
        return false;
    }
    if home.x == target.x || home.y == target.y {
        return true;
    }
    let corner = Vec2::new(home.x.max(target.x) as f32, home.y.max(target.y) as f32);
    let when = (corner - from) / (to - from);
    let (via_column, via_row) = (Cell::new(target.x, home.y), Cell::new(home.x, target.y));
    (when.x > when.y || arena.is_open(via_column)) && (when.y > when.x || arena.is_open(via_row))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::tests::text_maze;

    fn projected(text: &str, margin: u32, from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
        let mut maze = text_maze(text);
        maze.set_spawn_margin(margin).unwrap();
        project(from.into(), to.into(), &Arena::new(&maze, maze.tiles())).into()
    }

    #[test]
    fn a_unit_most_of_the_way_through_a_thin_wall_returns_to_the_side_it_came_from() {
        assert_eq!(projected(".#E", 0, [0.9, 0.3], [1.6, 0.4]), [1.0 - INSET, 0.4]);
        assert_eq!(projected(".#E", 0, [2.1, 0.3], [1.4, 0.4]), [2.0 + INSET, 0.4]);
    }

    #[test]
    fn a_unit_thrown_right_across_a_wall_comes_back_however_far_that_is() {
        assert_eq!(projected(".#......E", 0, [0.5, 0.5], [7.5, 0.5]), [1.0 - INSET, 0.5]);
    }

    #[test]
    fn nobody_slips_between_walls_that_touch_at_a_corner() {
        assert_eq!(projected(".#\n#E", 0, [0.9, 0.9], [1.1, 1.1]), [1.0 - INSET; 2]);
        assert_eq!(projected(".#\n.E", 0, [0.8, 0.95], [1.1, 1.1]), [1.1, 1.1]);
    }

    #[test]
    fn the_margin_is_somewhere_to_be_put_back_to_and_without_one_the_edge_is_a_wall() {
        assert_eq!(projected("#E", 1, [-0.1, 0.5], [0.7, 0.5]), [-INSET, 0.5]);
        assert_eq!(projected(".E", 1, [0.1, 0.5], [-0.2, 0.5]), [-0.2, 0.5]);
        assert_eq!(projected(".E", 0, [0.1, 0.5], [-0.2, 0.5]), [INSET, 0.5]);
    }
}

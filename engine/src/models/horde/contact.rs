//! A disc against the walls, by their exact shape. Under spread steering it never sinks into one.

use glam::Vec2;

use crate::fields::Arena;
use crate::geometry::Cell;
use crate::geometry::cell_at;

/// A disc may overlap a wall by this many cells, so that one exactly as wide as a gap gets in.
pub(super) const SKIN: f32 = 1.0 / 256.0;
/// Enough for a corner, and for the mouth of a gap that the disc just fits.
const MOST_PUSHES: usize = 4;

/// The way from the nearest wall to a point, if one is nearer than `reach`.
#[inline]
fn from_nearest_wall(point: Vec2, reach: f32, arena: &Arena) -> Option<Vec2> {
    let (first, last) = (cell_at(point - reach), cell_at(point + reach));
    let (mut nearest, mut least) = (None, reach * reach);
    for y in first.y..=last.y {
        for cell in (first.x..=last.x).map(|x| Cell::new(x, y)).filter(|&cell| !arena.is_open(cell))
        {
            let corner = Vec2::new(cell.x as f32, cell.y as f32);
            let offset = point - point.max(corner).min(corner + 1.0);
            if offset.length_squared() < least {
                (nearest, least) = (Some(offset), offset.length_squared());
            }
        }
    }
    nearest
}

/// The distance from a point to the nearest wall, but at most `reach`.
#[inline]
pub(super) fn clearance(point: Vec2, reach: f32, arena: &Arena) -> f32 {
    from_nearest_wall(point, reach, arena).map_or(reach, Vec2::length)
}

/// Pushes a disc out of the walls that it overlaps, unless it finds no room there.
#[inline]
pub(super) fn pushed_clear(mut point: Vec2, radius: f32, arena: &Arena) -> Option<Vec2> {
    for pushes in 0..=MOST_PUSHES {
        let reach = if pushes == 0 { radius } else { (radius - SKIN).max(0.0) };
        let Some(offset) = from_nearest_wall(point, reach, arena) else { return Some(point) };
        point += offset.try_normalize()? * radius - offset;
    }
    None
}

//! Makes cells of a storey's polygons, for the models that have no mesh.

use glam::{DVec2, Vec2Swizzles};

use super::Polygons;
use crate::geometry::{Cell, Direction, Grid, Size};

/// A centre this near a polygon is on it, so that none falls between two.
const ROUNDING: f64 = 1e-9;
/// An edge is taken to lie this far outside, so that a centre on it has a side.
const NUDGE: f64 = 1e-6;
/// A piece of floor with fewer cells is only a ragged end.
const LEAST_PIECE: usize = 4;

/// How much of a cell a storey covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cover {
    Nothing,
    /// Some, but the cell is a wall: it lacks the centre, or the rim parts that from a neighbour's.
    Fringe,
    Floor,
}

pub struct Raster {
    pub cover: Grid<Cover>,
    /// Whether the floor cells are joined as the polygons are.
    pub is_whole: bool,
}

/// The polygons are in cells.
pub fn rasterise(polygons: &Polygons, size: Size) -> Raster {
    let (mut cover, mut owners) =
        (Grid::filled(size, Cover::Nothing), Grid::filled(size, u32::MAX));
    let (mut parts, mut part_of) = (Vec::new(), vec![None; polygons.faces.len()]);
    for first in polygons.ids() {
        let is_new = part_of[first as usize].is_none();
        parts.extend(is_new.then(|| polygons.flood(first, |_| true)));
        parts
            .last()
            .filter(|_| is_new)
            .into_iter()
            .flatten()
            .for_each(|&polygon| part_of[polygon as usize] = Some(first));
    }
    // Where a stray face lies on the floor, the floor has the cells.
    parts.sort_by_key(Vec::len);
    for &polygon in parts.iter().flatten() {
        for cell in covered(polygons, polygon) {
            cover.set(cell, Cover::Floor);
            owners.set(cell, part_of[polygon as usize].unwrap_or(u32::MAX));
        }
    }
    for (polygon, side) in polygons.rim() {
        let [from, to] = polygons.ends(side);
        let outward = -(to - from).normalize_or_zero().perp();
        for [inside, outside, nearer] in
            crossings([from, to].map(|end| end + NUDGE * outward), outward)
        {
            let is_floor = |cell| cover.get(cell) == Some(Cover::Floor);
            if is_floor(inside)
                && is_floor(outside)
                && owners.get(inside) == part_of[polygon as usize]
            {
                cover.set(nearer, Cover::Fringe);
            }
        }
        for cell in passed([from, to]).filter(|&cell| owners.get(cell) == Some(u32::MAX)) {
            cover.set(cell, Cover::Fringe);
        }
    }
    Raster { is_whole: is_whole(cover.clone(), &owners), cover }
}

/// The cells whose centres are in a convex polygon or on its rim.
fn covered(polygons: &Polygons, polygon: u32) -> impl Iterator<Item = Cell> {
    let centres = |[low, high]: [f64; 2]| {
        (low - 0.5 - ROUNDING).ceil() as i32..=(high - 0.5 + ROUNDING).floor() as i32
    };
    let span = |values: &mut dyn Iterator<Item = f64>| {
        values.fold([1e9, -1e9], |[low, high]: [f64; 2], at| [low.min(at), high.max(at)])
    };
    centres(span(&mut polygons.outline(polygon).map(|point| point.y))).flat_map(move |y| {
        let level = f64::from(y) + 0.5;
        let mut crossings = polygons
            .sides(polygon)
            .iter()
            .map(|side| polygons.ends(side))
            .filter_map(|[from, to]| {
                let is_met = (from.y.min(to.y) - ROUNDING..=from.y.max(to.y) + ROUNDING)
                    .contains(&level)
                    && from.y != to.y;
                is_met.then(|| {
                    from.x + ((level - from.y) / (to.y - from.y)).clamp(0.0, 1.0) * (to.x - from.x)
                })
            });
        centres(span(&mut crossings)).map(move |x| Cell::new(x, y))
    })
}

/// The pairs of neighbouring cells between whose centres an edge passes: the inner, the outer, and
/// whichever of them it passes through.
fn crossings(ends: [DVec2; 2], outward: DVec2) -> impl Iterator<Item = [Cell; 3]> {
    let in_rows = |[from, to]: [DVec2; 2], outward: f64| {
        let rows = (from.y.min(to.y) - 0.5).ceil() as i32..(from.y.max(to.y) - 0.5).ceil() as i32;
        rows.map(move |y| {
            let x = from.x + (f64::from(y) + 0.5 - from.y) / (to.y - from.y) * (to.x - from.x);
            let left = (x - 0.5).floor() as i32;
            let [inside, outside] = if outward > 0.0 { [left, left + 1] } else { [left + 1, left] };
            [inside, outside, x.floor() as i32].map(|x| Cell::new(x, y))
        })
    };
    let in_columns = in_rows(ends.map(DVec2::yx), outward.y);
    in_rows(ends, outward.x)
        .chain(in_columns.map(|cells| cells.map(|cell| Cell::new(cell.y, cell.x))))
}

/// The cells that an edge passes through or touches.
fn passed([from, to]: [DVec2; 2]) -> impl Iterator<Item = Cell> {
    /// Positions are compared in single precision.
    const BLUR: f64 = 0.002;
    let cells =
        |a: f64, b: f64| (a.min(b) - BLUR).floor() as i32..=(a.max(b) + BLUR).floor() as i32;
    cells(from.y, to.y).flat_map(move |y| {
        let share = |level: f64| ((level - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
        let shares = if from.y == to.y {
            [0.0, 1.0]
        } else {
            [f64::from(y) - BLUR, f64::from(y) + 1.0 + BLUR].map(share)
        };
        let [a, b] = shares.map(|share| from.lerp(to, share).x);
        cells(a, b).map(move |x| Cell::new(x, y))
    })
}

fn is_whole(mut cover: Grid<Cover>, owners: &Grid<u32>) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    owners.size().cells().all(|start| {
        let (mut open, mut count) =
            (Vec::from_iter((cover.get(start) == Some(Cover::Floor)).then_some(start)), 0);
        while let Some(cell) = open.pop() {
            if cover.get(cell) == Some(Cover::Floor) {
                cover.set(cell, Cover::Nothing);
                open.extend(Direction::ALL.map(|side| cell.neighbour(side)));
                count += 1;
            }
        }
        count < LEAST_PIECE || seen.insert(owners.get(start))
    })
}

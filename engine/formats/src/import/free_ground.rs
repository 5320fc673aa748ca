//! The ground of a mega map that no map has taken yet.

use std::collections::HashSet;

use glam::IVec2;
use jamscope_engine::geometry::{Cell, Rect};

/// Ground is taken in squares of this many cells.
pub(super) const SQUARE: i32 = 8;

#[derive(Default)]
pub(super) struct FreeGround {
    taken: HashSet<Cell>,
}

pub(super) fn vector(cell: Cell) -> IVec2 {
    IVec2::new(cell.x, cell.y)
}

pub(super) fn area(corner: IVec2, size: IVec2) -> Rect {
    Rect::new(Cell::new(corner.x, corner.y), size.x, size.y)
}

fn squares(cells: Rect) -> Rect {
    let [min, max] = [vector(cells.min), vector(cells.max) - 1]
        .map(|corner| corner.div_euclid(IVec2::splat(SQUARE)));
    area(min, max - min + 1)
}

impl FreeGround {
    pub fn take(&mut self, cells: Rect) {
        self.taken.extend(squares(cells).cells());
    }

    /// The top-left corners at which something fits with a margin round it, in the first few rings about a
    /// wish that have any.
    pub fn corners_near(&self, wish: IVec2, size: IVec2, margin: i32, rings: usize) -> Vec<IVec2> {
        let is_free = |&corner: &IVec2| {
            let wanted = squares(area(corner, size).grown(margin));
            // Most places that will not do are told by these two.
            let likely = [wanted.middle(), Cell::new(wanted.max.x - 1, wanted.max.y - 1)];
            !likely.into_iter().chain(wanted.cells()).any(|square| self.taken.contains(&square))
        };
        // Steps grow with the distance, so that a crowded hub costs no more than a few rings.
        let step = |radius: i32| SQUARE.max(radius / 8);
        let radii = std::iter::successors(Some(0), |&radius| Some(radius + step(radius)));
        let on_ring = |radius: i32| {
            let along = (-radius..=radius).step_by(step(radius) as usize);
            let ring =
                along.flat_map(|at| [[at, -radius], [at, radius], [-radius, at], [radius, at]]);
            Vec::from_iter(ring.map(|offset| wish + IVec2::from(offset)).filter(is_free))
        };
        radii.map(on_ring).skip_while(Vec::is_empty).take(rings).flatten().collect()
    }

    /// The nearest of those corners.
    pub fn corner_nearest(&self, wish: IVec2, size: IVec2, margin: i32) -> IVec2 {
        let corners = self.corners_near(wish, size, margin, 1).into_iter();
        corners.min_by_key(|&corner| (corner - wish).as_i64vec2().length_squared()).unwrap_or(wish)
    }
}

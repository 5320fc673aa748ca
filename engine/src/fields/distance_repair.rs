//! Brings a distance field's steps up to date with a few changed cells, as `flow_repair` does for costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::DistanceField;
use crate::geometry::{Chunked, Direction, Grid, Lattice, Place};
use crate::maze::Tile;

const CLOSED: u32 = DistanceField::CLOSED;
/// A cell takes about this many times as long to repair as to build.
pub(super) const DEARNESS: usize = 24;

/// Returns the places whose steps may have changed, or gives up half way if those are too many.
pub(super) fn repair_steps(
    walls: &Grid<Tile>,
    changed: &[Place],
    steps: &mut Chunked<u32>,
) -> Option<Vec<Place>> {
    let (lattice, most) = (Lattice::new(walls.size()), walls.size().area() / DEARNESS);
    let around = |place| Direction::ALL.map(|side| lattice.step(place, side));
    let is_floor = |place| walls.is_floor(lattice.cell(place));
    let best = |place, steps: &Chunked<u32>| {
        let least = around(place).map(|next| steps[next.index()]).into_iter().min();
        least.filter(|_| is_floor(place)).map_or(CLOSED, |least| least.saturating_add(1))
    };

    let (mut doubted, mut touched) = (changed.to_vec(), changed.to_vec());
    while let Some(place) = doubted.pop().filter(|_| touched.len() <= most) {
        let own = steps[place.index()];
        if best(place, steps) > own {
            steps.set(place.index(), CLOSED);
            touched.push(place);
            doubted.extend(around(place).into_iter().filter(|next| steps[next.index()] == own + 1));
        }
    }

    let offers = touched.iter().map(|&place| Reverse((best(place, steps), place)));
    let mut front = BinaryHeap::from_iter(offers.filter(|_| touched.len() <= most));
    while let Some(Reverse((own, place))) = front.pop().filter(|_| touched.len() <= most) {
        if own < steps[place.index()] {
            steps.set(place.index(), own);
            touched.push(place);
            let is_nearer = |&next: &Place| own + 1 < steps[next.index()] && is_floor(next);
            front.extend(
                around(place).into_iter().filter(is_nearer).map(|next| Reverse((own + 1, next))),
            );
        }
    }
    Some(touched).filter(|touched| touched.len() <= most)
}

//! The breadth-first search behind a distance field.
//!
//! Its front crosses a new cache line with almost every cell. So it only writes the distances, and
//! reads a map of one byte a cell instead, which also gives the slopes sixteen cells at a time.

use super::{DistanceField, Sides, Slopes};
use crate::geometry::{Cell, Direction, Grid, Lattice, Place};
use crate::maze::Tile;

/// A cell's distance modulo 4, which is enough to compare neighbours, or one of two larger values.
#[derive(Clone, Copy, PartialEq, Eq)]
struct DistanceMark(u8);

impl DistanceMark {
    const UNREACHED: Self = Self(4);
    const WALL: Self = Self(5);

    fn at(distance: u32) -> Self {
        Self(distance as u8 % 4)
    }

    fn is_reached(self) -> bool {
        self.0 < Self::UNREACHED.0
    }

    #[inline(always)]
    fn slopes(self, around: [Self; 4]) -> Slopes {
        let open_unless = |rise: u8| {
            Sides::such_that(|side| {
                let other = around[side as usize];
                self.is_reached() & other.is_reached() & (other.0.wrapping_sub(self.0) % 4 != rise)
            })
        };
        Slopes::new(open_unless(1), open_unless(3))
    }
}

pub(super) struct Flood {
    lattice: Lattice,
    marks: Vec<DistanceMark>,
}

impl Flood {
    pub fn new(walls: &Grid<Tile>) -> Self {
        let lattice = Lattice::new(walls.size());
        let mut marks = lattice.buffer(DistanceMark::WALL);
        for (y, row) in walls.rows().enumerate() {
            let start = lattice.place(Cell::new(0, y as i32)).index();
            for (mark, &tile) in marks[start..].iter_mut().zip(row) {
                *mark =
                    if tile == Tile::Floor { DistanceMark::UNREACHED } else { DistanceMark::WALL };
            }
        }
        Self { lattice, marks }
    }

    /// Writes the distance of each cell that it reaches, and returns the largest.
    pub fn spread(&mut self, exits: &[Place], steps: &mut [u32]) -> u32 {
        let (lattice, marks) = (self.lattice, &mut self.marks[..]);
        exits.iter().for_each(|exit| marks[exit.index()] = DistanceMark::at(0));
        let (mut ring, mut next_ring, mut distance) = (exits.to_vec(), Vec::new(), 0);
        loop {
            for &place in &ring {
                steps[place.index()] = distance;
                for direction in Direction::ALL {
                    let next = lattice.step(place, direction);
                    if marks[next.index()] == DistanceMark::UNREACHED {
                        marks[next.index()] = DistanceMark::at(distance + 1);
                        next_ring.push(next);
                    }
                }
            }
            if next_ring.is_empty() {
                return distance;
            }
            std::mem::swap(&mut ring, &mut next_ring);
            next_ring.clear();
            distance += 1;
        }
    }

    pub fn slopes(&self) -> Vec<Slopes> {
        let mut slopes = self.lattice.buffer(Slopes::NONE);
        let first = self.lattice.place(Cell::new(0, 0));
        let count = slopes.len() - 2 * first.index();
        let from = |place: Place| &self.marks[place.index()..][..count];
        let [west, north, south, east] =
            Direction::ALL.map(|side| from(self.lattice.step(first, side)));
        let (own, out) = (from(first), &mut slopes[first.index()..][..count]);
        for at in 0..count {
            out[at] = own[at].slopes([west[at], north[at], south[at], east[at]]);
        }
        slopes
    }
}

/// The slopes of a place from its distance and its neighbours'.
pub(super) fn slopes_from(own: u32, around: [u32; 4]) -> Slopes {
    let mark = |steps| {
        if steps == DistanceField::CLOSED { DistanceMark::WALL } else { DistanceMark::at(steps) }
    };
    mark(own).slopes(around.map(mark))
}

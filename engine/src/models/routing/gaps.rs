//! Finds the gap that keeps a large body from every exit: the narrowest point of its widest way out.
//!
//! It searches the triangles of the free ground. Their corners are those of the walls, so a width is
//! exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use glam::Vec2;

use crate::fields::Arena;
use crate::fields::door_posts::triangulate_with_posts;
use crate::fields::outline::{free_ground, nearest_on};
use crate::geometry::Cell;
use crate::maze::{Leg, Maze, Model, Tick};

/// Neither model gets a body through a gap at an angle unless it has up to a tenth to spare.
const SPARE: f64 = 1.1;

/// An opening between two walls that is too narrow for an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The nearest points of the two walls.
    pub between: [[f64; 2]; 2],
    /// How far apart those are, in cells.
    pub width: f64,
    /// The cell that it is in, or leads into.
    pub cell: Cell,
}

/// The narrowest opening on a way, with the triangle that lies beyond it.
#[derive(Clone, Copy, Debug)]
struct Narrows {
    between: [DVec2; 2],
    beyond: usize,
}

impl Narrows {
    fn width(self) -> f64 {
        self.between[0].distance(self.between[1])
    }
}

/// The widest way out from each side of each triangle, for one group and one set of walls.
#[derive(Debug)]
pub(crate) struct Gaps {
    triangles: Vec<[DVec2; 3]>,
    /// For each triangle, the narrowest opening on the widest way out, unless it has an exit or none.
    narrowest: Vec<Option<Narrows>>,
    diameter: f64,
}

impl Gaps {
    pub fn of(maze: &Maze, tick: Tick, leg: &Leg) -> Self {
        let (tiles, obstacles) = match maze.settings().model {
            Model::Navmesh => (maze.tiles_at(tick), maze.obstacles_at(tick)),
            Model::Horde | Model::Grid => (maze.planned_walls_at(tick), Vec::new()),
        };
        let arena = Arena::new(maze, &tiles);
        let ground = triangulate_with_posts(free_ground(&arena, &obstacles));
        let points = |corners: &[u32; 3]| corners.map(|corner| ground.vertices[corner as usize]);
        let triangles: Vec<_> = ground.triangles.iter().map(points).collect();
        let exits: Vec<DVec2> = arena.exits(leg).map(|cell| cell.centre().as_dvec2()).collect();
        let has_exit =
            |&triangle: &usize| exits.iter().any(|&exit| holds(triangles[triangle], exit));
        let narrowest =
            widest_ways(&triangles, &ground.sides_across(), (0..triangles.len()).filter(has_exit));
        Self { triangles, narrowest, diameter: 2.0 * leg.radius }
    }

    /// The gap that stops the group's agents at a position, unless there is no way for a point either.
    pub fn stopping(&self, position: Vec2) -> Option<Gap> {
        let position = position.as_dvec2();
        let home = self.triangles.iter().position(|&triangle| holds(triangle, position))?;
        let narrows =
            self.narrowest[home].filter(|narrows| narrows.width() <= self.diameter * SPARE)?;
        let middle = narrows.between[0].midpoint(narrows.between[1]);
        let onwards = self.triangles[narrows.beyond].iter().sum::<DVec2>() / 3.0 - middle;
        Some(Gap {
            between: narrows.between.map(Into::into),
            width: narrows.width(),
            cell: Cell::containing((middle + onwards.clamp_length_max(0.05)).as_vec2()),
        })
    }
}

fn holds([a, b, c]: [DVec2; 3], point: DVec2) -> bool {
    [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| (to - from).perp_dot(point - from) >= 0.0)
}

/// Spreads out from the exits through the widest openings first, and of equal ones the nearest.
fn widest_ways(
    triangles: &[[DVec2; 3]],
    across: &[Option<u32>],
    with_exits: impl Iterator<Item = usize>,
) -> Vec<Option<Narrows>> {
    let ends = |side: usize| [side, side + 1].map(|corner| triangles[side / 3][corner % 3]);
    let middle = |side: usize| ends(side)[0].midpoint(ends(side)[1]);
    let (mut narrowest, mut is_reached) =
        (vec![None; triangles.len()], vec![false; triangles.len()]);
    // An offer is a way out of a triangle by one of its sides. The heap holds its index.
    let (mut offers, mut open) = (Vec::new(), BinaryHeap::new());
    let mut is_left = vec![false; across.len()];
    for triangle in with_exits {
        is_reached[triangle] = true;
        for side in 3 * triangle..3 * triangle + 3 {
            let narrows = Narrows { between: ends(side), beyond: triangle };
            open.push((narrows.width().to_bits(), Reverse((0, offers.len()))));
            offers.push((side, narrows));
        }
    }
    while let Some((_, Reverse((length, offer)))) = open.pop() {
        let (side, narrows) = offers[offer];
        let Some(entry) = across[side].filter(|_| !std::mem::replace(&mut is_left[side], true))
        else {
            continue;
        };
        let (entry, triangle) = (entry as usize, entry as usize / 3);
        if !std::mem::replace(&mut is_reached[triangle], true) {
            narrowest[triangle] = Some(narrows);
        }
        let [next, last] = [1, 2].map(|turn| 3 * triangle + (entry + turn) % 3);
        for (side, third, corner) in [(next, last, ends(entry)[1]), (last, next, ends(entry)[0])] {
            let to_wall =
                across[third].is_none().then(|| [corner, nearest_on(ends(third), corner)]);
            let openings = [ends(side)].into_iter().chain(to_wall);
            // Of equal openings in a row, the agent is stopped by the one farthest from the exit.
            let narrows = openings.map(|between| Narrows { between, beyond: triangle }).fold(
                narrows,
                |old, new| {
                    if new.width() <= old.width() { new } else { old }
                },
            );
            let length = f64::from_bits(length) + middle(entry).distance(middle(side));
            open.push((narrows.width().to_bits(), Reverse((length.to_bits(), offers.len()))));
            offers.push((side, narrows));
        }
    }
    narrowest
}

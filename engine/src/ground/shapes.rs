//! The ground as the very shapes that a game sent. The cells that they cover are too coarse to say
//! whether a body touches a slanted wall.

use glam::DVec2;

use super::{Floor, Ground};
use crate::fields::outline::{Ring, without};
use crate::geometry::polygon;
use crate::maze::{Maze, Tick};
use crate::recording::{Patch, Recorded, Surface};

/// The open floor reaches this many cells beyond the maze.
const MARGIN: f64 = 8.0;
/// Shapes are grown by this many cells, so that rounding leaves no crack between two that touch.
const SEAL: f64 = 0.002;

/// The first tick's shapes are the level from the start.
fn tick_of(recorded: &Recorded, time: f64) -> Tick {
    if time <= recorded.recording.times()[0] { 0 } else { recorded.tick_of(time).round() as Tick }
}

pub(super) fn changes(maze: &Maze) -> Vec<Tick> {
    let Some(recorded) = maze.recording() else { return Vec::new() };
    let patches = recorded.recording.extras.patches.read();
    patches.iter().map(|patch| tick_of(recorded, patch.0)).collect()
}

/// The ground at a tick, made from that at an earlier one.
pub(super) fn ground(maze: &Maze, tick: Tick, earlier: Option<(Tick, &Ground)>) -> Ground {
    let size = DVec2::new(maze.size().width().into(), maze.size().height().into());
    let [min, max] = [DVec2::splat(-MARGIN), size + MARGIN];
    let mut floor = match earlier.map(|(_, ground)| &ground.floor) {
        Some(Floor::Flat { rings, .. }) => rings.clone(),
        _ => vec![vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]],
    };
    let mut is_inset = false;
    if let Some(recorded) = maze.recording() {
        let patches = recorded.recording.extras.patches.read();
        let count_by = |tick: Tick| patches.partition_point(|it| tick_of(recorded, it.0) <= tick);
        let new = &patches[earlier.map_or(0, |(tick, _)| count_by(tick))..count_by(tick)];
        let is_wall = |patch: &(f64, Patch)| patch.1.surface == Surface::Wall;
        for layer in new.chunk_by(|a, b| is_wall(a) == is_wall(b)) {
            let rings = Vec::from_iter(layer.iter().filter_map(|it| ring(&it.1, recorded)));
            if is_wall(&layer[0]) {
                floor = without(&floor, &rings);
            } else {
                floor = without(&[floor, rings].concat(), &[]);
            }
        }
        // A game that lays floor over walls at the start is sending its navigation mesh.
        let mut over_walls = patches[..count_by(0)].iter().skip_while(|patch| !is_wall(patch));
        is_inset = over_walls.any(|(_, patch)| patch.surface == Surface::Floor);
    }
    Ground::flat(floor, [min, max], is_inset)
}

fn ring(patch: &Patch, recorded: &Recorded) -> Option<Ring> {
    let place = |at: [f64; 2]| recorded.placement.to_cells(at);
    let mut corners = Vec::from_iter(patch.outline().into_iter().map(place));
    if let [[x, y]] = corners[..] {
        let [x, y] = [x.floor(), y.floor()];
        corners = vec![[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]];
    }
    if polygon::signed_area(&corners) < 0.0 {
        corners.reverse();
    }
    let mut ring = Ring::from_iter(corners.into_iter().map(DVec2::from));
    ring.dedup();
    // A floor takes away all of a wall of its own shape, and leaves no sliver.
    let seal = if patch.surface == Surface::Wall { SEAL } else { 2.0 * SEAL };
    let moved = |index: usize| {
        let [before, at, after] = [ring.len() - 1, 0, 1].map(|by| ring[(index + by) % ring.len()]);
        let inwards = [at - before, after - at].map(|edge| edge.normalize_or_zero().perp());
        at - (inwards[0] + inwards[1]) * seal
    };
    (ring.len() > 2).then(|| (0..ring.len()).map(moved).collect())
}

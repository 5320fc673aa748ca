//! A door beside a straight wall has a corner on one side only. Triangles would reach through it
//! from room to room, and leave no portal across it. So the wall gets a vertex opposite that corner.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec2;

use super::outline::{QUANTUM, Ring};
use crate::geometry::Triangulation;
use crate::geometry::delaunay::{Delaunay, Segment, Triangle, WallChanges, WholePoint, vector};

/// Each pass finds one door along each piece of wall, and so halves the pieces.
const PASSES: usize = 4;

pub(crate) fn triangulate_with_posts(mut rings: Vec<Ring>) -> Triangulation {
    let mut triangulation = Triangulation::of(&rings);
    for _ in 0..PASSES {
        let posts = posts(&triangulation);
        let count = |rings: &[Ring]| rings.iter().map(Vec::len).sum::<usize>();
        let before = count(&rings);
        for ring in &mut rings {
            let edges = ring.iter().zip(ring.iter().cycle().skip(1));
            *ring = edges
                .flat_map(|(&from, &to)| [Some(from), posts.get(&key(from, to)).copied()])
                .flatten()
                .collect();
        }
        if count(&rings) == before {
            break;
        }
        triangulation = Triangulation::of(&rings);
    }
    triangulation
}

fn key(from: DVec2, to: DVec2) -> [u64; 4] {
    [from.x, from.y, to.x, to.y].map(f64::to_bits)
}

fn posts(Triangulation { vertices, triangles }: &Triangulation) -> HashMap<[u64; 4], DVec2> {
    let turns = triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]);
    let turns = turns.map(|corners| corners.map(|vertex| vertices[vertex as usize]));
    turns.filter_map(|[from, to, tip]| Some((key(from, to), post([from, to, tip])?))).collect()
}

/// The foot of a flat triangle's tip. Only along an axis is that exactly on the edge.
fn post([from, to, tip]: [DVec2; 3]) -> Option<DVec2> {
    let foot = tip.clamp(from.min(to), from.max(to));
    let is_flat = || tip.distance(foot) < foot.distance(from).min(foot.distance(to));
    (from.cmpeq(to).any() && is_flat()).then_some(foot)
}

/// The triangles of a large outline before each pass and after the last. They are kept so that an edit
/// can repair them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PostPasses {
    /// The outline without posts, in order.
    walls: Vec<Segment>,
    stages: Vec<Arc<Delaunay>>,
}

impl PostPasses {
    /// An outline with fewer corners is triangulated whole in a few milliseconds.
    pub const FEWEST_CORNERS: usize = 4000;

    /// Those of an earlier outline spare it work, and change nothing in it.
    pub fn of(rings: &[Ring], earlier: Option<&Self>) -> Self {
        let point = |corner: &DVec2| (corner / QUANTUM).round().as_ivec2().to_array();
        let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let mut walls = Vec::from_iter(edges.map(|(from, to)| [point(from), point(to)]));
        walls.sort_unstable();
        let stages = earlier.and_then(|old| old.repaired(&walls)).unwrap_or_else(|| built(&walls));
        Self { walls, stages }
    }

    fn repaired(&self, walls: &[Segment]) -> Option<Vec<Arc<Delaunay>>> {
        // A corner that touched a wall has cut it in two, and a repair would not join it again.
        (self.stages[0].wall_count() == self.walls.len()).then_some(())?;
        let mut changes = WallChanges::between(&self.walls, walls);
        let repair = |stage: &Arc<Delaunay>| {
            let new = stage.repaired(&changes)?;
            changes = WallChanges::between(&with_posts(&new.removed), &with_posts(&new.added));
            Some(Arc::new(new.delaunay))
        };
        self.stages.iter().map(repair).collect()
    }

    pub fn triangulation(&self) -> Triangulation {
        self.stages[PASSES].numbered(QUANTUM)
    }

    pub fn bytes(&self) -> usize {
        let stages = self.stages.iter().map(|stage| size_of_val(&*stage.triangles));
        size_of_val(&*self.walls) + stages.sum::<usize>()
    }
}

fn built(walls: &[Segment]) -> Vec<Arc<Delaunay>> {
    let mut stages = vec![Arc::new(Delaunay::of(walls))];
    for pass in 0..PASSES {
        let (before, walls) = (Arc::clone(&stages[pass]), with_posts(&stages[pass].triangles));
        let is_done = walls.len() == before.wall_count();
        stages.push(if is_done { before } else { Delaunay::of(&walls).into() });
    }
    stages
}

/// The sorted walls of some triangles, each cut in two if it gets a post.
fn with_posts(triangles: &[Triangle]) -> Vec<Segment> {
    let mut walls = Vec::new();
    for ([from, to], tip) in triangles.iter().flat_map(Triangle::walls) {
        match post([from, to, tip].map(vector)).map(|foot| WholePoint::from(foot.as_ivec2())) {
            Some(foot) => walls.extend([[from, foot], [foot, to]]),
            None => walls.push([from, to]),
        }
    }
    walls.sort_unstable();
    walls
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fields::Arena;
    use crate::fields::outline::{free_ground, shrunk, without};
    use crate::generate::{Layout, generate};
    use crate::geometry::{Cell, Random, Rect, Size};
    use crate::maze::Tile;

    fn area(Triangulation { vertices, triangles }: Triangulation) -> f64 {
        let corners = triangles.iter().map(|own| own.map(|vertex| vertices[vertex as usize]));
        corners.map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum()
    }

    #[test]
    fn a_repair_equals_a_build() {
        let (mut edits, mut repairs) = (0, 0);
        for seed in 0..90 {
            let mut random = Random::new(seed, 0);
            let layout = [Layout::Rooms, Layout::Caves, Layout::Maze][random.below(3)];
            let radius = [0.0, 0.3, 0.5, 0.8][random.below(4)];
            let mut maze = generate(layout, Size::new(40, 30).unwrap(), seed);
            let (mut holes, mut earlier) = (Vec::new(), None::<PostPasses>);
            for _ in 0..12 {
                let [x, y, width, height] = [40, 30, 4, 4].map(|most| random.below(most) as i32);
                let block = Rect::new(Cell::new(x, y), 1 + width, 1 + height);
                let corner = DVec2::new(x.into(), y.into());
                let wedge = [[0.0, 0.0], [2.5, 0.7], [1.0, 2.0]].map(|by| corner + DVec2::from(by));
                match random.below(4) {
                    0 => holes.push(wedge.to_vec()),
                    1 => maze.paint(block.cells(), Tile::Floor),
                    _ => maze.paint(block.cells(), Tile::Wall),
                }
                let cells = free_ground(&Arena::new(&maze, maze.tiles()), &[]);
                let rings = shrunk(without(&cells, &holes), radius);
                let new = PostPasses::of(&rings, None);
                assert_eq!(area(new.triangulation()), area(Triangulation::of(&rings)));
                if let Some(stages) = earlier.and_then(|old| old.repaired(&new.walls)) {
                    assert!(stages == new.stages, "seed {seed}");
                    repairs += 1;
                }
                (earlier, edits) = (Some(new), edits + 1);
            }
        }
        assert!(repairs > edits * 3 / 4, "only {repairs} of {edits} edits were repaired");
    }
}

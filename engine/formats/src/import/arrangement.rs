//! Gives a place to each map that has none, by where its portals are.
//!
//! A warp on a map's edge leads to a neighbour on that side. What lies behind a door goes on the nearest
//! free ground, once all the neighbours have theirs.

use std::collections::{HashSet, VecDeque};

use glam::IVec2;
use jamscope_engine::geometry::{Cell, Rect};

use super::world_builder::{End, Link, Placed};

/// Ground is claimed in squares of this many cells, and maps keep one apart.
const SQUARE: i32 = 8;
/// A warp within this share of a map's size from its edge is on that edge.
const EDGE: f32 = 0.2;

pub(super) fn place_the_rest(maps: &mut [Placed], links: &[Link]) {
    if maps.iter().all(|map| map.position.is_some()) {
        return;
    }
    let mut ways = vec![Vec::new(); maps.len()];
    for &Link { ends: [near, far], .. } in links {
        ways[near.map].push([near, far]);
        ways[far.map].push([far, near]);
    }
    let mut plan = Plan {
        maps,
        ways,
        taken: HashSet::new(),
        neighbours: VecDeque::new(),
        doors: VecDeque::new(),
        bounds: None,
    };
    for map in 0..plan.maps.len() {
        if let Some(corner) = plan.maps[map].position {
            plan.claim(map, corner);
        }
    }
    // Each part that nothing joins to the others begins with its hub.
    let mut seeds = Vec::from_iter(0..plan.maps.len());
    seeds.sort_by_key(|&map| std::cmp::Reverse(plan.ways[map].len()));
    plan.follow_portals();
    for seed in seeds {
        if plan.maps[seed].position.is_none() {
            let wish = plan.bounds.map_or(IVec2::ZERO, |all| {
                if all.width() > all.height() {
                    IVec2::new(all.middle().x, all.max.y)
                } else {
                    IVec2::new(all.max.x, all.middle().y)
                }
            });
            plan.place_near(seed, wish);
            plan.follow_portals();
        }
    }
}

struct Plan<'a> {
    maps: &'a mut [Placed],
    ways: Vec<Vec<[End; 2]>>,
    taken: HashSet<Cell>,
    /// The ways out of placed maps that are still to be followed.
    neighbours: VecDeque<[End; 2]>,
    doors: VecDeque<[End; 2]>,
    bounds: Option<Rect>,
}

fn vector(cell: Cell) -> IVec2 {
    IVec2::new(cell.x, cell.y)
}

fn squares(area: Rect) -> impl Iterator<Item = Cell> {
    let [min, max] = [vector(area.min), vector(area.max) - 1]
        .map(|corner| corner.div_euclid(IVec2::splat(SQUARE)));
    Rect::new(Cell::new(min.x, min.y), max.x - min.x + 1, max.y - min.y + 1).cells()
}

impl Plan<'_> {
    fn size(&self, map: usize) -> IVec2 {
        vector(Rect::of(self.maps[map].maze.size()).max)
    }

    fn area(&self, map: usize, corner: IVec2) -> Rect {
        Rect::new(Cell::new(corner.x, corner.y), self.size(map).x, self.size(map).y)
    }

    /// The side that a way leads out of, if it leaves by one edge and arrives by the opposite one.
    fn side(&self, ends: [End; 2]) -> Option<IVec2> {
        let [from, to] = ends.map(|end| {
            (vector(end.area.middle()).as_vec2() + 0.5) / self.size(end.map).as_vec2() - 0.5
        });
        let is_across =
            |side: &IVec2| from.dot(side.as_vec2()).min(-to.dot(side.as_vec2())) >= 0.5 - EDGE;
        IVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]).find(is_across)
    }

    fn claim(&mut self, map: usize, corner: Cell) {
        let area = self.area(map, vector(corner));
        self.maps[map].position = Some(corner);
        self.taken.extend(squares(area));
        self.bounds = Some(self.bounds.map_or(area, |all| all.union(area)));
        for way in std::mem::take(&mut self.ways[map]) {
            if self.side(way).is_some() {
                self.neighbours.push_back(way)
            } else {
                self.doors.push_back(way)
            }
        }
    }

    fn follow_portals(&mut self) {
        while let Some(way @ [near, far]) =
            self.neighbours.pop_front().or_else(|| self.doors.pop_front())
        {
            let (Some(corner), None) = (self.maps[near.map].position, self.maps[far.map].position)
            else {
                continue;
            };
            let end_on_end =
                vector(corner) + vector(near.area.middle()) - vector(far.area.middle());
            let wish = self.side(way).map_or(end_on_end, |side| {
                let beyond = if side.min_element() < 0 {
                    -self.size(far.map) - 2 * SQUARE
                } else {
                    self.size(near.map) + 2 * SQUARE
                };
                IVec2::select(side.cmpeq(IVec2::ZERO), end_on_end, vector(corner) + beyond)
            });
            self.place_near(far.map, wish);
        }
    }

    fn place_near(&mut self, map: usize, wish: IVec2) {
        let is_free = |corner: &IVec2| {
            !squares(self.area(map, *corner).grown(SQUARE / 2))
                .any(|square| self.taken.contains(&square))
        };
        // Steps grow with the distance, so that a crowded hub costs no more than a few rings.
        let radii = std::iter::successors(Some(0), |radius| Some(radius + SQUARE.max(radius / 8)));
        let on_ring = |radius: i32| {
            let along = (-radius..=radius).step_by(SQUARE.max(radius / 8) as usize);
            let ring = along
                .flat_map(|at| [[at, -radius], [at, radius], [-radius, at], [radius, at]])
                .map(IVec2::from);
            ring.map(|offset| wish + offset)
                .filter(is_free)
                .min_by_key(|corner| (corner - wish).as_i64vec2().length_squared())
        };
        let corner = radii.filter_map(on_ring).next().unwrap_or(wish);
        self.claim(map, Cell::new(corner.x, corner.y));
    }
}

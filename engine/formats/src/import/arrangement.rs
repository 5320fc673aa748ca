//! Gives a place to each map that has none, by where its portals are.
//!
//! A warp on a map's edge leads to a neighbour on that side. Neighbours leave room between them for what lies
//! behind their doors, which is placed once they all are. Parts that no portal joins are laid out apart.

use std::cmp::Reverse;
use std::collections::VecDeque;

use glam::{IVec2, Vec2};
use jamscope_engine::geometry::{Cell, Rect};

use super::free_ground::{FreeGround, SQUARE, area, vector};
use super::world_builder::{End, LevelLink, Placed};

/// A warp within this share of the size of a map's floor from the edge of that is on the edge.
const EDGE: f32 = 0.2;
/// The same for a warp that arrives anywhere in the other map, which may else be a door near the edge.
const VERY_EDGE: f32 = 0.05;
const MAP_MARGIN: i32 = SQUARE / 2;
const PART_MARGIN: i32 = 5 * SQUARE;
/// The rings of free ground in which a better place for what lies behind a door is looked for.
const RINGS: usize = 10;
/// A line may be this many cells longer to spare a crossing.
const CROSSING_COST: i64 = 150;
/// Only so many of the latest lines are looked at for crossings, so that a huge world stays quick.
const MOST_LINES: usize = 500;
/// Nor are more of a map's own.
const MOST_OWN_LINES: usize = 16;

/// A link as seen from its first end.
type LinkFromEnd = [End; 2];

pub(super) fn place_the_rest(maps: &mut [Placed], links: &[LevelLink]) {
    if maps.iter().all(|map| map.position.is_some()) {
        return;
    }
    let mut ways = vec![Vec::new(); maps.len()];
    for &LevelLink { ends: [near, far], .. } in
        links.iter().filter(|link| link.ends[0].map != link.ends[1].map)
    {
        ways[near.map].push([near, far]);
        ways[far.map].push([far, near]);
    }
    let floors = maps.iter().map(floor_bounds).collect();
    let mut plan = Arrangement { maps, ways, floors };

    let mut given = MapCluster::default();
    for map in 0..plan.maps.len() {
        if let Some(corner) = plan.maps[map].position {
            plan.claim(&mut given, map, vector(corner));
        }
    }
    plan.follow_portals(&mut given);
    let middle = plan.bounds_of(&given).map_or(IVec2::ZERO, |all| vector(all.middle()));

    // Each part that nothing joins to the others begins with its hub.
    let mut seeds = Vec::from_iter(0..plan.maps.len());
    seeds.sort_by_key(|&map| Reverse(plan.ways[map].len()));
    let mut ground = given.ground;
    for seed in seeds {
        if plan.maps[seed].position.is_none() {
            let mut part = MapCluster::default();
            plan.claim(&mut part, seed, IVec2::ZERO);
            plan.follow_portals(&mut part);
            plan.move_to_free_ground(&part, middle, &mut ground);
        }
    }
}

/// Many games have a wide border of wall round each map, so its edges are those of its floor.
fn floor_bounds(map: &Placed) -> Rect {
    let floor = map.maze.size().cells().filter(|&cell| map.maze.tiles().is_floor(cell));
    floor.map(|cell| Rect::new(cell, 1, 1)).reduce(Rect::union).unwrap_or(Rect::of(map.maze.size()))
}

struct Arrangement<'a> {
    maps: &'a mut [Placed],
    ways: Vec<Vec<LinkFromEnd>>,
    floors: Vec<Rect>,
}

/// Maps that are laid out together.
#[derive(Default)]
struct MapCluster {
    maps: Vec<usize>,
    ground: FreeGround,
    /// The same, less the room that each map keeps for what lies behind its doors.
    outdoors: FreeGround,
    lines: Vec<[IVec2; 2]>,
    /// The ways out of its maps that are still to be followed.
    neighbours: VecDeque<LinkFromEnd>,
    doors: VecDeque<LinkFromEnd>,
}

impl Arrangement<'_> {
    fn size(&self, map: usize) -> IVec2 {
        vector(Rect::of(self.maps[map].maze.size()).max)
    }

    fn bounds(&self, map: usize) -> Option<Rect> {
        Some(area(vector(self.maps[map].position?), self.size(map)))
    }

    fn bounds_of(&self, part: &MapCluster) -> Option<Rect> {
        part.maps.iter().filter_map(|&map| self.bounds(map)).reduce(Rect::union)
    }

    /// Where an end is in its map's floor, from -0.5 to 0.5 on each axis.
    fn share(&self, end: End) -> Vec2 {
        let [min, max] = [self.floors[end.map].min, self.floors[end.map].max]
            .map(|corner| vector(corner).as_vec2());
        (end.area.middle().centre() - min) / (max - min) - 0.5
    }

    /// The side that a way leads out of, if it leaves by an edge and does not arrive by the same one.
    fn side(&self, ends: LinkFromEnd) -> Option<IVec2> {
        let [from, to] = ends.map(|end| self.share(end));
        let sides = || IVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let is_across =
            |side: &IVec2| from.dot(side.as_vec2()).min(-to.dot(side.as_vec2())) >= 0.5 - EDGE;
        // An end's own cells count, since a narrow map has few.
        let reach = |side: IVec2| {
            let [floor, own] = [self.floors[ends[0].map], ends[0].area]
                .map(|rect| vector(rect.max) - vector(rect.min));
            (own.as_vec2() / floor.as_vec2() / 2.0).dot(side.abs().as_vec2())
        };
        let is_outward = |side: &IVec2| {
            from.dot(side.as_vec2()) + reach(*side) >= 0.5 - VERY_EDGE
                && to.dot(side.as_vec2()) < 0.5 - EDGE
        };
        sides().find(is_across).or_else(|| sides().find(is_outward))
    }

    /// The width of a band round a map that is as large as the maps behind its doors, and half as much again.
    fn room_for_doors(&self, map: usize) -> i32 {
        let mut behind = Vec::from_iter(
            self.ways[map].iter().filter(|&&way| self.side(way).is_none()).map(|way| way[1].map),
        );
        behind.sort_unstable();
        behind.dedup();
        behind.retain(|&other| self.ways[other].len() <= self.ways[map].len());
        let cells = behind
            .into_iter()
            .map(|other| self.size(other).as_i64vec2().element_product())
            .sum::<i64>();
        let half_round = i64::from(self.size(map).element_sum());
        (((half_round.pow(2) + 4 * cells).isqrt() - half_round) / 4) as i32 * 3 / 2
    }

    /// The lines to the maps that have their places, if a map were at a corner.
    fn lines_from(&self, map: usize, corner: IVec2) -> impl Iterator<Item = [IVec2; 2]> {
        self.ways[map].iter().filter_map(move |[near, far]| {
            Some([
                corner + vector(near.area.middle()),
                vector(self.maps[far.map].position?) + vector(far.area.middle()),
            ])
        })
    }

    fn claim(&mut self, part: &mut MapCluster, map: usize, corner: IVec2) {
        let cells = area(corner, self.size(map));
        self.maps[map].position = Some(cells.min);
        part.maps.push(map);
        part.ground.take(cells);
        part.outdoors.take(cells.grown(self.room_for_doors(map)));
        part.lines.extend(self.lines_from(map, corner));
        for &way in &self.ways[map] {
            let queue =
                if self.side(way).is_some() { &mut part.neighbours } else { &mut part.doors };
            queue.push_back(way);
        }
    }

    fn follow_portals(&mut self, part: &mut MapCluster) {
        while let Some(way @ [near, far]) =
            part.neighbours.pop_front().or_else(|| part.doors.pop_front())
        {
            let (Some(from), None) = (self.bounds(near.map), self.maps[far.map].position) else {
                continue;
            };
            let size = self.size(far.map);
            let end_on_end =
                vector(from.min) + vector(near.area.middle()) - vector(far.area.middle());
            let corner = match self.side(way) {
                Some(side) => {
                    let room = self.room_for_doors(far.map);
                    let clear = from.grown(2 * SQUARE + room + self.room_for_doors(near.map));
                    let beyond = if side.min_element() < 0 {
                        vector(clear.min) - size
                    } else {
                        vector(clear.max)
                    };
                    let wish = IVec2::select(side.cmpeq(IVec2::ZERO), end_on_end, beyond);
                    part.outdoors.corner_nearest(wish, size, MAP_MARGIN + room)
                }
                None => {
                    let corners = part.ground.corners_near(end_on_end, size, MAP_MARGIN, RINGS);
                    corners
                        .into_iter()
                        .min_by_key(|&corner| self.cost(part, far.map, corner))
                        .unwrap_or(end_on_end)
                }
            };
            self.claim(part, far.map, corner);
        }
    }

    /// The length of a map's lines, and more for each line that they cross.
    fn cost(&self, part: &MapCluster, map: usize, corner: IVec2) -> i64 {
        let latest = &part.lines[part.lines.len().saturating_sub(MOST_LINES)..];
        let cost = |line @ [from, to]: [IVec2; 2]| {
            let crossings = latest.iter().filter(|&&other| cross(line, other)).count() as i64;
            (to - from).as_i64vec2().length_squared().isqrt() + CROSSING_COST * crossings
        };
        self.lines_from(map, corner).take(MOST_OWN_LINES).map(cost).sum()
    }

    fn move_to_free_ground(&mut self, part: &MapCluster, middle: IVec2, ground: &mut FreeGround) {
        let Some(bounds) = self.bounds_of(part) else { return };
        let size = vector(bounds.max) - vector(bounds.min);
        let corner = ground.corner_nearest(middle - size / 2, size, PART_MARGIN);
        ground.take(area(corner, size));
        for &map in &part.maps {
            let position =
                self.maps[map].position.map(|own| vector(own) + corner - vector(bounds.min));
            self.maps[map].position = position.map(|at| Cell::new(at.x, at.y));
        }
    }
}

fn cross(first: [IVec2; 2], second: [IVec2; 2]) -> bool {
    let parts = |[from, to]: [IVec2; 2], [a, b]: [IVec2; 2]| {
        let turn = |end: IVec2| {
            i64::from(to.x - from.x) * i64::from(end.y - from.y)
                - i64::from(to.y - from.y) * i64::from(end.x - from.x)
        };
        turn(a).signum() * turn(b).signum() < 0
    };
    parts(first, second) && parts(second, first)
}

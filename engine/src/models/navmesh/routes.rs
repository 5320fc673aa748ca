//! Paths that go round the crowd: the mesh as a roadmap, and a field's way as a corridor.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::layout::{MeshGroup, MeshLayout};
use super::locator::{MeshPoint, SLACK};
use super::surface::MeshWalk;
use super::{Mesh, Path, PathFinder, PathNode, PolygonId};
use crate::fields::Arena;
use crate::geometry::Cell;
use crate::geometry::polygon::nearest_on;
use crate::maze::MazeAtTick;
use crate::maze::{GroupId, Maze, Steering, Tick};
use crate::models::avoidance::Tuning;
use crate::models::routing::{ExitNode, Resolution, Roadmap, Routes, TravelField};
use crate::sim::{Epoch, ReusableEpochs, Rules};

/// An agent keeps to its path while the crowd ahead costs less than this many cells' walk.
const LEAST_DELAY: f32 = 0.3;
/// For a smaller radius, the mesh need not be asked whether it covers the middle of an open cell.
const FITS_ANY_FLOOR: f64 = 0.49;

pub(super) fn routes(
    maze: &MazeAtTick,
    (arena, reusable): (&Arc<Arena>, ReusableEpochs<Routes>),
    groups: &[MeshGroup],
    tuning: &Tuning,
) -> Routes {
    let roadmap = |id: GroupId| {
        let mesh = &groups[id.index()].mesh;
        if mesh.info.radius < FITS_ANY_FLOOR && !maze.has_shapes() {
            return Roadmap::of_open_cells(arena);
        }
        roadmap(mesh, arena, Resolution::of(maze, mesh.info.radius))
    };
    let exit_nodes = |id: GroupId, roadmap: &Roadmap| {
        let (MeshGroup { mesh, goals, .. }, mut walk) = (&groups[id.index()], MeshWalk::default());
        let mut exits = Vec::new();
        for goal in goals.points() {
            let point = mesh.on_sheet(goal).as_vec2();
            let near = roadmap.nodes_near(point, ExitNode::REACH);
            let seen = near
                .filter(|&node| walk.sees_on_sheet(mesh, goal, roadmap.position(node).as_dvec2()));
            exits.extend(seen.map(|node| ExitNode { node, goal: point, exit: point }));
        }
        exits
    };
    Routes::new(maze, (Arc::clone(arena), reusable), tuning, roadmap, exit_nodes)
}

fn roadmap(mesh: &Mesh, arena: &Arena, resolution: Resolution) -> Roadmap {
    let (mut last, mut walk) = (None::<PolygonId>, MeshWalk::default());
    let mut fits = |on_sheet: Vec2| {
        let point = mesh.sheets.plan(on_sheet.as_dvec2());
        let holds =
            |&polygon: &PolygonId| mesh.at(polygon).edges().all(|edge| edge.side(point) >= 0.0);
        let is_on_sheet =
            |&polygon: &PolygonId| point + mesh.at(polygon).sheet() == on_sheet.as_dvec2();
        // Most nodes are in the same polygon as the one before.
        let polygon = last.filter(|last| holds(last) && is_on_sheet(last)).or_else(|| {
            mesh.around(on_sheet.as_dvec2(), SLACK).map(|near| near.polygon).find(holds)
        })?;
        last = Some(polygon);
        Some(MeshPoint { point, polygon })
    };
    let mut roadmap =
        Roadmap::new(arena, resolution, &mut fits, |from: MeshPoint, to: MeshPoint| {
            from.polygon == to.polygon || walk.reaches(mesh, from, to)
        });
    if mesh.sheets.are_several() {
        roadmap.join_sheets(|node, step| {
            let from = fits(node)?;
            let end = walk.lands(mesh, from, from.point + step.as_dvec2())?.as_vec2();
            (end.distance(node + step) > 1.0).then_some(end)
        });
    }
    roadmap
}

/// A group's field in force, beside that of the empty maze.
#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    pub field: &'a TravelField,
    empty: &'a TravelField,
    /// The mesh, if it takes a look across that to tell which nodes are on an agent's side of a wall.
    mesh: Option<&'a Mesh>,
    always_leads: bool,
    /// The ground, if it differs in cost.
    ground: Option<&'a Arena>,
}

/// What a [`Guide`] says at one point.
pub(super) struct GuideReading {
    pub heading: Vec2,
    pub cost: f32,
    /// The part of that cost that is due to the crowd.
    pub delay: f32,
    /// Whether the group steers by its field even with no crowd ahead.
    pub always_leads: bool,
}

impl GuideReading {
    /// Whether there is crowd enough ahead to leave the shortest path for.
    pub fn is_delayed(&self) -> bool {
        (self.delay > LEAST_DELAY || self.always_leads) && self.heading != Vec2::ZERO
    }
}

impl<'a> Guide<'a> {
    /// Under shortest steering, only a group that is led by its field has one.
    #[inline]
    pub fn of(
        group: GroupId,
        fields: &'a [Arc<TravelField>],
        layout: &'a MeshLayout,
    ) -> Option<Self> {
        let always_leads = layout.groups[group.index()].is_led_by_field;
        (always_leads || layout.tuning.steering == Steering::Spread).then_some(())?;
        Some(Self {
            always_leads,
            ground: Some(&*layout.arena).filter(|arena| arena.has_costs()),
            field: fields.get(group.index())?,
            empty: layout.routes.as_ref()?.empty_field(group),
            mesh: layout.has_obstacles.then(|| &*layout.groups[group.index()].mesh),
        })
    }

    #[inline]
    pub fn read(self, at: MeshPoint, walk: &mut MeshWalk) -> GuideReading {
        let in_sight =
            |node: Vec2| self.mesh.is_none_or(|mesh| walk.sees_on_sheet(mesh, at, node.as_dvec2()));
        let point = self.mesh.map_or(at.point, |mesh| mesh.on_sheet(at));
        let (heading, [cost, when_empty]) =
            self.field.sample_with(self.empty, point.as_vec2(), in_sight);
        GuideReading { heading, cost, delay: cost - when_empty, always_leads: self.always_leads }
    }
}

/// The shortest path through the polygons that a field's way from a point crosses. Where the ground
/// differs in cost, it keeps to that way itself.
pub(super) fn path_down(
    Guide { field, ground, .. }: Guide,
    start: MeshPoint,
    group: &MeshGroup,
    finder: &mut PathFinder,
) -> Option<Path> {
    let (mesh, mut walk) = (&*group.mesh, MeshWalk::default());
    let mut sight = MeshWalk::default();
    let way = field.way_from(mesh.on_sheet(start).as_vec2(), |node| {
        sight.sees_on_sheet(mesh, start, node.as_dvec2())
    });
    let mut corridor = Corridor::starting_at(start);
    let (mut at, mut points) = (start, vec![start]);
    for point in way.map(|point| mesh.sheets.plan(point.as_dvec2())) {
        if mesh.at(at.polygon).edges().any(|edge| edge.side(point) < 0.0) {
            corridor.extend(&walk.trace(mesh, at, point)?[1..], point, mesh);
        }
        at = MeshPoint { point, polygon: *corridor.polygons.last()? };
        points.extend(ground.map(|_| at));
    }
    let rest = finder.best(mesh, at.point, &[at.polygon], &group.goals).ok()?;
    corridor.extend(&rest.corridor[1..], at.point, mesh);
    if let Some(ground) = ground {
        points.extend(
            rest.nodes()
                .iter()
                .skip(1)
                .map(|node| MeshPoint { point: node.position.into(), polygon: node.polygon }),
        );
        let raw = points.iter().map(|at| at.point).collect();
        return Some(Path::new(simplified(&points, mesh, ground), raw, corridor.polygons));
    }
    corridor.entries.push(rest.end());
    Some(PathFinder::smoothed(mesh, corridor.polygons, corridor.entries, &group.goals))
}

/// What the ground costs along a line.
fn cost_along([from, to]: [DVec2; 2], ground: &Arena) -> f64 {
    let samples = (4.0 * from.distance(to)).ceil().max(1.0) as u32;
    let cost = |sample: u32| {
        let at = from.lerp(to, (f64::from(sample) + 0.5) / f64::from(samples));
        f64::from(ground.cost(ground.index(Cell::containing(at.as_vec2()))))
    };
    (0..samples).map(cost).sum::<f64>() / f64::from(samples) * from.distance(to)
}

/// Douglas and Peucker's method. A clear line takes the place of the points between its ends if it lies
/// near them, or on ground that is no dearer than theirs.
fn simplified(points: &[MeshPoint], mesh: &Mesh, ground: &Arena) -> Vec<MeshPoint> {
    const NEAR: f64 = 0.45;
    let (mut walk, mut so_far) = (MeshWalk::default(), vec![DVec2::ZERO]);
    let on_sheet = |from: MeshPoint, to: MeshPoint| {
        [from, to].map(|end| end.point + mesh.at(from.polygon).sheet())
    };
    for line in points.windows(2).map(|ends| on_sheet(ends[0], ends[1])) {
        so_far.push(
            so_far[so_far.len() - 1]
                + DVec2::new(line[0].distance(line[1]), cost_along(line, ground)),
        );
    }
    let (mut kept, mut ends) = (vec![0], vec![points.len() - 1]);
    while let (Some(&first), Some(&last)) = (kept.last(), ends.last()) {
        let line = [first, last].map(|end| points[end].point);
        let offset =
            |index: usize| nearest_on(line, points[index].point).distance(points[index].point);
        let farthest = (first + 1..last).max_by(|&a, &b| offset(a).total_cmp(&offset(b)));
        let [length, cost] = (so_far[last] - so_far[first]).into();
        let is_dearer = || {
            cost_along(on_sheet(points[first], points[last]), ground) * length
                > 1.001 * cost * line[0].distance(line[1])
        };
        match farthest.filter(|&index| {
            offset(index) > NEAR && is_dearer() || !walk.reaches(mesh, points[first], points[last])
        }) {
            Some(index) => ends.push(index),
            None => kept.extend(ends.pop()),
        }
    }
    kept.into_iter().map(|index| points[index]).collect()
}

/// The path between two points that counts the zones at their cost. It is `None` where the mesh's own is
/// the answer: no zone has a cost at the tick, or there is no way. It builds a field over the whole maze.
pub fn cheapest_path(maze: &Maze, tick: Tick, [from, to]: [[f64; 2]; 2]) -> Option<Path> {
    let (now, goal) = (maze.as_at(tick), DVec2::from(to));
    now.costs()?;
    let rules = Rules::at(&now.leading_to(Cell::containing(goal.as_vec2())).into(), tick, None);
    let layout = MeshLayout::build(rules, ReusableEpochs::NONE);
    let (group, field) =
        (&layout.groups[0], [Arc::clone(layout.routes.as_ref()?.empty_field(GroupId::FIRST))]);
    let [start, end] = [from, to].map(|point| group.mesh.nearest_within(point.into(), SLACK));
    let path = path_down(
        Guide::of(GroupId::FIRST, &field, &layout)?,
        start?,
        group,
        &mut PathFinder::default(),
    )?;
    let spot = |node: &PathNode| MeshPoint { point: node.position.into(), polygon: node.polygon };
    let points: Vec<_> = path.nodes().iter().map(spot).chain([end?]).collect();
    let bends = simplified(&points, &group.mesh, &layout.arena);
    Some(Path::new(bends, path.raw().map(DVec2::from).collect(), path.corridor().into()))
}

/// Polygons in a row, with the point at which the way enters each.
pub(super) struct Corridor {
    pub polygons: Vec<PolygonId>,
    pub entries: Vec<DVec2>,
}

impl Corridor {
    pub fn starting_at(start: MeshPoint) -> Self {
        Self { polygons: vec![start.polygon], entries: vec![start.point] }
    }

    /// The funnel takes no polygon twice, so a way that comes back to one loses the loop.
    pub fn extend(&mut self, polygons: &[PolygonId], near: DVec2, mesh: &Mesh) {
        for &polygon in polygons {
            // It seldom is, and a loop that never stops early takes many at once.
            let is_known =
                self.polygons.iter().fold(false, |is_known, &other| is_known | (other == polygon));
            if is_known
                && let Some(index) = self.polygons.iter().rposition(|&other| other == polygon)
            {
                self.polygons.truncate(index + 1);
                self.entries.truncate(index + 1);
            } else {
                let portal =
                    self.polygons.last().and_then(|&last| mesh.at(last).portal_to(polygon));
                self.entries.push(portal.map_or(near, |portal| portal.nearest(near)));
                self.polygons.push(polygon);
            }
        }
    }
}

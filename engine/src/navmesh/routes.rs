//! Paths that go round the crowd: the mesh as a roadmap, and a field's way as a corridor.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::{
    Mesh, Path, PathFinder, PolygonId,
    layout::{GroupLayout, Layout},
    locator::{MeshPoint, SLACK},
    surface::MeshWalk,
};
use crate::{
    fields::Arena,
    maze::{GroupId, Maze},
    routing::{ExitNode, Resolution, Roadmap, Routes, TravelField},
    spatial::Tuning,
};

/// An agent keeps to its path while the crowd ahead costs less than this many cells' walk.
const LEAST_DELAY: f32 = 0.3;

pub(super) fn routes(
    maze: &Maze,
    arena: &Arc<Arena>,
    groups: &[GroupLayout],
    tuning: &Tuning,
) -> Routes {
    let roadmap = |id: GroupId| {
        let mesh = &groups[id.index()].mesh;
        roadmap(mesh, arena, Resolution::of(maze, mesh.info.radius))
    };
    let exit_nodes = |id: GroupId, roadmap: &Roadmap| {
        let (GroupLayout { mesh, goals, .. }, mut walk) =
            (&groups[id.index()], MeshWalk::default());
        let mut exits = Vec::new();
        for goal in goals.points() {
            let point = goal.point.as_vec2();
            let near = roadmap.nodes_near(point, ExitNode::REACH);
            let seen =
                near.filter(|&node| walk.sees(mesh, goal, roadmap.position(node).as_dvec2()));
            exits.extend(seen.map(|node| ExitNode { node, goal: point, exit: point }));
        }
        exits
    };
    Routes::new(maze, Arc::clone(arena), tuning, roadmap, exit_nodes)
}

fn roadmap(mesh: &Mesh, arena: &Arena, resolution: Resolution) -> Roadmap {
    let (mut last, mut walk) = (None::<PolygonId>, MeshWalk::default());
    let fits = |point: Vec2| {
        let point = point.as_dvec2();
        let holds =
            |&polygon: &PolygonId| mesh.at(polygon).edges().all(|edge| edge.side(point) >= 0.0);
        // Most nodes are in the same polygon as the one before.
        let polygon = last
            .filter(holds)
            .or_else(|| mesh.around(point, SLACK).map(|near| near.polygon).find(holds))?;
        last = Some(polygon);
        Some(MeshPoint { point, polygon })
    };
    Roadmap::new(arena, resolution, fits, |from: MeshPoint, to: MeshPoint| {
        from.polygon == to.polygon || walk.sees(mesh, from, to.point)
    })
}

/// A group's field in force, beside that of the empty maze.
#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    pub field: &'a TravelField,
    empty: &'a TravelField,
    /// The mesh, if it takes a look across that to tell which nodes are on an agent's side of a wall.
    mesh: Option<&'a Mesh>,
}

/// What a [`Guide`] says at one point.
pub(super) struct Reading {
    pub heading: Vec2,
    pub cost: f32,
    /// The part of that cost that is due to the crowd.
    pub delay: f32,
}

impl Reading {
    /// Whether there is crowd enough ahead to leave the shortest path for.
    pub fn is_delayed(&self) -> bool {
        self.delay > LEAST_DELAY && self.heading != Vec2::ZERO
    }
}

impl<'a> Guide<'a> {
    /// There is none under shortest steering.
    #[inline]
    pub fn of(group: GroupId, fields: &'a [Arc<TravelField>], layout: &'a Layout) -> Option<Self> {
        Some(Self {
            field: fields.get(group.index())?,
            empty: layout.routes.as_ref()?.empty_field(group),
            mesh: layout.has_obstacles.then(|| &*layout.groups[group.index()].mesh),
        })
    }

    #[inline]
    pub fn read(self, at: MeshPoint, walk: &mut MeshWalk) -> Reading {
        let in_sight =
            |node: Vec2| self.mesh.is_none_or(|mesh| walk.sees(mesh, at, node.as_dvec2()));
        let (heading, [cost, when_empty]) =
            self.field.sample_with(self.empty, at.point.as_vec2(), in_sight);
        Reading { heading, cost, delay: cost - when_empty }
    }
}

/// The shortest path through the polygons that a field's way from a point crosses.
pub(super) fn path_down(
    field: &TravelField,
    start: MeshPoint,
    group: &GroupLayout,
    finder: &mut PathFinder,
) -> Option<Path> {
    let (mesh, mut walk) = (&*group.mesh, MeshWalk::default());
    let mut sight = MeshWalk::default();
    let way =
        field.way_from(start.point.as_vec2(), |node| sight.sees(mesh, start, node.as_dvec2()));
    let mut corridor = Corridor::starting_at(start);
    let mut at = start;
    for point in way.map(|point| point.as_dvec2()) {
        if mesh.at(at.polygon).edges().any(|edge| edge.side(point) < 0.0) {
            corridor.extend(&walk.trace(mesh, at, point)?[1..], point, mesh);
        }
        at = MeshPoint { point, polygon: *corridor.polygons.last()? };
    }
    let rest = finder.best(mesh, at.point, &[at.polygon], &group.goals).ok()?;
    corridor.extend(&rest.corridor[1..], at.point, mesh);
    corridor.entries.push(rest.end());
    Some(PathFinder::smoothed(mesh, corridor.polygons, corridor.entries, &group.goals))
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
            if let Some(index) = self.polygons.iter().rposition(|&other| other == polygon) {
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

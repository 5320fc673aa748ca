//! Joins pieces of a mesh that meet along their edges without sharing vertices, as Detour's tiles and
//! Godot's regions do.

use std::collections::HashMap;

use glam::DVec3;
use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, RTree};

use super::faces::{sides, unordered};
use super::floor_mesh::WorkBudget;
use super::sets::Sets;
use super::weld::drop_repeats;
use super::{MeshError, Up};
use crate::geometry::Position;

/// Edges that run side by side agree more than this, as a cosine.
const PARALLEL: f64 = 0.9;

/// How far apart two edges can be, and still be joined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StitchLimits {
    pub across: f64,
    pub up: f64,
}

/// Faces that come in pieces. Those of one piece share their vertices.
#[derive(Default)]
pub struct Patchwork {
    pub vertices: Vec<[f64; 3]>,
    pub faces: Vec<Vec<u32>>,
    piece_of: Vec<u32>,
}

/// An edge that no other face has.
struct OpenEdge {
    face: usize,
    ends: [u32; 2],
}

impl Patchwork {
    /// Adds a piece, whose faces count its own vertices from 0.
    pub fn add(&mut self, vertices: &[[f64; 3]], faces: Vec<Vec<u32>>) -> Result<(), MeshError> {
        let (start, piece) =
            (self.vertices.len() as u32, self.piece_of.last().map_or(0, |last| last + 1));
        // Exporters repeat a vertex for each face that has it.
        let mut first_at = HashMap::new();
        let same = (start..)
            .zip(vertices)
            .map(|(own, at)| *first_at.entry(at.map(f64::to_bits)).or_insert(own));
        let same = Vec::from_iter(same);
        for corners in faces {
            let corners = corners
                .iter()
                .map(|&corner| same.get(corner as usize).copied())
                .collect::<Option<_>>();
            self.faces.push(corners.ok_or(MeshError::BadFace(self.faces.len() + 1))?);
            self.piece_of.push(piece);
        }
        self.vertices.extend(vertices);
        Ok(())
    }

    /// Gives the edges of different pieces the same vertices wherever they run side by side.
    pub fn stitch(&mut self, up: Up, reach: StitchLimits) -> Result<(), MeshError> {
        super::floor_mesh::checked_size(&self.vertices, &self.faces)?;
        let at = Vec::from_iter(self.vertices.iter().map(|&vertex| up.split(vertex.into())));
        let edges = self.open_edges();
        let line = |(index, edge): (usize, &OpenEdge)| {
            let [from, to] = edge.ends.map(|end| self.vertices[end as usize]);
            GeomWithData::new(Line::new(from, to), index)
        };
        let tree = RTree::bulk_load(edges.iter().enumerate().map(line).collect());
        let (mut same, mut inserted) = (Sets::new(at.len()), HashMap::<_, Vec<(f64, u32)>>::new());
        let mut budget = WorkBudget::new(self.faces.len());
        for edge in &edges {
            let [from, to] = edge.ends.map(|end| DVec3::from(self.vertices[end as usize]));
            let margin = reach.across.max(reach.up);
            let around =
                AABB::from_corners((from.min(to) - margin).into(), (from.max(to) + margin).into());
            let ends = edge.ends.map(|end| at[end as usize]);
            for other in
                tree.locate_in_envelope_intersecting(&around).map(|found| &edges[found.data])
            {
                budget.spend(1)?;
                let other_ends = other.ends.map(|end| at[end as usize]);
                if self.piece_of[edge.face] == self.piece_of[other.face]
                    || !are_side_by_side(ends, other_ends, reach)
                {
                    continue;
                }
                for (vertex, point) in other.ends.into_iter().zip(other_ends) {
                    let (share, nearer) =
                        (share_along(ends, point), usize::from(share_along(ends, point) > 0.5));
                    if ends[nearer].distance(point) <= 1.5 * reach.across {
                        same.join(edge.ends[nearer], vertex);
                    } else if (0.0..1.0).contains(&share) {
                        inserted.entry((edge.face, edge.ends)).or_default().push((share, vertex));
                    }
                }
            }
        }
        for (face, corners) in self.faces.iter_mut().enumerate() {
            let mut joined = Vec::new();
            for ends in sides(corners) {
                let mut between = inserted.remove(&(face, ends)).unwrap_or_default();
                between.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
                let side =
                    [ends[0]].into_iter().chain(between.into_iter().map(|(_, vertex)| vertex));
                joined.extend(side.map(|vertex| same.find(vertex)));
            }
            drop_repeats(&mut joined);
            *corners = joined;
        }
        Ok(())
    }

    fn open_edges(&self) -> Vec<OpenEdge> {
        let of_face = |(face, corners): (usize, &Vec<u32>)| {
            Vec::from_iter(sides(corners).map(|ends| OpenEdge { face, ends }))
        };
        let mut edges = Vec::from_iter(self.faces.iter().enumerate().flat_map(of_face));
        let mut uses = HashMap::<_, u32>::new();
        for edge in &edges {
            *uses.entry(unordered(edge.ends)).or_default() += 1;
        }
        edges.retain(|edge| uses[&unordered(edge.ends)] == 1);
        edges
    }
}

/// How far along an edge a point lies, from 0 at its start to 1 at its end.
fn share_along([from, to]: [Position; 2], point: Position) -> f64 {
    (point - from).dot(to - from) / (to - from).length_squared()
}

/// Whether two edges are within reach all along the stretch that they have in common.
fn are_side_by_side(own: [Position; 2], other: [Position; 2], reach: StitchLimits) -> bool {
    let nearest = |ends: [Position; 2], point| {
        ends[0].lerp(ends[1], share_along(ends, point).clamp(0.0, 1.0))
    };
    let [way, other_way] = [own, other].map(|[from, to]| (to - from).normalize_or_zero());
    let stretch = other.map(|end| nearest(own, end));
    let is_near = |&point: &Position| {
        let opposite = nearest(other, point);
        opposite.distance(point) <= reach.across && opposite.height_gap(point) <= reach.up
    };
    way.dot(other_way).abs() > PARALLEL
        && stretch[0].distance(stretch[1]) > reach.across
        && stretch.iter().all(is_near)
}

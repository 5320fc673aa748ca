//! A constrained Delaunay triangulation that depends on its walls alone, so that it can be repaired.
//!
//! Where several corners lie on one circle, any way of cutting them up is Delaunay. Here they are always
//! a fan from the least of them. A triangle then stays as long as no wall changes within its circle.

use std::collections::BTreeSet;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;
use spade::handles::DirectedEdgeHandle;
use spade::{CdtEdge, DelaunayTriangulation, Point2, Triangulation as _};

use super::Triangulation;
use super::polygon::nearest_on;
use super::triangulation::{Constrained, inside_faces};

/// A repair compares this many changed walls with each triangle at most. A build is then as quick.
const MOST_CHANGES: usize = 2000;

/// Whole coordinates below 2²⁶, for which the test of a circle is exact.
pub(crate) type WholePoint = [i32; 2];
/// From one point to another, with the ground on the side that `perp` turns it to.
pub(crate) type Segment = [WholePoint; 2];

type SpadeEdge<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), CdtEdge<()>, ()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Triangle {
    /// The least comes first, and the signed area is positive.
    corners: [WholePoint; 3],
    /// Whether the side that starts at each corner is a wall.
    is_wall: [bool; 3],
}

impl Triangle {
    /// Each side that is a wall, with the corner opposite it.
    pub fn walls(&self) -> impl Iterator<Item = (Segment, WholePoint)> {
        let walls = (0..3).filter(|&side| self.is_wall[side]);
        walls.map(|side| (self.side(side), self.corners[(side + 2) % 3]))
    }

    fn portals(&self) -> impl Iterator<Item = Segment> {
        (0..3).filter(|&side| !self.is_wall[side]).map(|side| self.side(side))
    }

    fn side(&self, side: usize) -> Segment {
        [self.corners[side], self.corners[(side + 1) % 3]]
    }

    /// The middle of the circle through its corners, and its squared radius with room for rounding.
    fn circle(&self) -> (DVec2, f64) {
        let [a, b, c] = self.corners.map(vector);
        let (b, c) = (b - a, c - a);
        let middle =
            (c * b.length_squared() - b * c.length_squared()).perp() / (2.0 * c.perp_dot(b));
        (a + middle, middle.length_squared() * 1.000_01 + 1.0)
    }
}

/// How one set of walls differs from another.
#[derive(Default)]
pub(crate) struct WallChanges {
    removed: Vec<Segment>,
    added: Vec<Segment>,
}

impl WallChanges {
    /// Both lists must be sorted.
    pub fn between(mut old: &[Segment], mut new: &[Segment]) -> Self {
        let mut changes = Self::default();
        while let (Some(first), Some(second)) = (old.first(), new.first()) {
            changes.removed.extend((first < second).then_some(first));
            changes.added.extend((second < first).then_some(second));
            (old, new) =
                (&old[usize::from(first <= second)..], &new[usize::from(second <= first)..]);
        }
        changes.removed.extend(old);
        changes.added.extend(new);
        changes
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Delaunay {
    /// In order.
    pub triangles: Vec<Triangle>,
}

/// A repaired triangulation, with the triangles that were taken out of it and those put in.
pub(crate) struct Repaired {
    pub delaunay: Delaunay,
    pub removed: Vec<Triangle>,
    pub added: Vec<Triangle>,
}

impl Delaunay {
    /// The walls form closed outlines, which may touch but not cross.
    pub fn of(walls: &[Segment]) -> Self {
        Self { triangles: fill(walls, &BTreeSet::new()) }
    }

    /// Just what a build from the changed walls gives. It is `None` if there are many changes.
    pub fn repaired(&self, WallChanges { removed, added }: &WallChanges) -> Option<Repaired> {
        let changed = Vec::from_iter(removed.iter().chain(added).map(|ends| ends.map(vector)));
        (changed.len() <= MOST_CHANGES).then_some(())?;
        let [least, greatest] = (changed.as_flattened().iter())
            .fold([DVec2::MAX, DVec2::MIN], |[min, max], &end| [min.min(end), max.max(end)]);
        let (mut triangles, mut hole) = (Vec::with_capacity(self.triangles.len() + 64), Vec::new());
        for triangle in &self.triangles {
            let (middle, reach) = triangle.circle();
            let is_within = |point: DVec2| point.distance_squared(middle) <= reach;
            let is_hit = is_within(middle.max(least).min(greatest))
                && changed.iter().any(|&wall| is_within(nearest_on(wall, middle)));
            if is_hit { hole.push(*triangle) } else { triangles.push(*triangle) }
        }

        let mut walls = BTreeSet::from_iter(hole.iter().flat_map(Triangle::walls).map(|it| it.0));
        removed.iter().for_each(|wall| _ = walls.remove(wall));
        walls.extend(added);
        let portals = BTreeSet::from_iter(hole.iter().flat_map(Triangle::portals));
        let rim = portals.iter().copied().filter(|&[from, to]| !portals.contains(&[to, from]));
        let filling = fill(&Vec::from_iter(walls), &rim.collect());
        triangles.extend(&filling);
        // A stable sort merges the two sorted runs in one pass.
        triangles.sort();
        Some(Repaired { delaunay: Self { triangles }, removed: hole, added: filling })
    }

    pub fn wall_count(&self) -> usize {
        self.triangles
            .iter()
            .flat_map(|triangle| triangle.is_wall)
            .filter(|&is_wall| is_wall)
            .count()
    }

    /// With numbered vertices, of which the coordinates count in a unit.
    pub fn numbered(&self, unit: f64) -> Triangulation {
        let (mut numbers, mut vertices) = (FxHashMap::default(), Vec::new());
        numbers.reserve(self.triangles.len());
        let mut number = |point: WholePoint| {
            *numbers.entry(bytemuck::cast::<_, u64>(point)).or_insert_with(|| {
                vertices.push(vector(point) * unit);
                vertices.len() as u32 - 1
            })
        };
        let triangles = self.triangles.iter().map(|own| own.corners.map(&mut number)).collect();
        Triangulation { vertices, triangles }
    }
}

pub(crate) fn vector(point: WholePoint) -> DVec2 {
    IVec2::from(point).as_dvec2()
}

/// The sorted triangles of the ground that walls and portals enclose between them.
fn fill(walls: &[Segment], portals: &BTreeSet<Segment>) -> Vec<Triangle> {
    let outline = || walls.iter().chain(portals);
    let mut points = Vec::from_iter(outline().map(|segment| segment[0]));
    points.sort_unstable();
    points.dedup();
    let positions = points.iter().map(|&[x, y]| Point2::new(x.into(), y.into())).collect();
    // Spade refuses only coordinates that are tiny, huge or no number.
    let mut mesh =
        Constrained::from(DelaunayTriangulation::bulk_load_stable(positions).unwrap_or_default());
    let vertices = Vec::from_iter(mesh.fixed_vertices());
    for ends in outline() {
        if let [Ok(from), Ok(to)] = ends.map(|end| points.binary_search(&end)) {
            mesh.try_add_constraint(vertices[from], vertices[to]);
        }
    }

    let ends = |edge: SpadeEdge| edge.vertices().map(|vertex| points[vertex.index()]);
    let is_wall = |edge: SpadeEdge| edge.is_constraint_edge() && !portals.contains(&ends(edge));
    let is_tie = |edge: SpadeEdge| {
        let tip = |edge: SpadeEdge| points[edge.next().to().index()];
        !edge.is_constraint_edge() && are_on_a_circle(ends(edge), [tip(edge), tip(edge.rev())])
    };
    let (mut is_due, mut triangles) = (inside_faces(&mesh), Vec::new());
    let (mut open, mut rim) = (Vec::new(), Vec::new());
    for face in mesh.inner_faces() {
        if !is_due[face.index()] {
            continue;
        }
        // It walks round all the faces that share this one's circle.
        is_due[face.index()] = false;
        rim.clear();
        open.extend(face.adjacent_edges().into_iter().rev());
        while let Some(edge) = open.pop() {
            if is_tie(edge) {
                is_due[edge.rev().face().index()] = false;
                open.extend([edge.rev().prev(), edge.rev().next()]);
            } else {
                rim.push((ends(edge)[0], is_wall(edge)));
            }
        }
        add_fan(&mut rim, &mut triangles);
    }
    triangles.sort_unstable();
    triangles
}

/// `rim` lists the corners of a convex polygon, each with whether a wall starts there.
fn add_fan(rim: &mut [(WholePoint, bool)], triangles: &mut Vec<Triangle>) {
    let least = (0..rim.len()).min_by_key(|&corner| rim[corner].0).unwrap_or(0);
    rim.rotate_left(least);
    let last = rim.len() - 1;
    triangles.extend((1..last).map(|second| Triangle {
        corners: [rim[0].0, rim[second].0, rim[second + 1].0],
        is_wall: [second == 1 && rim[0].1, rim[second].1, second + 1 == last && rim[last].1],
    }));
}

fn are_on_a_circle([a, b]: Segment, [c, d]: [WholePoint; 2]) -> bool {
    let [a, b, c] = [a, b, c].map(|point| (IVec2::from(point) - IVec2::from(d)).as_i64vec2());
    let terms = [[a, b, c], [b, c, a], [c, a, b]]
        .map(|[own, p, q]| i128::from(own.length_squared()) * i128::from(p.perp_dot(q)));
    terms.iter().sum::<i128>() == 0
}

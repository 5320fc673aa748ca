//! The faces as convex polygons in plan, which is what paths cross.
//!
//! A convex face is kept as it is, and any other is cut into triangles. One that stands on edge, such
//! as the riser of a step, has no place in plan, so its neighbours are joined across it.

use std::collections::HashMap;
use std::ops::Range;

use glam::DVec2;

use super::faces::{Faces, sides, unordered};
use super::sets::Sets;
use super::weld::drop_repeats;
use crate::geometry::Triangulation;

/// Each has a positive signed area. Those of different storeys overlap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Polygons {
    pub vertices: Vec<DVec2>,
    sides: Vec<PolygonSide>,
    /// Where each polygon starts in `sides`, and one more for the end.
    starts: Vec<u32>,
    /// The face that each is a part of.
    pub faces: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PolygonSide {
    pub ends: [u32; 2],
    pub across: Option<u32>,
}

/// A face's number, and the corners of a part of it.
type FacePiece = (u32, Vec<u32>);

impl Polygons {
    pub(super) fn of(faces: &Faces, tolerance: f64) -> Self {
        let vertices: Vec<_> = faces.points.iter().map(|point| point.truncate()).collect();
        let convex = |(face, corners): FacePiece| {
            let parts = if is_convex(&corners, &vertices) {
                vec![corners]
            } else {
                triangles(&corners, &vertices)
            };
            parts.into_iter().map(move |corners| (face, corners))
        };
        let whole =
            Self::link(vertices.clone(), flattened(faces, tolerance).into_iter().flat_map(convex));
        // A path is known by its polygons, so two of them can have only one edge between them.
        let is_doubled = |&polygon: &u32| {
            let mut neighbours: Vec<_> = whole.neighbours(polygon).collect();
            neighbours.sort_unstable();
            neighbours.windows(2).any(|pair| pair[0] == pair[1])
        };
        if !whole.ids().any(|polygon| is_doubled(&polygon)) {
            return whole;
        }
        let pieces = whole.ids().flat_map(|polygon| {
            let parts = if is_doubled(&polygon) {
                whole.triangles(polygon)
            } else {
                vec![whole.corners(polygon).collect()]
            };
            let face = whole.faces[polygon as usize];
            parts.into_iter().map(move |corners| (face, corners))
        });
        Self::link(vertices, pieces)
    }

    /// Finds what lies across each side. Where three or more meet, it links two that nothing else does.
    pub fn link(vertices: Vec<DVec2>, pieces: impl Iterator<Item = FacePiece>) -> Self {
        let (mut polygons, mut all) =
            (Self { vertices, starts: vec![0], ..Self::default() }, Vec::new());
        for (polygon, (face, corners)) in (0u32..).zip(pieces) {
            for ends in sides(&corners) {
                all.push((unordered(ends), ends[0] < ends[1], polygon, polygons.sides.len()));
                polygons.sides.push(PolygonSide { ends, across: None });
            }
            polygons.starts.push(polygons.sides.len() as u32);
            polygons.faces.push(face);
        }
        all.sort_unstable();
        let mut sets = Sets::new(polygons.faces.len());
        let shared = || all.chunk_by(|a, b| a.0 == b.0);
        for sharers in
            shared().filter(|all| all.len() == 2).chain(shared().filter(|all| all.len() > 2))
        {
            let (backward, forward) = sharers.split_at(sharers.partition_point(|side| !side.1));
            let (Some(first), Some(second)) = (backward.first(), forward.first()) else { continue };
            let pairs = forward
                .iter()
                .map(|other| (first, other))
                .chain(backward.iter().map(|other| (other, second)));
            let (a, b) = pairs
                .into_iter()
                .find(|(a, b)| sets.find(a.2) != sets.find(b.2))
                .unwrap_or((first, second));
            sets.join(a.2, b.2);
            (polygons.sides[a.3].across, polygons.sides[b.3].across) = (Some(b.2), Some(a.2));
        }
        polygons
    }

    /// Some of them, with their vertices moved.
    pub fn part(&self, is_kept: impl Fn(u32) -> bool, moved: impl Fn(DVec2) -> DVec2) -> Self {
        let kept: Vec<_> =
            self.ids().filter(|&polygon| is_kept(self.faces[polygon as usize])).collect();
        let vertices = self.vertices.iter().copied().map(moved).collect();
        let mut part = Self { vertices, starts: vec![0], ..Self::default() };
        for &polygon in &kept {
            let renumbered = |other: u32| kept.binary_search(&other).ok().map(|index| index as u32);
            let sides = self.sides(polygon).iter();
            part.sides.extend(
                sides.map(|&side| PolygonSide { across: side.across.and_then(renumbered), ..side }),
            );
            part.starts.push(part.sides.len() as u32);
            part.faces.push(self.faces[polygon as usize]);
        }
        part
    }

    pub fn ids(&self) -> Range<u32> {
        0..self.faces.len() as u32
    }

    pub fn sides(&self, polygon: u32) -> &[PolygonSide] {
        let starts = &self.starts[polygon as usize..];
        &self.sides[starts[0] as usize..starts[1] as usize]
    }

    pub fn ends(&self, side: &PolygonSide) -> [DVec2; 2] {
        side.ends.map(|end| self.vertices[end as usize])
    }

    pub fn corners(&self, polygon: u32) -> impl Iterator<Item = u32> + Clone {
        self.sides(polygon).iter().map(|side| side.ends[0])
    }

    pub fn outline(&self, polygon: u32) -> impl Iterator<Item = DVec2> + Clone {
        self.corners(polygon).map(|corner| self.vertices[corner as usize])
    }

    pub fn neighbours(&self, polygon: u32) -> impl Iterator<Item = u32> {
        self.sides(polygon).iter().filter_map(|side| side.across)
    }

    /// The sides with nothing across them, each with its polygon.
    pub fn rim(&self) -> impl Iterator<Item = (u32, &PolygonSide)> {
        let all = self
            .ids()
            .flat_map(|polygon| self.sides(polygon).iter().map(move |side| (polygon, side)));
        all.filter(|(_, side)| side.across.is_none())
    }

    pub fn triangles(&self, polygon: u32) -> Vec<Vec<u32>> {
        let corners: Vec<_> = self.corners(polygon).collect();
        if corners.len() == 3 { vec![corners] } else { triangles(&corners, &self.vertices) }
    }

    /// A polygon and those that it leads to through sides that are accepted, nearest first.
    pub fn flood(&self, start: u32, mut crosses: impl FnMut(&PolygonSide) -> bool) -> Vec<u32> {
        let (mut found, mut seen) = (vec![start], std::collections::BTreeSet::from([start]));
        for index in 0.. {
            let Some(&polygon) = found.get(index) else { break };
            for side in self.sides(polygon) {
                found.extend(
                    side.across.filter(|&next| {
                        !seen.contains(&next) && crosses(side) && seen.insert(next)
                    }),
                );
            }
        }
        found
    }
}

/// The faces that have an area in plan, wound one way, and with the corners of those that have none.
fn flattened(faces: &Faces, tolerance: f64) -> Vec<FacePiece> {
    let at = |vertex: u32| faces.points[vertex as usize].truncate();
    let mut same = Sets::new(faces.points.len());
    for [from, to] in faces.corners.iter().flat_map(|corners| sides(corners)) {
        if at(from).distance(at(to)) <= tolerance {
            same.join(from, to);
        }
    }
    let (mut pieces, mut between) = (Vec::new(), HashMap::<_, Vec<u32>>::new());
    for face in faces.ids() {
        let mut corners: Vec<_> =
            faces.corners[face as usize].iter().map(|&corner| same.find(corner)).collect();
        drop_repeats(&mut corners);
        if corners.len() < 3 {
            continue;
        } else if faces.length_and_width(face).1 > tolerance {
            if faces.normals[face as usize].z < 0.0 {
                corners.reverse();
            }
            pieces.push((face, corners));
            continue;
        }
        for ends in sides(&corners).map(unordered) {
            let [from, to] = ends.map(at);
            let is_between = |&corner: &u32| {
                (at(corner) - from).dot(to - from) > 0.0 && (at(corner) - to).dot(from - to) > 0.0
            };
            between.entry(ends).or_default().extend(corners.iter().copied().find(is_between));
        }
    }
    for (_, corners) in pieces.iter_mut().filter(|_| !between.is_empty()) {
        let mut open: Vec<_> = sides(corners).collect();
        open.reverse();
        corners.clear();
        // Each half is shorter than its whole, so this ends.
        while let Some([from, to]) = open.pop() {
            match between.get(&unordered([from, to])).and_then(|corners| corners.first()) {
                Some(&middle) if corners.len() < faces.points.len() => {
                    open.extend([[middle, to], [from, middle]])
                }
                _ => corners.push(from),
            }
        }
    }
    pieces
}

/// Whether it turns one way throughout, and only once round.
fn is_convex(corners: &[u32], vertices: &[DVec2]) -> bool {
    let ways: Vec<_> =
        sides(corners).map(|[from, to]| vertices[to as usize] - vertices[from as usize]).collect();
    let goes_on =
        |[a, b]: [DVec2; 2]| a.perp_dot(b) > 0.0 || a.perp_dot(b) == 0.0 && a.dot(b) > 0.0;
    sides(&ways).all(goes_on) && sides(&ways).filter(|[a, b]| a.y < 0.0 && b.y >= 0.0).count() == 1
}

fn triangles(corners: &[u32], vertices: &[DVec2]) -> Vec<Vec<u32>> {
    let ring: Vec<_> = corners.iter().map(|&corner| vertices[corner as usize]).collect();
    let key = |point: &DVec2| (*point + 0.0).to_array().map(f64::to_bits);
    let numbers: HashMap<_, _> = ring.iter().map(key).zip(corners.iter().copied()).collect();
    let cut = Triangulation::of(&[ring]);
    let numbered = |triangle: &[u32; 3]| {
        triangle
            .iter()
            .map(|&own| numbers.get(&key(&cut.vertices[own as usize])).copied())
            .collect()
    };
    cut.triangles.iter().filter_map(numbered).collect()
}

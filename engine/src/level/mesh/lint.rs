//! The faults of single faces and of whole islands.

use glam::{DVec2, DVec3};

use super::faces::sides;
use super::{FloorMesh, Problem, ProblemKind};
use crate::geometry::polygon;

/// A face is a sliver if it is this many times longer than wide, and narrower than half a seam.
const THIN: f64 = 50.0;
/// Or this many times, however wide.
const VERY_THIN: f64 = 1000.0;

impl FloorMesh {
    /// `at` and `lines` are as they are seen from above.
    pub(super) fn problem(
        &self,
        (kind, size): (ProblemKind, f64),
        faces: &[u32],
        at: DVec3,
        lines: impl IntoIterator<Item = [DVec2; 2]>,
    ) -> Problem {
        let ground = |point| self.top.ground(point).to_array();
        Problem {
            kind,
            at: ground(at.truncate()),
            height: at.z,
            storey: self.storey_of(faces[0]),
            faces: faces.iter().map(|&face| face as usize + 1).collect(),
            size,
            lines: lines.into_iter().map(|line| line.map(ground)).collect(),
        }
    }

    pub(super) fn bad_faces(&self) -> Vec<Problem> {
        // Seen from above with y down, a face that looks up has a negative area.
        let is_mostly_reversed =
            self.faces.normals.iter().map(|normal| normal.z).sum::<f64>() > 0.0;
        let mut problems = Vec::new();
        for face in self.faces.ids() {
            let (length, width) = self.faces.length_and_width(face);
            let is_flat = width <= self.scale.weld;
            let is_thin = length > THIN * width && width < self.scale.seam / 2.0
                || length > VERY_THIN * width;
            let winding = self.faces.normals[face as usize].z.signum();
            let outline: Vec<_> = self.faces.outline(face).map(DVec3::truncate).collect();
            let faults = [
                (is_flat || is_thin, (ProblemKind::Sliver, width)),
                (!is_flat && (winding > 0.0) != is_mostly_reversed, (ProblemKind::Flipped, 0.0)),
                (self.is_dented(&outline, winding), (ProblemKind::NonConvex, 0.0)),
            ];
            for (_, fault) in faults.into_iter().filter(|&(is_so, _)| is_so) {
                problems.push(self.problem(
                    fault,
                    &[face],
                    self.faces.middle(face),
                    sides(&outline),
                ));
            }
        }
        problems
    }

    fn is_dented(&self, outline: &[DVec2], winding: f64) -> bool {
        let ways: Vec<_> = sides(outline).map(|[from, to]| to - from).collect();
        outline.len() > 3
            && sides(&ways)
                .any(|[a, b]| winding * a.perp_dot(b) < -self.scale.weld * (a + b).length())
    }

    pub(super) fn overlap(&self, pair: [u32; 2], shared: &[DVec2]) -> Problem {
        let middle = shared.iter().sum::<DVec2>() / shared.len() as f64;
        let about_middle: Vec<_> = shared.iter().map(|&point| (point - middle).into()).collect();
        let (area, at) = (
            polygon::signed_area(&about_middle).abs(),
            middle.extend(self.faces.height(pair[0], middle)),
        );
        self.problem((ProblemKind::Overlap, area), &pair, at, sides(shared))
    }

    pub(super) fn crowded_edges(&self) -> impl Iterator<Item = Problem> {
        self.joins.crowded.iter().map(|&edge| {
            let ends @ [from, to] = self.faces.ends(edge);
            self.problem(
                (ProblemKind::NonManifold, 0.0),
                &[edge.face],
                from.midpoint(to),
                [ends.map(DVec3::truncate)],
            )
        })
    }

    /// All but the largest, each marked in its largest face.
    pub(super) fn stray_islands(&self) -> Vec<Problem> {
        let island_of = |face: u32| self.joins.island_of[face as usize] as usize;
        let mut islands = vec![(None::<u32>, Vec::new()); self.islands()];
        for face in self.faces.ids() {
            let largest = &mut islands[island_of(face)].0;
            *largest = largest
                .filter(|&other| self.faces.area(other) >= self.faces.area(face))
                .or(Some(face));
        }
        for &edge in &self.joins.rim {
            islands[island_of(edge.face)].1.push(self.faces.ends(edge).map(DVec3::truncate));
        }
        let problem = |((face, rim), &area): ((Option<u32>, Vec<_>), &f64)| {
            face.map(|face| {
                self.problem((ProblemKind::Island, area), &[face], self.faces.middle(face), rim)
            })
        };
        islands.into_iter().zip(&self.joins.island_areas).skip(1).filter_map(problem).collect()
    }
}

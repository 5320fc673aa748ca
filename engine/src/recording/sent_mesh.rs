//! The navigation mesh that a game sends with its recording, and sends again when it rebakes it.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::Series;
use super::track::corners_in_space;
use crate::level::mesh::{FloorMesh, Handedness, MeshError, MeshLink, Patchwork, StitchLimits, Up};

/// A line of a mesh that a game sends. Lengths are on its own axes.
#[derive(Clone, Debug, PartialEq)]
pub enum MeshPart {
    /// A mesh begins, in place of any other. Its regions are joined where they come this near each other.
    Start(StitchLimits),
    /// The faces that follow are another region.
    Region,
    Face(Arc<[[f64; 3]]>),
    Link(MeshLink),
}

/// One bake.
#[derive(Clone, Debug)]
pub(crate) struct SentMesh {
    pub time: f64,
    handedness: Handedness,
    pub parts: Series<MeshPart>,
    corners: Option<[DVec3; 2]>,
    /// It is built when it is first needed, and all its parts have come by then.
    built: Arc<OnceLock<Result<Arc<FloorMesh>, MeshError>>>,
}

impl PartialEq for SentMesh {
    fn eq(&self, other: &Self) -> bool {
        (self.time, &self.parts) == (other.time, &other.parts)
    }
}

impl SentMesh {
    pub fn new(time: f64, handedness: Handedness) -> Self {
        Self { time, handedness, parts: Series::default(), corners: None, built: Arc::default() }
    }

    pub fn add(&mut self, part: MeshPart) {
        if let MeshPart::Face(corners) = &part {
            self.corners = corners_in_space(
                corners
                    .iter()
                    .map(|&corner| corner.into())
                    .chain(self.corners.into_iter().flatten()),
            );
        }
        self.parts.push(part);
    }

    /// The diagonal of the box round it, unless it has no face.
    pub fn reach(&self) -> Option<f64> {
        self.corners.map(|[min, max]| min.distance(max))
    }

    pub fn links(&self) -> Vec<MeshLink> {
        let link =
            |part: &MeshPart| if let MeshPart::Link(link) = part { Some(*link) } else { None };
        self.parts.read().iter().filter_map(link).collect()
    }

    pub fn mesh(&self) -> Result<Arc<FloorMesh>, MeshError> {
        self.built.get_or_init(|| self.build().map(Arc::new)).clone()
    }

    fn build(&self) -> Result<FloorMesh, MeshError> {
        let (parts, mut patchwork, mut margin) =
            (self.parts.read(), Patchwork::default(), StitchLimits { across: 0.0, up: 0.0 });
        for region in parts.split(|part| *part == MeshPart::Region) {
            let (mut vertices, mut faces) = (Vec::new(), Vec::new());
            for part in region {
                match part {
                    MeshPart::Start(own) => margin = *own,
                    MeshPart::Face(corners) => {
                        faces.push((vertices.len() as u32..).take(corners.len()).collect());
                        vertices.extend(corners.iter());
                    }
                    MeshPart::Region | MeshPart::Link(_) => {}
                }
            }
            patchwork.add(&vertices, faces)?;
        }
        if margin.across > 0.0 {
            patchwork.stitch(Up::of_faces(&patchwork.vertices, &patchwork.faces), margin)?;
        }
        FloorMesh::with_handedness(&patchwork.vertices, patchwork.faces, self.handedness)
    }
}

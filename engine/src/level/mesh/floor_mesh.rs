use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{DVec2, DVec3};

use super::faces::{self, Faces, Joins};
use super::scale::{Scale, weld_tolerance};
use super::up::{Handedness, TopView};
use super::weld::weld;
use super::{Polygons, Problem, Up, overlaps, storeys};

const MOST_FACES: usize = 2_000_000;
const MOST_CORNERS: usize = 4096;
const LARGEST_COORDINATE: f64 = 1e9;

/// Why faces make no mesh. Faces and vertices count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MeshError {
    #[error("it has no face with an area")]
    Empty,
    #[error("a mesh can have at most {MOST_FACES} faces")]
    TooManyFaces,
    #[error("face {0} needs 1 to {MOST_CORNERS} corners, each of them one of the vertices")]
    BadFace(usize),
    #[error("vertex {0} is not within {LARGEST_COORDINATE} of the origin")]
    BadVertex(usize),
    #[error(
        "too many of its faces lie across one another; is it the level's geometry, and not its navigation mesh?"
    )]
    Tangled,
    #[error("it has no storey {wanted}: they are numbered from 0, and it has {count}")]
    NoStorey { wanted: String, count: usize },
    #[error("with cells of that size, {0}")]
    Grid(crate::geometry::SizeError),
}

/// How many more pairs of faces or edges may be compared, so that time stays in step with size.
pub(super) struct WorkBudget(usize);

impl WorkBudget {
    const FOR_ANY_MESH: usize = 20_000_000;
    const A_FACE: usize = 200;
    /// What a pair that does overlap counts for, as it is kept.
    pub const OVERLAP: usize = 16;

    pub fn new(faces: usize) -> Self {
        Self(Self::FOR_ANY_MESH + Self::A_FACE * faces)
    }

    pub fn spend(&mut self, pairs: usize) -> Result<(), MeshError> {
        self.0.checked_sub(pairs).map(|left| self.0 = left).ok_or(MeshError::Tangled)
    }
}

/// A navigation mesh that has been welded, parted into islands and storeys, and checked.
pub struct FloorMesh {
    /// On the file's own axes.
    vertices: Vec<DVec3>,
    pub(super) top: TopView,
    pub(super) scale: Scale,
    pub(super) faces: Faces,
    pub(super) joins: Joins,
    pub(super) polygons: Polygons,
    storey_of: Vec<u32>,
    storey_areas: Vec<f64>,
    /// The height from one floor to the next where they are close. It is infinite on one storey.
    pub(super) storey_height: f64,
    /// The game's kind of ground for each face, such as water. It is empty if there is only one.
    areas: Vec<u8>,
    pub(super) problems: Vec<Problem>,
    /// All the problems for the radius that was last asked about.
    latest: Mutex<Option<(f64, Arc<[Problem]>)>>,
}

impl FloorMesh {
    /// Makes one from vertices, and faces that list their corners among those, from 0.
    pub fn new(vertices: &[[f64; 3]], corners: Vec<Vec<u32>>) -> Result<Self, MeshError> {
        Self::with_handedness(vertices, corners, Handedness::Right)
    }

    /// The same for a game whose axes may be left-handed.
    pub fn with_handedness(
        vertices: &[[f64; 3]],
        mut corners: Vec<Vec<u32>>,
        handedness: Handedness,
    ) -> Result<Self, MeshError> {
        let tolerance = weld_tolerance(checked_size(vertices, &corners)?);
        let vertices = weld(vertices, &mut corners, tolerance);
        let up = Up::of(corners.iter().map(|corners| faces::normal(corners, &vertices)));
        let top = TopView { up, handedness };
        let faces = Faces::new(vertices.iter().map(|&point| top.view(point)).collect(), corners);
        let (joins, polygons) = (faces.joins(), Polygons::of(&faces, tolerance));
        if polygons.faces.is_empty() {
            return Err(MeshError::Empty);
        }
        let count = faces.corners.len();
        let scale =
            Scale::new(tolerance, (joins.island_areas.iter().sum::<f64>() / count as f64).sqrt());
        let budget = &mut WorkBudget::new(count);
        let mut overlaps = overlaps::find(&polygons, &faces, scale, budget)?;
        let storey_of = storeys::assign(&faces, &polygons, &overlaps.stacked);
        let mut storey_areas = vec![0.0; storey_of.iter().max().map_or(0, |&top| top as usize + 1)];
        faces
            .ids()
            .for_each(|face| storey_areas[storey_of[face as usize] as usize] += faces.area(face));

        overlaps.clearances.sort_by(f64::total_cmp);
        let storey_height = overlaps
            .clearances
            .get(overlaps.clearances.len() / 4)
            .copied()
            .unwrap_or(f64::INFINITY);
        let (problems, latest, areas) = Default::default();
        let mesh = Self {
            vertices,
            top,
            scale,
            faces,
            joins,
            polygons,
            storey_of,
            storey_areas,
            storey_height,
            areas,
            problems,
            latest,
        };
        let mut problems =
            [mesh.bad_seams(budget)?, mesh.stray_islands(), mesh.bad_faces()].concat();
        problems.extend(overlaps.level.iter().map(|(pair, shared)| mesh.overlap(*pair, shared)));
        problems.extend(mesh.crowded_edges());
        problems.sort_by_key(|problem| problem.kind);
        Ok(Self { problems, ..mesh })
    }

    /// Gives each face the number of its kind of ground. A list of another length says nothing.
    pub fn with_areas(self, mut areas: Vec<u8>) -> Self {
        if areas.len() != self.faces().len() || areas.iter().all(|&area| area == areas[0]) {
            areas.clear();
        }
        Self { areas, ..self }
    }

    /// Each face's kind of ground, if there are several kinds.
    pub fn areas(&self) -> &[u8] {
        &self.areas
    }

    /// The floor of all its storeys, as seen from above.
    pub fn floor_area(&self) -> f64 {
        self.storey_areas.iter().sum()
    }

    /// Its vertices once they are welded, on the axes that they were given on.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = [f64; 3]> {
        self.vertices.iter().map(|&vertex| vertex.into())
    }

    /// Each face's corners among those, in the order that they were given in.
    pub fn faces(&self) -> &[Vec<u32>] {
        &self.faces.corners
    }

    /// The axis along which its faces show the greatest area.
    pub fn up(&self) -> Up {
        self.top.up
    }

    pub fn top_view(&self) -> TopView {
        self.top
    }

    /// How many sets of faces it has that are joined by edges.
    pub fn islands(&self) -> usize {
        self.joins.island_areas.len()
    }

    /// The island of a face, which counts from 1 as in a [`Problem`].
    pub(crate) fn island_of_face(&self, face: usize) -> Option<u32> {
        self.joins.island_of.get(face.checked_sub(1)?).copied()
    }

    /// How many storeys it has. That is 1 unless some floor passes over another.
    pub fn storeys(&self) -> usize {
        self.storey_areas.len()
    }

    /// What is wrong with it for agents that keep this far from its rim, by kind.
    pub fn problems(&self, radius: f64) -> Arc<[Problem]> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(known, _)| *known != radius);
        let find = || {
            let mut all = self.problems.clone();
            all.extend((radius > 0.0).then(|| self.narrow_gaps(radius)).into_iter().flatten());
            all.sort_by_key(|problem| problem.kind);
            (radius, all.into())
        };
        Arc::clone(&latest.get_or_insert_with(find).1)
    }

    pub(crate) fn storey_of(&self, face: u32) -> usize {
        self.storey_of[face as usize] as usize
    }

    /// The lowest that is no mere scrap beside the largest.
    pub fn main_storey(&self) -> usize {
        let largest = self.storey_areas.iter().copied().fold(0.0, f64::max);
        self.storey_areas.iter().position(|&area| area >= largest / 4.0).unwrap_or(0)
    }

    pub(super) fn storey_area(&self, storey: usize) -> f64 {
        self.storey_areas[storey]
    }

    /// As it is seen from above.
    pub(super) fn bounds(&self) -> [DVec2; 2] {
        let grow = |[min, max]: [DVec2; 2], &point| [min.min(point), max.max(point)];
        self.polygons.vertices.iter().fold([DVec2::MAX, DVec2::MIN], grow)
    }
}

/// The longest side of the box round the faces.
pub(super) fn checked_size(vertices: &[[f64; 3]], faces: &[Vec<u32>]) -> Result<f64, MeshError> {
    if faces.len() > MOST_FACES {
        return Err(MeshError::TooManyFaces);
    }
    let [mut min, mut max] = [DVec3::MAX, DVec3::MIN];
    for (number, corners) in (1..).zip(faces) {
        if !(1..=MOST_CORNERS).contains(&corners.len()) {
            return Err(MeshError::BadFace(number));
        }
        for &corner in corners {
            let point =
                DVec3::from(*vertices.get(corner as usize).ok_or(MeshError::BadFace(number))?);
            if !point.abs().cmple(DVec3::splat(LARGEST_COORDINATE)).all() {
                return Err(MeshError::BadVertex(corner as usize + 1));
            }
            [min, max] = [min.min(point), max.max(point)];
        }
    }
    Some((max - min).max_element()).filter(|&size| size > 1e-4).ok_or(MeshError::Empty)
}

/// All else follows from these.
impl PartialEq for FloorMesh {
    fn eq(&self, other: &Self) -> bool {
        (&self.vertices, self.faces(), &self.areas, self.top)
            == (&other.vertices, other.faces(), &other.areas, other.top)
    }
}

/// Every number is finite. Saying so lets an `Arc` compare by address first.
impl Eq for FloorMesh {}

impl fmt::Debug for FloorMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FloorMesh").field("faces", &self.faces().len()).finish_non_exhaustive()
    }
}

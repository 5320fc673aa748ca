use crate::geometry::{Triangulation, polygon};

/// What an obstacle stands for. All kinds block alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObstacleKind {
    /// A stretch of wall.
    Wall,
    /// A free-standing column.
    Pillar,
    /// The centrepiece of an arena.
    CentralObstacle,
    /// A piece of an arena's rim.
    ArenaBoundary,
}

/// A polygon in the way. The navmesh goes round it, and the other models round the cells whose
/// centres it covers.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// A name that is unique in the maze.
    pub id: String,
    /// What it stands for.
    pub kind: ObstacleKind,
    /// Its corners in cells, in either winding.
    pub footprint: Vec<[f64; 2]>,
    /// Its height in cells. It changes no result.
    pub height: f64,
    /// Whether agents walk through it.
    pub passable: bool,
}

/// The navmesh rounds its outlines, and anything much thinner would vanish from them.
const THINNEST: f64 = 0.001;
const MAX_CORNERS: usize = 1024;
pub(super) const MAX_COORDINATE: f64 = 1e6;

impl Obstacle {
    /// A solid obstacle, one cell high.
    pub fn new(id: impl Into<String>, kind: ObstacleKind, footprint: Vec<[f64; 2]>) -> Self {
        Self { id: id.into(), kind, footprint, height: 1.0, passable: false }
    }

    /// Whether a point lies within its footprint.
    pub fn contains(&self, point: [f64; 2]) -> bool {
        polygon::contains(&self.footprint, point)
    }

    /// Its footprint, cut into triangles.
    pub fn triangles(&self) -> Vec<[[f64; 2]; 3]> {
        let Triangulation { vertices, triangles } =
            Triangulation::of(&[self.footprint.iter().map(|&corner| corner.into()).collect()]);
        triangles
            .iter()
            .map(|corners| corners.map(|vertex| vertices[vertex as usize].into()))
            .collect()
    }

    /// What is wrong with it, as the end of a sentence.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let corners = &self.footprint;
        if !(3..=MAX_CORNERS).contains(&corners.len()) {
            Some("needs a footprint of 3 to 1024 corners")
        } else if !corners.as_flattened().iter().all(|value| value.abs() <= MAX_COORDINATE) {
            Some("has a corner that is not a number within a million cells of the origin")
        } else if polygon::crosses_itself(corners) {
            Some("has a footprint that crosses or touches itself")
        } else if polygon::signed_area(corners) == 0.0 {
            Some("has a footprint with no area")
        } else if 2.0 * polygon::signed_area(corners).abs() < THINNEST * polygon::perimeter(corners)
        {
            Some("has a footprint thinner than a thousandth of a cell")
        } else if !(self.height > 0.0 && self.height.is_finite()) {
            Some("needs a height above 0")
        } else {
            None
        }
    }
}

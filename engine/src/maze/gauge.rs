use super::obstacle::MAX_COORDINATE;
use super::{Annotations, MazeError};

const MOST_GAUGES: usize = 64;

/// Something drawn on the maze to measure its crowd. It changes no result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gauge {
    /// Counts the agents that cross between two points. For one drawn downwards, forwards is east.
    Line([[f64; 2]; 2]),
    /// Reads density and speed between two opposite corners.
    Box([[f64; 2]; 2]),
}

impl Gauge {
    /// Its two points, in cells.
    pub fn corners(self) -> [[f64; 2]; 2] {
        let (Self::Line(corners) | Self::Box(corners)) = self;
        corners
    }

    pub(super) fn check(self) -> Result<(), MazeError> {
        let is_near =
            self.corners().as_flattened().iter().all(|value| value.abs() <= MAX_COORDINATE);
        let expected = "a line with a length or a box with an area, near the maze";
        if is_near && self.extent() > 0.0 {
            Ok(())
        } else {
            Err(MazeError::bad_value("gauge", expected, format!("{:?}", self.corners())))
        }
    }

    /// A line's length in cells, or a box's area in square cells.
    pub fn extent(self) -> f64 {
        let [from, to] = self.corners().map(glam::DVec2::from);
        if let Self::Line(_) = self {
            from.distance(to)
        } else {
            (to - from).element_product().abs()
        }
    }
}

impl Annotations {
    /// The gauges, in the order that they were added.
    pub fn gauges(&self) -> &[Gauge] {
        &self.gauges
    }

    /// Adds a line with some length, or a box with some area.
    pub fn add_gauge(&mut self, gauge: Gauge) -> Result<(), MazeError> {
        gauge.check()?;
        if self.gauges.len() >= MOST_GAUGES {
            return Err(MazeError::TooMany { what: "gauges", limit: MOST_GAUGES });
        }
        self.gauges.push(gauge);
        Ok(())
    }

    /// Removes the gauge with this index, if there is one.
    pub fn remove_gauge(&mut self, index: usize) -> Option<Gauge> {
        (index < self.gauges.len()).then(|| self.gauges.remove(index))
    }
}

//! The outline of an object, in cells, and the cells that it covers.

use glam::{DAffine2, DVec2};
use jamscope_engine::geometry::{Cell, Rect, Size, polygon};

/// A thin shape that reaches no further than this into a cell does not run through it.
const OVERHANG: f64 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Polygon,
    /// Four corners, rounded by these shares of the first side and of the last.
    Rounded(DVec2),
    /// A point or an open line, which covers nothing.
    Line,
}

#[derive(Clone)]
pub(super) struct Shape {
    pub corners: Vec<[f64; 2]>,
    pub form: Form,
}

impl Shape {
    pub fn box_corners(min: DVec2, size: DVec2) -> [DVec2; 4] {
        [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| min + corner * size)
    }

    pub fn has_area(&self) -> bool {
        let [min, max] = self.bounds();
        self.form != Form::Line && min.cmplt(max).all()
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        let corners = self.corners.iter().map(|&corner| DVec2::from(corner));
        corners.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], corner| {
            [min.min(corner), max.max(corner)]
        })
    }

    pub fn shift(&mut self, by: DVec2) {
        self.corners.iter_mut().for_each(|corner| *corner = (DVec2::from(*corner) + by).into());
    }

    pub fn transformed(&self, by: DAffine2) -> Self {
        let corners = self.corners.iter().map(|&corner| by.transform_point2(corner.into()).into());
        Self { corners: corners.collect(), form: self.form }
    }

    pub fn middle(&self) -> Cell {
        let [min, max] = self.bounds();
        let middle = min.midpoint(max).floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9));
        Cell::new(middle.x as i32, middle.y as i32)
    }

    /// The steps that [`Self::blocked`] takes, at most.
    pub fn cost(&self, size: Size) -> u64 {
        let limit = DVec2::new(size.width().into(), size.height().into());
        let [min, max] = self.bounds().map(|bound| bound.max(DVec2::ZERO).min(limit));
        let extent = (max - min).max(DVec2::ZERO).ceil();
        (extent.element_product() + extent.element_sum() * self.corners.len() as f64) as u64
    }

    /// The cells whose centres it covers.
    pub fn covered(&self, size: Size) -> impl Iterator<Item = Cell> {
        let corners = if self.form == Form::Line { &[] } else { &self.corners[..] };
        polygon::covered_cells(corners, size).filter(|&cell| self.is_within_rounding(cell))
    }

    /// The cells that it covers or, if it is too thin to cover any, those that it runs through.
    pub fn occupied(&self, size: Size) -> Vec<Cell> {
        let mut cells: Vec<_> = self.covered(size).collect();
        if cells.is_empty() {
            let middle =
                || Some(Rect::new(self.middle(), 1, 1)).filter(|_| size.contains(self.middle()));
            let strip = self.area(size).filter(|_| self.is_thin() && self.has_area());
            cells.extend(strip.or_else(middle).into_iter().flat_map(Rect::cells));
        }
        cells
    }

    /// The cells that it makes walls of: those that it covers, and one wherever it passes between
    /// two centres, so that nothing slips through it.
    pub fn blocked(&self, size: Size) -> impl Iterator<Item = Cell> {
        let strip = self.area(size).filter(|_| self.is_thin());
        let is_slim = !self.is_thin()
            && (self.form != Form::Line)
            && (self.form == Form::Polygon || self.covered(size).next().is_none());
        let between = is_slim.then(|| polygon::cells_between_centres(&self.corners, size));
        self.covered(size)
            .chain(strip.into_iter().flat_map(Rect::cells))
            .chain(between.into_iter().flatten())
    }

    /// The cells of a grid that its box runs through.
    pub fn area(&self, size: Size) -> Option<Rect> {
        let [min, max] = self.bounds();
        let (is_thin, middle) = ((max - min).cmplt(DVec2::ONE), min.midpoint(max).floor());
        let first = DVec2::select(is_thin, middle, (min + OVERHANG).floor()).max(DVec2::ZERO);
        let limit = DVec2::new(size.width().into(), size.height().into());
        let end = DVec2::select(is_thin, middle + 1.0, (max - OVERHANG).ceil()).min(limit);
        let (corner, extent) = (first.as_ivec2(), (end - first).as_ivec2());
        (extent.min_element() > 0)
            .then(|| Rect::new(Cell::new(corner.x, corner.y), extent.x, extent.y))
    }

    fn is_thin(&self) -> bool {
        let [min, max] = self.bounds();
        (max - min).min_element() < 1.0 - 1e-9
    }

    fn is_within_rounding(&self, cell: Cell) -> bool {
        let (Form::Rounded(radii), &[first, second, _, last]) = (self.form, &self.corners[..])
        else {
            return true;
        };
        let centre = [f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5];
        let [along, across, point] =
            [second, last, centre].map(|point| DVec2::from(point) - DVec2::from(first));
        let shares =
            DVec2::new(point.perp_dot(across), along.perp_dot(point)) / along.perp_dot(across);
        let into_corner = ((shares - 0.5).abs() - (0.5 - radii)).max(DVec2::ZERO);
        (into_corner / radii).length_squared() <= 1.0
    }
}

/// The direction this many degrees clockwise from east. It is summed from its series, because
/// platforms round trigonometry differently; quarter turns are exact.
pub(super) fn direction(degrees: f64) -> DVec2 {
    let turned = degrees.rem_euclid(360.0);
    let (quarters, radians) = ((turned / 90.0) as usize, (turned % 90.0).to_radians());
    let (mut sum, mut term) = (DVec2::ZERO, DVec2::X);
    for power in 1..=24 {
        sum += term;
        term = term.perp() * radians / f64::from(power);
    }
    (0..quarters).fold(sum, |turned, _| turned.perp())
}

//! A level with several storeys has them side by side on its cells, like the sheets of a building plan.
//!
//! So a cell names its storey, and whatever is kept by cell (walls, exits, heat, jams) keeps floors
//! apart without knowing of them. Only what measures across a stair has to go back to the plan, in
//! which the storeys lie over one another.

use glam::{DVec2, Vec2};

use crate::geometry::{Cell, Rect, Size};

/// The cells of wall between one sheet and the next.
const GAP: u32 = 8;

/// Where each storey lies on a maze's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheets {
    size: Size,
    count: u32,
    /// The storey whose cells are those of the plan. The higher ones follow it, and then the lower.
    first: u32,
}

impl Sheets {
    /// A level with one floor.
    pub const ONE: Self = Self::one(Size::ONE, 0);

    pub(crate) const fn one(size: Size, storey: usize) -> Self {
        Self { size, count: 1, first: storey as u32 }
    }

    /// `None` if so many do not fit in a maze.
    pub(crate) fn new(size: Size, count: usize, first: usize) -> Option<Self> {
        let sheets = Self { size, count: count as u32, first: first as u32 };
        sheets.checked_size().map(|_| sheets)
    }

    fn checked_size(self) -> Option<Size> {
        let width = u64::from(self.stride()) * u64::from(self.count) - u64::from(GAP);
        Size::new(width, self.size.height().into()).ok()
    }

    /// The size of all the sheets together.
    pub fn whole(self) -> Size {
        self.checked_size().unwrap_or(self.size)
    }

    #[inline]
    pub fn are_several(self) -> bool {
        self.count > 1
    }

    pub fn first(self) -> usize {
        self.first as usize
    }

    /// The storeys that have a sheet, from the bottom.
    pub fn storeys(self) -> std::ops::Range<usize> {
        if self.are_several() { 0..self.count as usize } else { self.first()..self.first() + 1 }
    }

    /// The cells from the start of one sheet to the start of the next.
    #[inline]
    pub fn stride(self) -> u32 {
        self.size.width() + GAP
    }

    pub fn area(self, storey: usize) -> Rect {
        let index = (storey as u32 + self.count - self.first % self.count) % self.count;
        let corner = Cell::new((index * self.stride()) as i32, 0);
        Rect::new(corner, self.size.width() as i32, self.size.height() as i32)
    }

    /// What takes a point of a storey from the plan to its sheet.
    pub fn offset(self, storey: usize) -> DVec2 {
        DVec2::new(self.area(storey).min.x.into(), 0.0)
    }

    /// The point of a storey's sheet for a point of the plan. One far off the level stays by its sheet.
    pub fn on_sheet(self, plan: DVec2, storey: usize) -> DVec2 {
        if !self.are_several() {
            return plan;
        }
        let margin = f64::from(GAP / 2 - 1);
        plan.with_x(plan.x.clamp(-margin, f64::from(self.size.width()) + margin))
            + self.offset(storey)
    }

    #[inline]
    fn index_at(self, x: f64) -> u32 {
        (((x + f64::from(GAP / 2)) / f64::from(self.stride())) as u32).min(self.count - 1)
    }

    /// The storey whose sheet a point is on.
    pub fn storey_at(self, point: DVec2) -> usize {
        if self.are_several() {
            ((self.index_at(point.x) + self.first) % self.count) as usize
        } else {
            self.first()
        }
    }

    /// Where a point of any sheet lies in the plan.
    #[inline]
    pub fn plan(self, point: DVec2) -> DVec2 {
        if !self.are_several() {
            return point;
        }
        point.with_x(point.x - f64::from(self.index_at(point.x) * self.stride()))
    }

    /// The square of the distance in plan between two points, which may be on different sheets.
    #[inline]
    pub fn distance_squared(self, a: Vec2, b: Vec2) -> f32 {
        if !self.are_several() {
            return a.distance_squared(b);
        }
        self.plan(a.as_dvec2()).distance_squared(self.plan(b.as_dvec2())) as f32
    }
}

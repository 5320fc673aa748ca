use crate::fields::{Sides, Slopes};
use crate::geometry::{Direction, Lattice};

/// The ways down from a cell that has one or two. A single one is there twice.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(super) struct Fork {
    /// What each adds to a place.
    pub strides: [i16; 2],
    /// In cell order.
    pub sides: [Direction; 2],
    pub open: Sides,
    /// Whether an agent for which neither is free goes on to follow another, or to stall. It does
    /// not where it would try a side-step first, or where it may not follow.
    pub is_plain: bool,
}

impl Fork {
    /// The fork of each kind of slopes, by its index.
    pub fn table(lattice: &Lattice, detour_radius: u32) -> [Option<Self>; Slopes::COUNT] {
        Slopes::all().map(|slopes| {
            let mut downhill = slopes.downhill().iter();
            let first = downhill.next()?;
            let sides = [first, downhill.next().unwrap_or(first)];
            downhill.next().is_none().then(|| Self {
                strides: sides.map(|side| lattice.stride(side)),
                sides,
                open: slopes.open(),
                is_plain: slopes.level().is_empty() && detour_radius > 0,
            })
        })
    }
}

use glam::{IVec2, Vec2};
use jamscope_engine::geometry::Cell;

use crate::render::{Area, Camera};

/// What marks are culled and thinned to: the view, rounded outwards so that a small pan or zoom
/// gives the same window and nothing is built again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub area: Area,
    /// Points for a cell, rounded down to half an octave.
    pub zoom: f32,
}

impl Window {
    /// `visible` is what the camera shows of the cells.
    pub fn of(camera: &Camera, visible: Area, maze: Area) -> Self {
        let zoom = ((camera.zoom.log2() * 2.0).floor() / 2.0).exp2();
        let grain = (256.0 / zoom).max(4.0);

        let clamp = |point: Vec2| point.clamp(maze.min - grain, maze.max + grain);
        let min = clamp(((visible.min / grain).floor() - 0.5) * grain);
        let max = clamp(((visible.max / grain).ceil() + 0.5) * grain);
        Self { area: Area { min, max }, zoom }
    }

    /// Whether the box round a line reaches into the window.
    pub fn meets(&self, from: Vec2, to: Vec2) -> bool {
        from.min(to).cmple(self.area.max).all() && from.max(to).cmpge(self.area.min).all()
    }

    /// The smallest power of two of cells that spans at least this many points.
    pub fn stride(&self, points: f32) -> i32 {
        ((points / self.zoom).ceil().clamp(1.0, 65_536.0) as u32).next_power_of_two() as i32
    }

    /// The first and past-the-last of an area's cells in the window.
    pub fn span(&self, within: Area) -> (IVec2, IVec2) {
        let clamp = |point: Vec2| point.clamp(within.min, within.max).as_ivec2();
        (clamp(self.area.min.floor()), clamp(self.area.max.ceil()))
    }

    /// The top-left cell of each block of `stride` cells a side.
    pub fn blocks(&self, within: Area, stride: i32) -> impl Iterator<Item = Cell> + use<> {
        let (first, end) = self.span(within);
        let along = move |first: i32, end| {
            (first.div_euclid(stride) * stride..end).step_by(stride as usize)
        };
        along(first.y, end.y).flat_map(move |y| along(first.x, end.x).map(move |x| Cell::new(x, y)))
    }

    /// A filter that passes positions in the window and, where cells are smaller than `points`,
    /// only the first in each patch of about that size.
    pub fn thinner(&self, points: f32) -> impl FnMut(Vec2) -> bool + use<> {
        let (area, stride) = (self.area, self.stride(points) as f32);
        let patches = (area.size() / stride).as_uvec2() + 1;
        let mut taken =
            vec![false; if stride > 1.0 { patches.element_product() as usize } else { 0 }];
        move |position| {
            if !area.contains(position) {
                return false;
            }
            let patch = ((position - area.min) / stride).as_uvec2();
            let taken = taken.get_mut((patch.y * patches.x + patch.x) as usize);
            taken.is_none_or(|taken| !std::mem::replace(taken, true))
        }
    }
}

//! The four levels of detail, and how one becomes the next.

/// A scale of 1:400 shows a cell as one point.
const SCALE_AT_ONE_POINT: f32 = 400.0;
/// How much farther than the centre a map may be, in doublings, before it loses detail.
const DEPTH_GRACE: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum ZoomLevel {
    /// 1:400, a blob for each map
    Region,
    /// 1:200, the maps' shapes
    Cluster,
    /// 1:100, their rooms
    Map,
    /// 1:50, cells and portal markers
    Room,
}

impl ZoomLevel {
    pub const ALL: [Self; 4] = [Self::Region, Self::Cluster, Self::Map, Self::Room];

    /// Points for a cell.
    pub const fn zoom(self) -> f32 {
        (1 << self as u32) as f32
    }

    pub fn nearest(zoom: f32) -> Self {
        Self::ALL[zoom.log2().round().clamp(0.0, 3.0) as usize]
    }

    /// The 400 of "1:400".
    pub fn scale(zoom: f32) -> u32 {
        (SCALE_AT_ONE_POINT / zoom).round() as u32
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Region => "Region",
            Self::Cluster => "Cluster",
            Self::Map => "Map",
            Self::Room => "Room",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Region => "1:400. The maps from afar, and the lines between them.",
            Self::Cluster => "1:200. The shapes of the maps.",
            Self::Map => "1:100. Their rooms, or their tile art.",
            Self::Room => "1:50. Cells, walls and portal markers.",
        }
    }
}

/// How far each level has grown out of the one before, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blend {
    pub shape: f32,
    pub rooms: f32,
    pub cells: f32,
}

impl Blend {
    /// `detail` is 0 at the region level and grows by 1 a level; `depth` is a share of the centre's.
    pub(super) fn at(detail: f32, depth: f32) -> Self {
        let detail = detail - (depth.max(1.0).log2() - DEPTH_GRACE).max(0.0);
        let grown = |level: f32| ease((detail - level + 0.8) / 0.6);
        Self { shape: grown(1.0), rooms: grown(2.0), cells: grown(3.0) }
    }
}

/// Eases from 0 to 1, with no jolt at either end.
pub(super) fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

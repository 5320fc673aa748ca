use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::UVec2;

/// A picture's size in pixels, within what every graphics adapter can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PictureSize(UVec2);

impl PictureSize {
    pub const SIDES: RangeInclusive<u32> = 64..=8192;

    pub fn new(width: u32, height: u32) -> Option<Self> {
        let fits = Self::SIDES.contains(&width) && Self::SIDES.contains(&height);
        fits.then_some(Self(UVec2::new(width, height)))
    }

    pub fn width(self) -> u32 {
        self.0.x
    }

    pub fn height(self) -> u32 {
        self.0.y
    }

    pub(super) fn pixels(self) -> UVec2 {
        self.0
    }
}

impl Default for PictureSize {
    fn default() -> Self {
        Self(UVec2::new(1920, 1080))
    }
}

impl FromStr for PictureSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let size = (text.split_once(['x', 'X', '×']))
            .and_then(|(width, height)| Self::new(width.parse().ok()?, height.parse().ok()?));
        let (least, most) = Self::SIDES.into_inner();
        size.ok_or_else(|| {
            format!("expected WxH with each side from {least} to {most}, as in 1600x900")
        })
    }
}

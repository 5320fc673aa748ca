use glam::Vec2;

/// What a designer adds to a picture for whoever gets it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PictureAnnotations {
    pub note: String,
    /// Each from its tail to its head, on the ground, so that it stays put as the camera moves.
    pub arrows: Vec<[Vec2; 2]>,
}

impl PictureAnnotations {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The arrows as a camera sees them.
    pub fn project(&self, to_viewport: impl Fn(Vec2) -> Option<Vec2>) -> Vec<[Vec2; 2]> {
        self.arrows
            .iter()
            .filter_map(|&[tail, head]| Some([to_viewport(tail)?, to_viewport(head)?]))
            .collect()
    }
}

use glam::Vec2;

/// How a label looks, from the most important to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emphasis {
    /// No text: a spot that labels keep off.
    Mark,
    Explorer,
    Destination,
    Selected,
    Pin,
    Hub,
    Map,
    Aside,
}

/// Text that could be written over a picture. Whoever draws it drops what overlaps.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// What it names, in points from the picture's top left. Only the explorer's can be outside.
    pub at: Vec2,
    /// How far from there it must stay. With 0 it is centred there.
    pub clearance: f32,
    pub emphasis: Emphasis,
    pub opacity: f32,
}

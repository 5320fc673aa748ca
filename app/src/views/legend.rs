use egui::Color32;

use super::Ramp;
use crate::render::Glyph;

/// How to read a layer.
pub enum Legend {
    Keys(Vec<Key>),
    Scale { ramp: Ramp, low: String, high: String, unit: String },
}

pub struct Key {
    pub swatch: Swatch,
    pub colour: Color32,
    pub label: String,
}

impl Key {
    pub fn new(swatch: Swatch, colour: Color32, label: impl Into<String>) -> Self {
        Self { swatch, colour, label: label.into() }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Swatch {
    Glyph(Glyph),
    Cell,
    Frame,
    Line,
    Dashes,
    Arrow,
}

impl Legend {
    pub fn one(swatch: Swatch, colour: Color32, label: impl Into<String>) -> Self {
        Self::Keys(vec![Key::new(swatch, colour, label)])
    }
}

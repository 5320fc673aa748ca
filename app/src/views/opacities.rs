use super::Layer;

/// How opaque each layer is drawn, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opacities([u8; Layer::ALL.len()]);

impl Opacities {
    pub const FULL: u8 = 100;
    /// Any fainter, and a layer that is on would pass for one with nothing to show.
    pub const FAINTEST: u8 = 5;

    pub fn of(&self, layer: Layer) -> u8 {
        self.0[layer as usize]
    }

    pub fn set(&mut self, layer: Layer, percent: u8) {
        self.0[layer as usize] = percent.clamp(Self::FAINTEST, Self::FULL);
    }
}

impl Default for Opacities {
    fn default() -> Self {
        Self([Self::FULL; Layer::ALL.len()])
    }
}

impl FromIterator<(Layer, u8)> for Opacities {
    fn from_iter<I: IntoIterator<Item = (Layer, u8)>>(chosen: I) -> Self {
        let mut opacities = Self::default();
        chosen.into_iter().for_each(|(layer, percent)| opacities.set(layer, percent));
        opacities
    }
}

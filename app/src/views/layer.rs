use super::{
    Legend, Subject, agents, builder::Pass, congestion, detour, distance, flow, jams, reservations,
    trails, waiting,
};

/// A part of the picture that can be switched on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layer {
    Agents,
    Distance,
    Flow,
    Congestion,
    Waiting,
    Reservations,
    Trails,
    Detour,
    Jams,
}

/// All that there is to know about a layer. Each layer's file defines its own.
pub(super) struct LayerSpec {
    pub title: &'static str,
    pub help: &'static str,
    pub legend: fn(&Subject) -> Legend,
    pub pass: Pass,
}

impl Layer {
    /// In the order of the list and of the number keys.
    pub const ALL: [Self; 9] = [
        Self::Agents,
        Self::Distance,
        Self::Flow,
        Self::Congestion,
        Self::Waiting,
        Self::Reservations,
        Self::Trails,
        Self::Detour,
        Self::Jams,
    ];

    pub(super) fn spec(self) -> &'static LayerSpec {
        match self {
            Self::Agents => &agents::LAYER,
            Self::Distance => &distance::LAYER,
            Self::Flow => &flow::LAYER,
            Self::Congestion => &congestion::LAYER,
            Self::Waiting => &waiting::LAYER,
            Self::Reservations => &reservations::LAYER,
            Self::Trails => &trails::LAYER,
            Self::Detour => &detour::LAYER,
            Self::Jams => &jams::LAYER,
        }
    }

    pub fn title(self) -> &'static str {
        self.spec().title
    }

    pub fn help(self) -> &'static str {
        self.spec().help
    }

    /// Whether it can show anything: the detour tree is that of the selected agent.
    pub fn has_content(self, subject: &Subject) -> bool {
        self != Self::Detour || subject.look.selected.is_some()
    }

    pub fn legend(self, subject: &Subject) -> Legend {
        (self.spec().legend)(subject)
    }
}

/// A set of layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers(u32);

impl Layers {
    pub fn contains(self, layer: Layer) -> bool {
        self.0 & 1 << layer as u32 != 0
    }

    pub fn toggle(&mut self, layer: Layer) {
        self.0 ^= 1 << layer as u32;
    }

    pub fn iter(self) -> impl Iterator<Item = Layer> {
        Layer::ALL.into_iter().filter(move |&layer| self.contains(layer))
    }
}

impl Default for Layers {
    fn default() -> Self {
        [Layer::Agents, Layer::Congestion, Layer::Detour].into_iter().collect()
    }
}

impl FromIterator<Layer> for Layers {
    fn from_iter<I: IntoIterator<Item = Layer>>(layers: I) -> Self {
        Self(layers.into_iter().fold(0, |bits, layer| bits | 1 << layer as u32))
    }
}

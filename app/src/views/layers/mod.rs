//! The table of layers. Each layer is a file in this folder and a row below.

pub mod agents;
mod chains;
mod clearance;
mod crowd_texture;
mod distance;
pub mod drawings;
mod flow;
mod grid;
pub mod horde;
mod jams;
pub mod lint;
mod margin;
pub mod navmesh;
mod pinned;
mod recorded;
mod route;
pub mod rules;
mod tile_art;
mod trails;
mod waiting;

use egui::{KeyboardShortcut, Modifiers};
use jamscope_engine::maze::{FeatureKind, Maze, Model};
use jamscope_engine::run::Detail;

use super::layer_spec::{LayerSpec, ShownFor};
use super::{Layers, Legend, Look, Subject};

macro_rules! layers {
    ($($(#[$alias:meta])* $layer:ident => $spec:path,)*) => {
        /// A part of the picture that can be switched on and off. Its name on the command line and
        /// in reports is its variant's, in kebab case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
        pub enum Layer {
            $($(#[$alias])* $layer,)*
        }

        impl Layer {
            pub const ALL: &[Self] = &[$(Self::$layer,)*];

            pub(crate) fn spec(self) -> &'static LayerSpec {
                [$(&$spec,)*][self as usize]
            }
        }
    };
}

// In the order of the window's list.
layers! {
    Agents => agents::LAYER,
    States => recorded::STATES,
    Groups => recorded::GROUPS,
    Goals => recorded::GOALS,
    GamePaths => recorded::PATHS,
    Drawings => drawings::LAYER,
    Zones => rules::ground::ZONES,
    Barricades => rules::ground::BARRICADES,
    Checkpoints => rules::stops::CHECKPOINTS,
    Links => rules::stops::LINKS,
    Targets => rules::stops::TARGETS,
    Routes => rules::stops::ROUTES,
    Towers => rules::towers::TOWERS,
    Coverage => rules::towers::COVERAGE,
    Damage => rules::towers::DAMAGE,
    Deaths => rules::deaths::LAYER,
    Distance => distance::LAYER,
    Flow => flow::LAYER,
    Congestion => grid::congestion::LAYER,
    Pressure => horde::pressure::LAYER,
    Waiting => waiting::LAYER,
    Reservations => grid::reservations::LAYER,
    #[value(alias = "wall-normals")]
    WallField => horde::wall_normals::LAYER,
    Trails => trails::LAYER,
    Detour => grid::detour::LAYER,
    Pushes => horde::pushes::LAYER,
    Route => route::LAYER,
    Jams => jams::LAYER,
    Chains => chains::LAYER,
    Velocities => horde::velocities::LAYER,
    WallDistance => horde::wall_distance::LAYER,
    Clearance => clearance::LAYER,
    Contacts => horde::contacts::LAYER,
    Projections => horde::projections::LAYER,
    Footprints => navmesh::footprints::LAYER,
    Outlines => navmesh::mesh_stages::OUTLINES,
    Triangles => navmesh::mesh_stages::TRIANGLES,
    #[value(alias = "polygons")]
    Navmesh => navmesh::mesh_stages::POLYGONS,
    Adjacency => navmesh::mesh_stages::ADJACENCY,
    Regions => navmesh::regions::LAYER,
    CutOff => navmesh::cut_off::LAYER,
    Searched => navmesh::path_stages::SEARCHED,
    Corridor => navmesh::path_stages::CORRIDOR,
    RawPath => navmesh::path_stages::RAW_PATH,
    Paths => navmesh::paths::PATHS,
    PathStatus => navmesh::paths::STATUS,
    Margin => margin::LAYER,
    Lint => lint::LAYER,
    TileArt => tile_art::LAYER,
    Ghosts => pinned::GHOSTS,
    Difference => pinned::DIFFERENCE,
}

const _: () = assert!(Layer::ALL.len() <= u64::BITS as usize, "`Layers` has a bit for each");
const LONGEST_TRAIL_TICKS: u32 = 64;

/// The window lists the main layers first, and folds each other group away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerGroup {
    Main,
    Rules,
    Crowd,
    Paths,
    Mesh,
}

impl Layer {
    pub fn group(self) -> LayerGroup {
        use Layer::*;
        match self {
            Agents | Flow | Congestion | Pressure | Waiting | WallField | Detour | Jams
            | Navmesh | Lint | States | Groups | Goals | GamePaths | Drawings | Ghosts
            | Difference | TileArt => LayerGroup::Main,
            Zones | Barricades | Checkpoints | Links | Targets | Routes | Towers | Coverage
            | Damage | Deaths => LayerGroup::Rules,
            Reservations | Trails | Pushes | Chains | Velocities | Contacts | Projections => {
                LayerGroup::Crowd
            }
            Distance | Route | WallDistance | Clearance | Searched | Corridor | RawPath | Paths
            | PathStatus | Margin => LayerGroup::Paths,
            Footprints | Outlines | Triangles | Adjacency | Regions | CutOff => LayerGroup::Mesh,
        }
    }

    /// The one that shows a kind of feature.
    pub fn of_feature(kind: FeatureKind) -> Self {
        match kind {
            FeatureKind::Exit => Self::Routes,
            FeatureKind::Checkpoint => Self::Checkpoints,
            FeatureKind::Tower => Self::Towers,
            FeatureKind::Zone => Self::Zones,
            FeatureKind::Link => Self::Links,
            FeatureKind::Barricade => Self::Barricades,
            FeatureKind::Target => Self::Targets,
        }
    }

    fn such_that(is_wanted: impl Fn(&ShownFor) -> bool) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |layer| is_wanted(&layer.spec().shown_for))
    }

    pub fn of(model: Model) -> impl Iterator<Item = Self> {
        Self::such_that(move |shown_for| match shown_for {
            ShownFor::Models(models) => models.contains(&model),
            ShownFor::EveryRun => true,
            ShownFor::Recordings(_)
            | ShownFor::Rules(_)
            | ShownFor::PinnedRun
            | ShownFor::TileArt
            | ShownFor::ImportedMesh => false,
        })
    }

    pub fn of_maze(maze: &Maze) -> impl Iterator<Item = Self> {
        Self::such_that(|shown_for| match (shown_for, maze.recording()) {
            (ShownFor::EveryRun, _) => true,
            (ShownFor::Models(models), None) => models.contains(&maze.settings().model),
            (ShownFor::Recordings(has_columns), Some(recorded)) => {
                has_columns(recorded.recording.details())
            }
            (ShownFor::Rules(has_them), _) => has_them(maze),
            (ShownFor::ImportedMesh, _) => maze.placed_mesh().is_some(),
            _ => false,
        })
    }

    pub fn of_recordings() -> impl Iterator<Item = Self> {
        Self::such_that(|shown_for| matches!(shown_for, ShownFor::Recordings(_)))
    }

    pub fn of_rules() -> impl Iterator<Item = Self> {
        Self::such_that(|shown_for| matches!(shown_for, ShownFor::Rules(_)))
    }

    pub fn of_pinned() -> impl Iterator<Item = Self> {
        Self::such_that(|shown_for| matches!(shown_for, ShownFor::PinnedRun))
    }

    pub fn title(self) -> &'static str {
        self.spec().title
    }

    pub fn shortcut(self) -> KeyboardShortcut {
        let LayerSpec { key, is_shifted, .. } = *self.spec();
        let modifiers = match self.spec().shown_for {
            ShownFor::Rules(_) => Modifiers::ALT,
            _ if is_shifted => Modifiers::SHIFT,
            _ => Modifiers::NONE,
        };
        KeyboardShortcut::new(modifiers, key)
    }

    pub fn has_content(self, subject: &Subject) -> bool {
        !self.spec().needs_selection || subject.look.selected.is_some() || subject.probe.is_some()
    }

    pub fn legend(self, subject: &Subject) -> Legend {
        (self.spec().legend)(subject)
    }
}

impl Layers {
    pub fn contains(self, layer: Layer) -> bool {
        self.0 & 1 << layer as u32 != 0
    }

    pub fn insert(&mut self, layer: Layer) {
        self.0 |= 1 << layer as u32;
    }

    pub fn toggle(&mut self, layer: Layer) {
        self.0 ^= 1 << layer as u32;
    }
}

impl Default for Layers {
    fn default() -> Self {
        Layer::ALL.iter().copied().filter(|layer| layer.spec().starts_on).collect()
    }
}

impl FromIterator<Layer> for Layers {
    fn from_iter<I: IntoIterator<Item = Layer>>(layers: I) -> Self {
        Self(layers.into_iter().fold(0, |bits, layer| bits | 1 << layer as u32))
    }
}

impl Look {
    /// What a moment must hold for this look to be drawn.
    pub fn detail(&self, maze: &Maze) -> Detail {
        let on = Layer::ALL.iter().filter(|&&layer| self.layers.contains(layer));
        let trail_ms = on.map(|layer| layer.spec().trail_ms).max().unwrap_or(0);
        Detail {
            explain: self.selected,
            trail_ticks: trail_ms.div_ceil(maze.settings().tick_ms()).min(LONGEST_TRAIL_TICKS),
        }
    }
}

impl Subject {
    /// The layers that its maze has.
    pub fn own_layers(&self) -> impl Iterator<Item = Layer> {
        self.art.iter().map(|_| Layer::TileArt).chain(Layer::of_maze(&self.maze))
    }

    /// The layers that are switched on and apply to this run.
    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        self.own_layers()
            .chain(self.pinned.iter().flat_map(|_| Layer::of_pinned()))
            .filter(|&layer| self.look.layers.contains(layer))
    }
}

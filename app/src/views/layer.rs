use jamscope_engine::maze::{Maze, Model};

use super::{
    Legend, Subject, agents,
    builder::Pass,
    chains, congestion, contacts, detour, distance, flow, jams, margin,
    navmesh::{cut_off, mesh_stages, path_stages, paths, regions},
    obstacles, pinned, pressure, projections, pushes, reservations, trails, velocities, waiting,
    wall_distance, wall_normals,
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
    Chains,
    Pressure,
    #[value(alias = "wall-normals")]
    WallField,
    WallDistance,
    Pushes,
    Velocities,
    Contacts,
    Projections,
    Margin,
    #[value(alias = "polygons")]
    Navmesh,
    Footprints,
    Outlines,
    Triangles,
    Adjacency,
    Regions,
    CutOff,
    Searched,
    Corridor,
    RawPath,
    Paths,
    PathStatus,
    #[value(skip)]
    Ghosts,
    #[value(skip)]
    Difference,
}

/// All that there is to know about a layer. Each layer's file defines its own.
pub(super) struct LayerSpec {
    pub title: &'static str,
    pub help: &'static str,
    pub legend: fn(&Subject) -> Legend,
    pub pass: Pass,
}

impl Layer {
    /// Those that every model has while a run is pinned.
    pub const OF_PINNED: [Self; 2] = [Self::Ghosts, Self::Difference];

    /// A recording has those that need nothing but frames.
    pub fn of_maze(maze: &Maze) -> &'static [Self] {
        use Layer::*;
        maze.recording()
            .map_or(Self::of(maze.settings().model), |_| &[Agents, Waiting, Trails, Jams, Chains])
    }

    /// The layers that a model has, in the order of the list.
    pub fn of(model: Model) -> &'static [Self] {
        use Layer::*;
        match model {
            Model::Horde => &[
                Agents,
                Distance,
                Flow,
                Pressure,
                Waiting,
                WallField,
                Trails,
                Pushes,
                Jams,
                Chains,
                Velocities,
                WallDistance,
                Contacts,
                Projections,
                Margin,
            ],
            Model::Navmesh => &[
                Agents, Waiting, Trails, Jams, Chains, Footprints, Outlines, Triangles, Navmesh,
                Adjacency, Regions, CutOff, Searched, Corridor, RawPath, Paths, PathStatus, Margin,
            ],
            _ => &[
                Agents,
                Distance,
                Flow,
                Congestion,
                Waiting,
                Reservations,
                Trails,
                Detour,
                Jams,
                Chains,
            ],
        }
    }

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
            Self::Chains => &chains::LAYER,
            Self::Ghosts => &pinned::GHOSTS,
            Self::Difference => &pinned::DIFFERENCE,
            Self::Pressure => &pressure::LAYER,
            Self::WallField => &wall_normals::LAYER,
            Self::WallDistance => &wall_distance::LAYER,
            Self::Pushes => &pushes::LAYER,
            Self::Velocities => &velocities::LAYER,
            Self::Contacts => &contacts::LAYER,
            Self::Projections => &projections::LAYER,
            Self::Margin => &margin::LAYER,
            Self::Navmesh => &mesh_stages::POLYGONS,
            Self::Footprints => &obstacles::LAYER,
            Self::Outlines => &mesh_stages::OUTLINES,
            Self::Triangles => &mesh_stages::TRIANGLES,
            Self::Adjacency => &mesh_stages::ADJACENCY,
            Self::Regions => &regions::LAYER,
            Self::CutOff => &cut_off::LAYER,
            Self::Searched => &path_stages::SEARCHED,
            Self::Corridor => &path_stages::CORRIDOR,
            Self::RawPath => &path_stages::RAW_PATH,
            Self::Paths => &paths::PATHS,
            Self::PathStatus => &paths::STATUS,
        }
    }

    pub fn title(self) -> &'static str {
        self.spec().title
    }

    pub fn help(self) -> &'static str {
        self.spec().help
    }

    /// Whether it can show anything: some are about the selected agent or the probe.
    pub fn has_content(self, subject: &Subject) -> bool {
        let is_about_one = matches!(
            self,
            Self::Detour | Self::Pushes | Self::Searched | Self::Corridor | Self::RawPath
        );
        !is_about_one || subject.look.selected.is_some() || subject.probe.is_some()
    }

    pub fn legend(self, subject: &Subject) -> Legend {
        (self.spec().legend)(subject)
    }
}

/// A set of layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers(u64);

impl Layers {
    pub fn contains(self, layer: Layer) -> bool {
        self.0 & 1 << layer as u32 != 0
    }

    pub fn toggle(&mut self, layer: Layer) {
        self.0 ^= 1 << layer as u32;
    }
}

impl Default for Layers {
    fn default() -> Self {
        [
            Layer::Agents,
            Layer::Congestion,
            Layer::Detour,
            Layer::Jams,
            Layer::Ghosts,
            Layer::Pressure,
            Layer::Pushes,
            Layer::Margin,
            Layer::Navmesh,
            Layer::Paths,
            Layer::Corridor,
            Layer::CutOff,
        ]
        .into_iter()
        .collect()
    }
}

impl FromIterator<Layer> for Layers {
    fn from_iter<I: IntoIterator<Item = Layer>>(layers: I) -> Self {
        Self(layers.into_iter().fold(0, |bits, layer| bits | 1 << layer as u32))
    }
}

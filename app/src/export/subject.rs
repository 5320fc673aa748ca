//! What a picture is of, and what is written round it.

use glam::{Vec2, Vec3};
use jamscope_engine::geometry::StateHash;
use jamscope_engine::maze::Tick;
use jamscope_world::{Fog, Journey};

use crate::describe;
use crate::render::Area;
use crate::render::relief::Orbit;
use crate::theme::Theme;
use crate::views::world::{self, FIT_MARGIN, Scope, WorldSubject};
use crate::views::{Layer, Legend, Subject, map_legend};

const CLOSEST_FRAMING: f32 = 12.0;

#[derive(Clone)]
pub enum PictureSubject {
    /// With the least that it must show, or `None` for the whole maze.
    Maze(Subject, Option<Area>),
    World(WorldSubject, Scope, Viewpoint),
}

#[derive(Clone)]
pub enum Viewpoint {
    /// It shows all that a window's camera does, with the same detail.
    View(Orbit),
    /// This camera's scale, whatever the picture's size.
    Scale(Orbit),
    /// It looks from this camera's angle, as close as shows all these positions.
    Framing(Orbit, Vec<Vec3>),
}

impl Viewpoint {
    /// The camera, and how many levels coarser than its zoom the picture is.
    pub(super) fn camera(&self, viewport: Vec2) -> (Orbit, f32) {
        match self {
            Self::View(window) => {
                let enlargement = (viewport / window.viewport).min_element();
                (Orbit { viewport, zoom: window.zoom * enlargement, ..*window }, enlargement.log2())
            }
            Self::Scale(camera) => (Orbit { viewport, ..*camera }, 0.0),
            Self::Framing(angle, positions) => {
                (Orbit { viewport, ..*angle }.framing(positions, FIT_MARGIN, CLOSEST_FRAMING), 0.0)
            }
        }
    }
}

impl PictureSubject {
    pub(super) fn theme(&self) -> Theme {
        match self {
            Self::Maze(subject, _) => subject.look.theme,
            Self::World(subject, ..) => subject.theme,
        }
    }

    /// The tick pictured, and its length in milliseconds.
    pub fn clock(&self) -> (Tick, f64) {
        match self {
            Self::Maze(subject, _) => (subject.tick(), subject.maze.settings().exact_tick_ms()),
            Self::World(subject, ..) => (subject.tick, Journey::TICK_MS.into()),
        }
    }

    pub fn hash(&self) -> Option<StateHash> {
        match self {
            Self::Maze(subject, _) => subject.moment.as_ref().map(|moment| moment.hash),
            Self::World(subject, ..) => Some(subject.atlas().hash()),
        }
    }

    /// What the caption says beside the title.
    pub(super) fn facts(&self) -> Vec<String> {
        let (tick, tick_ms) = self.clock();
        let moment =
            format!("tick {} ({})", describe::thousands(tick), describe::seconds(tick, tick_ms));
        match self {
            Self::Maze(subject, _) => {
                let maze = &subject.maze;
                let seed =
                    maze.recording().is_none().then(|| format!("seed {}", maze.settings().seed));
                [moment]
                    .into_iter()
                    .chain(seed)
                    .chain([describe::model(maze)])
                    .chain(subject.selected_agent().map(|agent| format!("agent {}", agent.id)))
                    .collect()
            }
            Self::World(subject, ..) => {
                let maps = describe::count(subject.atlas().maps().count() as u64, "map");
                let route =
                    subject.under_way().map(|guidance| guidance.route.crossings().len() as u64);
                let moment = subject.world.has_journey().then_some(moment);
                let seed = (!subject.world.is_authored())
                    .then(|| format!("seed {}", subject.world.seed()));
                let is_lifted = subject.look.fog == Fog::Lifted && subject.world.has_fog();
                [moment, seed, Some(maps)]
                    .into_iter()
                    .flatten()
                    .chain(
                        route.map(|portals| {
                            format!("route of {}", describe::count(portals, "portal"))
                        }),
                    )
                    .chain(is_lifted.then(|| "fog lifted".into()))
                    .collect()
            }
        }
    }

    pub(super) fn legends(&self) -> Vec<(&str, Legend)> {
        match self {
            Self::Maze(subject, _) => {
                let layers = subject
                    .layers()
                    .filter(|&layer| layer != Layer::TileArt && layer.has_content(subject));
                let titled = layers.map(|layer| (layer.title(), layer.legend(subject)));
                [("Map", map_legend(subject))].into_iter().chain(titled).collect()
            }
            Self::World(subject, ..) => world::legends(subject),
        }
    }
}

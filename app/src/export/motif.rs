//! What a picture is of, and what is written round it.

use glam::{Vec2, Vec3};
use jamscope_engine::world::{Fog, Journey};

use crate::{
    describe,
    render::{
        Area, Camera, Gpu, Renderer, Target,
        relief::{Orbit, ReliefRenderer},
    },
    theme::Theme,
    views::{
        Label, Legend, SceneBuilder, Subject, map_legend, maze_area, region_labels,
        world::{self, FIT_MARGIN, MapBuilder, Scope, Stage, WorldSubject},
    },
};

/// Points kept clear round a whole maze.
const MARGIN: f32 = 14.0;
const CLOSEST_FRAMING: f32 = 12.0;

pub enum Motif {
    /// With the least that it must show, or `None` for the whole maze.
    Maze(Subject, Option<Area>),
    World(WorldSubject, Scope, Viewpoint),
}

pub enum Viewpoint {
    /// All that a window's camera shows, with the same detail.
    View(Orbit),
    /// This camera's scale, whatever the picture's size.
    Scale(Orbit),
    /// From this camera's angle, as close as shows all these positions.
    Framing(Orbit, Vec<Vec3>),
}

impl Viewpoint {
    /// The camera, and how many levels coarser than its zoom the picture is.
    fn camera(&self, viewport: Vec2) -> (Orbit, f32) {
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

impl Motif {
    pub(super) fn theme(&self) -> Theme {
        match self {
            Self::Maze(subject, _) => subject.look.theme,
            Self::World(subject, ..) => subject.theme,
        }
    }

    /// Draws the scene, and hands it on with the labels that belong over it.
    pub(super) fn render<R>(
        &self,
        gpu: &Gpu,
        viewport: Vec2,
        pixels_per_point: f32,
        then: impl FnOnce(&Target, Vec<Label>) -> R,
    ) -> R {
        match self {
            Self::Maze(subject, area) => {
                let camera = match *area {
                    Some(area) => Camera::framing(area, viewport, 0.0),
                    None => Camera::framing(maze_area(&subject.maze), viewport, MARGIN),
                };
                let mut renderer = Renderer::new(gpu.clone());
                renderer.draw(SceneBuilder::default().build(
                    subject,
                    camera,
                    pixels_per_point,
                    0.0,
                ));
                then(renderer.target(), region_labels(subject, camera))
            }
            Self::World(subject, scope, viewpoint) => {
                let (camera, detail_drop) = viewpoint.camera(viewport);
                let stage = Stage::new(subject, camera, *scope, detail_drop);
                let picture = MapBuilder::patient().build(&stage, pixels_per_point);
                let mut renderer = ReliefRenderer::new(gpu.clone());
                renderer.draw(picture.scene);
                then(renderer.target(), picture.labels)
            }
        }
    }

    /// What the caption says beside the title.
    pub(super) fn facts(&self) -> Vec<String> {
        let moment = |tick, tick_ms| format!("tick {tick} ({})", describe::seconds(tick, tick_ms));
        match self {
            Self::Maze(subject, _) => {
                let settings = subject.maze.settings();
                let facts = [
                    moment(subject.tick(), settings.tick_ms()),
                    format!("seed {}", settings.seed),
                    describe::model(settings),
                ];
                facts
                    .into_iter()
                    .chain(subject.selected_agent().map(|it| format!("agent {}", it.id)))
                    .collect()
            }
            Self::World(subject, ..) => {
                let maps = describe::count(subject.atlas().maps().count() as u64, "map");
                let route = subject.under_way().map(|it| it.route.crossings().len() as u64);
                [
                    moment(subject.tick, Journey::TICK_MS),
                    format!("seed {}", subject.world.seed()),
                    maps,
                ]
                .into_iter()
                .chain(
                    route.map(|portals| format!("route of {}", describe::count(portals, "portal"))),
                )
                .chain((subject.look.fog == Fog::Lifted).then(|| "fog lifted".into()))
                .collect()
            }
        }
    }

    pub(super) fn legends(&self) -> Vec<(&'static str, Legend)> {
        match self {
            Self::Maze(subject, _) => {
                let layers = subject.layers().filter(|layer| layer.has_content(subject));
                let titled = layers.map(|layer| (layer.title(), layer.legend(subject)));
                [("Map", map_legend(subject))].into_iter().chain(titled).collect()
            }
            Self::World(subject, ..) => world::legends(subject),
        }
    }
}

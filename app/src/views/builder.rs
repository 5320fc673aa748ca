use std::sync::Arc;

use jamscope_engine::{
    diagnosis::Jam,
    formats::Image,
    maze::{GroupId, Maze, Tick},
    run::Moment,
    sim::AgentId,
};

use super::{
    Label, Layer, Probe, Subject, gauges, ground, landmarks, markings, maze_area,
    navmesh::{mesh_stages, paths, probe, regions},
    obstacles, selection, underlay,
    window::Window,
};
use crate::{
    render::{Camera, Item, Same, Scene},
    theme::Theme,
};

/// One item of the scene: how it is made, and what it must be made again for.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub source: Source,
    pub draw: Draw,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// The maze and its walls, which change only at an edit.
    Map,
    /// The tick shown.
    Moment,
}

#[derive(Clone, Copy)]
pub(super) enum Draw {
    /// For any view; the renderer does the culling.
    Whole(fn(&Subject) -> Option<Item>),
    /// Culled and thinned to the view.
    Within(fn(&Subject, &Window) -> Option<Item>),
}

enum Part {
    Always(Pass),
    Optional(Layer),
    /// A second part of a layer, at another height.
    With(Layer, Pass),
}

/// From the bottom up.
const STACK: &[Part] = &[
    Part::Optional(Layer::Margin),
    Part::Always(ground::FLOOR),
    Part::Always(underlay::PASS),
    Part::With(Layer::Navmesh, mesh_stages::POLYGON_FILL),
    Part::Optional(Layer::Regions),
    Part::Optional(Layer::CutOff),
    Part::Optional(Layer::Searched),
    Part::Optional(Layer::Corridor),
    Part::Optional(Layer::Distance),
    Part::Optional(Layer::WallDistance),
    Part::Optional(Layer::Waiting),
    Part::Optional(Layer::Congestion),
    Part::Optional(Layer::Pressure),
    Part::Optional(Layer::Difference),
    Part::Always(ground::GRID_LINES),
    Part::Always(ground::WALLS),
    Part::Always(markings::FRESH_WALLS),
    Part::Always(markings::LOCKS),
    Part::Always(obstacles::SOLIDS),
    Part::Optional(Layer::Triangles),
    Part::Optional(Layer::Navmesh),
    Part::Optional(Layer::Outlines),
    Part::Optional(Layer::Adjacency),
    Part::Always(landmarks::PASS),
    Part::Optional(Layer::Footprints),
    Part::Optional(Layer::Paths),
    Part::Optional(Layer::Flow),
    Part::Optional(Layer::WallField),
    Part::Optional(Layer::Trails),
    Part::Optional(Layer::Ghosts),
    Part::Optional(Layer::Agents),
    Part::Always(landmarks::DISTANT_EXITS),
    Part::Optional(Layer::Contacts),
    Part::Optional(Layer::Velocities),
    Part::Optional(Layer::Reservations),
    Part::Optional(Layer::Projections),
    Part::Optional(Layer::Detour),
    Part::Optional(Layer::Chains),
    Part::Always(gauges::PASS),
    Part::Optional(Layer::Jams),
    Part::Optional(Layer::PathStatus),
    Part::Optional(Layer::RawPath),
    Part::With(Layer::Paths, paths::SELECTED),
    Part::Always(probe::PASS),
    Part::Always(selection::PASS),
    Part::Optional(Layer::Pushes),
];

/// Everything that an item was made from.
#[derive(PartialEq)]
struct Inputs {
    maze: Same<Maze>,
    underlay: Option<Same<Image>>,
    walls_since: Option<Tick>,
    moment: Option<Same<Moment>>,
    pinned: Option<Same<Moment>>,
    latest: Option<Same<Maze>>,
    jams: Option<Same<[Jam]>>,
    selected: Option<AgentId>,
    probe: Option<Same<Probe>>,
    window: Option<Window>,
    group: GroupId,
    theme: Theme,
}

impl Inputs {
    fn of(pass: Pass, subject: &Subject, window: Window) -> Self {
        let moment = subject.moment.as_ref();
        let is_live = pass.source == Source::Moment;
        Self {
            maze: Same(Arc::clone(&subject.maze)),
            underlay: subject.underlay.clone().map(Same),
            walls_since: moment.map(|moment| subject.maze.walls_since(moment.frame.tick)),
            moment: moment.filter(|_| is_live).cloned().map(Same),
            pinned: subject.pinned.clone().filter(|_| is_live).map(Same),
            latest: subject.latest.clone().filter(|_| is_live).map(Same),
            jams: is_live.then(|| Same(Arc::clone(&subject.jams))),
            selected: subject.look.selected.filter(|_| is_live),
            probe: subject.probe.clone().filter(|_| is_live).map(Same),
            window: matches!(pass.draw, Draw::Within(_)).then_some(window),
            group: subject.look.group,
            theme: subject.look.theme,
        }
    }
}

/// Makes scenes, reusing each item until what it was made from changes.
pub struct SceneBuilder {
    made: [Option<(Inputs, Option<Item>)>; STACK.len()],
}

impl Default for SceneBuilder {
    fn default() -> Self {
        Self { made: [const { None }; STACK.len()] }
    }
}

impl SceneBuilder {
    pub fn build(
        &mut self,
        subject: &Subject,
        camera: Camera,
        pixels_per_point: f32,
        glide: f32,
    ) -> Scene {
        let window = Window::of(&camera, maze_area(&subject.maze));
        let is_on = |layer| subject.layers().any(|shown| shown == layer);
        for (part, made) in STACK.iter().zip(&mut self.made) {
            let pass = match *part {
                Part::Always(pass) => Some(pass),
                Part::Optional(layer) => is_on(layer).then(|| layer.spec().pass),
                Part::With(layer, pass) => is_on(layer).then_some(pass),
            };
            *made = pass.map(|pass| {
                let inputs = Inputs::of(pass, subject, window);
                made.take().filter(|(old, _)| *old == inputs).unwrap_or_else(|| match pass.draw {
                    Draw::Whole(draw) => (inputs, draw(subject)),
                    Draw::Within(draw) => (inputs, draw(subject, &window)),
                })
            });
        }
        let items = self.made.iter().flatten().filter_map(|(_, item)| item.clone()).collect();
        let palette = subject.palette();
        Scene {
            camera,
            pixels_per_point,
            background: palette.canvas,
            rim: palette.floor,
            glide,
            items,
        }
    }
}

/// The text that belongs over a scene.
pub fn maze_labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    gauges::labels(subject, camera)
        .chain(markings::labels(subject, camera))
        .chain(regions::labels(subject, camera))
        .collect()
}

use std::sync::Arc;

use jamscope_engine::diagnosis::{Jam, Together};
use jamscope_engine::maze::{GroupId, Maze, Tick};
use jamscope_engine::models::routing::TravelField;
use jamscope_engine::run::Moment;
use jamscope_engine::sim::AgentId;
use jamscope_formats::{Art, Image};

use super::layer_spec::{Draw, Pass, Redraw, SceneBand};
use super::layers::navmesh::probe;
use super::map::{
    gauges, ground, landmarks, markings, obstacles, selection, storey, targets, towers, underlay,
};
use super::window::Window;
use super::{Label, Layer, Layers, Opacities, Probe, Subject, maze_area};
use crate::render::{Angles, Camera, Lifted, Same, Scene, SceneItem, lift};
use crate::theme::Theme;

/// What is drawn whichever layers are on.
const MAP: [Pass; 16] = [
    storey::STACKED,
    ground::FLOOR,
    storey::FLOOR,
    underlay::PASS,
    ground::GRID_LINES,
    ground::WALLS,
    markings::FRESH_WALLS,
    markings::LOCKS,
    obstacles::SOLIDS,
    towers::PASS,
    landmarks::PASS,
    landmarks::DISTANT_EXITS,
    targets::PASS,
    gauges::PASS,
    probe::PASS,
    selection::PASS,
];

/// Everything that an item was made from.
#[derive(PartialEq)]
struct Inputs {
    maze: Same<Maze>,
    underlay: Option<Same<Image>>,
    art: Option<Same<Art>>,
    walls_since: Option<Tick>,
    /// A sketch lacks the fields that some layers draw.
    lacks_fields: bool,
    field: Option<Same<TravelField>>,
    moment: Option<Same<Moment>>,
    pinned: Option<Same<Moment>>,
    latest: Option<Same<Maze>>,
    jams: Option<Same<[Jam]>>,
    visited_jam: Option<Jam>,
    selected: Option<AgentId>,
    probe: Option<Same<Probe>>,
    window: Option<Window>,
    group: GroupId,
    theme: Theme,
    hidden_categories: u64,
    opacity: u8,
    /// The storey in focus and whether it is seen from above, on a level with height.
    storeys: Option<(usize, bool)>,
    rebakes: usize,
    together: Option<Same<Together>>,
}

impl Inputs {
    fn of(
        (pass, layer): (Pass, Option<Layer>),
        subject: &Subject,
        ground: &Arc<Maze>,
        window: Window,
    ) -> Self {
        let moment = subject.moment.as_ref();
        let is_live = pass.redraw == Redraw::EveryTick;
        Self {
            maze: Same(Arc::clone(if is_live { &subject.maze } else { ground })),
            underlay: subject.underlay.clone().map(Same),
            art: subject.art.clone().map(Same),
            walls_since: moment.map(|moment| moment.frame.walls_since(&subject.maze)),
            lacks_fields: subject.is_sketch() && layer.is_some(),
            field: subject
                .travel_field()
                .filter(|_| pass.redraw == Redraw::AtNewField)
                .cloned()
                .map(Same),
            moment: moment.filter(|_| is_live).cloned().map(Same),
            pinned: subject.pinned.clone().filter(|_| is_live).map(Same),
            latest: subject.latest.clone().filter(|_| is_live).map(Same),
            jams: is_live.then(|| Same(Arc::clone(&subject.jams))),
            visited_jam: subject.visited_jam.clone().filter(|_| is_live),
            selected: subject.look.selected.filter(|_| is_live),
            probe: subject.probe.clone().filter(|_| is_live).map(Same),
            window: matches!(pass.draw, Draw::Within(_)).then_some(window),
            storeys: subject.stack().map(|stack| (stack.view.storey, stack.is_top_down())),
            together: subject.together.clone().filter(|_| is_live).map(Same),
            rebakes: subject.maze.rebakes().take_while(|&tick| tick <= subject.tick()).count(),
            group: subject.look.group,
            theme: subject.look.theme,
            hidden_categories: if is_live { subject.look.hidden_categories } else { 0 },
            opacity: layer.map_or(Opacities::FULL, |layer| subject.look.opacities.of(layer)),
        }
    }
}

/// Makes scenes, reusing each item until what it was made from changes.
pub struct SceneBuilder {
    /// Every pass from the bottom up, with the layer that switches it on.
    stack: Vec<(Pass, Option<Layer>)>,
    made: Vec<Option<(Inputs, Lifted)>>,
    /// The maze, as it was before a live take made it grow by ticks alone.
    ground: Option<Arc<Maze>>,
}

impl Default for SceneBuilder {
    fn default() -> Self {
        let passes =
            |&layer: &Layer| layer.spec().passes.iter().map(move |&pass| (pass, Some(layer)));
        let mut stack = Vec::from(MAP.map(|pass| (pass, None)));
        stack.extend(Layer::ALL.iter().flat_map(passes));
        stack.sort_by_key(|(pass, _)| pass.height);
        Self { made: stack.iter().map(|_| None).collect(), stack, ground: None }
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
        // The walls are fainter over art, but not over art that is switched off.
        let is_art_hidden = subject.art.is_some() && !subject.look.layers.contains(Layer::TileArt);
        let bare = is_art_hidden.then(|| Subject { art: None, ..subject.clone() });
        let subject = bare.as_ref().unwrap_or(subject);
        let visible =
            subject.stack().map_or(camera.visible(), |stack| stack.cells_in(camera.visible()));
        let window = Window::of(&camera, visible, maze_area(&subject.maze));
        let is_same_ground = |ground: &Arc<Maze>| {
            Arc::ptr_eq(ground, &subject.maze)
                || ground.edits().len() == subject.maze.edits().len()
                    && subject.maze.grows_from(ground)
        };
        let ground = self.ground.take().filter(is_same_ground).unwrap_or(Arc::clone(&subject.maze));
        let ground = self.ground.insert(ground);
        let shown: Layers = subject.layers().collect();
        for (&(pass, layer), made) in self.stack.iter().zip(&mut self.made) {
            *made = layer.is_none_or(|layer| shown.contains(layer)).then(|| {
                let inputs = Inputs::of((pass, layer), subject, ground, window);
                made.take().filter(|(old, _)| *old == inputs).unwrap_or_else(|| {
                    let opacity = f32::from(inputs.opacity) / f32::from(Opacities::FULL);
                    (inputs, make(pass, subject, &window, opacity))
                })
            });
        }
        // Each storey is drawn whole, over those below it. Findings come over them all.
        let made = self.stack.iter().zip(&self.made).flat_map(|((pass, _), made)| {
            let parts = made.iter().flat_map(|(_, parts)| parts);
            parts
                .map(|(storey, item)| ((pass.height >= SceneBand::Findings, *storey), item.clone()))
        });
        let mut made = Vec::from_iter(made);
        made.sort_by_key(|(order, _)| *order);
        let items = made.into_iter().map(|(_, item)| item).collect();
        let palette = subject.palette();
        Scene {
            camera,
            angles: subject.stack().map_or(Angles::ABOVE, |stack| stack.view.angles),
            pixels_per_point,
            background: palette.canvas,
            rim: palette.floor,
            glide,
            items,
        }
    }
}

fn make(pass: Pass, subject: &Subject, window: &Window, opacity: f32) -> Lifted {
    let flat = match pass.draw {
        Draw::Whole(draw) => draw(subject),
        Draw::Within(draw) => draw(subject, window),
        Draw::Stacked(draw) => {
            return subject.stack().map_or(Vec::new(), |stack| draw(subject, stack));
        }
    };
    let Some(flat) = flat else { return Vec::new() };
    let Some(stack) = subject.stack() else { return vec![(0, flat.faded(opacity))] };
    let within =
        if matches!(pass.draw, Draw::Within(_)) { window.area } else { maze_area(&subject.maze) };
    let show = |(storey, item): (usize, SceneItem)| match stack.opacities(storey)[1] {
        0.0 => None,
        _ if pass.height >= SceneBand::Findings && !stack.is_top_down() => {
            Some((storey, item.faded(opacity).in_front()))
        }
        own => Some((storey, item.faded(opacity * own))),
    };
    lift(&flat, &stack, within).into_iter().filter_map(show).collect()
}

/// The text that belongs over a scene.
pub fn maze_labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    // The regions' layer names every region, the designer's included.
    let names = subject
        .layers()
        .all(|layer| layer != Layer::Regions)
        .then(|| markings::labels(subject, camera));
    gauges::labels(subject, camera)
        .chain(names.into_iter().flatten())
        .chain(subject.layers().flat_map(|layer| (layer.spec().labels)(subject, camera)))
        .collect()
}

//! Every agent's smoothed path, and its status.

use egui::Color32;
use glam::DVec2;
use jamscope_engine::maze::Model;
use jamscope_engine::models::navmesh::{AgentPath, Mesh, Path, PathNode, PathStatus};
use jamscope_engine::sim::AgentView;

use super::path_stages::Query;
use super::polyline;
use crate::describe;
use crate::render::{Glyph, Mark, SceneItem};
use crate::theme::Palette;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch};

/// A crowd's paths lie on top of each other, so more than this many add nothing.
const MOST_PATHS: usize = 1500;
/// In 3D each is cut into short pieces that follow the floor, which costs more.
const MOST_LIFTED_PATHS: usize = 400;

pub const PATHS: LayerSpec = LayerSpec {
    title: "Smoothed paths",
    help: "What is left of each agent's path after the funnel.",
    legend: |subject| {
        let palette = subject.palette();
        Legend::Keys(vec![
            Key::new(Swatch::Line, palette.moving.gamma_multiply(0.6), "Ahead"),
            Key::new(Swatch::Line, palette.contact, "Selected"),
        ])
    },
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::H,
    is_shifted: true,
    starts_on: true,
    passes: &[Pass::new(SceneBand::Landmarks, Redraw::EveryTick, Draw::Within(paths)), SELECTED],
    ..LayerSpec::PLAIN
};

/// The selected agent's path goes over the crowd, and the rest under it.
const SELECTED: Pass = Pass::new(SceneBand::Findings, Redraw::EveryTick, Draw::Whole(selected));

pub const STATUS: LayerSpec = LayerSpec {
    title: "Path status",
    help: "A ring round each agent, coloured by the state of its path.",
    legend: |subject| {
        let key = |status| {
            Key::new(
                Swatch::Glyph(Glyph::Ring),
                path_status_colour(status, subject.palette()),
                describe::path_status(status),
            )
        };
        Legend::Keys(PathStatus::ALL.map(key).into())
    },
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::Num4,
    passes: &[Pass::new(SceneBand::Findings, Redraw::EveryTick, Draw::Within(statuses))],
    ..LayerSpec::PLAIN
};

fn path_status_colour(status: PathStatus, palette: &Palette) -> Color32 {
    match status {
        PathStatus::Calculating => palette.contact,
        PathStatus::Active => palette.moving,
        PathStatus::Completed => palette.exits[0],
        PathStatus::Invalidated => palette.stalled,
        PathStatus::NoPath => palette.unreachable,
        PathStatus::Failed => palette.ink,
    }
}

fn with_paths(subject: &Subject) -> Option<impl Iterator<Item = (&AgentView, &AgentPath)>> {
    let pairs = subject.agents().iter().zip(subject.navmesh()?.paths());
    Some(pairs.filter_map(|(agent, path)| Some((agent, path.as_ref()?))))
}

fn paths(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (palette, count) = (subject.palette(), subject.agents().len());
    let colour = palette.moving.gamma_multiply((2.2 / (count as f32).sqrt()).clamp(0.1, 0.6));
    let (mut marks, most) =
        (Vec::new(), if subject.stack().is_some() { MOST_LIFTED_PATHS } else { MOST_PATHS });
    for (agent, own) in with_paths(subject)?.step_by(count.div_ceil(most).max(1)) {
        let Some(path) = own.path.as_ref().filter(|_| own.status == PathStatus::Active) else {
            continue;
        };
        let ahead = path.on_sheets(
            subject.navmesh()?.mesh(agent.group)?,
            own.next,
            Some(agent.next.as_dvec2()),
        );
        let points = Vec::from_iter(ahead.iter().map(|at| at.as_vec2()));
        let legs = points.windows(2).filter(|leg| window.meets(leg[0], leg[1]));
        marks.extend(legs.map(|leg| Mark::line(leg[0], leg[1], 0.0, colour)));
    }

    Some(marks.into_iter().collect())
}

fn selected(subject: &Subject) -> Option<SceneItem> {
    let query = Query::of(subject).filter(|_| subject.probe.is_none())?;
    Some(highlighted(query.path?, query.mesh, subject.palette()).collect())
}

pub fn highlighted(path: &Path, mesh: &Mesh, palette: &Palette) -> impl Iterator<Item = Mark> {
    let way = path.on_sheets(mesh, 0, None);
    let bend = |node: &PathNode| {
        DVec2::from(node.position)
            + mesh.polygon(node.polygon).map_or(DVec2::ZERO, |own| own.sheet())
    };
    let bends = path.nodes().iter().map(move |node| {
        Mark::glyph(Glyph::Disc, bend(node).as_vec2(), 0.0, palette.contact).at_least(3.0)
    });
    let [casing, line] = [(palette.floor, 4.4), (palette.contact, 2.2)]
        .map(|(colour, width)| polyline(&way, colour, width));
    casing.into_iter().chain(line).chain(bends)
}

fn statuses(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let mut is_shown = window.thinner(4.0);
    let rings =
        with_paths(subject)?.filter(|(agent, _)| is_shown(agent.position)).map(|(agent, own)| {
            let colour = path_status_colour(own.status, subject.palette());
            Mark::glyph(Glyph::Ring, agent.position, agent.radius + 0.13, colour)
                .gliding_to(agent.next)
                .at_least(3.5)
        });
    Some(rings.collect())
}

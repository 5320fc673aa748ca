//! What lies on an agent's way, and that way as a whole.

use glam::Vec2;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{FeatureKind, Link, Maze, MovingTarget};

use crate::render::{Camera, Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::map::landmarks::exit_colour;
use crate::views::{Key, Label, Legend, Subject, Swatch, narrow};
use crate::{describe, routes};

pub const CHECKPOINTS: LayerSpec = LayerSpec {
    title: "Checkpoints",
    help: "The cells that each group visits in order, in the colour of its exits.",
    legend: |subject| {
        Legend::one(
            Swatch::Glyph(Glyph::Ring),
            exit_colour(subject.look.group, subject.palette()),
            "Visited in order",
        )
    },
    shown_for: ShownFor::Rules(|maze| maze.ever_has(FeatureKind::Checkpoint)),
    key: egui::Key::Num3,
    starts_on: true,
    passes: &[Pass::new(SceneBand::Landmarks, Redraw::AtEdits, Draw::Whole(checkpoints))],
    labels: checkpoint_labels,
    ..LayerSpec::PLAIN
};

pub const LINKS: LayerSpec = LayerSpec {
    title: "Links",
    help: "Ladders, jumps and teleports, with the time that each takes.",
    legend: |subject| Legend::one(Swatch::Arrow, subject.palette().normal, "From end to end"),
    shown_for: ShownFor::Rules(|maze| maze.ever_has(FeatureKind::Link)),
    key: egui::Key::Num4,
    starts_on: true,
    passes: &[Pass::new(SceneBand::Landmarks, Redraw::AtEdits, Draw::Whole(links))],
    labels: link_labels,
    ..LayerSpec::PLAIN
};

pub const TARGETS: LayerSpec = LayerSpec {
    title: "Moving targets",
    help: "The point that a group follows, and the path that it walks. The move tool drags it.",
    legend: |subject| {
        let ink = subject.palette().ink;
        Legend::Keys(vec![
            Key::new(Swatch::Glyph(Glyph::Diamond), ink, "Target"),
            Key::new(Swatch::Line, ink.gamma_multiply(0.4), "Its path"),
        ])
    },
    shown_for: ShownFor::Rules(|maze| maze.ever_has(FeatureKind::Target)),
    key: egui::Key::Num5,
    starts_on: true,
    passes: &[Pass::new(SceneBand::Findings, Redraw::EveryTick, Draw::Whole(targets))],
    ..LayerSpec::PLAIN
};

pub const ROUTES: LayerSpec = LayerSpec {
    title: "Spawners' routes",
    help: "Where an agent of each spawner's first wave walks when nobody is in its way. Setup has the lengths.",
    legend: |subject| Legend::one(Swatch::Line, subject.palette().spawner, "Where they walk"),
    shown_for: ShownFor::Rules(has_routes_to_shape),
    key: egui::Key::Num6,
    starts_on: true,
    passes: &[Pass::new(SceneBand::UnderAgents, Redraw::AtEdits, Draw::Whole(draw_routes))],
    ..LayerSpec::PLAIN
};

/// A route to a target would be out of date at its next step.
fn has_routes_to_shape(maze: &Maze) -> bool {
    use FeatureKind::*;
    maze.spawners().len() > 0
        && maze.recording().is_none()
        && !maze.ever_has(Target)
        && [Tower, Zone, Checkpoint, Link].into_iter().any(|kind| maze.ever_has(kind))
}

fn centre(cell: Cell) -> Vec2 {
    cell.centre()
}

fn checkpoints(subject: &Subject) -> Option<SceneItem> {
    let now = subject.now();
    let marks = now.groups_with_ids().flat_map(|(id, group)| {
        // Each group's is a little smaller, so that a shared one shows all.
        let (colour, radius) =
            (exit_colour(id, subject.palette()), 0.62 - 0.14 * (id.index() % 3) as f32);
        group.checkpoints().iter().map(move |&cell| {
            Mark::glyph(Glyph::Ring, centre(cell), radius, colour).at_least(9.0 * radius)
        })
    });
    Some(marks.collect())
}

fn checkpoint_labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    let now = subject.now();
    let places = now.groups().iter().flat_map(|group| (1..).zip(group.checkpoints()));
    super::labels(
        places.map(|(number, &cell): (u32, _)| (centre(cell), number.to_string())),
        0.65,
        subject,
        camera,
    )
}

fn links(subject: &Subject) -> Option<SceneItem> {
    let colour = subject.palette().normal;
    let marks = |link: &Link| {
        let [from, to] = [link.from, link.to].map(centre);
        let step = (to - from).normalize();
        let head = |tip: Vec2, step: Vec2| {
            Mark::arrow(tip - 1.1 * step, tip - 0.3 * step, 0.14, colour).at_least(0.8)
        };
        let pad = |at| Mark::glyph(Glyph::Ring, at, 0.42, colour).at_least(3.0);
        let line = Mark::line(from + 0.4 * step, to - 0.4 * step, 0.07, colour.gamma_multiply(0.6));
        [line, pad(from), pad(to), head(to, step)]
            .into_iter()
            .chain(link.two_way.then(|| head(from, -step)))
    };
    Some(subject.now().links().iter().flat_map(marks).collect())
}

fn link_labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    let place =
        |link: &Link| (centre(link.from).midpoint(centre(link.to)), describe::link_time(link));
    super::labels(subject.now().links().iter().map(place), 0.3, subject, camera)
}

fn targets(subject: &Subject) -> Option<SceneItem> {
    let (palette, tick) = (subject.palette(), subject.tick());
    let marks = |target: &MovingTarget| {
        let [here, next] =
            [tick, tick + 1].map(|tick| narrow(target.position(subject.maze.ms_at(tick))));
        let leg = |ends: &[Cell]| {
            Mark::line(centre(ends[0]), centre(ends[1]), 0.06, palette.ink.gamma_multiply(0.4))
                .at_least(0.6)
        };
        let marker = [(0.75, palette.canvas), (0.55, palette.ink)].map(|(radius, colour)| {
            Mark::glyph(Glyph::Diamond, here, radius, colour)
                .gliding_to(next)
                .at_least(11.0 * radius)
        });
        Vec::from_iter(target.path.windows(2).map(leg).chain(marker))
    };
    Some(subject.now().moving_targets().iter().flat_map(marks).collect())
}

fn draw_routes(subject: &Subject) -> Option<SceneItem> {
    let (routes, colour) =
        (routes::of_spawners(&subject.maze, subject.tick()), subject.palette().spawner);
    let steps = routes.iter().flat_map(|route| &route.way).flat_map(|way| way.points.windows(2));
    Some(steps.map(|ends| Mark::line(ends[0], ends[1], 0.08, colour).at_least(0.6)).collect())
}

//! The lines, circles and labels that a game draws.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;
use jamscope_engine::recording::{Drawing, Figure};

use super::recorded::colour;
use crate::describe;
use crate::render::{Camera, Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Emphasis, Key, Label, Legend, Subject, Swatch, narrow};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Game's drawings",
    help: "The lines, circles and labels that the game drew at this tick, by category.",
    legend: |subject| {
        let shown = keys(subject).into_iter().enumerate().filter(|key| is_shown(subject, key.0));
        Legend::Keys(shown.map(|(_, key)| key).collect())
    },
    shown_for: ShownFor::Recordings(|summary| !summary.categories.is_empty()),
    key: egui::Key::K,
    is_shifted: true,
    starts_on: true,
    passes: &[Pass::new(SceneBand::OverAgents, Redraw::EveryTick, Draw::Within(draw))],
    labels,
    ..LayerSpec::PLAIN
};

const CIRCLE_SIDES: u8 = 48;
const WIDTH: f32 = 0.08;
const MOST_LABELS: usize = 200;

/// One for each category.
pub fn keys(subject: &Subject) -> Vec<Key> {
    let categories =
        subject.maze.recording().map(|recorded| &recorded.recording.details().categories);
    let key = |(index, name): (usize, &Arc<str>)| {
        Key::new(Swatch::Line, colour(subject, index), describe::short(name))
    };
    categories.into_iter().flatten().enumerate().map(key).collect()
}

pub fn is_shown(subject: &Subject, category: usize) -> bool {
    subject.look.hidden_categories >> category & 1 == 0
}

fn shown(subject: &Subject) -> impl Iterator<Item = Drawing> {
    let all = subject.maze.recording().map(|recorded| recorded.drawings(subject.tick()));
    all.into_iter().flatten().filter(|drawing| is_shown(subject, drawing.category))
}

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let mut marks = Vec::new();
    for Drawing { category, figure, .. } in shown(subject) {
        let colour = colour(subject, category);
        let points: Vec<_> = match figure {
            Figure::Line(points) => points.iter().copied().map(narrow).collect(),
            Figure::Circle(centre, radius) => {
                let turn = |side| Vec2::from_angle(TAU * f32::from(side) / f32::from(CIRCLE_SIDES));
                (0..=CIRCLE_SIDES).map(|side| narrow(centre) + turn(side) * radius as f32).collect()
            }
            Figure::Label(at, _) => {
                marks.push(Mark::glyph(Glyph::Disc, narrow(at), WIDTH, colour).at_least(2.0));
                continue;
            }
        };
        let legs = points.windows(2).filter(|leg| window.meets(leg[0], leg[1]));
        marks.extend(legs.map(|leg| Mark::line(leg[0], leg[1], WIDTH, colour).at_least(0.75)));
    }
    Some(marks.into_iter().collect())
}

fn labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    let label = |drawing: Drawing| match drawing.figure {
        Figure::Label(at, text) if subject.shows(camera, narrow(at)) => Some(Label {
            text: describe::shortened(&text, 60),
            at: subject.to_viewport(camera, narrow(at)),
            clearance: 4.0,
            emphasis: Emphasis::Map,
            opacity: 1.0,
        }),
        _ => None,
    };
    shown(subject).filter_map(label).take(MOST_LABELS).collect()
}

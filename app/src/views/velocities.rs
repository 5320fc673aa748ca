use glam::Vec2;

use super::{
    Key, Legend, Subject, Swatch,
    builder::{Draw, Pass, Source},
    layer::LayerSpec,
    window::Window,
};
use crate::render::{Item, Mark};

pub(super) const LAYER: LayerSpec = LayerSpec {
    title: "Velocities",
    help: "Where each unit would be in a quarter of a second, at its present velocity.",
    legend,
    pass: Pass { source: Source::Moment, draw: Draw::Within(draw) },
};

const AHEAD_MS: f32 = 250.0;

fn draw(subject: &Subject, window: &Window) -> Option<Item> {
    let ticks_ahead = AHEAD_MS / subject.maze.settings().tick_ms() as f32;
    let mut is_shown = window.thinner(5.0);
    let arrows =
        subject.agents().iter().filter(|agent| is_shown(agent.position)).filter_map(|agent| {
            let from = Vec2::from(agent.position);
            let travel = (Vec2::from(agent.next) - from) * ticks_ahead;
            (travel.length() * window.zoom > 2.0)
                .then(|| Mark::arrow(from, from + travel, 0.05, subject.palette().ink))
        });
    Some(arrows.collect())
}

fn legend(subject: &Subject) -> Legend {
    Legend::Keys(vec![Key::new(
        Swatch::Arrow,
        subject.palette().ink,
        format!("Travel in {} s", AHEAD_MS / 1000.0),
    )])
}

use egui::Color32;
use glam::Vec2;

use super::{
    Key, Legend, Subject, Swatch,
    builder::{Draw, Pass, Source},
    layer::LayerSpec,
    window::Window,
};
use crate::render::{Item, Mark};

pub(super) const LAYER: LayerSpec = LayerSpec {
    title: "Reservations",
    help: "The cell that each moving agent has claimed for the next tick.",
    legend,
    pass: Pass { source: Source::Moment, draw: Draw::Within(draw) },
};

fn colour(subject: &Subject) -> Color32 {
    subject.palette().ink.gamma_multiply(0.8)
}

fn draw(subject: &Subject, window: &Window) -> Option<Item> {
    let mut is_shown = window.thinner(5.0);
    let movers = subject.agents().iter().filter(|agent| agent.next != agent.position);
    let marks = movers.filter(|agent| is_shown(agent.next)).flat_map(|agent| {
        let (from, to) = (Vec2::from(agent.position), Vec2::from(agent.next));
        [
            Mark::frame(to - 0.44, to + 0.44, 0.04, colour(subject).gamma_multiply(0.6)),
            Mark::arrow(from.lerp(to, 0.2), from.lerp(to, 0.85), 0.08, colour(subject)),
        ]
    });
    Some(marks.collect())
}

fn legend(subject: &Subject) -> Legend {
    Legend::Keys(vec![
        Key::new(Swatch::Frame, colour(subject), "Reserved cell"),
        Key::new(Swatch::Arrow, colour(subject), "By whom"),
    ])
}

use egui::Color32;
use jamscope_engine::maze::Model;

use crate::render::{Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Reservations",
    help: "The cell that each moving agent has claimed for the next tick.",
    legend,
    shown_for: ShownFor::Models(&[Model::Grid]),
    key: egui::Key::Num6,
    passes: &[Pass::new(SceneBand::OverAgents, Redraw::EveryTick, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

fn colour(subject: &Subject) -> Color32 {
    subject.palette().ink.gamma_multiply(0.8)
}

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let mut is_shown = window.thinner(5.0);
    let movers = subject.agents().iter().filter(|agent| agent.next != agent.position);
    let marks = movers.filter(|agent| is_shown(agent.next)).flat_map(|agent| {
        let (from, to) = (agent.position, agent.next);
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

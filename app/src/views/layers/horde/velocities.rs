use jamscope_engine::maze::Model;

use crate::render::{Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Velocities",
    help: "Where each agent would be in a quarter of a second, at its present velocity.",
    legend,
    shown_for: ShownFor::Models(&[Model::Horde]),
    key: egui::Key::Num0,
    passes: &[Pass::new(SceneBand::OverAgents, Redraw::EveryTick, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

const AHEAD_MS: f32 = 250.0;

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let ticks_ahead = AHEAD_MS / subject.maze.settings().tick_ms() as f32;
    let mut is_shown = window.thinner(5.0);
    let arrows =
        subject.agents().iter().filter(|agent| is_shown(agent.position)).filter_map(|agent| {
            let from = agent.position;
            let travel = (agent.next - from) * ticks_ahead;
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

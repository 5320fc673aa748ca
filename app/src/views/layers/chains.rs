use std::collections::HashSet;

use jamscope_engine::sim::AgentView;

use crate::render::{Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Waiting chains",
    help: "An arrow from each agent that is held up to the one in its way. Follow them to the cause.",
    legend,
    shown_for: ShownFor::EveryRun,
    key: egui::Key::H,
    passes: &[Pass::new(SceneBand::OverAgents, Redraw::EveryTick, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (frame, palette) = (&subject.moment.as_ref()?.frame, subject.palette());
    let holder = |agent: &AgentView| frame.agent(agent.blocker?);
    let arrow = |from: &AgentView, to: &AgentView, width, colour| {
        Mark::arrow(from.position, from.position.lerp(to.position, 0.9), width, colour)
    };
    let (mut marks, mut is_shown, mut heads) = (Vec::new(), window.thinner(7.0), HashSet::new());
    for (agent, other) in frame.agents.iter().filter_map(|agent| Some((agent, holder(agent)?))) {
        if is_shown(agent.position) {
            marks.push(arrow(agent, other, 0.07, palette.ink.gamma_multiply(0.85)));
            let head =
                Mark::glyph(Glyph::Ring, other.position, other.radius + 0.12, palette.search);
            marks.extend((other.blocker.is_none() && heads.insert(other.id)).then_some(head));
        }
    }
    let mut seen = HashSet::new();
    let chain = std::iter::successors(subject.selected_agent(), |agent| holder(agent))
        .take_while(|agent| seen.insert(agent.id));
    marks.extend(chain.filter_map(|agent| {
        Some(arrow(agent, holder(agent)?, 0.14, palette.contact).at_least(1.0))
    }));
    Some(marks.into_iter().collect())
}

fn legend(subject: &Subject) -> Legend {
    let palette = subject.palette();
    Legend::Keys(vec![
        Key::new(Swatch::Arrow, palette.ink, "Waits on"),
        Key::new(Swatch::Glyph(Glyph::Ring), palette.search, "Head"),
        Key::new(Swatch::Arrow, palette.contact, "Selected chain"),
    ])
}

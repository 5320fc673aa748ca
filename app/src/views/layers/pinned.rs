//! The pinned run, laid over the current one.

use std::sync::Arc;

use egui::Color32;
use jamscope_engine::geometry::Cell;
use jamscope_engine::run::Moment;

use crate::describe;
use crate::render::{Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::subject::corner;
use crate::views::window::Window;
use crate::views::{Key, Legend, Ramp, Subject, Swatch, maze_area};

pub const GHOSTS: LayerSpec = LayerSpec {
    title: "Ghosts",
    help: "Where the pinned run's agents are at the same moment, and the cells that differ.",
    legend: |subject| {
        let changed = Key::new(Swatch::Frame, subject.palette().contact, "Changed cell");
        Legend::Keys(vec![
            Key::new(Swatch::Glyph(Glyph::Ring), ghost_colour(subject), "Pinned agent"),
            changed,
        ])
    },
    shown_for: ShownFor::PinnedRun,
    is_shifted: true,
    key: egui::Key::G,
    starts_on: true,
    passes: &[Pass::new(SceneBand::UnderAgents, Redraw::EveryTick, Draw::Within(ghosts))],
    ..LayerSpec::PLAIN
};

pub const DIFFERENCE: LayerSpec = LayerSpec {
    title: "Difference in waiting",
    help: "How much less or more agents have waited on each cell than in the pinned run, up to this moment.",
    legend: |subject| {
        let top = describe::decimal((f64::from(top_ms(subject)) / 1000.0).round());
        Legend::Scale {
            ramp: Ramp::difference(subject.look.theme),
            low: format!("−{top} s"),
            high: format!("+{top} s"),
            unit: "less or more".into(),
        }
    },
    shown_for: ShownFor::PinnedRun,
    is_shifted: true,
    key: egui::Key::D,
    is_heatmap: true,
    passes: &[Pass::new(SceneBand::Crowding, Redraw::EveryTick, Draw::Whole(difference))],
    ..LayerSpec::PLAIN
};

fn ghost_colour(subject: &Subject) -> Color32 {
    subject.palette().ink.gamma_multiply(0.45)
}

fn ghosts(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (pinned, walls, mut is_shown) =
        (&subject.pinned.as_ref()?.frame, subject.walls(), window.thinner(3.0));
    let agents = pinned.agents.iter().filter(|agent| is_shown(agent.position));
    let mut marks: Vec<_> = agents
        .map(|agent| {
            Mark::glyph(Glyph::Ring, agent.position, agent.radius * 0.9, ghost_colour(subject))
                .at_least(1.0)
        })
        .collect();
    if !Arc::ptr_eq(&walls, &pinned.walls) {
        let mut is_shown = window.thinner(4.0);
        let changed = window
            .blocks(maze_area(&subject.maze), 1)
            .filter(|&cell| walls.get(cell) != pinned.walls.get(cell) && is_shown(cell.centre()));
        marks.extend(changed.map(|cell| {
            Mark::frame(corner(cell), corner(cell) + 1.0, 0.1, subject.palette().contact)
                .at_least(1.0)
        }));
    }
    Some(marks.into_iter().collect())
}

fn milliseconds(moment: &Moment, ticks: u32) -> f32 {
    ticks as f32 * moment.maze.settings().tick_ms() as f32
}

fn top_ms(subject: &Subject) -> f32 {
    subject
        .moment
        .iter()
        .chain(&subject.pinned)
        .map(|moment| milliseconds(moment, moment.waiting.heat().peak()))
        .fold(1000.0, f32::max)
}

fn difference(subject: &Subject) -> Option<SceneItem> {
    let both = [subject.moment.clone()?, subject.pinned.clone()?];
    let (ramp, top) = (Ramp::difference(subject.look.theme), top_ms(subject));
    Some(subject.field(move |cell: Cell| {
        let [now, before] =
            both.each_ref().map(|moment| milliseconds(moment, moment.waiting.heat().get(cell)));
        if now == before { Color32::TRANSPARENT } else { ramp.at(0.5 + (now - before) / top / 2.0) }
    }))
}

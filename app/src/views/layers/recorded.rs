//! What a recording says of its agents beside their positions.

use std::sync::Arc;

use egui::Color32;
use jamscope_engine::recording::{DetailSummary, Details};
use jamscope_engine::sim::AgentView;

use crate::describe;
use crate::render::{Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch};

pub const STATES: LayerSpec = LayerSpec {
    title: "Recorded states",
    help: "Colours each agent by the word in the recording's `state` column.",
    legend: |subject| legend(subject, Glyph::Disc, |summary| &summary.states),
    shown_for: ShownFor::Recordings(|summary| !summary.states.is_empty()),
    key: egui::Key::T,
    is_shifted: true,
    passes: &[Pass::new(SceneBand::OverAgents, Redraw::EveryTick, Draw::Within(draw_states))],
    ..LayerSpec::PLAIN
};

pub const GROUPS: LayerSpec = LayerSpec {
    title: "Recorded groups",
    help: "Rings each agent in the colour of the recording's `group` column.",
    legend: |subject| legend(subject, Glyph::Ring, |summary| &summary.groups),
    shown_for: ShownFor::Recordings(|summary| !summary.groups.is_empty()),
    key: egui::Key::U,
    is_shifted: true,
    passes: &[Pass::new(SceneBand::OverAgents, Redraw::EveryTick, Draw::Within(draw_groups))],
    ..LayerSpec::PLAIN
};

pub const GOALS: LayerSpec = LayerSpec {
    title: "Recorded goals",
    help: "A line from each agent to where its game says that it is going.",
    legend: |subject| Legend::one(Swatch::Line, subject.palette().search, "To its goal"),
    shown_for: ShownFor::Recordings(|summary| summary.has_goals),
    key: egui::Key::Y,
    is_shifted: true,
    passes: &[Pass::new(SceneBand::UnderAgents, Redraw::EveryTick, Draw::Within(draw_goals))],
    ..LayerSpec::PLAIN
};

pub const PATHS: LayerSpec = LayerSpec {
    title: "Recorded paths",
    help: "The path that the game last gave each agent, or only the selected one.",
    legend: |subject| Legend::one(Swatch::Line, subject.palette().normal, "Its game's path"),
    shown_for: ShownFor::Recordings(|summary| summary.has_paths),
    key: egui::Key::I,
    is_shifted: true,
    passes: &[Pass::new(SceneBand::UnderAgents, Redraw::EveryTick, Draw::Within(draw_paths))],
    ..LayerSpec::PLAIN
};

type Words = fn(&DetailSummary) -> &Vec<Arc<str>>;

/// Words beyond the palette share one colour, since a colour used twice would mislead.
pub(super) fn colour(subject: &Subject, index: usize) -> Color32 {
    subject.palette().regions.get(index).copied().unwrap_or(subject.palette().weak_text)
}

fn legend(subject: &Subject, glyph: Glyph, words: Words) -> Legend {
    let words =
        subject.maze.recording().map_or(&[][..], |recorded| words(recorded.recording.details()));
    let own_colours = subject.palette().regions.len();
    let others = (words.len() > own_colours + 1)
        .then(|| describe::count((words.len() - own_colours) as u64, "other"));
    let shown = if others.is_some() { own_colours } else { words.len() };
    let labels = words[..shown].iter().map(|word| describe::short(word)).chain(others);
    let key = |(index, label)| Key::new(Swatch::Glyph(glyph), colour(subject, index), label);
    Legend::Keys(labels.enumerate().map(key).collect())
}

/// The marks of the agents in view, from each one's details.
fn draw<M: IntoIterator<Item = Mark>>(
    subject: &Subject,
    window: &Window,
    marks: impl Fn(&AgentView, Details, &DetailSummary) -> M,
) -> Option<SceneItem> {
    let (recorded, mut is_shown) = (subject.maze.recording()?, window.thinner(1.5));
    let shown = subject.agents().iter().filter(|agent| is_shown(agent.position));
    let summary = recorded.recording.details();
    Some(
        shown
            .flat_map(|agent| marks(agent, recorded.details(agent.id, subject.tick()), summary))
            .collect(),
    )
}

fn draw_states(subject: &Subject, window: &Window) -> Option<SceneItem> {
    draw(subject, window, |agent, details, summary| {
        let colour = colour(subject, summary.states.binary_search(&details.state?).ok()?);
        Some(
            Mark::glyph(Glyph::Disc, agent.position, agent.radius, colour)
                .gliding_to(agent.next)
                .at_least(1.0),
        )
    })
}

fn draw_groups(subject: &Subject, window: &Window) -> Option<SceneItem> {
    draw(subject, window, |agent, details, summary| {
        let colour = colour(subject, summary.groups.binary_search(&details.group?).ok()?);
        Some(
            Mark::glyph(Glyph::Ring, agent.position, agent.radius + 0.14, colour)
                .gliding_to(agent.next)
                .at_least(2.0),
        )
    })
}

fn draw_goals(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let colour = subject.palette().search;
    let recorded = subject.maze.recording()?;
    draw(subject, window, |agent, _, _| {
        let marks = |goal| {
            [
                Mark::line(agent.position, goal, 0.05, colour.gamma_multiply(0.5)),
                Mark::glyph(Glyph::Ring, goal, 0.25, colour),
            ]
        };
        recorded
            .goal_of(agent.id, subject.tick())
            .map(|goal| marks(subject.maze.on_sheet(goal).as_vec2()))
            .into_iter()
            .flatten()
    })
}

fn draw_paths(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (recorded, selected) = (subject.maze.recording()?, subject.look.selected);
    // Laying a path over storeys takes time, and a crowd's paths hide each other.
    let every = if subject.maze.sheets().are_several() {
        1 + subject.agents().len() as u32 / 60
    } else {
        1
    };
    let (width, opacity) = if selected.is_some() { (0.1, 1.0) } else { (0.05, 0.45) };
    let colour = subject.palette().normal.gamma_multiply(opacity);
    draw(subject, window, |agent, _, _| {
        let is_wanted = selected.map_or(agent.id.0 % every == 0, |id| id == agent.id);
        let path = if is_wanted { recorded.path_of(agent.id, subject.tick()) } else { Vec::new() };
        let path = subject.draped(recorded.position(agent.id, subject.tick()), path);
        Vec::from_iter(path.windows(2).map(|leg| Mark::line(leg[0], leg[1], width, colour)))
    })
}

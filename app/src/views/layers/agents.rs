use egui::Color32;
use jamscope_engine::maze::{FeatureKind, GroupId};
use jamscope_engine::sim::{AgentView, Status};

use super::crowd_texture;
use crate::describe;
use crate::render::{Glyph, Mark, SceneItem};
use crate::theme::Palette;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::map::landmarks::group_glyph;
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Agents",
    help: "Each agent, coloured by what it does between this tick and the next.",
    legend,
    shown_for: ShownFor::EveryRun,
    key: egui::Key::Num1,
    starts_on: true,
    passes: &[Pass {
        height: SceneBand::Agents,
        redraw: Redraw::EveryTick,
        draw: Draw::Within(|subject, window| {
            crowd_texture::draw(subject, window).or_else(|| draw(subject, window))
        }),
    }],
    ..LayerSpec::PLAIN
};

pub fn status_colour(status: Status, palette: &Palette) -> Color32 {
    match status {
        Status::Detouring | Status::Oscillating | Status::Circling => palette.detouring,
        Status::Stalled => palette.stalled,
        Status::Unreachable => palette.unreachable,
        Status::Frozen => palette.frozen,
        Status::Parked => palette.exits[1],
        Status::OnLink => palette.normal,
        Status::Leaving => palette.moving.gamma_multiply(0.45),
        Status::Moving => palette.moving,
    }
}

fn glyph(status: Status, group: GroupId) -> Glyph {
    if status == Status::Frozen { Glyph::Square } else { group_glyph(group) }
}

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    // A disc's outline is what it collides with, so there its group's shape goes inside.
    let (palette, are_discs) = (subject.palette(), subject.grid().is_none());
    let marks = |agent: &AgentView| {
        let shape = glyph(agent.status, agent.group);
        let rise = rise(agent, subject);
        let mark = |shape, radius, colour| {
            Mark::glyph(shape, agent.position, radius, colour)
                .gliding_to(agent.next)
                .raised([rise; 2])
        };
        let outline = if are_discs { Glyph::Disc } else { shape };
        let body = mark(outline, agent.radius, status_colour(agent.status, palette)).at_least(0.9);
        let badge = (outline != shape)
            .then(|| mark(shape, agent.radius * 0.45, palette.floor).at_least(0.0));
        [body].into_iter().chain(badge)
    };
    // Where several agents share a point of the screen, one in trouble stands for them.
    let troubled = subject.agents().iter().filter(|agent| agent.status != Status::Moving);
    let moving = subject.agents().iter().filter(|agent| agent.status == Status::Moving);
    let mut is_shown = window.thinner(0.7);
    let shown: Vec<_> = troubled.chain(moving).filter(|agent| is_shown(agent.position)).collect();
    Some(shown.into_iter().rev().flat_map(marks).collect())
}

/// How far above its floor a recorded agent is, as in a jump, or below it after a fall.
pub fn rise(agent: &AgentView, subject: &Subject) -> f32 {
    let rise = || {
        let frame =
            &subject.moment.as_ref().filter(|moment| !moment.frame.heights.is_empty())?.frame;
        let index = frame.agents.binary_search_by_key(&agent.id, |other| other.id).ok()?;
        Some(subject.stack()?.rise_at(agent.position, *frame.heights.get(index)?))
    };
    rise().unwrap_or(0.0)
}

fn legend(subject: &Subject) -> Legend {
    let palette = subject.palette();
    let statuses =
        [Status::Moving, Status::Stalled, Status::Detouring, Status::Unreachable, Status::Frozen];
    let key = |status| {
        let swatch = Swatch::Glyph(glyph(status, GroupId::FIRST));
        Key::new(swatch, status_colour(status, palette), describe::status(status))
    };
    let mut keys = Vec::from(statuses.map(key));
    let can_park = subject.navmesh().is_some()
        || subject.maze.recording().is_some()
        || subject.maze.ever_has(FeatureKind::Target);
    keys.extend(can_park.then(|| key(Status::Parked)));
    keys.extend(subject.maze.ever_has(FeatureKind::Link).then(|| key(Status::OnLink)));
    Legend::Keys(keys)
}

//! What towers reach, and what they have done.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::Color32;
use glam::Vec2;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{FeatureKind, Maze, Tower};
use jamscope_engine::sim::{AgentView, TowerRecord};

use crate::describe;
use crate::render::{Camera, Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Label, Legend, Ramp, Subject, Swatch};

pub const TOWERS: LayerSpec = LayerSpec {
    title: "Ranges and shots",
    help: "How far each tower reaches, whom it has just shot, and how hurt each agent is.",
    legend,
    shown_for: ShownFor::Rules(can_shoot),
    key: egui::Key::Num7,
    starts_on: true,
    passes: &[
        Pass::new(SceneBand::Outlines, Redraw::AtEdits, Draw::Whole(ranges)),
        Pass::new(SceneBand::OverAgents, Redraw::EveryTick, Draw::Within(shots)),
    ],
    ..LayerSpec::PLAIN
};

pub const COVERAGE: LayerSpec = LayerSpec {
    title: "Coverage",
    help: "The damage that towers can deal to a lone agent on each cell.",
    legend: |subject| Legend::Scale {
        ramp: Ramp::congestion(subject.look.theme),
        low: "0".into(),
        high: describe::decimal(fiercest(subject.now().towers()).into()),
        unit: "damage a second".into(),
    },
    shown_for: ShownFor::Rules(|maze| maze.ever_has(FeatureKind::Tower)),
    key: egui::Key::Num8,
    is_heatmap: true,
    passes: &[Pass::new(SceneBand::Fields, Redraw::AtEdits, Draw::Whole(coverage))],
    ..LayerSpec::PLAIN
};

pub const DAMAGE: LayerSpec = LayerSpec {
    title: "Damage dealt",
    help: "The health that each tower has taken up to this tick. A dark one has dealt little.",
    legend: |subject| Legend::Scale {
        ramp: Ramp::jam_score(subject.look.theme),
        low: "0".into(),
        high: describe::decimal(most_dealt(subject)),
        unit: "dealt so far".into(),
    },
    shown_for: ShownFor::Rules(can_shoot),
    key: egui::Key::Num9,
    passes: &[Pass::new(SceneBand::Landmarks, Redraw::EveryTick, Draw::Whole(damage))],
    labels: damage_labels,
    ..LayerSpec::PLAIN
};

const CIRCLE_PIECES: usize = 64;
/// A shot shows for this long.
const SHOT_MS: u64 = 150;
/// The scale's top is sought round so many towers.
const MOST_SAMPLED: usize = 64;

fn can_shoot(maze: &Maze) -> bool {
    maze.ever_has(FeatureKind::Tower) && maze.has_health() && maze.recording().is_none()
}

fn ranges(subject: &Subject) -> Option<SceneItem> {
    let now = subject.now();
    // The more there are, the less each may stand out.
    let colour = subject
        .palette()
        .contact
        .gamma_multiply((0.6 / (now.towers().len() as f32).sqrt()).clamp(0.06, 0.4));
    let circle = |tower: &Tower| {
        let (centre, range) = (tower.centre(), tower.range as f32);
        let point = move |piece: usize| {
            centre + range * Vec2::from_angle(TAU * piece as f32 / CIRCLE_PIECES as f32)
        };
        (0..CIRCLE_PIECES).map(move |piece| Mark::line(point(piece), point(piece + 1), 0.0, colour))
    };
    Some(now.towers().iter().flat_map(circle).collect())
}

/// Each tower that stands, with its record.
fn records<'a>(
    subject: &'a Subject,
    now: &'a Maze,
) -> impl Iterator<Item = (&'a Tower, &'a TowerRecord)> {
    now.towers().iter().zip(subject.moment.iter().flat_map(|moment| moment.frame.towers()))
}

fn shots(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (frame, now, palette) = (&subject.moment.as_ref()?.frame, subject.now(), subject.palette());
    let shot = |(tower, record): (&Tower, &TowerRecord)| {
        let (_, to) =
            record.last_shot.filter(|&(tick, _)| now.ms_at(frame.tick - tick) < SHOT_MS)?;
        Some(Mark::line(tower.centre(), to, 0.06, palette.contact).at_least(0.6))
    };
    let wound = |agent: &AgentView| {
        let share = frame.wound(agent.id) / now.group(agent.group).ok()?.health()? as f32;
        let hole = Mark::glyph(
            Glyph::Disc,
            agent.position,
            0.8 * agent.radius * share.sqrt(),
            palette.canvas,
        );
        (share > 0.0 && window.area.contains(agent.position))
            .then(|| hole.gliding_to(agent.next).at_least(0.0))
    };
    let wounds = frame.agents.iter().filter(|_| window.zoom >= 6.0).filter_map(wound);
    Some(records(subject, &now).filter_map(shot).chain(wounds).collect())
}

fn legend(subject: &Subject) -> Legend {
    let palette = subject.palette();
    Legend::Keys(vec![
        Key::new(Swatch::Glyph(Glyph::Ring), palette.contact.gamma_multiply(0.5), "Range"),
        Key::new(Swatch::Line, palette.contact, "Shot"),
        Key::new(Swatch::Glyph(Glyph::Ring), palette.moving, "Health lost (the hollow part)"),
    ])
}

fn damage_a_second(towers: &[Tower], at: Vec2) -> f32 {
    let near = towers
        .iter()
        .filter(|tower| at.distance_squared(tower.centre()) <= (tower.range * tower.range) as f32);
    near.map(|tower| 1000.0 * tower.damage / f64::from(tower.interval_ms)).sum::<f64>() as f32
}

/// The top of the scale: the most at a tower, or half way to the edge of its range.
fn fiercest(towers: &[Tower]) -> f32 {
    let sampled = towers.iter().step_by(towers.len().div_ceil(MOST_SAMPLED).max(1));
    let places = sampled.flat_map(|tower| {
        [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
            .map(|side| tower.centre() + side * tower.range as f32 / 2.0)
    });
    places.map(|at| damage_a_second(towers, at)).fold(0.0, f32::max)
}

fn coverage(subject: &Subject) -> Option<SceneItem> {
    let towers: Arc<[Tower]> = subject.now().towers().into();
    let (ramp, top) = (Ramp::congestion(subject.look.theme), fiercest(&towers));
    Some(subject.field(move |cell: Cell| match damage_a_second(&towers, cell.centre()) {
        0.0 => Color32::TRANSPARENT,
        damage => ramp.at(damage / top),
    }))
}

fn most_dealt(subject: &Subject) -> f64 {
    subject
        .moment
        .iter()
        .flat_map(|moment| moment.frame.towers())
        .map(|record| record.dealt)
        .fold(0.0, f64::max)
}

fn damage(subject: &Subject) -> Option<SceneItem> {
    let (now, ramp, top) =
        (subject.now(), Ramp::jam_score(subject.look.theme), most_dealt(subject));
    let mark = |(tower, record): (&Tower, &TowerRecord)| {
        let radius = 0.45 * tower.size.width().min(tower.size.height()) as f32;
        Mark::glyph(Glyph::Disc, tower.centre(), radius, ramp.at((record.dealt / top) as f32))
            .at_least(2.5)
    };
    Some(records(subject, &now).map(mark).collect())
}

fn damage_labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    let now = subject.now();
    let place = |(tower, record): (&Tower, &TowerRecord)| {
        (tower.centre(), describe::thousands(record.dealt.round() as u64))
    };
    super::labels(
        records(subject, &now).filter(|_| camera.zoom >= 12.0).map(place),
        0.0,
        subject,
        camera,
    )
}

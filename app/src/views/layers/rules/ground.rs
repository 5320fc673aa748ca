//! Zones and barricades.

use egui::Color32;
use glam::Vec2;
use jamscope_engine::geometry::Rect;
use jamscope_engine::maze::{FeatureKind, Zone};
use jamscope_engine::sim::BarricadeRecord;

use crate::describe;
use crate::render::{Camera, Mark, SceneItem};
use crate::theme::Palette;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::subject::{cell_area, corner};
use crate::views::window::Window;
use crate::views::{Key, Label, Legend, Subject, Swatch};

pub const ZONES: LayerSpec = LayerSpec {
    title: "Zones",
    help: "Ground that changes an agent's speed, costs more to plan a path across, or does damage.",
    legend: zone_legend,
    shown_for: ShownFor::Rules(|maze| maze.ever_has(FeatureKind::Zone)),
    key: egui::Key::Num1,
    starts_on: true,
    passes: &[Pass::new(SceneBand::Fields, Redraw::AtEdits, Draw::Whole(zones))],
    labels: zone_labels,
    ..LayerSpec::PLAIN
};

pub const BARRICADES: LayerSpec = LayerSpec {
    title: "Barricades",
    help: "They stop agents, but paths lead through them. One that can be broken is filled as far as it has health.",
    legend: barricade_legend,
    shown_for: ShownFor::Rules(|maze| maze.ever_has(FeatureKind::Barricade)),
    key: egui::Key::Num2,
    starts_on: true,
    passes: &[Pass::new(SceneBand::Outlines, Redraw::EveryTick, Draw::Within(barricades))],
    labels: fall_labels,
    ..LayerSpec::PLAIN
};

/// A zone is written on once it is this many points wide.
const LABELLED_WIDTH: f32 = 90.0;

/// A zone has the colour of the first that is true of it.
type Effect = (&'static str, fn(&Zone) -> bool, fn(&Palette) -> Color32);
const EFFECTS: [Effect; 4] = [
    ("Hurts", |zone| zone.damage > 0.0, |palette| palette.unreachable),
    ("Slows", |zone| zone.speed < 1.0, |palette| palette.regions[1]),
    ("Speeds up", |zone| zone.speed > 1.0, |palette| palette.regions[2]),
    ("Costs only", |_| true, |palette| palette.frozen),
];

fn effect(zone: &Zone) -> usize {
    EFFECTS.iter().position(|effect| effect.1(zone)).unwrap_or(0)
}

fn ends(area: Rect) -> [Vec2; 2] {
    [area.min, area.max].map(corner)
}

fn zones(subject: &Subject) -> Option<SceneItem> {
    let marks = |zone: &Zone| {
        let ([min, max], colour) = (ends(zone.area()), EFFECTS[effect(zone)].2(subject.palette()));
        [
            Mark::filled_box(min, max, colour.gamma_multiply(0.17)),
            Mark::frame(min + 0.03, max - 0.03, 0.06, colour.gamma_multiply(0.55)),
        ]
    };
    Some(subject.now().zones().iter().flat_map(marks).collect())
}

fn zone_labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    let now = subject.now();
    let wide =
        now.zones().iter().filter(|zone| zone.size.width() as f32 * camera.zoom >= LABELLED_WIDTH);
    let place = |zone: &Zone| {
        let [min, max] = ends(zone.area());
        (min.midpoint(max), describe::zone(zone))
    };
    super::labels(wide.map(place), 0.0, subject, camera)
}

fn zone_legend(subject: &Subject) -> Legend {
    let now = subject.now();
    let used = EFFECTS
        .iter()
        .enumerate()
        .filter(|&(index, _)| now.zones().iter().any(|zone| effect(zone) == index));
    Legend::Keys(
        used.map(|(_, &(name, _, colour))| {
            Key::new(Swatch::Cell, colour(subject.palette()).gamma_multiply(0.55), name)
        })
        .collect(),
    )
}

fn barricade_colour(palette: &Palette) -> Color32 {
    palette.regions[4]
}

fn barricade_legend(subject: &Subject) -> Legend {
    let (palette, colour) = (subject.palette(), barricade_colour(subject.palette()));
    let mut keys = vec![Key::new(Swatch::Frame, colour, "Barricade")];
    if subject.maze.has_attackers() {
        keys.push(Key::new(Swatch::Cell, colour.gamma_multiply(HEALTH_OPACITY), "Health left"));
        keys.push(Key::new(Swatch::Frame, palette.error, "Fallen"));
    }
    Legend::Keys(keys)
}

const HEALTH_OPACITY: f32 = 0.55;

/// A sketch or a recording has no records, and shows the barricades unharmed.
fn records(subject: &Subject) -> Vec<BarricadeRecord> {
    let known = subject.moment.iter().flat_map(|moment| moment.frame.barricades());
    let unharmed =
        |&barricade| BarricadeRecord { barricade, is_standing: true, damage: 0.0, fell_at: None };
    let known = Vec::from_iter(known.copied());
    if known.is_empty() { subject.now().barricades().iter().map(unharmed).collect() } else { known }
}

fn barricades(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (palette, mut marks) = (subject.palette(), Vec::new());
    let colour = barricade_colour(palette);
    for BarricadeRecord { barricade, is_standing, damage, fell_at } in records(subject) {
        let [min, max] = ends(barricade.area);
        if !is_standing {
            let ruin = Mark::frame(min + 0.06, max - 0.06, 0.06, palette.error).at_least(0.6);
            marks.extend(fell_at.map(|_| ruin));
            continue;
        }
        marks.push(Mark::filled_box(min, max, palette.floor));
        marks.push(Mark::frame(min + 0.06, max - 0.06, 0.12, colour).at_least(0.8));
        if let Some(health) = barricade.health {
            let (size, left) = (max - min, (1.0 - damage / health) as f32);
            let filled =
                size * if size.x >= size.y { Vec2::new(left, 1.0) } else { Vec2::new(1.0, left) };
            marks.push(Mark::filled_box(min, min + filled, colour.gamma_multiply(HEALTH_OPACITY)));
            continue;
        }
        let cells = (window.zoom >= 6.0).then(|| window.blocks(cell_area(barricade.area), 1));
        let slash =
            |at: Vec2| Mark::line(at + Vec2::new(0.1, 0.9), at + Vec2::new(0.9, 0.1), 0.1, colour);
        marks.extend(cells.into_iter().flatten().map(corner).map(slash));
    }
    Some(marks.into_iter().collect())
}

fn fall_labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    let place = |record: BarricadeRecord| {
        let tick = record.fell_at.filter(|_| !record.is_standing)?;
        let [min, max] = ends(record.barricade.area);
        let time = describe::seconds(tick, subject.maze.settings().exact_tick_ms());
        Some((min.midpoint(max), format!("Fell after {time}")))
    };
    super::labels(records(subject).into_iter().filter_map(place), 0.0, subject, camera)
}

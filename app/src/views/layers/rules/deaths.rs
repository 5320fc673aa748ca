use std::collections::BTreeMap;

use jamscope_engine::geometry::Cell;

use crate::describe;
use crate::render::{Camera, Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Label, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Deaths and leaks",
    help: "Where agents have died up to this tick, and where they have leaked, which is to exit alive.",
    legend,
    shown_for: ShownFor::Rules(|maze| maze.has_health() && maze.recording().is_none()),
    key: egui::Key::Num0,
    starts_on: true,
    passes: &[Pass::new(SceneBand::UnderAgents, Redraw::EveryTick, Draw::Within(draw))],
    labels,
    ..LayerSpec::PLAIN
};

/// How many have leaked through each cell.
fn leaks(subject: &Subject) -> BTreeMap<Cell, u32> {
    let mut counts = BTreeMap::new();
    for leak in subject.moment.iter().flat_map(|moment| moment.frame.leaks()) {
        *counts.entry(Cell::containing(leak.position)).or_default() += 1;
    }
    counts
}

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (deaths, palette) = (subject.moment.as_ref()?.frame.deaths(), subject.palette());
    let mut is_shown = window.thinner(2.0);
    let grave = |at| Mark::glyph(Glyph::Diamond, at, 0.16, palette.jam.gamma_multiply(0.6));
    let places = deaths.iter().map(|death| death.position).filter(|&at| is_shown(at));
    let ring =
        |cell: Cell| Mark::glyph(Glyph::Ring, cell.centre(), 0.85, palette.error).at_least(7.0);
    Some(places.map(grave).chain(leaks(subject).into_keys().map(ring)).collect())
}

fn labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    let place = |(cell, count): (Cell, u32)| (cell.centre(), describe::count(count, "leak"));
    super::labels(leaks(subject).into_iter().map(place), 0.9, subject, camera)
}

fn legend(subject: &Subject) -> Legend {
    let (tally, palette) = (
        subject.moment.as_ref().map(|moment| moment.frame.tally).unwrap_or_default(),
        subject.palette(),
    );
    Legend::Keys(vec![
        Key::new(
            Swatch::Glyph(Glyph::Diamond),
            palette.jam.gamma_multiply(0.6),
            format!("{} died", describe::thousands(tally.killed)),
        ),
        Key::new(
            Swatch::Glyph(Glyph::Ring),
            palette.error,
            format!("{} leaked", describe::thousands(tally.leaked)),
        ),
    ])
}

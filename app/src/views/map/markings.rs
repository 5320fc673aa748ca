//! Locks, the names of regions, and walls that have been drawn but not yet simulated.

use std::sync::Arc;

use egui::Color32;
use jamscope_engine::maze::Tile;

use crate::render::{Camera, SceneItem};
use crate::theme::Palette;
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::{Emphasis, Label, Subject};

pub const LOCKS: Pass = Pass::new(SceneBand::Walls, Redraw::AtEdits, Draw::Whole(locks));
pub const FRESH_WALLS: Pass =
    Pass::new(SceneBand::Walls, Redraw::EveryTick, Draw::Whole(fresh_walls));

pub fn lock_colour(palette: &Palette) -> Color32 {
    palette.regions[4].gamma_multiply(0.3)
}

fn locks(subject: &Subject) -> Option<SceneItem> {
    let (maze, colour) = (Arc::clone(&subject.maze), lock_colour(subject.palette()));
    maze.has_locks().then(|| {
        subject.field(move |cell| if maze.is_locked(cell) { colour } else { Color32::TRANSPARENT })
    })
}

/// On a large maze the fields take a moment to follow a stroke, and the stroke must not wait.
fn fresh_walls(subject: &Subject) -> Option<SceneItem> {
    let [old, new] =
        [&subject.maze, subject.latest.as_ref()?].map(|maze| maze.tiles_at(subject.tick()));
    let palette = subject.palette();
    (!Arc::ptr_eq(&old, &new)).then(|| {
        subject.field(move |cell| match new.get(cell).filter(|&tile| old.get(cell) != Some(tile)) {
            Some(Tile::Wall) => palette.wall,
            Some(_) => palette.floor,
            None => Color32::TRANSPARENT,
        })
    })
}

pub fn labels(subject: &Subject, camera: Camera) -> impl Iterator<Item = Label> {
    let names =
        subject.maze.region_names().filter(move |(cell, _)| subject.shows(camera, cell.centre()));
    names.map(move |(cell, name)| Label {
        text: name.into(),
        at: subject.to_viewport(camera, cell.centre()),
        clearance: 0.0,
        emphasis: Emphasis::Map,
        opacity: 1.0,
    })
}

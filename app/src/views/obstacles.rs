//! Polygon obstacles: as solid shapes under the navmesh model, and their footprints by kind.

use egui::Color32;
use jamscope_engine::maze::{Obstacle, ObstacleKind};

use super::{
    Key, Legend, Subject, Swatch,
    builder::{Draw, Pass, Source},
    layer::LayerSpec,
    narrow,
};
use crate::{
    describe,
    render::{Face, Item, Mark},
    theme::Palette,
};

pub(super) const SOLIDS: Pass = Pass { source: Source::Map, draw: Draw::Whole(solids) };

pub(super) const LAYER: LayerSpec = LayerSpec {
    title: "Footprints",
    help: "The outline of each polygon obstacle, by its kind, before it is inflated.",
    legend,
    pass: Pass { source: Source::Map, draw: Draw::Whole(footprints) },
};

fn kind_colour(kind: ObstacleKind, palette: &Palette) -> Color32 {
    palette.regions[kind as usize % palette.regions.len()]
}

fn solids(subject: &Subject) -> Option<Item> {
    subject.navmesh()?;
    let obstacles = subject.maze.obstacles_at(subject.tick());
    let triangles =
        obstacles.iter().filter(|obstacle| !obstacle.passable).flat_map(Obstacle::triangles);
    Some(triangles.map(|corners| Face::new(corners.map(narrow), subject.palette().wall)).collect())
}

pub(super) fn outline(
    obstacle: &Obstacle,
    width: f32,
    colour: Color32,
) -> impl Iterator<Item = Mark> {
    let colour = colour.gamma_multiply(if obstacle.passable { 0.5 } else { 1.0 });
    let corners = obstacle.footprint.iter().copied().map(narrow);
    corners
        .clone()
        .zip(corners.cycle().skip(1))
        .map(move |(from, to)| Mark::line(from, to, width, colour))
}

fn footprints(subject: &Subject) -> Option<Item> {
    let obstacles = subject.maze.obstacles_at(subject.tick());
    let lines = obstacles.iter().flat_map(|obstacle| {
        outline(obstacle, 0.08, kind_colour(obstacle.kind, subject.palette()))
    });
    Some(lines.map(|line| line.at_least(1.0)).collect())
}

fn legend(subject: &Subject) -> Legend {
    let keys = describe::OBSTACLE_KINDS.map(|(kind, name)| {
        Key::new(Swatch::Frame, kind_colour(kind, subject.palette()), describe::capitalised(name))
    });
    let passable =
        Key::new(Swatch::Frame, subject.palette().weak_text.gamma_multiply(0.5), "Faint: passable");
    Legend::Keys(keys.into_iter().chain([passable]).collect())
}

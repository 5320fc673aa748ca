//! Polygon obstacles: as solid shapes under the navmesh model, and their footprints by kind.

use egui::Color32;
use jamscope_engine::maze::{Obstacle, ObstacleKind};

use crate::render::{Face, Mark, SceneItem};
use crate::theme::Palette;
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::{Subject, narrow};

pub const SOLIDS: Pass = Pass::new(SceneBand::Walls, Redraw::AtEdits, Draw::Whole(solids));

pub fn kind_colour(kind: ObstacleKind, palette: &Palette) -> Color32 {
    palette.regions[kind as usize % palette.regions.len()]
}

fn solids(subject: &Subject) -> Option<SceneItem> {
    subject.navmesh()?;
    let obstacles = subject.maze.obstacles_at(subject.tick());
    let triangles =
        obstacles.iter().filter(|obstacle| !obstacle.passable).flat_map(Obstacle::triangles);
    Some(triangles.map(|corners| Face::new(corners.map(narrow), subject.palette().wall)).collect())
}

pub fn outline(obstacle: &Obstacle, width: f32, colour: Color32) -> impl Iterator<Item = Mark> {
    let colour = colour.gamma_multiply(if obstacle.passable { 0.5 } else { 1.0 });
    let corners = obstacle.footprint.iter().copied().map(narrow);
    corners
        .clone()
        .zip(corners.cycle().skip(1))
        .map(move |(from, to)| Mark::line(from, to, width, colour))
}

//! The navmesh model's layers: the stages of the mesh, the stages of one path, and everyone's paths.

pub mod cut_off;
pub mod footprints;
pub mod mesh_stages;
pub mod path_stages;
pub mod paths;
pub mod probe;
pub mod regions;

use egui::Color32;
use glam::Vec2;
use jamscope_engine::models::navmesh::Polygon;

use crate::{
    render::{Face, Mark},
    views::{narrow, window::Window},
};

/// A shorter line is lost among its neighbours, in points.
const SHORTEST_LINE: f32 = 1.5;

fn fill(polygon: Polygon, colour: Color32) -> impl Iterator<Item = Face> {
    Face::fan(polygon.vertices().map(narrow), colour)
}

/// A line one point wide, unless it is out of the window or too short to see.
fn hairline(ends: [[f64; 2]; 2], colour: Color32, window: &Window) -> Option<Mark> {
    let [from, to]: [Vec2; 2] = ends.map(narrow);
    let is_seen = window.meets(from, to) && from.distance(to) * window.zoom >= SHORTEST_LINE;
    is_seen.then(|| Mark::line(from, to, 0.0, colour))
}

fn polyline(points: impl Iterator<Item = [f64; 2]>, colour: Color32, width: f32) -> Vec<Mark> {
    let points: Vec<_> = points.map(narrow).collect();
    points
        .windows(2)
        .map(|leg| Mark::line(leg[0], leg[1], 0.0, colour).at_least(width / 2.0))
        .collect()
}

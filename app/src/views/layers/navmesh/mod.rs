//! The navmesh model's layers: the stages of the mesh, the stages of one path, and everyone's paths.

pub mod cut_off;
pub mod footprints;
pub mod mesh_stages;
pub mod path_stages;
pub mod paths;
pub mod probe;
pub mod regions;

use egui::Color32;
use glam::{DVec2, Vec2};
use jamscope_engine::models::navmesh::Polygon;

use crate::render::{Face, Mark};
use crate::views::narrow;
use crate::views::window::Window;

/// A shorter line is lost among its neighbours, in points.
const SHORTEST_LINE: f32 = 1.5;

fn fill(polygon: Polygon, colour: Color32) -> impl Iterator<Item = Face> {
    let sheet = polygon.sheet().as_vec2();
    Face::fan(polygon.vertices().map(move |corner| narrow(corner) + sheet), colour)
}

/// Points of a polygon, on the sheet of its storey.
fn on_sheet<const N: usize>(polygon: Polygon, points: [[f64; 2]; N]) -> [[f64; 2]; N] {
    points.map(|point| (DVec2::from(point) + polygon.sheet()).into())
}

/// A line one point wide, unless it is out of the window or too short to see.
fn hairline(ends: [[f64; 2]; 2], colour: Color32, window: &Window) -> Option<Mark> {
    let [from, to]: [Vec2; 2] = ends.map(narrow);
    let is_seen = window.meets(from, to) && from.distance(to) * window.zoom >= SHORTEST_LINE;
    is_seen.then(|| Mark::line(from, to, 0.0, colour))
}

fn polyline(points: &[DVec2], colour: Color32, width: f32) -> Vec<Mark> {
    points
        .windows(2)
        .map(|leg| {
            Mark::line(leg[0].as_vec2(), leg[1].as_vec2(), 0.0, colour).at_least(width / 2.0)
        })
        .collect()
}

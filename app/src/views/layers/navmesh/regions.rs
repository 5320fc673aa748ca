use glam::{DVec2, Vec2};
use jamscope_engine::maze::Model;
use jamscope_engine::models::navmesh::{Mesh, Region};

use super::fill;
use crate::describe;
use crate::render::{Camera, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Emphasis, Label, Legend, Subject, Swatch, narrow};

/// The least area on screen that gets a name, in square points.
const SMALLEST_NAMED: f64 = 900.0;
const MOST_NAMES: usize = 150;

pub const LAYER: LayerSpec = LayerSpec {
    title: "Regions",
    help: "Rooms and corridors, split where the way between them is narrow. Neighbours differ in colour.",
    legend: |subject| {
        let count = subject.mesh().map_or(0, |mesh| mesh.regions().len() as u64);
        Legend::one(
            Swatch::Cell,
            subject.palette().regions[0].gamma_multiply(0.4),
            describe::count(count, "region"),
        )
    },
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::R,
    labels,
    passes: &[Pass::new(SceneBand::Floor, Redraw::AtEdits, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

fn draw(subject: &Subject) -> Option<SceneItem> {
    let (mesh, colours) = (subject.mesh()?, subject.palette().regions);
    let mut chosen: Vec<usize> = Vec::new();
    for (index, region) in mesh.regions().iter().enumerate() {
        let is_free = |colour: &usize| {
            region.connections.iter().all(|&other| chosen.get(other) != Some(colour))
        };
        let free = (index..index + colours.len()).map(|index| index % colours.len()).find(is_free);
        chosen.push(free.unwrap_or(0));
    }
    Some(
        mesh.polygons()
            .flat_map(|polygon| {
                fill(polygon, colours[chosen[polygon.region().0]].gamma_multiply(0.28))
            })
            .collect(),
    )
}

/// A point well inside a region.
pub fn centre(mesh: &Mesh, region: &Region) -> Vec2 {
    let middle = DVec2::from(region.bounds[0]).midpoint(region.bounds[1].into()).into();
    if !mesh.sheets().are_several()
        && mesh.locate(middle).is_some_and(|polygon| polygon.region().1.name == region.name)
    {
        return narrow(middle);
    }
    let largest = region
        .polygons
        .iter()
        .filter_map(|&id| mesh.polygon(id))
        .max_by(|a, b| a.area().total_cmp(&b.area()));
    narrow(largest.map_or(middle, |polygon| super::on_sheet(polygon, [polygon.centroid()])[0]))
}

fn labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    let Some(mesh) = subject.mesh() else {
        return Vec::new();
    };
    let zoom = f64::from(camera.zoom);
    let large =
        mesh.regions().iter().take_while(|region| region.area * zoom * zoom >= SMALLEST_NAMED);
    let seen = large.filter(|region| subject.shows(camera, centre(mesh, region)));
    let label = |region: &Region| Label {
        text: region.name.clone(),
        at: subject.to_viewport(camera, centre(mesh, region)),
        clearance: 0.0,
        emphasis: Emphasis::Aside,
        opacity: 1.0,
    };
    seen.take(MOST_NAMES).map(label).collect()
}

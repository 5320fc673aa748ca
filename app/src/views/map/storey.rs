//! A game's own mesh as the floor: flat, or shaded by height.

use std::collections::BTreeMap;

use egui::Color32;
use glam::{Vec2, Vec3};
use jamscope_engine::level::mesh::PlacedMesh;

use crate::render::{Face, Lifted, Mark, Same, SceneItem};
use crate::theme::Palette;
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::subject::corner;
use crate::views::{Stack, Subject};

pub const FLOOR: Pass = Pass::new(SceneBand::Floor, Redraw::AtEdits, Draw::Whole(floor));

pub const STACKED: Pass = Pass::new(SceneBand::Backdrop, Redraw::AtEdits, Draw::Stacked(stacked));

/// The direction of the light, which comes from the north-west and high up.
const LIGHT: Vec3 = Vec3::new(-0.35, -0.5, 0.8);
/// A floor is drawn this many cells thick, so that its edge reads as one.
const THICKNESS: f32 = 0.22;

/// The mesh, if its faces are what is shown. On a flat one the grid and the horde show its cells.
pub fn walked(subject: &Subject) -> Option<&PlacedMesh> {
    let maze = &subject.maze;
    maze.placed_mesh().filter(|mesh| {
        maze.settings().model.has_mesh()
            || maze.recording().is_some()
            || mesh.sheets().are_several()
    })
}

/// The mesh as its game had last baked it by this tick.
fn at_tick(subject: &Subject, mesh: &PlacedMesh) -> PlacedMesh {
    subject
        .maze
        .rebaked_mesh_at(subject.tick())
        .map_or_else(|| mesh.clone(), |rebaked| mesh.with_mesh(rebaked))
}

/// The commonest kind of ground is plain, and each other has a tint.
fn tinter(
    mesh: &PlacedMesh,
    palette: &'static Palette,
) -> impl Fn(Color32, Option<u8>) -> Color32 + use<> {
    let mut counts = BTreeMap::<u8, usize>::new();
    mesh.mesh().areas().iter().for_each(|&area| *counts.entry(area).or_default() += 1);
    let usual = counts.into_iter().max_by_key(|&(_, count)| count).map(|(area, _)| area);
    move |colour, area| match area.filter(|_| area != usual) {
        Some(area) => {
            colour.lerp_to_gamma(palette.regions[usize::from(area) % palette.regions.len()], 0.25)
        }
        None => colour,
    }
}

fn floor(subject: &Subject) -> Option<SceneItem> {
    let (own, palette, size) = (walked(subject)?, subject.palette(), subject.maze.size());
    let rectangle = |min: Vec2, size: Vec2, colour| {
        Vec2::AXES.map(|axis| Face::new([min, min + size * axis, min + size], colour))
    };
    let tiles = subject.maze.tiles_at(subject.tick());
    let opened = size.cells().filter(|&cell| tiles.is_floor(cell) && !own.is_floor(cell));
    let opened = opened.flat_map(|cell| rectangle(corner(cell), Vec2::ONE, palette.floor));
    if subject.stack().is_some() {
        return Some(opened.collect());
    }
    let (mesh, tint) = (at_tick(subject, own), tinter(own, palette));
    let polygons = mesh.outlines().flat_map(|(_, area, corners)| {
        Face::fan(corners.map(|at| at.plan.as_vec2()), tint(palette.floor, area))
    });
    let walls =
        rectangle(Vec2::ZERO, Vec2::new(size.width() as f32, size.height() as f32), palette.wall);
    Some(walls.into_iter().chain(polygons).chain(opened).collect())
}

fn stacked(subject: &Subject, stack: Stack) -> Lifted {
    let (mesh, palette) = (at_tick(subject, stack.mesh), subject.palette());
    let (tint, [low, high]) = (tinter(&mesh, palette), stack.mesh.height_span());
    let colour_at = |height: f32| {
        palette.heights[0].lerp_to_gamma(
            palette.heights[1],
            (height / (high - low).max(1.0) as f32).clamp(0.0, 1.0),
        )
    };
    let mut storeys = BTreeMap::<usize, (Vec<Face>, Vec<Mark>)>::new();
    for (storey, ends) in mesh.rim() {
        let ([a, b], (faces, lines)) =
            (ends.map(|end| stack.in_space(end)), storeys.entry(storey).or_default());
        let ([c, d], colour) = (
            [b, a].map(|end| end - Vec3::Z * THICKNESS),
            colour_at(a.z).lerp_to_gamma(palette.wall, 0.6),
        );
        faces.extend(
            [[a, b, c], [a, c, d]].map(|corners| Face::in_space(corners, colour.to_array())),
        );
        lines.push(
            Mark::line(
                a.truncate(),
                b.truncate(),
                0.0,
                palette.wall.lerp_to_gamma(palette.ink, 0.3),
            )
            .raised([a.z, b.z])
            .at_least(0.6),
        );
    }
    let mut tops = Vec::new();
    for (storey, area, corners) in mesh.outlines() {
        let corners = Vec::from_iter(corners.map(|at| stack.in_space(at)));
        for pair in corners.windows(2).skip(1) {
            let [a, b, c] = [corners[0], pair[0], pair[1]];
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Z);
            let light = (normal * normal.z.signum()).dot(LIGHT) - LIGHT.z;
            let (height, shade) = (
                (a.z + b.z + c.z) / 3.0,
                if light > 0.0 { Color32::WHITE } else { Color32::BLACK },
            );
            let colour =
                tint(colour_at(height), area).lerp_to_gamma(shade, 0.4 * light.abs().min(1.0));
            tops.push((height, storey, Face::in_space([a, b, c], colour.to_array())));
        }
    }
    // A web page has no depth buffer, and there the higher must come later.
    tops.sort_by(|a, b| a.0.total_cmp(&b.0));
    tops.into_iter().for_each(|(_, storey, face)| storeys.entry(storey).or_default().0.push(face));
    let shown = storeys.into_iter().filter(|(storey, _)| stack.opacities(*storey)[0] > 0.0);
    let items = shown.flat_map(|(storey, (faces, lines))| {
        let [floor, things] = stack.opacities(storey);
        [
            (storey, SceneItem::Ground(Same(faces.into())).faded(floor)),
            (storey, SceneItem::from_iter(lines).faded(things)),
        ]
    });
    items.collect()
}

//! The text scenes of Godot 3 and 4.
//!
//! A file's sections become a `tree` of nodes, and those a `scene` of layers, regions and objects.
//! `guess` chooses among them, `canvas` lays a grid over them, and `walls` paints it. A 3D scene has
//! only its navigation mesh read, by `spatial`.

mod binary;
mod canvas;
mod compressed;
mod file;
mod guess;
mod lattice;
mod layer;
mod link;
mod object;
mod parking;
mod picture;
mod project;
mod rules;
mod scene;
mod shapes;
mod spatial;
mod syntax;
mod tile;
mod tile_data;
mod tile_set_3;
mod tile_set_4;
mod tree;
mod uids;
mod value;
mod walls;

use std::path::{Path, PathBuf};

use canvas::{CanvasContents, SceneCanvas};
use file::File;
use jamscope_engine::maze::{Choices, Role, WallSource};
use object::Kind;
use parking::Function;
use project::Roots;
use rules::CollisionRules;
use scene::GodotScene;

use super::job::ImportJob;
use super::level::{ImportedLevel, LevelObject};
use super::reader::Reader;
use super::{Purpose, SourceFormat};
use crate::error::counted;
use crate::{FileError, read_text};

/// A scene with only static bodies is taken for a prop unless they have this many shapes.
const FEWEST_WALLS: usize = 4;
/// A grid with more cells than this is made no finer unless the designer asks.
const MOST_CELLS_TO_HALVE: usize = 1 << 20;

pub(super) const READER: Reader = Reader {
    magic: binary::MAGIC,
    has_signature: |file| is_one(file.text()),
    in_folders: &["tscn"],
    is_no_level,
    read: |file, mut job| {
        let file = File::read(file.path, file.bytes)?;
        if let Some(resource) = file.sections("resource").next() {
            return spatial::of_resource(&resource, &job)?.finish(job);
        }
        let scene = GodotScene::read(&file, &mut job)?;
        if scene.is_spatial() {
            return scene.spatial.mesh(&mut job)?.finish(job);
        }
        let maze = flat_level(&scene, &mut job)?.into_maze(&mut job)?;
        job.finish(maze)
    },
    ..Reader::PLAIN
};

fn is_one(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';'));
    first.is_some_and(|line| line.starts_with("[gd_scene") || line.starts_with("[gd_resource"))
}

/// The files that a scene or a resource names, or `None` if the text is neither.
pub(crate) fn named_in(text: &str, path: &Path) -> Option<Vec<PathBuf>> {
    let file = is_one(text).then(|| File::parse(path, text.into()))?.ok()?;
    let (roots, links) = (Roots::above(path), file.sections("ext_resource"));
    Some(links.filter_map(|link| roots.locate(&link)).collect())
}

/// Most of a project's scenes are menus, characters and props. One that is damaged may be a level.
fn is_no_level(path: &Path) -> bool {
    let choices = Choices::default();
    let mut job = ImportJob::new(path, SourceFormat::Godot, &choices);
    let file = read_text(path).and_then(|text| File::parse(path, text));
    file.and_then(|file| GodotScene::read(&file, &mut job)).is_ok_and(|scene| {
        let walls = scene.bodies().filter(|body| body.kind == Kind::StaticBody);
        let shapes: usize = walls.map(|body| body.shapes.len()).sum();
        let has = |role| scene.objects.iter().any(|object| object.role(&choices) == role);
        let is_walled =
            shapes >= FEWEST_WALLS || shapes > 0 && has(Role::Exit) && has(Role::Spawner);
        scene.layers.is_empty()
            && scene.regions.is_empty()
            && !is_walled
            && !scene.spatial.has_faces()
    })
}

fn flat_level(scene: &GodotScene, job: &mut ImportJob) -> Result<ImportedLevel, FileError> {
    let rules = CollisionRules(guess::choose_walls(scene, job)?.into_iter().collect());
    note_doubts(scene, &rules, job);
    let things = scene.objects.iter().map(|object| rules.things(object, job));
    let things: Vec<_> = things.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    let floor = rules.loose_floor(scene, job)?;

    let mut leading: Vec<_> = scene.layers.iter().filter(|layer| rules.uses(layer)).collect();
    if leading.is_empty() && floor.is_empty() {
        leading.extend(scene.layers.iter().max_by_key(|layer| layer.cells.len()));
    }
    // Where the floor is named, nothing beyond it can matter.
    let used = things.iter().filter(|_| !rules.name_floor()).filter_map(|thing| {
        let function = match thing.role(job.choices).0 {
            Role::Ignored => return None,
            Role::Exit => Function::Exit,
            Role::Spawner => Function::Spawner,
            _ => Function::Ground,
        };
        Some(thing.walls().iter().map(move |shape| (shape, function)))
    });
    let links = link::in_use(scene);
    let ends = links.iter().flat_map(|link| &link.ends).filter(|_| !rules.name_floor());
    let shapes = (used.flatten().chain(floor.iter().map(|shape| (shape, Function::Ground))))
        .chain(ends.map(|end| (end, Function::Link)))
        .collect();
    let layers = if leading.is_empty() { &[] } else { &scene.layers[..] };
    let contents = CanvasContents::new(layers, leading, shapes, job);

    let mut largest_cell = f64::INFINITY;
    let (canvas, mut level, walls) = loop {
        let canvas = SceneCanvas::around(&contents, largest_cell, job)?;
        let tiles = walls::paint(&scene.layers, &floor, &rules, &canvas, job)?;
        let level = ImportedLevel {
            things: in_cells(&things, &canvas),
            ..ImportedLevel::placed(tiles, canvas.to_scene)
        };
        let walls = level.walls(job)?;
        let is_walled_in = |thing: &LevelObject| {
            let cells = thing.shape.occupied(canvas.size);
            thing.is_exit_or_spawner(job.choices)
                && !cells.is_empty()
                && cells.iter().all(|&cell| walls.is_wall(cell))
        };
        // Large cells can swallow an exit or a spawner that lies beside a wall.
        match canvas.coarse_cell.filter(|_| canvas.size.area() <= MOST_CELLS_TO_HALVE) {
            Some(cell) if level.things.iter().any(is_walled_in) => largest_cell = cell / 2.0,
            _ => break (canvas, level, walls),
        }
    };
    level.things.extend(links.iter().filter_map(|link| link.thing(&walls, &canvas, job)));
    if job.purpose == Purpose::Preview {
        job.summary.picture = picture::draw(&scene.layers, &canvas);
    }
    Ok(level)
}

fn in_cells(things: &[LevelObject], canvas: &SceneCanvas) -> Vec<LevelObject> {
    let mut things = things.to_vec();
    for shape in
        things.iter_mut().flat_map(|thing| thing.footprint.iter_mut().chain([&mut thing.shape]))
    {
        *shape = shape.transformed(canvas.to_cells);
    }
    things
}

fn note_doubts(scene: &GodotScene, rules: &CollisionRules, job: &mut ImportJob) {
    let mut is_any_one_way = false;
    for layer in &scene.layers {
        if let count @ 1.. = layer.count(|tile| !tile.is_defined) {
            job.note(format!(
                "The tile set of `{}` does not define the tile of {}.",
                layer.name,
                counted(count, "cell")
            ));
        }
        is_any_one_way |= rules.0.contains(&WallSource::Shapes(layer.name.clone()))
            && layer.tiles.iter().any(|tile| tile.is_one_way);
    }
    let is_chosen = |sources: &[WallSource]| sources.iter().any(|source| rules.0.contains(source));
    if is_any_one_way || scene.bodies().any(|body| body.is_one_way && is_chosen(&body.sources)) {
        job.warn("Shapes that collide one way are walls from both sides.".into());
    }
}

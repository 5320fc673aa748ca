//! A game's own navigation mesh: the formats that hold nothing else, and how any becomes a maze.

pub mod detour;
pub mod gltf;
pub mod obj;

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;
use jamscope_engine::level::mesh::{FloorMesh, MeshError, MeshLink, PlacedMesh};
use jamscope_engine::maze::{Maze, Model};

use super::Summary;
use super::job::ImportJob;
use super::level::{ImportedLevel, LevelObject};
use super::shape::{Form, Shape};
use crate::error::counted;
use crate::{Content, FileError};

/// A mesh with what stands on it, all on the game's own axes.
pub(super) struct GameMesh {
    pub mesh: FloorMesh,
    pub links: Vec<MeshLink>,
    /// What may be an exit or a spawner. Its shape is set once it has a cell.
    pub markers: Vec<(LevelObject, DVec3)>,
}

impl GameMesh {
    pub fn bare(mesh: FloorMesh) -> Self {
        Self { mesh, links: Vec::new(), markers: Vec::new() }
    }

    pub fn finish(self, mut job: ImportJob) -> Result<(Content, Summary), FileError> {
        job.check_choices()?;
        let placed = place(self.mesh.into(), &mut job)?;
        describe(&placed, &mut job);
        let on_floor = |(thing, at): (LevelObject, DVec3)| {
            let corners =
                vec![placed.floor_cell(placed.place(at))?.centre().to_array().map(f64::from)];
            Some(LevelObject { shape: Shape { corners, form: Form::Line }, ..thing })
        };
        let things = self.markers.into_iter().filter_map(on_floor).collect();
        let level =
            ImportedLevel { things, ..ImportedLevel::placed(placed.tiles(), placed.transform()) };
        let mut maze = level.into_maze(&mut job)?;
        let source = maze.source().cloned().map(|mut source| {
            source.choices.level = Some(placed.sheets().first().to_string());
            source
        });
        maze.set_source(source).map_err(|cause| job.fault(cause))?;
        maze.set_placed_mesh(Some(placed));
        maze.settings_mut().model = Model::Navmesh;
        add_links(&mut maze, &self.links, &mut job);
        job.finish(maze)
    }
}

fn place(mesh: Arc<FloorMesh>, job: &mut ImportJob) -> Result<PlacedMesh, FileError> {
    job.summary.offer.levels = (0..mesh.storeys()).map(|number| number.to_string()).collect();
    let unknown = |wanted: &String| MeshError::NoStorey {
        wanted: format!("`{wanted}`"),
        count: mesh.storeys(),
    };
    let placed = || {
        let wanted = job.choices.level.as_ref().map(|name| name.parse().map_err(|_| unknown(name)));
        let first = wanted.transpose()?.unwrap_or(mesh.main_storey());
        let chosen = job.choices.cell_size.map(|size| Ok(size.units()));
        let cell = chosen.unwrap_or_else(|| PlacedMesh::fitted_cell(&mesh))?;
        PlacedMesh::new(Arc::clone(&mesh), first, cell)
    };
    let placed = placed().map_err(|cause| job.fault(cause))?;
    job.take_cell_size(placed.cell_size()).map(|_| placed)
}

fn describe(placed: &PlacedMesh, job: &mut ImportJob) {
    let mesh = placed.mesh();
    job.note(format!(
        "It has {} in {} on {}, with {} up.",
        counted(mesh.faces().len(), "face"),
        counted(mesh.islands(), "island"),
        counted(mesh.storeys(), "storey"),
        mesh.up().name()
    ));
    if placed.sheets().storeys().len() < mesh.storeys() {
        job.warn(format!(
            "Only storey {} is used, because all {} do not fit in cells of this size. Choose larger cells.",
            placed.sheets().first(),
            mesh.storeys()
        ));
    }
    if !placed.follows_well() {
        job.note("Its cells are too large for some narrow ways, which only the navmesh model has; a smaller cell size follows them.".into());
    }
}

fn add_links(maze: &mut Maze, links: &[MeshLink], job: &mut ImportJob) {
    let left_out = maze.add_mesh_links(links);
    if links.len() > left_out {
        job.note(format!("It has {}.", counted(links.len() - left_out, "link")));
    }
    if left_out > 0 {
        job.warn(format!(
            "Links that have an end off the mesh, or both ends in one cell, are left out: {left_out} of {}.",
            links.len()
        ));
    }
}

/// Whether a name has `nav` in it, as `level_navmesh` and `NavMesh` have and `Nave` has not.
fn names_a_mesh(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    name.contains("navmesh")
        || name.contains("navigation")
        || words.any(|word| word.ends_with("nav"))
}

fn is_named_as_mesh(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| names_a_mesh(&stem.to_string_lossy()))
}

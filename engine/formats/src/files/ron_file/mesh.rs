//! The entry for a game's own navigation mesh.

use jamscope_engine::level::mesh::{FloorMesh, Handedness, PlacedMesh};
use jamscope_engine::maze::{CellSize, Maze, MazeError};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mesh", deny_unknown_fields)]
pub struct MeshEntry {
    #[serde(default)]
    storey: usize,
    cell_size: f64,
    vertices: Vec<[f64; 3]>,
    faces: Vec<Vec<u32>>,
    /// Since version 3.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    areas: Vec<u8>,
    /// Since version 3.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    left_handed: bool,
}

impl From<&PlacedMesh> for MeshEntry {
    fn from(placed: &PlacedMesh) -> Self {
        let mesh = placed.mesh();
        Self {
            storey: placed.sheets().first(),
            cell_size: placed.cell_size(),
            vertices: mesh.vertices().collect(),
            faces: mesh.faces().into(),
            areas: mesh.areas().into(),
            left_handed: mesh.top_view().handedness == Handedness::Left,
        }
    }
}

impl MeshEntry {
    /// The rows of a version 2 file have only one storey. The others are laid beside it, unless the
    /// maze has been given another size or a margin.
    pub fn add_to(self, maze: &mut Maze) -> Result<(), MazeError> {
        let handedness = if self.left_handed { Handedness::Left } else { Handedness::Right };
        let mesh = FloorMesh::with_handedness(&self.vertices, self.faces, handedness)?;
        let cell = CellSize::new(self.cell_size)?.units();
        let placed = PlacedMesh::new(mesh.with_areas(self.areas).into(), self.storey, cell)?;
        if !placed.sheets().are_several() || placed.size() == maze.size() {
            maze.set_placed_mesh(Some(placed));
        } else if placed.sheets().area(self.storey).size() == Some(maze.size())
            && maze.spawn_margin() == 0
        {
            maze.add_other_storeys(placed)?;
        } else {
            maze.set_placed_mesh(Some(PlacedMesh::of_one_storey(
                placed.mesh().clone(),
                self.storey,
                cell,
            )?));
        }
        Ok(())
    }
}

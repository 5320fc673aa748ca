//! The entry for a game's own navigation mesh.

use jamscope_engine::{
    level::mesh::{FloorMesh, Storey},
    maze::{CellSize, MazeError},
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mesh", deny_unknown_fields)]
pub struct MeshEntry {
    #[serde(default)]
    storey: usize,
    cell_size: f64,
    vertices: Vec<[f64; 3]>,
    faces: Vec<Vec<u32>>,
}

impl From<&Storey> for MeshEntry {
    fn from(storey: &Storey) -> Self {
        Self {
            storey: storey.number(),
            cell_size: storey.cell_size(),
            vertices: storey.mesh().vertices().collect(),
            faces: storey.mesh().faces().into(),
        }
    }
}

impl TryFrom<MeshEntry> for Storey {
    type Error = MazeError;

    fn try_from(entry: MeshEntry) -> Result<Self, MazeError> {
        let (mesh, cell) =
            (FloorMesh::new(&entry.vertices, entry.faces)?, CellSize::new(entry.cell_size)?);
        Ok(Self::new(mesh.into(), entry.storey, cell.units())?)
    }
}

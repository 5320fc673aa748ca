//! A map's layers on the grid that its maze will have.

use jamscope_engine::geometry::{Cell, Size};

use super::flat_layers::FlatLayer;
use super::library::Library;
use super::model::TiledMap;
use super::projection::Projection;
use super::{tile, tile_data};
use crate::FileError;
use crate::import::job::ImportJob;

pub struct Canvas {
    pub layers: Vec<FlatLayer>,
    pub library: Library,
    pub projection: Projection,
    /// What is left of the map without its layers and tilesets.
    pub map: TiledMap,
    pub corner: [i64; 2],
    pub size: Size,
}

impl Canvas {
    pub fn check_work<'a>(
        &self,
        layers: impl Iterator<Item = &'a FlatLayer>,
        job: &ImportJob,
    ) -> Result<(), FileError> {
        let patches = layers.flat_map(|flat| flat.patches(self.map.infinite));
        let areas = patches.map(|patch| patch.extent[0].saturating_mul(patch.extent[1]));
        job.check_wall_work(areas.fold(0, u64::saturating_add))
    }

    /// Gives each of a layer's tiles, with its flags. Its cell may be off the grid.
    pub fn visit(&self, flat: &FlatLayer, mut see: impl FnMut(Cell, u32)) -> Result<(), String> {
        flat.patches(self.map.infinite).try_for_each(|patch| {
            let [width, height] = patch.extent.map(|side| side as usize);
            tile_data::visit(&flat.layer, patch.data, width * height, |index, id| {
                if tile::without_flags(id) != 0 {
                    let within = [index % width, index / width];
                    let [x, y] = [0, 1].map(|axis| {
                        (patch.corner[axis] - self.corner[axis] + within[axis] as i64)
                            .clamp(-1 << 24, 1 << 24) as i32
                    });
                    see(Cell::new(x, y), id);
                }
            })
        })
    }
}

//! A map's layers on the grid that its maze will have.

use std::collections::HashMap;

use glam::DVec2;
use jamscope_engine::geometry::{Cell, Size};

use super::flat_layers::FlatLayer;
use super::library::Library;
use super::projection::Projection;
use super::{tile, tile_data};
use crate::FileError;
use crate::import::Image;
use crate::import::backdrop::Backdrop;
use crate::import::job::ImportJob;

pub struct Canvas {
    pub layers: Vec<FlatLayer>,
    pub library: Library,
    pub projection: Projection,
    pub is_infinite: bool,
    pub corner: [i64; 2],
    pub size: Size,
}

impl Canvas {
    pub fn check_work<'a>(
        &self,
        layers: impl Iterator<Item = &'a FlatLayer>,
        job: &ImportJob,
    ) -> Result<(), FileError> {
        let patches = layers.flat_map(|flat| flat.patches(self.is_infinite));
        let areas = patches.map(|patch| patch.extent[0].saturating_mul(patch.extent[1]));
        job.check_wall_work(areas.fold(0, u64::saturating_add))
    }

    /// Gives each of a layer's tiles, with its flags. Its cell may be off the grid.
    pub fn visit(&self, flat: &FlatLayer, mut see: impl FnMut(Cell, u32)) -> Result<(), String> {
        flat.patches(self.is_infinite).try_for_each(|patch| {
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

    /// The layers that the game shows. A collision layer would only hide them.
    pub fn picture(&self, job: &ImportJob) -> Option<Image> {
        let is_scenery = |flat: &FlatLayer| flat.is_visible && !flat.is_collision;
        self.check_work(self.layers.iter(), job).ok()?;
        let mut backdrop = Backdrop::new(self.size);
        let mut looks = HashMap::new();
        for flat in self.layers.iter().filter(|flat| is_scenery(flat)) {
            _ = self.visit(flat, |cell, id| {
                let at = DVec2::new(cell.x.into(), cell.y.into());
                let look = looks.entry(id).or_insert_with(|| {
                    let tile = self.library.tile(id)?;
                    Some((self.projection.tile_area(&tile), tile.sprite(&mut backdrop)?))
                });
                match look {
                    Some((area, sprite)) => backdrop.draw(area.map(|corner| at + corner), sprite),
                    None => backdrop.draw_plain([at, at + 1.0], tile::without_flags(id)),
                }
            });
            for (thing, source) in &flat.objects {
                if let Some(sprite) =
                    source.tile.as_ref().and_then(|tile| tile.sprite(&mut backdrop))
                {
                    backdrop.draw(thing.shape.bounds(), &sprite);
                }
            }
        }
        backdrop.finish()
    }
}

//! A level as LDtk draws it.

use std::path::Path;

use glam::DVec2;
use jamscope_engine::geometry::Size;

use super::model::LdtkLevel;
use crate::import::Image;
use crate::import::backdrop::{Backdrop, Flips, Sprite};

/// Tilesets are named from the project's `folder`. A layer without one shows its values.
pub fn draw(level: &LdtkLevel, size: Size, cell: f64, folder: &Path) -> Option<Image> {
    let mut backdrop = Backdrop::new(size);
    for layer in level.layers().iter().rev().filter(|layer| layer.visible != Some(false)) {
        let side = DVec2::splat(layer.grid_size.into());
        let area = |at: DVec2| {
            [at, at + side]
                .map(|corner| (corner + DVec2::new(layer.offset_x, layer.offset_y)) / cell)
        };
        let Some(sheet) =
            layer.tileset.as_ref().and_then(|name| backdrop.sheet(&folder.join(name)))
        else {
            for (index, &value) in
                (0u64..).zip(&layer.int_grid_csv).filter(|(_, value)| **value != 0)
            {
                let columns = layer.columns.max(1);
                let at = DVec2::new((index % columns) as f64, (index / columns) as f64);
                backdrop.draw_plain(area(at * side), value);
            }
            continue;
        };
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let flips = Flips { across: tile.f & 1 != 0, down: tile.f & 2 != 0, diagonally: false };
            let sprite = Sprite {
                sheet: sheet.clone(),
                corner: tile.src.map(f64::from).into(),
                size: side,
                flips,
            };
            backdrop.draw(area(tile.px.map(f64::from).into()), &sprite);
        }
    }
    backdrop.finish()
}

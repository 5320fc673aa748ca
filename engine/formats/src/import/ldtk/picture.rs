//! A level as LDtk draws it.

use std::path::Path;

use glam::{DVec2, Vec4};

use super::model::{LdtkLayer, LdtkLevel};
use crate::import::backdrop::Backdrop;
use crate::import::sprite::{Flips, Sprite, parse_colour, tint};

/// Whether any picture that it names is there.
pub fn has_art(level: &LdtkLevel, folder: &Path) -> bool {
    let tilesets = level.layers().iter().filter_map(|layer| layer.tileset.as_ref());
    tilesets.chain(&level.bg_rel_path).any(|name| folder.join(name).is_file())
}

/// Pictures are named from the project's `folder`, and a `cell` is so many pixels.
pub fn draw(level: &LdtkLevel, cell: f64, folder: &Path, mut backdrop: Backdrop) -> Backdrop {
    if let Some(colour) = level.background_colour.as_deref().and_then(parse_colour) {
        backdrop.fill(colour);
    }
    let sheet =
        level.bg_rel_path.as_ref().and_then(|name| backdrop.sheet(&folder.join(name), None));
    if let Some((sheet, place)) = sheet.zip(level.background_place.as_ref()) {
        let [left, top, width, height] = place.crop_rect;
        let (at, size) = (DVec2::from(place.top_left_px), DVec2::new(width, height));
        let sprite = Sprite { corner: DVec2::new(left, top), size, ..Sprite::whole(sheet) };
        backdrop
            .draw([at, at + size * DVec2::from(place.scale)].map(|corner| corner / cell), &sprite);
    }
    for layer in level.layers().iter().rev().filter(|layer| layer.visible != Some(false)) {
        draw_layer(layer, cell, folder, &mut backdrop);
    }
    backdrop
}

/// In a preview, a layer without a tileset shows its values.
fn draw_layer(layer: &LdtkLayer, cell: f64, folder: &Path, backdrop: &mut Backdrop) {
    let side = DVec2::splat(layer.grid_size.into());
    let area = |at: DVec2| {
        [at, at + side].map(|corner| (corner + DVec2::new(layer.offset_x, layer.offset_y)) / cell)
    };
    let tiles = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles);
    let Some(sheet) =
        layer.tileset.as_ref().and_then(|name| backdrop.sheet(&folder.join(name), None))
    else {
        backdrop.count_missing(tiles.count());
        for (index, &value) in (0u64..).zip(&layer.int_grid_csv).filter(|(_, value)| **value != 0) {
            let columns = layer.columns.max(1);
            let at = DVec2::new((index % columns) as f64, (index / columns) as f64);
            backdrop.draw_plain(area(at * side), value);
        }
        return;
    };
    let of_layer = tint(None, layer.opacity);
    for tile in tiles {
        let flips = Flips { across: tile.f & 1 != 0, down: tile.f & 2 != 0, diagonally: false };
        let sprite = Sprite {
            sheet: sheet.clone(),
            corner: tile.src.map(f64::from).into(),
            size: side,
            flips,
        };
        backdrop.tint = of_layer * Vec4::ONE.with_w(tile.a.unwrap_or(1.0).clamp(0.0, 1.0));
        backdrop.draw(area(tile.px.map(f64::from).into()), &sprite);
    }
}

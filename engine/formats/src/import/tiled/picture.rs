//! A map as Tiled draws it.

use std::collections::HashMap;

use glam::{DAffine2, DVec2};
use jamscope_engine::geometry::{Cell, Rect};

use super::canvas::Canvas;
use super::flat_layers::FlatLayer;
use super::model::colour_key;
use super::tile;
use crate::import::backdrop::Backdrop;
use crate::import::job::ImportJob;
use crate::import::sprite::{Sprite, parse_colour};

/// A tile that is further than this many cells off the map is taken not to reach it.
const OVERHANG: i32 = 64;
/// The most tiles of one layer that are put in order.
const MOST_SORTED: usize = 1 << 22;

/// Draws the layers that the game shows. A collision layer would only hide them.
pub fn draw(canvas: &Canvas, mut backdrop: Backdrop, job: &ImportJob) -> Option<Backdrop> {
    canvas.check_work(canvas.layers.iter(), job).ok()?;
    if let Some(colour) = canvas.map.backgroundcolor.as_deref().and_then(parse_colour) {
        backdrop.fill(colour);
    }
    for flat in canvas.layers.iter().filter(|flat| flat.is_visible && !flat.is_collision) {
        backdrop.tint = flat.tint;
        image(canvas, flat, &mut backdrop, job);
        tiles(canvas, flat, &mut backdrop);
        objects(canvas, flat, &mut backdrop);
    }
    Some(backdrop)
}

fn image(canvas: &Canvas, flat: &FlatLayer, backdrop: &mut Backdrop, job: &ImportJob) {
    let transparent = colour_key(flat.layer.transparentcolor.as_deref());
    let sheet =
        flat.layer.image.as_ref().and_then(|name| backdrop.sheet(&job.beside(name), transparent));
    if let Some(sprite) = sheet.map(Sprite::whole) {
        let corner = flat.offset - DVec2::from(canvas.corner.map(|value| value as f64));
        let frame = canvas.projection.frame(DVec2::ZERO, sprite.size);
        backdrop.draw_in(DAffine2::from_translation(corner) * frame, &sprite);
    }
}

fn tiles(canvas: &Canvas, flat: &FlatLayer, backdrop: &mut Backdrop) {
    // The cells have been moved by the whole part of the offset.
    let (rest, mut looks) = (flat.offset - flat.offset.round(), HashMap::new());
    let mut draw = |cell: Cell, id: u32| {
        let at = DVec2::new(cell.x.into(), cell.y.into());
        let look = looks.entry(id).or_insert_with(|| {
            let tile = canvas.library.tile(id)?;
            Some((canvas.projection.tile_frame(&tile), tile.sprite(backdrop)?))
        });
        match look {
            Some((frame, sprite)) => backdrop
                .draw_in(DAffine2 { translation: frame.translation + at + rest, ..*frame }, sprite),
            None => {
                backdrop.count_missing(1);
                backdrop.draw_plain([at, at + 1.0], tile::without_flags(id));
            }
        }
    };
    // Tiles that are larger than a cell overlap, so their order shows.
    let order = &canvas.map.renderorder;
    let [across, down] = [order.starts_with("left"), order.ends_with("up")]
        .map(|is_back| if is_back { -1 } else { 1 });
    let is_in_order = !canvas.map.infinite && (across, down) == (1, 1);
    let (near, mut unsorted) = (Rect::of(canvas.size).grown(OVERHANG), Vec::new());
    _ = canvas.visit(flat, |cell, id| match near.contains(cell) {
        true if is_in_order || unsorted.len() == MOST_SORTED => draw(cell, id),
        true => unsorted.push((cell, id)),
        false => {}
    });
    unsorted.sort_by_key(|(cell, _)| (cell.y * down, cell.x * across));
    unsorted.into_iter().for_each(|(cell, id)| draw(cell, id));
}

fn objects(canvas: &Canvas, flat: &FlatLayer, backdrop: &mut Backdrop) {
    let mut shown = Vec::from_iter(
        flat.objects.iter().filter(|(_, source)| source.object.visible != Some(false)),
    );
    if flat.layer.draworder != "index" {
        shown.sort_by(|(_, a), (_, b)| a.object.y.total_cmp(&b.object.y));
    }
    for (thing, source) in shown {
        if let Some(sprite) = source.tile.as_ref().and_then(|tile| tile.sprite(backdrop))
            && let Some(frame) =
                canvas.projection.object_frame(&source.object, &thing.shape, sprite.size)
        {
            backdrop.draw_in(frame, &sprite);
        }
    }
}

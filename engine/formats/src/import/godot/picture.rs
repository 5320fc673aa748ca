//! A scene's tiles as Godot draws them, for a preview.

use glam::{DAffine2, DVec2};

use super::canvas::SceneCanvas;
use super::layer::TileMapLayer;
use super::{shapes, tile};
use crate::import::Image;
use crate::import::backdrop::Backdrop;
use crate::import::shape::Form;
use crate::import::sprite::Sprite;

pub fn draw(layers: &[TileMapLayer], canvas: &SceneCanvas) -> Option<Image> {
    let mut backdrop = Backdrop::for_preview(canvas.size);
    for (number, layer) in (0..).zip(layers).filter(|(_, layer)| layer.is_visible) {
        let to_cells = canvas.to_cells * layer.to_scene;
        let turn = DAffine2::from_mat2(to_cells.matrix2);
        // A picture that would have to be turned or sheared gets a plain colour.
        let is_upright =
            turn.x_axis.perp_dot(DVec2::X) == 0.0 && turn.x_axis.x > 0.0 && turn.y_axis.y > 0.0;
        let look = |tile: &tile::AtlasTile| {
            let picture = tile.picture.as_ref().filter(|_| is_upright)?;
            let [corner, size] = picture.region;
            let area = shapes::centred((tile::turn(picture.flips) * size).abs(), Form::Polygon);
            let area = area.transformed(turn * DAffine2::from_translation(picture.middle)).bounds();
            Some((
                area,
                Sprite {
                    sheet: backdrop.sheet(&picture.sheet, None)?,
                    corner,
                    size,
                    flips: picture.flips,
                },
            ))
        };
        let looks: Vec<_> = layer.tiles.iter().map(look).collect();
        let cell = layer.lattice.shape().transformed(turn).bounds();
        for (centre, tile) in layer.centres() {
            let around =
                |area: [DVec2; 2]| area.map(|corner| to_cells.transform_point2(centre) + corner);
            match &looks[tile] {
                Some((area, sprite)) => backdrop.draw(around(*area), sprite),
                None => backdrop.draw_plain(around(cell), number << 16 | tile as u32),
            }
        }
    }
    backdrop.into_preview()
}

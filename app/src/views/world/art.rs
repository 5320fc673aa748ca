//! A map's own tile art, which takes the place of its rooms and walls.

use glam::Vec3;
use jamscope_engine::geometry::Rect;
use jamscope_world::MapId;

use super::colours::map_colour;
use super::models::FLOOR;
use super::visible::corners;
use super::{ArtWish, Colouring, PlacedMap, VisibleMaps};
use crate::render::relief::Decal;

/// Enough for a dense display.
const PIXELS_A_POINT: f32 = 1.5;
const MINIMAP_PIXELS: f32 = 400.0;
/// How strongly a colouring that has been asked for shows over the art.
const WASH: f32 = 0.45;

/// The art that a view has a use for, nearest its centre first, and then that of the minimap's map.
pub fn art_wishes(visible: &VisibleMaps, minimap: Option<MapId>) -> Vec<ArtWish> {
    let (subject, camera) = (visible.subject, visible.camera);
    let mut near = Vec::from_iter(visible.in_view().filter(|placed| placed.blend.rooms > 0.0));
    let off_centre = |placed: &PlacedMap| placed.middle.distance_squared(camera.centre);
    near.sort_by(|a, b| off_centre(a).total_cmp(&off_centre(b)));
    let sizes = near.into_iter().map(|placed| {
        (placed.map, PIXELS_A_POINT * camera.zoom / camera.depth(placed.middle).max(1.0))
    });
    let small = minimap.map(|map| (map, MINIMAP_PIXELS / subject.world[map].size().width() as f32));
    let shown = sizes.chain(small).filter(|&(map, _)| subject.may_show_art_of(map));
    ArtWish::fitted(shown.filter_map(|(map, pixels)| ArtWish::of(&subject.world[map], pixels)))
}

pub(super) fn decals(visible: &VisibleMaps) -> Vec<Decal> {
    let subject = visible.subject;
    let wash =
        if subject.look.colouring == Colouring::usual_for(&subject.world) { 0.0 } else { WASH };
    let decal = |placed: &PlacedMap| {
        let map = &subject.world[placed.map];
        Some(Decal {
            bitmap: subject.art.bitmap_of(map)?.clone(),
            origin: placed.origin + Vec3::Z * FLOOR,
            size: corners(Rect::of(map.size()))[1],
            opacity: placed.blend.rooms,
            colour: map_colour(subject, placed.map),
            wash,
        })
    };
    let mut decals =
        Vec::from_iter(visible.in_view().filter(|placed| placed.shows_art).filter_map(decal));
    decals.sort_by(|a, b| a.origin.z.total_cmp(&b.origin.z));
    decals
}

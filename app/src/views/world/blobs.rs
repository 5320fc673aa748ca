//! The ground: its ruling, the light under each map, and the blobs that placed in for far maps.

use glam::Vec2;
use jamscope_world::MapId;

use super::VisibleMaps;
use super::colours::map_colour;
use super::zoom::ease;
use crate::render::relief::ReliefSprite;

/// The closest that the ground's lines come on screen, in points.
const CLOSEST_RULING: f32 = 22.0;
const RULING_STEP: f32 = 4.0;
const MOST_RULES: i64 = 200;

/// Lines a power of four apart, of which the finest fade in as there is room for them.
pub(super) fn ruling(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    let level = (CLOSEST_RULING / visible.camera.zoom).log(RULING_STEP);
    let (spacing, fine) = (RULING_STEP.powf(level.ceil()), level.ceil() - level);
    let area = visible.camera.visible([0.0; 2]);
    for axis in [Vec2::X, Vec2::Y] {
        let [first, last] = [area.min, area.max].map(|corner| (corner.dot(axis) / spacing) as i64);
        for index in (first - 1..=last + 1).take(MOST_RULES as usize) {
            let strength = if index % RULING_STEP as i64 == 0 { 1.0 } else { fine };
            let end =
                |corner: Vec2| (corner * (1.0 - axis) + axis * index as f32 * spacing).extend(0.0);
            let colour = visible.subject.palette().world.ruling.gamma_multiply(strength);
            sprites.push(ReliefSprite::line([area.min, area.max].map(end), 1.0, colour));
        }
    }
}

pub(super) fn glows(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    // From very far they would cost much and merge into a haze.
    let strength = 0.3 * ease(visible.detail + 2.5);
    for placed in visible.in_view().filter(|_| strength > 0.0) {
        let colour = map_colour(visible.subject, placed.map);
        let strength = strength * (1.0 - placed.blend.rooms);
        if strength > 0.0 {
            sprites.push(ReliefSprite::glow(
                placed.middle,
                placed.radius * 2.6,
                colour.gamma_multiply(strength),
            ));
        }
    }
}

/// `waiting` are the maps whose models are not made yet.
pub(super) fn blobs(visible: &VisibleMaps, waiting: &[MapId], sprites: &mut Vec<ReliefSprite>) {
    for placed in visible.in_view() {
        let opacity = if waiting.contains(&placed.map) { 1.0 } else { 1.0 - placed.blend.shape };
        if opacity > 0.0 {
            let colour = map_colour(visible.subject, placed.map).gamma_multiply(opacity);
            sprites.push(ReliefSprite::blob(placed.middle, placed.radius, colour));
        }
    }
}

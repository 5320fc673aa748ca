//! What must be found at a glance: the explorer, where it is going, the selection and the pins.

use egui::Color32;
use glam::Vec3;
use jamscope_engine::geometry::Rect;
use jamscope_world::{Destination, Guidance, MapId, RoomPlace};

use super::visible::corners;
use super::{Scope, VisibleMaps};
use crate::render::relief::{Badge, ReliefSprite};

/// Rings on the ground round the current and selected maps. While building, a frame does their job.
/// So it does in an authored world, where a ring would lie across the map's neighbours.
pub(super) fn halos(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    let (subject, palette) = (visible.subject, visible.subject.palette());
    if subject.world.is_authored() {
        return;
    }
    let rings = [
        (Some(visible.atlas.place().map), palette.accent, 0.0),
        (subject.selected().map(|selection| selection.map), palette.ink, 1.0),
    ];
    for (map, colour, order) in
        rings.into_iter().filter(|_| visible.scope == Scope::World && subject.building.is_none())
    {
        let Some(placed) = map.map(|map| visible.placed(map)) else { continue };
        let radius = placed.radius * (1.0 + 0.5 * placed.blend.shape)
            + (5.0 + 4.0 * order) / visible.camera.zoom;
        let colour = colour.gamma_multiply(1.0 - 0.6 * placed.blend.cells);
        sprites.push(ReliefSprite::halo(placed.middle, radius, 11.0 + 4.0 * order, colour));
    }
}

pub(super) fn marks(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    let (subject, palette) = (visible.subject, visible.subject.palette());
    let is_framed =
        subject.world.is_authored() && subject.building.is_none() && visible.scope == Scope::World;
    if let Some(selection) = subject.selected().filter(|_| is_framed) {
        frame(visible, selection.map, palette.ink, sprites);
    }
    if let Some(place) = subject
        .selected()
        .and_then(|selection| selection.place())
        .filter(|place| visible.includes(place.map))
    {
        room_frame(visible, place, sprites);
    }
    for pin in visible.atlas.pins().filter(|pin| visible.is_staged(pin.place.map)) {
        sprites.push(ReliefSprite::badge(
            Badge::Diamond,
            visible.room_spot(pin.place),
            5.5,
            palette.world.pin,
        ));
    }
    if let Some(planned) = subject.look.planned.filter(|planned| visible.includes(planned.from)) {
        let first = subject.guidance.as_ref().and_then(|guidance| guidance.route.places().first());
        let at =
            first.map_or(visible.placed(planned.from).middle, |&place| visible.room_spot(place));
        sprites.push(ReliefSprite::badge(Badge::Disc, at, 7.0, palette.world.route));
    }
    if let Some(guidance) = subject.under_way() {
        destination(visible, guidance, sprites);
    }
    let next_portal = subject.directing().and_then(Guidance::next_portal);
    if let Some(portal) = next_portal.filter(|portal| visible.includes(portal.map)) {
        let colour = palette.world.route.gamma_multiply(visible.placed(portal.map).blend.shape);
        let badge =
            |badge, size| ReliefSprite::badge(badge, visible.portal_spot(portal), size, colour);
        sprites.extend([badge(Badge::Disc, 5.5), badge(Badge::Ring, 11.0)]);
    }
    if visible.includes(visible.atlas.place().map) {
        explorer(visible, sprites);
    }
}

pub(super) fn frame(
    visible: &VisibleMaps,
    map: MapId,
    colour: Color32,
    sprites: &mut Vec<ReliefSprite>,
) {
    let [min, max] = corners(Rect::of(visible.subject.world[map].size()));
    let ring = [min, max.with_y(min.y), max, min.with_y(max.y), min]
        .map(|corner| visible.placed(map).origin + corner.extend(0.0));
    sprites.extend(ring.windows(2).map(|ends| ReliefSprite::line([ends[0], ends[1]], 1.5, colour)));
}

fn room_frame(visible: &VisibleMaps, place: RoomPlace, sprites: &mut Vec<ReliefSprite>) {
    let (room, placed) = (&visible.subject.world[place], visible.placed(place.map));
    let Some(bounds) = room.halls.iter().copied().reduce(|a, b| a.union(b)) else { return };
    let [min, max] = corners(bounds);
    let top = room.height as f32 * placed.rise() + 2.0 * placed.blend.cells;
    let ring = [min, max.with_y(min.y), max, min.with_y(max.y), min]
        .map(|corner| placed.origin + corner.extend(top));
    let colour = visible.subject.palette().ink.gamma_multiply(placed.blend.shape);
    sprites.extend(ring.windows(2).map(|ends| ReliefSprite::line([ends[0], ends[1]], 2.0, colour)));
}

pub(super) fn destination_spot(visible: &VisibleMaps, guidance: &Guidance) -> Vec3 {
    match (guidance.route.destination(), guidance.route.places().last()) {
        (Destination::Portal(portal), _) => visible.portal_spot(portal),
        (_, last) => visible.room_spot(last.copied().unwrap_or_default()),
    }
}

fn destination(visible: &VisibleMaps, guidance: &Guidance, sprites: &mut Vec<ReliefSprite>) {
    if visible.includes(guidance.route.destination().map()) {
        let (at, pulse) = (destination_spot(visible, guidance), visible.subject.pulse);
        let colour = visible.subject.palette().world.route;
        sprites.extend([
            ReliefSprite::badge(
                Badge::Ring,
                at,
                10.0 + 18.0 * pulse,
                colour.gamma_multiply(1.0 - pulse),
            ),
            ReliefSprite::badge(Badge::Ring, at, 10.0, colour),
            ReliefSprite::badge(Badge::Disc, at, 4.5, colour),
        ]);
    }
}

/// Where the explorer is drawn, part of the way through its step.
pub(super) fn explorer_spot(visible: &VisibleMaps) -> Vec3 {
    let (subject, here) = (visible.subject, visible.atlas.place());
    let journey = subject.world.journey();
    let step = journey.steps().get(subject.tick as usize).filter(|_| subject.glide > 0.0);
    let trail = step.map(|&step| visible.trail(here, step, journey.place(subject.tick + 1)));
    trail.and_then(|trail| along(&trail, subject.glide)).unwrap_or(visible.room_spot(here))
}

fn along(trail: &[Vec3], share: f32) -> Option<Vec3> {
    let legs = || trail.windows(2).map(|leg| (leg[0], leg[1], leg[0].distance(leg[1])));
    let mut left = share * legs().map(|leg| leg.2).sum::<f32>();
    for (from, to, length) in legs() {
        if left < length {
            return Some(from.lerp(to, left / length));
        }
        left -= length;
    }
    trail.last().copied()
}

/// What the arrow points at: the next portal if it is in this map, or else the route's end.
pub(super) fn aim(visible: &VisibleMaps) -> Option<Vec3> {
    let guidance = visible.subject.directing()?;
    let ahead = guidance.crossings_left().first();
    let near = guidance
        .next_portal()
        .map_or(destination_spot(visible, guidance), |portal| visible.portal_spot(portal));
    // From afar the portal is in the middle of the blob, and the next map says more.
    let far = ahead.map_or(near, |crossing| visible.placed(crossing.next_map).middle);
    Some(far.lerp(near, visible.placed(visible.atlas.place().map).blend.shape))
}

fn explorer(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    let (at, palette) = (explorer_spot(visible), visible.subject.palette());
    let towards = aim(visible).filter(|aim| aim.distance(at) > 0.5);
    sprites.extend(towards.map(|aim| ReliefSprite::pointer([at, aim], 7.0, palette.world.route)));
    sprites.push(ReliefSprite::badge(Badge::Disc, at, 8.0, Color32::WHITE));
    sprites.push(ReliefSprite::badge(Badge::Disc, at, 4.5, palette.accent));
}

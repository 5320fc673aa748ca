//! Portals: a solid line for each that has been used, dashes for each that has not, and an arrowhead
//! on each that is one-way.

use egui::Color32;
use glam::{Vec2, Vec3};
use jamscope_world::{PortalDirection, PortalId, PortalKind};

use super::colours::{finding_colour, traffic_colour, travel_colour};
use super::zoom::ease;
use super::{Colouring, PlacedMap, Scope, VisibleMaps};
use crate::render::relief::{Badge, ReliefSprite};

/// How far the dashes of a portal that leads into the fog reach beyond its map, in cells.
const STUB: f32 = 13.0;
/// How far a sprite's pointer stands from its position, in points.
const POINTER_GAP: f32 = 17.0;
/// The places along each piece of a line at which an arrowhead may stand.
const ARROW_PLACES: usize = 8;

/// A map's portals whose rooms have been entered.
pub(super) fn shown_portals(
    visible: &VisibleMaps,
    placed: &PlacedMap,
) -> impl Iterator<Item = PortalId> {
    let world = &visible.subject.world;
    world
        .portals_of(placed.map)
        .filter(|&portal| visible.atlas.shows_inside(world.place_of(portal)))
}

/// Where a portal leads, if that is known and in this picture.
pub(super) fn shown_link(visible: &VisibleMaps, portal: PortalId) -> Option<PortalId> {
    visible.atlas.link(portal).filter(|link| visible.includes(link.map))
}

pub(super) fn stub_end(visible: &VisibleMaps, placed: &PlacedMap, portal: PortalId) -> Vec3 {
    let length = if visible.scope == Scope::World { STUB } else { STUB / 2.0 };
    let out_of_blob = placed.radius * (1.0 - placed.blend.shape);
    visible.portal_spot(portal) + visible.facing(portal) * (out_of_blob + length)
}

fn nearness(visible: &VisibleMaps) -> f32 {
    ease((visible.detail + 3.5) / 3.0)
}

/// A line goes under the maps, unless their art would hide where it ends.
pub(super) fn lines(
    visible: &VisibleMaps,
    under: &mut Vec<ReliefSprite>,
    over: &mut Vec<ReliefSprite>,
) {
    let palette = visible.subject.palette();
    // Opaque, since the pieces of an arc overlap; from afar, fainter so as not to drown the blobs.
    let nearness = nearness(visible);
    let colour = palette.canvas.lerp_to_gamma(palette.world.link, 0.55 + 0.45 * nearness);
    let width = 0.6 + 1.0 * nearness;
    for placed in &visible.placed_maps {
        for portal in shown_portals(visible, placed) {
            let is_closed = visible.subject.answers.is_closed(&visible.subject.world, portal);
            let is_scripted = visible.subject.world[portal].kind == PortalKind::Scripted;
            let (colour, width, is_solid) = match traffic_colour(visible.subject, portal) {
                _ if is_closed => (palette.error, 2.0 * width, false),
                Some((colour, share)) if visible.atlas.link(portal).is_some() => {
                    (colour, width * (1.0 + 3.0 * share), true)
                }
                _ if is_scripted => (travel_colour(palette), 1.4 * width, false),
                _ => (colour, width, visible.atlas.is_used(portal)),
            };
            let far_map = shown_link(visible, portal).map(|link| visible.placed(link.map));
            let is_over =
                is_scripted || placed.shows_art || far_map.is_some_and(|far| far.shows_art);
            let sprites = if is_over { &mut *over } else { &mut *under };
            let line = if is_solid { ReliefSprite::line } else { ReliefSprite::dashes };
            match shown_link(visible, portal) {
                Some(link) if link < portal && visible.is_staged(link.map) => {}
                Some(link) => {
                    let direction = visible.subject.world[portal].direction;
                    let is_arrival = direction == PortalDirection::In;
                    let arc = visible.arc(if is_arrival { [link, portal] } else { [portal, link] });

                    // A one-way line also tapers, so that its direction shows all along it.
                    let taper = if direction == PortalDirection::BothWays {
                        0.0
                    } else {
                        2.5 / arc.len() as f32
                    };
                    let pieces = arc.windows(2).zip((1..arc.len()).rev());
                    sprites.extend(pieces.map(|(ends, left)| {
                        line([ends[0], ends[1]], width * (1.0 + taper * left as f32), colour)
                    }));
                }
                None => {
                    let ends = [visible.portal_spot(portal), stub_end(visible, placed, portal)];
                    sprites.push(line(ends, width, colour));
                }
            }
        }
    }
}

/// One for each one-way portal, over the maps.
pub(super) fn arrowheads(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    let (points, colour) = (4.5 + 4.0 * nearness(visible), visible.subject.palette().ink);
    for portal in visible.placed_maps.iter().flat_map(|placed| shown_portals(visible, placed)) {
        let ends = match (visible.subject.world[portal].direction, shown_link(visible, portal)) {
            (PortalDirection::Out, Some(link)) => [portal, link],
            (PortalDirection::In, Some(link)) if !visible.is_staged(link.map) => [link, portal],
            _ => continue,
        };
        sprites.extend(arrowhead(visible, &visible.arc(ends), points, colour));
    }
}

/// Halfway along as much of a line as is in view.
pub(super) fn arrowhead(
    visible: &VisibleMaps,
    line: &[Vec3],
    points: f32,
    colour: Color32,
) -> Option<ReliefSprite> {
    let camera = visible.camera;
    let is_in_view = |&(at, _): &(Vec3, Vec3)| {
        camera
            .to_viewport(at)
            .is_some_and(|at| at.cmpge(Vec2::ZERO).all() && at.cmple(camera.viewport).all())
    };
    let places = line.windows(2).flat_map(|ends| {
        let place = move |step| {
            (ends[0].lerp(ends[1], step as f32 / ARROW_PLACES as f32), ends[1] - ends[0])
        };
        (0..=ARROW_PLACES).map(place)
    });
    let places = Vec::from_iter(places.filter(is_in_view));
    let [&(first, _), &(last, _)] = [places.first()?, places.last()?];
    let (at, way) = places[places.len() / 2];
    let gap = way.try_normalize()? * POINTER_GAP * camera.depth(at) / camera.zoom;
    // With only an end of a long line in view, it stands beside that portal and not under its marker.
    let at = match first.distance(last) < gap.length() && way.length() > 4.0 * gap.length() {
        true if at.distance(line[0]) < at.distance(line[line.len() - 1]) => at + gap,
        true => at - gap,
        false => at,
    };
    Some(ReliefSprite::pointer([at - gap, at], points, colour))
}

pub(super) fn markers(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    let palette = visible.subject.palette();
    for placed in visible.in_view().filter(|placed| placed.blend.rooms > 0.0) {
        let (colour, size) =
            (palette.ink.gamma_multiply(placed.blend.rooms), 3.0 + 3.0 * placed.blend.cells);
        for portal in shown_portals(visible, placed) {
            let (badge, size) = if visible.atlas.is_used(portal) {
                (Badge::Disc, size)
            } else {
                (Badge::Ring, size + 1.5)
            };
            sprites.push(ReliefSprite::badge(badge, visible.portal_spot(portal), size, colour));
        }
        if visible.subject.look.colouring == Colouring::Findings {
            faults(visible, placed, sprites);
        }
    }
    let selected = visible.subject.selected().and_then(|selection| selection.portal);
    if let Some(portal) = selected.filter(|portal| visible.includes(portal.map)) {
        sprites.push(ReliefSprite::badge(
            Badge::Ring,
            visible.portal_spot(portal),
            12.0,
            palette.accent,
        ));
    }
}

/// A diamond on each portal that a finding names, on a larger one that parts it from the map's colour.
fn faults(visible: &VisibleMaps, placed: &PlacedMap, sprites: &mut Vec<ReliefSprite>) {
    let palette = visible.subject.palette();
    for finding in visible.atlas.findings(placed.map) {
        let is_shown = |portal: &&PortalId| {
            visible.atlas.shows_inside(visible.subject.world.place_of(**portal))
        };
        for &portal in finding.portals.iter().filter(is_shown) {
            sprites.extend(
                [(10.0, palette.ink), (6.5, finding_colour(palette, finding.kind))].map(
                    |(size, colour)| {
                        ReliefSprite::badge(
                            Badge::Diamond,
                            visible.portal_spot(portal),
                            size,
                            colour.gamma_multiply(placed.blend.rooms),
                        )
                    },
                ),
            );
        }
    }
}

//! Portals: a solid line for each that has been used, dashes for each that has not, and an arrowhead
//! on each that is one-way.

use egui::Color32;
use glam::Vec3;
use jamscope_world::{PortalDirection, PortalId};

use super::colours::{finding_colour, traffic_colour};
use super::zoom::ease;
use super::{Colouring, PlacedMap, Scope, VisibleMaps};
use crate::render::relief::{Badge, Sprite};

/// How far the dashes of a portal that leads into the fog reach beyond its map, in cells.
const STUB: f32 = 13.0;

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

pub(super) fn lines(visible: &VisibleMaps, sprites: &mut Vec<Sprite>) {
    let palette = visible.subject.palette();
    // Opaque, since the pieces of an arc overlap; from afar, fainter so as not to drown the blobs.
    let nearness = ease((visible.detail + 3.5) / 3.0);
    let colour = palette.canvas.lerp_to_gamma(palette.world.link, 0.55 + 0.45 * nearness);
    let width = 0.6 + 1.0 * nearness;
    for placed in &visible.placed_maps {
        for portal in shown_portals(visible, placed) {
            let is_closed = visible.subject.answers.is_closed(&visible.subject.world, portal);
            let (colour, width, is_solid) = match traffic_colour(visible.subject, portal) {
                _ if is_closed => (palette.error, 2.0 * width, false),
                Some((colour, share)) if visible.atlas.link(portal).is_some() => {
                    (colour, width * (1.0 + 3.0 * share), true)
                }
                _ => (colour, width, visible.atlas.is_used(portal)),
            };
            let line = if is_solid { Sprite::line } else { Sprite::dashes };
            match shown_link(visible, portal) {
                Some(link) if link < portal && visible.is_staged(link.map) => {}
                Some(link) => {
                    let direction = visible.subject.world[portal].direction;
                    let is_arrival = direction == PortalDirection::In;
                    let arc = visible.arc(if is_arrival { [link, portal] } else { [portal, link] });

                    // A one-way line also tapers, which shows its direction where its arrowhead is out of view.
                    let taper = if direction == PortalDirection::BothWays {
                        0.0
                    } else {
                        2.5 / arc.len() as f32
                    };
                    let pieces = arc.windows(2).zip((1..arc.len()).rev());
                    sprites.extend(pieces.map(|(ends, left)| {
                        line([ends[0], ends[1]], width * (1.0 + taper * left as f32), colour)
                    }));
                    if direction != PortalDirection::BothWays {
                        sprites.push(arrowhead(&arc, 5.0 + 4.0 * nearness, palette.ink));
                    }
                }
                None => {
                    let ends = [visible.portal_spot(portal), stub_end(visible, placed, portal)];
                    sprites.push(line(ends, width, colour));
                }
            }
        }
    }
}

/// Halfway along a line, since its ends may lie within blobs.
pub(super) fn arrowhead(line: &[Vec3], points: f32, colour: Color32) -> Sprite {
    let [from, to] = [line[line.len() / 2 - 1], line[line.len() / 2]];
    Sprite::pointer([from.lerp(to, 0.4), to], points, colour)
}

pub(super) fn markers(visible: &VisibleMaps, sprites: &mut Vec<Sprite>) {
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
            sprites.push(Sprite::badge(badge, visible.portal_spot(portal), size, colour));
        }
        if visible.subject.look.colouring == Colouring::Findings {
            faults(visible, placed, sprites);
        }
    }
    let selected = visible.subject.selected().and_then(|selection| selection.portal);
    if let Some(portal) = selected.filter(|portal| visible.includes(portal.map)) {
        sprites.push(Sprite::badge(Badge::Ring, visible.portal_spot(portal), 12.0, palette.accent));
    }
}

/// A diamond on each portal that a finding names, on a larger one that parts it from the map's colour.
fn faults(visible: &VisibleMaps, placed: &PlacedMap, sprites: &mut Vec<Sprite>) {
    let palette = visible.subject.palette();
    for finding in visible.atlas.findings(placed.map) {
        let is_shown = |portal: &&PortalId| {
            visible.atlas.shows_inside(visible.subject.world.place_of(**portal))
        };
        for &portal in finding.portals.iter().filter(is_shown) {
            sprites.extend(
                [(10.0, palette.ink), (6.5, finding_colour(palette, finding.kind))].map(
                    |(size, colour)| {
                        Sprite::badge(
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

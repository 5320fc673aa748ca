//! Portals: a solid line for each that has been used, and dashes for each that has not.

use glam::Vec3;
use jamscope_engine::world::PortalId;

use super::{Scope, Stage, Stand, zoom::ease};
use crate::render::relief::{Badge, Sprite};

/// How far the dashes of a portal that leads into the fog reach beyond its map, in cells.
const STUB: f32 = 13.0;

/// A map's portals whose rooms have been entered.
pub(super) fn shown_portals(stage: &Stage, stand: &Stand) -> impl Iterator<Item = PortalId> {
    let world = &stage.subject.world;
    world.portals_of(stand.map).filter(|&portal| stage.atlas.shows_inside(world.place_of(portal)))
}

/// Where a portal leads, if that is known and in this picture.
pub(super) fn shown_link(stage: &Stage, portal: PortalId) -> Option<PortalId> {
    stage.atlas.link(portal).filter(|link| stage.includes(link.map))
}

pub(super) fn stub_end(stage: &Stage, stand: &Stand, portal: PortalId) -> Vec3 {
    let length = if stage.scope == Scope::World { STUB } else { STUB / 2.0 };
    let out_of_blob = stand.radius * (1.0 - stand.blend.shape);
    stage.portal_spot(portal) + stage.facing(portal) * (out_of_blob + length)
}

pub(super) fn lines(stage: &Stage, sprites: &mut Vec<Sprite>) {
    let palette = stage.subject.palette();
    // Opaque, since the pieces of an arc overlap; from afar, fainter so as not to drown the blobs.
    let nearness = ease((stage.detail + 3.5) / 3.0);
    let colour = palette.canvas.lerp_to_gamma(palette.world.link, 0.55 + 0.45 * nearness);
    let width = 0.6 + 1.0 * nearness;
    for stand in &stage.stands {
        for portal in shown_portals(stage, stand) {
            let line = if stage.atlas.is_used(portal) { Sprite::line } else { Sprite::dashes };
            match shown_link(stage, portal) {
                Some(link) if link < portal && stage.is_staged(link.map) => {}
                Some(link) => {
                    let arc = stage.arc([portal, link]);
                    sprites
                        .extend(arc.windows(2).map(|ends| line([ends[0], ends[1]], width, colour)));
                }
                None => {
                    let ends = [stage.portal_spot(portal), stub_end(stage, stand, portal)];
                    sprites.push(line(ends, width, colour));
                }
            }
        }
    }
}

pub(super) fn markers(stage: &Stage, sprites: &mut Vec<Sprite>) {
    let palette = stage.subject.palette();
    for stand in stage.in_view().filter(|stand| stand.blend.rooms > 0.0) {
        let (colour, size) =
            (palette.ink.gamma_multiply(stand.blend.rooms), 3.0 + 3.0 * stand.blend.cells);
        for portal in shown_portals(stage, stand) {
            let (badge, size) = if stage.atlas.is_used(portal) {
                (Badge::Disc, size)
            } else {
                (Badge::Ring, size + 1.5)
            };
            sprites.push(Sprite::badge(badge, stage.portal_spot(portal), size, colour));
        }
    }
}

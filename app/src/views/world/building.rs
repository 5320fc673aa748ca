//! What shows only while a world is being built: the maps' edges, overlaps, and the line of a drag.

use super::VisibleMaps;
use super::markers::frame;
use crate::render::relief::{Badge, ReliefSprite};

pub(super) fn guides(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    let (subject, palette) = (visible.subject, visible.subject.palette());
    let Some(building) = subject.building else { return };
    let selected =
        subject.selected().map(|selection| selection.map).filter(|&map| visible.includes(map));
    if let Some(map) = selected {
        let overlapping = subject.world.overlapping(map);
        let colour = if overlapping.is_empty() { palette.accent } else { palette.error };
        for map in overlapping.into_iter().chain([map]).filter(|&map| visible.is_staged(map)) {
            frame(visible, map, colour, sprites);
        }
    }
    if let Some(ends @ [_, pointer]) = building.line {
        sprites.push(ReliefSprite::dashes(ends, 2.4, palette.accent));
        sprites.push(ReliefSprite::badge(Badge::Ring, pointer, 7.0, palette.accent));
    }
}

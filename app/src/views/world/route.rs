//! The route: a line across the world that, from close by, is a trail through the rooms.

use glam::Vec3;
use jamscope_world::{Destination, Guidance, GuidanceStatus, Step};

use super::VisibleMaps;
use crate::render::relief::ReliefSprite;

const WIDTH: f32 = 3.2;
const CASING: f32 = 2.6;

pub(super) fn line(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    let Some(guidance) = visible.subject.under_way() else { return };
    let palette = visible.subject.palette();
    let faded = palette.canvas.lerp_to_gamma(palette.world.route, 0.45);
    let ahead = if guidance.status == GuidanceStatus::Paused { faded } else { palette.world.route };

    let mut trails = trails(visible, guidance);
    trails.sort_by_key(|&(index, _)| index);
    for (extra, casing) in [(CASING, Some(palette.canvas)), (0.0, None)] {
        for (index, trail) in &trails {
            let (width, colour) =
                if *index < guidance.reached { (WIDTH * 0.6, faded) } else { (WIDTH, ahead) };
            let piece = |ends: &[Vec3]| {
                ReliefSprite::line([ends[0], ends[1]], width + extra, casing.unwrap_or(colour))
            };
            sprites.extend(trail.windows(2).map(piece));
        }
    }
}

/// The steps that touch the staged maps, each with its index.
fn trails(visible: &VisibleMaps, guidance: &Guidance) -> Vec<(usize, Vec<Vec3>)> {
    let (places, steps) = (guidance.route.places(), guidance.route.steps());
    let trail =
        |index: usize| (index, visible.trail(places[index], steps[index], places[index + 1]));
    let mut trails = Vec::new();
    for placed in &visible.placed_maps {
        for (place, index) in guidance.route.places_in(placed.map) {
            if index > 0 && !visible.is_staged(places[index - 1].map) {
                trails.push(trail(index - 1));
            }
            match (steps.get(index), guidance.route.destination()) {
                (Some(Step::Room(_)), _) if placed.blend.shape == 0.0 => {}
                (Some(_), _) => trails.push(trail(index)),
                (None, Destination::Portal(portal)) => {
                    trails.push((index, visible.way_out(place, Step::Portal(portal.index))));
                }
                (None, _) => {}
            }
        }
    }
    trails
}

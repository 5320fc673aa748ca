//! The route: a line across the world that, from close by, is a trail through the rooms.

use glam::Vec3;
use jamscope_engine::world::{Destination, Guidance, GuidanceStatus, Step};

use super::Stage;
use crate::render::relief::Sprite;

const WIDTH: f32 = 3.2;
const CASING: f32 = 2.6;

pub(super) fn line(stage: &Stage, sprites: &mut Vec<Sprite>) {
    let Some(guidance) = stage.subject.under_way() else { return };
    let palette = stage.subject.palette();
    let faded = palette.canvas.lerp_to_gamma(palette.world.route, 0.45);
    let ahead = if guidance.status == GuidanceStatus::Paused { faded } else { palette.world.route };

    let mut trails = trails(stage, guidance);
    trails.sort_by_key(|&(index, _)| index);
    for (extra, casing) in [(CASING, Some(palette.canvas)), (0.0, None)] {
        for (index, trail) in &trails {
            let (width, colour) =
                if *index < guidance.reached { (WIDTH * 0.6, faded) } else { (WIDTH, ahead) };
            let piece = |ends: &[Vec3]| {
                Sprite::line([ends[0], ends[1]], width + extra, casing.unwrap_or(colour))
            };
            sprites.extend(trail.windows(2).map(piece));
        }
    }
}

/// The steps that touch the staged maps, each with its index.
fn trails(stage: &Stage, guidance: &Guidance) -> Vec<(usize, Vec<Vec3>)> {
    let (places, steps) = (guidance.route.places(), guidance.route.steps());
    let trail = |index: usize| (index, stage.trail(places[index], steps[index], places[index + 1]));
    let mut trails = Vec::new();
    for stand in &stage.stands {
        for (place, index) in guidance.route.places_in(stand.map) {
            if index > 0 && !stage.is_staged(places[index - 1].map) {
                trails.push(trail(index - 1));
            }
            match (steps.get(index), guidance.route.destination()) {
                (Some(Step::Room(_)), _) if stand.blend.shape == 0.0 => {}
                (Some(_), _) => trails.push(trail(index)),
                (None, Destination::Portal(portal)) => {
                    trails.push((index, stage.way_out(place, Step::Portal(portal.index))));
                }
                (None, _) => {}
            }
        }
    }
    trails
}

//! Keeps the models that are in view or lately were, and makes only so many new ones a frame.

use std::collections::HashMap;
use std::sync::Arc;

use egui::Color32;
use jamscope_world::{Map, MapId};

use super::colours::{map_colour, room_colour};
use super::models::{Paint, Tier};
use super::{Colouring, PlacedMap, VisibleMaps};
use crate::render::Same;
use crate::render::relief::{Block, BlockModel};

/// The frames that a model outlives its last use, so that a glance away costs nothing.
const SHELF_LIFE: u64 = 120;

/// What a model was made from.
#[derive(PartialEq)]
struct BlockInputs {
    map: Same<Map>,
    paints: Vec<Paint>,
    colour: Color32,
}

struct Cached {
    block_inputs: BlockInputs,
    tiers: [Option<Same<Vec<Block>>>; Tier::ALL.len()],
    last_used: u64,
}

#[derive(Default)]
pub(super) struct BlockCache {
    kept: HashMap<MapId, Cached>,
    frame: u64,
}

impl BlockCache {
    /// The models for a visible, nearest the centre first. A map that would take more than `allowance`
    /// new ones is left as a blob for now, and those maps are returned too.
    pub fn models(
        &mut self,
        visible: &VisibleMaps,
        mut allowance: usize,
    ) -> (Vec<BlockModel>, Vec<MapId>) {
        self.frame += 1;
        let mut placed_maps: Vec<_> =
            visible.in_view().filter(|placed| placed.blend.shape > 0.0).collect();
        let off_centre = |placed: &PlacedMap| placed.middle.distance_squared(visible.camera.centre);
        placed_maps.sort_by(|a, b| off_centre(a).total_cmp(&off_centre(b)));

        let (mut models, mut waiting) = (Vec::new(), Vec::new());
        for placed in placed_maps {
            if !self.kept.contains_key(&placed.map) {
                let Some(left) = allowance.checked_sub(1) else {
                    waiting.push(placed.map);
                    continue;
                };
                allowance = left;
            }
            models.extend(
                block_inputs(visible, placed.map)
                    .into_iter()
                    .flat_map(|part| self.posed(placed, part)),
            );
        }
        self.kept.retain(|_, kept| kept.last_used + SHELF_LIFE > self.frame);
        (models, waiting)
    }

    fn posed(&mut self, placed: &PlacedMap, block_inputs: BlockInputs) -> Vec<BlockModel> {
        let old = self.kept.remove(&placed.map).filter(|kept| kept.block_inputs == block_inputs);
        let mut tiers = old.map(|kept| kept.tiers).unwrap_or_default();
        let mut models = Vec::new();
        for (tier, blocks) in Tier::ALL.into_iter().zip(&mut tiers) {
            let pose = tier.pose(placed);
            if pose.opacity > 0.0 {
                let make = || {
                    Same(
                        tier.blocks(&block_inputs.map, &block_inputs.paints, block_inputs.colour)
                            .into(),
                    )
                };
                models.push(BlockModel { blocks: blocks.get_or_insert_with(make).clone(), pose });
            }
        }
        self.kept.insert(placed.map, Cached { block_inputs, tiers, last_used: self.frame });
        models
    }
}

fn block_inputs(visible: &VisibleMaps, id: MapId) -> Option<BlockInputs> {
    let (subject, atlas) = (visible.subject, visible.atlas);
    let map = Arc::clone(subject.world.map(id)?);
    let paint = |place| match room_colour(subject, id, atlas.room_state(place)) {
        // A map of one room would else lose the colour of its finding.
        _ if place == atlas.place()
            && subject.world.has_journey()
            && subject.look.colouring != Colouring::Findings =>
        {
            Paint::Inside(subject.palette().world.current)
        }
        colour if atlas.shows_inside(place) => Paint::Inside(colour),
        colour if atlas.shows_room(place) => Paint::Outside(colour),
        _ => Paint::Hidden,
    };
    let paints = map.rooms_with_ids().map(|(room, _)| paint(id.room(room))).collect();
    Some(BlockInputs { map: Same(map), paints, colour: map_colour(subject, id) })
}

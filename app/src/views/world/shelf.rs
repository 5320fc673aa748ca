//! Keeps the models that are in view or lately were, and makes only so many new ones a frame.

use std::{collections::HashMap, sync::Arc};

use egui::Color32;
use jamscope_engine::world::{Map, MapId};

use super::{
    Stage, Stand,
    colours::{map_colour, room_colour},
    models::{Paint, Tier},
};
use crate::render::{
    Same,
    relief::{Block, Model},
};

/// The frames that a model outlives its last use, so that a glance away costs nothing.
const SHELF_LIFE: u64 = 120;

/// What a model was made from.
#[derive(PartialEq)]
struct Recipe {
    map: Same<Map>,
    paints: Vec<Paint>,
    colour: Color32,
}

struct Kept {
    recipe: Recipe,
    tiers: [Option<Same<Vec<Block>>>; Tier::ALL.len()],
    last_used: u64,
}

#[derive(Default)]
pub(super) struct Shelf {
    kept: HashMap<MapId, Kept>,
    frame: u64,
}

impl Shelf {
    /// The models for a stage, nearest the centre first. A map that would take more than `allowance`
    /// new ones is left as a blob for now, and those maps are returned too.
    pub fn models(&mut self, stage: &Stage, mut allowance: usize) -> (Vec<Model>, Vec<MapId>) {
        self.frame += 1;
        let mut stands: Vec<_> = stage.in_view().filter(|stand| stand.blend.shape > 0.0).collect();
        let off_centre = |stand: &Stand| stand.middle.distance_squared(stage.camera.centre);
        stands.sort_by(|a, b| off_centre(a).total_cmp(&off_centre(b)));

        let (mut models, mut waiting) = (Vec::new(), Vec::new());
        for stand in stands {
            if !self.kept.contains_key(&stand.map) {
                let Some(left) = allowance.checked_sub(1) else {
                    waiting.push(stand.map);
                    continue;
                };
                allowance = left;
            }
            models.extend(
                recipe(stage, stand.map).into_iter().flat_map(|part| self.posed(stand, part)),
            );
        }
        self.kept.retain(|_, kept| kept.last_used + SHELF_LIFE > self.frame);
        (models, waiting)
    }

    fn posed(&mut self, stand: &Stand, recipe: Recipe) -> Vec<Model> {
        let old = self.kept.remove(&stand.map).filter(|kept| kept.recipe == recipe);
        let mut tiers = old.map(|kept| kept.tiers).unwrap_or_default();
        let mut models = Vec::new();
        for (tier, blocks) in Tier::ALL.into_iter().zip(&mut tiers) {
            let pose = tier.pose(stand);
            if pose.opacity > 0.0 {
                let make = || Same(tier.blocks(&recipe.map, &recipe.paints, recipe.colour).into());
                models.push(Model { blocks: blocks.get_or_insert_with(make).clone(), pose });
            }
        }
        self.kept.insert(stand.map, Kept { recipe, tiers, last_used: self.frame });
        models
    }
}

fn recipe(stage: &Stage, id: MapId) -> Option<Recipe> {
    let (subject, atlas) = (stage.subject, stage.atlas);
    let map = Arc::clone(subject.world.map(id)?);
    let paint = |place| match room_colour(subject, id, atlas.room_state(place)) {
        _ if place == atlas.place() => Paint::Inside(subject.palette().world.current),
        colour if atlas.shows_inside(place) => Paint::Inside(colour),
        colour if atlas.shows_room(place) => Paint::Outside(colour),
        _ => Paint::Hidden,
    };
    let paints = map.rooms_with_ids().map(|(room, _)| paint(id.room(room))).collect();
    Some(Recipe { map: Same(map), paints, colour: map_colour(subject, id) })
}

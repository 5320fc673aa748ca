//! References from one entity to another, as portals.

use std::collections::{BTreeMap, BTreeSet};

use jamscope_engine::geometry::{Cell, Rect};
use jamscope_engine::maze::Role;

use super::model::Entity;
use crate::import::job::ImportJob;
use crate::import::world_builder::{End, LevelLink, Placed, floor_near};

/// An entity in a map.
pub struct PlacedEntity<'a> {
    pub entity: &'a Entity,
    pub map: usize,
    pub middle: Cell,
}

/// Within one level, a reference to another type is wiring, as from a button to its door.
pub fn between(spots: &[PlacedEntity], maps: &[Placed], job: &mut ImportJob) -> Vec<LevelLink> {
    let by_id: BTreeMap<_, _> =
        spots.iter().enumerate().map(|(index, spot)| (spot.entity.iid.as_str(), index)).collect();
    let mut pairs = BTreeSet::new();
    for (index, from) in spots.iter().enumerate() {
        let kind = &from.entity.kind;
        for id in
            from.entity.references().filter(|_| job.choices.role_of(kind) != Some(Role::Ignored))
        {
            match by_id.get(id).map(|&other| (other, &spots[other])) {
                None => job.note(format!(
                    "A `{kind}` in `{}` refers to an entity that is not there.",
                    maps[from.map].key
                )),
                Some((_, to)) if to.map == from.map && to.entity.kind != *kind => {
                    job.note(format!("References from `{kind}` to `{}` within a level are not taken for teleports.", to.entity.kind));
                }
                Some((other, _)) => _ = pairs.insert([index, other]),
            }
        }
    }
    let (mut links, mut used) = (Vec::new(), BTreeSet::new());
    for &[from, to] in pairs.iter().filter(|[from, to]| from != to) {
        let (is_mutual, kind, level) =
            (pairs.contains(&[to, from]), &spots[from].entity.kind, &maps[spots[from].map].key);
        match [from, to].map(|index| end(&spots[index], maps)) {
            _ if is_mutual && from > to => {}
            [Some(near), Some(far)] => {
                links.push(LevelLink::both_ways([near, far]));
                used.extend([from, to]);
                if !is_mutual {
                    job.note(format!("A one-way `{kind}` in `{level}` leads both ways here."));
                }
            }
            _ => job.note(format!(
                "A `{kind}` in `{level}` is no portal: it or its target is not near floor."
            )),
        }
    }
    used.into_iter().for_each(|index| job.count_as_used(&spots[index].entity.kind));
    links
}

fn end(spot: &PlacedEntity, maps: &[Placed]) -> Option<End> {
    let cell = floor_near(maps[spot.map].maze.tiles(), spot.middle)?;
    Some(End { map: spot.map, area: Rect::new(cell, 1, 1), outward: None })
}

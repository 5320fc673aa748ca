//! Objects and entities that are items, or that lock the portal on which they stand.

use std::collections::HashMap;

use jamscope_engine::geometry::Rect;
use jamscope_world::{Item, Lock, MapSource, PortalDirection};

use super::job::ImportJob;
use super::level::{Level, Thing};

/// A lock is on a portal that is no more than this many cells from it.
const REACH: i32 = 3;

/// Those of one level. A lock may name an item by a reference to its object.
#[derive(Default)]
pub(super) struct KeysAndLocks {
    /// Each with the id by which others refer to it.
    items: Vec<(Item, String)>,
    locks: Vec<(Lock, Rect)>,
}

impl KeysAndLocks {
    pub fn of(level: &Level) -> Self {
        let item = |thing: &Thing| {
            Some((Item { id: item_id(thing)?, at: thing.shape.middle() }, thing.id.clone()))
        };
        let lock = |thing: &Thing| {
            let area = thing.shape.area(level.tiles.size()).unwrap_or(Rect::new(
                thing.shape.middle(),
                1,
                1,
            ));
            let lock = Lock {
                requires: listed(thing, "requires").chain(listed(thing, "lockedwith")).collect(),
                uses: listed(thing, "uses").next(),
            };
            (!lock.is_open() && item_id(thing).is_none()).then_some((lock, area))
        };
        Self {
            items: level.things.iter().filter_map(item).collect(),
            locks: level.things.iter().filter_map(lock).collect(),
        }
    }
}

fn listed(thing: &Thing, name: &str) -> impl Iterator<Item = String> {
    let words =
        thing.values.get(name).into_iter().flat_map(|text| text.split([',', ';'])).map(str::trim);
    // Tiled writes 0 for a reference to no object.
    words.filter(|word| !["", "0"].contains(word)).map(Into::into)
}

fn item_id(thing: &Thing) -> Option<String> {
    let value = |name: &str| {
        thing
            .values
            .get(name)
            .map(|text| text.trim())
            .filter(|text| !["", "true", "false"].contains(text))
    };
    let is_item = ["item", "key"].contains(&&*thing.kind.to_lowercase())
        || thing.values.get("item").is_some_and(|text| text == "true");
    let own_name = || {
        value("type")
            .or(value("name"))
            .or(Some(thing.name.trim()).filter(|name| !name.is_empty()))
            .unwrap_or(&thing.kind)
    };
    value("item").or(is_item.then(own_name)).map(Into::into)
}

/// Locks the maps' portals. Items matter only for locks, so a world with none gets no items.
pub(super) fn add(all: &[KeysAndLocks], maps: &mut [MapSource], job: &mut ImportJob) {
    let by_reference = |own: &'_ KeysAndLocks| {
        HashMap::<String, String>::from_iter(
            own.items.iter().map(|(item, id)| (id.clone(), item.id.clone())),
        )
    };
    // Tiled's ids are numbers that count from 1 in each map. LDtk's are unique in a project.
    let anywhere: HashMap<_, _> =
        all.iter().flat_map(by_reference).filter(|(id, _)| id.parse::<u64>().is_err()).collect();
    let mut has_locks = false;
    for (own, map) in all.iter().zip(&mut *maps) {
        let here = by_reference(own);
        let named = |word: &String| here.get(word).or(anywhere.get(word)).unwrap_or(word).clone();
        for (lock, area) in &own.locks {
            let ways_out =
                map.portals.iter_mut().filter(|portal| portal.direction != PortalDirection::In);
            let near = ways_out.filter_map(|portal| {
                Some((portal.area.filter(|own| own.overlaps(area.grown(REACH)))?, portal))
            });
            match near.min_by_key(|(own, _)| (!own.overlaps(*area), own.middle().steps_to(area.middle()))) {
Some((_, portal)) => { portal.lock = Lock { requires: lock.requires.iter().map(named).collect(), uses: lock.uses.as_ref().map(named) }; has_locks = true; }
None => job.warn(format!("The lock at {} in `{}` is left out, because it is not on a portal. Locks within a map are not checked.", area.middle(), map.key)), }
        }
    }
    for (own, map) in all.iter().zip(maps).filter(|_| has_locks) {
        let on_floor = |(item, _): &(Item, String)| {
            let near = map
                .maze
                .as_ref()
                .and_then(|maze| super::world_builder::floor_near(maze.tiles(), item.at));
            Item { at: near.unwrap_or(item.at), id: item.id.clone() }
        };
        map.items = own.items.iter().map(on_floor).collect();
    }
}

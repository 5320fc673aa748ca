//! Objects and entities that are items, locks, or the player's start.
//!
//! A lock is on a portal, or is a door with a portal on each side. Any other is kept as a loose lock, for
//! which a check leaves the world undecided.

use std::collections::HashMap;

use jamscope_engine::geometry::{Cell, Grid, Rect};
use jamscope_engine::maze::{Choices, Role, Tile};
use jamscope_world::{Item, Lock, MapSource, PortalDirection, PortalSource};

use super::doors;
use super::features::plain;
use super::job::ImportJob;
use super::level::{ImportedLevel, LevelObject};
use super::world_builder::floor_near;

/// A lock that closes no doorway is on a portal that is no more than this many cells from it.
const REACH: i32 = 3;
/// Further locks of a level are loose, since each is compared with every other.
const MOST_LOCKS: usize = 400;
const PLAYERS: [&str; 4] = ["player", "start", "playerstart", "playerspawn"];

/// Those of one level. A lock may name an item by a reference to its object.
#[derive(Default)]
pub(super) struct KeysAndLocks {
    /// Each with the id by which others refer to it.
    items: Vec<(Item, String)>,
    locks: Vec<(Lock, Rect)>,
    loose: Vec<Cell>,
    /// Where the level has the player begin.
    pub start: Option<Cell>,
}

/// A locked door within a map.
pub(super) struct Door {
    pub map: usize,
    pub cells: Rect,
    pub sides: [Cell; 2],
    pub lock: Lock,
}

impl KeysAndLocks {
    pub fn of(level: &ImportedLevel, choices: &Choices) -> Self {
        let mut own = Self::default();
        for thing in &level.things {
            let (middle, id) = (thing.shape.middle(), item_id(thing));
            let mut uses = listed(thing, "uses");
            let lock = Lock {
                requires: listed(thing, "requires").chain(listed(thing, "lockedwith")).collect(),
                uses: uses.next(),
            };
            let chosen = choices.role_of(thing.role(choices).1);
            let is_locked =
                !lock.is_open() || thing.values.get("locked").is_some_and(|flag| flag == "true");
            if is_locked && !matches!(chosen, Some(Role::Ignored | Role::Wall)) {
                // No portal can stand for a lock on an item, as a chest is, or for one that names no key.
                if id.is_some()
                    || lock.is_open()
                    || uses.next().is_some()
                    || own.locks.len() == MOST_LOCKS
                {
                    own.loose.push(middle);
                } else {
                    let area = thing.shape.area(level.tiles.size());
                    own.locks.push((lock, area.unwrap_or(Rect::new(middle, 1, 1))));
                }
            }
            own.items.extend(id.map(|id| (Item { id, at: middle }, thing.id.clone())));
            if [&thing.kind, &thing.name].iter().any(|word| PLAYERS.contains(&&*plain(word))) {
                own.start = Some(middle);
            }
        }
        own
    }

    pub fn has_locks(&self) -> bool {
        !self.locks.is_empty() || !self.loose.is_empty()
    }
}

fn listed(thing: &LevelObject, name: &str) -> impl Iterator<Item = String> {
    let words =
        thing.values.get(name).into_iter().flat_map(|text| text.split([',', ';'])).map(str::trim);
    // Tiled writes 0 for a reference to no object.
    words.filter(|word| !["", "0"].contains(word)).map(Into::into)
}

fn item_id(thing: &LevelObject) -> Option<String> {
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

/// Gives the maps their items and locks, and returns the doors that need portals.
pub(super) fn add(all: &[KeysAndLocks], maps: &mut [MapSource], job: &mut ImportJob) -> Vec<Door> {
    let by_reference = |own: &'_ KeysAndLocks| {
        HashMap::<String, String>::from_iter(
            own.items.iter().map(|(item, id)| (id.clone(), item.id.clone())),
        )
    };
    // Tiled's ids are numbers that count from 1 in each map. LDtk's are unique in a project.
    let anywhere: HashMap<_, _> =
        all.iter().flat_map(by_reference).filter(|(id, _)| id.parse::<u64>().is_err()).collect();
    let mut doors = Vec::new();
    for (index, (own, map)) in all.iter().zip(maps).enumerate() {
        let Some(mut tiles) = map.maze.as_ref().map(|maze| maze.tiles().clone()) else { continue };
        let here = by_reference(own);
        let named = |word: &String| here.get(word).or(anywhere.get(word)).unwrap_or(word).clone();
        let locks = own.locks.iter().map(|(Lock { requires, uses }, area)| {
            (
                Lock {
                    requires: requires.iter().map(named).collect(),
                    uses: uses.as_ref().map(named),
                },
                *area,
            )
        });
        map.loose_locks.clone_from(&own.loose);
        for (cells, sides, lock) in place(locks.collect(), map, &tiles) {
            cells.cells().for_each(|cell| tiles.set(cell, Tile::Wall));
            doors.push(Door { map: index, cells, sides, lock });
        }
        for at in &map.loose_locks {
            job.warn(format!(
                "The lock at {at} in `{}` is left out: it must name its key, and be on a portal or across a doorway.",
                map.key
            ));
        }
        let on_floor = |(item, _): &(Item, String)| Item {
            at: floor_near(&tiles, item.at).unwrap_or(item.at),
            id: item.id.clone(),
        };
        map.items = own.items.iter().map(on_floor).collect();
    }
    doors
}

/// Puts each lock on its portals or among the loose ones, unless it is a door.
fn place(
    locks: Vec<(Lock, Rect)>,
    map: &mut MapSource,
    tiles: &Grid<Tile>,
) -> Vec<(Rect, [Cell; 2], Lock)> {
    let is_under =
        |portal: &PortalSource, area: Rect| portal.area.is_some_and(|own| own.overlaps(area));
    let leads_out = |portal: &PortalSource| portal.direction != PortalDirection::In;
    let locks = doors::merged(locks);
    let areas = Vec::from_iter(locks.iter().map(|(_, area)| *area));
    let mut found = Vec::new();
    for (index, (lock, area)) in locks.into_iter().enumerate() {
        let others = [&areas[..index], &areas[index + 1..]].concat();
        let touching =
            Vec::from_iter(others.into_iter().filter(|other| other.overlaps(area.grown(1))));
        let is_clear = !map.portals.iter().any(|portal| is_under(portal, area))
            && !touching.iter().any(|other| other.overlaps(area));
        if let Some(sides) = doors::sides(area, &touching, tiles).filter(|_| is_clear) {
            found.push((area, sides, lock));
            continue;
        }
        let in_reach = area.grown(if touching.is_empty() { REACH } else { 0 });
        let mut near = Vec::from_iter(
            map.portals.iter_mut().filter(|portal| leads_out(portal) && is_under(portal, in_reach)),
        );
        near.sort_by_key(|portal| {
            (!is_under(portal, area), portal.area.map(|own| own.middle().steps_to(area.middle())))
        });
        near.truncate(near.iter().filter(|portal| is_under(portal, area)).count().max(1));
        // A portal uses up one item at most.
        let is_too_much =
            lock.uses.is_some() && near.iter().any(|portal| portal.lock.uses.is_some());
        if near.is_empty() || is_too_much {
            map.loose_locks.push(area.middle());
            continue;
        }
        for PortalSource { lock: own, .. } in near {
            let more = lock.requires.iter().filter(|item| !own.requires.contains(item));
            own.requires.extend(Vec::from_iter(more.cloned()));
            own.uses = own.uses.take().or(lock.uses.clone());
        }
    }
    found
}

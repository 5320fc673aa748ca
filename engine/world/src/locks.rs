//! Items, the locks on portals, and what a player carries.

use std::collections::BTreeMap;
use std::sync::Arc;

use jamscope_engine::geometry::Cell;

use crate::{Map, MapId, PortalId, RoomPlace};

/// Something that lies in a map. Several may have one id, as small keys do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub id: String,
    pub at: Cell,
}

/// What it takes to leave by one end of a portal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lock {
    /// The items to hold. One that is listed twice must be held twice.
    pub requires: Vec<String>,
    /// The item that it takes, once. No item is taken at either end after that.
    pub uses: Option<String>,
}

impl Lock {
    pub fn items(&self) -> impl Iterator<Item = &String> {
        self.requires.iter().chain(&self.uses)
    }

    pub fn is_open(&self) -> bool {
        self.items().next().is_none()
    }
}

/// A set of items, or of portals that take one, by their numbers in a [`LockTable`].
pub(crate) type Bits = u128;

/// The most items that locks ask for, and the most portals that take one, that can be followed.
pub const MOST_KEYS: usize = Bits::BITS as usize;

pub(crate) fn each_bit(mut bits: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}

/// What a player has picked up, and the portals at which it has spent an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Inventory {
    pub taken: Bits,
    pub spent_at: Bits,
}

impl Inventory {
    pub fn with(self, items: Bits) -> Self {
        Self { taken: self.taken | items, ..self }
    }

    /// Whether it gets a player through everything that another does.
    fn covers(self, other: Self) -> bool {
        self.spent_at == other.spent_at && other.taken & !self.taken == 0
    }

    fn count(self, kind: ItemKind) -> u32 {
        (self.taken & kind.items)
            .count_ones()
            .saturating_sub((self.spent_at & kind.takers).count_ones())
    }
}

/// The inventories with which a search has come to one place, less those that another covers.
#[derive(Default)]
pub(crate) struct BestInventories(Vec<Inventory>);

impl BestInventories {
    /// Adds one unless it is covered, and says whether it did.
    pub fn add(&mut self, held: Inventory) -> bool {
        let is_new = !self.0.iter().any(|other| other.covers(held));
        if is_new {
            self.0.retain(|&other| !held.covers(other));
            self.0.push(held);
        }
        is_new
    }

    pub fn contains(&self, held: Inventory) -> bool {
        self.0.contains(&held)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// The items of one id, and the portals that take one of them.
#[derive(Clone, Copy, Debug, Default)]
struct ItemKind {
    items: Bits,
    takers: Bits,
}

/// A lock in numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gate {
    needs: Vec<(ItemKind, u32)>,
    /// What it takes, its own bit, and the bits of both its ends.
    takes: Option<(ItemKind, Bits, Bits)>,
}

impl Gate {
    /// What a player has once it is through, if it gets through.
    pub fn pass(&self, held: Inventory) -> Option<Inventory> {
        if self.needs.iter().any(|&(kind, count)| held.count(kind) < count) {
            return None;
        }
        match self.takes.filter(|&(_, _, ends)| held.spent_at & ends == 0) {
            Some((kind, own, _)) => (held.count(kind) > 0)
                .then_some(Inventory { spent_at: held.spent_at | own, ..held }),
            None => Some(held),
        }
    }

    /// Every item that could help to get through.
    pub fn keys(&self) -> Bits {
        let kinds = self.needs.iter().map(|need| need.0).chain(self.takes.map(|takes| takes.0));
        kinds.fold(0, |all, kind| all | kind.items)
    }

    pub fn takes_an_item(&self) -> bool {
        self.takes.is_some()
    }

    /// Whether whoever has just passed another gate, and spent nothing, can pass this one.
    pub fn is_no_stricter_than(&self, other: &Self) -> bool {
        let is_met = |(kind, count): &(ItemKind, u32)| {
            other.needs.iter().any(|(theirs, held)| theirs.items == kind.items && held >= count)
        };
        self.takes.is_none() && self.needs.iter().all(is_met)
    }
}

/// An item that lies on floor.
#[derive(Clone, Debug)]
pub(crate) struct PlacedItem {
    pub id: String,
    pub place: RoomPlace,
}

/// A world's items and locks, numbered for searches.
#[derive(Clone, Debug, Default)]
pub(crate) struct LockTable {
    /// Those that some lock asks for come first. The first [`MOST_KEYS`] each have a bit.
    pub items: Vec<PlacedItem>,
    /// The items that some lock asks for.
    pub keys: Bits,
    pub gates: BTreeMap<PortalId, Gate>,
    /// The portal of each bit of [`Inventory::spent_at`].
    pub takers: Vec<PortalId>,
    in_room: BTreeMap<RoomPlace, Bits>,
    /// With too many keys to number, it has no gates, and no answer about locks can be trusted.
    pub is_overfull: bool,
}

impl LockTable {
    pub fn of(maps: &[Arc<Map>]) -> Self {
        let numbered = || (0..).map(MapId).zip(maps);
        let portals = numbered().flat_map(|(id, map)| {
            (0..).zip(map.portals()).map(move |(index, portal)| (id.portal(index), portal))
        });
        let locked = Vec::from_iter(portals.filter(|(_, portal)| !portal.lock.is_open()));
        let mut kinds: BTreeMap<&String, ItemKind> = locked
            .iter()
            .flat_map(|(_, portal)| portal.lock.items())
            .map(|id| (id, ItemKind::default()))
            .collect();
        let on_floor = numbered().flat_map(|(id, map)| {
            map.items().iter().filter_map(move |item| {
                Some(PlacedItem { id: item.id.clone(), place: id.room(map.room_at(item.at)?) })
            })
        });
        let mut table = Self { items: on_floor.collect(), ..Self::default() };
        table.items.sort_by_key(|item| !kinds.contains_key(&item.id));
        table.takers = locked
            .iter()
            .filter(|(_, portal)| portal.lock.uses.is_some())
            .map(|&(id, _)| id)
            .collect();
        let keys = table.items.partition_point(|item| kinds.contains_key(&item.id));
        if keys.max(table.takers.len()) > MOST_KEYS {
            return Self { is_overfull: true, takers: Vec::new(), ..table };
        }
        for (bit, item) in table.items.iter().enumerate().take(MOST_KEYS) {
            *table.in_room.entry(item.place).or_default() |= 1 << bit;
            if let Some(kind) = kinds.get_mut(&item.id) {
                kind.items |= 1 << bit;
                table.keys |= 1 << bit;
            }
        }
        let bit_of =
            |portal: PortalId| table.takers.binary_search(&portal).map_or(0, |bit| 1 << bit);
        for &(id, portal) in &locked {
            if let Some(kind) = portal.lock.uses.as_ref().and_then(|item| kinds.get_mut(item)) {
                kind.takers |= bit_of(id);
            }
        }
        for &(id, portal) in &locked {
            let Lock { requires, uses } = &portal.lock;
            let needs = requires.iter().map(|item| {
                (kinds[item], requires.iter().filter(|other| *other == item).count() as u32)
            });
            let takes = uses
                .as_ref()
                .map(|item| (kinds[item], bit_of(id), bit_of(id) | portal.link.map_or(0, bit_of)));
            table.gates.insert(id, Gate { needs: needs.collect(), takes });
        }
        table
    }

    pub fn items_in(&self, place: RoomPlace) -> Bits {
        self.in_room.get(&place).copied().unwrap_or(0)
    }

    pub fn pass(&self, portal: PortalId, held: Inventory) -> Option<Inventory> {
        self.gates.get(&portal).map_or(Some(held), |gate| gate.pass(held))
    }
}

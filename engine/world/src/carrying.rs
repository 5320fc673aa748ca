//! What the explorer carries. It picks up every item in each room that it enters.

use crate::locks::{Inventory, each_bit};
use crate::{Atlas, PortalId, WorldError};

impl<'a> Atlas<'a> {
    pub(crate) fn inventory(self) -> Inventory {
        let (table, journey) = (&self.world.map_set.locks, &self.world.journey);
        let keys = each_bit(table.keys)
            .filter(|&bit| journey.has_been_in(table.items[bit].place, self.tick));
        let left_by =
            |portal: PortalId| journey.first_left_by(portal).filter(|&tick| tick <= self.tick);
        let has_paid = |portal: PortalId| {
            let other_end =
                self.world[portal].link.filter(|&link| self.world[link].lock.uses.is_some());
            left_by(portal)
                .is_some_and(|tick| other_end.and_then(left_by).is_none_or(|other| tick < other))
        };
        let spent_at = (0..table.takers.len()).filter(|&bit| has_paid(table.takers[bit]));
        Inventory {
            taken: keys.fold(0, |all, bit| all | 1 << bit),
            spent_at: spent_at.fold(0, |all, bit| all | 1 << bit),
        }
    }

    /// The ids of the items that it has picked up and not spent.
    pub fn carried(self) -> Vec<&'a str> {
        let table = &self.world.map_set.locks;
        let found =
            table.items.iter().filter(|item| self.world.journey.has_been_in(item.place, self.tick));
        let mut ids = Vec::from_iter(found.map(|item| item.id.as_str()));
        for portal in each_bit(self.inventory().spent_at).map(|bit| &self.world[table.takers[bit]])
        {
            if let Some(index) = ids.iter().position(|&id| Some(id) == portal.lock.uses.as_deref())
            {
                ids.remove(index);
            }
        }
        ids
    }

    pub(crate) fn check_unlocked(self, portal: PortalId) -> Result<(), WorldError> {
        let lock = &self.world[portal].lock;
        let is_open =
            lock.is_open() || self.world.map_set.locks.pass(portal, self.inventory()).is_some();
        is_open.then_some(()).ok_or_else(|| WorldError::Locked {
            items: Vec::from_iter(lock.items().cloned()).join(", "),
        })
    }
}

//! Ids follow reading order and the order of spawning, so adding one agent renumbers others. Edits
//! and breakpoints name agents by id, and here they are kept with the agents that they named.

use std::collections::{BTreeMap, BTreeSet};

use super::rewall::Shift;
use super::{Breakpoint, Change, Maze};
use crate::agent_id::AgentId;
use crate::geometry::Cell;

/// Which agent it is, whatever its id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum AgentKey {
    Starter(Cell),
    Spawned { spawner: Cell, wave: usize, number: u32 },
}

/// Where a change takes agents and spawners.
#[derive(Clone, Copy)]
pub(super) enum Moved {
    Nothing,
    Starter(Cell, Cell),
    Spawner(Cell, Cell),
    /// Everything moves by this much.
    All(Shift),
}

impl AgentKey {
    fn after(mut self, moved: Moved) -> Self {
        match (&mut self, moved) {
            (Self::Starter(at), Moved::Starter(from, to))
            | (Self::Spawned { spawner: at, .. }, Moved::Spawner(from, to))
                if *at == from =>
            {
                *at = to
            }
            (Self::Starter(at) | Self::Spawned { spawner: at, .. }, Moved::All(by)) => {
                *at = by.cell(*at);
            }
            _ => {}
        }
        self
    }
}

impl Maze {
    /// The id here of the agent that has an id in another state of this maze, unless it is gone.
    pub fn id_of_same_agent(&self, id: AgentId, other: &Self) -> Option<AgentId> {
        if let Some((own, theirs)) = self.recording().zip(other.recording()) {
            return own.recording.id_of_same_agent(id, &theirs.recording).or(Some(id));
        }
        let is_recorded = self.recording().or(other.recording()).is_some();
        if is_recorded
            || (&self.scenario.agents, &self.scenario.spawners)
                == (&other.scenario.agents, &other.scenario.spawners)
        {
            return Some(id);
        }
        let identity = other.identities().nth(id.0 as usize)?;
        self.identities().position(|own| own == identity).map(|index| AgentId(index as u32))
    }

    /// Its agents in the order of their ids, if no spawner is ever held up by the crowd.
    fn identities(&self) -> impl Iterator<Item = AgentKey> {
        let tick_ms = u64::from(self.settings().tick_ms());
        let spawned = move || {
            let mut due = Vec::with_capacity(self.scenario.to_spawn);
            for spawner in self.spawners() {
                for (index, wave) in spawner.waves.iter().enumerate() {
                    let times = (0..).map_while(|number| Some((wave.next_due_ms(number)?, number)));
                    due.extend(
                        times.map(|(ms, number)| {
                            (ms.div_ceil(tick_ms), spawner.at, ms, index, number)
                        }),
                    );
                }
            }
            due.sort_unstable();
            due.into_iter().map(|(_, spawner, _, wave, number)| AgentKey::Spawned {
                spawner,
                wave,
                number,
            })
        };
        self.agents()
            .map(|(cell, _)| AgentKey::Starter(cell))
            .chain(std::iter::once_with(spawned).flatten())
    }

    /// Makes a change that may renumber agents. What names an agent that it removes goes too.
    pub(super) fn renumbering<T>(
        &mut self,
        moved: Moved,
        change: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut named = BTreeSet::new();
        self.retain_names(|id| {
            named.insert(*id);
            true
        });
        let Some(&last) = named.last() else { return change(self) };
        let known = (0..=last).zip(self.identities()).filter(|(id, _)| named.contains(id));
        let mut old_ids: BTreeMap<_, _> =
            known.map(|(id, identity)| (identity.after(moved), id)).collect();
        let result = change(self);

        let mut new_ids: BTreeMap<_, _> = old_ids.values().map(|&old| (old, None)).collect();
        let found = (0..)
            .zip(self.identities())
            .filter_map(|(new, identity)| Some((old_ids.remove(&identity)?, Some(new))));
        new_ids.extend(found.take(new_ids.len()));
        // An id that no agent had stays as it is.
        self.retain_names(|id| {
            new_ids.get(id).unwrap_or(&Some(*id)).map(|new| *id = new).is_some()
        });
        result
    }

    /// Offers every id that names one of its own agents, and drops what holds those that are refused.
    fn retain_names(&mut self, mut is_kept: impl FnMut(&mut u32) -> bool) {
        self.level.edits.retain_mut(|edit| match &mut edit.change {
            Change::Target(id, _) | Change::Release(id) | Change::Withdraw(id) => is_kept(id),
            _ => true,
        });
        let is_recorded = self.recording().is_some();
        self.annotations.breakpoints.retain_mut(|breakpoint| match breakpoint {
            Breakpoint::Waited(Some(id), _) | Breakpoint::Enters(Some(id), _) => {
                is_recorded || is_kept(&mut id.0)
            }
            _ => true,
        });
    }
}

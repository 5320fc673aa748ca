//! Merges waiting in space and time, so that one doorway is one jam.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Jam, JamKind};
use crate::{grid::Cell, maze::Tick, sim::AgentId};

/// Causes within this many cells of a site's first one belong to it.
const MERGE_RADIUS: i32 = 2;

/// Agents that oscillate are a jam of their own, beside the one that they fail to get round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Manner {
    Standing,
    Oscillating,
}

/// A jam that is still going on.
pub(super) struct Site {
    pub serial: u32,
    start_tick: Tick,
    end_tick: Tick,
    agents: HashSet<AgentId>,
    /// Ticks lost by cause. A queue can harden into a deadlock, and the costliest names the jam.
    losses: BTreeMap<(JamKind, Cell), f64>,
}

impl Site {
    pub fn add_agent(&mut self, id: AgentId) {
        self.agents.insert(id);
    }

    pub fn add_loss(&mut self, kind: JamKind, cell: Cell, tick: Tick, ticks_lost: f32) {
        self.end_tick = tick;
        *self.losses.entry((kind, cell)).or_default() += f64::from(ticks_lost);
    }

    fn jam(&self) -> Option<Jam> {
        let (&(kind, cell), _) = self.losses.iter().max_by(|a, b| a.1.total_cmp(b.1))?;
        Some(Jam {
            kind,
            cell,
            start_tick: self.start_tick,
            end_tick: self.end_tick,
            agents: self.agents.len() as u32,
            ticks_lost: self.losses.values().sum::<f64>().round() as u64,
        })
    }
}

/// The open sites, by the cell at which each began.
#[derive(Default)]
pub(super) struct Sites {
    open: HashMap<(Manner, Cell), Site>,
    serials: u32,
}

impl Sites {
    /// The key of the nearest site that a cause belongs to, which is opened if there is none.
    pub fn key_near(&mut self, manner: Manner, cell: Cell, tick: Tick) -> (Manner, Cell) {
        if self.open.contains_key(&(manner, cell)) {
            return (manner, cell);
        }
        let span = -MERGE_RADIUS..=MERGE_RADIUS;
        let offsets = span.clone().flat_map(|dy| span.clone().map(move |dx| (dx, dy)));
        let nearest = offsets
            .map(|(dx, dy)| (dx * dx + dy * dy, Cell::new(cell.x + dx, cell.y + dy)))
            .filter(|&(_, anchor)| self.open.contains_key(&(manner, anchor)))
            .min();
        let key = (manner, nearest.map_or(cell, |(_, anchor)| anchor));
        self.open.entry(key).or_insert_with(|| {
            self.serials += 1;
            let (agents, losses) = Default::default();
            Site { serial: self.serials, start_tick: tick, end_tick: tick, agents, losses }
        });
        key
    }

    pub fn get_mut(&mut self, key: (Manner, Cell)) -> Option<&mut Site> {
        self.open.get_mut(&key)
    }

    /// Ends the sites in which nobody has waited since a tick. They come in no particular order.
    pub fn close_quiet_since(&mut self, tick: Tick) -> impl Iterator<Item = Jam> {
        self.open.extract_if(move |_, site| site.end_tick < tick).filter_map(|(_, site)| site.jam())
    }

    /// The open sites as they stand, in no particular order.
    pub fn jams(&self) -> impl Iterator<Item = Jam> {
        self.open.values().filter_map(Site::jam)
    }
}

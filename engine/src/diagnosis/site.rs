//! Merges waiting in space and time, so that one doorway is one jam.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Jam, JamKind};
use crate::{grid::Cell, maze::Tick, sim::AgentId};

/// Causes within this many cells of a site's first one belong to it.
const MERGE_RADIUS: i32 = 2;
/// How far from there the cause of the same agents' waiting can move before it is a new jam.
const WANDER_RADIUS: i32 = 6;

/// Where and when a site began, which no two share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SiteId {
    kind: JamKind,
    anchor: Cell,
    start_tick: Tick,
}

/// A jam that is still going on.
pub(super) struct Site {
    pub id: SiteId,
    end_tick: Tick,
    agents: HashSet<AgentId>,
    /// Ticks lost by where the cause was. The costliest cell names the jam.
    losses: BTreeMap<Cell, f64>,
}

impl Site {
    pub fn add_loss(&mut self, cell: Cell, tick: Tick, ticks_lost: f32) {
        self.end_tick = tick;
        *self.losses.entry(cell).or_default() += f64::from(ticks_lost);
    }

    fn jam(&self) -> Option<Jam> {
        let (&cell, _) = self.losses.iter().max_by(|a, b| a.1.total_cmp(b.1))?;
        Some(Jam {
            kind: self.id.kind,
            cell,
            start_tick: self.id.start_tick,
            end_tick: self.end_tick,
            agents: self.agents.len() as u32,
            ticks_lost: self.losses.values().sum::<f64>().round() as u64,
        })
    }
}

/// The open sites, by the cell at which each began.
#[derive(Default)]
pub(super) struct Sites {
    open: HashMap<(JamKind, Cell), Site>,
    /// For each cell that has been a cause, where the site began that it went to.
    anchors: HashMap<(JamKind, Cell), Cell>,
}

impl Sites {
    /// The site that a cause belongs to, which is opened if there is none.
    ///
    /// The head of a long queue wanders, so agents stay with the site that they were `already` in
    /// for as long as it is near.
    pub fn site_for(
        &mut self,
        kind: JamKind,
        cell: Cell,
        tick: Tick,
        already: Option<SiteId>,
    ) -> &mut Site {
        let is_open = |anchor: &Cell| self.open.contains_key(&(kind, *anchor));
        let gap = |anchor: &Cell| (anchor.x - cell.x).abs().max((anchor.y - cell.y).abs());
        let nearest = || {
            let span = -MERGE_RADIUS..=MERGE_RADIUS;
            let offsets = span.clone().flat_map(|dy| span.clone().map(move |dx| (dx, dy)));
            offsets
                .map(|(dx, dy)| Cell::new(cell.x + dx, cell.y + dy))
                .filter(is_open)
                .min_by_key(gap)
        };
        let kept = already
            .map(|id| id.anchor)
            .filter(|anchor| gap(anchor) <= WANDER_RADIUS && is_open(anchor));
        let same_cause = self.anchors.get(&(kind, cell)).copied().filter(is_open);
        let anchor = same_cause.or(kept).or_else(nearest).unwrap_or(cell);
        self.anchors.insert((kind, cell), anchor);
        self.open.entry((kind, anchor)).or_insert_with(|| Site {
            id: SiteId { kind, anchor, start_tick: tick },
            end_tick: tick,
            agents: HashSet::new(),
            losses: BTreeMap::new(),
        })
    }

    pub fn add_agent(&mut self, id: SiteId, agent: AgentId) {
        if let Some(site) = self.open.get_mut(&(id.kind, id.anchor)) {
            site.agents.insert(agent);
        }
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

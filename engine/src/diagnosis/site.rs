//! Merges waiting in space and time, so that one doorway is one jam.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Cause, Jam, JamKind};
use crate::{
    grid::{Cell, Rect},
    maze::Tick,
    sim::AgentId,
};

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

/// A jam as it is being gathered.
#[derive(Clone)]
pub(super) struct Site {
    pub id: SiteId,
    end_tick: Tick,
    /// The ticks lost at `end_tick`.
    latest_loss: f32,
    /// The greatest such loss, and when.
    peak: (f32, Tick),
    agents: HashSet<AgentId>,
    /// Ticks lost by where the cause was. The costliest cell names the jam.
    losses: BTreeMap<Cell, (f64, Cause)>,
}

impl Site {
    pub fn add_loss(&mut self, cell: Cell, cause: Cause, tick: Tick, ticks_lost: f32) {
        self.latest_loss = ticks_lost + if tick == self.end_tick { self.latest_loss } else { 0.0 };
        if self.latest_loss > self.peak.0 {
            self.peak = (self.latest_loss, tick);
        }
        self.end_tick = tick;
        self.losses.entry(cell).or_insert((0.0, cause)).0 += f64::from(ticks_lost);
    }

    fn jam(&self) -> Option<Jam> {
        let (&cell, &(_, cause)) = self.losses.iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        Some(Jam {
            kind: self.id.kind,
            cause,
            cell,
            start_tick: self.id.start_tick,
            end_tick: self.end_tick,
            peak_tick: self.peak.1,
            agents: self.agents.len() as u32,
            ticks_lost: self.losses.values().map(|loss| loss.0).sum::<f64>().round() as u64,
        })
    }

    fn absorb(&mut self, other: Self) {
        self.id.start_tick = self.id.start_tick.min(other.id.start_tick);
        self.end_tick = self.end_tick.max(other.end_tick);
        if other.peak.0 > self.peak.0 {
            self.peak = other.peak;
        }
        self.agents.extend(other.agents);
        for (cell, (lost, cause)) in other.losses {
            self.losses.entry(cell).or_insert((0.0, cause)).0 += lost;
        }
    }
}

type SiteKey = (JamKind, Cell);

fn gap(a: Cell, b: Cell) -> i32 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

/// The nearest cell within the merge radius that `is_taken`.
fn nearest(cell: Cell, is_taken: impl Fn(&Cell) -> bool) -> Option<Cell> {
    Rect::new(cell, 1, 1)
        .grown(MERGE_RADIUS)
        .cells()
        .filter(is_taken)
        .min_by_key(|&other| gap(other, cell))
}

/// The sites of a run. Those that have ended are kept by place, so a doorway that jams again and
/// again takes no more memory.
#[derive(Clone, Default)]
pub(super) struct Sites {
    /// The jams that are going on, by the cell at which each began.
    open: HashMap<SiteKey, Site>,
    /// For each cell that has been a cause, where the site began that it went to.
    anchors: HashMap<SiteKey, Cell>,
    /// By the cell that each is named after.
    ended: BTreeMap<SiteKey, Site>,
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
        let kept = already
            .map(|id| id.anchor)
            .filter(|anchor| gap(*anchor, cell) <= WANDER_RADIUS && is_open(anchor));
        let same_cause = self.anchors.get(&(kind, cell)).copied().filter(is_open);
        let anchor = same_cause.or(kept).or_else(|| nearest(cell, is_open)).unwrap_or(cell);
        self.anchors.insert((kind, cell), anchor);
        self.open.entry((kind, anchor)).or_insert_with(|| Site {
            id: SiteId { kind, anchor, start_tick: tick },
            end_tick: tick,
            latest_loss: 0.0,
            peak: (0.0, tick),
            agents: HashSet::new(),
            losses: BTreeMap::new(),
        })
    }

    /// An estimate of the memory that it takes.
    pub fn bytes(&self) -> usize {
        let site =
            |site: &Site| size_of::<Site>() + site.agents.capacity() * 5 + site.losses.len() * 48;
        self.open.values().chain(self.ended.values()).map(site).sum::<usize>()
            + self.anchors.capacity() * 24
    }

    pub fn add_agent(&mut self, id: SiteId, agent: AgentId) {
        if let Some(site) = self.open.get_mut(&(id.kind, id.anchor)) {
            site.agents.insert(agent);
        }
    }

    /// Ends the sites in which nobody has waited since a tick, and keeps those worth listing.
    pub fn close_quiet_since(&mut self, tick: Tick, is_worth_listing: impl Fn(&Jam) -> bool) {
        let mut quiet: Vec<_> = self.open.extract_if(|_, site| site.end_tick < tick).collect();
        quiet.sort_by_key(|(key, _)| *key);
        for (_, site) in quiet {
            let Some(Jam { kind, cell, .. }) = site.jam().filter(&is_worth_listing) else {
                continue;
            };
            let place =
                nearest(cell, |&other| self.ended.contains_key(&(kind, other))).unwrap_or(cell);
            match self.ended.get_mut(&(kind, place)) {
                Some(earlier) => earlier.absorb(site),
                None => _ = self.ended.insert((kind, place), site),
            }
        }
    }

    /// The jams as they would stand if the run ended now, in no particular order.
    pub fn jams(&self, is_worth_listing: impl Fn(&Jam) -> bool) -> Vec<Jam> {
        let mut places: BTreeMap<_, _> =
            self.ended.iter().map(|(&key, site)| (key, vec![site])).collect();
        for site in BTreeMap::from_iter(&self.open).into_values() {
            let Some(Jam { kind, cell, .. }) = site.jam().filter(&is_worth_listing) else {
                continue;
            };
            let place = nearest(cell, |&other| places.contains_key(&(kind, other))).unwrap_or(cell);
            places.entry((kind, place)).or_default().push(site);
        }
        let merged = |sites: Vec<&Site>| match sites[..] {
            [only] => only.jam(),
            _ => sites
                .into_iter()
                .cloned()
                .reduce(|mut all, site| {
                    all.absorb(site);
                    all
                })?
                .jam(),
        };
        places.into_values().filter_map(merged).collect()
    }
}

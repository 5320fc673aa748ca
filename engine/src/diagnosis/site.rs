//! Gathers waiting by place, so that one doorway is one jam however often it jams.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use glam::Vec2;

use super::JamKind;
use super::agent_history::AgentHistory;
use super::episode::{JamEpisode, LostTime};
use super::gates::{Gates, Meter};
use crate::geometry::{Cell, Rect};
use crate::level::Sheets;
use crate::maze::Tick;
use crate::sim::AgentId;

/// Causes within this many cells of a site's first one belong to it.
pub(super) const MERGE_RADIUS: i32 = 2;
/// An episode is over once nobody has waited in it for this many waiting windows.
const QUIET_WINDOWS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SiteId(NonZeroU32);

impl SiteId {
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A jam as it is being gathered.
#[derive(Clone)]
pub(super) struct Site {
    pub kind: JamKind,
    pub anchor: Cell,
    pub episode: JamEpisode,
    episode_number: u32,
    /// The episodes that are over and were worth listing, as one.
    pub earlier: JamEpisode,
    /// How many agents the look under way has found in it.
    pub size: u32,
    /// Those of them that wait.
    pub waiting: u32,
    /// The square of how far from it the furthest of them is.
    reach_squared: f32,
    /// The last tick on which anyone lost time in it or got clear of it.
    pub active_at: Tick,
    pub released_at: Tick,
    pub meter: Meter,
}

impl Site {
    /// Counts an agent that the look under way finds in it.
    #[inline]
    pub fn count(&mut self, at: Vec2, sheets: Sheets) {
        self.size += 1;
        self.reach_squared =
            self.reach_squared.max(sheets.distance_squared(at, self.anchor.centre()));
    }
}

#[derive(Clone, Default)]
pub(super) struct Sites {
    all: Vec<Site>,
    /// The site of each cell that has been a cause.
    by_cause: HashMap<(JamKind, Cell), SiteId>,
    /// Those with an episode under way.
    active: Vec<SiteId>,
}

fn gap(a: Cell, b: Cell) -> u32 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

impl Sites {
    /// The site that a cause belongs to, which is opened if there is none. A cause that moves stays
    /// with the site that it `had`.
    pub fn site_for(&mut self, kind: JamKind, cell: Cell, had: Option<SiteId>) -> SiteId {
        let kept = had.filter(|&id| {
            let site = &self[id];
            site.kind == kind
                && site.episode.span.is_some()
                && gap(site.anchor, cell) <= kind.drift()
        });
        let known = |cell| self.by_cause.get(&(kind, cell)).copied();
        let nearby = || {
            let cells = Rect::new(cell, 1, 1).grown(MERGE_RADIUS).cells();
            let reach = kind.drift().max(MERGE_RADIUS as u32);
            let sites = cells.filter_map(known).map(|id| (gap(self[id].anchor, cell), id));
            sites.filter(|&(gap, _)| gap <= reach).min_by_key(|&(gap, _)| gap).map(|(_, id)| id)
        };
        let id = kept.or_else(|| known(cell)).or_else(nearby).unwrap_or_else(|| {
            self.all.push(Site {
                kind,
                anchor: cell,
                episode: JamEpisode::default(),
                episode_number: 0,
                earlier: JamEpisode::default(),
                size: 0,
                waiting: 0,
                reach_squared: 0.0,
                active_at: 0,
                released_at: 0,
                meter: Meter::default(),
            });
            SiteId(NonZeroU32::new(self.all.len() as u32).expect("one was just added"))
        });
        self.by_cause.insert((kind, cell), id);
        id
    }

    /// Notes that something happens at a site, which starts an episode if none is under way.
    #[inline]
    pub fn touch(&mut self, id: SiteId, tick: Tick) -> &mut Site {
        let site = &mut self.all[id.index()];
        // Odd numbers are episode, and even ones the quiet between.
        if site.episode_number.is_multiple_of(2) {
            site.episode_number += 1;
            self.active.push(id);
        }
        site.active_at = site.active_at.max(tick);
        site
    }

    /// Charges a site with an agent's loss, and remembers that the agent is in it.
    #[inline]
    pub fn charge(
        &mut self,
        id: SiteId,
        agent: AgentId,
        history: &mut AgentHistory,
        loss: LostTime,
    ) {
        let site = self.touch(id, loss.last);
        site.episode.add_loss(loss);
        if history.site.replace((id, site.episode_number)) != Some((id, site.episode_number))
            && site.episode.agents.insert(agent)
        {
            site.episode.streams.entry(history.group).or_default().waited += 1;
        }
    }

    /// Ends a look: notes how large each jam is, reads its gates, and ends the episodes that are over.
    pub fn end_look(&mut self, tick: Tick, window: u32, gates: &Gates) {
        self.active.retain(|id| {
            let site = &mut self.all[id.index()];
            let reach = std::mem::take(&mut site.reach_squared).sqrt();
            site.episode.note_size(site.size, tick, reach);
            site.episode.most_waiting =
                site.episode.most_waiting.max(std::mem::take(&mut site.waiting));
            site.meter.read(gates, tick, (site.size > 0).then_some(&mut site.episode));
            let is_over = std::mem::take(&mut site.size) == 0
                && tick - site.active_at > QUIET_WINDOWS * window;
            if is_over {
                let episode = std::mem::take(&mut site.episode);
                if episode.is_worth_listing(site.kind, window) {
                    site.earlier.absorb(&episode);
                }
                site.episode_number += 1;
                site.meter.pause();
            }
            !is_over
        });
    }

    pub fn all(&self) -> &[Site] {
        &self.all
    }

    /// An estimate of the memory that it takes.
    pub fn bytes(&self) -> usize {
        let site = |site: &Site| size_of::<Site>() + site.episode.bytes() + site.earlier.bytes();
        self.all.iter().map(site).sum::<usize>() + self.by_cause.capacity() * 20
    }
}

impl Index<SiteId> for Sites {
    type Output = Site;

    #[inline]
    fn index(&self, id: SiteId) -> &Site {
        &self.all[id.index()]
    }
}

impl IndexMut<SiteId> for Sites {
    #[inline]
    fn index_mut(&mut self, id: SiteId) -> &mut Site {
        &mut self.all[id.index()]
    }
}

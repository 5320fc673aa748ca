//! Gathers the rows of a file or a stream, a tick at a time.
//!
//! What only the whole can tell, such as the usual time between samples and which ids were given
//! out twice, is worked out when it is settled and taken to hold for the ticks that come after.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::DVec3;

use super::data::{AgentRows, Lineage, MOST_AGENTS, is_same_stay, own_id};
use super::page_file::PageFile;
use super::track::Track;
use super::{DetailSummary, Details, Height, Preamble, RawSample, Recording, Samples, TimeUnit};
use crate::agent_id::AgentId;

/// About what a name takes before its first row, here and in the runs that play it.
const BYTES_AN_AGENT: usize = 1000;
/// After so many rows, or two ticks if that is more, the samples of agents that have had none are packed.
const ROWS_BETWEEN_SWEEPS: usize = 200_000;
/// A stray row is this many times as far from the origin as any before it.
const STRAY: f64 = 1000.0;

#[derive(Default)]
pub struct Store {
    indices: HashMap<Arc<str>, usize>,
    /// In order of arrival. One that is only in a tick that was dropped has no samples.
    agents: Vec<StoredAgent>,
    /// The rows of the tick that is not complete yet, each with its agent's index, and its details if they have changed.
    open: Vec<(usize, RawSample, Option<Box<Details>>)>,
    /// Games send agents in the same order at every tick, which spares looking their names up.
    usual_order: Vec<usize>,
    stays: BTreeMap<AgentId, Stay>,
    /// Whether some name is no small whole number, so that ids count arrivals.
    counts_arrivals: bool,
    whole: Option<Whole>,
    details: DetailSummary,
    lineage: Lineage,
    bytes: usize,
    file: Arc<PageFile>,
    /// The agents whose samples have not been packed since their last row.
    unpacked: Vec<usize>,
    /// The rows and the ticks since the last sweep for those.
    since_sweep: [usize; 2],
}

/// Why a row is refused.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum StoreError {
    #[error("a recording can have at most {MOST_AGENTS} agents")]
    TooManyAgents,
    #[error("line {earlier} has agent `{name:.40}` somewhere else at the same time, {time}")]
    TwoPlaces { name: String, time: f64, earlier: usize },
    #[error("it is earlier than its agent's row before")]
    OutOfOrder,
    #[error("its position is far from all the others")]
    Stray,
}

struct StoredAgent {
    history: AgentRows,
    /// Its latest row, which may be in the open tick, and that one's line.
    latest: Option<(RawSample, usize)>,
    /// The last row of a complete tick, and the stay that it belongs to.
    kept: Option<(RawSample, AgentId)>,
    /// The details of its latest row.
    details: Option<Box<Details>>,
    was_far: bool,
    /// `None` while it is packed, and else whether it has had a row since the last sweep.
    is_active: Option<bool>,
}

struct Stay {
    agent: usize,
    first: (usize, f64),
    /// Its number of samples and its last time, once the name has gone to another agent.
    end: Option<(usize, f64)>,
}

/// What is known of all the complete ticks.
#[derive(Clone, Copy)]
struct Whole {
    times: [f64; 2],
    corners: [DVec3; 2],
    height: Height,
    interval: Option<f64>,
    pace: f64,
    unit: TimeUnit,
}

impl Store {
    /// Adds a row to the open tick. An agent's rows must come in order of time.
    pub fn add(
        &mut self,
        name: &str,
        sample: RawSample,
        details: Option<&Details>,
        line: usize,
    ) -> Result<(), StoreError> {
        let expected = self.usual_order.get(self.open.len()).copied();
        let index = match expected.filter(|&index| *self.agents[index].history.name == *name) {
            Some(index) => index,
            None => self.index_of(name)?,
        };
        if self.is_stray(index, sample) {
            return Err(StoreError::Stray);
        }
        match self.agents[index].latest.filter(|(latest, _)| latest.time >= sample.time) {
            Some((same, _)) if same == sample => {}
            Some((later, _)) if later.time > sample.time => return Err(StoreError::OutOfOrder),
            Some((_, earlier)) => {
                return Err(StoreError::TwoPlaces {
                    name: name.into(),
                    time: sample.time,
                    earlier,
                });
            }
            None => {
                let agent = &mut self.agents[index];
                agent.latest = Some((sample, line));
                let changed = details.filter(|&new| agent.details.as_deref() != Some(new));
                let changed = changed.map(|new| agent.details.insert(new.clone().into()).clone());
                self.open.push((index, sample, changed));
            }
        }
        Ok(())
    }

    /// Rows to come are not known yet, so only one that is absurdly far off counts. If its agent is
    /// there again in its next row, it was real.
    fn is_stray(&mut self, index: usize, sample: RawSample) -> bool {
        let reach = |whole: Whole| whole.corners[0].abs().max(whole.corners[1].abs()).max_element();
        let far = self.whole.map_or(f64::MAX, |whole| STRAY * reach(whole).max(STRAY));
        let is_far = sample.at.abs().max_element() > far;
        !std::mem::replace(&mut self.agents[index].was_far, is_far) && is_far
    }

    fn index_of(&mut self, name: &str) -> Result<usize, StoreError> {
        if let Some(&index) = self.indices.get(name) {
            return Ok(index);
        } else if self.stays.len() + self.open.len() >= MOST_AGENTS {
            return Err(StoreError::TooManyAgents);
        }
        let history = AgentRows {
            name: name.into(),
            samples: Samples::new(&self.file),
            details: Default::default(),
            corners: [DVec3::INFINITY, DVec3::NEG_INFINITY],
            longest_gap: 0.0,
        };
        self.indices.insert(Arc::clone(&history.name), self.agents.len());
        self.agents.push(StoredAgent {
            history,
            latest: None,
            kept: None,
            details: None,
            was_far: false,
            is_active: None,
        });
        self.bytes += BYTES_AN_AGENT + name.len();
        Ok(self.agents.len() - 1)
    }

    /// How many rows the open tick has, and how many the one before it had.
    pub fn rows(&self) -> [usize; 2] {
        [self.open.len(), self.usual_order.len()]
    }

    /// The memory that grows with its agents and their details. Their positions go to disk, and so do goals that move.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn complete_tick(&mut self) {
        let mut open = std::mem::take(&mut self.open);
        self.usual_order.clear();
        for (index, sample, details) in open.drain(..) {
            self.usual_order.push(index);
            self.keep(index, sample);
            if let Some(details) = details {
                self.details.add(&details);
                let log = &mut self.agents[index].history.details;
                self.bytes += log.push(sample.time, *details, &self.file);
            }
        }
        self.open = open;
        let [rows, ticks] = &mut self.since_sweep;
        (*rows, *ticks) = (*rows + self.usual_order.len(), *ticks + 1);
        if *rows >= ROWS_BETWEEN_SWEEPS && *ticks >= 2 {
            self.pack_idle_agents();
        }
    }

    fn pack_idle_agents(&mut self) {
        self.since_sweep = [0; 2];
        self.unpacked.retain(|&index| {
            let agent = &mut self.agents[index];
            agent.is_active = (agent.is_active == Some(true)).then_some(false);
            if agent.is_active.is_none() {
                agent.history.samples.pack();
                agent.history.details.pack();
            }
            agent.is_active.is_some()
        });
    }

    fn keep(&mut self, index: usize, sample: RawSample) {
        let (times, corners) = ([sample.time; 2], [sample.at; 2]);
        let whole = self.whole.get_or_insert(Whole {
            times,
            corners,
            height: Height::Unclear,
            interval: None,
            pace: 0.0,
            unit: TimeUnit::Ticks,
        });
        whole.times[1] = sample.time;
        whole.corners = [whole.corners[0].min(sample.at), whole.corners[1].max(sample.at)];
        let Whole { interval, pace, unit, .. } = *whole;
        let id = match self.agents[index].kept {
            // Until the usual interval is known, no absence is too long.
            Some((last, id))
                if is_same_stay([&last, &sample], interval.or(Some(f64::INFINITY)), pace, unit) =>
            {
                id
            }
            _ => self.begin_stay(index, sample.time),
        };
        let StoredAgent { history, kept, is_active, .. } = &mut self.agents[index];
        if let Some((last, _)) = kept.replace((sample, id)) {
            history.longest_gap = history.longest_gap.max(sample.time - last.time);
        }
        history.corners = [history.corners[0].min(sample.at), history.corners[1].max(sample.at)];
        history.samples.push(sample);
        if is_active.replace(true).is_none() {
            self.unpacked.push(index);
        }
    }

    fn begin_stay(&mut self, index: usize, time: f64) -> AgentId {
        let StoredAgent { history, kept, .. } = &self.agents[index];
        let count = history.samples.len();
        if let Some((last, id)) = *kept {
            self.stays
                .entry(id)
                .and_modify(|stay| stay.end = Some((count - stay.first.0, last.time)));
            self.bytes += BYTES_AN_AGENT;
        }
        let own = own_id(&history.name).map(AgentId);
        self.counts_arrivals |= own.is_none();
        let next = self.stays.last_key_value().map_or(0, |(last, _)| last.0 + 1);
        let id = own.filter(|id| !self.counts_arrivals && !self.stays.contains_key(id));
        let id = id.unwrap_or(AgentId(next));
        self.stays.insert(id, Stay { agent: index, first: (count, time), end: None });
        id
    }

    pub(super) fn histories(&self) -> impl Iterator<Item = &AgentRows> + Clone {
        self.agents.iter().filter(|agent| agent.kept.is_some()).map(|agent| &agent.history)
    }

    /// The complete ticks, at a cost that follows the number of agents and not of rows.
    pub fn so_far(&self, mut preamble: Preamble) -> Option<Recording> {
        let Whole { times, corners, height, interval, pace, .. } = self.whole?;
        preamble.settle_height(|| height);
        let track = |(&id, &Stay { agent, first: (start, from), end }): (&AgentId, &Stay)| {
            let StoredAgent { history: AgentRows { name, samples, details, .. }, kept, .. } =
                &self.agents[agent];
            let (count, to) = end.or(kept.map(|(last, _)| (samples.len() - start, last.time)))?;
            let (samples, details) = (samples.slice(start..start + count), details.clone());
            Some(Track { id, name: Arc::clone(name), samples, span: [from, to], details })
        };
        let mut tracks = Vec::with_capacity(self.stays.len());
        tracks.extend(self.stays.iter().filter_map(track));
        let (details, extras, lineage) =
            (self.details.clone(), Default::default(), self.lineage.clone());
        Some(Recording {
            times,
            preamble,
            tracks,
            corners,
            interval,
            pace,
            details,
            extras,
            lineage,
        })
    }

    /// The complete ticks, worked through as a whole. `None` if there are none, or too many agents.
    pub fn settle(&mut self, mut preamble: Preamble) -> Option<Recording> {
        preamble.settle_height(|| Height::of(self.histories()));
        let height = preamble.height;
        let recording = Recording::new(preamble, &Vec::from_iter(self.histories().cloned()))?;
        let mut stays = BTreeMap::new();
        for Track { id, name, samples, span, .. } in &recording.tracks {
            let index = self.indices[name];
            let agent = &mut self.agents[index];
            let is_last = samples.start() + samples.len() == agent.history.samples.len();
            agent.kept.iter_mut().filter(|_| is_last).for_each(|kept| kept.1 = *id);
            let end = (!is_last).then_some((samples.len(), span[1]));
            stays.insert(*id, Stay { agent: index, first: (samples.start(), span[0]), end });
        }
        let start = |(&id, stay): (&AgentId, &Stay)| (id, stay.agent, stay.first.0);
        if !stays.iter().map(start).eq(self.stays.iter().map(start)) {
            self.lineage = Lineage::default();
        }
        let Recording { times, corners, interval, pace, .. } = recording;
        (self.stays, self.whole) = (
            stays,
            Some(Whole { times, corners, height, interval, pace, unit: recording.time_unit() }),
        );
        Some(Recording { lineage: self.lineage.clone(), ..recording })
    }
}

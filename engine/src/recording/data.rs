use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::samples::PAGE;
use super::track::{self, Track};
use super::{
    Columns, DetailLog, DetailSummary, Extras, Height, RawSample, Samples, TimeUnit, quantile,
};
use crate::agent_id::AgentId;
use crate::level::mesh::Up;

pub(super) const MOST_AGENTS: usize = 2_000_000;
/// An id that is missing for this many of its usual intervals, and then turns up more than a few
/// strides away, has been given to a new agent, as in a game that pools them.
const ABSENCE: f64 = 10.0;
const STRIDES: f64 = 3.0;
/// A game that logs the time may take this long over one frame.
const LONGEST_FRAME_MS: f64 = 400.0;
/// So many steps show what is usual.
const MOST_STEPS: usize = 1_000_000;

/// What a recording's file says above its rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preamble {
    /// All four, as they were found.
    pub columns: Columns,
    pub fps: Option<f64>,
    pub metres_per_unit: Option<f64>,
    pub height: Height,
    /// The name of the column that is the height, unless that is not known any more.
    pub height_column: Option<String>,
}

impl Preamble {
    /// Until the height is known, y is taken to be along the ground.
    pub(super) fn settle_height(&mut self, found: impl FnOnce() -> Height) {
        if self.height == Height::Unclear {
            self.height = found();
            if self.height.up() == Up::Y {
                std::mem::swap(&mut self.columns.y, &mut self.height_column);
            }
        }
    }
}

/// Where each agent was, in its game's own units.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(super) times: [f64; 2],
    pub preamble: Preamble,
    /// There is at least one track, and they are in id order.
    pub tracks: Vec<Track>,
    pub(crate) corners: [DVec3; 2],
    /// The usual time from one of an agent's samples to its next.
    pub interval: Option<f64>,
    /// How far a brisk agent gets in a unit of time.
    pub(crate) pace: f64,
    pub(super) details: DetailSummary,
    pub extras: Extras,
    pub(super) lineage: Lineage,
}

/// Recordings share one if the later only adds to the earlier. It is no part of their value.
#[derive(Clone, Debug, Default)]
pub(super) struct Lineage(Arc<()>);

impl PartialEq for Lineage {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// All the rows of one name, in order of time. There is at least one.
#[derive(Clone)]
pub(super) struct AgentRows {
    pub name: Arc<str>,
    pub samples: Samples,
    pub details: DetailLog,
    /// The box round its positions.
    pub corners: [DVec3; 2],
    /// The longest time from one of its samples to the next.
    pub longest_gap: f64,
}

impl AgentRows {
    /// The ranges of its samples that are each of one agent.
    fn stays(&self, interval: Option<f64>, pace: f64, unit: TimeUnit) -> Vec<Range<usize>> {
        let (samples, mut starts) = (self.samples.read(), vec![0]);
        if self.longest_gap > ABSENCE * interval.unwrap_or(0.0) {
            let breaks = (1..)
                .zip(samples.steps())
                .filter(|it| !is_same_stay(it.1.each_ref(), interval, pace, unit));
            starts.extend(breaks.map(|(index, _)| index));
        }
        starts.push(samples.len());
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }
}

/// The usual time between samples, and how far a brisk agent gets in a unit of time. In a long
/// recording they go by evenly spread pages of it.
fn interval_and_pace(agents: &[AgentRows], up: Up) -> (Option<f64>, f64) {
    let rows: usize = agents.iter().map(|agent| agent.samples.len()).sum();
    let (every, mut page) = (rows.div_ceil(MOST_STEPS).max(1), 0usize);
    let (mut intervals, mut paces) = (Vec::new(), Vec::new());
    for agent in agents {
        let samples = agent.samples.read();
        for first in (0..samples.len()).step_by(PAGE) {
            page += 1;
            // The golden ratio spreads them, whatever the lengths of the tracks.
            if (page as f64 * 0.618_033_988_749_895).fract() * (every as f64) >= 1.0 {
                continue;
            }
            for index in first + 1..samples.len().min(first + PAGE + 1) {
                let (from, to) = (samples.get(index - 1), samples.get(index));
                intervals.push(to.time - from.time);
                paces.push(up.split(to.at - from.at).plan.length() / (to.time - from.time));
            }
        }
    }
    paces.retain(|pace| pace.is_normal());
    (quantile(intervals, 0.5), quantile(paces, 0.9).unwrap_or(0.0))
}

/// Every number is finite. Saying so lets an `Arc` compare by address first.
impl Eq for Recording {}

impl Recording {
    /// `None` if there are no agents, or too many.
    pub(super) fn new(preamble: Preamble, agents: &[AgentRows]) -> Option<Self> {
        let (interval, pace) = interval_and_pace(agents, preamble.height.up());
        let corners = track::corners_in_space(agents.iter().flat_map(|agent| agent.corners))?;

        let (mut tracks, mut returns) = (Vec::new(), Vec::new());
        let mut details = DetailSummary::default();
        for agent in agents {
            let samples = agent.samples.read();
            let mut stays =
                agent.stays(interval, pace, preamble.columns.time_unit()).into_iter().map(|stay| {
                    let span = [stay.start, stay.end - 1].map(|index| samples.get(index).time);
                    Track {
                        id: AgentId(0),
                        name: Arc::clone(&agent.name),
                        samples: agent.samples.slice(stay),
                        span,
                        details: agent.details.during(span),
                    }
                });
            tracks.extend(stays.next());
            returns.extend(stays);
            agent.details.read().changes.iter().for_each(|change| details.add(&change.1));
        }
        let tracks = numbered(tracks, returns)?;
        let spans = tracks.iter().map(|track| track.span);
        let times = spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let (extras, lineage) = Default::default();
        Some(Self { times, preamble, tracks, corners, interval, pace, details, extras, lineage })
    }

    pub fn with_extras(mut self, extras: Extras) -> Self {
        self.details.has_paths = !extras.paths.is_empty();
        self.details.categories.clone_from(&extras.categories);
        Self { extras, ..self }
    }

    /// Whether it is an earlier one of the same live take, with the same ids, and perhaps more ticks.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.lineage.0, &earlier.lineage.0) && self.times[1] >= earlier.times[1]
    }

    /// How many agents it has.
    pub fn agents(&self) -> usize {
        self.tracks.len()
    }

    /// How many positions it has.
    pub fn samples(&self) -> usize {
        self.tracks.iter().map(|track| track.samples.len()).sum()
    }

    /// What the file calls an agent. Ids that are small whole numbers are kept as they are.
    pub fn name_of(&self, agent: AgentId) -> Option<&str> {
        let id = &self.track(agent)?.name;
        Some(self.extras.agent_names.get(id).unwrap_or(id))
    }

    /// For an agent whose name is a number, its note, if that is one word and never changes.
    pub fn label_of(&self, agent: AgentId) -> Option<Arc<str>> {
        let id = self.name_of(agent).filter(|name| name.parse::<i64>().is_ok())?;
        let notes = self.extras.notes.get(id).filter(|notes| notes.len() == 1)?;
        let note = Arc::clone(&notes.read().first()?.1);
        (note.starts_with(char::is_alphabetic) && !note.contains(' ')).then_some(note)
    }

    /// Whether its agents move, and only ever by whole units, as far as the start of their tracks shows.
    pub(crate) fn is_in_whole_units(&self) -> bool {
        const ENOUGH_STEPS: usize = 10;
        let mut steps = 0;
        let is_whole = |track: &Track| {
            track.samples.read().steps().take(8 * PAGE).all(|[from, to]| {
                steps += usize::from(from.at != to.at);
                to.at.fract() == DVec3::ZERO
            })
        };
        self.tracks.iter().take(PAGE).all(is_whole) && steps >= ENOUGH_STEPS
    }

    /// Which of the optional columns it has, and the words in them.
    pub fn details(&self) -> &DetailSummary {
        &self.details
    }

    pub(crate) fn track(&self, agent: AgentId) -> Option<&Track> {
        self.tracks
            .binary_search_by_key(&agent, |track| track.id)
            .ok()
            .map(|index| &self.tracks[index])
    }

    /// The id here of the agent that has the same name, and comes at the same time, as one of another.
    pub(crate) fn id_of_same_agent(&self, id: AgentId, other: &Self) -> Option<AgentId> {
        let Track { name, span, .. } = other.track(id)?;
        let same = self.tracks.iter().find(|track| track.span[0] == span[0] && track.name == *name);
        same.map(|track| track.id)
    }

    /// The columns that were read.
    pub fn columns(&self) -> &Columns {
        &self.preamble.columns
    }

    /// Whether it gives each position's height.
    pub fn has_height(&self) -> bool {
        self.preamble.height != Height::None
    }

    /// The size of the box round its positions, on its own axes.
    pub fn extent(&self) -> DVec3 {
        self.corners[1] - self.corners[0]
    }

    /// The names of the agents that have only one row.
    pub fn singles(&self) -> impl Iterator<Item = &str> {
        let mut rows = BTreeMap::<&str, usize>::new();
        for track in &self.tracks {
            *rows.entry(&track.name).or_default() += track.samples.len();
        }
        self.tracks.iter().map(|track| &*track.name).filter(move |name| rows[name] == 1)
    }

    /// What its times count.
    pub fn time_unit(&self) -> TimeUnit {
        self.columns().time_unit()
    }

    /// Its first and last time.
    pub fn times(&self) -> [f64; 2] {
        self.times
    }

    /// The length of its unit, if the file says.
    pub fn metres_per_unit(&self) -> Option<f64> {
        self.preamble.metres_per_unit
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.tracks.iter().map(|track| track.id)
    }

    /// Whether its ids are better looked up than used as indices.
    pub(crate) fn has_sparse_ids(&self) -> bool {
        self.id_bound() > 8 * self.agents()
    }

    pub(crate) fn id_bound(&self) -> usize {
        self.tracks.last().map_or(0, |track| track.id.0 as usize + 1)
    }
}

/// Whether two samples of one name, one after the other, are of one agent.
pub(super) fn is_same_stay(
    [a, b]: [&RawSample; 2],
    interval: Option<f64>,
    pace: f64,
    unit: TimeUnit,
) -> bool {
    let (usual, gap) = (interval.unwrap_or(0.0), b.time - a.time);
    let is_one_frame = unit.milliseconds().is_some_and(|ms| gap * ms <= LONGEST_FRAME_MS);
    is_one_frame || gap <= ABSENCE * usual || a.at.distance(b.at) <= STRIDES * pace * usual
}

/// The id that a name is, if it is a small whole number.
pub(super) fn own_id(name: &str) -> Option<u32> {
    name.parse().ok().filter(|&id: &u32| (id as usize) < MOST_AGENTS && id.to_string() == name)
}

/// Keeps the file's ids if all are small whole numbers, and else counts from 0 in order of arrival.
/// Those who return come after the rest.
fn numbered(mut tracks: Vec<Track>, mut returns: Vec<Track>) -> Option<Vec<Track>> {
    let own = |track: &Track| own_id(&track.name);
    let by_arrival = |a: &Track, b: &Track| {
        let [first, second] = [a, b].map(|either| either.span[0]);
        first.total_cmp(&second).then_with(|| (a.name.len(), &a.name).cmp(&(b.name.len(), &b.name)))
    };
    if let Some(ids) = tracks.iter().map(own).collect::<Option<Vec<_>>>() {
        tracks.iter_mut().zip(ids).for_each(|(track, id)| track.id = AgentId(id));
        tracks.sort_by_key(|track| track.id);
    } else {
        tracks.sort_by(by_arrival);
        tracks.iter_mut().zip(0..).for_each(|(track, id)| track.id = AgentId(id));
    }
    returns.sort_by(by_arrival);
    let next = tracks.last()?.id.0 + 1;
    tracks.extend(
        returns.into_iter().zip(next..).map(|(track, id)| Track { id: AgentId(id), ..track }),
    );
    Some(tracks).filter(|tracks| tracks.len() <= MOST_AGENTS)
}

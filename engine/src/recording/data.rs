use glam::DVec2;

use super::{
    Columns, DetailSummary, Details, Sample, TimeUnit,
    details::{self, Changes},
    quantile,
    track::{self, Track},
};
use crate::agent_id::AgentId;

pub(super) const MOST_AGENTS: usize = 2_000_000;
/// An id that is missing for this many of its usual intervals, and then turns up more than a few
/// strides away, has been given to a new agent, as in a game that pools them.
const ABSENCE: f64 = 10.0;
const STRIDES: f64 = 3.0;

/// What a recording's file says above its rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Preamble {
    /// All four, as they were found.
    pub columns: Columns,
    pub fps: Option<f64>,
    pub metres_per_unit: Option<f64>,
}

/// Where each agent was, in its game's own units.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(crate) preamble: Preamble,
    /// There is at least one track, and they are in id order.
    pub(crate) tracks: Vec<Track>,
    times: [f64; 2],
    pub(crate) corners: [DVec2; 2],
    /// The usual time from one of an agent's samples to its next.
    pub(crate) interval: Option<f64>,
    /// How far a brisk agent gets in a unit of time.
    pub(crate) pace: f64,
    details: DetailSummary,
}

/// Every number is finite. Saying so lets an `Arc` compare by address first.
impl Eq for Recording {}

impl Recording {
    /// Makes one from each name's samples, which are in order of time. `None` if there are none, or
    /// too many agents.
    pub(super) fn new(
        preamble: Preamble,
        agents: Vec<(String, Vec<Sample>, Changes)>,
    ) -> Option<Self> {
        let steps = || agents.iter().flat_map(|(_, samples, _)| samples.windows(2));
        let interval = quantile(steps().map(|pair| pair[1].time - pair[0].time).collect(), 0.5);
        let paces =
            steps().map(|pair| pair[0].at.distance(pair[1].at) / (pair[1].time - pair[0].time));
        let pace = quantile(paces.filter(|pace| pace.is_normal()).collect(), 0.9).unwrap_or(0.0);
        let samples = || agents.iter().flat_map(|(_, samples, _)| samples);
        let times = samples()
            .map(|sample| [sample.time; 2])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let corners = samples()
            .map(|sample| [sample.at; 2])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;

        let usual = interval.unwrap_or(0.0);
        let is_same_stay = |a: &Sample, b: &Sample| {
            b.time - a.time <= ABSENCE * usual || a.at.distance(b.at) <= STRIDES * pace * usual
        };
        let (mut tracks, mut returns) = (Vec::new(), Vec::new());
        for (name, samples, changes) in agents {
            let mut stays = samples.chunk_by(is_same_stay).map(|stay| Track {
                id: AgentId(0),
                name: name.clone(),
                samples: stay.into(),
                details: details::during(&changes, track::span(stay)),
            });
            tracks.extend(stays.next());
            returns.extend(stays);
        }
        let tracks = numbered(tracks, returns)?;
        let details = DetailSummary::of(
            tracks.iter().flat_map(|track| &track.details).map(|change| &change.1),
        );
        Some(Self { preamble, tracks, times, corners, interval, pace, details })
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
        Some(&self.track(agent)?.name)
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

    /// The columns that were read.
    pub fn columns(&self) -> &Columns {
        &self.preamble.columns
    }

    /// What its times count.
    pub fn time_unit(&self) -> TimeUnit {
        self.columns().time.as_ref().map_or(TimeUnit::Ticks, |time| time.1)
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

    pub(crate) fn id_bound(&self) -> usize {
        self.tracks.last().map_or(0, |track| track.id.0 as usize + 1)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&str, Sample, Option<&Details>)> {
        self.tracks.iter().flat_map(|track| {
            let details = |sample: Sample| details::at(&track.details, sample.time);
            track.samples.iter().map(move |&sample| (track.name.as_str(), sample, details(sample)))
        })
    }
}

/// Keeps the file's ids if all are small whole numbers, and else counts from 0 in order of arrival.
/// Those who return come after the rest.
fn numbered(mut tracks: Vec<Track>, mut returns: Vec<Track>) -> Option<Vec<Track>> {
    let own = |track: &Track| {
        track
            .name
            .parse()
            .ok()
            .filter(|&id: &u32| (id as usize) < MOST_AGENTS && id.to_string() == track.name)
    };
    let by_arrival = |a: &Track, b: &Track| {
        let [first, second] = [a, b].map(|either| track::span(&either.samples)[0]);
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

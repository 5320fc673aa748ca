//! Statistics of a whole recording, as it lies on its maze.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::intent::Intents;
use super::look_ahead::LookAhead;
use super::opening::FirstSeconds;
use super::placed_track::Placer;
use super::speeds;
use super::track_stats::{CrowdStats, TrackEnd, TrackStats};
use crate::fields::FlowField;
use crate::maze::{GroupId, Maze, Tick};
use crate::recording::track::Track;
use crate::recording::{Recorded, Series};
use crate::sim::{AgentId, Tally};

/// Whether a live take may still get more ticks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Growth {
    GoesOn,
    Stopped,
}

impl Growth {
    /// How many items of some work a thread takes at least. While a take is still coming, one thread takes
    /// all of them, which leaves the other cores to reading and showing it.
    pub fn items_a_job(self, usual: usize) -> usize {
        if self == Self::GoesOn { usize::MAX } else { usual }
    }
}

pub(crate) struct RecordingStats {
    /// One for each of the recording's tracks.
    pub track_stats: Vec<TrackStats>,
    /// The tracks' first ticks and indices, in order of arrival.
    pub arrivals: Vec<(Tick, u32)>,
    pub crowd: CrowdStats,
    pub intents: Intents,
    /// The way that each group would like to go, if nothing but the exits says.
    pub flows: BTreeMap<GroupId, Arc<FlowField>>,
    /// The recording's last tick when it was analysed.
    pub end: Tick,
    pub(super) opening: FirstSeconds,
    /// The usual speed as it was known at each step of [`Self::speed_step`] ticks.
    usual_speeds: Series<f64>,
    /// The sorted ticks from which agents count as spawned, exited and removed.
    counted: [Vec<Tick>; 3],
}

impl RecordingStats {
    pub fn new(maze: &Maze, recorded: &Recorded) -> Self {
        let (look_ahead, end) = (LookAhead::of(maze, recorded), last_tick(maze));
        let ticks_a_second = 1000.0 / maze.settings().exact_tick_ms();
        let opening = FirstSeconds::of(recorded, look_ahead.known_until(end), ticks_a_second);
        let body = opening.body(maze, recorded, look_ahead);
        let empty = Self {
            track_stats: Vec::new(),
            arrivals: Vec::new(),
            crowd: CrowdStats { usual_speed: 1.0, body, ticks_a_second, look_ahead },
            intents: Intents::new(maze, recorded),
            flows: BTreeMap::new(),
            end: 0,
            opening,
            usual_speeds: Series::default(),
            counted: Default::default(),
        };
        empty.read_on((opening, empty.crowd), (maze, recorded), Growth::Stopped)
    }

    /// Goes on to a recording that has grown, at the cost of only what is new.
    pub fn extended(&self, maze: &Maze, recorded: &Recorded, growth: Growth) -> Self {
        let look_ahead = LookAhead::of(maze, recorded);
        let (mut opening, mut crowd) = (self.opening, CrowdStats { look_ahead, ..self.crowd });
        let known_until = look_ahead.known_until(last_tick(maze));
        if matches!(opening, FirstSeconds::Open(end) if growth == Growth::Stopped || f64::from(end) <= known_until)
        {
            opening = FirstSeconds::of(recorded, known_until, crowd.ticks_a_second);
            crowd.body = opening.body(maze, recorded, look_ahead);
        }
        self.read_on((opening, crowd), (maze, recorded), growth)
    }

    fn read_on(
        &self,
        (opening, crowd): (FirstSeconds, CrowdStats),
        (maze, recorded): (&Maze, &Recorded),
        growth: Growth,
    ) -> Self {
        let (placer, tracks) = (Placer::of(recorded), &recorded.recording.tracks);
        let intents = Intents::new(maze, recorded);
        let read_on = |track: &Track| match self.of_same_agent(track.id) {
            Some(known) => known.extended(placer.way(track), crowd, (maze, &intents)),
            None => TrackStats::new(track.id, placer.way(track), crowd, (maze, &intents)),
        };
        let track_stats: Vec<_> =
            tracks.par_iter().with_min_len(growth.items_a_job(1)).map(read_on).collect();
        let usual_speed = speeds::usual(track_stats.iter().map(|stats| stats.speed.latest));
        let mut arrivals =
            Vec::from_iter(tracks.iter().map(|track| placer.ticks(track)[0]).zip(0..));
        arrivals.sort();
        let has_same_walls = maze.walls_since(Tick::MAX) <= self.end;
        let mut stats = Self {
            track_stats,
            arrivals,
            crowd: CrowdStats { usual_speed, ..crowd },
            intents,
            flows: if has_same_walls { self.flows.clone() } else { BTreeMap::new() },
            end: last_tick(maze),
            opening,
            usual_speeds: self.usual_speeds.clone(),
            counted: Default::default(),
        };
        stats.log_usual_speeds();
        // How a track ends depends on the usual speed at its horizon.
        let since = self.ticks_to_judge().saturating_sub(2 * self.speed_step() as Tick);
        stats.settle_endings(since, maze, recorded);
        stats
    }

    fn of_same_agent(&self, id: AgentId) -> Option<&TrackStats> {
        let index = self.track_stats.binary_search_by_key(&id, |stats| stats.id).ok()?;
        Some(&self.track_stats[index])
    }

    fn speed_step(&self) -> f64 {
        self.crowd.ticks_a_second.max(4.0)
    }

    fn log_usual_speeds(&mut self) {
        let (look_ahead, step) = (self.crowd.look_ahead, self.speed_step());
        let ticks = (self.usual_speeds.len()..).map(|steps| steps as f64 * step);
        let is_known = |&tick: &f64| tick <= look_ahead.known_until(self.end);
        for tick in ticks.take_while(|tick| look_ahead.ticks.is_finite() && is_known(tick)) {
            let arrived = self.arrivals.partition_point(|arrival| f64::from(arrival.0) < tick);
            let agents = speeds::sample_of(&self.arrivals[..arrived]);
            let speeds = agents.map(|&(_, index)| self.track_stats[index as usize].speed.by(tick));
            self.usual_speeds.push(speeds::usual(speeds));
        }
    }

    /// The median of the top speeds that are known by a tick.
    pub(super) fn usual_speed_by(&self, tick: f64) -> f64 {
        let logged = self.usual_speeds.read().get((tick / self.speed_step()) as usize).copied();
        let is_known = tick <= self.crowd.look_ahead.known_until(self.end);
        logged.filter(|_| is_known).unwrap_or(self.crowd.usual_speed)
    }

    /// A track that ended before `since` is settled already.
    fn settle_endings(&mut self, since: Tick, maze: &Maze, recorded: &Recorded) {
        let (placer, end) = (Placer::of(recorded), self.end);
        // A flow field knows no stairs.
        let has_exits = maze.has_way_out()
            && !maze.sheets().are_several()
            && !recorded.recording.details().has_goals;
        let mut track_stats = std::mem::take(&mut self.track_stats);
        for (stats, track) in track_stats.iter_mut().zip(&recorded.recording.tracks) {
            let [first, last] = placer.ticks(track);
            if last >= since {
                let horizon = self.crowd.look_ahead.horizon(last);
                let mut way = placer.way(track);
                way.lift = stats.lift;
                let step = stats.speed.latest.normal(self.usual_speed_by(horizon));
                stats.settle_ending(&way, step, maze, end);
                if stats.until < self.crowd.look_ahead.known_until(end) {
                    stats.milestones.pack();
                }
            }
            let [spawned, exited, removed] = &mut self.counted;
            spawned.extend((stats.ending != TrackEnd::Frozen).then_some(first));
            exited.extend((stats.ending == TrackEnd::Exits).then_some(last));
            removed.extend((stats.ending == TrackEnd::Vanishes).then_some(last + 1));
            let group = stats.group;
            if has_exits && !self.flows.contains_key(&group) {
                let field = FlowField::of(maze, group, end).ok();
                self.flows.extend(field.map(|field| (group, field.into())));
            }
        }
        self.track_stats = track_stats;
        self.counted.iter_mut().for_each(|ticks| ticks.sort_unstable());
    }

    /// Whether the ticks that could be judged by earlier statistics of the same take are still judged alike.
    pub(super) fn bears_out(&self, earlier: &Self) -> bool {
        let look_ahead = earlier.crowd.look_ahead;
        let horizon = look_ahead.horizon(earlier.ticks_to_judge());
        let is_as_thought = |&(first, index): &(Tick, u32)| {
            let before = &earlier.track_stats[index as usize];
            let had_left = before.until <= look_ahead.known_until(earlier.end);
            let role = |stats: &TrackStats| (stats.group, stats.ending == TrackEnd::Frozen);
            self.of_same_agent(before.id).is_some_and(|now| {
                (f64::from(first) > horizon || role(now) == role(before))
                    && (!had_left || now.until == before.until)
            })
        };
        (self.crowd.body, self.crowd.look_ahead.ticks) == (earlier.crowd.body, look_ahead.ticks)
            && (look_ahead.ticks.is_finite() || self.end == earlier.end)
            && self.intents.has_sources_of(&earlier.intents)
            && earlier.arrivals.iter().all(is_as_thought)
    }

    /// How many ticks can be judged while the take goes on.
    pub fn ticks_to_judge(&self) -> Tick {
        self.crowd.look_ahead.ticks_to_judge(self.end)
    }

    pub fn tally(&self, tick: Tick) -> Tally {
        let [spawned, exited, removed] =
            self.counted.each_ref().map(|ticks| ticks.partition_point(|&from| from <= tick) as u32);
        let scheduled = self.counted[0].len() as u32 - spawned;
        Tally { spawned, exited, removed, scheduled, leaked: exited, ..Tally::default() }
    }

    pub fn bytes(&self) -> usize {
        let flows = self.flows.values().map(|flow| flow.bytes());
        self.track_stats.iter().map(TrackStats::bytes).chain(flows).sum()
    }
}

fn last_tick(maze: &Maze) -> Tick {
    maze.last_recorded_tick().unwrap_or(0)
}

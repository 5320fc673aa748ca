//! Statistics of a whole recording, as it lies on its maze.

use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::intent::Intents;
use super::placed_track::Placer;
use super::track_stats::{CrowdStats, TrackEnd, TrackStats};
use crate::fields::FlowField;
use crate::maze::{GroupId, Maze, Number, Tick};
use crate::recording::{Recorded, quantile};
use crate::sim::Tally;

pub(crate) struct RecordingStats {
    /// One for each of the recording's tracks.
    pub track_stats: Vec<TrackStats>,
    /// The tracks' first ticks and indices, in order of arrival.
    pub arrivals: Vec<(Tick, u32)>,
    pub crowd: CrowdStats,
    pub intents: Intents,
    /// For the groups that have agents who get no further, the way that those would like to go.
    pub flows: BTreeMap<GroupId, Arc<FlowField>>,
    /// The recording's last tick when it was analysed.
    pub end: Tick,
    /// The sorted ticks from which agents count as spawned, exited and removed.
    counted: [Vec<Tick>; 3],
}

impl RecordingStats {
    pub fn new(maze: &Maze, recorded: &Recorded) -> Self {
        let ticks_a_second = 1000.0 / maze.settings().exact_tick_ms();
        let (placer, tracks) = (Placer::of(recorded), recorded.recording.tracks.par_iter());
        let track_stats: Vec<_> = tracks
            .map(|track| TrackStats::new(track.id, &placer.way(track), ticks_a_second))
            .collect();
        let usual_speed = usual_speed(&track_stats);
        let seen = recorded.body(usual_speed * ticks_a_second / recorded.placement.scale);
        let seen = seen * recorded.placement.scale;
        let set = 2.0 * maze.settings().get(Number::Radius);
        let is_chosen = maze.settings().chosen(Number::Radius).is_some();
        let body = if is_chosen { set } else { set.max(seen) } as f32;
        let crowd = CrowdStats { usual_speed, body, ticks_a_second };
        Self::complete(track_stats, crowd, BTreeMap::new(), (maze, recorded), 1)
    }

    /// Goes on to a recording that has grown, at the cost of only what is new. What it has made of the
    /// earlier ticks stands, so it can differ a little from a new analysis.
    pub fn extended(&self, maze: &Maze, recorded: &Recorded) -> Self {
        let (placer, mut known) = (Placer::of(recorded), self.track_stats.iter().peekable());
        let track_stats = recorded.recording.tracks.iter().map(|track| {
            let new = || TrackStats::new(track.id, &placer.way(track), self.crowd.ticks_a_second);
            known.next_if(|stats| stats.id == track.id).cloned().unwrap_or_else(new)
        });
        let track_stats: Vec<_> = track_stats.collect();
        let crowd = CrowdStats { usual_speed: usual_speed(&track_stats), ..self.crowd };
        let has_same_walls = maze.walls_since(Tick::MAX) <= self.end;
        let flows = if has_same_walls { self.flows.clone() } else { BTreeMap::new() };
        // So little is new that waiting for another thread would take longer.
        Self::complete(track_stats, crowd, flows, (maze, recorded), usize::MAX)
    }

    fn complete(
        mut track_stats: Vec<TrackStats>,
        crowd: CrowdStats,
        mut flows: BTreeMap<GroupId, Arc<FlowField>>,
        (maze, recorded): (&Maze, &Recorded),
        tracks_a_job: usize,
    ) -> Self {
        let (placer, end) = (Placer::of(recorded), maze.last_recorded_tick().unwrap_or(0));
        let (mut arrivals, mut counted) = (Vec::new(), <[Vec<Tick>; 3]>::default());
        // A flow field knows no stairs.
        let has_exits = maze.has_way_out()
            && !maze.sheets().are_several()
            && !recorded.recording.details().has_goals;
        let tracks = &recorded.recording.tracks;
        let append = |(stats, track): (&mut TrackStats, _)| {
            stats.append(&placer.way(track), crowd, maze, end)
        };
        track_stats.par_iter_mut().zip(tracks).with_min_len(tracks_a_job).for_each(append);
        for (index, (stats, track)) in (0..).zip(track_stats.iter().zip(tracks)) {
            let [first, last] = placer.ticks(track);
            arrivals.push((first, index));
            let [spawned, exited, removed] = &mut counted;
            spawned.extend((stats.ending != TrackEnd::Frozen).then_some(first));
            exited.extend((stats.ending == TrackEnd::Exits).then_some(last));
            removed.extend((stats.ending == TrackEnd::Vanishes).then_some(last + 1));
            let group = stats.group;
            if stats.ending == TrackEnd::Stays && has_exits && !flows.contains_key(&group) {
                flows.extend(
                    FlowField::of(maze, group, end).ok().map(|field| (group, field.into())),
                );
            }
        }
        arrivals.sort_unstable();
        counted.iter_mut().for_each(|ticks| ticks.sort_unstable());
        Self {
            track_stats,
            arrivals,
            crowd,
            intents: Intents::new(maze, recorded),
            flows,
            end,
            counted,
        }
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

fn usual_speed(track_stats: &[TrackStats]) -> f64 {
    let tops = track_stats.iter().map(|stats| stats.top_speed);
    quantile(tops.filter(|&speed| speed > 0.0).collect(), 0.5).unwrap_or(1.0)
}

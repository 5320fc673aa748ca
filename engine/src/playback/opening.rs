//! The start of a recording, from which the size of its agents is taken.

use super::look_ahead::LookAhead;
use super::placed_track::Placer;
use super::speeds::{self, SpeedLog};
use crate::maze::{Maze, Number, Tick};
use crate::recording::Recorded;

/// An opening is this long, or twice or four times that and so on, until it holds so many ticks of agents.
const SHORTEST_SECONDS: f64 = 4.0;
const AGENT_TICKS: f64 = 2_000_000.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FirstSeconds {
    /// It ends on this tick.
    Complete(Tick),
    /// It is all of the recording so far, and may be complete on this tick.
    Open(Tick),
}

impl FirstSeconds {
    pub fn of(recorded: &Recorded, known_until: f64, ticks_a_second: f64) -> Self {
        let (placer, tracks) = (Placer::of(recorded), &recorded.recording.tracks);
        let mut end = (SHORTEST_SECONDS * ticks_a_second).ceil();
        while end <= known_until {
            let spans = tracks.iter().map(|track| placer.span(track));
            let ticks = spans.map(|[first, last]| (last.min(end) - first).max(0.0));
            if ticks.sum::<f64>() >= AGENT_TICKS {
                return Self::Complete(end as Tick);
            }
            end *= 2.0;
        }
        Self::Open(end as Tick)
    }

    /// An agent's width in cells.
    pub fn body(self, maze: &Maze, recorded: &Recorded, look_ahead: LookAhead) -> f32 {
        let set = 2.0 * maze.settings().get(Number::Radius);
        if maze.settings().chosen(Number::Radius).is_some() {
            return set as f32;
        }
        let (placer, scale) = (Placer::of(recorded), recorded.placement.scale);
        let second = 1000.0 / maze.settings().exact_tick_ms();
        let end = if let Self::Complete(end) = self { end } else { Tick::MAX };
        let tracks = recorded.recording.tracks.iter();
        let tracks = Vec::from_iter(tracks.filter(|track| placer.span(track)[0] < end.into()));
        let speed = speeds::usual(speeds::sample_of(&tracks).map(|track| {
            let way = placer.way(track);
            let mut log = SpeedLog::new(&way);
            log.append(&way, way.span[1].min(end.into()), second);
            log.latest
        }));
        let until = if look_ahead.ticks.is_finite() { end } else { Tick::MAX };
        set.max(recorded.body(speed * second / scale, until) * scale) as f32
    }
}

//! What is known at a tick of how fast an agent can go, and of where it is going.

use glam::Vec2;

use super::placed_track::PlacedTrack;
use super::recording_stats::RecordingStats;
use super::track_stats::TrackStats;
use crate::maze::Tick;

#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// It holds for the ticks before this one.
    pub until: Tick,
    pub horizon: f64,
    /// Cells a tick when nothing is in its way.
    pub free_speed: f32,
    /// Its next two milestones within the horizon.
    next: [Option<Vec2>; 2],
    /// The last but one of the milestones up to those, and the tick of the last.
    came_from: Vec2,
    pub last_stride: Tick,
    /// Where its track ends, if that is within the horizon.
    end: Option<Vec2>,
    /// Whether it is seen to leave there.
    pub leaves: bool,
}

impl Outlook {
    pub fn at(tick: Tick, way: &PlacedTrack, stats: &TrackStats, all: &RecordingStats) -> Self {
        let (look_ahead, milestones) = (all.crowd.look_ahead, stats.milestones.read());
        let horizon = look_ahead.horizon(tick);
        let passed = milestones.count_while(0, |time| way.tick_of(time) <= tick.into());
        let milestone = |index: usize| milestones.with(index, |sample| way.place(sample));
        let next = [passed, passed + 1].map(|index| {
            (index < milestones.len()).then(|| milestone(index)).filter(|it| it.time <= horizon)
        });
        let seen = passed + next.iter().flatten().count();
        let [before, last] = [2, 1].map(|back| milestone(seen.saturating_sub(back)));
        let end = (way.span[1] <= horizon).then(|| way.position(way.last));
        let until = if horizon.is_finite() { look_ahead.next_glance(tick) } else { Tick::MAX };
        Self {
            until: next[0].map_or(until, |next| until.min(next.time.ceil() as Tick)),
            horizon,
            free_speed: stats.speed.by(horizon).normal(all.usual_speed_by(horizon)),
            next: next.map(|sample| Some(sample?.at.plan.as_vec2())),
            came_from: before.at.plan.as_vec2(),
            last_stride: last.time as Tick,
            end,
            leaves: end.is_some() && stats.leaves(),
        }
    }

    /// The way to where it is going to be, unless it gets no further.
    #[inline]
    pub fn heading(&self, here: Vec2, stride: f32) -> Option<Vec2> {
        let mut ways = self.next.into_iter().flatten().map(|at| at - here);
        let onward = ways.find(|way| way.length() >= stride / 2.0);
        onward.or_else(|| Some(self.end.filter(|_| self.leaves)? - here))?.try_normalize()
    }

    /// The way that it last went, unless it never went anywhere.
    pub fn last_heading(&self, here: Vec2) -> Option<Vec2> {
        (self.end.unwrap_or(here) - self.came_from).try_normalize()
    }
}

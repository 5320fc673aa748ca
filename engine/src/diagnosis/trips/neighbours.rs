//! Who is near an agent at a tick.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec2;
use parking_lot::Mutex;

use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use crate::geometry::{Position, SpatialHash};
use crate::ground::Ground;
use crate::playback::RecordingPlayback;

/// The crowd is sorted this many times a second at most.
const SORTS_A_SECOND: f64 = 4.0;
/// The sorted crowds that are kept hold this many agents at most, in about 90 MB.
const MOST_KEPT: usize = 3_500_000;
/// A heap on one point must not cost its square.
const MOST_IN_BUCKET: usize = 64;

pub(super) struct Neighbour {
    pub index: u32,
    /// From the agent to it.
    pub offset: DVec2,
    height: f64,
    /// In cells a tick.
    pub velocity: DVec2,
    /// The distance at which the two touch.
    pub radii: f64,
    /// Whether the two soon go so far into each other that they cannot be colliding.
    pub passes_through: bool,
}

impl Neighbour {
    /// Whether it is in front of an agent, and not getting away.
    pub fn is_in_the_way(&self, heading: DVec2, walker: &TrackedAgent) -> bool {
        self.offset.normalize_or_zero().dot(heading) >= THRESHOLDS.ahead
            && self.velocity.dot(heading) < 0.5 * walker.speed
    }

    pub fn touches(&self) -> bool {
        self.offset.length() <= 1.3 * self.radii
    }
}

pub(super) struct Neighbours<'a> {
    playback: &'a RecordingPlayback,
    /// The largest radius of any agent.
    widest: f64,
    /// The crowd at each moment that has been asked about, and how many agents that comes to.
    sorted: Mutex<(HashMap<i64, Arc<SpatialHash>>, usize)>,
}

impl<'a> Neighbours<'a> {
    pub fn new(playback: &'a RecordingPlayback) -> Self {
        let tracks = 0..playback.recording_stats.track_stats.len() as u32;
        let radii = tracks.map(|index| TrackedAgent::new(playback, index).radius);
        Self { playback, widest: radii.fold(0.0, f64::max), sorted: Mutex::default() }
    }

    /// Those in sight who are near enough to hold an agent up, nearest first.
    pub fn round(&self, walker: &TrackedAgent, tick: f64, ground: &Ground) -> Vec<Neighbour> {
        nearest_first(self.in_sight(walker, tick, ground))
    }

    /// The same, in any order.
    pub fn in_sight(
        &self,
        walker: &TrackedAgent,
        tick: f64,
        ground: &Ground,
    ) -> impl Iterator<Item = Neighbour> {
        let (here, body) = (walker.at(tick), self.playback.recording_stats.crowd.body);
        let widest = (walker.radius + self.widest).min(2.0 * walker.width.max(body.into()));
        let near = self.within(walker, tick, THRESHOLDS.following * widest.max(walker.width));
        near.filter(move |other| {
            other.offset.length() <= THRESHOLDS.following * other.radii.max(walker.width)
                && ground.is_clear([here, Position::new(here.plan + other.offset, other.height)])
        })
    }

    /// The crowd at one of the moments that are so many ticks apart.
    fn crowd_at(&self, number: i64, every: f64) -> Arc<SpatialHash> {
        if let Some(known) = self.sorted.lock().0.get(&number) {
            return Arc::clone(known);
        }
        let (playback, moment) = (self.playback, number as f64 * every);
        let is_there = |&index: &u32| {
            let [first, last] = playback.span(index);
            (first - every..=last + every).contains(&moment)
        };
        let present = (0..playback.recording_stats.track_stats.len() as u32).filter(is_there);
        let places = present.map(|index| (index, playback.way(index).at(moment).plan.as_vec2()));
        let crowd =
            Arc::new(SpatialHash::of(places, (4.0 * playback.recording_stats.crowd.body).max(1.0)));
        let (sorted, kept) = &mut *self.sorted.lock();
        if *kept > MOST_KEPT {
            (*sorted, *kept) = Default::default();
        }
        *kept += crowd.labels().len().max(64);
        sorted.insert(number, Arc::clone(&crowd));
        crowd
    }

    pub fn within(
        &self,
        walker: &TrackedAgent,
        tick: f64,
        reach: f64,
    ) -> impl Iterator<Item = Neighbour> {
        self.near_place(walker.at(tick), walker, tick, reach)
    }

    /// Those whom an agent would have near it at some place.
    pub fn near_place(
        &self,
        here: Position,
        walker: &TrackedAgent,
        tick: f64,
        reach: f64,
    ) -> impl Iterator<Item = Neighbour> {
        let (playback, every) = (self.playback, walker.second / SORTS_A_SECOND);
        let body = playback.recording_stats.crowd.body;
        let number = (tick / every).round();
        let buckets = self.crowd_at(number as i64, every);
        let mut found = Vec::new();
        let speed = walker.speed.max(playback.recording_stats.crowd.usual_speed);
        let range = reach + 2.0 * speed * (tick - number * every).abs() + walker.width / 4.0;
        let (range, middle) =
            (range.min(16.0 * f64::from(body).max(1.0)) as f32, here.plan.as_vec2());
        buckets.visit(middle, range, MOST_IN_BUCKET, |index, at| {
            found.extend((at.distance_squared(middle) <= range * range).then_some(index));
        });
        found.sort_unstable();
        found.dedup();
        let neighbour = move |index: u32| {
            let other = TrackedAgent::new(playback, index);
            let (there, radii) = (other.at(tick), walker.radius + other.radius);
            let is_near = here.distance(there) <= reach
                && here.height_gap(there) < walker.headroom().max(other.headroom());
            let is_there = (other.way.span[0]..=other.way.span[1]).contains(&tick);
            let is_on_top = |seconds: f64| {
                let tick = tick + seconds * walker.second;
                walker.at(tick).distance(other.at(tick)) < radii / 3.0
            };
            (index != walker.index && is_there && is_near).then(|| {
                let velocity = (other.at(tick + every) - other.at(tick - every)) / (2.0 * every);
                let passes_through = [0.0, 1.0, 2.0].into_iter().any(is_on_top);
                Neighbour {
                    index,
                    offset: there - here,
                    height: there.height,
                    velocity,
                    radii,
                    passes_through,
                }
            })
        };
        found.into_iter().filter_map(neighbour)
    }
}

pub(super) fn nearest_first(near: impl Iterator<Item = Neighbour>) -> Vec<Neighbour> {
    let mut near = Vec::from_iter(near);
    near.sort_by(|a, b| a.offset.length().total_cmp(&b.offset.length()));
    near
}

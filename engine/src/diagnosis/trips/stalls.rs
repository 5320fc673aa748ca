//! Finds where an agent that has somewhere to go gets nowhere.

use glam::DVec2;

use super::stages::TripStage;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use crate::geometry::Position;
use crate::playback::{Sample, TrackEnd};
use crate::recording::Activity;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stall {
    pub track: u32,
    pub span: [f64; 2],
    /// Where it first stood.
    pub at: Position,
    /// The trip that it is on, or that it has given up.
    pub trip: TripStage,
    /// Whether it never makes progress with that trip.
    pub is_final: bool,
    /// Whether its game has stopped sending it to its goal.
    pub is_idle: bool,
    /// Whether it is still there when its track ends.
    pub is_for_good: bool,
    /// Whether it never stands, and only keeps to a small place.
    pub is_restless: bool,
}

impl Stall {
    /// The way that it was going when it stopped.
    pub fn heading(&self, walker: &TrackedAgent) -> Option<DVec2> {
        walker.heading([self.trip.span[0], self.span[0]])
    }

    pub fn goal(&self, walker: &TrackedAgent) -> Option<Position> {
        let then = self.trip.goal_moves.then(|| walker.goal_at(self.span[0]));
        then.flatten().or(self.trip.goal)
    }
}

pub(super) fn of(walker: &TrackedAgent, stages: &[TripStage]) -> Vec<Stall> {
    let mut stalls = Vec::new();
    let stages = if walker.stats.ending == TrackEnd::Frozen { &[] } else { stages };
    for (index, stage) in stages.iter().enumerate() {
        if stage.is_trip() {
            stalls.extend(on_trip(walker, stage, stages.get(index + 1)));
        } else if stage.activity.is_none_or(|activity| activity == Activity::Idles) {
            stalls.extend(given_up(walker, stages, index));
        }
    }
    stalls
}

fn on_trip(walker: &TrackedAgent, trip: &TripStage, next: Option<&TripStage>) -> Vec<Stall> {
    let range = THRESHOLDS.stall_range * walker.width;
    let (least, glance) = (THRESHOLDS.stall_seconds * walker.second, walker.second / 2.0);
    let points = walker.points(trip.span, range);
    let mut stalls = Vec::<Stall>::new();
    for (index, pair) in points.windows(2).enumerate() {
        let [from, to] = [pair[0].time, pair[1].time];
        if to - from < least.max(3.0 * range / walker.speed) {
            continue;
        }
        // It may have stood already before a shove took it to this point.
        let since = points[index.saturating_sub(1)].time;
        // One that shakes against a wall keeps up some pace, but not over a tenth of its own width.
        let least_move = THRESHOLDS.standing / 2.0 * (glance * walker.speed).max(walker.width);
        let stands = |tick: f64| {
            let moved = |ticks: f64| walker.at(tick).distance(walker.at(tick + ticks));
            // One that turns round at speed is soon back where it was.
            moved(glance) < least_move && moved(glance / 2.0) < least_move.max(walker.width / 2.0)
        };
        let mut standing = walker.samples([since, to - glance]).filter(|it| stands(it.time));
        let Some(first) = standing.next() else { continue };
        let is_final = index + 2 == points.len();
        let end = if is_final { to } else { standing.last().unwrap_or(first).time + glance };
        match stalls.last_mut().filter(|before| before.span[1] + least >= first.time) {
            Some(before) if before.at.distance(pair[0].at) <= 3.0 * range => {
                (before.span[1], before.is_final) = (end, is_final);
            }
            _ if end - first.time >= least => stalls.push(Stall {
                track: walker.index,
                span: [first.time, end],
                at: walker.at(first.time + glance / 2.0),
                trip: *trip,
                is_final,
                is_idle: false,
                is_for_good: false,
                is_restless: false,
            }),
            _ => {}
        }
    }
    if stalls.last().is_none_or(|stall| !stall.is_final) {
        let since = stalls.last().map_or(trip.span[0], |stall| stall.span[1]);
        stalls.extend(restless(walker, trip, &points, since));
    }
    for stall in &mut stalls {
        stall.is_for_good = stall.is_final && trip.is_last;
        // One that is relieved by a fight or a job was waiting its turn.
        stall.is_final &=
            !matches!(next.and_then(|it| it.activity), Some(Activity::Works | Activity::Rests));
    }
    stalls
}

fn restless(
    walker: &TrackedAgent,
    trip: &TripStage,
    points: &[Sample],
    earliest: f64,
) -> Option<Stall> {
    let (end, range) = (points.last()?, THRESHOLDS.restless_range * walker.width);
    let since =
        points.iter().rev().take_while(|point| point.at.distance(end.at) <= range).last()?;
    (end.time - since.time >= THRESHOLDS.lasting_seconds * walker.second).then(|| Stall {
        track: walker.index,
        span: [since.time + range / walker.speed, end.time]
            .map(|tick| tick.max(earliest).min(end.time)),
        at: end.at,
        trip: *trip,
        is_final: true,
        is_idle: false,
        is_for_good: false,
        is_restless: true,
    })
}

/// A game calls an agent idle when its path ends, wherever that is, or when it finds none.
fn given_up(walker: &TrackedAgent, stages: &[TripStage], index: usize) -> Option<Stall> {
    let (idle, before) = (&stages[index], index.checked_sub(1).map(|index| &stages[index]));
    let trip = match before {
        Some(trip) if trip.is_trip() && (idle.keeps_goal || idle.goal.is_none()) => trip,
        Some(_) if idle.keeps_goal => return None,
        _ => idle,
    };
    let goes_on = stages.get(index + 1).is_some_and(|next| next.keeps_goal && idle.goal.is_some());
    let at = walker.at((idle.span[0] + walker.second).min(idle.span[1]));
    let stays = at.distance(walker.at(idle.span[1])) <= 3.0 * THRESHOLDS.stall_range * walker.width;
    let is_long = idle.ticks() >= THRESHOLDS.stall_seconds * walker.second;
    let is_fixed = trip.fixed_goal().is_some() && !idle.goal_moves;
    (is_fixed && is_long && stays && !goes_on).then_some(Stall {
        track: walker.index,
        span: idle.span,
        at,
        trip: *trip,
        is_final: true,
        is_idle: true,
        is_for_good: idle.is_last,
        is_restless: false,
    })
}

//! Agents that drop off the ground, and whether that sets them back.

use super::TripContext;
use super::fault::{TripFault, way_taken};
use super::stages::TripStage;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::{TrackedAgent, length};
use crate::diagnosis::{Cause, Evidence, JamKind, Landing};
use crate::geometry::Position;
use crate::maze::Tick;
use crate::playback::{Sample, TrackEnd};
use crate::recording::Activity;

/// The edge is at most this many seconds before the drop is steep.
const LEAVING_SECONDS: f64 = 1.0;
/// A game drops a new agent onto the floor within this many seconds.
const SPAWN_SECONDS: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Descent {
    /// The last sample on the ground, and the lowest.
    pub edge: Sample,
    pub bottom: Sample,
    /// Whether it ends on some floor.
    pub lands: bool,
}

/// The stretches in which an agent drops freely. A stair is not steep enough, a lift or a ladder is not
/// fast enough, and a teleport takes only one step.
pub(super) fn of(walker: &TrackedAgent) -> Vec<Descent> {
    if !walker.playback.has_height() {
        return Vec::new();
    }
    let sample = |index: usize| walker.way.sample(index);
    let drop = |step: usize| sample(step).at.height - sample(step + 1).at.height;
    let rate = |step: usize| drop(step) / (sample(step + 1).time - sample(step).time);
    let run = |step: usize| sample(step).at.distance(sample(step + 1).at);
    let speed = walker
        .speed
        .max(walker.playback.recording_stats.crowd.usual_speed)
        .min(6.0 * walker.width / walker.second);
    let is_free = |step: usize| {
        drop(step) > 0.0 && drop(step) > THRESHOLDS.fall_slope * run(step) && rate(step) > speed
    };
    let (mut descents, steps, mut next) = (Vec::new(), walker.way.len() - 1, 0);
    while let Some(first) = (next..steps).find(|&step| is_free(step)) {
        next = (first..steps).find(|&step| !is_free(step)).unwrap_or(steps);
        let is_soon =
            |step: usize| sample(first).time - sample(step).time <= LEAVING_SECONDS * walker.second;
        // Gravity speeds it up all the way from the edge, or from the take-off of a jump.
        let gains = |step: usize| rate(step) < rate(step + 1) - 0.01 * speed && is_soon(step);
        let start = (0..first).rev().take_while(|&step| gains(step)).last().unwrap_or(first);
        let start = (start..first).find(|&step| rate(step).abs() > 0.02 * speed).unwrap_or(first);
        let (edge, bottom) = (sample(start), sample(next));
        let is_gradual = next - first >= 2 || start + 1 < first;
        if is_gradual && edge.at.height - bottom.at.height >= THRESHOLDS.fall * walker.width {
            let is_put_back = || {
                sample(next + 1).at.distance_in_space(bottom.at)
                    > walker.headroom().max((edge.at.height - bottom.at.height) / 2.0)
                    && drop(next) < 0.0
            };
            descents.push(Descent { edge, bottom, lands: next + 1 < steps && !is_put_back() });
        }
    }
    descents
}

pub(super) fn fault(
    walker: &TrackedAgent,
    descent: Descent,
    stages: &[TripStage],
    context: &TripContext,
) -> Option<TripFault> {
    let Descent { edge, bottom, lands } = descent;
    let trip = stages.iter().find(|stage| stage.span[1] >= edge.time)?;
    let goal = walker.goal_at(edge.time).or(trip.goal);
    let is_new = edge.time - walker.way.span[0] <= SPAWN_SECONDS * walker.second;
    let is_at_goal = goal.is_some_and(|goal| goal.separation(bottom.at) <= walker.reach(edge.time));
    let hangs_on_link = lands && context.passages.is_on_link(bottom.at, bottom.time, walker);
    if is_new && lands
        || is_at_goal
        || hangs_on_link
        || context.passages.is_by_link([edge.at, bottom.at], walker)
    {
        return None;
    }
    let height = edge.at.height - bottom.at.height;
    let landing = if lands { setback(walker, descent, goal, context)? } else { Landing::Never };
    let has_floor_below = || {
        context.grounds.at(edge.time).spot(bottom.at).is_some_and(|spot| {
            spot.at.height < bottom.at.height + walker.width
                && spot.at.distance(bottom.at) <= walker.width
        })
    };
    let may_yet_land = walker.stats.ending == TrackEnd::Stays
        && bottom.time >= walker.way.span[1] - 2.0 * walker.way.interval()
        && (has_floor_below() || height < 4.0 * walker.headroom());
    // One that has long been high above the floor is flying, and now dives.
    let is_aloft = |seconds: f64| {
        let at = walker.at(edge.time - seconds * walker.second);
        let floor = context.grounds.at(edge.time).spot(at).map(|spot| spot.at);
        floor.is_some_and(|floor| {
            floor.distance(at) <= walker.width && at.height > floor.height + walker.headroom()
        })
    };
    if !lands && may_yet_land
        || landing == Landing::Unknown && [0.0, 1.0, 2.0].into_iter().all(is_aloft)
    {
        return None;
    }
    let is_for_good = matches!(landing, Landing::Never | Landing::CutOff);
    let span = [
        edge.time,
        if landing == Landing::CutOff { trip.span[1].max(bottom.time) } else { bottom.time },
    ];
    let evidence = Evidence::Drop { height: height as f32, landing };
    let heading = walker.heading([walker.way.span[0], edge.time]);
    let is_on_link =
        heading.is_some_and(|way| context.passages.is_entering_link(edge.at, way, walker));
    let cause = match (is_new && heading.is_none(), is_on_link) {
        (true, _) => Cause::SpawnedInside,
        (false, true) => Cause::Link,
        (false, false) if is_amid_floor(edge, walker, context) => Cause::Floor,
        (false, false) => Cause::Edge,
    };
    let mut fault = TripFault::new(walker, (JamKind::Fall, cause, evidence), edge.at, span);
    if let Landing::Further(cells) = landing {
        fault.victims[0].ticks_lost += f64::from(cells) / walker.speed;
    }
    fault.worst_tick = edge.time + (bottom.time - edge.time).min(walker.second) / 2.0;
    fault.sketch.taken =
        way_taken(walker, [(edge.time - 3.0 * walker.second).max(walker.way.span[0]), edge.time]);
    fault.sketch.goal = goal.map(|goal| walker.on_sheet(goal));
    // A game may let its dead sink through the floor.
    let is_dead =
        context.playback.recording_stats.intents.activity_at(&walker.way, edge.time as Tick)
            == Some(Activity::Rests);
    fault.is_possible = landing == Landing::Unknown || is_dead && is_for_good;
    Some(fault)
}

/// Whether it stands on the mesh, well away from any edge.
fn is_amid_floor(sample: Sample, walker: &TrackedAgent, context: &TripContext) -> bool {
    let ground = context.grounds.at(sample.time);
    ground
        .spot(sample.at)
        .is_some_and(|spot| spot.at.distance_in_space(sample.at) <= walker.width / 2.0)
        && !ground.is_in_wall(sample.at)
        && ground.clearance(sample.at) > walker.width
}

/// What a landing costs an agent. It is `None` if the drop gets it on towards its goal.
fn setback(
    walker: &TrackedAgent,
    Descent { edge, bottom, .. }: Descent,
    goal: Option<Position>,
    context: &TripContext,
) -> Option<Landing> {
    let Some(goal) = goal else { return Some(Landing::Unknown) };
    let ground = context.grounds.at(edge.time);
    if ground.relief().is_none() {
        let is_below = walker.has_goal_heights(edge.time)
            && goal.height_gap(bottom.at) > goal.height_gap(edge.at) + walker.width;
        return is_below.then_some(Landing::BelowGoal);
    }
    let is_on_mesh = ground
        .spot(bottom.at)
        .is_some_and(|spot| spot.at.height_gap(bottom.at) <= walker.headroom() / 2.0);
    let to_go = |from: Position| ground.shortest_way([from, goal], 0.0).map(length);
    match (to_go(edge.at), to_go(bottom.at).filter(|_| is_on_mesh)) {
        (Some(before), Some(after)) => (after
            > before + THRESHOLDS.least_detour * walker.width / 2.0)
            .then_some(Landing::Further((after - before) as f32)),
        (None, Some(_)) => None,
        (before, None) if is_on_mesh && context.passages.lead([bottom.at, goal], edge.time) => {
            before.map(|_| Landing::BelowGoal)
        }
        (_, None) => Some(Landing::CutOff),
    }
}

//! Trips that go much further than they need to.

use std::collections::BTreeSet;

use super::TripContext;
use super::fault::{TripFault, way_taken};
use super::halt::SQUEEZED;
use super::neighbours::nearest_first;
use super::stages::TripStage;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::{TrackedAgent, filled_in, length};
use super::turns::turns_back;
use crate::diagnosis::{Cause, Evidence, JamKind};
use crate::geometry::Position;
use crate::ground::Ground;
use crate::playback::{Intent, Sample, TrackEnd};
use crate::recording::Activity;
use crate::sim::AgentId;

pub(super) fn faults(
    walker: &TrackedAgent,
    trip: &TripStage,
    context: &TripContext,
) -> Vec<TripFault> {
    let is_bound = match trip.intent {
        Intent::Goal => !trip.goal_moves,
        Intent::Exit => trip.is_last && walker.stats.ending == TrackEnd::Exits,
        _ => false,
    };
    if !is_bound || context.grounds.changes_within(trip.span) {
        return Vec::new();
    }
    // What it does once it is there is no part of its route.
    let ground = context.grounds.at(trip.span[0]);
    let is_there = |goal: Position, sample: &Sample| {
        sample.at.distance(goal) <= walker.reach(sample.time)
            && walker.rise_to(goal, sample.time).is_none()
            && ground.is_clear([sample.at, goal])
            || context.shared_goals.is_in_crowd(goal, walker, sample.time)
                && walker.pace([sample.time, sample.time + walker.second / 2.0]) < 0.5
    };
    let arrival =
        trip.goal.and_then(|goal| walker.samples(trip.span).find(|it| is_there(goal, it)));
    let span = [trip.span[0], arrival.map_or(trip.span[1], |sample| sample.time)];
    let strides = walker.points(span, THRESHOLDS.stall_range * walker.width);
    // One that paces or circles is the jam finder's. A dither on the spot covers too few strides for that.
    if strides.iter().filter(|point| walker.is_looping(point.time)).count() > 2 {
        return Vec::new();
    }

    // One that roams need not keep to the shortest way, though a guard mostly does.
    let roams = trip.activity == Some(Activity::Roams);
    if roams && arrival.is_none() {
        return Vec::new();
    }
    let mut faults = if roams { Vec::new() } else { turns_back(walker, span, ground, context) };
    let lost = |fault: &TripFault| fault.victims[0].ticks_lost;
    if let Some(missed) = missed_way(walker, &strides, ground, context)
        && 3.0 * faults.iter().map(lost).sum::<f64>() < lost(&missed)
    {
        faults = vec![missed];
    }
    for fault in &mut faults {
        // On its way to an exit it may have errands, and an unknown level may have walls.
        fault.is_possible |= roams || trip.goal.is_none() || !ground.has_walls();
        fault.sketch.goal = trip.goal.map(|goal| walker.on_sheet(goal));
    }
    faults
}

fn missed_way(
    walker: &TrackedAgent,
    taken: &[Sample],
    ground: &Ground,
    context: &TripContext,
) -> Option<TripFault> {
    let (first, last, width) = (taken.first()?, taken.last()?, walker.width);
    let walked = length(taken.iter().map(|point| point.at));
    let is_long = |shortest: f64, times: f64| {
        walked >= times * shortest && walked - shortest >= THRESHOLDS.least_detour * width
    };
    if !ground.has_walls() || !is_long(first.at.distance(last.at), THRESHOLDS.long_way_round) {
        return None;
    }
    let radius = walker.radius * if walker.is_radius_known { 1.0 } else { SQUEEZED };
    let corners = ground.shortest_way([first.at, last.at], radius)?;
    let shortest = length(corners.iter().copied());
    if !is_long(shortest, THRESHOLDS.long_way_round) {
        return None;
    }

    let way = filled_in(&corners, width / 2.0);
    let nearest = |point: Position| {
        let distance = |sample: &&Sample| sample.at.separation(point);
        *taken.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(first)
    };
    let is_hidden = |&point: &Position| !ground.is_clear([point, nearest(point).at]);
    let is_used =
        |point: &Position| nearest(*point).at.distance(*point) <= 1.5 * width && !is_hidden(point);
    // The stretch of the shortest way that it leaves for the longest time.
    let used = Vec::from_iter((0..way.len()).filter(|&index| is_used(&way[index])));
    let excess = |pair: &&[usize]| {
        let [from, to] = [pair[0], pair[1]].map(|index| nearest(way[index]).time);
        taken.iter().filter(|point| (from..to).contains(&point.time)).count() as f64
            * THRESHOLDS.stall_range
            - (pair[1] - pair[0]) as f64 / 2.0
    };
    let gap = used.windows(2).max_by(|a, b| excess(a).total_cmp(&excess(b)))?;
    let (unused, parting) = (&way[gap[0]..=gap[1]], nearest(way[gap[0]]));
    let door = ground.door_on(unused, THRESHOLDS.widest_door * width, walker.width);
    let door =
        door.filter(|door| !taken.windows(2).any(|it| door.is_passed_by([it[0].at, it[1].at])));
    // One that is only pushed back and forth along the short way has not missed it.
    if door.is_none() && (unused.len() <= 2 || !is_long(shortest, THRESHOLDS.long_route)) {
        return None;
    }

    let evidence = Evidence::Detour { walked: walked as f32, shortest: shortest as f32 };
    // With no door, the opening is where the short way passes what the long one goes round.
    let passing = Vec::from_iter(unused.iter().copied().filter(is_hidden));
    let least = passing.iter().map(|&point| ground.clearance(point)).fold(f64::MAX, f64::min);
    let passing =
        Vec::from_iter(passing.iter().filter(|&&it| ground.clearance(it) <= least + width / 4.0));
    let beside = passing.get(passing.len() / 2).map_or(way[gap[0]], |point| **point);
    let at = door.map_or(beside, |door| door.middle());
    let span = [parting.time, nearest(way[gap[1]]).time.max(parting.time)];
    let blocker = standing_across(unused, walker, parting.time, context);
    let (cause, at) = blocker.map_or((Cause::MissedWay, at), |(id, at)| (Cause::Agent(id), at));
    let mut fault = TripFault::new(walker, (JamKind::LongRoute, cause, evidence), at, span);
    fault.victims[0].ticks_lost = (walked - shortest) / walker.speed;
    fault.worst_tick = (span[0] + span[1]) / 2.0;
    fault.sketch.taken = way_taken(walker, [first.time, last.time]);
    fault.sketch.shortest = walker.drawn(corners);
    fault.sketch.gap = door.map(|door| door.0.map(|end| walker.on_sheet(end)));
    // A game may have good reason to keep its agents out of water, say.
    let area = |at: Position| ground.relief()?.area_at(ground.spot(at)?);
    let crossed = BTreeSet::from_iter(taken.iter().filter_map(|point| area(point.at)));
    fault.is_possible = !context.is_whole
        || blocker.is_some()
        || walker.has_burst(span)
        || walker.playback.maze.recording().is_some_and(|it| it.recording.extras.has_layers)
        || unused.iter().filter_map(|&point| area(point)).any(|area| !crossed.contains(&area));
    Some(fault)
}

/// One who stands on a way at a tick, with no room between it and the walls or others who stand.
fn standing_across(
    way: &[Position],
    walker: &TrackedAgent,
    tick: f64,
    context: &TripContext,
) -> Option<(AgentId, Position)> {
    let ground = context.grounds.at(tick);
    way.iter().find_map(|&point| {
        let near =
            context.neighbours.near_place(point, walker, tick, THRESHOLDS.following * walker.width);
        let standing = nearest_first(
            near.filter(|it| it.velocity.length() < THRESHOLDS.standing * walker.speed),
        );
        let first = standing.first().filter(|it| it.offset.length() < it.radii)?;
        let at = point + first.offset;
        let is_narrow = ground.opening_at(at, THRESHOLDS.narrow_door * walker.width).is_some();
        (standing.len() > 1 || is_narrow)
            .then(|| (TrackedAgent::new(context.playback, first.index).stats.id, at))
    })
}

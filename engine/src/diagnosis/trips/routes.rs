//! Trips that go much further than they need to.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use glam::DVec2;

use super::TripContext;
use super::fault::{TripFault, way_taken};
use super::halt::SQUEEZED;
use super::neighbours::{Neighbour, nearest_first};
use super::stages::TripStage;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::{TrackedAgent, filled_in, length};
use crate::diagnosis::{Cause, Evidence, JamKind};
use crate::geometry::Position;
use crate::ground::Ground;
use crate::playback::{Intent, Sample, TrackEnd};
use crate::recording::Activity;
use crate::sim::AgentId;

/// The cosine of the widest angle between the way to a turn and the way back from it.
const RETRACED: f64 = 0.75;
/// Legs with a lower cosine than this are too nearly in line for the tip of any turn.
const STRAIGHT: f64 = -0.95;
/// A track is sampled this many times in a body's width.
const FINE: f64 = 4.0;
/// In body widths.
const LONGEST_LAP: f64 = 50.0;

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

/// The places where an agent goes back along its own track, with no wall or crowd to make it.
fn turns_back(
    walker: &TrackedAgent,
    span: [f64; 2],
    ground: &Ground,
    context: &TripContext,
) -> Vec<TripFault> {
    let points = walker.points(span, walker.width / FINE);
    let (mut faults, mut index) = (Vec::new(), 0);
    while index < points.len() {
        let turn_at = |index: usize| TurnBack::at(&points, index, walker.width, ground);
        let turns = (index..points.len()).map_while(turn_at).take(TurnBack::MOST_COMPARED);
        let Some(turn) = turns.max_by(|a, b| a.excess.total_cmp(&b.excess)) else {
            index += 1;
            continue;
        };
        // The turn that puts it on its way again is part of this one.
        index = turn.index + 2 * turn.steps;
        let [from, apex, to] =
            [turn.index - turn.steps, turn.index, turn.index + turn.steps].map(|it| points[it]);
        let depth = turn.steps as f64 * walker.width / FINE;
        let ticks = [apex.time - walker.second / 2.0, apex.time, apex.time.midpoint(to.time)];
        let near = ticks.map(|tick| context.neighbours.round(walker, tick, ground));
        let is_behind = |it: &Neighbour| it.touches() && it.offset.dot(to.at - apex.at) < 0.0;
        let carries = |other: &Neighbour| {
            other.touches() && near[2].iter().any(|it| it.index == other.index && is_behind(it))
        };
        let strides_back = depth >= 3.0 * THRESHOLDS.turn_back * walker.width
            && depth / (to.time - apex.time) >= 0.5 * walker.speed;
        let has_company = near[..2].iter().any(|near| !near.is_empty());
        if apex.time - span[0] < THRESHOLDS.turning_seconds * walker.second
            || [from, to].iter().all(|end| walker.is_looping(end.time))
            || near[1].iter().any(carries)
            || has_company && !strides_back
            || walker.has_burst([from.time - walker.second, to.time])
        {
            continue;
        }
        if let Some(circle) = circling(walker, &points, turn.index - turn.steps) {
            index = index.max(points.partition_point(|point| point.time < circle.span()[1]));
            faults.push(circle);
            continue;
        }
        let evidence = Evidence::Return { depth: apex.at.distance(to.at) as f32 };
        let what = (JamKind::LongRoute, Cause::TurnedBack, evidence);
        let mut fault = TripFault::new(walker, what, to.at, [from.time, to.time]);
        fault.victims[0].ticks_lost = turn.excess / walker.speed;
        fault.worst_tick = apex.time;
        let round = [from.time - 2.0 * walker.second, to.time + 2.0 * walker.second];
        fault.sketch.taken = way_taken(walker, [round[0].max(span[0]), round[1].min(span[1])]);
        faults.push(fault);
    }
    faults
}

/// The fault, if a track goes round one circle a lap and a half or more, from one of its points on.
fn circling(walker: &TrackedAgent, points: &[Sample], first: usize) -> Option<TripFault> {
    let step = |index: usize| (points.get(index + 1)?.at - points[index].at).try_normalize();
    let (mut lap, mut turned) = (0, 0.0_f64);
    while turned.abs() < TAU {
        let [before, after] = [step(first + lap)?, step(first + lap + 1)?];
        if before.dot(after) < THRESHOLDS.sharp_turn || lap as f64 > LONGEST_LAP * FINE {
            return None;
        }
        // The steps are short, so the sine of each turn is about its angle.
        (lap, turned) = (lap + 1, turned + before.perp_dot(after));
    }
    let circle = &points[first..first + lap];
    let middle = circle.iter().map(|point| point.at.plan).sum::<DVec2>() / lap as f64;
    let middle = Position::new(middle, points[first].at.height);
    let radius = circle.iter().map(|point| point.at.distance(middle)).sum::<f64>() / lap as f64;
    let is_on_it = |point: &&Sample| (point.at.separation(middle) - radius).abs() <= radius / 3.0;
    let [earlier, later] = [
        points[..first].iter().rev().take_while(is_on_it).count(),
        points[first..].iter().take_while(is_on_it).count(),
    ];
    if 2 * (earlier + later) < 3 * lap {
        return None;
    }
    let evidence = Evidence::Span { width: 2.0 * radius as f32 };
    let what = (JamKind::Orbit, Cause::Agent(walker.stats.id), evidence);
    let span = [points[first - earlier].time, points[first + later - 1].time];
    let mut fault = TripFault::new(walker, what, middle, span);
    fault.sketch.taken = way_taken(walker, span);
    Some(fault)
}

/// A point of a track whose two legs run side by side for some steps.
struct TurnBack {
    index: usize,
    steps: usize,
    /// How much longer that is than the line across them.
    excess: f64,
}

impl TurnBack {
    /// The tip of a turn is among so many points from the first that passes for it.
    const MOST_COMPARED: usize = 40;

    fn at(points: &[Sample], index: usize, width: f64, ground: &Ground) -> Option<Self> {
        let ends = |steps: usize| {
            Some([points.get(index.checked_sub(steps)?)?.at, points.get(index + steps)?.at])
        };
        let [before, after] =
            ends((THRESHOLDS.turn_back * FINE) as usize)?.map(|end| end - points[index].at);
        if before.normalize_or_zero().dot(after.normalize_or_zero()) < STRAIGHT {
            return None;
        }
        let is_narrow =
            |ends: &[Position; 2]| ends[0].separation(ends[1]) <= THRESHOLDS.widest_turn * width;
        let rungs = (1..).map_while(|steps| Some((steps, ends(steps).filter(is_narrow)?)));
        let turn = |&(steps, [before, after]): &(usize, [Position; 2])| {
            let [back, on] =
                [before, after].map(|end| (end - points[index].at).normalize_or_zero());
            let across = before.distance(after);
            let excess = 2.0 * steps as f64 * width / FINE - across;
            let is_deep = excess >= 2.0 * THRESHOLDS.turn_back * width + across;
            let leg = 0.6 * steps as f64 * width / FINE;
            let goes_out = |end: &Position| {
                end.distance(points[index].at) >= leg.max(THRESHOLDS.turn_back * width)
            };
            let is_out = [before, after].iter().all(goes_out);
            (is_deep && is_out && back.dot(on) >= RETRACED).then_some(Self { index, steps, excess })
        };
        rungs.clone().find_map(|rung| turn(&rung))?;
        let clear = rungs.take_while(|rung| ground.is_clear(rung.1));
        // Past the end of the way back, the excess grows no further.
        let gains = |best: Self, next: Self| {
            if next.excess > best.excess + width / FINE { next } else { best }
        };
        clear.filter_map(|rung| turn(&rung)).reduce(gains)
    }
}

//! Tells the agent that stopped by itself from those that then piled up behind it.

use std::cell::OnceCell;
use std::collections::HashMap;

use glam::DVec2;

use super::fault::{TripFault, Victim};
use super::neighbours::Neighbour;
use super::stalls::Stall;
use super::stops::is_shaking;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use super::{TripContext, halt, plugs};
use crate::diagnosis::Cause;
use crate::geometry::Position;
use crate::maze::Tick;
use crate::playback::Intent;

/// The faults behind some stalls. A stall behind an agent that has none is left to the jam finder.
pub(super) fn faults(mut stalls: Vec<Stall>, context: &TripContext) -> Vec<TripFault> {
    stalls.sort_by(|a, b| a.span[0].total_cmp(&b.span[0]));
    let mut piles = Piles::default();
    let mut behind = Vec::new();
    let look_round = |&stall: &Stall| {
        let walker = TrackedAgent::new(context.playback, stall.track);
        let near = context.near(&walker, (stall.span[0] + walker.second / 2.0).min(stall.span[1]));
        (stall, in_the_way(&walker, &stall, &near, context), near)
    };
    for (stall, in_the_way, near) in context.map_in_order(&stalls, look_round) {
        let walker = TrackedAgent::new(context.playback, stall.track);
        // In a pile that is there already, anyone nearby may be what stops it.
        let beside =
            near.iter().filter(|other| (stall.is_final || other.passes_through) && other.touches());
        let others = in_the_way.iter().copied().chain(beside.map(|other| other.index));
        if piles.join(&walker, &stall, others) {
            continue;
        } else if let Some(fault) = plugs::judge(&walker, &stall, context) {
            piles.add(fault, &stall);
        } else if in_the_way.is_empty() && !stall.is_restless {
            piles.start(&walker, &stall, &near, context);
        } else {
            behind.push((stall, in_the_way));
        }
    }

    // The one ahead may have stopped a moment later, or have left without setting this one free.
    let mut left = Vec::new();
    for (stall, before) in behind {
        let walker = TrackedAgent::new(context.playback, stall.track);
        let [start, end] = stall.span;
        if piles.join(&walker, &stall, before.into_iter())
            || end - start < 2.0 * THRESHOLDS.stall_seconds * walker.second
        {
            continue;
        }
        let round = |share: f64| {
            let tick = start + share * (end - start);
            context.near(&walker, tick)
        };
        // One that is still held at the end of its stall is most likely in a queue.
        let last = round(0.9);
        let is_free = |near: &[Neighbour]| in_the_way(&walker, &stall, near, context).is_empty();
        if piles.join(&walker, &stall, last.iter().map(|it| it.index).filter(|_| stall.is_final)) {
            continue;
        } else if !stall.is_restless
            && is_free(&last)
            && [0.3, 0.5, 0.7].into_iter().filter(|&share| is_free(&round(share))).count() >= 2
        {
            piles.start(&walker, &stall, &last, context);
        } else if stall.is_final && end - start >= THRESHOLDS.lasting_seconds * walker.second {
            left.push(stall);
        }
    }

    // In a squad that stops together nobody is first, but somebody is in front.
    for stall in &left {
        let (walker, tick) = (TrackedAgent::new(context.playback, stall.track), stall.span[1]);
        let near = context.near(&walker, tick);
        if piles.join(&walker, stall, near.iter().map(|other| other.index)) {
            continue;
        }
        let goal = stall.goal(&walker);
        let ways =
            [goal.and_then(|goal| (goal - stall.at).try_normalize()), stall.heading(&walker)];
        let is_in_front =
            |other: &Neighbour| ways.iter().flatten().any(|&way| other.is_in_the_way(way, &walker));
        if let Some(fault) = goal.and_then(|_| halt::unreachable_goal(&walker, stall, context)) {
            piles.add(fault, stall);
        } else if goal.is_some() && !stall.is_restless && !near.iter().any(is_in_front) {
            piles.start(&walker, stall, &near, context);
        }
    }
    // Those who stopped before the one in front are in its pile too.
    for stall in &left {
        let (walker, tick) = (TrackedAgent::new(context.playback, stall.track), stall.span[1]);
        let near = context.near(&walker, tick);
        piles.join(&walker, stall, near.iter().map(|other| other.index));
    }
    piles.faults
}

/// The tracks of those who may be why an agent stands.
fn in_the_way(
    walker: &TrackedAgent,
    stall: &Stall,
    near: &[Neighbour],
    context: &TripContext,
) -> Vec<u32> {
    if near.is_empty() {
        return Vec::new();
    }
    let came_along = stall.heading(walker);
    let heading = came_along.or_else(|| wish(walker, stall.span[0], stall.trip.goal?, context));
    let holds = |other: &&Neighbour| match heading {
        // A crowd gives way to one that has not set off yet only when it pushes.
        _ if came_along.is_none() && !other.touches() => false,
        Some(heading) => other.is_in_the_way(heading, walker),
        None => true,
    };
    // Only the first to stop in a crowd can have stopped by itself, and a pause among others is their doing.
    let was_held = |other: &Neighbour| {
        let other = TrackedAgent::new(context.playback, other.index);
        let ticks = [stall.span[0] - 0.75 * other.second, stall.span[0] - 0.25 * other.second];
        let intent = context.playback.recording_stats.intents.at(&other.way, ticks[0] as Tick);
        came_along.is_some()
            && intent != Intent::Rest
            && other.way.span[0] <= ticks[0]
            && other.pace(ticks) < 0.5
    };
    let jostles = |other: &Neighbour| {
        !stall.is_final && (other.touches() || other.velocity.length() < 0.5 * walker.speed)
    };
    // One that has just come round a corner is not heading where it wants to go.
    let onward = OnceCell::new();
    let faces_it = |other: &Neighbour| {
        let theirs = TrackedAgent::new(context.playback, other.index);
        let is_held = other.touches()
            && theirs.pace([stall.span[0] + theirs.second, stall.span[1]]) < THRESHOLDS.standing;
        let wants_past = || {
            let way = theirs
                .goal_at(stall.span[0])
                .and_then(|goal| wish(&theirs, stall.span[0], goal, context));
            way.is_some_and(|way| way.dot(other.offset.normalize_or_zero()) < -THRESHOLDS.facing)
        };
        let own = || onward.get_or_init(|| wish(walker, stall.span[0], stall.trip.goal?, context));
        stall.is_final
            && is_held
            && own().is_some_and(|way| other.is_in_the_way(way, walker))
            && wants_past()
    };
    let may_be_why = |other: &&Neighbour| {
        !other.passes_through
            && (holds(other) || jostles(other) || was_held(other) || faces_it(other))
    };
    near.iter().filter(may_be_why).map(|other| other.index).collect()
}

/// The direction in which its way goes on.
fn wish(walker: &TrackedAgent, tick: f64, goal: Position, context: &TripContext) -> Option<DVec2> {
    let (ground, here) = (context.grounds.at(tick), walker.at(tick + walker.second / 4.0));
    let way = ground.has_walls().then(|| ground.shortest_way([here, goal], walker.radius));
    let next = way.flatten().into_iter().flatten().find(|at| at.distance(here) > walker.width);
    (next.unwrap_or(goal) - here).try_normalize()
}

#[derive(Default)]
struct Piles {
    faults: Vec<TripFault>,
    /// For each track that is in one, the fault, and where and when it stands.
    members: HashMap<u32, Vec<(usize, Stall)>>,
}

impl Piles {
    /// Adds a stall to the pile of one of some agents, or to the one that its own agent has not left.
    fn join(
        &mut self,
        walker: &TrackedAgent,
        stall: &Stall,
        others: impl Iterator<Item = u32>,
    ) -> bool {
        let mut own = self.members.get(&stall.track).into_iter().flatten();
        if own.any(|known| known.1.span == stall.span) {
            return true;
        }
        let slack = THRESHOLDS.stall_seconds * walker.second;
        let is_then = |known: &&(usize, Stall)| {
            let is_near =
                known.1.at.separation(stall.at) <= 2.0 * THRESHOLDS.one_place * walker.width;
            let is_own = known.1.track == stall.track;
            // Another order does not free one that is stuck, however much later that comes.
            let is_still_there = || {
                let range = THRESHOLDS.stall_range * walker.width;
                let mut since = walker.samples([known.1.span[1].min(stall.span[0]), stall.span[1]]);
                is_own && since.all(|sample| sample.at.distance(known.1.at) <= range)
            };
            is_near
                && !(is_own && self.faults[known.0].is_possible)
                && known.1.span[0] <= stall.span[1]
                && (stall.span[0] <= known.1.span[1] + slack || is_still_there())
        };
        let mut known =
            [stall.track].into_iter().chain(others).filter_map(|it| self.members.get(&it));
        let Some(&(fault, _)) = known.find_map(|stalls| stalls.iter().find(is_then)) else {
            return false;
        };
        self.faults[fault].victims.push(Victim::of(walker, stall.span));
        self.members.entry(stall.track).or_default().push((fault, *stall));
        true
    }

    fn start(
        &mut self,
        walker: &TrackedAgent,
        stall: &Stall,
        near: &[Neighbour],
        context: &TripContext,
    ) {
        let is_for_exit = stall.trip.intent == Intent::Exit;
        // The jam finder has the flow field that shows which pocket has no exit.
        if is_for_exit && walker.playback.is_cut_off(walker.index, stall.at.plan.as_vec2()) {
            return;
        }
        let Some(fault) = halt::judge(walker, stall, context) else { return };
        let fault = plugs::holder(stall, &fault, near, context).unwrap_or(fault);
        let is_caught = matches!(fault.cause, Cause::Corner { .. } | Cause::Wall { .. });
        let middle = (stall.span[0] + stall.span[1]) / 2.0;
        let is_left_to_finder = if is_caught {
            is_wedged(walker, stall, near, context)
                || fault.is_possible && walker.is_looping(middle)
        } else {
            let jitters = walker.is_looping(middle)
                && !is_shaking(walker, stall)
                && context.near(walker, middle).iter().all(|other| other.passes_through);
            jitters || is_for_exit && is_stacked(walker, stall, context)
        };
        if !is_left_to_finder {
            self.add(fault, stall);
        }
    }

    fn add(&mut self, fault: TripFault, stall: &Stall) {
        self.members.entry(stall.track).or_default().push((self.faults.len(), *stall));
        self.faults.push(fault);
    }
}

/// Two who enter a door abreast press each other against its posts, though its floor is clear.
fn is_wedged(
    walker: &TrackedAgent,
    stall: &Stall,
    near: &[Neighbour],
    context: &TripContext,
) -> bool {
    let ground = context.grounds.at(stall.span[0]);
    let Some(wall) = ground.walls_round(stall.at).next() else { return false };
    let ahead = stall.heading(walker).unwrap_or_default();
    let presses = |other: &Neighbour| {
        let (between, away) =
            (stall.at + other.offset / 2.0, (stall.at - wall).normalize_or_zero());
        other.touches()
            && !other.passes_through
            && other.offset.normalize_or_zero().dot(away) > THRESHOLDS.ahead
            && ground.opening_at(between, 3.0 * walker.width).is_some()
            && ground.is_clear([between, between + ahead * 2.0 * walker.width])
    };
    let middle = stall.span[0].midpoint(stall.span[1]);
    near.iter().any(presses) && context.neighbours.round(walker, middle, ground).iter().any(presses)
}

/// Agents that gather on one point may well have been sent there.
fn is_stacked(walker: &TrackedAgent, stall: &Stall, context: &TripContext) -> bool {
    let tick = stall.span[1].min(f64::from(walker.way.last as Tick));
    let near = context.near(walker, tick);
    near.first().is_some_and(|other| other.offset.length() < other.radii / 3.0)
}

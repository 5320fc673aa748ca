//! An agent that rests where another cannot get by.

use super::TripContext;
use super::fault::{TripFault, way_taken};
use super::halt::SQUEEZED;
use super::neighbours::{Neighbour, nearest_first};
use super::stalls::Stall;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::{TrackedAgent, filled_in};
use crate::diagnosis::{Cause, Evidence, JamKind, Stop};
use crate::geometry::Position;
use crate::maze::Tick;
use crate::playback::Intent;

/// Avoidance needs this many of an agent's widths to take it past another.
const ROOM_TO_PASS: f64 = 1.3;

/// The fault, if one who rests nearby stands across an agent's way to its goal.
pub(super) fn judge(
    walker: &TrackedAgent,
    stall: &Stall,
    context: &TripContext,
) -> Option<TripFault> {
    let ([start, end], goal) = (stall.span, stall.goal(walker)?);
    let ground = context.grounds.at(start);
    let least =
        if stall.is_final { 2.0 * THRESHOLDS.stall_seconds } else { THRESHOLDS.lasting_seconds };
    if end - start < least * walker.second || !ground.has_walls() {
        return None;
    }
    let (tick, range) = (start + walker.second, 1.5 * THRESHOLDS.restless_range * walker.width);
    let plugs = nearest_first(context.neighbours.within(walker, tick, range))
        .into_iter()
        .filter_map(|near| {
            let other = TrackedAgent::new(context.playback, near.index);
            let rests = |tick: f64| {
                context.playback.recording_stats.intents.at(&other.way, tick as Tick)
                    == Intent::Rest
            };
            let (at, is_rival) = (
                other.at(tick),
                other.goal_at(tick).is_some_and(|it| it.distance(goal) <= walker.width),
            );
            let stays = other.way.span[1] >= end && at.distance(other.at(end)) <= other.width;
            let opening = (rests(tick) && rests(end - 1.0) && stays && !is_rival)
                .then(|| ground.opening_at(at, THRESHOLDS.widest_door * walker.width))??;
            let room = opening.0.map(|post| post.distance(at) - other.radius);
            (room[0].max(room[1]) < ROOM_TO_PASS * 2.0 * walker.radius).then_some((
                other.stats.id,
                at,
                opening,
            ))
        });
    let plugs = Vec::from_iter(plugs);
    plugs.first()?;
    let corners = ground.shortest_way([stall.at, goal], SQUEEZED * walker.radius)?;
    let way: Vec<Position> = filled_in(&corners, walker.width);
    let soon = &way[..way.len().min((2.0 * range / walker.width) as usize)];
    let (id, at, opening) = plugs
        .into_iter()
        .find(|plug| soon.windows(2).any(|it| plug.2.is_passed_by([it[0], it[1]])))?;

    let evidence = Evidence::Span { width: opening.width() as f32 };
    let mut fault =
        TripFault::new(walker, (JamKind::Blocked, Cause::Agent(id), evidence), at, stall.span);
    fault.sketch.taken = way_taken(walker, [stall.trip.span[0], start]);
    fault.sketch.shortest = walker.drawn(corners);
    fault.sketch.goal = Some(walker.on_sheet(goal));
    Some(fault)
}

/// Avoidance can hold an agent beside one that rests on its next waypoint, wherever that one stands.
pub(super) fn holder(
    stall: &Stall,
    halt: &TripFault,
    near: &[Neighbour],
    context: &TripContext,
) -> Option<TripFault> {
    let Evidence::Halt { stop, .. } = halt.evidence else { return None };
    let is_held = match halt.cause {
        Cause::UnseenCollider => stop != Stop::Glanced,
        cause => cause == Cause::StoppedShort && matches!(stop, Stop::Held | Stop::Faded),
    };
    let middle = stall.span[0].midpoint(stall.span[1]);
    let stays = |other: &TrackedAgent| {
        context.playback.recording_stats.intents.at(&other.way, middle as Tick) == Intent::Rest
            && other.at(middle).distance(other.at(stall.span[0] + other.second)) <= other.radius
    };
    let touching = near.iter().filter(|other| is_held && other.touches() && !other.passes_through);
    let other =
        touching.map(|other| TrackedAgent::new(context.playback, other.index)).find(stays)?;
    let (kind, cause) = (JamKind::Blocked, Cause::Agent(other.stats.id));
    Some(TripFault { kind, cause, evidence: Evidence::None, at: other.at(middle), ..halt.clone() })
}

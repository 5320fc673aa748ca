//! Why an agent stands, when nobody is in its way. The cause is chosen by how it stopped, and by
//! what it touches.

use glam::DVec2;

use super::TripContext;
use super::fault::{TripFault, way_taken};
use super::stalls::Stall;
use super::stops::{how_it_stopped, wall_against};
use super::thresholds::THRESHOLDS;
use super::tracked_agent::{TrackedAgent, filled_in, length};
use crate::diagnosis::{Cause, Evidence, JamKind, Stop};
use crate::geometry::Position;
use crate::ground::Ground;
use crate::maze::Tick;
use crate::playback::Intent;
use crate::recording::Activity;

/// Paths are planned for a body this share as wide, since bodies give a little.
pub(super) const SQUEEZED: f64 = 0.9;

pub(super) fn judge(
    walker: &TrackedAgent,
    stall: &Stall,
    context: &TripContext,
) -> Option<TripFault> {
    let ground = context.grounds.at(stall.span[1]);
    let goal = stall.goal(walker);
    let has_level = ground.has_walls() && context.is_whole;
    let radius = if walker.is_radius_known { SQUEEZED * walker.radius } else { 0.0 };
    let is_linked = |goal| context.passages.lead([stall.at, goal], stall.span[1]).then(Vec::new);
    let way = goal
        .filter(|_| has_level)
        .map(|goal| way_to(goal, walker, stall, radius, ground).or_else(|| is_linked(goal)));
    let rise = goal
        .filter(|&goal| is_in_line(goal, walker, stall))
        .and_then(|goal| walker.rise_to(goal, stall.span[1]));
    let stop = how_it_stopped(walker, stall, context);
    let touched = wall_against(walker, stall, stop, ground);
    // Against a wall, a sudden stop is not the game's doing.
    let stop = match (stop, touched) {
        (Stop::Halted, Some(_)) => Stop::Dead,
        (Stop::Dead, None) if walks_straight_on(walker, stall) => Stop::Halted,
        _ => stop,
    };

    let is_on_link = context.passages.is_on_link(stall.at, stall.span[0], walker);
    let is_cut_off =
        matches!(way, Some(None)) && !is_on_link && !matches!(touched, Some(Cause::Gap { .. }));
    let mut fault = match goal
        .filter(|_| is_cut_off)
        .and_then(|goal| unreachable(walker, stall, goal, context))
    {
        Some(fault) => fault,
        None => {
            let needs_link =
                way.as_ref().is_some_and(|way| way.as_ref().is_some_and(Vec::is_empty));
            let is_at_link = || {
                stall
                    .heading(walker)
                    .is_some_and(|way| context.passages.is_entering_link(stall.at, way, walker))
            };
            let cause = match (stop, touched) {
                _ if rise.is_some() => Cause::WrongFloor,
                _ if is_on_link => Cause::Link,
                (Stop::NeverMoved, _) => Cause::NeverStarted,
                _ if needs_link && is_at_link() => Cause::Link,
                (Stop::PathEnded | Stop::WentIdle, _) => Cause::StoppedShort,
                (Stop::Braked, Some(gap @ Cause::Gap { .. })) => gap,
                (Stop::Braked | Stop::Faded, _) => Cause::StoppedShort,
                (Stop::Glanced, _) => Cause::UnseenCollider,
                (_, Some(cause)) => cause,
                (Stop::Halted | Stop::Slid, None) => Cause::StoppedShort,
                (_, None) if ground.has_walls() => Cause::UnseenCollider,
                (_, None) => Cause::Agent(walker.stats.id),
            };
            let way = way.flatten().unwrap_or_default();
            let to_go = goal.map(|goal| length(way.iter().copied()).max(goal.distance(stall.at)));
            let room = |tick: f64| context.grounds.at(tick).clearance(stall.at);
            let is_wall_new = touched == Some(cause)
                && room(stall.trip.span[0])
                    > room(stall.span[0] + walker.second / 2.0) + walker.width / 8.0;
            let halt = Evidence::Halt { stop, to_go: to_go.map(|cells| cells as f32), is_wall_new };
            let is_aloft = cause == Cause::NeverStarted && is_too_high(walker);
            let rise = rise.or(is_aloft.then_some(-walker.way.lift));
            let evidence = rise.map_or(halt, |height| Evidence::Rise { height: height as f32 });
            let mut fault =
                TripFault::new(walker, (JamKind::Stuck, cause, evidence), stall.at, stall.span);
            fault.sketch.shortest = walker.drawn(way);
            fault.is_possible = !is_sure(walker, stall, (cause, stop), context)?;
            fault
        }
    };
    fault.is_possible |= goal.is_some_and(|goal| is_unset(goal, walker));
    fault.sketch.taken = way_taken(walker, [stall.trip.span[0], stall.span[0]]);
    fault.sketch.goal = goal.map(|goal| walker.on_sheet(goal));
    Some(fault)
}

/// Whether it would be at a goal, but for any height between them.
fn is_in_line(goal: Position, walker: &TrackedAgent, stall: &Stall) -> bool {
    goal.distance(stall.at) <= walker.reach(stall.span[0]).max(THRESHOLDS.arrival * walker.width)
}

/// Whether it later goes on the way that it came, so that no collider can be there.
fn walks_straight_on(walker: &TrackedAgent, stall: &Stall) -> bool {
    let end = stall.span[1];
    let points =
        walker.points([end, (end + 2.0 * walker.second).min(walker.way.span[1])], walker.width);
    let onward = points
        .get(1)
        .filter(|_| points.len() > 2)
        .and_then(|next| (next.at - stall.at).try_normalize());
    let is_ahead =
        onward.zip(stall.heading(walker)).is_some_and(|(a, b)| a.dot(b) > THRESHOLDS.facing);
    is_ahead && !stall.is_final && walker.at(end).distance(stall.at) < walker.width / 4.0
}

/// Whether its origin is well above the mesh, and higher than that of any agent that gets about.
fn is_too_high(walker: &TrackedAgent) -> bool {
    let (all, lift) = (&walker.playback.recording_stats.track_stats, walker.way.lift);
    lift >= walker.width / 2.0
        && (0..all.len() as u32).map(|track| TrackedAgent::new(walker.playback, track)).all(
            |other| {
                other.way.lift < 0.8 * lift
                    || !other.stats.goes_on_after(other.way.first)
                    || other.is_player()
            },
        )
}

/// Whoever is in its way, an agent does not get to a goal that has no way to it.
pub(super) fn unreachable_goal(
    walker: &TrackedAgent,
    stall: &Stall,
    context: &TripContext,
) -> Option<TripFault> {
    let (ground, goal) = (context.grounds.at(stall.span[1]), stall.goal(walker)?);
    let is_cut_off = ground.has_walls() && way_to(goal, walker, stall, 0.0, ground).is_none();
    is_cut_off.then(|| judge(walker, stall, context))?.filter(|it| it.kind == JamKind::Unreachable)
}

/// A goal deep inside a wall has no way to it, though the floor nearest to it may.
fn way_to(
    goal: Position,
    walker: &TrackedAgent,
    stall: &Stall,
    radius: f64,
    ground: &Ground,
) -> Option<Vec<Position>> {
    ground
        .shortest_way([stall.at, goal], radius)
        .filter(|_| !is_buried(goal, walker, stall, ground))
}

fn is_buried(goal: Position, walker: &TrackedAgent, stall: &Stall, ground: &Ground) -> bool {
    ground.is_in_wall(goal) && ground.clearance(goal) > walker.reach(stall.span[0])
}

/// An engine gives the origin for a goal that was never set.
fn is_unset(goal: Position, walker: &TrackedAgent) -> bool {
    let placement = walker.playback.maze.recording().map(|recorded| recorded.placement);
    placement.is_some_and(|it| DVec2::from(it.to_cells([0.0; 2])).distance(goal.plan) < 1e-3)
}

/// `None` if it is not even worth a mention.
fn is_sure(
    walker: &TrackedAgent,
    stall: &Stall,
    (cause, stop): (Cause, Stop),
    context: &TripContext,
) -> Option<bool> {
    let is_caught = cause.is_contact();
    let is_long = stall.span[1] - stall.span[0] >= 2.0 * THRESHOLDS.stall_seconds * walker.second;
    let is_near =
        |goal: Position| goal.distance(stall.at) <= 2.0 * THRESHOLDS.arrival * walker.width;
    if cause == Cause::WrongFloor {
        // With no mesh, a goal's height may mean nothing.
        let has_goal = walker.goal_at(stall.span[0] + walker.second).is_some();
        return has_goal.then_some(is_long && context.grounds.at(stall.span[0]).relief().is_some());
    } else if stall.is_idle {
        let has_goal = walker.goal_at(stall.span[0] + walker.second).is_some();
        let was_ordered = stall.trip.span[0] > walker.way.span[0] || stall.trip.is_trip();
        let is_plain = stall.is_for_good && was_ordered && !context.idles_on_the_way && is_long;
        return match stop {
            Stop::PathEnded => Some(true),
            _ if !is_plain && stall.goal(walker).is_some_and(is_near) => None,
            _ => has_goal.then_some(is_plain),
        };
    }
    // With no state to say so, one that has a moving goal may be shooting at it.
    let is_told_to_stand =
        walker.way.detail(stall.span[1] as Tick, |details| details.wants_to_move) == Some(false)
            && !matches!(stop, Stop::PathEnded | Stop::NeverMoved);
    let may_stand_off = (stall.trip.goal_moves && stop != Stop::Held || is_told_to_stand)
        && stall.trip.activity.is_none();
    // A game may have a somewhat larger stopping distance than is usual, unless it would then say so.
    let says_it_travels = stall.trip.activity == Some(Activity::Travels)
        && context.playback.recording_stats.intents.can_say_rest();
    let may_be_there = cause == Cause::StoppedShort
        && stop != Stop::PathEnded
        && !says_it_travels
        && walker.way.stopping_distance(walker.way.last).is_none()
        && stall.goal(walker).is_some_and(|goal| {
            is_near(goal) && context.grounds.at(stall.span[0]).is_clear([stall.at, goal])
        });
    // A follower waits near its leader, and sets off again when that does.
    let keeps_its_distance = stall.trip.goal_moves
        && !stall.is_final
        && !is_caught
        && stall.goal(walker).is_some_and(is_near);
    // A state that is only a number may be one for standing, if the agent stops as it begins.
    let state = |seconds: f64| {
        walker.way.detail((stall.span[0] + seconds * walker.second).max(0.0) as Tick, |it| {
            it.state.clone()
        })
    };
    let may_rest = state(1.0).is_some_and(|now| {
        now.parse::<i64>().is_ok()
            && stall.trip.activity.is_none()
            && stop != Stop::Held
            && !is_caught
            && (state(-0.5).as_ref() != Some(&now)
                || stop == Stop::NeverMoved && !stall.is_for_good)
    });
    match stall.trip.intent {
        _ if may_rest => Some(false),
        _ if keeps_its_distance => None,
        _ if may_be_there => Some(false),
        Intent::Unknown | Intent::Rest => (is_caught && stall.is_final).then_some(false),
        _ if is_caught => Some(true),
        // One that wanders bumps into things, and turns away in the end.
        Intent::Move if walker.stats.goes_on_after(stall.span[1] as Tick) => Some(false),
        _ => Some(stall.is_final && !may_stand_off && (is_long || stop == Stop::PathEnded)),
    }
}

fn unreachable(
    walker: &TrackedAgent,
    stall: &Stall,
    goal: Position,
    context: &TripContext,
) -> Option<TripFault> {
    let (ends, ground) = ([stall.at, goal], context.grounds.at(stall.span[1]));
    let for_a_point = way_to(goal, walker, stall, 0.0, ground).unwrap_or_default();
    let points = filled_in(&for_a_point, walker.radius / 4.0).into_iter();
    let openings = points.filter_map(|point| ground.opening_at(point, 2.0 * walker.width));
    let (cause, gap) = match openings.min_by(|a, b| a.width().total_cmp(&b.width())) {
        Some(gap) => (Cause::Gap { hundredths: (100.0 * gap.width()).round() as u32 }, gap.0),
        None if is_buried(goal, walker, stall, ground) => {
            (Cause::GoalInWall, [ground.walls_round(goal).next()?, goal])
        }
        None => match context.passages.link_back(ends, stall.span[1]) {
            Some([top, foot]) => (Cause::Link, [foot, top]),
            None => {
                let sides = ground.nearest_break(ends)?;
                // Between storeys, any place is as near as any other.
                let is_storey = sides[0].height_gap(sides[1]) >= walker.headroom();
                (
                    Cause::Break,
                    if is_storey && is_in_line(goal, walker, stall) { ends } else { sides },
                )
            }
        },
    };
    let (width, rise) = (gap[0].distance(gap[1]), gap[1].height - gap[0].height);
    let is_step =
        cause == Cause::Break && rise.abs() > (width - 2.0 * walker.width).max(walker.width / 4.0);
    let evidence = if is_step {
        Evidence::Rise { height: rise as f32 }
    } else {
        Evidence::Span { width: width as f32 }
    };
    let at = Position::new(gap[0].midpoint(gap[1]).plan, gap[0].height);
    let mut fault = TripFault::new(walker, (JamKind::Unreachable, cause, evidence), at, stall.span);
    fault.sketch.gap = Some(gap.map(|end| walker.on_sheet(end)));
    fault.islands = context.passages.islands(ends, stall.span[1]).filter(|_| cause == Cause::Break);
    // One that gets on after all has a way that the level does not show.
    let stays_cut_off = || {
        let (end, trip) = (stall.trip.span[1], &stall.trip);
        let there = Stall { at: walker.at(end), ..*stall };
        let is_cut_off =
            |goal| way_to(goal, walker, &there, 0.0, context.grounds.at(end)).is_none();
        trip.is_last
            && trip.goal_moves
            && !context.passages.are_apart([stall.at, there.at], end)
            && end - stall.span[0] >= THRESHOLDS.lasting_seconds * walker.second
            && trip.goal.is_some_and(is_cut_off)
    };
    fault.is_possible =
        (!stall.is_final || stall.trip.goal_moves && !stall.is_for_good) && !stays_cut_off();
    Some(fault)
}

//! Why an agent stands, when nobody is in its way. The cause is chosen by how it stopped, and by
//! what it touches.

use glam::DVec2;

use super::{
    Scene,
    fault::{Fault, line, way_taken},
    limits::LIMITS,
    stalls::Stall,
    walker::{Walker, filled_in, length},
};
use crate::{
    diagnosis::{Cause, Evidence, JamKind, Stop},
    grid::Cell,
    ground::Ground,
    maze::Tick,
    playback::Intent,
};

/// Paths are planned for a body this share as wide, since bodies give a little.
pub(super) const SQUEEZED: f64 = 0.9;

pub(super) fn judge(walker: &Walker, stall: &Stall, scene: &Scene) -> Option<Fault> {
    let ground = scene.grounds.at(stall.span[1]);
    let goal = if stall.is_idle { stall.trip.goal } else { walker.goal_at(stall.span[0]) };
    let has_level = ground.has_walls() && scene.is_whole;
    let radius = if walker.is_radius_known { SQUEEZED * walker.radius } else { 0.0 };
    let way = goal.filter(|_| has_level).map(|goal| way_to(goal, walker, stall, radius, ground));
    let stop = how_it_stopped(walker, stall, goal);
    let touched = wall_against(walker, stall, goal, ground);

    let mut fault = match (&way, goal) {
        (Some(None), Some(goal)) if !matches!(touched, Some(Cause::Gap { .. })) => {
            unreachable(walker, stall, goal, ground)?
        }
        _ => {
            let cause = match (stop, touched) {
                (Stop::NeverMoved, _) => Cause::NeverStarted,
                (Stop::PathEnded | Stop::WentIdle, _) => Cause::StoppedShort,
                (Stop::Braked, Some(gap @ Cause::Gap { .. })) => gap,
                (Stop::Braked, _) => Cause::StoppedShort,
                (_, Some(cause)) => cause,
                (_, None) if ground.has_walls() => Cause::UnseenCollider,
                (_, None) => Cause::Agent(walker.conduct.id),
            };
            let way = way.flatten().unwrap_or_default();
            let to_go = goal.map(|goal| length(way.iter().copied()).max(goal.distance(stall.at)));
            let evidence = Evidence::Halt { stop, to_go: to_go.map(|cells| cells as f32) };
            let mut fault =
                Fault::new(walker, (JamKind::Stuck, cause, evidence), stall.at, stall.span);
            fault.sketch.shortest = line(way);
            fault.is_possible = !is_sure(walker, stall, (cause, stop), scene)?;
            fault
        }
    };
    fault.is_possible |= goal.is_some_and(|goal| is_unset(goal, walker));
    fault.sketch.taken = way_taken(walker, [stall.trip.span[0], stall.span[0]]);
    fault.sketch.goal = goal.map(|goal| goal.as_vec2());
    Some(fault)
}

/// A goal deep inside a wall has no way to it, though the floor nearest to it may.
fn way_to(
    goal: DVec2,
    walker: &Walker,
    stall: &Stall,
    radius: f64,
    ground: &Ground,
) -> Option<Vec<DVec2>> {
    let is_buried = ground.clearance(goal) > walker.reach(stall.span[0]) && ground.is_in_wall(goal);
    ground.shortest_way([stall.at, goal], radius).filter(|_| !is_buried)
}

/// An engine gives the origin for a goal that was never set.
fn is_unset(goal: DVec2, walker: &Walker) -> bool {
    let placement = walker.playback.maze.recording().map(|recorded| recorded.placement);
    placement.is_some_and(|it| DVec2::from(it.to_cells([0.0; 2])).distance(goal) < 1e-3)
}

/// `None` if it is not even worth a mention.
fn is_sure(
    walker: &Walker,
    stall: &Stall,
    (cause, stop): (Cause, Stop),
    scene: &Scene,
) -> Option<bool> {
    let is_caught = matches!(cause, Cause::Corner { .. } | Cause::Wall { .. } | Cause::Gap { .. });
    let is_long = stall.span[1] - stall.span[0] >= 2.0 * LIMITS.stall_seconds * walker.second;
    if stall.is_idle {
        let has_goal = walker.goal_at(stall.span[0] + walker.second).is_some();
        let was_ordered = stall.trip.span[0] > walker.way.span[0] || stall.trip.is_trip();
        let is_plain = stall.is_for_good && was_ordered && !scene.idles_on_the_way && is_long;
        return match stop {
            Stop::PathEnded => Some(true),
            _ => has_goal.then_some(is_plain),
        };
    }
    // With no state to say so, one that has a moving goal may be shooting at it.
    let may_stand_off = stall.trip.goal_moves && stall.trip.activity.is_none();
    match stall.trip.intent {
        Intent::Unknown | Intent::Rest => (is_caught && stall.is_final).then_some(false),
        _ if is_caught => Some(true),
        _ => Some(stall.is_final && !may_stand_off && (is_long || stop == Stop::PathEnded)),
    }
}

fn unreachable(walker: &Walker, stall: &Stall, goal: DVec2, ground: &Ground) -> Option<Fault> {
    let ends = [stall.at, goal];
    let for_a_point = way_to(goal, walker, stall, 0.0, ground).unwrap_or_default();
    let points = filled_in(&for_a_point, walker.radius / 4.0).into_iter();
    let openings = points.filter_map(|point| ground.opening_at(point, 2.0 * walker.width));
    let (cause, gap) = match openings.min_by(|a, b| a.width().total_cmp(&b.width())) {
        Some(gap) => (Cause::Gap { hundredths: (100.0 * gap.width()).round() as u32 }, gap.0),
        None if ground.is_in_wall(goal) => {
            (Cause::GoalInWall, [ground.walls_round(goal).next()?, goal])
        }
        None => (Cause::Break, ground.nearest_break(ends)?),
    };
    let evidence = Evidence::Span { width: gap[0].distance(gap[1]) as f32 };
    let at = gap[0].midpoint(gap[1]);
    let mut fault = Fault::new(walker, (JamKind::Unreachable, cause, evidence), at, stall.span);
    fault.sketch.gap = Some(gap.map(|end| end.as_vec2()));
    // One that gets on after all has a way that the level does not show.
    fault.is_possible = !stall.is_final || stall.trip.goal_moves && !stall.is_for_good;
    Some(fault)
}

fn how_it_stopped(walker: &Walker, stall: &Stall, goal: Option<DVec2>) -> Stop {
    let ([since, _], tick) = (stall.trip.span, stall.span[0]);
    let path = walker.playback.path(walker.index, (tick + walker.second / 2.0) as Tick);
    let has_set_off = walker.at(since).distance(stall.at) > walker.width
        || tick - since > LIMITS.stall_seconds * walker.second;
    if !has_set_off {
        return Stop::NeverMoved;
    } else if let Some((end, goal)) = path.last().zip(goal)
        && end.distance(stall.at) <= LIMITS.arrival * walker.width
        && end.distance(goal) > walker.reach(tick)
    {
        return Stop::PathEnded;
    } else if stall.is_idle {
        return Stop::WentIdle;
    }

    let step = (LIMITS.jolt_seconds * walker.second).max(walker.way.interval());
    let velocity = |tick: f64| (walker.at(tick + step) - walker.at(tick)) / step;
    // From when it last went at speed, and not before its last few seconds.
    let back = (0..).map(|steps| tick - f64::from(steps) * step / 2.0);
    let recent = Vec::from_iter(back.take_while(|&it| it >= since.max(tick - 6.0 * walker.second)));
    let cruise =
        recent.iter().map(|&it| velocity(it).length()).fold(0.0, f64::max).min(walker.speed);
    let slowing = recent.iter().take_while(|&&it| velocity(it).length() < 0.85 * cruise).count();
    let is_jolt = |&it: &f64| velocity(it).distance(velocity(it + step)) >= LIMITS.jolt * cruise;
    let slowing = &recent[..recent.len().min(slowing + 2)];
    let ground = walker.playback.grounds().at(tick);
    let is_on_wall = |&it: &f64| ground.clearance(walker.at(it)) <= 1.1 * walker.radius;
    if slowing.iter().any(is_jolt) {
        Stop::Dead
    } else if slowing.len() > 4 && slowing[..slowing.len() - 3].iter().all(is_on_wall) {
        Stop::Slid
    } else {
        Stop::Braked
    }
}

/// The wall that holds an agent. Its collider may be larger than its radius, but then it has never
/// been much nearer to a wall than it is now.
pub(super) fn wall_against(
    walker: &Walker,
    stall: &Stall,
    goal: Option<DVec2>,
    ground: &Ground,
) -> Option<Cause> {
    let (here, width) = (stall.at, walker.width);
    let inset = if ground.is_inset { walker.radius } else { 0.0 };
    let largest = walker.radius * LIMITS.collider[usize::from(!walker.is_radius_known)] - inset;
    let nearest = ground.walls_round(here).next()?;
    let clearance = nearest.distance(here);
    let so_far = walker.points([walker.way.span[0], stall.span[0]], width / 2.0);
    let least = so_far.iter().map(|point| ground.clearance(point.at)).fold(clearance, f64::min);
    let reach = (1.15 * walker.radius - inset).max(largest.min(1.25 * least)) + 0.1 * width;

    let wishes = [
        walker.heading([stall.trip.span[0], stall.span[0]]),
        goal.and_then(|goal| (goal - here).try_normalize()),
    ];
    let is_ahead = |wall: &DVec2| {
        let side = (*wall - here).try_normalize();
        side.is_none_or(|side| wishes.iter().flatten().any(|wish| wish.dot(side) > 0.05))
    };
    let corners = ground.corners_within(here, reach + width / 2.0);
    if let [first, second, ..] = corners[..]
        && second.distance(here) <= reach.min(clearance + 0.2 * width)
        && (first - here).dot(second - here) < 0.5 * clearance * clearance
        && ground.clearance(first.midpoint(second)) >= 0.4 * first.distance(second)
        && !ground.is_in_wall(first.midpoint(second))
    {
        let hundredths = (100.0 * (first.distance(second) + 2.0 * inset)).round() as u32;
        return Some(Cause::Gap { hundredths });
    }
    let mut near = ground.walls_round(here).take_while(|wall| wall.distance(here) <= reach);
    let wall = near.find(is_ahead)?;
    let cell = |point: DVec2| {
        let within = point + (point - here).signum() * 0.01;
        Cell::containing(within.as_vec2().into())
    };
    Some(match corners.iter().find(|corner| corner.distance(wall) <= width) {
        Some(&corner) => Cause::Corner { wall: cell(corner) },
        None => Cause::Wall { wall: cell(wall) },
    })
}

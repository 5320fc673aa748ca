//! Why an agent stands, when nobody is in its way. The cause is chosen by how it stopped, and by
//! what it touches.

use glam::DVec2;

use super::{
    Scene,
    fault::{Fault, line, way_taken},
    limits::LIMITS,
    stalls::Stall,
    stops::{how_it_stopped, wall_against},
    walker::{Walker, filled_in, length},
};
use crate::{
    diagnosis::{Cause, Evidence, JamKind, Stop},
    ground::Ground,
    playback::Intent,
};

/// Paths are planned for a body this share as wide, since bodies give a little.
pub(super) const SQUEEZED: f64 = 0.9;

pub(super) fn judge(walker: &Walker, stall: &Stall, scene: &Scene) -> Option<Fault> {
    let ground = scene.grounds.at(stall.span[1]);
    let goal = stall.goal(walker);
    let has_level = ground.has_walls() && scene.is_whole;
    let radius = if walker.is_radius_known { SQUEEZED * walker.radius } else { 0.0 };
    let way = goal.filter(|_| has_level).map(|goal| way_to(goal, walker, stall, radius, ground));
    let stop = how_it_stopped(walker, stall, scene);
    let touched = wall_against(walker, stall, stop, ground);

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
                (Stop::Glanced, _) => Cause::UnseenCollider,
                (_, Some(cause)) => cause,
                (Stop::Halted | Stop::Slid, None) => Cause::StoppedShort,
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

/// Whoever is in its way, an agent does not get to a goal that has no way to it.
pub(super) fn unreachable_goal(walker: &Walker, stall: &Stall, scene: &Scene) -> Option<Fault> {
    let (ground, goal) = (scene.grounds.at(stall.span[1]), stall.goal(walker)?);
    let is_cut_off = ground.has_walls() && way_to(goal, walker, stall, 0.0, ground).is_none();
    is_cut_off.then(|| judge(walker, stall, scene))?.filter(|it| it.kind == JamKind::Unreachable)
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
    // A game may have a somewhat larger stopping distance than is usual.
    let is_near = |goal: DVec2| goal.distance(stall.at) <= 2.0 * LIMITS.arrival * walker.width;
    let may_be_there = cause == Cause::StoppedShort
        && stop != Stop::PathEnded
        && walker.way.stopping_distance(walker.way.last).is_none()
        && stall.goal(walker).is_some_and(|goal| {
            is_near(goal) && scene.grounds.at(stall.span[0]).is_clear([stall.at, goal])
        });
    match stall.trip.intent {
        _ if may_be_there => Some(false),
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

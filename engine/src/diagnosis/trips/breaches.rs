//! Agents inside walls, and how they got there.

use super::TripContext;
use super::fault::{TripFault, way_taken};
use super::stages::TripStage;
use super::tracked_agent::{TrackedAgent, length};
use crate::diagnosis::{BreachEnd, Cause, Evidence, JamKind};
use crate::geometry::Position;
use crate::ground::Ground;
use crate::maze::Tick;
use crate::playback::{Intent, Sample};

/// A point walks along a wall's very face, and a recording rounds where that is. In body widths.
const FACE: f64 = 0.05;

struct Breach {
    /// The last sample outside, unless it starts inside.
    before: Option<Sample>,
    first: Sample,
    last: Sample,
    depth: f64,
}

pub(super) fn faults(
    walker: &TrackedAgent,
    jumps: &[[Sample; 2]],
    stages: &[TripStage],
    context: &TripContext,
) -> Vec<TripFault> {
    if context.grounds.is_open_floor() {
        return Vec::new();
    }
    // One that is inside for just as long as it is in some state is on a ride, in a bed or the like.
    let is_placed = |&Breach { first, last, .. }: &Breach| {
        let state =
            |tick: f64| walker.way.detail(tick.ceil() as Tick, |details| details.state.clone());
        let [own, step] = [first.time.midpoint(last.time), 1.5 * walker.way.interval()];
        last.time - first.time >= walker.second
            && state(first.time - step) != state(own)
            && (state(last.time + step) != state(own)
                || last.time >= walker.way.span[1] && first.time - step > walker.way.span[0])
            && context.playback.recording_stats.intents.at(&walker.way, own as Tick) == Intent::Rest
            && walker.goal_at(own).is_none()
    };
    let breaches = find(walker, jumps, context).into_iter().filter(|breach| !is_placed(breach));
    breaches.filter_map(|breach| judge(walker, &breach, stages, context)).collect()
}

fn find(walker: &TrackedAgent, jumps: &[[Sample; 2]], context: &TripContext) -> Vec<Breach> {
    let (mut breaches, mut before) = (Vec::<Breach>::new(), None::<Sample>);
    // Within this distance of this point, it is on the same side of every face.
    let (mut known, mut is_inside) = ((Position::default(), -1.0), false);
    walker.way.for_each_in(0..walker.way.len(), |sample| {
        let ground = context.grounds.at(sample.time);
        let from = before.replace(sample);
        let from = from.filter(|&from| {
            jumps.binary_search_by(|jump| jump[0].time.total_cmp(&from.time)).is_err()
        });
        let is_new =
            from.is_none_or(|from| context.grounds.changes_within([from.time, sample.time]));
        let was_inside = is_inside && from.is_some();
        let mut depth = None;
        if is_new || sample.at.distance(known.0) >= known.1 {
            known = (sample.at, ground.least_clearance(sample.at, walker.width / 2.0));
            let step = from.map(|from| [from.at, sample.at]).filter(|_| !is_new);
            // A level step that is shorter than the way to the nearest face crosses none, on any storey.
            let is_plainly_clear = |[from, to]: [Position; 2]| {
                !is_inside
                    && from.distance(to) < known.1
                    && from.height_gap(to) < walker.width / 4.0
            };
            if step.is_none_or(|step| {
                ground.relief().is_some() && !is_plainly_clear(step)
                    || !is_plainly_clear(step) && !ground.is_clear(step)
                    || known.1 < walker.width * FACE
                    || is_inside
            }) {
                is_inside = ground.is_in_wall(sample.at);
                if is_inside {
                    known.1 = ground.clearance(sample.at);
                }
                let skips = |&step: &[Position; 2]| skips_a_wall(step, walker, ground);
                depth = step.filter(|_| !is_inside && !was_inside).filter(skips).map(|_| f64::MAX);
            }
        }
        let Some(depth) = depth.or(is_inside.then_some(known.1)) else { return };
        match breaches.last_mut().filter(|_| was_inside) {
            Some(breach) => (breach.last, breach.depth) = (sample, breach.depth.max(depth)),
            None => breaches.push(Breach { before: from, first: sample, last: sample, depth }),
        }
    });
    breaches
}

/// Whether a step goes through a wall, where it could not have gone round a corner.
fn skips_a_wall(step: [Position; 2], walker: &TrackedAgent, ground: &Ground) -> bool {
    comes_out_beyond(step, walker, ground)
        && step.iter().all(|&end| ground.clearance(end) > FACE * walker.width)
}

/// Whether a wall lies between two points, with no short way round it.
fn comes_out_beyond(ends: [Position; 2], walker: &TrackedAgent, ground: &Ground) -> bool {
    let longest = 1.5 * ends[0].distance(ends[1]) + walker.width;
    !ground.is_clear(ends) && ground.shortest_way(ends, 0.0).is_none_or(|way| length(way) > longest)
}

/// In 3D, an agent also leaves the floor to jump, climb or fall. And the edge of a mesh may be a ledge or
/// a slope, which an agent can stand on, so there it must go deep or come out on the other side.
fn is_through_a_wall(
    walker: &TrackedAgent,
    breach: &Breach,
    after: Position,
    context: &TripContext,
) -> bool {
    let (from, ground) =
        (breach.before.unwrap_or(breach.first), context.grounds.at(breach.first.time));
    let heights =
        walker.samples([from.time, breach.last.time]).map(|sample| sample.at).chain([after]);
    let is_level = heights.into_iter().all(|at| at.height_gap(from.at) <= walker.width / 2.0);
    let is_deep = breach.depth > 1.5 * walker.width;
    // One that stays near the mesh's edge for a long way goes round the wall, in the margin that the mesh leaves.
    let skirts_it = || {
        let inside = walker.samples([breach.first.time, breach.last.time]).map(|sample| sample.at);
        length(inside) > 6.0 * breach.depth + walker.width
    };
    let goes_through = || {
        breach.before.is_some()
            && breach.last.time < walker.way.span[1]
            && !skirts_it()
            && comes_out_beyond([from.at, after], walker, ground)
    };
    let is_on_floor = [from.at, after].into_iter().all(|at| {
        ground.spot(at).is_none_or(|spot| spot.at.height_gap(at) <= walker.headroom() / 2.0)
    });
    is_level
        && is_on_floor
        && !context.passages.is_by_link([from.at, after], walker)
        && (ground.relief().is_none() || is_deep || goes_through())
}

fn judge(
    walker: &TrackedAgent,
    breach: &Breach,
    stages: &[TripStage],
    context: &TripContext,
) -> Option<TripFault> {
    let Breach { before, first, last, depth } = *breach;
    let ground = context.grounds.at(first.time);
    let inset = if ground.is_inset { walker.radius } else { 0.0 };
    // Its own goal may be inside a building.
    let is_sent_in = |goal: Position| ground.is_in_wall(goal) && ground.is_clear([last.at, goal]);
    if depth <= inset + FACE * walker.width
        || walker.goal_at(last.time).is_some_and(is_sent_in)
        || [first, last].iter().all(|end| context.passages.is_on_link(end.at, end.time, walker))
    {
        return None;
    }
    let after = walker.at(last.time + walker.way.interval());
    if walker.playback.has_height() && !is_through_a_wall(walker, breach, after, context) {
        return None;
    }
    let intent = |tick: f64| context.playback.recording_stats.intents.at(&walker.way, tick as Tick);
    let cause = match before {
        None => Cause::SpawnedInside,
        Some(before)
            if !context.grounds.at(before.time).is_in_wall(first.at) && depth < f64::MAX =>
        {
            Cause::WalledIn
        }
        Some(before) => {
            let lately = [before.time - walker.second / 2.0, before.time];
            let way = (first.at - before.at).normalize_or_zero();
            let is_striding = walker.pace(lately) >= 0.6
                && walker
                    .heading([walker.way.span[0], before.time])
                    .is_some_and(|it| it.dot(way) > 0.7);
            let near = context.neighbours.round(walker, before.time, ground);
            let is_pushed = near.iter().any(|other| other.touches() && other.offset.dot(way) < 0.0);
            match intent(before.time) == Intent::Rest || is_pushed && !is_striding {
                true => Cause::PushedIn,
                false => Cause::WalkedThrough,
            }
        }
    };
    let span = [first.time, last.time + walker.way.interval().min(walker.second)];
    let span = [span[0], span[1].min(walker.way.span[1].max(span[0] + 1.0))];
    let trip = stages.iter().find(|stage| stage.span[1] >= first.time)?;
    let at_start = context.grounds.at(trip.span[0]);
    let is_wall_new = cause == Cause::WalkedThrough
        && context.grounds.changes_within([trip.span[0], first.time])
        && before.is_some_and(|before| at_start.is_clear([before.at, after]));
    let end = match before {
        _ if last.time >= walker.way.span[1] && depth < f64::MAX => BreachEnd::Never,
        Some(before) if comes_out_beyond([before.at, after], walker, ground) => {
            let is_one_step = first.time == last.time;
            let is_fast = walker.pace([before.time, first.time]) >= 2.0;
            if is_one_step && is_fast { BreachEnd::Tunnelled } else { BreachEnd::Through }
        }
        _ => BreachEnd::Out,
    };
    let cause = if end == BreachEnd::Tunnelled { Cause::WalkedThrough } else { cause };
    let evidence = Evidence::Breach { end, is_wall_new };
    let at = before.filter(|_| depth == f64::MAX).map_or(first.at, |it| it.at.midpoint(first.at));
    let mut fault = TripFault::new(walker, (JamKind::WallBreach, cause, evidence), at, span);
    fault.worst_tick = ((first.time + last.time) / 2.0).min(first.time + walker.second);
    let round = [first.time - 2.0 * walker.second, last.time + walker.second];
    fault.sketch.taken = way_taken(walker, [round[0].max(walker.way.span[0]), round[1]]);
    // An archer may be posted on a tower.
    let is_posted = walker.samples(span).all(|sample| intent(sample.time) == Intent::Rest)
        && walker.goal_at(last.time).is_none();
    fault.is_possible = cause == Cause::SpawnedInside && is_posted
        || ground.is_inset && !context.is_whole
        || !context.grounds.is_exact
        || before.is_some_and(|before| context.passages.are_apart([before.at, after], first.time));
    Some(fault)
}

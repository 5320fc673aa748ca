//! Steps that are longer than an agent can take.

use glam::DVec2;

use super::TripContext;
use super::fault::{TripFault, way_taken};
use super::stages::TripStage;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use crate::diagnosis::{Cause, Evidence, JamKind};
use crate::geometry::Position;
use crate::maze::Tick;
use crate::playback::{Intent, Sample};

/// So many agents that jump between the same two points may be taking a portal.
const PORTAL_USERS: usize = 3;
/// A change of height counts this many times, since a storey is lower than a jump along the ground is long.
const HEIGHT_WEIGHT: f64 = 1.4;

/// The samples before and after each jump. A dash is no jump, since it takes several steps.
pub(super) fn of(walker: &TrackedAgent) -> Vec<[Sample; 2]> {
    let (count, sample) = (walker.way.len(), |index: usize| walker.way.sample(index));
    let length = |from: Position, to: Position| {
        from.distance_in_space(to).max(HEIGHT_WEIGHT * from.height_gap(to))
    };
    let step =
        |index: usize| (index + 1 < count).then(|| length(sample(index).at, sample(index + 1).at));
    let speed = walker.playback.recording_stats.crowd.usual_speed.max(walker.speed);
    let shortest = THRESHOLDS.jump * walker.width;
    let is_jump = |index: usize, [from, to]: [Sample; 2]| {
        let (length, stride) = (length(from.at, to.at), speed * (to.time - from.time));
        if length <= shortest + 2.0 * stride {
            return false;
        }
        let beside = [index.checked_sub(1).and_then(step), step(index + 1)];
        // A jump there and straight back is two.
        let is_undone = |other: f64| {
            (other - length).abs() <= walker.width && {
                let [first, last] = [index.saturating_sub(1), (index + 2).min(count - 1)];
                sample(first)
                    .at
                    .distance_in_space(to.at)
                    .min(from.at.distance_in_space(sample(last).at))
                    <= walker.width + 2.0 * stride
            }
        };
        let is_dash = |other: f64| length <= THRESHOLDS.jump_steps * other && !is_undone(other);
        !beside.into_iter().flatten().any(is_dash)
    };
    let (mut jumps, mut index, mut before) = (Vec::new(), 0, sample(0));
    walker.way.for_each_in(1..count, |to| {
        // This bound on the length is quick, and rules out nearly every step.
        let bound =
            (to.at - before.at).abs().element_sum() + HEIGHT_WEIGHT * before.at.height_gap(to.at);
        if bound > shortest && is_jump(index, [before, to]) {
            jumps.push([before, to]);
        }
        (index, before) = (index + 1, to);
    });
    jumps
}

pub(super) fn fault(
    walker: &TrackedAgent,
    [from, to]: [Sample; 2],
    stages: &[TripStage],
    context: &TripContext,
) -> Option<TripFault> {
    let moment = 2.0 * (to.time - from.time);
    let trip = stages.iter().find(|stage| stage.span[1] >= to.time)?;
    // A game places a new agent, and uses again one that has died or arrived.
    let is_placed =
        from.time - trip.span[0] <= moment || !trip.is_last && trip.span[1] - to.time <= moment;
    let has_arrived = trip.goal.is_some_and(|goal| {
        from.at.distance(goal) <= walker.reach(from.time)
            && walker.rise_to(goal, from.time).is_none()
    }) || walker.playback.is_at_exit(walker.index, from.at);
    let is_by_link = context.passages.is_by_link([from.at, to.at], walker);
    if is_placed || has_arrived || is_by_link || wraps_round([from, to], walker) {
        return None;
    }
    let evidence = Evidence::Jump {
        length: from.at.distance_in_space(to.at) as f32,
        rise: (to.at.height - from.at.height) as f32,
        walking_ticks: (from.at.distance_in_space(to.at) / walker.speed) as f32,
    };
    let what = (JamKind::Teleport, Cause::Agent(walker.stats.id), evidence);
    let mut fault = TripFault::new(walker, what, from.at, [from.time, to.time]);
    fault.worst_tick = from.time;
    fault.sketch.taken =
        way_taken(walker, [(from.time - 2.0 * walker.second).max(trip.span[0]), from.time]);
    fault.sketch.gap = Some([from.at, to.at].map(|end| walker.on_sheet(end)));
    let is_respawn =
        || context.starts.iter().any(|start| start.separation(to.at) <= walker.width / 2.0);
    let intent = context.playback.recording_stats.intents.at(&walker.way, from.time as Tick);
    // With no state to say so, one that has lain still may have been dead.
    let has_stood = walker.pace([from.time - walker.second / 4.0, from.time]) < THRESHOLDS.standing;
    // A game may bring a follower that has fallen behind to its leader.
    let catches_up = trip.goal_moves
        && walker
            .goal_at(to.time)
            .is_some_and(|goal| goal.separation(to.at) <= THRESHOLDS.arrival * walker.width);
    fault.is_possible = intent == Intent::Rest
        || catches_up
        || intent == Intent::Unknown && has_stood
        || trip.goal.is_none() && is_respawn();
    Some(fault)
}

/// Whether it leaves at one edge of the world, and comes in at the same place on the opposite edge.
fn wraps_round([from, to]: [Sample; 2], walker: &TrackedAgent) -> bool {
    let Some(recorded) = walker.playback.maze.recording() else { return false };
    let [min, max] = recorded.bounds().map(DVec2::from);
    let (step, slack) = ((to.at - from.at).abs(), 2.0 * walker.speed * (to.time - from.time));
    let (is_across, is_level) =
        (step.cmpge(max - min - 2.0 * slack), step.cmple(DVec2::splat(slack)));
    (max - min).min_element() > THRESHOLDS.widest_door * walker.width
        && is_across.any()
        && (is_across | is_level).all()
}

pub(super) fn excuse_portals(faults: &mut [TripFault]) {
    let ends = |fault: &TripFault| fault.sketch.gap.filter(|_| fault.kind == JamKind::Teleport);
    let mut jumps =
        Vec::from_iter((0..faults.len()).filter_map(|it| Some((it, ends(&faults[it])?))));
    while let Some(&(first, [from, to])) = jumps.first() {
        let width = faults[first].width as f32;
        let is_alike = |jump: &mut (usize, [glam::Vec2; 2])| {
            jump.1[0].distance(from) <= 2.0 * width && jump.1[1].distance(to) <= width / 4.0
        };
        let alike = Vec::from_iter(jumps.extract_if(.., is_alike));
        alike.iter().for_each(|jump| faults[jump.0].is_possible |= alike.len() >= PORTAL_USERS);
    }
}

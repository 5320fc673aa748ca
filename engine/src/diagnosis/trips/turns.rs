//! Agents that go back along their own track, or round in a circle.

use std::f64::consts::TAU;

use glam::DVec2;

use super::TripContext;
use super::fault::{TripFault, way_taken};
use super::neighbours::Neighbour;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use crate::diagnosis::{Cause, Evidence, JamKind};
use crate::geometry::Position;
use crate::ground::Ground;
use crate::playback::Sample;

/// The cosine of the widest angle between the way to a turn and the way back from it.
const RETRACED: f64 = 0.75;
/// Legs with a lower cosine than this are too nearly in line for the tip of any turn.
const STRAIGHT: f64 = -0.95;
/// A track is sampled this many times in a body's width.
const FINE: f64 = 4.0;
/// In body widths.
const LONGEST_LAP: f64 = 50.0;

/// The places where an agent goes back along its own track, with no wall or crowd to make it.
pub(super) fn turns_back(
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

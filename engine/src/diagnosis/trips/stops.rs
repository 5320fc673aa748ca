//! How an agent comes to stand, and the wall that it then touches.

use glam::DVec2;

use super::TripContext;
use super::neighbours::Neighbour;
use super::stages::TripStage;
use super::stalls::Stall;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::{TrackedAgent, length};
use crate::diagnosis::{Cause, Stop};
use crate::geometry::{Cell, Position};
use crate::ground::Ground;
use crate::maze::Tick;
use crate::playback::Sample;

pub(super) fn how_it_stopped(walker: &TrackedAgent, stall: &Stall, context: &TripContext) -> Stop {
    let ([since, _], tick) = (stall.trip.span, stall.span[0]);
    let path = walker.playback.path(walker.index, (tick + walker.second / 2.0) as Tick);
    let path_ends =
        path.last().map(|end| end.distance(stall.at.plan) <= THRESHOLDS.arrival * walker.width);
    let is_short = |(end, goal): (&DVec2, Position)| {
        end.distance(goal.plan) > walker.reach(tick) || walker.rise_to(goal, tick).is_some()
    };
    let middle = stall.span[0].midpoint(stall.span[1]) as Tick;
    let is_finished = walker.way.detail(middle, |details| details.is_finished);
    let wants_to_move = walker.way.detail(middle, |details| details.wants_to_move);
    let path_ends = is_finished.or(path_ends);
    let has_set_off = walker.at(since).distance(stall.at) > walker.width / 2.0
        || tick - since > THRESHOLDS.stall_seconds * walker.second;
    if !has_set_off && wants_to_move != Some(true) {
        return Stop::NeverMoved;
    } else if is_finished == Some(true)
        || path_ends == Some(true) && path.last().zip(stall.goal(walker)).is_some_and(is_short)
    {
        return Stop::PathEnded;
    } else if stall.is_idle {
        return Stop::WentIdle;
    }

    let (slowing, ground) = (Slowing::of(walker, [since, tick]), context.grounds.at(tick));
    let clearance = ground.clearance(stall.at);
    let is_on_wall = |&tick: &f64| ground.clearance(walker.at(tick)) <= 1.15 * clearance;
    let gradual = &slowing.ticks[..slowing.ticks.len().saturating_sub(Slowing::AT_ONCE)];
    let after = [0.0, walker.second].map(|later| tick + Slowing::step(walker) + later);
    let is_still = length(walker.samples(after).map(|it| it.at))
        <= THRESHOLDS.tremor * walker.width
        && !(context.arrivals.stand_still && trembles(walker, stall, context));
    if has_glanced_off_nothing(walker, stall, context) {
        Stop::Glanced
    } else if gradual.len() > 1
        && clearance <= largest_collider(walker)
        && gradual.iter().all(is_on_wall)
        || path_ends == Some(false) && is_touching(walker, stall, ground)
    {
        Stop::Slid
    } else if wants_to_move == Some(true)
        && has_faded(walker, stall)
        && clearance > walker.radius / 2.0
    {
        Stop::Faded
    } else if wants_to_move == Some(true) && !slowing.has_jolt {
        Stop::Held
    } else if !slowing.has_jolt && !is_snagged(walker, stall, ground) && !is_shaking(walker, stall)
    {
        Stop::Braked
    } else if wants_to_move == Some(false)
        || context.arrivals.stop_at_once
            && (gradual.is_empty() || gradual.iter().any(|&it| context.has_company(walker, it)))
            && is_still
            && path_ends.is_none()
            && wants_to_move.is_none()
    {
        Stop::Halted
    } else {
        Stop::Dead
    }
}

/// How most of a game's agents stop at their goals. A stop of the same kind elsewhere shows no collision.
pub(super) struct Arrivals {
    /// They do not brake.
    stop_at_once: bool,
    /// Their positions then do not change at all.
    stand_still: bool,
}

impl Arrivals {
    pub fn of<'a>(agents: impl Iterator<Item = (TrackedAgent<'a>, &'a Vec<TripStage>)>) -> Self {
        const ENOUGH: usize = 25;
        let stops = agents.flat_map(|(walker, stages)| {
            let stop = |trip: &TripStage| {
                let tick = arrival(&walker, trip)?;
                let later = [0.25, 0.5].map(|seconds| walker.at(tick + seconds * walker.second));
                Some([Slowing::of(&walker, [trip.span[0], tick]).has_jolt, later[0] == later[1]])
            };
            Vec::from_iter(stages.iter().filter_map(stop).take(ENOUGH))
        });
        let stops = Vec::from_iter(stops.take(ENOUGH));
        let [stop_at_once, stand_still] =
            [0, 1].map(|sign| 2 * stops.iter().filter(|stop| stop[sign]).count() > stops.len());
        Self { stop_at_once, stand_still }
    }
}

/// Whether it has crept straight on, ever more slowly, for some seconds.
fn has_faded(walker: &TrackedAgent, stall: &Stall) -> bool {
    let at = |seconds: f64| walker.at(stall.span[0] + seconds * walker.second);
    let steps = [-2.0, -1.0, 0.0].map(|from| at(from + 1.0) - at(from));
    let is_slower = |pair: &[DVec2]| {
        let [before, after] = [pair[0], pair[1]];
        (0.1..0.9).contains(&(after.length() / before.length()))
            && before.normalize().dot(after.normalize()) > THRESHOLDS.facing
    };
    steps.windows(2).all(is_slower) && steps[0].length() < 0.5 * walker.speed * walker.second
}

/// The tick on which an agent comes to stand at a goal that it has walked to.
fn arrival(walker: &TrackedAgent, trip: &TripStage) -> Option<f64> {
    let goal = trip.fixed_goal().filter(|_| trip.is_trip())?;
    let stands = |sample: &Sample| {
        sample.at.distance(goal) <= walker.reach(sample.time)
            && walker.pace([sample.time, sample.time + walker.second / 2.0])
                < THRESHOLDS.standing / 2.0
    };
    let last = (trip.span[1] + walker.second).min(walker.way.span[1] - walker.second);
    let stop = walker.samples([trip.span[0], last.max(trip.span[0])]).find(stands)?;
    let has_walked = walker.at(trip.span[0]).distance(stop.at) > THRESHOLDS.arrival * walker.width;
    // One that turns on the spot for its next goal gets nowhere either.
    let walked =
        length(walker.samples([stop.time, stop.time + walker.second / 2.0]).map(|it| it.at));
    (has_walked && walked < THRESHOLDS.standing * walker.speed * walker.second / 2.0)
        .then_some(stop.time)
}

/// Whether its position keeps changing, however little, while nobody touches it. A body that is driven
/// against a collider is pushed out again on every step.
fn trembles(walker: &TrackedAgent, stall: &Stall, context: &TripContext) -> bool {
    let seconds = (1..=THRESHOLDS.lasting_seconds as u32).map(|second| {
        [second, second + 1].map(|second| stall.span[0] + f64::from(second) * walker.second)
    });
    let moves_alone = |span: &[f64; 2]| {
        walker.samples(*span).any(|sample| sample.at != walker.at(span[0]))
            && !context.near(walker, span[0]).iter().any(Neighbour::touches)
    };
    seconds.filter(|span| span[1] <= stall.span[1]).filter(moves_alone).count() >= 3
}

/// A body that hits something slides on along its face. So the velocity that it loses at its last sharp
/// turn points at what it hit, and this says whether the level has nothing there.
fn has_glanced_off_nothing(walker: &TrackedAgent, stall: &Stall, context: &TripContext) -> bool {
    let ground = context.grounds.at(stall.span[0]);
    let Some((turn, [before, after])) = last_turn(walker, stall) else { return false };
    let towards = |wall: Position| (wall - turn.at).normalize_or_zero();
    let normal = before.reject_from_normalized(after).normalize_or_zero();
    let reach = largest_collider(walker) + walker.width / 2.0;
    let walls = || ground.walls_round(turn.at).take_while(|wall| wall.distance(turn.at) <= reach);
    // A path turns sharply too, round a corner that lies between its two legs.
    let is_round_corner = walls().next().is_some_and(|wall| {
        let side = before.perp_dot(after).signum();
        [before, after].iter().all(|leg| side * leg.perp_dot(towards(wall)) > THRESHOLDS.ahead)
    });
    ground.has_walls()
        && !is_round_corner
        && !is_just_off_mesh(walker, stall, ground)
        && !is_touching(walker, stall, ground)
        && !walls().any(|wall| towards(wall).dot(normal) > THRESHOLDS.facing)
        && !context.has_company(walker, turn.time)
}

/// The sharp turn that a short, straight slide to a stop starts with, and the directions before and after it.
fn last_turn(walker: &TrackedAgent, stall: &Stall) -> Option<(Sample, [DVec2; 2])> {
    let rest = stall.span[1].min(stall.span[0] + 2.0 * THRESHOLDS.stall_seconds * walker.second);
    let since = stall.trip.span[0].max(stall.span[0] - THRESHOLDS.lasting_seconds * walker.second);
    let points = walker.points([since, rest], walker.width / 16.0);
    let end = points.last()?.at;
    let mut back = points.iter().rev().filter(|it| it.at.distance(end) >= walker.width / 8.0);
    let after = (end - back.next()?.at).try_normalize()?;
    let is_on_slide = |point: &&Sample| {
        let way = end - point.at;
        way.perp_dot(after).abs() <= walker.width / 32.0 + 0.06 * way.length()
    };
    let turn = *back.take_while(is_on_slide).last()?;
    let before = walker.heading([since, turn.time])?;
    let step = Slowing::step(walker);
    let [coming, going] = [-step, step].map(|by| (walker.at(turn.time + by) - turn.at) / by);
    let is_sharp = before.dot(after).abs() <= THRESHOLDS.sharp_turn
        && coming.distance(going) >= THRESHOLDS.jolt * walker.speed;
    (is_sharp && turn.at.distance(end) <= THRESHOLDS.longest_slide * walker.width)
        .then_some((turn, [before, after]))
}

/// How an agent loses its speed.
struct Slowing {
    /// Half a step apart, from when it stands back to when it last went at speed.
    ticks: Vec<f64>,
    has_jolt: bool,
}

impl Slowing {
    /// A stop between two samples is spread over so many half steps.
    const AT_ONCE: usize = 4;

    /// The ticks over which a velocity is measured.
    fn step(walker: &TrackedAgent) -> f64 {
        (THRESHOLDS.jolt_seconds * walker.second).max(walker.way.interval())
    }

    fn of(walker: &TrackedAgent, [since, tick]: [f64; 2]) -> Self {
        let step = Self::step(walker);
        let velocity = |tick: f64| (walker.at(tick + step) - walker.at(tick)) / step;
        let back = (0..).map(|steps| tick - f64::from(steps) * step / 2.0);
        let first = since.max(tick - THRESHOLDS.lasting_seconds * walker.second);
        let mut ticks = Vec::from_iter(back.take_while(|&tick| tick >= first));
        let fastest = ticks.iter().map(|&tick| velocity(tick).length()).fold(0.0, f64::max);
        let cruise = fastest.min(walker.speed);
        let slow =
            ticks.iter().take_while(|&&tick| velocity(tick).length() < 0.85 * cruise).count();
        let is_jolt =
            |&it: &f64| velocity(it).distance(velocity(it + step)) >= THRESHOLDS.jolt * cruise;
        let has_jolt = ticks.iter().take(slow + 2).any(is_jolt);
        ticks.truncate(slow);
        Self { ticks, has_jolt }
    }
}

/// Whether it jitters across the way that it came, as along the face of something. One that
/// overshoots a waypoint jitters along that way.
pub(super) fn is_shaking(walker: &TrackedAgent, stall: &Stall) -> bool {
    let Some(approach) = approach(walker, stall) else { return false };
    let (mut along, mut across, mut before) = (0.0, 0.0, None);
    for sample in walker.samples(stall.span) {
        let step = before.replace(sample.at).map_or(DVec2::ZERO, |before| sample.at - before);
        (along, across) =
            (along + step.dot(approach).abs(), across + step.perp_dot(approach).abs());
    }
    jitters(walker, stall) && across > 0.5 * along
}

fn jitters(walker: &TrackedAgent, stall: &Stall) -> bool {
    let walked = length(walker.samples(stall.span).map(|sample| sample.at));
    walked >= THRESHOLDS.standing * walker.speed * (stall.span[1] - stall.span[0])
}

/// Whether its very body is on a wall. A path keeps further off than that.
fn is_touching(walker: &TrackedAgent, stall: &Stall, ground: &Ground) -> bool {
    walker.is_radius_known && (ground.clearance(stall.at) / walker.radius - 1.0).abs() <= 0.04
}

fn is_just_off_mesh(walker: &TrackedAgent, stall: &Stall, ground: &Ground) -> bool {
    ground.is_inset
        && ground.is_in_wall(stall.at)
        && (0.05..=1.5).contains(&(ground.clearance(stall.at) / walker.width))
}

fn is_snagged(walker: &TrackedAgent, stall: &Stall, ground: &Ground) -> bool {
    is_touching(walker, stall, ground) && jitters(walker, stall)
}

/// The direction in which it went before anything near the stop turned it aside.
fn approach(walker: &TrackedAgent, stall: &Stall) -> Option<DVec2> {
    let points = walker.points([stall.trip.span[0], stall.span[0]], walker.width / 2.0);
    let mut before = points.iter().rev().filter(|it| it.at.distance(stall.at) >= walker.width);
    (before.next()?.at - before.next()?.at).try_normalize()
}

fn largest_collider(walker: &TrackedAgent) -> f64 {
    walker.radius * THRESHOLDS.collider[usize::from(!walker.is_radius_known)]
}

/// The wall that holds an agent. Its collider may be larger than its radius, but then it has never
/// been much nearer to a wall than it is now.
pub(super) fn wall_against(
    walker: &TrackedAgent,
    stall: &Stall,
    stop: Stop,
    ground: &Ground,
) -> Option<Cause> {
    let (here, width) = (stall.at, walker.width);
    let inset = if ground.is_inset { walker.radius } else { 0.0 };
    let clearance = ground.walls_round(here).next()?.distance(here);
    let so_far = walker.points([walker.way.span[0] + walker.second, stall.span[0]], width / 2.0);
    let least = so_far.iter().map(|point| ground.clearance(point.at)).fold(clearance, f64::min);
    let largest = (largest_collider(walker) - inset).min(1.25 * least);
    let reach = (1.15 * walker.radius - inset).max(largest) + 0.1 * width;

    // Only a real wall stops one that has walked off a navigation mesh, wherever the mesh's edge lies.
    let is_off_mesh = is_just_off_mesh(walker, stall, ground);
    let reach = if is_off_mesh { reach.max(1.01 * clearance) } else { reach };
    let corners = ground.corners_within(here, reach + width);
    if let [first, second, ..] = corners[..]
        && second.distance(here) <= reach.min(clearance + 0.2 * width)
        && (first - here).dot(second - here) < 0.5 * clearance * clearance
        && ground.clearance(first.midpoint(second)) >= 0.4 * first.distance(second)
        && !ground.is_in_wall(first.midpoint(second))
    {
        let hundredths = (100.0 * (first.distance(second) + 2.0 * inset)).round() as u32;
        return Some(Cause::Gap { hundredths });
    }
    // A wall that it goes along cannot stop it dead.
    let headings = [stall.heading(walker), approach(walker, stall)];
    let is_on_corner = is_touching(walker, stall, ground)
        && corners.first().is_some_and(|it| it.distance(here) <= 1.001 * clearance);
    let is_beside =
        stop == Stop::Slid || is_off_mesh || is_on_corner || is_snagged(walker, stall, ground);
    // One that is pressed against a real wall has left the navigation mesh, whose edge is then behind it.
    let outwards = if ground.is_inset && ground.is_in_wall(here) { -1.0 } else { 1.0 };
    let is_ahead = |wall: &Position| {
        let side = ((*wall - here) * outwards).try_normalize().filter(|_| !is_beside);
        side.is_none_or(|side| headings.iter().flatten().any(|heading| heading.dot(side) > 0.25))
    };
    let wall =
        ground.walls_round(here).take_while(|it| it.distance(here) <= reach).find(is_ahead)?;
    let cell = |at: Position| {
        let beside = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
            .map(|by| at + DVec2::from(by) * 0.01);
        let within = beside.into_iter().find(|&point| ground.is_in_wall(point));
        Cell::containing(walker.on_sheet(within.unwrap_or(at)))
    };
    Some(match corners.iter().find(|corner| corner.distance(here) <= clearance.hypot(width)) {
        Some(&corner) => Cause::Corner { wall: cell(corner) },
        None => Cause::Wall { wall: cell(wall) },
    })
}

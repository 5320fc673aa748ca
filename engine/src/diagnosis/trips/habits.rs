//! Stops and drops that happen all over a level, and that agents get over. They show how a game works,
//! so they are no fault of any one place.

use super::TripContext;
use super::doors::FOLLOWED;
use super::fault::TripFault;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use crate::diagnosis::{Cause, Evidence, Found, Habit, Jam, JamKind, Landing, Stop};
use crate::maze::Tick;
use crate::playback::RecordingPlayback;

/// A fault that may be a habit.
struct Sign {
    fault: usize,
    /// How far from its goal the agent stops, how long it pauses, or how far it drops.
    length: f64,
    /// Whether nothing bad comes of it.
    is_harmless: bool,
}

/// Marks each fault that is like the harmless ones in several other places. If the game has the habit,
/// it gives the length up to which a fault is a case of it.
pub(super) fn mark(habit: Habit, faults: &mut [TripFault], context: &TripContext) -> Option<f64> {
    let sign = |(index, fault): (usize, &TripFault)| {
        let (length, is_harmless) = match habit {
            Habit::StopsShort => stop_short(fault, context),
            Habit::Pauses => pause(fault, context),
            Habit::Drops => drop(fault, context),
        }?;
        Some(Sign { fault: index, length, is_harmless })
    };
    let mut signs = Vec::from_iter(faults.iter().enumerate().filter_map(sign));
    signs.sort_by(|a, b| b.length.total_cmp(&a.length));
    let longest = THRESHOLDS.habit_margin * usual_length(habit, &signs, faults)?;
    for sign in signs.iter().filter(|sign| sign.length <= longest) {
        let fault = &mut faults[sign.fault];
        (fault.habit, fault.is_possible) = (Some((habit, sign.length)), true);
    }
    Some(longest)
}

/// The length that harmless signs reach in enough different places. They come longest first.
fn usual_length(habit: Habit, signs: &[Sign], faults: &[TripFault]) -> Option<f64> {
    let mut places = Vec::<&TripFault>::new();
    for sign in signs.iter().filter(|sign| sign.is_harmless) {
        let fault = &faults[sign.fault];
        let reach = THRESHOLDS.one_place * fault.width;
        let is_same = |other: &&TripFault| {
            let goals = other.sketch.goal.zip(fault.sketch.goal);
            other.at.separation(fault.at) <= 2.0 * reach
                || goals.is_some_and(|(a, b)| f64::from(a.distance(b)) <= reach)
        };
        // A red light is in one place.
        if habit == Habit::Pauses || !places.iter().any(is_same) {
            places.push(fault);
        }
        if places.len() == THRESHOLDS.habit_places {
            return Some(sign.length);
        }
    }
    None
}

/// A worker stops at the side of a building, and an archer within range of its target. Their goal is
/// the middle of that, and a game that sends nothing more cannot say that they are there.
fn stop_short(fault: &TripFault, context: &TripContext) -> Option<(f64, bool)> {
    let (playback, [start, end]) = (context.playback, fault.victims[0].span);
    let details = playback.maze.recording()?.recording.details();
    let can_say = playback.recording_stats.intents.can_say_rest()
        || details.has_stopping_distances
        || details.has_navigation_state
        || details.has_paths;
    let walker = TrackedAgent::new(playback, fault.victims[0].track);
    let (here, goal) = (walker.at(start), walker.goal_at(start).filter(|_| !can_say)?);
    let ground = context.grounds.at(start);
    let is_by_itself = match (fault.kind, fault.cause) {
        (JamKind::Unreachable, cause) => cause == Cause::GoalInWall,
        (JamKind::Stuck, Cause::WrongFloor) => false,
        (JamKind::Stuck, _) => ground.is_in_wall(goal) || ground.is_clear([here, goal]),
        _ => false,
    };
    let distance = here.distance(goal);
    let speed = walker.speed.max(playback.recording_stats.crowd.usual_speed);
    let is_caught = fault.cause.is_contact();
    let is_at_another =
        || context.neighbours.near_place(goal, &walker, start, walker.width).next().is_some();
    (is_by_itself && distance <= THRESHOLDS.range_seconds * walker.second * speed).then(|| {
        (distance, !is_caught && (walker.stats.goes_on_after(end as Tick) || is_at_another()))
    })
}

/// One that waits for its turn stands quite still, and touches nothing. So it is not caught on a wall
/// that it happens to stand beside.
fn pause(fault: &TripFault, context: &TripContext) -> Option<(f64, bool)> {
    const LOOKS: u32 = 40;
    let Evidence::Halt { stop, .. } = fault.evidence else { return None };
    let (first, ground) = (fault.victims[0], context.grounds.at(fault.victims[0].span[0]));
    let walker = TrackedAgent::new(context.playback, first.track);
    let [start, end] = first.span;
    let at = |look: u32| walker.at(start + (end - start) * f64::from(look) / f64::from(LOOKS));
    let still = (0..LOOKS).filter(|&look| at(look).distance(at(look + 1)) <= 1e-3 * walker.width);
    let is_still = stop == Stop::Braked || 4 * still.count() >= 3 * LOOKS as usize;
    let is_clear_of_walls = ground.is_inset || ground.clearance(fault.at) > 1.1 * walker.radius;
    let is_by_itself = !matches!(
        stop,
        Stop::Held | Stop::Faded | Stop::PathEnded | Stop::WentIdle | Stop::Slid | Stop::Glanced
    );
    let is_caught = fault.cause.is_contact();
    let is_harmless = fault.is_possible && !is_caught && walker.stats.goes_on_after(end as Tick);
    (fault.habit.is_none() && is_still && is_clear_of_walls && is_by_itself)
        .then_some((end - start, is_harmless))
}

/// Without a mesh, nothing says which ledges agents are meant to jump from.
fn drop(fault: &TripFault, context: &TripContext) -> Option<(f64, bool)> {
    let Evidence::Drop { height, landing } = fault.evidence else { return None };
    let has_mesh = context.grounds.at(fault.span()[0]).relief().is_some();
    (!has_mesh && landing != Landing::Never).then_some((height.into(), landing == Landing::Unknown))
}

/// Makes one finding of each habit, at the place where it takes the most time.
pub(super) fn gathered(findings: Vec<(Found, Option<(Habit, f64)>)>) -> Vec<Found> {
    let mut others = Vec::new();
    let mut habits = Vec::new();
    for (found, habit) in findings {
        match habit {
            Some((habit, length)) => habits.push((habit, length as f32, found)),
            None => others.push(found),
        }
    }
    habits.sort_by_key(|(habit, _, found)| (*habit, found.jam.ticks_lost));
    while let Some((habit, mut most, mut first)) = habits.pop() {
        let mut places = 1;
        while let Some((_, length, Found { jam, agents })) = habits.pop_if(|it| it.0 == habit) {
            (places, most) = (places + 1, most.max(length));
            first.agents.extend(agents);
            first.jam.start_tick = first.jam.start_tick.min(jam.start_tick);
            first.jam.end_tick = first.jam.end_tick.max(jam.end_tick);
            first.jam.ticks_lost += jam.ticks_lost;
            first.jam.times += jam.times;
        }
        if places > 1 {
            first.jam.agents = first.agents.len() as u32;
            first.jam.evidence = Evidence::Habit { habit, places, most };
            if habit != Habit::Drops {
                (first.jam.kind, first.jam.cause) = (JamKind::Stuck, Cause::StoppedShort);
            }
        }
        others.push(first);
    }
    others
}

/// Whether most agents in a jam are within some range of their goals when they are nearest to it.
pub(super) fn is_near_goals(
    jam: &Jam,
    tracks: &[u32],
    range: f64,
    playback: &RecordingPlayback,
) -> bool {
    let at = jam.position_in(&playback.maze);
    let is_near_goal = |&track: &u32| {
        let walker = TrackedAgent::new(playback, track);
        let points = walker.points([jam.start_tick.into(), jam.end_tick.into()], walker.width);
        let nearest =
            points.iter().min_by(|a, b| a.at.separation(at).total_cmp(&b.at.separation(at)))?;
        Some(walker.goal_at(nearest.time)?.distance(nearest.at) <= range)
    };
    let followed = tracks.iter().step_by(tracks.len().div_ceil(FOLLOWED).max(1));
    let told = Vec::from_iter(followed.filter_map(is_near_goal));
    2 * told.iter().filter(|&&is_near| is_near).count() > told.len()
}

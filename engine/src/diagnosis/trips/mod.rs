//! Judges each trip of a recording: one agent and one goal, until it arrives, rests, vanishes or gets
//! another.
//!
//! The jam finder sees what agents do to each other. This sees what goes wrong for one agent, from its
//! whole track and the level's own shortest way.

mod breaches;
mod door_queues;
mod doors;
mod falls;
mod fault;
mod habits;
mod halt;
mod jumps;
mod loops;
mod neighbours;
mod passages;
mod piles;
mod plugs;
mod review;
mod routes;
mod shared_goals;
mod stages;
mod stalls;
mod stops;
mod tally;
mod thresholds;
mod tracked_agent;
mod turns;

use fault::TripFault;
use glam::DVec2;
use neighbours::{Neighbour, Neighbours};
use passages::WalkedPassages;
use rayon::prelude::*;
use shared_goals::SharedGoals;
use stages::TripStage;
use stalls::Stall;
pub use tally::{Trip, TripCounts, TripEnd};
use tracked_agent::TrackedAgent;

use crate::diagnosis::Habit;
use crate::geometry::Position;
use crate::ground::Grounds;
use crate::maze::Tick;
use crate::playback::{Intent, RecordingPlayback};
use crate::recording::Activity;

/// What has been made of a whole recording.
pub(crate) struct TripAnalysis {
    faults: Vec<TripFault>,
    door_queues: Vec<door_queues::DoorQueue>,
    /// Each track's stalls away from its goal.
    stalls: Vec<Vec<Stall>>,
    /// How far from their goals this game's agents stop, if they have that habit.
    working_range: Option<f64>,
    /// For each track, whether it ever has a goal that moves.
    pursues: Vec<bool>,
    shared_goals: SharedGoals,
    /// In the order of their agents, and then of time.
    trips: Vec<Trip>,
}

/// What each trip is judged against.
struct TripContext<'a> {
    playback: &'a RecordingPlayback,
    grounds: &'a Grounds,
    neighbours: Neighbours<'a>,
    passages: WalkedPassages<'a>,
    /// Whether the ground has every way that agents can take.
    is_whole: bool,
    shared_goals: &'a SharedGoals,
    /// Where each agent first is.
    starts: Vec<Position>,
    /// Whether this game's agents go idle on their way to a goal, and then go on to it.
    idles_on_the_way: bool,
    arrivals: stops::Arrivals,
}

impl TripAnalysis {
    pub fn of(playback: &RecordingPlayback) -> Self {
        let walkers = || {
            (0..playback.recording_stats.track_stats.len() as u32)
                .map(|it| TrackedAgent::new(playback, it))
        };
        let stages = Vec::from_iter(walkers().map(|walker| stages::of(&walker)));
        let shared_goals = SharedGoals::new(playback, &stages);
        let pauses = |pair: &[TripStage]| {
            pair[0].activity == Some(Activity::Idles)
                && pair[0].ticks() >= playback.recording_stats.crowd.ticks_a_second
                && pair[1].keeps_goal
                && matches!(pair[1].intent, Intent::Goal)
        };
        let context = TripContext {
            arrivals: stops::Arrivals::of(walkers().zip(&stages)),
            playback,
            grounds: playback.grounds(),
            neighbours: Neighbours::new(playback),
            passages: WalkedPassages::new(playback),
            is_whole: playback.grounds().is_whole(),
            shared_goals: &shared_goals,
            starts: walkers().map(|walker| walker.at(0.0)).collect(),
            idles_on_the_way: stages.iter().any(|stages| stages.windows(2).any(pauses)),
        };

        let judge_track = |(track, stages): (usize, &Vec<TripStage>)| {
            let mut faults = Vec::new();
            let stalls =
                judge(&TrackedAgent::new(playback, track as u32), stages, &context, &mut faults);
            (faults, stalls)
        };
        let tracks = stages.par_iter().enumerate().with_min_len(playback.growth.items_a_job(1));
        let (own_faults, stalls): (Vec<_>, Vec<_>) = tracks.map(judge_track).unzip();
        let door_queues = door_queues::of(&stages, &context);
        let mut faults = shared_goals.faults(&context);
        faults.extend(own_faults.into_iter().flatten());
        faults.extend(piles::faults(stalls.concat(), &context));
        jumps::excuse_portals(&mut faults);
        habits::mark(Habit::Drops, &mut faults, &context);
        let working_range = habits::mark(Habit::StopsShort, &mut faults, &context);
        habits::mark(Habit::Pauses, &mut faults, &context);
        if context.is_misplaced() {
            faults.iter_mut().for_each(|fault| fault.is_possible = true);
        }
        let mut faults = fault::merged(faults);
        let trips = tally::trips(&stages, &stalls, &context);
        if trips.len() >= thresholds::THRESHOLDS.hitch_trips {
            fault::excuse_hitches(&mut faults, playback);
        }
        let pursues = stages.iter().map(|own| own.iter().any(|stage| stage.goal_moves)).collect();
        Self { faults, door_queues, stalls, working_range, pursues, shared_goals, trips }
    }
}

/// Adds the faults that one agent's track shows by itself. Gives the stalls that they leave unexplained.
fn judge(
    walker: &TrackedAgent,
    stages: &[TripStage],
    context: &TripContext,
    faults: &mut Vec<TripFault>,
) -> Vec<Stall> {
    if walker.is_player() {
        return Vec::new();
    }
    let (descents, mut jumps) = (falls::of(walker), jumps::of(walker));
    // One that falls has first left the floor, and may pass a ledge on its way down.
    let is_of_a_fall = |fault: &TripFault| {
        let [start, end] = fault.span();
        descents.iter().any(|it| start <= it.bottom.time && it.edge.time <= end + walker.second)
    };
    let mut breaches = breaches::faults(walker, &jumps, stages, context);
    breaches.retain(|breach| !is_of_a_fall(breach));
    let falls =
        Vec::from_iter(descents.iter().filter_map(|&it| falls::fault(walker, it, stages, context)));
    let mut stalls = stalls::of(walker, stages);
    stalls.retain(|stall| {
        let explains = |fault: &TripFault| {
            !fault.is_possible
                && fault.span()[0] <= stall.span[1]
                && stall.span[1] <= fault.span()[1] + 1.0
        };
        let has_climbed =
            walker.at(stall.span[0]).height_gap(walker.at(stall.span[1])) > walker.headroom();
        !has_climbed
            && !context.is_at_rest(walker, stall)
            && !breaches.iter().chain(&falls).any(explains)
    });
    let breaks = Vec::from_iter(
        jumps.iter().map(|jump| jump[0].time).chain(descents.iter().map(|it| it.edge.time)),
    );
    let unbroken = stages
        .iter()
        .filter(|trip| !breaks.iter().any(|time| (trip.span[0]..trip.span[1]).contains(time)));
    faults.extend(unbroken.flat_map(|trip| routes::faults(walker, trip, context)));
    // The fall is the fault, and not that the game then puts the agent back.
    jumps.retain(|jump| {
        !descents.iter().any(|it| (it.edge.time..=it.bottom.time).contains(&jump[0].time))
    });
    faults.extend(jumps.iter().filter_map(|&it| jumps::fault(walker, it, stages, context)));
    faults.extend(breaches.into_iter().chain(falls));
    stalls
}

impl TripContext<'_> {
    /// Those in sight who are near enough to hold an agent up, nearest first.
    fn near(&self, walker: &TrackedAgent, tick: f64) -> Vec<Neighbour> {
        self.neighbours.round(walker, tick, self.grounds.at(tick))
    }

    /// Works on every core, a part at a time, so that the results are never all in memory.
    fn map_in_order<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> R + Sync,
    ) -> impl Iterator<Item = R> {
        let least = self.playback.growth.items_a_job(1);
        let part = move |part: &[T]| part.par_iter().with_min_len(least).map(&work).collect();
        items.chunks(256).flat_map::<Vec<R>, _>(part)
    }

    /// Whether most agents start outside the level, as they do if the recording has the wrong scale.
    fn is_misplaced(&self) -> bool {
        let maze = &self.playback.maze;
        let size = DVec2::new(maze.size().width().into(), maze.size().height().into());
        let margin = f64::from(maze.spawn_margin() + 1);
        let is_outside = |start: &&Position| {
            start.plan.min_element() < -margin || (start.plan - size).max_element() > margin
        };
        maze.placed_mesh().is_none()
            && 2 * self.starts.iter().filter(is_outside).count() > self.starts.len()
    }

    fn has_company(&self, walker: &TrackedAgent, tick: f64) -> bool {
        self.neighbours.in_sight(walker, tick, self.grounds.at(tick)).next().is_some()
    }

    /// Near its goal an agent has arrived, unless its game says that it has not and it touches a wall.
    fn is_at_rest(&self, walker: &TrackedAgent, stall: &Stall) -> bool {
        let is_caught = !stall.is_idle
            && stall.trip.activity == Some(Activity::Travels)
            && self.playback.recording_stats.intents.can_say_rest()
            && stall.goal(walker).is_some_and(|goal| {
                goal.distance(stall.at) > walker.reach(stall.span[0]) / 2.0
                    && !self.shared_goals.is_in_crowd(goal, walker, stall.span[0])
            })
            && self.grounds.at(stall.span[0]).clearance(stall.at) <= 1.05 * walker.radius;
        // One whose path ended at its goal has arrived, wherever it has been pushed since.
        let has_finished = || {
            walker.way.detail(stall.span[1] as Tick, |details| details.is_finished) == Some(true)
                && !stall.trip.goal_moves
                && walker
                    .points([stall.trip.span[0], stall.span[0]], walker.width / 2.0)
                    .iter()
                    .any(|point| self.has_arrived(walker, &stall.trip, point.time))
        };
        // A game that takes the goal away from one at a building's side counts that as there.
        let is_let_go = || {
            let ground = self.grounds.at(stall.span[0]);
            stall.is_idle
                && walker.goal_at(stall.span[0] + walker.second).is_none()
                && stall
                    .trip
                    .goal
                    .is_some_and(|goal| walker.is_at_side_of(goal, stall.span[0], ground))
        };
        !is_caught && stall.span.iter().any(|&tick| self.has_arrived(walker, &stall.trip, tick))
            || is_let_go()
            || has_finished()
    }

    fn has_arrived(&self, walker: &TrackedAgent, trip: &TripStage, tick: f64) -> bool {
        // The goal of the tick on which a trip ends is the next one's.
        let goal = if trip.goal_moves && tick < trip.span[1] {
            walker.goal_at(tick).or(trip.goal)
        } else {
            trip.goal
        };
        let (ground, here) = (self.grounds.at(tick), walker.at(tick));
        match goal {
            Some(goal) => {
                walker.is_at(goal, tick, ground)
                    || self.shared_goals.is_in_crowd(goal, walker, tick)
                        && ground.is_clear([here, goal])
            }
            None => trip.intent == Intent::Exit && self.playback.is_at_exit(walker.index, here),
        }
    }
}

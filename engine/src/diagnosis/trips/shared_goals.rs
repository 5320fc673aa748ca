//! Many agents that are sent to one point. They cannot all stand on it.

use std::collections::BTreeMap;

use super::TripContext;
use super::fault::{TripFault, Victim, way_taken};
use super::stages::TripStage;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::{TrackedAgent, length};
use crate::diagnosis::{Cause, Evidence, JamKind};
use crate::geometry::Position;
use crate::maze::Tick;
use crate::playback::RecordingPlayback;
use crate::recording::Activity;

/// With fewer who do not settle, it is they who have a fault and not the goal.
const FEWEST: usize = 3;

#[derive(Default)]
struct Shared {
    /// Each track with its trip there.
    trips: Vec<(u32, TripStage)>,
    agents: usize,
    /// Whether any of them gets there.
    is_reached: bool,
    /// Whether the game takes the goal from one that does, so that the others are still on their way.
    is_cleared: bool,
}

pub(super) struct SharedGoals {
    /// Goals within a square of this side are one.
    side: f64,
    goals: BTreeMap<[i64; 3], Shared>,
}

impl SharedGoals {
    pub fn new(playback: &RecordingPlayback, stages: &[Vec<TripStage>]) -> Self {
        let side = f64::from(playback.recording_stats.crowd.body).max(0.1) / 2.0;
        let mut all = Self { side, goals: BTreeMap::new() };
        for (track, stages) in (0..).zip(stages) {
            let walker = TrackedAgent::new(playback, track);
            for (index, trip) in stages.iter().enumerate().filter(|stage| stage.1.is_trip()) {
                let Some(goal) = trip.goal else { continue };
                let shared = all.goals.entry(all.key(goal)).or_default();
                shared.agents += usize::from(shared.trips.last().is_none_or(|it| it.0 != track));
                shared.trips.push((track, *trip));
                let reach = walker.reach(trip.span[1]);
                shared.is_cleared |= walker.at(trip.span[1]).distance(goal) <= reach
                    && stages
                        .get(index + 1)
                        .is_some_and(|next| next.is_last && next.goal.is_none());
                shared.is_reached = shared.is_reached
                    || walker.samples(trip.span).any(|sample| {
                        sample.at.distance(goal) <= reach
                            && walker.rise_to(goal, sample.time).is_none()
                    });
            }
        }
        all
    }

    fn key(&self, goal: Position) -> [i64; 3] {
        (goal.plan.extend(goal.height / 4.0) / self.side).round().as_i64vec3().into()
    }

    /// How far from a goal the crowd that shares it reaches.
    fn range(&self, goal: Position, walker: &TrackedAgent) -> Option<f64> {
        let shared = self.goals.get(&self.key(goal)).filter(|it| it.agents > 1 && it.is_reached)?;
        Some(
            walker.width
                * (THRESHOLDS.arrival + THRESHOLDS.crowd_spread * (shared.agents as f64).sqrt()),
        )
    }

    /// Whether an agent is as near a goal as it can expect to get among those who share it.
    pub fn is_in_crowd(&self, goal: Position, walker: &TrackedAgent, tick: f64) -> bool {
        self.range(goal, walker).is_some_and(|range| walker.at(tick).distance(goal) <= range)
            && walker.rise_to(goal, tick).is_none()
    }

    pub fn faults(&self, context: &TripContext) -> Vec<TripFault> {
        let crowds = self.goals.values().filter(|shared| shared.agents >= FEWEST);
        crowds.flat_map(|shared| self.unsettled(shared, context)).collect()
    }

    /// Those who take turns at a goal leave it one by one. A crowd that never settles is there together
    /// until its order ends, unless each must push its way to the very spot.
    fn unsettled(&self, shared: &Shared, context: &TripContext) -> Vec<TripFault> {
        let milling = shared.trips.iter().filter_map(|(track, trip)| {
            let walker = TrackedAgent::new(context.playback, *track);
            let (span, pace) = self.milling(&walker, trip, context)?;
            let is_plain = pace >= THRESHOLDS.milling[1] || self.still_wants_on(trip, context);
            Some((Victim::of(&walker, span), pace, trip.goal?, is_plain))
        });
        let mut milling = Vec::from_iter(milling);
        milling.sort_by(|a, b| a.0.span[1].total_cmp(&b.0.span[1]));
        let second = context.playback.recording_stats.crowd.ticks_a_second;
        let has_to_jostle = |&(victim, pace, ..): &(Victim, f64, Position, bool)| {
            let walker = TrackedAgent::new(context.playback, victim.track);
            pace >= THRESHOLDS.milling[1] && needs_the_very_spot(&walker, victim.span[0])
        };
        let crowds = milling.chunk_by(|a, b| {
            b.0.span[1] - a.0.span[1] <= second / 2.0
                || b.0.span[0] < a.0.span[1] && has_to_jostle(a) && has_to_jostle(b)
        });
        let fault = |crowd: &[(Victim, f64, Position, bool)]| {
            let (victim, _, goal, _) = *crowd.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
            let walker = TrackedAgent::new(context.playback, victim.track);
            let pace = (crowd.iter().map(|it| it.1).sum::<f64>() / crowd.len() as f64) as f32;
            let what = (JamKind::Blocked, Cause::SharedGoal, Evidence::Milling { pace });
            let mut fault = TripFault::new(&walker, what, goal, victim.span);
            fault.victims.extend(crowd.iter().map(|it| it.0).filter(|it| it.track != victim.track));
            fault.is_possible = crowd.iter().filter(|it| it.3).count() < FEWEST;
            fault.worst_tick = victim.span[1] - second;
            fault.sketch.taken = way_taken(&walker, victim.span);
            fault.sketch.goal = Some(walker.on_sheet(goal));
            Some(fault)
        };
        crowds.filter(|crowd| crowd.len() >= FEWEST).filter_map(fault).collect()
    }

    /// For one that does not settle, its time in the crowd and its pace at the end of that.
    fn milling(
        &self,
        walker: &TrackedAgent,
        trip: &TripStage,
        context: &TripContext,
    ) -> Option<([f64; 2], f64)> {
        let goal = trip.fixed_goal().filter(|_| {
            trip.activity != Some(Activity::Roams) || needs_the_very_spot(walker, trip.span[0])
        })?;
        let (range, end) = (self.range(goal, walker)?, trip.span[1]);
        let outside = walker.samples(trip.span).filter(|sample| sample.at.distance(goal) > range);
        let since = outside.last().map_or(trip.span[0], |sample| sample.time);
        let watched = (end - since) / 2.0;
        let is_through = trip.is_last && end < f64::from(context.playback.end) - walker.second;
        if watched < 0.75 * THRESHOLDS.settling_seconds * walker.second || is_through {
            return None;
        }
        let steps = (8.0 * watched / walker.second) as u32;
        let lately =
            (0..=steps).map(|step| walker.at(end - watched * f64::from(step) / f64::from(steps)));
        let walked = length(lately);
        let gain = walker.at(end - watched).distance(goal) - walker.at(end).distance(goal);
        let pace = walked / (watched * walker.speed);
        let is_held = context.grounds.at(end).is_clear([walker.at(end), goal])
            && gain < (walked / 2.0).max(walker.width / 2.0);
        (is_held && (pace >= THRESHOLDS.milling[0] || self.still_wants_on(trip, context)))
            .then_some(([since, end], pace))
    }

    /// Whether a game that says when an agent has arrived never says so of this one.
    fn still_wants_on(&self, trip: &TripStage, context: &TripContext) -> bool {
        let shared = trip.goal.and_then(|goal| self.goals.get(&self.key(goal)));
        let by_state = trip.activity == Some(Activity::Travels)
            && context.playback.recording_stats.intents.can_say_rest();
        trip.is_last && (by_state || shared.is_some_and(|shared| shared.is_cleared))
    }
}

/// Whether its stopping distance is so small that two agents cannot be within it together.
fn needs_the_very_spot(walker: &TrackedAgent, tick: f64) -> bool {
    walker
        .way
        .stopping_distance(tick.ceil() as Tick)
        .is_some_and(|stated| f64::from(stated) < walker.radius)
}

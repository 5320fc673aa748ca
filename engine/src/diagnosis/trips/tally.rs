//! How each trip ends.

use glam::Vec2;

use super::stages::TripStage;
use super::stalls::Stall;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use super::{TripAnalysis, TripContext};
use crate::diagnosis::{Jam, JamKind};
use crate::maze::Tick;
use crate::playback::{Intent, TrackEnd};
use crate::recording::Activity;
use crate::sim::{AgentId, Frame, Status};

/// How a trip ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TripEnd {
    /// The agent gets to its goal, or as near as the crowd there lets it.
    Arrived,
    /// It gets no further, and a finding says why.
    Failed,
    /// It rests, vanishes or gets another goal before it is there.
    Interrupted,
    /// The run ends first.
    UnderWay,
}

/// One agent on its way to one goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    /// Whose it is.
    pub agent: AgentId,
    /// Its first and last tick.
    pub ticks: [Tick; 2],
    /// Where its goal last was, in cells, if the recording says.
    pub goal: Option<Vec2>,
    /// How it ends.
    pub end: TripEnd,
}

/// How many trips end in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TripCounts {
    /// See [`TripEnd::Arrived`].
    pub arrived: u32,
    /// See [`TripEnd::Failed`].
    pub failed: u32,
    /// See [`TripEnd::Interrupted`].
    pub interrupted: u32,
    /// See [`TripEnd::UnderWay`].
    pub under_way: u32,
}

impl TripCounts {
    pub fn of(trips: &[Trip]) -> Self {
        let count = |end| trips.iter().filter(|trip| trip.end == end).count() as u32;
        Self {
            arrived: count(TripEnd::Arrived),
            failed: count(TripEnd::Failed),
            interrupted: count(TripEnd::Interrupted),
            under_way: count(TripEnd::UnderWay),
        }
    }

    /// A simulated agent makes one trip. `has_failed` says whether it is in a jam that is a fault.
    pub(crate) fn of_simulation(frame: &Frame, has_failed: impl Fn(AgentId) -> bool) -> Self {
        let (tally, agents) = (frame.tally, || frame.agents.iter());
        let parked = agents().filter(|agent| agent.status == Status::Parked).count() as u32;
        let is_held = |status| !matches!(status, Status::Parked | Status::Frozen | Status::Leaving);
        let failed = agents().filter(|it| is_held(it.status) && has_failed(it.id)).count() as u32;
        Self {
            arrived: tally.exited + parked,
            failed,
            interrupted: tally.killed + tally.removed,
            under_way: tally.remaining().saturating_sub(parked + failed),
        }
    }
}

impl Jam {
    /// Whether those who are in it when it ends do not get where they are going.
    pub(crate) fn stops_agents(&self) -> bool {
        use JamKind::*;
        !self.is_possible
            && !matches!(self.kind, Queue | SlowLeader | Overlap | LongRoute | Teleport)
    }
}

/// A trip that has not arrived is never [`TripEnd::Failed`] here, since that takes the findings.
pub(super) fn trips(
    stages: &[Vec<TripStage>],
    stalls: &[Vec<Stall>],
    context: &TripContext,
) -> Vec<Trip> {
    let mut trips = Vec::new();
    for (track, stages) in (0..).zip(stages) {
        let walker = TrackedAgent::new(context.playback, track);
        let is_ordered = |stage: &TripStage| {
            stalls[track as usize]
                .iter()
                .any(|stall| stall.is_idle && stall.trip.span == stage.span)
        };
        let has_aim = |stage: &&TripStage| {
            matches!(stage.intent, Intent::Goal | Intent::Exit | Intent::Move) || is_ordered(stage)
        };
        let walks = stages
            .iter()
            .filter(has_aim)
            .filter(|_| walker.stats.ending != TrackEnd::Frozen && !walker.is_player());
        // An order that is taken back at once is no trip.
        let least = THRESHOLDS.repath_seconds / 4.0 * walker.second;
        for stage in walks.filter(|stage| stage.ticks() > if stage.is_last { 0.0 } else { least }) {
            let has_left = stage.is_last && walker.stats.ending == TrackEnd::Exits;
            let next = stages.get(stages.partition_point(|other| other.span[0] < stage.span[1]));
            let is_done = next.is_some_and(|next| match next.activity {
                Some(Activity::Works) => next.keeps_goal,
                activity => activity == Some(Activity::Idles) && stage.intent == Intent::Move,
            });
            let ends = [stage.span[1], stage.span[1] - walker.way.interval()];
            let is_at_side =
                |goal| walker.is_at_side_of(goal, ends[0], context.grounds.at(ends[1]));
            let end = if ends.into_iter().any(|tick| context.has_arrived(&walker, stage, tick))
                || stage.intent == Intent::Exit && has_left
                || !stage.is_last && stage.goal.is_some_and(is_at_side)
                || is_done && stage.intent != Intent::Exit
            {
                TripEnd::Arrived
            } else if stage.is_last && walker.stats.ending == TrackEnd::Stays {
                TripEnd::UnderWay
            } else {
                TripEnd::Interrupted
            };
            let (ticks, goal) = (stage.span.map(|it| it.round() as Tick), stage.goal);
            trips.push(Trip {
                agent: walker.stats.id,
                ticks,
                goal: goal.map(|it| walker.on_sheet(it)),
                end,
            });
        }
    }
    trips
}

impl TripAnalysis {
    /// The trips that have begun by a tick. `has_failed` says whether an agent is in a jam that stops
    /// it at some tick.
    pub fn trips(&self, tick: Tick, has_failed: impl Fn(AgentId, Tick) -> bool) -> Vec<Trip> {
        let so_far = |&trip: &Trip| {
            let last = trip.ticks[1].min(tick);
            let end = match trip.end {
                TripEnd::Arrived if last == trip.ticks[1] => TripEnd::Arrived,
                _ if has_failed(trip.agent, last) => TripEnd::Failed,
                _ if last < trip.ticks[1] => TripEnd::UnderWay,
                end => end,
            };
            Trip { ticks: [trip.ticks[0], last], end, ..trip }
        };
        self.trips.iter().filter(|trip| trip.ticks[0] <= tick).map(so_far).collect()
    }
}

//! Cuts an agent's stay wherever what it wants changes. Each stage in which it wants to go is a trip.

use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use crate::geometry::Position;
use crate::playback::Intent;
use crate::recording::{Activity, Details};

#[derive(Clone, Copy, Debug)]
pub(super) struct TripStage {
    pub span: [f64; 2],
    pub activity: Option<Activity>,
    /// With the goal that it had last.
    pub intent: Intent,
    /// It can have one while it rests.
    pub goal: Option<Position>,
    /// Whether the goal is the one of the stage before.
    pub keeps_goal: bool,
    pub goal_moves: bool,
    pub is_last: bool,
}

impl TripStage {
    pub fn is_trip(&self) -> bool {
        self.intent != Intent::Rest
    }

    pub fn fixed_goal(&self) -> Option<Position> {
        self.goal.filter(|_| !self.goal_moves)
    }

    pub fn ticks(&self) -> f64 {
        self.span[1] - self.span[0]
    }
}

/// There is at least one.
pub(super) fn of(walker: &TrackedAgent) -> Vec<TripStage> {
    let (intents, [first, last]) = (&walker.playback.recording_stats.intents, walker.way.span);
    let read =
        |details: &Details, tick| (intents.activity(details), walker.way.goal_in(details, tick));
    let mut changes = walker.way.changes(read);
    if changes.is_empty() {
        changes.push((first, (None, None)));
    }
    let is_repath = |index: usize| {
        let ((tick, (activity, goal)), next) = (changes[index], changes.get(index + 1));
        let ends = next.map_or(last, |next| next.0);
        let is_brief = ends - tick <= THRESHOLDS.repath_seconds * walker.second;
        goal.is_none() && is_brief && index > 0 && changes[index - 1].1.0 == activity
    };
    let changes =
        Vec::from_iter((0..changes.len()).filter(|&it| !is_repath(it)).map(|it| changes[it]));
    let mut moves = Vec::from_iter(changes.iter().map(|&(tick, (_, goal))| (tick, goal)));
    moves.dedup_by_key(|change| change.1.map(|goal| goal.plan));

    let (mut stages, mut origin) = (Vec::<TripStage>::new(), None);
    for (tick, (activity, goal)) in changes {
        let keeps_goal = stages.last().is_some_and(|stage| match (stage.goal, goal) {
            (Some(old), Some(new)) => is_same_goal([old, new], tick, &moves, walker),
            (old, new) => old == new,
        });
        let intent = intents.of(activity, goal.is_some());
        let is_on_its_way = |activity| matches!(activity, None | Some(Activity::Travels));
        let goes_on = |before| {
            before == activity || goal.is_some() && is_on_its_way(before) && is_on_its_way(activity)
        };
        match stages.last_mut().filter(|stage| keeps_goal && goes_on(stage.activity)) {
            Some(stage) => {
                (stage.goal, stage.intent, stage.activity) = (goal, intent, activity);
                let drift = origin.zip(goal).map_or(0.0, |(a, b): (Position, _)| a.distance(b));
                stage.goal_moves |= drift > walker.width;
            }
            None => {
                let span = [if stages.is_empty() { first } else { tick }, last];
                if let Some(before) = stages.last_mut() {
                    (before.span[1], before.is_last) = (tick, false);
                }
                let (goal_moves, is_last) = (false, true);
                stages.push(TripStage {
                    span,
                    activity,
                    intent,
                    goal,
                    keeps_goal,
                    goal_moves,
                    is_last,
                });
                origin = goal;
            }
        }
    }
    stages
}

/// A goal that moves is sent again and again, each time a little further on.
fn is_same_goal(
    [old, new]: [Position; 2],
    tick: f64,
    moves: &[(f64, Option<Position>)],
    walker: &TrackedAgent,
) -> bool {
    let (step, often) = (old.distance(new), THRESHOLDS.goal_update_seconds * walker.second);
    let at = moves.partition_point(|change| change.0 < tick);
    let beside = [at.checked_sub(1), Some(at + 1)].into_iter().flatten();
    let intervals = beside.filter_map(|at| moves.get(at)).map(|change| (change.0 - tick).abs());
    // One that is stuck shows no speed of its own.
    let speed = walker.speed.max(THRESHOLDS.walking_pace * walker.width / walker.second);
    let could_be_walked = |ticks: f64| ticks <= often && step <= walker.width + 2.0 * speed * ticks;
    let is_level = old.height_gap(new) <= walker.headroom() + step
        || old.plan == new.plan && !walker.has_goal_heights(tick);
    is_level && (step <= walker.width / 2.0 || intervals.into_iter().any(could_be_walked))
}

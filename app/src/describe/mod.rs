//! The engine's findings in words, the same in the window and on the command line.

mod advice;
mod changes;
mod comparison;
mod defence;
mod engines;
mod evidence;
mod fixes;
mod gauges;
mod grid;
mod horde;
mod jams;
mod lint;
mod navmesh;
mod routing;
mod rules;
mod sweeps;
mod table;
mod terms;
mod values;
mod world;

pub use advice::advice;
pub use changes::{finding_changes, findings_counted, recurrence};
pub use comparison::{Comparison, RunFigures};
pub use defence::{defence_headlines, defence_tables};
pub use evidence::jam_evidence;
pub use fixes::{RunEnd, fix, fix_gain, fix_side_effects, headline, no_fix};
pub use gauges::{gauge, gauge_series, gauge_title};
pub use grid::{rule, verdict};
pub use horde::stage;
pub use jams::{
    breakpoint, cohort, hit, jam_cost, jam_kind, jam_sentence, jam_title, score, trip_end, trips,
};
use jamscope_engine::maze::{Maze, Model};
use jamscope_engine::run::{Explanation, Outcome};
use jamscope_engine::sim::{AgentView, CurrentGoal, GoalKind, Status};
pub use lint::*;
pub use navmesh::{
    OBSTACLE_KINDS, bytes, change, duration, invalidation, obstacle, path_status, point,
};
pub use routing::{STEERINGS, route_time};
pub use rules::{
    feature, feature_kind, link_time, route_length, routes_compared, tower_effect, zone,
};
pub use sweeps::{SAME_FOR_EVERY_SEED, depends_on_seed, spread, sweep_tables};
pub use table::Table;
pub use terms::Terms;
pub use values::{
    capitalised, cells, count, decimal, or_dash, percent, seconds, sentence, short, shortened,
    signed, state, thousands,
};
pub use world::{
    METRICS, ago, beyond, biome, crossing, destination, discovery, filters, finding, finding_kind,
    findings, instruction, keys_on, kind_name, lock, map_kind, overlap, play_into, progress, room,
    room_state, routes_through, sort_keys, verdicts, worst_on,
};

use crate::link::Surplus;

pub const IN_WHOLE_CELLS: &str =
    "Its positions are whole cells, so each agent is put in the middle of its cell.";
pub const IN_SOURCE_UNITS: &str =
    "It seems to be in the level's own units, and is scaled to match.";

/// What moves the agents.
pub fn model(maze: &Maze) -> String {
    let settings = maze.settings();
    match settings.model {
        _ if maze.recording().is_some() => "recording".into(),
        Model::Grid => format!("grid, {} planner", settings.planner.name()),
        model => format!("{}, {} steering", model.name(), settings.steering.name()),
    }
}

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Detouring => "Detouring",
        Status::Stalled => "Waiting",
        Status::Unreachable => "Unreachable",
        Status::Frozen => "Frozen",
        Status::Leaving => "Leaving",
        Status::Parked => "At rest",
        Status::Oscillating => "Oscillating",
        Status::Circling => "Circling",
        Status::OnLink => "On a link",
        Status::Moving => "Moving",
    }
}

pub fn surplus(Surplus { files, bytes: freed, total_bytes }: &Surplus) -> String {
    let [total, freed] = [total_bytes, freed].map(|&own| bytes(own as usize));
    format!(
        "Your takes fill {total} of the disk, {freed} of it in the oldest {}.",
        count(files.len() as u64, "take")
    )
}

pub fn outcome(outcome: Option<Outcome>, maze: &Maze) -> String {
    let terms = Terms::of(maze);
    match outcome {
        Some(Outcome::Cleared(tick)) => format!("Clears at {}", terms.moment(tick)),
        Some(Outcome::AtRest(tick)) => format!("At rest from {}", terms.moment(tick)),
        Some(Outcome::Stuck(tick)) => format!("Stuck from {}", terms.moment(tick)),
        Some(Outcome::Ended(tick)) => format!("Ends at {}", terms.moment(tick)),
        None if maze.is_endless() => "Goes on, since nobody is meant to leave".into(),
        None => "Has not cleared".into(),
    }
}

/// Why the agent does what it does: what the rules ask of it, and then what its model makes of that.
pub fn reasons(
    agent: &AgentView,
    decision: Option<&Explanation>,
    current_goal: Option<&CurrentGoal>,
) -> String {
    let mut sentences =
        current_goal.map_or(Vec::new(), |current_goal| rules::current_goal(agent, current_goal));
    let is_all =
        !sentences.is_empty() && matches!(agent.status, Status::Parked | Status::Unreachable);
    // To its model, whatever it heads for is an exit.
    let has_other_goal = current_goal.is_some_and(|current_goal| {
        current_goal.heading != GoalKind::Exit || current_goal.link.is_some()
    });
    let in_its_words =
        |text: String| if has_other_goal { text.replace("an exit", "its goal") } else { text };
    sentences.extend(decision.filter(|_| !is_all).map(explanation).map(in_its_words));
    sentences.join(" ")
}

fn explanation(explanation: &Explanation) -> String {
    if let Some(gap) = explanation.gap() {
        return routing::gap(gap);
    }
    let what_it_does = (explanation.grid().map(grid::decision))
        .or_else(|| explanation.horde().map(horde::motion))
        .or_else(|| explanation.navmesh().map(navmesh::navigation));
    let why_this_way = explanation.choice().and_then(routing::choice);
    Vec::from_iter(why_this_way.into_iter().chain(what_it_does)).join(" ")
}

const UNREACHABLE: &str = "No exit of its group can be reached from here.";
const FROZEN: &str = "It is frozen, and never moves.";
const LEAVING: &str = "It has reached an exit, and leaves.";

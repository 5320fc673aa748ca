//! The engine's findings in words, the same in the window and on the command line.

mod grid;
mod horde;
mod jams;
mod navmesh;
mod values;
mod world;

use jamscope_engine::{
    maze::{Model, Settings},
    run::Explanation,
    sim::Status,
};

pub use grid::{rule, verdict};
pub use horde::stage;
pub use jams::{jam_cost, jam_time, jam_title};
pub use navmesh::{bytes, change, duration, invalidation, path_status, point};
pub use values::{
    capitalised, cells, count, decimal, or_dash, percent, seconds, sentence, short, shortened,
    signed, thousands,
};
pub use world::{
    FILTERS, METRICS, SORT_KEYS, ago, beyond, biome, destination, discovery, instruction, map_kind,
    progress, room, room_state,
};

pub fn model(settings: &Settings) -> String {
    match settings.model {
        Model::Grid => format!("grid, {} planner", settings.planner.name()),
        model => model.name().to_owned(),
    }
}

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Detouring => "Detouring",
        Status::Stalled => "Stalled",
        Status::Unreachable => "Unreachable",
        Status::Frozen => "Frozen",
        Status::Leaving => "Leaving",
        Status::Parked => "At its target",
        _ => "Moving",
    }
}

/// Why the agent does what it does, in a sentence or two.
pub fn explanation(explanation: &Explanation) -> String {
    explanation
        .grid()
        .map(grid::decision)
        .or_else(|| explanation.horde().map(horde::motion))
        .or_else(|| explanation.navmesh().map(navmesh::navigation))
        .unwrap_or_default()
}

const UNREACHABLE: &str = "No exit of its group can be reached from here.";
const FROZEN: &str = "It is frozen, and never moves.";
const LEAVING: &str = "It has reached an exit, and leaves.";

//! The engine, through its public API.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod allocation;
mod arbitrary;
mod bad_input;
mod bodies;
mod cases;
mod causes;
mod data;
mod diagnosis;
mod edits;
mod exact_paths;
mod files;
mod fixing;
mod horde_crowd;
mod horde_walls;
mod imports;
mod layering;
mod literal_reference;
mod navmesh_agents;
mod navmesh_data;
mod navmesh_paths;
mod navmesh_support;
mod pinned;
mod planner;
mod planted;
mod properties;
mod renumbering;
mod repairs;
mod reports;
mod rules;
mod rules_files;
mod rules_properties;
mod sketches;
mod spawners;
mod spreading;
mod support;
mod symptoms;
mod timeline;
mod version_1;
mod version_2;
mod world_check;
mod world_editing;
mod world_files;
mod world_guidance;
mod world_properties;

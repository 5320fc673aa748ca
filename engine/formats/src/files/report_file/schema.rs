//! Version 1 of the file, apart from the engine's types so that those can change and it cannot.

use std::collections::BTreeMap;

use jamscope_engine::sim;
use jamscope_world as world;
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use crate::files::ron_file::mirror;

pub const VERSION: u64 = 1;

pub type Pair<T> = [[T; 2]; 2];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Report", deny_unknown_fields)]
pub struct ReportFile<'a> {
    pub version: u64,
    pub title: String,
    pub tick: u32,
    pub hash: String,
    pub rules: u32,
    pub view: ViewEntry,
    /// Every numeric setting as it was in force, chosen or not.
    pub settings: BTreeMap<String, f64>,
    /// Each is a whole file, with its own version.
    #[serde(borrow)]
    pub maze: Option<&'a RawValue>,
    #[serde(borrow)]
    pub world: Option<&'a RawValue>,
    /// Spawned, exited, queued and scheduled.
    pub tally: Option<[u32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub removed: Option<u32>,
    /// Killed and leaked, where any agent has health.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fates: Option<[u32; 2]>,
    pub agents: Vec<AgentEntry>,
    #[serde(skip_serializing)]
    pub checksum: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "View", deny_unknown_fields)]
pub struct ViewEntry {
    pub note: String,
    pub arrows: Vec<Pair<f32>>,
    pub layers: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub opacities: BTreeMap<String, u8>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub side_by_side: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub storeys: Option<(u32, [f32; 2])>,
    pub area: Option<Pair<f32>>,
    pub agent: Option<u32>,
    pub group: u16,
    pub probe: Option<Pair<f64>>,
    /// Centre, zoom and angles.
    pub camera: Option<([f32; 3], f32, [f32; 2])>,
    pub fog: Fog,
    pub selected: Option<(u32, Option<u32>)>,
    pub minimap: Option<u32>,
}

/// Id, group, position, next position, radius, status, progress and blocker.
pub type AgentEntry = (u32, u16, [f32; 2], [f32; 2], f32, Status, f32, Option<u32>);

mirror!(sim::Status {
    Moving,
    Detouring,
    Stalled,
    Unreachable,
    Frozen,
    Leaving,
    Parked,
    Oscillating,
    Circling,
    OnLink
});
mirror!(world::Fog { On, Lifted });

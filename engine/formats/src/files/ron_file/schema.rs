//! The file, apart from the engine's types so that those can change and it cannot.
//!
//! Each version is the one before with more fields, so one set of structs reads them all.

use jamscope_engine::maze::{self, Number};
use serde::{Deserialize, Serialize};

use super::breakpoints::{BreakpointEntry, MuteEntry};
use super::features::{
    BarricadeEntry, FeatureEntry, FeatureKind, LinkEntry, TargetEntry, ZoneEntry,
};
use super::links::{RecordingEntry, SourceEntry, UnderlayEntry};
use super::mesh::MeshEntry;
use super::towers::{DefenceEntry, TowerEntry};

pub const VERSION: u64 = 3;

pub type CellEntry = (i32, i32);

/// Declares the file, with an optional field for each numeric setting.
macro_rules! maze_file {
    ($($field:ident: $number:ident,)+) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(rename = "Maze", deny_unknown_fields)]
        pub struct MazeFile {
            pub version: u64,
            #[serde(default, skip_serializing_if = "String::is_empty")]
            pub name: String,
            pub rows: Vec<String>,
            #[serde(default)]
            pub model: Model,
            #[serde(default)]
            pub planner: Planner,
            /// Since version 2.
            pub steering: Option<Steering>,
            #[serde(default)]
            pub seed: u64,
            #[serde(default, skip_serializing_if = "std::ops::Not::not")]
            pub exit_row: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            pub spawn_margin: Option<NumberText>,
            $(
                #[serde(skip_serializing_if = "Option::is_none")]
                $field: Option<NumberText>,
            )+
            /// A version 2 file may have it. It is passed over, since no edit is put off.
            #[serde(rename = "replan_ms", skip_serializing)]
            _replan_ms: Option<NumberText>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub groups: Vec<GroupEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub frozen: Vec<CellEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub spawners: Vec<SpawnerEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub obstacles: Vec<ObstacleEntry>,
            /// Since version 2.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub towers: Vec<TowerEntry>,
            /// Since version 2.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub zones: Vec<ZoneEntry>,
            /// Since version 2.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub links: Vec<LinkEntry>,
            /// Since version 2.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub barricades: Vec<BarricadeEntry>,
            /// Since version 2.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub targets: Vec<TargetEntry>,
            /// Since version 2.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub maze_defence: Option<DefenceEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub edits: Vec<EditEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub gauges: Vec<GaugeEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub locked: Vec<AreaEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub regions: Vec<RegionEntry>,
            #[serde(skip_serializing_if = "Option::is_none")]
            pub source: Option<SourceEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub redrawn: Vec<AreaEntry>,
            #[serde(skip_serializing_if = "Option::is_none")]
            pub underlay: Option<UnderlayEntry>,
            #[serde(skip_serializing_if = "Option::is_none")]
            pub recording: Option<RecordingEntry>,
            /// Since version 2.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub breakpoints: Vec<BreakpointEntry>,
            /// Since version 3.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub muted: Vec<MuteEntry>,
            /// Since version 2.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub pinned: Option<Box<MazeFile>>,
            /// Since version 2.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub mesh: Option<MeshEntry>,
        }

        impl MazeFile {
            pub fn figure(&mut self, number: Number) -> &mut Option<NumberText> {
                match number {
                    $(Number::$number => &mut self.$field,)+
                }
            }
        }
    };
}

maze_file! {
    tick_ms: TickMs,
    duration_ms: DurationMs,
    lookahead: Lookahead,
    detour_radius: DetourRadius,
    radius: Radius,
    cell_metres: CellMetres,
    wait_window_ms: WaitWindowMs,
    wait_fraction: WaitFraction,
    passing: Passing,
    headway: Headway,
    pressure_push: PressurePush,
    pressure_threshold: PressureThreshold,
    personal_space: PersonalSpace,
    soft_separation: SoftSeparation,
    hard_passes: HardPasses,
    max_wall_push: MaxWallPush,
    wall_samples: WallSamples,
    max_substep: MaxSubstep,
    patience_ms: PatienceMs,
    paths_per_tick: PathsPerTick,
    path_cache: PathCache,
}

/// A number that is written without a fraction when it has none.
#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub struct NumberText(pub f64);

impl Serialize for NumberText {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i32;
        if f64::from(whole) == self.0 {
            whole.serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Group", deny_unknown_fields)]
pub struct GroupEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<NumberText>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<NumberText>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exits: Vec<CellEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub agents: Vec<CellEntry>,
    /// These three since version 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<NumberText>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checkpoints: Vec<CellEntry>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub loops: bool,
    /// Since version 3.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<NumberText>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Spawner", deny_unknown_fields)]
pub struct SpawnerEntry {
    pub at: CellEntry,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<(u64, u64)>,
    pub waves: Option<Vec<WaveEntry>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Wave", deny_unknown_fields)]
pub struct WaveEntry {
    #[serde(default)]
    pub group: u16,
    pub count: u32,
    pub interval_ms: Option<u32>,
    #[serde(default)]
    pub start_ms: u32,
    /// Since version 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep_alive: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Obstacle", deny_unknown_fields)]
pub struct ObstacleEntry {
    pub id: String,
    pub kind: ObstacleKind,
    pub footprint: Vec<(f64, f64)>,
    pub height: Option<NumberText>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub passable: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Edit", deny_unknown_fields)]
pub struct EditEntry {
    pub tick: u32,
    pub change: ChangeEntry,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Change")]
pub enum ChangeEntry {
    Wall(i32, i32),
    Floor(i32, i32),
    Appear(String),
    Vanish(String),
    Move(String, f64, f64),
    Target {
        agent: u32,
        at: (f64, f64),
        #[serde(skip_serializing_if = "Option::is_none")]
        heading: Option<f64>,
    },
    Release(u32),
    /// These since version 2.
    Add(FeatureEntry),
    Remove(FeatureKind, i32, i32),
    Withdraw(u32),
}

#[derive(Serialize, Deserialize)]
pub enum GaugeEntry {
    Line([f64; 2], [f64; 2]),
    Box([f64; 2], [f64; 2]),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Area", deny_unknown_fields)]
pub struct AreaEntry {
    pub at: CellEntry,
    pub size: Option<(u16, u16)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Region", deny_unknown_fields)]
pub struct RegionEntry {
    pub name: String,
    pub at: CellEntry,
}

/// Declares the file's copy of an engine enum, with conversions both ways.
macro_rules! mirror {
    ($(#[$attribute:meta])* $module:ident::$name:ident { $($(#[$marker:meta])* $variant:ident),+ }) => {
        #[derive(Clone, Copy, Serialize, Deserialize)]
        $(#[$attribute])*
        pub enum $name {
            $($(#[$marker])* $variant),+
        }

        impl From<$name> for $module::$name {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant => Self::$variant),+
                }
            }
        }

        impl From<$module::$name> for $name {
            fn from(value: $module::$name) -> Self {
                match value {
                    $($module::$name::$variant => Self::$variant),+
                }
            }
        }
    };
}

pub(crate) use mirror;

mirror!(
    #[derive(Default)]
    maze::Model {
        #[default]
        Grid,
        Horde,
        Navmesh
    }
);
mirror!(
    #[derive(Default)]
    maze::Planner {
        #[default]
        Settled,
        Literal
    }
);
mirror!(maze::Steering { Spread, Shortest });
mirror!(maze::ObstacleKind { Wall, Pillar, CentralObstacle, ArenaBoundary });

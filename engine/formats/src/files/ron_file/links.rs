//! The entries for what a maze has from other files: its source, its underlay and its recording.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path};

use jamscope_engine::level::mesh::Up;
use jamscope_engine::maze::{self, CellSize, Choices, MazeError, Source, Underlay};
use jamscope_engine::recording::{self, Activity, Columns, Height, Placement, Preamble, Recorded};
use serde::{Deserialize, Serialize};

use super::{FileFault, mirror};
use crate::recordings::packed;

mirror!(maze::Role {
    Exit,
    Spawner,
    Ignored,
    Wall,
    Tower,
    Zone,
    Checkpoint,
    Link,
    Barricade,
    Target
});
mirror!(recording::TimeUnit { Ticks, Seconds, Milliseconds });

#[derive(Serialize, Deserialize)]
#[serde(rename = "Source", deny_unknown_fields)]
pub struct SourceEntry {
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    walls: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    roles: BTreeMap<String, Role>,
    units_per_cell: Option<[f64; 2]>,
    #[serde(default)]
    origin: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    axes: Option<Axes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell_size: Option<CellSizeEntry>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
struct CellSizeEntry(CellSize);

impl TryFrom<f64> for CellSizeEntry {
    type Error = MazeError;

    fn try_from(units: f64) -> Result<Self, MazeError> {
        CellSize::new(units).map(Self)
    }
}

impl From<CellSizeEntry> for f64 {
    fn from(entry: CellSizeEntry) -> Self {
        entry.0.units()
    }
}

type Axes = [[f64; 2]; 2];

fn unless_upright(axes: Axes) -> Option<Axes> {
    (axes != Source::UPRIGHT).then_some(axes)
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Underlay", deny_unknown_fields)]
pub struct UnderlayEntry {
    path: String,
    area: [[f64; 2]; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Recording", deny_unknown_fields)]
pub struct RecordingEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    scale: f64,
    offset: [f64; 2],
    flip_y: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    axes: Option<Axes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fps: Option<f64>,
    /// Since version 3, where it has a height: the axis that is up, and the name of its column.
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<(UpEntry, String)>,
    /// Time, id, x and y.
    columns: [String; 4],
    /// Since version 3: the optional columns that the user has named.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    optional_columns: BTreeMap<String, String>,
    time_unit: TimeUnit,
    #[serde(skip_serializing_if = "Option::is_none")]
    stated_fps: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metres_per_unit: Option<f64>,
    /// Since version 3: the states that the user has said do or do not rest.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    rests: BTreeMap<String, bool>,
    bytes: u64,
    data: String,
    /// What its game sent beside the rows: the data, and its bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    extras: Option<(String, u64)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum UpEntry {
    X,
    Y,
    Z,
}

/// Writes a path with forward slashes, so that the file opens on every system.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

impl From<&Source> for SourceEntry {
    fn from(source: &Source) -> Self {
        let Choices { level, walls, roles, cell_size, .. } = source.choices.clone();
        Self {
            path: portable(&source.path),
            level,
            walls: walls.iter().map(ToString::to_string).collect(),
            roles: roles.into_iter().map(|(name, role)| (name, role.into())).collect(),
            units_per_cell: Some(source.units_per_cell),
            origin: source.origin,
            axes: unless_upright(source.axes),
            cell_size: cell_size.map(CellSizeEntry),
        }
    }
}

impl From<SourceEntry> for Source {
    fn from(entry: SourceEntry) -> Self {
        let choices = Choices {
            level: entry.level,
            walls: entry.walls.iter().flat_map(|wall| wall.parse()).collect(),
            roles: entry.roles.into_iter().map(|(name, role)| (name, role.into())).collect(),
            cell_size: entry.cell_size.map(|size| size.0),
            ..Choices::default()
        };
        Self {
            path: entry.path.into(),
            choices,
            units_per_cell: entry.units_per_cell.unwrap_or([1.0; 2]),
            origin: entry.origin,
            axes: entry.axes.unwrap_or(Self::UPRIGHT),
        }
    }
}

impl From<&Underlay> for UnderlayEntry {
    fn from(underlay: &Underlay) -> Self {
        Self { path: portable(&underlay.path), area: underlay.area }
    }
}

impl From<UnderlayEntry> for Underlay {
    fn from(entry: UnderlayEntry) -> Self {
        Self::new(entry.path, entry.area)
    }
}

impl From<&Recorded> for RecordingEntry {
    fn from(recorded: &Recorded) -> Self {
        let Placement { scale, offset, up, flip_y, axes, fps } = recorded.placement;
        let Preamble { mut columns, fps: stated_fps, metres_per_unit, height, mut height_column } =
            recorded.recording.preamble.clone();
        if (up == Up::Y) != (height.up() == Up::Y) {
            std::mem::swap(&mut columns.y, &mut height_column);
        }
        let up = [UpEntry::X, UpEntry::Y, UpEntry::Z][up as usize];
        let (data, bytes) = packed::pack(&recorded.recording);
        Self {
            path: recorded.path.as_deref().map(portable),
            scale,
            offset,
            flip_y,
            axes: unless_upright(axes),
            fps,
            height: height_column.map(|name| (up, name)),
            columns: [columns.time.map(|time| time.0), columns.id, columns.x, columns.y]
                .map(Option::unwrap_or_default),
            optional_columns: columns.optional,
            time_unit: recorded.recording.time_unit().into(),
            stated_fps,
            metres_per_unit,
            rests: recorded
                .activities
                .iter()
                .map(|(it, does)| (it.to_string(), does.stands()))
                .collect(),
            bytes,
            data,
            extras: packed::pack_extras(&recorded.recording),
        }
    }
}

impl RecordingEntry {
    pub fn read(self) -> Result<Recorded, FileFault> {
        let Self { scale, offset, flip_y, fps, .. } = self;
        if !self.stated_fps.iter().chain(&self.metres_per_unit).all(|value| value.is_finite()) {
            return Err(FileFault::new("the recording has a number that is not finite"));
        }
        let [time, id, x, y] = self.columns.map(Some);
        let columns = Columns {
            time: time.map(|name| (name, self.time_unit.into())),
            id,
            x,
            y,
            optional: self.optional_columns,
        };
        let height = self
            .height
            .as_ref()
            .map_or(Height::None, |&(up, _)| Height::Chosen([Up::X, Up::Y, Up::Z][up as usize]));
        let height_column = self.height.map(|(_, name)| name);
        let preamble = Preamble {
            columns,
            fps: self.stated_fps,
            metres_per_unit: self.metres_per_unit,
            height,
            height_column,
        };
        let recording = packed::unpack(&self.data, self.bytes, preamble).map_err(FileFault::new)?;
        let extras = self.extras.map(|(data, bytes)| packed::unpack_extras(&data, bytes));
        let recording =
            recording.with_extras(extras.transpose().map_err(FileFault::new)?.unwrap_or_default());
        Ok(Recorded {
            placement: Placement {
                scale,
                offset,
                up: height.up(),
                flip_y,
                axes: self.axes.unwrap_or(Source::UPRIGHT),
                fps,
            },
            activities: self
                .rests
                .into_iter()
                .map(|(it, rests)| (it.into(), Activity::chosen(rests)))
                .collect(),
            ..Recorded::new(recording, self.path.map(Into::into))
        })
    }
}

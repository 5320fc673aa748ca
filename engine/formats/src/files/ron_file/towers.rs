//! The entries for towers, and for what else a Maze Defence line holds.

use jamscope_engine::geometry::{Cell, Size};
use jamscope_engine::maze::{self, DefenceTiles, Tower};
use serde::{Deserialize, Serialize};

use super::PathStep::Field;
use super::schema::NumberText;
use super::{CellEntry, FileFault, mirror, within};

mirror!(maze::Aim { Nearest, First });

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tower", deny_unknown_fields)]
pub struct TowerEntry {
    at: CellEntry,
    size: Option<(u64, u64)>,
    range: NumberText,
    damage: Option<NumberText>,
    interval_ms: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    aim: Option<Aim>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "MazeDefence", deny_unknown_fields)]
pub struct DefenceEntry {
    pub cells_per_tile: u32,
    pub tile_length: f32,
}

impl From<&Tower> for TowerEntry {
    fn from(&Tower { at, size, range, damage, interval_ms, aim }: &Tower) -> Self {
        Self {
            at: (at.x, at.y),
            size: Some((size.width().into(), size.height().into())),
            range: NumberText(range),
            damage: Some(NumberText(damage)),
            interval_ms: Some(interval_ms),
            aim: (aim != maze::Aim::default()).then(|| aim.into()),
        }
    }
}

impl TowerEntry {
    pub fn read(self) -> Result<Tower, FileFault> {
        let plain = Tower::new(Cell::new(self.at.0, self.at.1), self.range.0);
        let (width, height) = self.size.unwrap_or((1, 1));
        Ok(Tower {
            size: within(&[Field("size")], Size::new(width, height))?,
            damage: self.damage.map_or(plain.damage, |damage| damage.0),
            interval_ms: self.interval_ms.unwrap_or(plain.interval_ms),
            aim: self.aim.map_or(plain.aim, Into::into),
            ..plain
        })
    }
}

impl From<DefenceTiles> for DefenceEntry {
    fn from(DefenceTiles { cells_per_tile, tile_length }: DefenceTiles) -> Self {
        Self { cells_per_tile, tile_length }
    }
}

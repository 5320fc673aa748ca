//! A layer that an editor has exported as CSV: Tiled's tile ids, or LDtk's IntGrid values.

use std::collections::BTreeSet;

use jamscope_engine::geometry::{Grid, Size};
use jamscope_engine::maze::{Tile, WallSource};

use super::WallCandidate;
use super::job::ImportJob;
use super::level::ImportedLevel;
use super::offer::Guess;
use super::words::Meaning;
use crate::error::counted;
use crate::table::{Row, TextTable, number};
use crate::{FileError, ParseError};

/// Tiled's, for a cell with no tile. Its other negative ids have flip flags in their top bits.
const NO_TILE: i32 = -1;
const WITHOUT_FLAGS: i32 = 0x0fff_ffff;
const MOST_VALUES: usize = 64;

pub struct IdGrid {
    size: Size,
    ids: Vec<i32>,
    /// LDtk ends every row but the last with a comma.
    pub is_from_ldtk: bool,
    /// The first row or field that does not fit.
    pub fault: Option<ParseError>,
}

fn id_in(field: &str) -> Option<i32> {
    let whole =
        number(field).filter(|value| value.fract() == 0.0 && value.abs() <= u32::MAX.into())?;
    let id = whole as i64 as i32;
    if id == NO_TILE { Some(id) } else { Some(id & WITHOUT_FLAGS).filter(|&own| own < 1 << 24) }
}

impl IdGrid {
    /// `None` if it has no rows of numbers, or too many.
    pub fn parse(table: TextTable) -> Option<Self> {
        let rows = table.rows().skip_while(|row| row.count_numbers() == 0).filter(Row::is_data);
        let (mut ids, mut width, mut lengths, mut fault) = (Vec::new(), None, Vec::new(), None);
        for row in rows {
            let (found, width) = (row.filled().len(), *width.get_or_insert(row.filled().len()));
            Size::new(width as u64, lengths.len() as u64 + 1).ok()?;
            if found != width {
                fault.get_or_insert_with(|| {
                    row.fault(format!(
                        "this row has {}, but the first has {width}",
                        counted(found, "cell")
                    ))
                });
            }
            for (column, field) in (1..).zip(row.filled()) {
                match id_in(field) {
                    Some(id) => ids.push(id),
                    None => {
                        _ = fault.get_or_insert_with(|| {
                            row.fault(format!(
                                "`{field:.40}` in column {column} is not a tile id or a value"
                            ))
                        })
                    }
                }
            }
            lengths.push((row.fields.len(), found));
        }
        let size = Size::new(width? as u64, lengths.len() as u64).ok()?;
        let ((last, _), above) = lengths.split_last()?;
        let is_from_ldtk = !above.is_empty()
            && above.iter().all(|&(fields, filled)| fields == last + 1 && filled < fields);
        Some(Self { size, ids, is_from_ldtk, fault })
    }

    pub fn is_from_tiled(&self) -> bool {
        self.ids.contains(&NO_TILE)
    }

    pub fn into_level(self, job: &mut ImportJob) -> Result<ImportedLevel, FileError> {
        if let Some(fault) = self.fault {
            return Err(FileError::parsing(&job.path)(fault));
        }
        let empty = if self.is_from_tiled() { NO_TILE } else { 0 };
        let values: BTreeSet<_> = self.ids.iter().copied().filter(|&id| id != empty).collect();
        let value = |id: &i32| WallSource::Value(id.to_string());
        let name = job.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (whole, inverted) =
            (WallSource::Layer(name.clone()), WallSource::Inverted(name.clone()));
        let singles = values.iter().filter(|_| values.len() <= MOST_VALUES);
        let singles = singles.map(|id| WallCandidate::choice(value(id), "value"));
        let candidates: Vec<_> =
            [WallCandidate::choice(whole.clone(), "layer")].into_iter().chain(singles).collect();
        let all = vec![whole.clone()];
        let guess = match Meaning::of(&name) {
            Meaning::Floor => Guess::Unclear(
                vec![inverted.clone()],
                "it is named as a floor, so it is unclear what the walls are",
            ),
            _ if !self.is_from_tiled() && !self.is_from_ldtk => Guess::Unclear(
                all,
                "it has numbers besides 0 and 1, so it is unclear what the walls are",
            ),
            Meaning::Unknown if empty == NO_TILE => {
                Guess::Weak(all, "in Tiled's CSV, all but -1 is a tile")
            }
            Meaning::Unknown if values.len() > 1 => {
                Guess::Weak(all, "in LDtk's CSV, all but 0 is a value")
            }
            Meaning::Unknown => Guess::Sure(all, "it has only one value"),
            _ => Guess::Sure(all, "the file is named for walls"),
        };
        let chosen = job.choose_walls(&candidates, guess)?;
        let is_wall = |id: &i32| {
            chosen.contains(if *id == empty { &inverted } else { &whole })
                || chosen.contains(&value(id))
        };
        let walls: BTreeSet<_> = values.iter().copied().chain([empty]).filter(is_wall).collect();
        job.took_walls(chosen);
        let mut ids = self.ids.iter();
        Ok(ImportedLevel::bare(Grid::from_fn(self.size, |_| {
            if ids.next().is_some_and(|id| walls.contains(id)) { Tile::Wall } else { Tile::Floor }
        })))
    }
}

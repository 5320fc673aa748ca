//! The file beside an imported world that holds its declared travel, since Jamscope writes no level file.

use std::io::Write;
use std::path::{Path, PathBuf};

use jamscope_engine::geometry::Cell;
use jamscope_world::{Lock, Travel, TravelEnd};
use serde::{Deserialize, Serialize};

use super::schema::is_default;
use super::write::{in_line, list};
use crate::files::ron_file::{self, CellEntry, FileFault};
use crate::{AtomicFile, FileError, disk, read_text};

const VERSION: u64 = 1;
const MOST_TRAVEL: usize = 1000;

#[derive(Deserialize)]
#[serde(rename = "Travel", deny_unknown_fields)]
struct TravelFile {
    #[serde(rename = "version")]
    _version: u64,
    travel: Vec<TravelEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Way", deny_unknown_fields)]
struct TravelEntry {
    name: String,
    from: EndEntry,
    to: EndEntry,
    #[serde(default, skip_serializing_if = "is_default")]
    one_way: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "End", deny_unknown_fields)]
struct EndEntry {
    map: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<CellEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    requires: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    uses: Option<String>,
}

/// Where the travel of an imported folder, `.world` or project is kept.
pub fn travel_file(import: &Path) -> PathBuf {
    if import.is_dir() {
        import.join("jamscope.travel")
    } else {
        import.with_added_extension("travel")
    }
}

pub(crate) fn is_travel_file(text: &str) -> bool {
    parse(text).is_ok()
}

/// The travel that is declared for an import. With no file there is none.
pub fn load_travel(import: &Path) -> Result<Vec<Travel>, FileError> {
    let path = travel_file(import);
    if !path.exists() {
        return Ok(Vec::new());
    }
    disk::check_is_file(&path)?;
    let text = read_text(&path)?;
    parse(&text).map_err(|fault| fault.locate(&text)).map_err(FileError::parsing(&path))
}

/// Writes the travel of an import, atomically.
pub fn save_travel(all: &[Travel], import: &Path) -> Result<(), FileError> {
    let line = |travel: &Travel| {
        let [from, to] = travel.ends.clone().map(|TravelEnd { map, at, lock }| EndEntry {
            map,
            at: at.map(|cell| (cell.x, cell.y)),
            requires: lock.requires,
            uses: lock.uses,
        });
        in_line(&TravelEntry { name: travel.name.clone(), from, to, one_way: travel.is_one_way })
    };
    let text = format!(
        "Travel(\n    version: {VERSION},\n    {},\n)\n",
        list("travel", all.iter().map(line))
    );
    AtomicFile::write(&travel_file(import), |file| file.write_all(text.as_bytes()))
}

fn parse(text: &str) -> Result<Vec<Travel>, FileFault> {
    let file: TravelFile = ron_file::deserialise(text, "travel file", VERSION)?;
    if file.travel.len() > MOST_TRAVEL {
        return Err(FileFault::new(format!("it declares more than {MOST_TRAVEL} ways")));
    }
    let end = |EndEntry { map, at, requires, uses }| TravelEnd {
        map,
        at: at.map(|(x, y)| Cell::new(x, y)),
        lock: Lock { requires, uses },
    };
    let travel = |TravelEntry { name, from, to, one_way }| Travel {
        name,
        ends: [from, to].map(end),
        is_one_way: one_way,
    };
    Ok(file.travel.into_iter().map(travel).collect())
}

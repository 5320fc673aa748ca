use std::io::Write;
use std::path::Path;

use jamscope_engine::maze::Tick;
use jamscope_world::{Atlas, MapEntry};

use crate::{AtomicFile, FileError};

const HEADER: [&str; 12] = [
    "id",
    "name",
    "biome",
    "kind",
    "status",
    "rooms",
    "explored_rooms",
    "portals",
    "connections",
    "first_visit",
    "last_visit",
    "jam_score",
];

pub(crate) fn is_header(line: &str) -> bool {
    line.starts_with(&HEADER.join(","))
}

/// Writes lines of the map table as CSV, atomically. An atlas with a check adds its findings.
pub fn save_table(atlas: Atlas, entries: &[MapEntry], path: &Path) -> Result<(), FileError> {
    AtomicFile::write(path, |file| {
        let mut csv = csv::Writer::from_writer(&mut *file);
        csv.write_record(HEADER.into_iter().chain(atlas.check().map(|_| "findings")))?;
        for entry in entries {
            let mut kinds: Vec<_> =
                atlas.findings(entry.map).iter().map(|finding| finding.kind.name()).collect();
            kinds.dedup();
            let findings = atlas.check().map(|_| kinds.join(" | "));
            csv.write_record(record(atlas, entry).into_iter().chain(findings))?;
        }
        csv.into_inner().map_err(|error| error.into_error())?.flush()
    })
}

fn record(atlas: Atlas, entry: &MapEntry) -> [String; HEADER.len()] {
    let (world, tick) = (atlas.world(), |tick: Option<Tick>| tick.map(|tick| tick.to_string()));
    let map = &world[entry.map];
    let linked: Vec<_> =
        atlas.connections(entry.map).into_iter().map(|id| world[id].key()).collect();
    [
        as_text(map.key()),
        as_text(map.name()),
        map.biome().name().into(),
        map.kind().name().into(),
        entry.discovery().name().into(),
        entry.rooms.to_string(),
        entry.explored_rooms.to_string(),
        entry.portals.to_string(),
        as_text(&linked.join(" | ")),
        tick(entry.first_visit).unwrap_or_default(),
        tick(entry.last_visit).unwrap_or_default(),
        entry.jam_score.map_or(String::new(), |ms| (f64::from(ms) / 1000.0).to_string()),
    ]
}

/// A spreadsheet would run a field that starts like a formula, and an apostrophe keeps it text. One
/// that expects semicolons or tabs starts a new field after each, quoted or not.
fn as_text(field: &str) -> String {
    let is_formula = |part: &str| {
        part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let shown =
        field.replace(|letter: char| letter.is_control() && !"\t\n".contains(letter), "\u{fffd}");
    shown
        .split_inclusive([';', '\t', '\n'])
        .flat_map(|part| [if is_formula(part) { "'" } else { "" }, part])
        .collect()
}

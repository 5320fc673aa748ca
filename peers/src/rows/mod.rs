//! A file a row.

mod diagnosis;
mod edits;
mod exact;
mod field;
mod grid;
mod horde;
mod large;
mod navmesh;
mod obstacles;
mod recording;
mod rules;
mod seek;
mod steering;
mod stroke;

use std::path::Path;

use crate::Fallible;

pub struct Row {
    pub name: &'static str,
    /// Takes the folder of public data.
    pub run: fn(&Path) -> Fallible,
}

pub const ALL: [Row; 14] = [
    Row { name: "field", run: field::run },
    Row { name: "grid", run: grid::run },
    Row { name: "horde", run: horde::run },
    Row { name: "steering", run: steering::run },
    Row { name: "diagnosis", run: diagnosis::run },
    Row { name: "recording", run: recording::run },
    Row { name: "rules", run: rules::run },
    Row { name: "navmesh", run: navmesh::run },
    Row { name: "exact", run: exact::run },
    Row { name: "edits", run: edits::run },
    Row { name: "stroke", run: stroke::run },
    Row { name: "obstacles", run: obstacles::run },
    Row { name: "seek", run: seek::run },
    Row { name: "large", run: large::run },
];

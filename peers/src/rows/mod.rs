//! A file a row.

mod diagnosis;
mod field;
mod grid;
mod horde;
mod large;
mod navmesh;
mod rules;
mod seek;
mod steering;

use std::path::Path;

use crate::Fallible;

pub struct Row {
    pub name: &'static str,
    /// Takes the folder of public data.
    pub run: fn(&Path) -> Fallible,
}

pub const ALL: [Row; 9] = [
    Row { name: "field", run: field::run },
    Row { name: "grid", run: grid::run },
    Row { name: "horde", run: horde::run },
    Row { name: "steering", run: steering::run },
    Row { name: "diagnosis", run: diagnosis::run },
    Row { name: "rules", run: rules::run },
    Row { name: "navmesh", run: navmesh::run },
    Row { name: "seek", run: seek::run },
    Row { name: "large", run: large::run },
];

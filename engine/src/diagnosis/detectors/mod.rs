//! The kinds of jam that a single agent shows, whoever waits on it: a file for each.

mod wall_breach;

use super::JamKind;
use crate::{
    jam_kind::with_jam_kinds,
    maze::Maze,
    sim::{AgentView, Frame},
};

/// Gives the agents of a frame that show its kind. Each loses the tick, at its own cell.
type Detector = for<'a> fn(&'a Frame, &Maze) -> Vec<&'a AgentView>;

macro_rules! define_detectors {
    ($($(#[$doc:meta])* $kind:ident { $($field:tt)* } $(=> $detector:ident)?;)*) => {
        pub(super) const DETECTORS: &[(JamKind, Detector)] = &[$($((JamKind::$kind, $detector::detect),)?)*];
    };
}
with_jam_kinds!(define_detectors);

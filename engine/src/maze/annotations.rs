//! What a designer sets up to look into a run, and saves with the maze. None of it changes the run.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Gauge, Mask, Maze, MazeError};
use crate::agent_id::AgentId;
use crate::geometry::Cell;
use crate::jam_kind::JamKind;

/// Each is tried on every agent at every tick.
const MOST_BREAKPOINTS: usize = 256;

/// A condition to pause on. With no agent or kind named, any will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// An agent has been waiting for this many ticks in a row.
    Waited(Option<AgentId>, u32),
    /// An agent is in a cell that it was not in the tick before.
    Enters(Option<AgentId>, Cell),
    /// A jam starts.
    JamStarts(Option<JamKind>),
}

/// A mute at a place covers the findings up to this many cells from it, since they shift from run to run.
const MUTE_REACH: u32 = 3;
/// Each is tried on every finding.
const MOST_MUTES: usize = 1000;

/// Findings that a designer does not want to hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mute {
    /// Their kind.
    pub kind: JamKind,
    /// Their place. With none, all of that kind are muted.
    pub at: Option<Cell>,
}

impl Mute {
    /// Whether it mutes a finding.
    pub fn covers(self, kind: JamKind, cell: Cell) -> bool {
        let is_near = |at: Cell| at.x.abs_diff(cell.x).max(at.y.abs_diff(cell.y)) <= MUTE_REACH;
        self.kind == kind && self.at.is_none_or(is_near)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotations {
    pub(super) name: String,
    pub(super) gauges: Vec<Gauge>,
    pub(super) locks: Mask,
    pub(super) region_names: BTreeMap<Cell, String>,
    pub(super) breakpoints: Vec<Breakpoint>,
    pub(super) mutes: Vec<Mute>,
    pub(super) pinned: Option<Arc<Maze>>,
}

impl Annotations {
    /// The findings that are left out of lists and verdicts.
    pub fn mutes(&self) -> &[Mute] {
        &self.mutes
    }

    /// Adds a mute, unless it has it already.
    pub fn add_mute(&mut self, mute: Mute) -> Result<(), MazeError> {
        if !self.mutes.contains(&mute) {
            if self.mutes.len() == MOST_MUTES {
                return Err(MazeError::TooMany { what: "mutes", limit: MOST_MUTES });
            }
            self.mutes.push(mute);
        }
        Ok(())
    }

    /// Removes every mute that covers a finding.
    pub fn unmute(&mut self, kind: JamKind, cell: Cell) {
        self.mutes.retain(|mute| !mute.covers(kind, cell));
    }

    /// The conditions that playback pauses on.
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    /// Adds a breakpoint, unless it is set already.
    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) -> Result<(), MazeError> {
        if !self.breakpoints.contains(&breakpoint) {
            if self.breakpoints.len() == MOST_BREAKPOINTS {
                return Err(MazeError::TooMany { what: "breakpoints", limit: MOST_BREAKPOINTS });
            }
            self.breakpoints.push(breakpoint);
        }
        Ok(())
    }

    /// Removes a breakpoint, and says whether it was set.
    pub fn remove_breakpoint(&mut self, breakpoint: Breakpoint) -> bool {
        self.breakpoints.extract_if(.., |other| *other == breakpoint).count() > 0
    }

    /// Another state of this maze, whose run is kept to compare with.
    pub fn pinned(&self) -> Option<&Arc<Maze>> {
        self.pinned.as_ref()
    }

    /// Pins a maze, without any that it has pinned itself, or with `None` unpins.
    pub fn set_pinned(&mut self, mut pinned: Option<Arc<Maze>>) {
        if let Some(maze) = pinned.as_mut().filter(|maze| maze.annotations.pinned.is_some()) {
            Arc::make_mut(maze).annotations.pinned = None;
        }
        self.pinned = pinned;
    }
}

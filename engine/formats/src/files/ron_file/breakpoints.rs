//! Breakpoints and mutes as a maze file has them.

use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Breakpoint, Mute};
use jamscope_engine::sim::AgentId;
use serde::{Deserialize, Serialize};

use super::{CellEntry, FileFault};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum BreakpointEntry {
    Waited {
        ticks: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        agent: Option<u32>,
    },
    Enters {
        at: CellEntry,
        #[serde(skip_serializing_if = "Option::is_none")]
        agent: Option<u32>,
    },
    JamStarts {
        /// Its name in JSON, so that a new kind needs no change here.
        #[serde(skip_serializing_if = "Option::is_none")]
        kind: Option<String>,
    },
}

impl From<&Breakpoint> for BreakpointEntry {
    fn from(breakpoint: &Breakpoint) -> Self {
        match *breakpoint {
            Breakpoint::Waited(agent, ticks) => Self::Waited { ticks, agent: agent.map(|id| id.0) },
            Breakpoint::Enters(agent, Cell { x, y }) => {
                Self::Enters { at: (x, y), agent: agent.map(|id| id.0) }
            }
            Breakpoint::JamStarts(kind) => {
                Self::JamStarts { kind: kind.map(|kind| kind.name().into()) }
            }
        }
    }
}

impl BreakpointEntry {
    pub fn read(self) -> Result<Breakpoint, FileFault> {
        Ok(match self {
            Self::Waited { ticks, agent } => Breakpoint::Waited(agent.map(AgentId), ticks),
            Self::Enters { at: (x, y), agent } => {
                Breakpoint::Enters(agent.map(AgentId), Cell::new(x, y))
            }
            Self::JamStarts { kind } => {
                Breakpoint::JamStarts(kind.as_deref().map(jam_kind).transpose()?)
            }
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MuteEntry {
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<CellEntry>,
}

impl From<&Mute> for MuteEntry {
    fn from(mute: &Mute) -> Self {
        Self { kind: mute.kind.name().into(), at: mute.at.map(|cell| (cell.x, cell.y)) }
    }
}

impl MuteEntry {
    pub fn read(self) -> Result<Mute, FileFault> {
        Ok(Mute { kind: jam_kind(&self.kind)?, at: self.at.map(|(x, y)| Cell::new(x, y)) })
    }
}

fn jam_kind(name: &str) -> Result<JamKind, FileFault> {
    JamKind::ALL.iter().copied().find(|kind| kind.name() == name).ok_or_else(|| {
        let names: Vec<_> = JamKind::ALL.iter().map(|kind| kind.name()).collect();
        FileFault::new(format!(
            "there is no kind of jam called `{name}`; the kinds are {}",
            names.join(", ")
        ))
    })
}

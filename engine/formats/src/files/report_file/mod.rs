//! A bug report: a maze or a world, one moment of it, and how that was being looked at.
//!
//! It is RON text, which lies in a PNG's metadata or in a side file. Its last field is a checksum of
//! all before it.

mod in_pixels;
mod png_chunk;
mod read;
mod schema;
mod write;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use jamscope_engine::geometry::{StableHasher, StateHash};
use jamscope_engine::maze::{GroupId, Tick};
use jamscope_engine::sim::{AgentId, Frame};
use jamscope_world::{Fog, MapId, RoomId};
pub(crate) use png_chunk::{is_png, text_in};
pub(crate) use read::parse;

use crate::{AtomicFile, Content, FileError, ParseError};

/// One moment of a maze or a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// What the picture is called.
    pub title: String,
    /// The tick pictured.
    pub tick: Tick,
    /// The fingerprint of that tick's state, for a replay to compare its own with.
    pub hash: StateHash,
    /// The [rules](jamscope_engine::run::RULES_VERSION) that it was simulated under.
    pub rules: u32,
    /// Of a maze, the agents as pictured, to show if a replay differs.
    pub frame: Option<Frame>,
    /// How it was being looked at.
    pub view: View,
}

/// The camera, layers, selection and remarks of a report. Positions are in cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// What its author has to say.
    pub note: String,
    /// Each from its tail to its head.
    pub arrows: Vec<[[f32; 2]; 2]>,
    /// The names of a maze's layers, or of a world's colouring.
    pub layers: Vec<String>,
    /// How opaque each of those is that is not wholly so, in percent.
    pub opacities: BTreeMap<String, u8>,
    /// Whether the pinned run has a pane of its own.
    pub is_side_by_side: bool,
    /// The least and greatest corner of what is shown of a maze, unless that is all of it.
    pub area: Option<[[f32; 2]; 2]>,
    /// On a level with height: the storey in focus, and the yaw and tilt of the view.
    pub storeys: Option<(u32, [f32; 2])>,
    /// The selected agent.
    pub agent: Option<AgentId>,
    /// The group whose fields are shown.
    pub group: GroupId,
    /// The ends of the path probe.
    pub probe: Option<[[f64; 2]; 2]>,
    /// The camera on a world.
    pub camera: Option<WorldCamera>,
    /// Whether a world's fog is on.
    pub fog: Fog,
    /// The selected map, and perhaps one of its rooms.
    pub selected: Option<(MapId, Option<RoomId>)>,
    /// The one map shown, if the picture is of the minimap.
    pub minimap: Option<MapId>,
}

/// Where a camera on a world is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldCamera {
    /// What it looks at.
    pub centre: [f32; 3],
    /// Points on screen for a cell there.
    pub zoom: f32,
    /// Radians clockwise from north, and from looking straight down.
    pub angles: [f32; 2],
}

impl Report {
    /// The keyword of the international text chunk that holds a report in a PNG.
    pub const PNG_KEYWORD: &str = "Jamscope report";
    /// The extension of a side file.
    pub const EXTENSION: &str = "jam";

    /// A report under today's rules, with no title, frame or view.
    pub fn new(tick: Tick, hash: StateHash) -> Self {
        Self {
            title: String::new(),
            tick,
            hash,
            rules: jamscope_engine::run::RULES_VERSION,
            frame: None,
            view: View::default(),
        }
    }

    /// Its text, with the maze or world that it is about.
    pub fn write(&self, content: &Content) -> String {
        write::write(self, content)
    }

    /// Writes that text into the lowest bit of each of a picture's red, green and blue bytes, where a
    /// clipboard keeps it. Says whether it fits; if not, the picture is unchanged.
    pub fn write_into_pixels(&self, content: &Content, rgb: &mut [u8]) -> bool {
        in_pixels::write(&self.write(content), rgb)
    }

    /// The report that a picture has in its pixels, if it has one.
    pub fn from_pixels(
        rgb: impl Iterator<Item = u8>,
    ) -> Result<Option<(Content, Self)>, ParseError> {
        let text = in_pixels::read(rgb).map_err(|cause| ParseError::after("", cause))?;
        text.as_deref().map(parse).transpose()
    }

    /// Writes that text to a side file, atomically.
    pub fn save(&self, content: &Content, path: &Path) -> Result<(), FileError> {
        AtomicFile::write(path, |file| file.write_all(self.write(content).as_bytes()))
    }
}

const CHECKSUM_FIELD: &str = "    checksum: ";

pub(crate) fn holds_report(text: &str) -> bool {
    text.trim_start().starts_with("Report(")
}

/// It passes over the space round each line, which mail and trackers are apt to change.
fn checksum(text: &str) -> StateHash {
    let mut hasher = StableHasher::new();
    text.lines().flat_map(|line| line.trim().bytes()).for_each(|byte| hasher.add(byte));
    hasher.finish()
}

//! Tells which editor a text comes from.

use std::path::Path;

use serde::{Deserialize, de::IgnoredAny};

use super::{micromouse, sheet};
use crate::formats::{Format, recording_file, table::Table};

/// A format that Jamscope reads and never writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's name describes it")]
pub enum SourceFormat {
    Tiled,
    TiledWorld,
    Ldtk,
    Micromouse,
    Mask,
    Sheet,
    Recording,
}

/// The keys that tell JSON files apart.
#[derive(Deserialize)]
struct Keys {
    layers: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
    levels: Option<IgnoredAny>,
    #[serde(rename = "layerInstances")]
    layer_instances: Option<IgnoredAny>,
}

impl SourceFormat {
    /// The extensions that such files usually have, without their dots.
    pub const EXTENSIONS: &[&str] =
        &["tmx", "tmj", "json", "world", "ldtk", "ldtkl", "png", "csv", "tsv", "txt"];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tiled => "Tiled map",
            Self::TiledWorld => "Tiled world",
            Self::Ldtk => "LDtk project",
            Self::Micromouse => "micromouse maze",
            Self::Mask => "PNG mask",
            Self::Sheet => "spreadsheet grid",
            Self::Recording => "recording",
        }
    }

    /// By content, then by extension. `None` leaves the text to Jamscope's own formats.
    pub(in crate::formats) fn of(text: &str, path: &Path) -> Option<Self> {
        match text.trim_start().chars().next()? {
            '<' => Some(Self::Tiled),
            '{' => Self::of_json(text).or(Self::of_extension(path)).or(Some(Self::Tiled)),
            _ if Format::is_plainly_ron(text) => None,
            _ if micromouse::is_one(text) => Some(Self::Micromouse),
            _ => Self::of_table(text).or_else(|| {
                Self::of_extension(path)
                    .filter(|_| Format::of_content(text).is_none() && !sheet::is_text_maze(text))
            }),
        }
    }

    pub(in crate::formats) fn of_json(text: &str) -> Option<Self> {
        let keys: Keys = serde_json::from_str(text).ok()?;
        if keys.layers.and(keys.tilewidth).is_some() {
            Some(Self::Tiled)
        } else if keys.defs.or(keys.levels).or(keys.layer_instances).is_some() {
            Some(Self::Ldtk)
        } else {
            keys.maps.or(keys.patterns).map(|_| Self::TiledWorld)
        }
    }

    pub(in crate::formats) fn of_table(text: &str) -> Option<Self> {
        let table = Table::new(text);
        if recording_file::names_its_columns(table) {
            Some(Self::Recording)
        } else if sheet::is_one(table) {
            Some(Self::Sheet)
        } else {
            recording_file::could_be_one(table).then_some(Self::Recording)
        }
    }

    pub(in crate::formats) fn of_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "tmx" | "tmj" => Some(Self::Tiled),
            "world" => Some(Self::TiledWorld),
            "ldtk" | "ldtkl" => Some(Self::Ldtk),
            "csv" | "tsv" => Some(Self::Sheet),
            _ => None,
        }
    }
}

//! A Tiled map as its JSON form has it. The XML reader fills the same structs.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use glam::DVec2;
use serde::de::{self, SeqAccess};
use serde::{Deserialize, Deserializer};

pub use super::properties::Properties;
use crate::import::sprite::parse_colour;

/// The colour in a picture that is to be transparent.
pub fn colour_key(text: Option<&str>) -> Option<[u8; 3]> {
    parse_colour(text?).map(|[red, green, blue, _]| [red, green, blue])
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledMap {
    pub orientation: String,
    pub width: u64,
    pub height: u64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: bool,
    pub class: String,
    pub renderorder: String,
    pub backgroundcolor: Option<String>,
    pub properties: Properties,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum LayerKind {
    #[serde(rename = "tilelayer")]
    Tiles,
    #[serde(rename = "objectgroup")]
    Objects,
    #[serde(rename = "group")]
    Group,
    #[serde(rename = "imagelayer")]
    Image,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: LayerKind,
    pub name: String,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    pub tintcolor: Option<String>,
    pub draworder: String,
    pub image: Option<String>,
    pub transparentcolor: Option<String>,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: u64,
    pub height: u64,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u64,
    pub height: u64,
    pub data: Data,
}

/// Tile ids. Text stays encoded until its layer is wanted.
pub enum Data {
    Ids(Vec<u32>),
    Text(String),
}

/// What an object leaves unsaid comes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: Option<u64>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub visible: Option<bool>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<de::IgnoredAny>,
    pub template: Option<String>,
    pub properties: Properties,
}

impl Object {
    pub fn corners(&self) -> usize {
        self.polygon.as_ref().or(self.polyline.as_ref()).map_or(4, Vec::len)
    }

    pub fn is_extended(&self) -> bool {
        self.polygon.is_some()
            || self.polyline.is_some()
            || [self.width, self.height].into_iter().flatten().any(|side| side > 0.0)
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl From<Point> for DVec2 {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

#[derive(Deserialize)]
pub struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub objectalignment: String,
    pub tileoffset: Option<Point>,
    pub tilerendersize: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub margin: f64,
    pub spacing: f64,
    pub image: Option<String>,
    pub transparentcolor: Option<String>,
    pub tiles: TileEntries,
    /// Where Tiled up to 1.1 keeps the properties of tiles.
    pub tileproperties: BTreeMap<u32, Properties>,
    /// The folder that its pictures are named from.
    #[serde(skip)]
    pub folder: PathBuf,
}

impl Tileset {
    pub fn path_of(&self, image: &str) -> PathBuf {
        self.folder.join(image.replace('\\', "/"))
    }

    /// Whether any of its pictures is there.
    pub fn has_picture(&self) -> bool {
        let of_tiles = self.tiles.0.values().filter_map(|entry| entry.image.as_ref());
        self.image.iter().chain(of_tiles).any(|image| self.path_of(image).is_file())
    }
}

/// Tiles by their ids.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "WrittenTiles")]
pub struct TileEntries(pub BTreeMap<u32, TileEntry>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of tiles")]
enum WrittenTiles {
    Listed(Vec<TileEntry>),
    /// Up to Tiled 1.1.
    Keyed(BTreeMap<String, TileEntry>),
}

impl From<WrittenTiles> for TileEntries {
    fn from(written: WrittenTiles) -> Self {
        Self(match written {
            WrittenTiles::Listed(tiles) => tiles.into_iter().map(|tile| (tile.id, tile)).collect(),
            WrittenTiles::Keyed(tiles) => {
                tiles.into_iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile))).collect()
            }
        })
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TileEntry {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub kind: String,
    pub properties: Properties,
    /// What Tiled's collision editor has drawn on it.
    pub objectgroup: Option<ObjectGroup>,
    /// In a collection, its own picture, and the part of that which it shows.
    pub image: Option<String>,
    pub imagewidth: f64,
    pub imageheight: f64,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ObjectGroup {
    pub objects: Vec<Object>,
}

/// By hand, since an untagged enum would first buffer every id at many times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of tile ids, or base64 text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> Result<Data, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(ids)).map(Data::Ids)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

//! A layer's cells, which every version packs into twelve bytes each.

use glam::IVec2;

use super::file::Version;
use super::tile::TileId;
use super::tree::SceneNode;
use super::value::{NodeProperties, Value};
use crate::FileError;
use crate::import::sprite::Flips;

pub struct Cells {
    bytes: Vec<u8>,
    pub version: Version,
}

impl Cells {
    /// From the `tile_map_data` of a `TileMapLayer`.
    pub fn of_layer(data: &Value) -> Result<Self, FileError> {
        let mut bytes = data.bytes()?;
        match bytes.drain(..bytes.len().min(2)).as_slice() {
            [] | [0, 0] => {}
            _ => return Err(data.fault("these tiles are in a newer format than Godot 4's")),
        }
        Self::whole(bytes, Version::Godot4, data)
    }

    /// From a `tile_data` of a `TileMap`, whose `format` says how it is packed.
    pub fn of_map(data: &Value, map: &SceneNode) -> Result<Self, FileError> {
        let words = data.packed::<i64>("whole numbers")?.into_iter().map(|word| word as u32);
        let bytes: Vec<_> = words.flat_map(u32::to_le_bytes).collect();
        let version = data.file.version;
        match (version, map.get("format").as_ref().map(Value::raw)) {
            (Version::Godot3, None | Some("0")) if bytes.len() % 8 == 0 => {
                let padded = bytes.chunks(8).flat_map(|cell| cell.iter().copied().chain([0; 4]));
                Self::whole(padded.collect(), version, data)
            }
            (Version::Godot3, None | Some("1")) | (Version::Godot4, None | Some("2")) => {
                Self::whole(bytes, version, data)
            }
            _ => Err(data.fault(
                "these tiles are in another version's format; open the scene in Godot and save it",
            )),
        }
    }

    fn whole(bytes: Vec<u8>, version: Version, data: &Value) -> Result<Self, FileError> {
        let is_whole = bytes.len().is_multiple_of(12);
        is_whole
            .then_some(Self { bytes, version })
            .ok_or_else(|| data.fault("these tiles end in the middle of a cell"))
    }

    pub fn iter(&self) -> impl Iterator<Item = (IVec2, TileId)> {
        self.bytes.as_chunks::<12>().0.iter().filter_map(|cell| {
            let [x, y, a, b, c, d] = std::array::from_fn(|half| {
                u16::from_le_bytes([cell[2 * half], cell[2 * half + 1]])
            });
            let pair = |x: u16, y: u16| IVec2::new((x as i16).into(), (y as i16).into());
            let flips = |bits: u16| Flips {
                across: bits & 1 != 0,
                down: bits & 2 != 0,
                diagonally: bits & 4 != 0,
            };
            let id = match self.version {
                Version::Godot3 => {
                    let source = u32::from(a) | u32::from(b & 0x1fff) << 16;
                    TileId { source, atlas: pair(c, d), alternative: 0, flips: flips(b >> 13) }
                }
                // A cell that has been erased is sometimes written still.
                Version::Godot4 if a == u16::MAX => return None,
                Version::Godot4 => TileId {
                    source: a.into(),
                    atlas: pair(b, c),
                    alternative: d & 0xfff,
                    flips: flips(d >> 12),
                },
            };
            Some((pair(x, y), id))
        })
    }
}

//! The tiles of a Godot 3 tile set, whose keys start with a tile's id.

use glam::{DAffine2, DVec2};

use super::file::Section;
use super::lattice::TileLattice;
use super::project::{Linked, Project};
use super::shapes;
use super::tile::{self, AtlasTile, TileId, TilePicture};
use super::tree::SceneNode;
use super::value::{NodeProperties, Value};
use crate::FileError;

/// Where a map hangs its tiles' pictures, from which their shapes are measured.
#[derive(Clone, Copy)]
pub struct Anchor {
    /// A picture's top-left corner, from the middle of its cell.
    corner: DVec2,
    /// Whether pictures are centred on a box of the cell's size there.
    is_centred: bool,
    cell: DVec2,
}

impl Anchor {
    pub fn of(map: &SceneNode, lattice: &TileLattice) -> Result<Self, FileError> {
        let cell = map.vector("cell_size", DVec2::splat(64.0))?;
        let is_centred = map.flag("centered_textures", false)?;
        let is_old = map.flag("compatibility_mode", false)? && !is_centred;
        let shift = match map.number("cell_tile_origin", 0.0)? as u8 {
            1 if is_old => cell / 2.0,
            2 if is_old => cell * DVec2::Y,
            _ => DVec2::ZERO,
        };
        Ok(Self { corner: shift - lattice.size() / 2.0, is_centred, cell })
    }
}

pub fn tile(
    set: &Section,
    id: TileId,
    anchor: Anchor,
    project: &mut Project,
) -> Result<Linked<AtlasTile>, FileError> {
    let key = |name: &str| format!("{}/{name}", id.source);
    let is_single =
        set.number(&key("tile_mode"), 0.0)? == 0.0 && !set.flag(&key("is_autotile"), false)?;
    let atlas = id.atlas.as_dvec2();
    let whole = set.get(&key("region")).map(|region| region.vectors()).transpose()?;
    let [mut corner, mut size] = whole.unwrap_or_default();
    if !is_single {
        size = set.vector(&key("autotile/tile_size"), DVec2::splat(64.0))?;
        corner += atlas * (size + set.number(&key("autotile/spacing"), 0.0)?);
    } else if size == DVec2::ZERO {
        // It is the whole of its texture, which is seldom larger than a cell.
        size = anchor.cell;
    }
    let turn = tile::turn(id.flips);
    let middle =
        anchor.corner + if anchor.is_centred { anchor.cell } else { (turn * size).abs() } / 2.0;
    let placed = DAffine2::from_mat2_translation(turn, middle - turn * size / 2.0);
    let sheet = set.get(&key("texture")).and_then(|texture| project.picture(&texture));
    let mut tile = AtlasTile {
        is_defined: set.starting_with(&key("")).next().is_some(),
        class: set.get(&key("name")).map(|name| name.text()),
        picture: sheet.map(|sheet| TilePicture {
            sheet,
            region: [corner, size],
            middle,
            flips: id.flips,
        }),
        ..AtlasTile::default()
    };

    let (colliders, polygons) = (colliders(set, id)?, set.items(&key("autotile/navpoly_map"))?);
    project.spend(colliders.len() + polygons.len())?;
    for Collider { shape, transform, atlas: own, is_one_way } in colliders {
        if is_single || own == atlas {
            match shapes::of_resource(&shape, project)? {
                Ok(shapes) => tile.collision.extend(shapes::all_moved(&shapes, placed * transform)),
                Err(why) => return Ok(Err(why)),
            }
            tile.is_one_way |= is_one_way;
        }
    }
    let (polygon, offset) = if is_single {
        (set.get(&key("navigation")), set.vector(&key("navigation_offset"), DVec2::ZERO)?)
    } else {
        let is_own = |at: &Value| at.vectors().is_ok_and(|[at]| at == atlas);
        let pair = polygons.as_chunks().0.iter().find(|[at, _]| is_own(at));
        (pair.map(|[_, polygon]| polygon.clone()), DVec2::ZERO)
    };
    let Some(polygon) = polygon.filter(Value::is_set) else { return Ok(Ok(tile)) };
    let placed = placed * DAffine2::from_translation(offset);
    Ok(shapes::navigation(&polygon, project)?.map(|faces| {
        tile.navigation.extend(faces.iter().map(|face| (1, face.transformed(placed))));
        tile
    }))
}

struct Collider {
    shape: Value,
    transform: DAffine2,
    /// The part of an autotile or an atlas that has it.
    atlas: DVec2,
    is_one_way: bool,
}

/// Early files have one shape, or a list of bare ones, in place of a list of dictionaries.
fn colliders(set: &Section, id: TileId) -> Result<Vec<Collider>, FileError> {
    let key = |name: &str| format!("{}/{name}", id.source);
    let offset = DAffine2::from_translation(set.vector(&key("shape_offset"), DVec2::ZERO)?);
    let bare = |shape| Collider { shape, transform: offset, atlas: DVec2::ZERO, is_one_way: false };
    let Some(list) = set.get(&key("shapes")) else {
        return Ok(set.get(&key("shape")).map(bare).into_iter().collect());
    };
    let mut colliders = Vec::new();
    for entry in list.items()?.into_iter().filter(Value::is_set) {
        if !entry.raw().starts_with('{') {
            colliders.push(bare(entry));
            continue;
        }
        let entry = &entry.items()?[..];
        if let Some(shape) = NodeProperties::get(entry, "shape") {
            let transform = NodeProperties::get(entry, "shape_transform");
            colliders.push(Collider {
                shape,
                transform: transform.map_or(Ok(offset), |own| own.transform())?,
                atlas: entry.vector("autotile_coord", DVec2::ZERO)?,
                is_one_way: entry.flag("one_way", false)?,
            });
        }
    }
    Ok(colliders)
}

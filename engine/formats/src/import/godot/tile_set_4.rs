//! The tiles of a Godot 4 tile set, which are in its sources: atlases, and collections of scenes.

use glam::{DAffine2, DVec2};

use super::file::Section;
use super::project::{Linked, Project};
use super::shapes;
use super::tile::{self, AtlasTile, TileId, TilePicture};
use super::value::NodeProperties;
use crate::FileError;
use crate::import::sprite::Flips;

pub fn tile(
    set: &Section,
    id: TileId,
    project: &mut Project,
) -> Result<Linked<AtlasTile>, FileError> {
    let Some(source) = set.get(&format!("sources/{}", id.source)) else {
        return Ok(Ok(AtlasTile::default()));
    };
    let source = match project.resource(&source)? {
        Ok(source) => source,
        Err(why) => return Ok(Err(why)),
    };
    if let Some(scene) = source.get(&format!("scenes/{}/scene", id.alternative)) {
        return Ok(Ok(AtlasTile {
            is_defined: true,
            scene: project.scene(&scene)?,
            ..AtlasTile::default()
        }));
    }
    let own = format!("{}:{}/{}", id.atlas.x, id.atlas.y, id.alternative);
    let terrain = |name: &str| Some(source.get(&format!("{own}/{name}"))?.text());
    let terrain = terrain("terrain_set").zip(terrain("terrain")).and_then(|(group, terrain)| {
        set.get(&format!("terrain_set_{group}/terrain_{terrain}/name"))
    });
    let mut tile = AtlasTile {
        is_defined: source.starting_with(&own).next().is_some(),
        class: terrain.map(|name| name.text()),
        data: custom_data(set, &source, &own),
        picture: picture(&source, id, project)?,
        ..AtlasTile::default()
    };

    let placed = DAffine2::from_mat2(tile::turn(id.flips));
    for (key, value) in source.starting_with(&format!("{own}/")) {
        match key.split('/').collect::<Vec<_>>()[..] {
            [layer, polygon, "points"]
                if set.number(&format!("{layer}/collision_layer"), 1.0)? != 0.0 =>
            {
                let shape = shapes::polygon(value.points()?);
                tile.collision.extend(shape.map(|shape| shape.transformed(placed)));
                tile.is_one_way |=
                    source.flag(&format!("{own}/{layer}/{polygon}/one_way"), false)?;
            }
            [layer, "polygon"] if layer.starts_with("navigation_layer") && value.is_set() => {
                let layers = set.number(&format!("{layer}/layers"), 1.0)? as u32;
                let faces = match shapes::navigation(&value, project)? {
                    Ok(faces) => faces,
                    Err(why) => return Ok(Err(why)),
                };
                tile.navigation.extend(faces.iter().map(|face| (layers, face.transformed(placed))));
            }
            _ => {}
        }
    }
    Ok(Ok(tile))
}

/// A value that is its type's default is not written.
fn custom_data(set: &Section, source: &Section, tile: &str) -> Vec<(String, String)> {
    let layers = set.starting_with("custom_data_layer_");
    let names = layers.filter_map(|(key, name)| Some((key.strip_suffix("/name")?, name.text())));
    let entry = |(layer, name): (&str, String)| {
        let default = || match set.get(&format!("custom_data_layer_{layer}/type"))?.raw() {
            "1" => Some("false".into()),
            "2" => Some("0".into()),
            "3" => Some("0.0".into()),
            _ => None,
        };
        let value = source.get(&format!("{tile}/custom_data_{layer}")).map(|value| value.text());
        Some((name, value.or_else(default)?))
    };
    names.filter(|(_, name)| !name.is_empty()).filter_map(entry).collect()
}

fn picture(
    source: &Section,
    id: TileId,
    project: &Project,
) -> Result<Option<TilePicture>, FileError> {
    let Some(sheet) = source.get("texture").and_then(|texture| project.picture(&texture)) else {
        return Ok(None);
    };
    let tile = format!("{}:{}", id.atlas.x, id.atlas.y);
    let own = |name: &str| format!("{tile}/{}/{name}", id.alternative);
    let gap = source.vector("separation", DVec2::ZERO)?;
    let pitch = source.vector("texture_region_size", DVec2::splat(16.0))? + gap;
    let corner = source.vector("margins", DVec2::ZERO)? + id.atlas.as_dvec2() * pitch;
    let size = source.vector(&format!("{tile}/size_in_atlas"), DVec2::ONE)? * pitch - gap;
    let flips = Flips {
        across: id.flips.across != source.flag(&own("flip_h"), false)?,
        down: id.flips.down != source.flag(&own("flip_v"), false)?,
        diagonally: id.flips.diagonally != source.flag(&own("transpose"), false)?,
    };
    let middle = -source.vector(&own("texture_origin"), DVec2::ZERO)?;
    Ok(Some(TilePicture { sheet, region: [corner, size], middle, flips }))
}

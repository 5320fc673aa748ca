//! Which of a map's layers and properties are its walls, and painting them.

use super::{flat_layers::FlatLayer, library::Library, model::LayerKind, tile_data};
use crate::{
    formats::{
        FileError,
        import::{Candidate, job::ImportJob, level::Thing},
    },
    grid::{Cell, Grid, Size},
    maze::{Role, Tile, WallSource},
};

/// The tiles in 1 GiB of ids. The cells that shapes cover count against it too.
const MOST_TILES: u64 = 1 << 28;
/// A property that is named so may well be the walls, which leaves a lone layer in doubt.
const TELLING_PROPERTIES: [&str; 5] = ["colli", "solid", "wall", "block", "passable"];

pub struct Canvas<'a> {
    pub flat_layers: &'a [FlatLayer],
    pub is_infinite: bool,
    pub corner: [i64; 2],
    pub size: Size,
}

pub fn choose(
    flat_layers: &[FlatLayer],
    library: &mut Library,
    job: &mut ImportJob,
) -> Result<Vec<WallSource>, FileError> {
    let is_property = |source: &WallSource| matches!(source, WallSource::Property(_));
    if let Some(cause) =
        library.unread_tileset.take_if(|_| job.choices.walls.iter().any(is_property))
    {
        return Err(cause);
    }
    let source = |flat: &FlatLayer| WallSource::Layer(flat.name.clone());
    let layers = flat_layers.iter().map(|flat| Candidate {
        source: source(flat),
        kind: if flat.layer.kind == LayerKind::Tiles {
            "tile layer"
        } else {
            super::OBJECT_LAYER_KIND
        },
    });
    let names = library.properties();
    let properties = names.iter().map(|&name| Candidate {
        source: WallSource::Property(name.into()),
        kind: "tile property",
    });
    let candidates: Vec<_> = layers.chain(properties).collect();

    let named: Vec<_> = flat_layers.iter().filter(|flat| flat.is_collision).map(source).collect();
    let has_walls = |flat: &&FlatLayer| {
        flat.layer.kind == LayerKind::Tiles
            || flat.things.iter().any(|(thing, _)| could_be_wall(thing, job))
    };
    let possible: Vec<_> = flat_layers.iter().filter(has_walls).map(source).collect();
    let is_telling =
        |name: &&str| TELLING_PROPERTIES.iter().any(|word| name.to_lowercase().contains(word));
    let usual = match possible.len() {
        _ if !named.is_empty() => Ok(named),
        0 => Ok(possible),
        1 if !names.iter().any(is_telling) => Ok(possible),
        _ => Err("no layer is named `collision`, so it is unclear what the walls are"),
    };
    let chosen = job.choose_walls(&candidates, usual)?;
    if chosen.is_empty() {
        job.note("No layer has tiles or shapes, so all is floor.".into());
    }
    job.took_walls(chosen.clone());
    Ok(chosen)
}

fn could_be_wall(thing: &Thing, job: &ImportJob) -> bool {
    thing.shape.has_area() && thing.role(job.choices).0 == Role::Ignored
}

impl Canvas<'_> {
    /// The walls, and the things that did not become walls.
    pub fn paint(
        &self,
        chosen: &[WallSource],
        library: &Library,
        job: &mut ImportJob,
    ) -> Result<(Grid<Tile>, Vec<Thing>), FileError> {
        let properties: Vec<_> = chosen
            .iter()
            .filter(|source| matches!(source, WallSource::Property(_)))
            .map(WallSource::name)
            .collect();
        let solid = library.tiles_with(&properties);
        let is_whole = |flat: &FlatLayer| chosen.contains(&WallSource::Layer(flat.name.clone()));
        let (mut shapes, mut things, mut patches) = (Vec::new(), Vec::new(), Vec::new());
        for flat in self.flat_layers {
            let is_whole = is_whole(flat);
            if let Some(cause) = flat.fault.as_ref().filter(|_| is_whole) {
                return Err(job.fault(format!("layer `{}` needs a template: {cause}", flat.name)));
            }
            for (thing, tile) in &flat.things {
                if (is_whole || solid.contains(tile)) && could_be_wall(thing, job) {
                    shapes.push(&thing.shape);
                    continue;
                } else if is_whole && thing.role(job.choices).0 == Role::Ignored {
                    job.note(format!(
                        "Lines and points in `{}` cover no cell, so they block nothing.",
                        flat.name
                    ));
                }
                things.push(thing.clone());
            }
            if is_whole || !solid.is_empty() {
                patches.extend(flat.patches(self.is_infinite).map(|patch| (flat, is_whole, patch)));
            }
        }
        let areas =
            patches.iter().map(|(.., patch)| patch.extent[0].saturating_mul(patch.extent[1]));
        if areas
            .chain(shapes.iter().map(|shape| shape.cost(self.size)))
            .fold(0, u64::saturating_add)
            > MOST_TILES
        {
            return Err(job.fault(
                "the layers that make its walls come to more than 1 GiB once decompressed",
            ));
        }

        job.make_room_for(self.size)?;
        let mut tiles = Grid::filled(self.size, Tile::Floor);
        shapes
            .iter()
            .flat_map(|shape| shape.covered(self.size))
            .for_each(|cell| tiles.set(cell, Tile::Wall));
        for (flat, is_whole, patch) in patches {
            let [width, height] = patch.extent.map(|side| side as usize);
            let painted = tile_data::visit(&flat.layer, patch.data, width * height, |index, id| {
                if id != 0 && (is_whole || solid.contains(&id)) {
                    let within = [index % width, index / width];
                    let [x, y] = [0, 1].map(|axis| {
                        (patch.corner[axis] - self.corner[axis] + within[axis] as i64)
                            .try_into()
                            .unwrap_or(-1)
                    });
                    tiles.set(Cell::new(x, y), Tile::Wall);
                }
            });
            painted.map_err(|cause| job.fault(format!("layer `{}` {cause}", flat.name)))?;
        }
        Ok((tiles, things))
    }
}

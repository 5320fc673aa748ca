//! A map's layers, taken out of their groups and measured in cells.

use glam::DVec2;

use super::{
    library::Library,
    model::{Data, Layer, LayerKind},
    projection::Projection,
    tile_data,
};
use crate::formats::import::{
    job::ImportJob, level::Thing, names::UniqueNames, offer::is_named_collision,
};

/// A tile layer or an object layer.
pub struct FlatLayer {
    /// With its groups before it, and a number after it if another has the same.
    pub name: String,
    pub is_collision: bool,
    pub layer: Layer,
    /// How far the layer and its groups are shifted, in cells.
    offset: DVec2,
    /// Each with its tile, or 0.
    pub things: Vec<(Thing, u32)>,
    /// Why some of its objects are missing.
    pub fault: Option<String>,
}

/// A rectangle of tile ids.
pub struct TileBlock<'a> {
    pub corner: [i64; 2],
    pub extent: [u64; 2],
    pub data: &'a Data,
}

impl FlatLayer {
    pub fn all(
        layers: Vec<Layer>,
        projection: Projection,
        library: &mut Library,
        job: &mut ImportJob,
    ) -> Vec<Self> {
        let (mut flat_layers, mut names) = (Vec::new(), UniqueNames::default());
        let mut open: Vec<_> = layers
            .into_iter()
            .rev()
            .map(|layer| (layer, String::new(), DVec2::ZERO, false))
            .collect();
        while let Some((mut layer, groups, offset, is_collision)) = open.pop() {
            let name = format!("{groups}{:.200}", layer.name);
            let (offset, is_collision) = (
                offset + projection.offset(&layer),
                is_collision || is_named_collision(&layer.name),
            );
            open.extend(
                layer
                    .layers
                    .drain(..)
                    .rev()
                    .map(|layer| (layer, format!("{name}/"), offset, is_collision)),
            );
            if matches!(layer.kind, LayerKind::Tiles | LayerKind::Objects) {
                let name = names.unique(name);
                let mut flat =
                    Self { name, is_collision, layer, offset, things: Vec::new(), fault: None };
                flat.read_objects(projection, library, job);
                flat_layers.push(flat);
            }
        }
        flat_layers
    }

    fn read_objects(&mut self, projection: Projection, library: &mut Library, job: &mut ImportJob) {
        for object in std::mem::take(&mut self.layer.objects) {
            match library.complete(object, job) {
                Ok(object) => {
                    let (alignment, tile_kind) =
                        object.gid.map_or(("", ""), |id| library.traits_of(id));
                    let mut shape = projection.shape(&object, alignment);
                    shape.shift(self.offset);
                    let kind =
                        object.kind.into_iter().chain(object.class).find(|kind| !kind.is_empty());
                    let thing = Thing {
                        kind: kind.unwrap_or(tile_kind.into()),
                        name: object.name.unwrap_or_default(),
                        shape,
                    };
                    self.things.push((thing, object.gid.map_or(0, tile_data::without_flags)));
                }
                Err(cause) => {
                    job.note(format!("Objects of `{}` are left out: {cause}.", self.name));
                    self.fault = Some(cause);
                }
            }
        }
    }

    /// Its tiles, moved by as many whole cells as its offset comes to.
    pub fn patches(&self, is_infinite: bool) -> impl Iterator<Item = TileBlock<'_>> {
        let layer = &self.layer;
        let [dx, dy] = self.offset.to_array().map(|value| value.round().clamp(-1e12, 1e12) as i64);
        let is_empty = |data: &Data| matches!(data, Data::Ids(ids) if ids.is_empty());
        let whole = layer
            .data
            .iter()
            .filter(move |data| layer.chunks.is_empty() && !(is_infinite && is_empty(data)));
        let whole = whole.map(move |data| TileBlock {
            corner: [dx, dy],
            extent: [layer.width, layer.height],
            data,
        });
        whole.chain(layer.chunks.iter().map(move |chunk| TileBlock {
            corner: [i64::from(chunk.x) + dx, i64::from(chunk.y) + dy],
            extent: [chunk.width, chunk.height],
            data: &chunk.data,
        }))
    }
}

//! A map's layers, taken out of their groups and measured in cells.

use glam::DVec2;
use jamscope_engine::maze::WallSource;

use super::library::{Completed, Library};
use super::model::{Data, Layer, LayerKind, Object};
use super::projection::Projection;
use super::warps::Target;
use crate::import::job::ImportJob;
use crate::import::level::Thing;
use crate::import::names::UniqueNames;
use crate::import::words::Meaning;

/// A tile layer or an object layer.
pub struct FlatLayer {
    /// With its groups before it, and a number after it if another has the same.
    pub name: String,
    pub is_collision: bool,
    pub is_visible: bool,
    pub layer: Layer,
    /// How far the layer and its groups are shifted, in cells.
    offset: DVec2,
    pub objects: Vec<(Thing, Completed)>,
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
            .map(|layer| (layer, String::new(), DVec2::ZERO, false, true))
            .collect();
        while let Some((mut layer, groups, offset, is_collision, is_visible)) = open.pop() {
            let is_visible = is_visible && layer.visible != Some(false);
            let name = format!("{groups}{:.200}", layer.name);
            let (offset, is_collision) = (
                offset + projection.offset(&layer),
                is_collision || Meaning::of(&layer.name) == Meaning::Collision,
            );
            open.extend(
                layer
                    .layers
                    .drain(..)
                    .rev()
                    .map(|layer| (layer, format!("{name}/"), offset, is_collision, is_visible)),
            );
            if matches!(layer.kind, LayerKind::Tiles | LayerKind::Objects) {
                let name = names.unique(name);
                let mut flat = Self {
                    name,
                    is_collision,
                    is_visible,
                    layer,
                    offset,
                    objects: Vec::new(),
                    fault: None,
                };
                flat.read_objects(projection, library, job);
                flat_layers.push(flat);
            }
        }
        flat_layers
    }

    fn read_objects(&mut self, projection: Projection, library: &mut Library, job: &mut ImportJob) {
        for object in std::mem::take(&mut self.layer.objects) {
            match library.complete(object, job) {
                Ok(source) => {
                    let mut shape = projection.shape(&source.object, source.tile.as_ref());
                    shape.shift(self.offset);
                    let Object { kind, class, name, .. } = &source.object;
                    let kind = kind.iter().chain(class).find(|kind| !kind.is_empty());
                    let kind = kind.map_or(source.tile_class(), |kind| kind).into();
                    let mut thing = Thing::new(kind, name.clone().unwrap_or_default(), shape);
                    thing.id = source.object.id.map_or(String::new(), |id| id.to_string());
                    thing.target = Target::of(&source, &job.choices.warps);
                    thing.values = source.object.properties.values();
                    self.objects.push((thing, source));
                }
                Err(cause) => {
                    job.warn(format!("Objects of `{}` are left out: {cause}.", self.name));
                    self.fault = Some(cause);
                }
            }
        }
    }

    pub fn source(&self) -> WallSource {
        WallSource::Layer(self.name.clone())
    }

    pub fn value_source(&self, id: u32) -> WallSource {
        WallSource::Value(format!("{}/{id}", self.name))
    }

    pub fn meaning(&self) -> Meaning {
        Meaning::of(&self.layer.name)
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

//! A map's layers, taken out of their groups and measured in cells.

use glam::{DVec2, Vec4};
use jamscope_engine::maze::WallSource;

use super::library::{Completed, Library};
use super::model::{Data, Layer, LayerKind, Object, Properties};
use super::projection::Projection;
use super::warps::WarpTarget;
use crate::import::job::ImportJob;
use crate::import::level::LevelObject;
use crate::import::names::UniqueNames;
use crate::import::sprite::tint;
use crate::import::words::Meaning;

/// A layer of tiles, of objects or with one picture.
pub struct FlatLayer {
    /// With its groups before it, and a number after it if another has the same.
    pub name: String,
    pub is_collision: bool,
    pub is_visible: bool,
    /// What it and its groups multiply red, green, blue and alpha by.
    pub tint: Vec4,
    pub layer: Layer,
    /// How far the layer and its groups are shifted, in cells.
    pub offset: DVec2,
    pub objects: Vec<(LevelObject, Completed)>,
    /// Why some of its objects are missing.
    pub fault: Option<String>,
}

/// A rectangle of tile ids.
pub struct TileBlock<'a> {
    pub corner: [i64; 2],
    pub extent: [u64; 2],
    pub data: &'a Data,
}

/// What a layer has from the groups that it is in.
#[derive(Clone)]
struct Groups {
    names: String,
    offset: DVec2,
    tint: Vec4,
    is_collision: bool,
    is_visible: bool,
}

impl Groups {
    const NONE: Self = Self {
        names: String::new(),
        offset: DVec2::ZERO,
        tint: Vec4::ONE,
        is_collision: false,
        is_visible: true,
    };
}

impl FlatLayer {
    pub fn all(
        layers: Vec<Layer>,
        projection: Projection,
        library: &mut Library,
        job: &mut ImportJob,
    ) -> Vec<Self> {
        let (mut flat_layers, mut names) = (Vec::new(), UniqueNames::default());
        let mut open = Vec::from_iter(layers.into_iter().rev().map(|layer| (layer, Groups::NONE)));
        while let Some((mut layer, groups)) = open.pop() {
            let name = format!("{}{:.200}", groups.names, layer.name);
            let own = Groups {
                names: format!("{name}/"),
                offset: groups.offset + projection.offset(&layer),
                tint: groups.tint * tint(layer.tintcolor.as_deref(), layer.opacity),
                is_collision: groups.is_collision || Meaning::of(&layer.name) == Meaning::Collision,
                is_visible: groups.is_visible && layer.visible != Some(false),
            };
            let Groups { offset, tint, is_collision, is_visible, .. } = own;
            open.extend(layer.layers.drain(..).rev().map(|layer| (layer, own.clone())));
            if !matches!(layer.kind, LayerKind::Group | LayerKind::Other) {
                let mut flat = Self {
                    // A picture is never chosen for walls, so it takes no name from a layer that may be.
                    name: if layer.kind == LayerKind::Image { name } else { names.unique(name) },
                    is_collision,
                    is_visible,
                    tint,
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
                    let mut thing = LevelObject::new(kind, name.clone().unwrap_or_default(), shape);
                    thing.id = source.object.id.map_or(String::new(), |id| id.to_string());
                    thing.target = WarpTarget::of(&source, &job.choices.warps);
                    for (name, value) in source.properties().flat_map(Properties::values) {
                        thing.values.entry(name).or_insert(value);
                    }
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

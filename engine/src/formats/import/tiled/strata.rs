//! A map's layers, taken out of their groups and measured in cells.

use glam::DVec2;

use super::{
    library::Library,
    model::{Data, Layer, LayerKind, Map, Object},
    tile_data,
};
use crate::formats::import::{
    job::Job,
    level::Thing,
    names::Names,
    offer::is_named_collision,
    shape::{Form, Shape, direction},
};

/// How pixels become cells.
#[derive(Clone, Copy)]
pub struct Projection {
    tile: DVec2,
    is_isometric: bool,
}

/// A tile layer or an object layer.
pub struct Stratum {
    /// With its groups before it, and a number after it if another has the same.
    pub name: String,
    pub is_collision: bool,
    pub layer: Layer,
    /// In cells.
    offset: DVec2,
    /// Each with its tile, or 0.
    pub things: Vec<(Thing, u32)>,
    /// Why some of its objects are missing.
    pub fault: Option<String>,
}

/// A rectangle of tile ids.
pub struct Patch<'a> {
    pub corner: [i64; 2],
    pub extent: [u64; 2],
    pub data: &'a Data,
}

impl Projection {
    pub fn of(map: &Map) -> Result<Self, String> {
        let is_isometric = match map.orientation.as_str() {
            "orthogonal" | "oblique" | "" => false,
            "isometric" => true,
            other => {
                return Err(format!(
                    "it is a {other} map, and only orthogonal and isometric ones are grids of squares"
                ));
            }
        };
        let tile = DVec2::new(map.tilewidth, map.tileheight);
        let is_sound = tile.min_element() >= 1.0 && tile.max_element() <= 1e6;
        is_sound.then_some(Self { tile, is_isometric }).ok_or_else(|| {
            "it is no Tiled map, as it has no sound `tilewidth` and `tileheight`".into()
        })
    }

    /// An isometric map measures objects in tile heights along both of its axes.
    pub fn units_per_cell(self) -> DVec2 {
        if self.is_isometric { DVec2::splat(self.tile.y) } else { self.tile }
    }

    /// A layer's offset is on the screen.
    fn offset(self, layer: &Layer) -> DVec2 {
        let by = DVec2::new(layer.offsetx, layer.offsety) / self.tile;
        if self.is_isometric { DVec2::new(by.y + by.x, by.y - by.x) } else { by }
    }

    fn shape(self, object: &Object, alignment: &str) -> Shape {
        let size = DVec2::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
        let boxed = |min, size| Shape::box_corners(min, size).to_vec();
        let listed = |points: &[super::model::Point]| {
            points.iter().map(|it| DVec2::new(it.x, it.y)).collect()
        };
        let (corners, form): (Vec<_>, _) = match (&object.polygon, &object.polyline) {
            (Some(points), _) => (listed(points), Form::Polygon),
            (_, Some(points)) => (listed(points), Form::Line),
            _ if object.point => (vec![DVec2::ZERO], Form::Line),
            _ if object.gid.is_some() && self.is_isometric => {
                (boxed(-self.units_per_cell(), self.units_per_cell()), Form::Polygon)
            }
            _ if object.gid.is_some() => {
                let size = if size == DVec2::ZERO { self.tile } else { size };
                (boxed(-size * anchor(alignment), size), Form::Polygon)
            }
            _ if object.text.is_some() => (boxed(DVec2::ZERO, size), Form::Line),
            _ if object.ellipse => (boxed(DVec2::ZERO, size), Form::Rounded(DVec2::splat(0.5))),
            _ if object.capsule => {
                (boxed(DVec2::ZERO, size), Form::Rounded(size.min_element() / 2.0 / size))
            }
            _ => (boxed(DVec2::ZERO, size), Form::Polygon),
        };
        let (turn, at) =
            (direction(object.rotation.unwrap_or(0.0)), DVec2::new(object.x, object.y));
        let corners = corners
            .into_iter()
            .map(|it| ((at + self.turned(it, turn)) / self.units_per_cell()).into());
        Shape { corners: corners.collect(), form }
    }

    /// An object turns on the screen, where an isometric map is squashed.
    fn turned(self, point: DVec2, turn: DVec2) -> DVec2 {
        if !self.is_isometric || turn == DVec2::X {
            return turn.rotate(point);
        }
        let on_screen =
            turn.rotate(DVec2::new(point.x - point.y, point.x + point.y) * self.tile) / self.tile;
        DVec2::new(on_screen.y + on_screen.x, on_screen.y - on_screen.x) / 2.0
    }
}

/// Where in a tile object its position is, as shares of its size.
fn anchor(alignment: &str) -> DVec2 {
    let share = |low: bool, high: bool| {
        if low {
            0.0
        } else if high {
            1.0
        } else {
            0.5
        }
    };
    match alignment {
        "" | "unspecified" => DVec2::Y,
        it => DVec2::new(
            share(it.ends_with("left"), it.ends_with("right")),
            share(it.starts_with("top"), it.starts_with("bottom")),
        ),
    }
}

impl Stratum {
    pub fn all(
        layers: Vec<Layer>,
        projection: Projection,
        library: &mut Library,
        job: &mut Job,
    ) -> Vec<Self> {
        let (mut strata, mut names) = (Vec::new(), Names::default());
        let mut open: Vec<_> =
            layers.into_iter().rev().map(|it| (it, String::new(), DVec2::ZERO, false)).collect();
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
                    .map(|it| (it, format!("{name}/"), offset, is_collision)),
            );
            if matches!(layer.kind, LayerKind::Tiles | LayerKind::Objects) {
                let name = names.unique(name);
                let mut stratum =
                    Self { name, is_collision, layer, offset, things: Vec::new(), fault: None };
                stratum.read_objects(projection, library, job);
                strata.push(stratum);
            }
        }
        strata
    }

    fn read_objects(&mut self, projection: Projection, library: &mut Library, job: &mut Job) {
        for object in std::mem::take(&mut self.layer.objects) {
            match library.complete(object, job) {
                Ok(object) => {
                    let (alignment, tile_kind) =
                        object.gid.map_or(("", ""), |id| library.traits_of(id));
                    let mut shape = projection.shape(&object, alignment);
                    shape.shift(self.offset);
                    let kind =
                        object.kind.into_iter().chain(object.class).find(|it| !it.is_empty());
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
    pub fn patches(&self, is_infinite: bool) -> impl Iterator<Item = Patch<'_>> {
        let layer = &self.layer;
        let [dx, dy] = self.offset.to_array().map(|it| it.round().clamp(-1e12, 1e12) as i64);
        let is_empty = |data: &Data| matches!(data, Data::Ids(ids) if ids.is_empty());
        let whole = layer
            .data
            .iter()
            .filter(move |it| layer.chunks.is_empty() && !(is_infinite && is_empty(it)));
        let whole = whole.map(move |data| Patch {
            corner: [dx, dy],
            extent: [layer.width, layer.height],
            data,
        });
        whole.chain(layer.chunks.iter().map(move |it| Patch {
            corner: [i64::from(it.x) + dx, i64::from(it.y) + dy],
            extent: [it.width, it.height],
            data: &it.data,
        }))
    }
}

use glam::DVec2;

use super::model::{Layer, Map, Object, Point};
use crate::formats::import::shape::{Form, Shape, direction};

/// How pixels become cells.
#[derive(Clone, Copy)]
pub struct Projection {
    tile: DVec2,
    is_isometric: bool,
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
    pub fn offset(self, layer: &Layer) -> DVec2 {
        let by = DVec2::new(layer.offsetx, layer.offsety) / self.tile;
        if self.is_isometric { DVec2::new(by.y + by.x, by.y - by.x) } else { by }
    }

    pub fn shape(self, object: &Object, alignment: &str) -> Shape {
        let size = DVec2::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
        let boxed = |min, size| Shape::box_corners(min, size).to_vec();
        let listed =
            |points: &[Point]| points.iter().map(|point| DVec2::new(point.x, point.y)).collect();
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
            .map(|corner| ((at + self.turned(corner, turn)) / self.units_per_cell()).into());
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
        alignment => DVec2::new(
            share(alignment.ends_with("left"), alignment.ends_with("right")),
            share(alignment.starts_with("top"), alignment.starts_with("bottom")),
        ),
    }
}

use glam::{DAffine2, DVec2};
use jamscope_engine::geometry::{Cell, Size};

use super::library::Completed;
use super::model::{Layer, Object, Point, TiledMap};
use super::tile::PlacedTile;
use crate::import::shape::{Form, Shape, direction};

/// A tile's shapes count up to this many cells from its own.
const REACH: i32 = 32;

/// How pixels become cells.
#[derive(Clone, Copy, PartialEq)]
pub struct Projection {
    tile: DVec2,
    is_isometric: bool,
}

impl Projection {
    pub fn of(map: &TiledMap) -> Result<Self, String> {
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
        self.cells_across(DVec2::new(layer.offsetx, layer.offsety))
    }

    /// A map's first cell, in the cells of a world that has the top left of its box on the screen at `at`.
    pub fn position(self, at: DVec2, rows: u64) -> DVec2 {
        let to_top_corner = if self.is_isometric { rows as f64 * self.tile.x / 2.0 } else { 0.0 };
        self.cells_across(at + DVec2::X * to_top_corner)
    }

    fn cells_across(self, pixels: DVec2) -> DVec2 {
        let by = pixels / self.tile;
        if self.is_isometric { DVec2::new(by.y + by.x, by.y - by.x) } else { by }
    }

    pub fn shape(self, object: &Object, tile: Option<&PlacedTile>) -> Shape {
        let size = DVec2::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
        let boxed = |min, size| Shape::box_corners(min, size).to_vec();
        let listed = |points: &[Point]| points.iter().map(|&point| point.into()).collect();
        let (corners, form): (Vec<_>, _) = match (&object.polygon, &object.polyline) {
            (Some(points), _) => (listed(points), Form::Polygon),
            (_, Some(points)) => (listed(points), Form::Line),
            _ if object.point => (vec![DVec2::ZERO], Form::Line),
            _ if object.gid.is_some() => {
                let own = tile.and_then(PlacedTile::size).unwrap_or(self.tile);
                let size = if size == DVec2::ZERO { own } else { size };
                let anchor = tile.and_then(|tile| anchor(&tile.set.objectalignment));
                if self.is_isometric {
                    // It stands on the cell behind the middle of its picture's foot.
                    let (foot, cell) = (DVec2::new(0.5, 1.0), self.units_per_cell());
                    let to_foot = self.cells_across(size * (foot - anchor.unwrap_or(foot)));
                    (boxed((to_foot - 1.0) * cell, cell), Form::Polygon)
                } else {
                    let offset =
                        tile.and_then(|tile| tile.set.tileoffset).map_or(DVec2::ZERO, DVec2::from);
                    (boxed(size * (offset / own - anchor.unwrap_or(DVec2::Y)), size), Form::Polygon)
                }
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

    /// From the unit square to a box on the screen, in cells. That slants what an isometric map shows.
    pub fn frame(self, corner: DVec2, size: DVec2) -> DAffine2 {
        let [across, down, corner] =
            [size * DVec2::X, size * DVec2::Y, corner].map(|pixels| self.cells_across(pixels));
        DAffine2::from_cols(across, down, corner)
    }

    /// Where a tile of a tile layer is drawn, from its own cell.
    pub fn tile_frame(self, tile: &PlacedTile) -> DAffine2 {
        let [min, max] = tile.area_in_layer(self.tile);
        let to_top_corner = if self.is_isometric { self.tile.x / 2.0 } else { 0.0 };
        self.frame(min - DVec2::X * to_top_corner, max - min)
    }

    /// Where a tile object is drawn, given its shape and the size of its tile.
    pub fn object_frame(self, object: &Object, shape: &Shape, own: DVec2) -> Option<DAffine2> {
        let corners: [_; 4] = shape.corners[..].try_into().ok()?;
        let [first, second, foot, last] = corners.map(DVec2::from);
        if !self.is_isometric {
            return Some(DAffine2::from_cols(second - first, last - first, first));
        }
        let size = DVec2::new(object.width.unwrap_or(own.x), object.height.unwrap_or(own.y));
        Some(DAffine2::from_translation(foot) * self.frame(size * DVec2::new(-0.5, -1.0), size))
    }

    /// The ground that a tile of a tile layer covers, in cells from its own.
    fn tile_area(self, tile: &PlacedTile) -> [DVec2; 2] {
        if self.is_isometric {
            return [DVec2::ZERO, DVec2::ONE];
        }
        tile.area_in_layer(self.tile).map(|corner| corner / self.tile)
    }

    /// The cells that the collision shapes of a tile in a tile layer block, counted from its own.
    pub fn footprint(self, tile: &PlacedTile) -> Vec<Cell> {
        let [min, max] = self.tile_area(tile).map(|corner| corner + f64::from(REACH));
        let corners = Shape::box_corners(min, max - min).map(Into::into).into();
        let frame = Shape { corners, form: Form::Polygon };
        let side = 2 * REACH as u64 + 1;
        let grid = Size::new(side, side).unwrap_or(Size::ONE);
        let mut cells = Vec::new();
        for shape in self.shapes_within(tile, &frame) {
            let blocked: Vec<_> = shape.blocked(grid).collect();
            cells.extend(if blocked.is_empty() { vec![shape.middle()] } else { blocked });
        }
        cells.retain(|&cell| grid.contains(cell));
        cells.into_iter().map(|cell| Cell::new(cell.x - REACH, cell.y - REACH)).collect()
    }

    /// The collision shapes of a tile object, which is drawn in `frame`.
    pub fn tile_shapes(self, object: &Completed, frame: &Shape) -> Vec<Shape> {
        object.tile.iter().flat_map(|tile| self.shapes_within(tile, frame)).collect()
    }

    /// In an isometric map a tile's shapes lie on its picture, not on the ground, and stand for its cell.
    fn shapes_within(self, tile: &PlacedTile, frame: &Shape) -> Vec<Shape> {
        let &[first, second, _, last] = &frame.corners[..] else { return Vec::new() };
        let [first, second, last] = [first, second, last].map(DVec2::from);
        let on_tile = Self { tile: tile.size().unwrap_or(self.tile), is_isometric: false };
        let placed = |object| {
            let mut shape = on_tile.shape(object, None);
            for corner in &mut shape.corners {
                let share = tile.flips.apply((*corner).into());
                *corner = (first + share.x * (second - first) + share.y * (last - first)).into();
            }
            if self.is_isometric { frame.clone() } else { shape }
        };
        tile.shapes().map(placed).collect()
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
fn anchor(alignment: &str) -> Option<DVec2> {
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
        "" | "unspecified" => None,
        alignment => Some(DVec2::new(
            share(alignment.ends_with("left"), alignment.ends_with("right")),
            share(alignment.starts_with("top"), alignment.starts_with("bottom")),
        )),
    }
}

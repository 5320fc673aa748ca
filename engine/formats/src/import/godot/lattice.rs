//! Where a tile map puts its cells, in its own pixels.

use glam::{DMat2, DVec2, IVec2};

use super::value::NodeProperties;
use crate::FileError;
use crate::import::shape::{Form, Shape};

#[derive(Clone, Copy)]
pub struct TileLattice {
    /// The middle of cell (0, 0).
    origin: DVec2,
    /// From a cell to the next column and to the next row.
    steps: DMat2,
    /// What an odd column and an odd row add to that.
    stagger: DMat2,
    pub outline: TileOutline,
}

#[derive(Clone, Copy)]
pub enum TileOutline {
    /// Parallelograms with these sides, which meet corner to corner as the cells of a maze do.
    Grid(DMat2),
    /// The same, laid like bricks.
    Bricks(DMat2),
    /// Hexagons whose box has these sides, with a point at each end of the second.
    Hexagons(DMat2),
}

impl TileLattice {
    /// That of a Godot 3 `TileMap`.
    pub fn of_map(map: &impl NodeProperties) -> Result<Self, FileError> {
        let size = map.vector("cell_size", DVec2::splat(64.0))?;
        let steps = match (map.number("mode", 0.0)? as u8, map.get("cell_custom_transform")) {
            (1, _) => diamond(size),
            (2, Some(custom)) => custom.transform()?.matrix2,
            _ => DMat2::from_diagonal(size),
        };
        let stagger = match map.number("cell_half_offset", 2.0)? as u8 {
            0 => DMat2::from_cols(DVec2::ZERO, steps.x_axis / 2.0),
            1 => DMat2::from_cols(steps.y_axis / 2.0, DVec2::ZERO),
            3 => DMat2::from_cols(DVec2::ZERO, steps.x_axis / -2.0),
            4 => DMat2::from_cols(steps.y_axis / -2.0, DVec2::ZERO),
            _ => DMat2::ZERO,
        };
        let outline =
            if stagger == DMat2::ZERO { TileOutline::Grid } else { TileOutline::Bricks }(steps);
        Ok(Self { origin: steps * DVec2::splat(0.5), steps, stagger, outline })
    }

    /// That of a Godot 4 `TileSet`.
    pub fn of_tile_set(set: &impl NodeProperties) -> Result<Self, FileError> {
        let size = set.vector("tile_size", DVec2::splat(16.0))?;
        let is_by_columns = set.number("tile_offset_axis", 0.0)? != 0.0;
        // Columns are laid as rows are, with x and y changing places.
        let swap =
            if is_by_columns { DMat2::from_cols(DVec2::Y, DVec2::X) } else { DMat2::IDENTITY };
        let sides = DMat2::from_diagonal(size);
        let (outline, pitch) = match set.number("tile_shape", 0.0)? as u8 {
            0 => return Ok(Self::square(size)),
            1 => (TileOutline::Grid(diamond(size)), 0.5),
            2 => (TileOutline::Bricks(sides), 1.0),
            _ => (TileOutline::Hexagons(sides * swap), 0.75),
        };
        // In tiles: the start, the steps to the next column and row, and what an odd row adds.
        let (start, steps, odd) = match (set.number("tile_layout", 0.0)? as u8, is_by_columns) {
            (0, _) => (0.0, [1.0, 0.0, 0.0, 1.0], 0.5),
            (1, _) => (0.5, [1.0, 0.0, 0.0, 1.0], -0.5),
            (2, false) | (3, true) => (0.0, [1.0, 0.0, 0.5, 1.0], 0.0),
            (2, true) | (3, false) => (0.0, [0.5, 1.0, 0.0, 2.0], 0.0),
            (4, false) | (5, true) => (0.0, [0.5, -1.0, 0.5, 1.0], 0.0),
            _ => (0.0, [0.5, 1.0, -0.5, 1.0], 0.0),
        };
        let to_pixels = sides * swap * DMat2::from_diagonal(DVec2::new(1.0, pitch));
        Ok(Self {
            origin: size / 2.0 + to_pixels * (start * DVec2::X),
            steps: to_pixels * DMat2::from_cols_array(&steps) * swap,
            stagger: to_pixels * DMat2::from_cols(DVec2::ZERO, odd * DVec2::X) * swap,
            outline,
        })
    }

    pub fn square(size: DVec2) -> Self {
        let steps = DMat2::from_diagonal(size);
        Self { origin: size / 2.0, steps, stagger: DMat2::ZERO, outline: TileOutline::Grid(steps) }
    }

    pub fn centre(&self, cell: IVec2) -> DVec2 {
        self.origin + self.steps * cell.as_dvec2() + self.stagger * (cell & 1).as_dvec2()
    }

    pub fn sides(&self) -> DMat2 {
        let (TileOutline::Grid(sides) | TileOutline::Bricks(sides) | TileOutline::Hexagons(sides)) =
            self.outline;
        sides
    }

    /// The width and height of a cell's box.
    pub fn size(&self) -> DVec2 {
        self.sides().x_axis.abs() + self.sides().y_axis.abs()
    }

    /// A cell, about its middle.
    pub fn shape(&self) -> Shape {
        let corners: &[[f64; 2]] = match self.outline {
            TileOutline::Hexagons(_) => {
                &[[0.0, -0.5], [0.5, -0.25], [0.5, 0.25], [0.0, 0.5], [-0.5, 0.25], [-0.5, -0.25]]
            }
            _ => &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
        };
        let corners = corners.iter().map(|&corner| (self.sides() * DVec2::from(corner)).into());
        Shape { corners: corners.collect(), form: Form::Polygon }
    }
}

fn diamond(size: DVec2) -> DMat2 {
    DMat2::from_cols(size / 2.0, DVec2::new(-size.x, size.y) / 2.0)
}

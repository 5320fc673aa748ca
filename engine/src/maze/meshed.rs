//! A maze whose floor is a storey of a game's own navigation mesh.

use std::sync::Arc;

use super::{Mask, Maze, MazeError, Number, Tile};
use crate::{
    geometry::{Cell, Grid},
    level::mesh::{Cover, Problem, Storey},
};

impl Storey {
    /// The cells that the grid and the horde get.
    pub fn tiles(&self) -> Grid<Tile> {
        Grid::from_fn(
            self.size(),
            |cell| if self.is_floor(cell) { Tile::Floor } else { Tile::Wall },
        )
    }
}

impl Maze {
    /// The mesh that the navmesh model runs on in place of one of its own. Cells that differ from
    /// the storey's are cut out of it, or added to it.
    pub fn storey(&self) -> Option<&Storey> {
        self.storey.as_ref()
    }

    /// Gives it a mesh, or with `None` leaves it only its cells. Those stay as they are.
    pub fn set_storey(&mut self, storey: Option<Storey>) {
        self.storey = storey;
    }

    /// Goes to another storey of its mesh, if it has one. Its cells become that one's, and whatever
    /// they leave without floor is dropped.
    pub fn go_to_storey(&mut self, number: usize) -> Result<(), MazeError> {
        let Some(old) = &self.storey else { return Ok(()) };
        let new = Storey::new(Arc::clone(old.mesh()), number, old.cell_size())?;
        self.redrawn = Mask::default();
        self.replace_walls(new.tiles(), Cell::new(0, 0))?;
        self.source.iter_mut().for_each(|source| source.choices.level = Some(number.to_string()));
        self.storey = Some(new);
        Ok(())
    }

    /// How far the middle of an agent of some radius keeps from the walls, in cells. A game's mesh
    /// allows for its agents already, so on one that is 0 until a radius has been chosen.
    pub fn clearance(&self, radius: f64) -> f64 {
        let is_chosen = self.settings().chosen(Number::Radius).is_some()
            || self.groups.iter().any(|group| group.radius == Some(radius))
            || radius != self.settings().get(Number::Radius);
        if self.storey.is_none() || is_chosen { radius } else { 0.0 }
    }

    /// What is wrong with its mesh, on every storey, for the widest of its groups.
    pub fn mesh_problems(&self) -> Arc<[Problem]> {
        let clearances = self.groups.iter().map(|group| self.clearance(self.radius_of(group)));
        let widest = clearances.fold(0.0, f64::max);
        self.storey()
            .map(|storey| storey.mesh().problems(widest * storey.cell_size()))
            .unwrap_or_default()
    }

    /// Whether its walls have edges that do not keep to the cells.
    pub(crate) fn has_shapes(&self) -> bool {
        !self.obstacles.is_empty() || self.storey.is_some()
    }

    /// Whether a cell is a wall only for want of resolution, to agents that walk on its mesh.
    pub(crate) fn is_on_fringe(&self, cell: Cell) -> bool {
        self.settings().model.has_mesh()
            && self.storey().is_some_and(|storey| storey.cover(cell) == Cover::Fringe)
    }
}

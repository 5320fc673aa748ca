//! A maze whose floor is a game's own navigation mesh.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;

use super::{Feature, Group, Link, Mask, Maze, MazeError, Number, Tile};
use crate::geometry::{Cell, Grid, Position};
use crate::level::Sheets;
use crate::level::mesh::{Cover, MeshLink, PlacedMesh, Problem, ProblemKind};

/// An engine joins a link to a mesh that is this many units from its end.
const LINK_REACH: f64 = 1.0;

impl PlacedMesh {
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
    /// the mesh's are cut out of it, or added to it.
    pub fn placed_mesh(&self) -> Option<&PlacedMesh> {
        self.level.placed_mesh.as_ref()
    }

    /// Gives it a mesh, or with `None` leaves it only its cells. Those stay as they are.
    pub fn set_placed_mesh(&mut self, mesh: Option<PlacedMesh>) {
        self.level.placed_mesh = mesh;
    }

    /// Where its storeys lie on its cells.
    #[inline]
    pub fn sheets(&self) -> Sheets {
        self.level.placed_mesh.as_ref().map_or(Sheets::ONE, PlacedMesh::sheets)
    }

    /// A point of its cells in the plan, at the height of its floor.
    pub fn position_at(&self, point: DVec2) -> Position {
        self.level
            .placed_mesh
            .as_ref()
            .map_or(Position::flat(point), |mesh| mesh.position_at(point))
    }

    /// Gives it a mesh with every storey, where its cells are those of one. A maze of format
    /// version 2 has only one.
    pub fn add_other_storeys(&mut self, mesh: PlacedMesh) -> Result<(), MazeError> {
        let (own, others) = (Arc::clone(&self.level.tiles), mesh.tiles());
        let tiles = Grid::from_fn(mesh.size(), |cell| {
            own.get(cell).or(others.get(cell)).unwrap_or(Tile::Wall)
        });
        self.shift_onto(tiles, Cell::new(0, 0).into(), |_| ())?;
        self.level.placed_mesh = Some(mesh);
        Ok(())
    }

    /// Puts another storey of its mesh on the first sheet. The cells are laid afresh, and whatever
    /// they leave without floor is dropped.
    pub fn start_with_storey(&mut self, number: usize) -> Result<(), MazeError> {
        let Some(old) =
            self.level.placed_mesh.as_ref().filter(|old| old.sheets().first() != number)
        else {
            return Ok(());
        };
        let new = PlacedMesh::new(Arc::clone(old.mesh()), number, old.cell_size())?;
        let ends =
            |link: &Link| [link.from, link.to].map(|end| old.position_at(end.centre().as_dvec2()));
        let moved = |link: &Link| {
            let [from, to] = ends(link).map(|end| new.floor_cell(end));
            Some(Link { from: from?, to: to?, ..*link })
        };
        let links = self.level.links.iter().filter_map(moved).collect();
        self.origin.redrawn = Mask::default();
        self.shift_onto(new.tiles(), Cell::new(0, 0).into(), |_| ())?;
        if let Some(source) = &mut self.origin.source {
            source.choices.level = Some(number.to_string());
        }
        (self.level.links, self.level.placed_mesh) = (links, Some(new));
        Ok(())
    }

    /// Adds the links that came with its mesh. Gives how many are left out: those with an end that
    /// has no floor near, those within one cell, and those beyond the limit.
    pub fn add_mesh_links(&mut self, links: &[MeshLink]) -> usize {
        let Some(mesh) = self.level.placed_mesh.clone() else { return links.len() };
        let mut add = |link: &MeshLink| {
            let ends = link.ends.map(|end| mesh.place(end));
            let is_on_mesh = |end: &Position| {
                mesh.locate(*end).is_some_and(|spot| {
                    spot.at.distance(*end) * mesh.cell_size()
                        <= LINK_REACH.max(2.0 * mesh.cell_size())
                })
            };
            let [from, to] = ends.map(|end| mesh.floor_cell(end).filter(|_| is_on_mesh(&end)));
            let ms = 1000.0 * ends[0].distance_in_space(ends[1]) / Group::SPEED.default;
            let link = Link {
                two_way: link.two_way,
                ..Link::new(from?, to?, ms.round().min(Link::MS.max) as u32)
            };
            if self.level.links.contains(&link) {
                Some(())
            } else {
                self.add_feature(Feature::Link(link)).ok()
            }
        };
        links.iter().filter(|link| add(link).is_none()).count()
    }

    /// How far the middle of an agent of some radius keeps from the walls, in cells. A game's mesh
    /// allows for its agents already, so on one that is 0 until a radius has been chosen.
    pub fn clearance(&self, radius: f64) -> f64 {
        let is_chosen = self.settings().chosen(Number::Radius).is_some()
            || self.scenario.groups.iter().any(|group| group.radius == Some(radius))
            || radius != self.settings().get(Number::Radius);
        if self.level.placed_mesh.is_none() || is_chosen { radius } else { 0.0 }
    }

    /// What is wrong with its mesh, on every storey, for the widest of its groups. An island that a link
    /// leads to or from is meant to be one.
    pub fn mesh_problems(&self) -> Arc<[Problem]> {
        let Some(placed) = self.placed_mesh() else { return Arc::default() };
        let clearances =
            self.scenario.groups.iter().map(|group| self.clearance(self.radius_of(group)));
        let problems = placed.mesh().problems(clearances.fold(0.0, f64::max) * placed.cell_size());
        let ends = self
            .level
            .links
            .iter()
            .map(|link| [link.from, link.to].map(|end| placed.island_of_cell(end)));
        let linked = BTreeSet::from_iter(ends.filter(|[from, to]| from != to).flatten());
        let is_linked = |problem: &Problem| {
            problem.kind == ProblemKind::Island
                && problem
                    .faces
                    .iter()
                    .any(|&face| linked.contains(&placed.mesh().island_of_face(face)))
        };
        if linked.is_empty() {
            problems
        } else {
            problems.iter().filter(|problem| !is_linked(problem)).cloned().collect()
        }
    }

    /// Whether its walls have edges that do not keep to the cells.
    pub(crate) fn has_shapes(&self) -> bool {
        !self.level.obstacles.is_empty() || self.level.placed_mesh.is_some()
    }

    /// Whether a cell is a wall only for want of resolution, to agents that walk on its mesh.
    pub(crate) fn is_on_fringe(&self, cell: Cell) -> bool {
        self.settings().model.has_mesh()
            && self.placed_mesh().is_some_and(|storey| storey.cover(cell) == Cover::Fringe)
    }
}

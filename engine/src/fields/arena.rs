use glam::Vec2;

use crate::geometry::{Cell, Direction, Grid, Rect, differences};
use crate::maze::{Leg, Maze, Tick, Tile};

/// All the ground that a unit can walk on: the map's floor, the spawn margin and the exit row.
///
/// A closed border surrounds it, so every open cell has eight neighbours in the buffer.
#[derive(Debug)]
pub(crate) struct Arena {
    /// The top-left cell of the border.
    pub origin: Cell,
    pub width: usize,
    pub height: usize,
    open: Vec<bool>,
    exit_row: Vec<Cell>,
    /// What planners count for each cell. It is empty if that is 1 everywhere.
    costs: Vec<f32>,
    /// The steps from one storey's sheet to another's, both ways and in order.
    joins: Vec<[usize; 2]>,
}

impl Arena {
    pub fn new(maze: &Maze, walls: &Grid<Tile>) -> Self {
        let (size, margin) = (walls.size(), maze.spawn_margin() as i32);
        let openings = walls.bottom_openings().filter(|_| maze.settings().exit_row);
        let (width, height) = Self::extent(maze);
        let mut arena = Self {
            origin: Cell::new(-margin - 1, -margin - 1),
            width,
            height,
            open: vec![false; width * height],
            costs: Vec::new(),
            joins: Vec::new(),
            exit_row: openings.map(|cell| cell.neighbour(Direction::South)).collect(),
        };
        for y in (-margin..size.height() as i32 + margin).filter(|_| margin > 0) {
            let first = arena.index(Cell::new(-margin, y));
            arena.open[first..][..width - 2].fill(true);
        }
        for (y, row) in (0..).zip(walls.rows()) {
            let first = arena.index(Cell::new(0, y));
            arena.open[first..]
                .iter_mut()
                .zip(row)
                .for_each(|(open, tile)| *open = tile.is_passable());
        }
        for index in arena.exit_row.iter().map(|&cell| arena.index(cell)).collect::<Vec<_>>() {
            arena.open[index] = true;
        }
        let storeys = maze
            .placed_mesh()
            .filter(|mesh| mesh.sheets().are_several() && maze.settings().model.has_mesh());
        for ends in storeys.into_iter().flat_map(|mesh| mesh.joined_cells()) {
            let [a, b] = ends.map(|end| arena.index(end));
            if arena.open[a] && arena.open[b] {
                arena.joins.extend([[a, b], [b, a]]);
            }
        }
        arena.joins.sort_unstable();
        arena
    }

    /// The cells on other sheets that are a step from one, where its storey runs on into another.
    #[inline]
    pub fn joined_to(&self, index: usize) -> impl Iterator<Item = usize> {
        let from = &self.joins[self.joins.partition_point(|join| join[0] < index)..];
        from.iter().take_while(move |join| join[0] == index).map(|join| join[1])
    }

    /// The ground as planners see it at a tick: with the zones' costs, and without the barricades.
    pub fn planned(maze: &Maze, tick: Tick) -> Self {
        let maze = maze.as_at(tick);
        Self::new(&maze, &maze.planned_walls_at(tick)).with_costs_of(&maze)
    }

    pub fn with_costs_of(mut self, maze: &Maze) -> Self {
        if let Some(costs) = maze.costs() {
            self.costs = (0..self.open.len())
                .map(|index| costs.get(self.cell(index)).unwrap_or(1.0))
                .collect();
        }
        self
    }

    /// Closes the spawn margin, as on the grid.
    pub fn without_margin(mut self, maze: &Maze) -> Self {
        for index in (0..self.open.len()).filter(|_| maze.spawn_margin() > 0) {
            self.open[index] &= maze.size().contains(self.cell(index));
        }
        for index in Vec::from_iter(self.exit_row.iter().map(|&cell| self.index(cell))) {
            self.open[index] = true;
        }
        self
    }

    /// The cells that have opened or closed since another arena, if those are few enough to repair a field for.
    pub fn changes_from(&self, old: &Self) -> Option<Vec<usize>> {
        const CELLS_A_CHANGE: usize = 64;
        let is_same_place = (self.origin, self.width) == (old.origin, old.width);
        differences(&old.open, &self.open, self.open.len() / CELLS_A_CHANGE)
            .filter(|_| is_same_place)
    }

    /// The cells within so many of one, either way, each by its index.
    pub fn around(&self, index: usize, reach: i32) -> impl Iterator<Item = usize> {
        Rect::new(self.cell(index), 1, 1).grown(reach).cells().map(|cell| self.index(cell))
    }

    /// From the middle of an open cell to the nearest face of a closed one.
    pub fn distance_to_wall(&self, cell: Cell) -> Option<f32> {
        let (home, mut best) =
            (Some(self.index(cell)).filter(|&home| self.open[home])?, f32::INFINITY);
        let (column, row) = (home % self.width, home / self.width);
        let gap = |cells: usize| (cells as f32 - 0.5).max(0.0);
        for away in 0.. {
            if gap(away) >= best {
                break;
            }
            // The border ends the search before it can leave the arena.
            for cells in
                [row - away, row + away].map(|y| &self.open[y * self.width..][..self.width])
            {
                let reach = (best as usize).saturating_add(2);
                let left = cells[..=column].iter().rev().take(reach).position(|&open| !open);
                let right = cells[column..].iter().take(reach).position(|&open| !open);
                best = left
                    .into_iter()
                    .chain(right)
                    .map(|aside| Vec2::new(gap(aside), gap(away)).length())
                    .fold(best, f32::min);
            }
        }
        Some(best)
    }

    pub fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    /// What planners count for the cell with this index.
    #[inline]
    pub fn cost(&self, index: usize) -> f32 {
        self.costs.get(index).copied().unwrap_or(1.0)
    }

    /// The width and height that a maze's arena has, border included.
    pub fn extent(maze: &Maze) -> (usize, usize) {
        let (size, margin) = (maze.size(), maze.spawn_margin() as usize);
        (
            size.width() as usize + 2 * margin + 2,
            size.height() as usize + margin + margin.max(1) + 2,
        )
    }

    /// Where a cell is in a buffer. Any cell beyond the border counts as one on it.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        let x = (cell.x.wrapping_sub(self.origin.x) as u32 as usize).min(self.width - 1);
        let y = (cell.y.wrapping_sub(self.origin.y) as u32 as usize).min(self.height - 1);
        y * self.width + x
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(
            self.origin.x + (index % self.width) as i32,
            self.origin.y + (index / self.width) as i32,
        )
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cell(self.index(cell)) == cell
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.open[self.index(cell)]
    }

    /// Whether each cell is open, row by row.
    pub fn cells(&self) -> &[bool] {
        &self.open
    }

    pub fn exits(&self, group: &Leg) -> impl Iterator<Item = Cell> {
        let row = if group.leaves() { &self.exit_row[..] } else { &[] };
        group.ends().filter(|&cell| self.is_open(cell)).chain(row.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::cell_at;

    #[test]
    fn the_quick_floor_is_exact_on_either_side_of_a_border() {
        for border in [-4e6, -65.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.5, 16_448.0, 4e6f32] {
            for position in [[border.next_down(), border], [border.next_up(), -border]] {
                assert_eq!(cell_at(position.into()), Cell::containing(position.into()));
            }
        }
        for far in [5e6, -5e6, -2e7, f32::MAX, f32::MIN, f32::NAN] {
            assert!(cell_at(Vec2::splat(far)).x.unsigned_abs() > 4_000_000, "{far}");
        }
    }
}

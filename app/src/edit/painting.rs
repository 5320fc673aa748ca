//! The cells that a stroke covers, and what becomes of them.

use glam::IVec2;
use jamscope_engine::geometry::{Cell, Direction, Grid, Rect};
use jamscope_engine::maze::{Maze, MazeError, Tick, Tile};

/// Each cell that changes during a run is an edit of its own.
const MOST_TIMED_CELLS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Wall,
    Floor,
    Lock,
    Unlock,
}

impl Ink {
    pub fn opposite(self) -> Self {
        [Self::Floor, Self::Wall, Self::Unlock, Self::Lock][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrushShape {
    Brush,
    Line,
    Rectangle,
    Fill,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Painting {
    pub ink: Ink,
    pub shape: BrushShape,
    pub width: u32,
    /// The cells that the pointer has been over. There is at least one.
    pub path: Vec<Cell>,
    /// With 0 the maze is drawn on; otherwise it gets timed edits.
    pub tick: Tick,
}

impl Painting {
    pub fn apply(&self, maze: &mut Maze) -> Result<(), MazeError> {
        let tiles = maze.tiles_at(self.tick);
        let cells = self.cells(&tiles);
        match (self.ink, self.tick) {
            (Ink::Lock | Ink::Unlock, _) => maze.lock(cells, self.ink == Ink::Lock),
            (_, 0) => {
                drop(tiles);
                maze.paint(cells, self.tile());
            }
            _ => self.add_edits(cells, &tiles, maze)?,
        }
        Ok(())
    }

    fn tile(&self) -> Tile {
        if self.ink == Ink::Wall { Tile::Wall } else { Tile::Floor }
    }

    fn add_edits(
        &self,
        mut cells: Vec<Cell>,
        tiles: &Grid<Tile>,
        maze: &mut Maze,
    ) -> Result<(), MazeError> {
        cells.retain(|&cell| tiles.get(cell).is_some_and(|tile| tile != self.tile()));
        cells.sort_unstable();
        cells.dedup();
        if cells.len() > MOST_TIMED_CELLS {
            return Err(MazeError::TooMany {
                what: "cells in one timed stroke",
                limit: MOST_TIMED_CELLS,
            });
        }
        maze.paint_from(self.tick, &cells, self.tile())
    }

    fn cells(&self, tiles: &Grid<Tile>) -> Vec<Cell> {
        let whole = Rect::of(tiles.size());
        let near = |cell: Cell| {
            let reach = whole.grown(self.width as i32);
            Cell::new(
                cell.x.clamp(reach.min.x, reach.max.x),
                cell.y.clamp(reach.min.y, reach.max.y),
            )
        };
        let (first, last) = (near(self.path[0]), near(self.path[self.path.len() - 1]));
        let (side, back) = (self.width as i32, (self.width as i32 - 1) / 2);
        let dab =
            |cell: Cell| Rect::new(Cell::new(cell.x - back, cell.y - back), side, side).cells();
        match self.shape {
            BrushShape::Brush => self
                .path
                .windows(2)
                .flat_map(|ends| line(near(ends[0]), near(ends[1])))
                .chain([first])
                .flat_map(dab)
                .collect(),
            BrushShape::Line => line(first, last).flat_map(dab).collect(),
            BrushShape::Rectangle => {
                Rect::new(first, 1, 1).union(Rect::new(last, 1, 1)).cells().collect()
            }
            BrushShape::Fill => alike_and_joined(first, tiles),
        }
    }
}

/// Each cell shares a side with the one before, so that a line of floor can be walked along.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let way = IVec2::new(to.x - from.x, to.y - from.y);
    let (span, steps) = (way.abs(), way.abs().element_sum());
    (0..=steps).map(move |step| {
        let across = (step * span.x + steps / 2) / steps.max(1);
        Cell::new(from.x + across * way.x.signum(), from.y + (step - across) * way.y.signum())
    })
}

fn alike_and_joined(start: Cell, tiles: &Grid<Tile>) -> Vec<Cell> {
    let (mut seen, mut found, mut next) =
        (Grid::filled(tiles.size(), false), Vec::new(), vec![start]);
    while let Some(cell) = next.pop() {
        if seen.get(cell) == Some(false) && tiles.get(cell) == tiles.get(start) {
            seen.set(cell, true);
            found.push(cell);
            next.extend(Direction::ALL.map(|side| cell.neighbour(side)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_joins_its_ends_without_a_diagonal_step() {
        for to in Rect::new(Cell::new(-6, -6), 13, 13).cells() {
            let cells: Vec<_> = line(Cell::new(1, 2), to).collect();
            assert_eq!((cells[0], cells[cells.len() - 1]), (Cell::new(1, 2), to));
            assert!(cells.windows(2).all(|pair| pair[0].steps_to(pair[1]) == 1));
        }
    }
}

//! The yardstick for the grid: a plain breadth-first search over arrays.

use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Maze, Tile};

pub struct ArrayMap {
    pub open: Vec<bool>,
    pub width: usize,
}

impl ArrayMap {
    pub fn of(maze: &Maze) -> Self {
        Self {
            open: maze.tiles().rows().flatten().map(|&tile| tile == Tile::Floor).collect(),
            width: maze.size().width() as usize,
        }
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    /// The steps from a cell to every other, or `u32::MAX`.
    pub fn search(&self, source: Cell) -> Vec<u32> {
        let (open, width, source) = (&self.open[..], self.width, self.index(source));
        let mut steps = vec![u32::MAX; open.len()];
        let mut queue = Vec::with_capacity(open.len());
        queue.push(source as u32);
        steps[source] = 0;
        let mut head = 0;
        while let Some(&index) = queue.get(head) {
            head += 1;
            let (x, index) = ((index % width as u32) as usize, index as usize);
            let distance = steps[index] + 1;
            let mut visit = |inside: bool, next: usize| {
                if inside && open[next] && steps[next] == u32::MAX {
                    steps[next] = distance;
                    queue.push(next as u32);
                }
            };
            visit(x > 0, index.wrapping_sub(1));
            visit(x + 1 < width, index + 1);
            visit(index >= width, index.wrapping_sub(width));
            visit(index + width < open.len(), index + width);
        }
        steps
    }
}

use glam::IVec2;

use crate::geometry::Cell;

const MOST_STEPS: u32 = 16;

/// The last cells that an agent has walked through, as steps of four bits: the latest is lowest, and
/// zero is none.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trail(u64);

fn code(dx: i32, dy: i32) -> u64 {
    (3 * dy + dx + 5) as u64
}

impl Trail {
    /// A step straight back undoes the one before, so jitter over a cell's edge leaves no mark.
    #[inline]
    pub fn walk(&mut self, mut from: Cell, to: Cell) {
        if from.steps_to(to) > MOST_STEPS {
            return *self = Self::default();
        }
        while from != to {
            let (dx, dy) = ((to.x - from.x).signum(), (to.y - from.y).signum());
            let is_back = self.0 & 15 == code(-dx, -dy);
            self.0 = if is_back { self.0 >> 4 } else { self.0 << 4 | code(dx, dy) };
            from = Cell::new(from.x + dx, from.y + dy);
        }
    }

    /// From its oldest cell to its latest.
    pub fn travel(self) -> IVec2 {
        self.steps().sum()
    }

    /// The latest first.
    fn steps(self) -> impl Iterator<Item = IVec2> {
        let codes = (0..MOST_STEPS).map(move |age| (self.0 >> (4 * age) & 15) as i32);
        codes
            .take_while(|&code| code != 0)
            .map(|code| IVec2::new((code - 1) % 3, (code - 1) / 3) - 1)
    }

    /// Writes its cells from the oldest to `end`, where the agent is.
    pub fn unroll(self, end: Cell, cells: &mut Vec<Cell>) {
        cells.clear();
        cells.push(end);
        let mut cell = end;
        for step in self.steps() {
            cell = Cell::new(cell.x - step.x, cell.y - step.y);
            cells.push(cell);
        }
        cells.reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_fills_in_a_jump_and_forgets_a_step_that_was_taken_back() {
        let (mut trail, mut cells) = (Trail::default(), Vec::new());
        let way = [(0, 0), (-1, 0), (0, 0), (3, -1), (3, 0)].map(|(x, y)| Cell::new(x, y));
        way.windows(2).for_each(|pair| trail.walk(pair[0], pair[1]));
        trail.unroll(way[4], &mut cells);
        let pairs: Vec<_> = cells.iter().map(|cell| (cell.x, cell.y)).collect();
        assert_eq!(pairs, [(0, 0), (1, -1), (2, -1), (3, -1), (3, 0)]);
    }
}

use std::collections::VecDeque;
use std::ops::Index;
use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::Arena;
use super::flow_repair::repair_costs;
use super::ways::{STEPS, Steps, TIE, Ways, stepped, try_step};
use crate::geometry::cell_at;
use crate::geometry::{COMPASS, Cell, Chunked};
use crate::maze::{GroupId, Leg, Maze, MazeError, Tick};

/// How a unit leaves a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CellHeading {
    /// It is an exit, a wall, or cut off.
    Stay,
    /// Along this point of the compass, wherever in the cell the unit is.
    Parallel(u8),
    /// Towards the middle of the cell one such step away, so as to clear a wall beside it.
    Centred(u8),
}

/// The horde's field for one group: the length of the shortest way to an exit over straight and
/// diagonal steps, where a diagonal needs both cells beside it open and zones count at their cost.
/// It covers the spawn margin.
#[derive(Debug)]
pub struct FlowField {
    arena: Arc<Arena>,
    /// In double precision, so that the order in which a way's steps are added up cannot show in single.
    costs: Chunked<f64>,
    headings: Chunked<CellHeading>,
    longest: f32,
    /// The corners of a box round the exits, which spares most units a look at the field.
    exit_bounds: [Vec2; 2],
}

impl FlowField {
    /// The field of a group with the walls in force at a tick.
    pub fn of(maze: &Maze, group: GroupId, tick: Tick) -> Result<Self, MazeError> {
        Ok(Self::build(Arena::planned(maze, tick).into(), &maze.last_leg(group, tick)?))
    }

    pub(crate) fn build(arena: Arc<Arena>, group: &Leg) -> Self {
        let exact = if arena.has_costs() {
            Ways::solve(&arena, arena.exits(group), Steps::Diagonal, &[]).costs
        } else {
            shortest_ways(&arena, group)
        };
        let middles = arena.exits(group).map(|cell| cell.centre());
        let widen = |[least, greatest]: [Vec2; 2], point: Vec2| {
            [least.min(point - 0.5), greatest.max(point + 0.5)]
        };
        Self {
            exit_bounds: middles.fold([Vec2::MAX, Vec2::MIN], widen),
            headings: Chunked::new(&Vec::from_iter(
                (0..exact.len()).map(|index| cell_heading(&arena, &exact, index)),
            )),
            longest: longest(exact.iter().copied()),
            costs: Chunked::new(&exact),
            arena,
        }
    }

    /// The same from this field of the group, whose arena differs in some cells, unless a build is quicker.
    pub(crate) fn repaired(&self, arena: &Arc<Arena>, group: &Leg) -> Option<Self> {
        let is_alike = !arena.has_costs()
            && !self.arena.has_costs()
            && arena.exits(group).eq(self.arena.exits(group));
        let (changed, mut costs) =
            (is_alike.then(|| arena.changes_from(&self.arena))??, self.costs.clone());
        let touched = repair_costs(arena, &changed, &mut costs)?;

        let beside =
            touched.iter().flat_map(|&index| STEPS.map(|step| stepped(arena, index, step)));
        let mut turned =
            Vec::from_iter(beside.chain(changed.iter().flat_map(|&index| arena.around(index, 2))));
        turned.extend(&touched);
        turned.sort_unstable();
        turned.dedup();
        let mut headings = self.headings.clone();
        turned
            .into_iter()
            .for_each(|index| headings.set(index, cell_heading(arena, &costs, index)));
        let longest = match touched.iter().any(|&index| self.costs[index] as f32 == self.longest) {
            true => longest(costs.values()),
            false => longest(touched.iter().map(|&index| costs[index])).max(self.longest),
        };
        Some(Self {
            arena: Arc::clone(arena),
            costs,
            headings,
            longest,
            exit_bounds: self.exit_bounds,
        })
    }

    /// The way's length in cells; `None` on walls, outside, and where no exit can be reached.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<f32> {
        Some(self.costs[self.arena.index(cell)] as f32).filter(|cost| cost.is_finite())
    }

    /// The direction, of length 1, in which a unit at a position heads. `None` on an exit too.
    pub fn heading(&self, position: Vec2) -> Option<Vec2> {
        Some(self.sample(position).0).filter(|&heading| heading != Vec2::ZERO)
    }

    /// The largest cost in the field.
    pub fn longest(&self) -> f32 {
        self.longest
    }

    #[inline]
    pub(crate) fn is_exit(&self, position: Vec2) -> bool {
        let [least, greatest] = self.exit_bounds;
        let is_within = Vec4::from((position, greatest)).cmpge(Vec4::from((least, position))).all();
        is_within && self.costs[self.arena.index(cell_at(position))] == 0.0
    }

    /// The heading at a position, or zero, and the cost from that very point.
    #[inline(always)]
    pub(crate) fn sample(&self, position: Vec2) -> (Vec2, f32) {
        let cell = cell_at(position);
        let index = self.arena.index(cell);
        let off_centre = position - cell.centre();
        let (heading, slope) = match self.headings[index] {
            CellHeading::Stay => (Vec2::ZERO, Vec2::ZERO),
            CellHeading::Parallel(point) => {
                (COMPASS[usize::from(point)], COMPASS[usize::from(point)])
            }
            CellHeading::Centred(step) => {
                let (dx, dy) = STEPS[usize::from(step)];
                (
                    (Vec2::new(dx as f32, dy as f32) - off_centre).normalize(),
                    COMPASS[2 * usize::from(step)],
                )
            }
        };
        (heading, self.costs[index] as f32 - off_centre.dot(slope))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.costs.bytes() + self.headings.bytes()
    }
}

fn longest(costs: impl Iterator<Item = f64>) -> f32 {
    costs.filter(|cost| cost.is_finite()).fold(0.0, f64::max) as f32
}

/// Dijkstra's search. With only two step lengths, a plain queue for each stays sorted by itself.
fn shortest_ways(arena: &Arena, group: &Leg) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; arena.cells().len()];
    let mut queues = [VecDeque::new(), VecDeque::new()];
    for index in arena.exits(group).map(|cell| arena.index(cell)) {
        costs[index] = 0.0;
        queues[0].push_back((0.0, index));
    }
    loop {
        let front =
            |queue: &VecDeque<(f64, usize)>| queue.front().map_or(f64::INFINITY, |entry| entry.0);
        let nearer = usize::from(front(&queues[1]) < front(&queues[0]));
        let Some((cost, index)) = queues[nearer].pop_front() else { return costs };
        if cost > costs[index] {
            continue;
        }
        for step in 0..STEPS.len() {
            if let Some((next, length)) = try_step(arena, index, step)
                && cost + length < costs[next] - TIE
            {
                costs[next] = cost + length;
                queues[step % 2].push_back((cost + length, next));
            }
        }
    }
}

fn cell_heading(
    arena: &Arena,
    costs: &impl Index<usize, Output = f64>,
    index: usize,
) -> CellHeading {
    if costs[index] == 0.0 || costs[index].is_infinite() {
        return CellHeading::Stay;
    }
    let is_shortest = |step: usize| {
        try_step(arena, index, step % 8).is_some_and(|(next, length)| {
            costs[next] + Steps::Diagonal.cost(arena, [index, next], length) <= costs[index] + TIE
        })
    };
    let Some(step) = [0, 2, 4, 6, 1, 3, 5, 7].into_iter().find(|&step| is_shortest(step)) else {
        return CellHeading::Stay;
    };
    let next = stepped(arena, index, STEPS[step]);
    if STEPS.iter().any(|&around| !arena.cells()[stepped(arena, next, around)]) {
        return CellHeading::Centred(step as u8);
    }
    // Where two adjacent steps are as short as each other, the straight line lies between them.
    let lean = usize::from(is_shortest(step + 1)) + 15 * usize::from(is_shortest(step + 7));
    CellHeading::Parallel(((2 * step + lean) % 16) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::tests::text_maze;

    fn field(text: &str) -> FlowField {
        FlowField::of(&text_maze(text), GroupId::FIRST, 0).unwrap()
    }

    #[test]
    fn a_diagonal_costs_root_two_and_cuts_no_corner() {
        assert_eq!(field("E.\n..").get(Cell::new(1, 1)), Some(std::f32::consts::SQRT_2));
        assert_eq!(field("E#\n..").get(Cell::new(1, 1)), Some(2.0));
        assert_eq!(field("E#\n#.").get(Cell::new(1, 1)), None);
        assert_eq!(field("E.").get(Cell::new(-7, 90)), None);
    }

    #[test]
    fn a_unit_beside_a_wall_is_steered_to_the_middle_of_the_gap() {
        let Vec2 { x, y } = field("..#.\n...E\n..#.").heading(Vec2::new(1.5, 1.1)).unwrap();
        assert!((y / x - 0.4).abs() < 1e-6);
    }
}

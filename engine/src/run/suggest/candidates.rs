//! The edits that are worth trying for one jam.

use std::collections::{HashSet, VecDeque};

use crate::{
    diagnosis::{Jam, JamKind},
    fields::DistanceField,
    grid::{Cell, Direction, Grid, Rect, polygon},
    maze::{Change, Edit, Maze, Obstacle, Tick, Tile},
};

/// How many steps from a jam's cause an edit can start.
const REACH: u32 = 4;
const MOST_OPENINGS: usize = 10;

/// Each is a few edits that belong together, and at most `most` of them. The nearest come first.
pub(super) fn near(jam: &Jam, maze: &Maze, most: usize) -> Vec<Vec<Edit>> {
    if most == 0 {
        return Vec::new();
    }
    let site = JamSurroundings {
        maze,
        tick: jam.peak_tick,
        walls: &maze.walls_at(jam.peak_tick),
        drawn: &maze.tiles_at(jam.peak_tick),
    };
    // The way out of a sealed room can be anywhere along its walls, but must lead to an exit.
    let is_sealed = jam.kind == JamKind::Unreachable;
    let floor = site.floor_around(jam.cell, if is_sealed { u32::MAX } else { REACH });
    let fields: Vec<_> = maze
        .groups_with_ids()
        .filter(|_| is_sealed)
        .filter_map(|(id, _)| DistanceField::of(maze, id, site.tick).ok())
        .collect();
    let is_gain = |beyond: Cell| {
        !is_sealed
            || fields
                .iter()
                .any(|field| field.get(beyond).is_some() && field.get(jam.cell).is_none())
    };

    let mut seen = HashSet::new();
    let openings = floor
        .iter()
        .flat_map(|&from| Direction::ALL.map(|side| site.opening(from, side, most, is_gain)))
        .flatten();
    let openings = openings
        .filter(|cells| seen.insert(cells.iter().min().copied().zip(cells.iter().max().copied())))
        .take(MOST_OPENINGS);
    let open = |cell| site.undoing(&Change::Wall(cell), Change::Floor(cell));
    let mut found: Vec<Vec<_>> =
        openings.map(|cells| cells.into_iter().map(open).collect()).collect();

    let floor = HashSet::from_iter(floor);
    let in_the_way = maze
        .obstacles_at(site.tick)
        .into_iter()
        .filter(|obstacle| site.is_removable(obstacle, &floor));
    found.extend(in_the_way.take(MOST_OPENINGS).map(|obstacle| {
        vec![site.undoing(&Change::Appear(obstacle.id.clone()), Change::Vanish(obstacle.id))]
    }));
    found
}

/// The maze at a jam's worst tick.
struct JamSurroundings<'a> {
    maze: &'a Maze,
    tick: Tick,
    walls: &'a Grid<Tile>,
    /// The walls without the obstacles.
    drawn: &'a Grid<Tile>,
}

impl JamSurroundings<'_> {
    /// Nearest first.
    fn floor_around(&self, start: Cell, reach: u32) -> Vec<Cell> {
        let (mut found, mut seen, mut queue) =
            (Vec::new(), HashSet::from([start]), VecDeque::from([(start, 0)]));
        while let Some((cell, steps)) = queue.pop_front() {
            found.push(cell);
            let onward = Direction::ALL.map(|side| cell.neighbour(side)).into_iter();
            queue.extend(
                onward
                    .filter(|&next| steps < reach && self.walls.is_floor(next) && seen.insert(next))
                    .map(|next| (next, steps + 1)),
            );
        }
        found
    }

    /// The shortest straight cut from a floor cell into a wall that comes out on other floor.
    fn opening(
        &self,
        from: Cell,
        way: Direction,
        longest: usize,
        is_gain: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let (mut cut, mut cell) = (Vec::new(), from.neighbour(way));
        while cut.len() < longest
            && self.drawn.get(cell) == Some(Tile::Wall)
            && !self.maze.is_locked(cell)
        {
            cut.push(cell);
            // Beside the first cell there is floor only at a corner. Beside a later one, that floor is
            // no news if the cell before has some there too.
            let sides = Direction::ALL
                .into_iter()
                .filter(|&side| side == way || side != way.opposite() && cut.len() == 1);
            if sides
                .map(|side| cell.neighbour(side))
                .any(|beyond| self.walls.is_floor(beyond) && is_gain(beyond))
            {
                let goes_on = cut.len() < longest
                    && !self.walls.is_floor(cell.neighbour(way))
                    && self.walls.is_floor(cell.neighbour(way).neighbour(way));
                if !goes_on {
                    return Some(cut);
                }
            }
            cell = cell.neighbour(way);
        }
        None
    }

    fn is_removable(&self, obstacle: &Obstacle, floor: &HashSet<Cell>) -> bool {
        let corners = obstacle
            .footprint
            .iter()
            .map(|corner| Cell::containing(corner.map(|value| value as f32)));
        let cells: Vec<_> =
            polygon::covered_cells(&obstacle.footprint, self.maze.size()).chain(corners).collect();
        let is_near =
            |&cell: &Cell| Rect::new(cell, 1, 1).grown(1).cells().any(|near| floor.contains(&near));
        !obstacle.passable
            && cells.iter().any(is_near)
            && !cells.iter().any(|&cell| self.maze.is_locked(cell))
    }

    /// From the start, unless a timed edit is what is in the way: then from that one's tick.
    fn undoing(&self, cause: &Change, change: Change) -> Edit {
        let latest =
            self.maze.edits().iter().rfind(|edit| edit.tick <= self.tick && edit.change == *cause);
        Edit::new(latest.map_or(0, |edit| edit.tick), change)
    }
}

//! Finds the rooms of a map that is stored as cells.
//!
//! Each outline that the map comes with keeps its number, and takes the floor that is nearer to it
//! than to any other. Every piece of floor that is left becomes a room too. So every room is
//! connected, and a route never leads through a wall.

use std::collections::{BTreeMap, VecDeque};

use jamscope_engine::geometry::{Cell, Direction, Grid, Rect};
use jamscope_engine::maze::Tile;

use crate::{Passage, Room, RoomId, Step};

const PLAIN_HEIGHT: u32 = 4;
const NOBODY: u32 = u32::MAX;

/// Where a room is meant to be, and how high.
pub(crate) type Outline = (Rect, Option<u32>);

/// The rooms, and the room of each portal. One in a wall gets the nearest room, and no passage.
pub(crate) fn partition(
    tiles: &Grid<Tile>,
    outlines: &[Outline],
    portals: &[Rect],
) -> (Vec<Room>, Vec<RoomId>) {
    let mut owners = Owners { of: Grid::filled(tiles.size(), NOBODY), floor: tiles };

    let mut rooms = Vec::new();
    let mut claimed = Vec::new();
    for &(outline, height) in outlines {
        let anchor =
            nearest(outline.middle(), outline.cells().filter(|&cell| owners.is_free(cell)));
        claimed
            .extend(anchor.into_iter().flat_map(|cell| owners.claim(cell, rooms.len(), outline)));
        rooms.push(Room::empty(anchor.unwrap_or(outline.middle()), height.unwrap_or(PLAIN_HEIGHT)));
    }
    let whole = Rect::of(tiles.size());
    owners.spread(claimed, whole);
    for cell in whole.cells() {
        if owners.is_free(cell) {
            let piece = owners.claim(cell, rooms.len(), whole);
            let bounds = piece
                .iter()
                .fold(Rect::new(cell, 1, 1), |all, &cell| all.union(Rect::new(cell, 1, 1)));
            let anchor = nearest(bounds.middle(), piece.into_iter()).unwrap_or(cell);
            rooms.push(Room::empty(anchor, PLAIN_HEIGHT));
        }
    }

    owners.lay_ground(&mut rooms, outlines);
    let doorstep = |portal: &Rect| match portal.middle() {
        middle if tiles.is_floor(middle) => Some(middle),
        middle => nearest(middle, portal.cells().filter(|&cell| tiles.is_floor(cell))),
    };
    let doorsteps: Vec<_> = portals.iter().map(doorstep).collect();
    owners.lay_passages(&mut rooms, &doorsteps);
    let room = |(portal, doorstep): (&Rect, Option<Cell>)| {
        let cell = doorstep.or_else(|| nearest_ground(portal.middle(), &rooms));
        RoomId(cell.map_or(0, |cell| owners.at(cell)))
    };
    let portal_rooms = portals.iter().zip(doorsteps).map(room).collect();
    (rooms, portal_rooms)
}

pub(crate) fn nearest_ground(goal: Cell, rooms: &[Room]) -> Option<Cell> {
    let closest = |Rect { min, max }| {
        Cell::new(goal.x.clamp(min.x, max.x - 1), goal.y.clamp(min.y, max.y - 1))
    };
    nearest(goal, rooms.iter().flat_map(Room::ground).map(closest))
}

fn nearest(goal: Cell, cells: impl Iterator<Item = Cell>) -> Option<Cell> {
    cells.min_by_key(|&cell| (cell.steps_to(goal), cell))
}

/// Which room each cell belongs to.
struct Owners<'a> {
    floor: &'a Grid<Tile>,
    of: Grid<u32>,
}

impl Owners<'_> {
    fn at(&self, cell: Cell) -> u32 {
        self.of.get(cell).unwrap_or(NOBODY)
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.floor.is_floor(cell) && self.at(cell) == NOBODY
    }

    fn claim(&mut self, start: Cell, room: usize, within: Rect) -> Vec<Cell> {
        self.of.set(start, room as u32);
        self.spread(vec![start], within)
    }

    /// Gives free floor to the owner of the nearest of some cells, and returns all that were met.
    fn spread(&mut self, mut cells: Vec<Cell>, within: Rect) -> Vec<Cell> {
        let mut head = 0;
        while let Some(&cell) = cells.get(head) {
            head += 1;
            for next in Direction::ALL.map(|side| cell.neighbour(side)) {
                if within.contains(next) && self.is_free(next) {
                    self.of.set(next, self.at(cell));
                    cells.push(next);
                }
            }
        }
        cells
    }

    fn lay_ground(&self, rooms: &mut [Room], outlines: &[Outline]) {
        let ground = Grid::from_fn(self.of.size(), |cell| {
            let outline = outlines.get(self.at(cell) as usize);
            (self.at(cell), outline.is_none_or(|(outline, _)| outline.contains(cell)))
        });
        for (rect, (owner, is_hall)) in ground.rectangles() {
            if let Some(room) = rooms.get_mut(owner as usize) {
                if is_hall { &mut room.halls } else { &mut room.corridors }.push(rect);
            }
        }
    }

    fn lay_passages(&self, rooms: &mut [Room], doorsteps: &[Option<Cell>]) {
        let steps = self.steps_from_anchors(rooms);
        let mut add = |end: Cell, step, beyond: Option<Cell>| {
            let path = self.path_to(end, &steps).into_iter().chain(beyond).collect();
            rooms[self.at(end) as usize].passages.push(Passage { step, path });
        };
        for [near, far] in self.thresholds(&steps) {
            // The two halves meet on one cell, so that a walk counts every step.
            add(near, Step::Room(RoomId(self.at(far))), Some(far));
            add(far, Step::Room(RoomId(self.at(near))), None);
        }
        for (index, &doorstep) in (0..).zip(doorsteps) {
            doorstep.into_iter().for_each(|cell| add(cell, Step::Portal(index), None));
        }
    }

    fn steps_from_anchors(&self, rooms: &[Room]) -> Grid<u32> {
        let mut steps = Grid::filled(self.of.size(), u32::MAX);
        let anchors = (0..).zip(rooms).filter(|(index, room)| self.at(room.anchor) == *index);
        let mut queue: VecDeque<_> = anchors.map(|(_, room)| (room.anchor, 0)).collect();
        queue.iter().for_each(|&(anchor, _)| steps.set(anchor, 0));
        while let Some((cell, count)) = queue.pop_front() {
            for next in Direction::ALL.map(|side| cell.neighbour(side)) {
                if self.at(next) == self.at(cell) && steps.get(next) == Some(u32::MAX) {
                    steps.set(next, count + 1);
                    queue.push_back((next, count + 1));
                }
            }
        }
        steps
    }

    /// For each two rooms that touch, the pair of cells on the shortest way between their anchors.
    fn thresholds(&self, steps: &Grid<u32>) -> impl Iterator<Item = [Cell; 2]> + use<> {
        let mut best = BTreeMap::new();
        for cell in self.of.size().cells() {
            for next in [Direction::East, Direction::South].map(|side| cell.neighbour(side)) {
                let (a, b) = (self.at(cell), self.at(next));
                if a != b && a.max(b) != NOBODY {
                    let length: u32 = [cell, next].iter().filter_map(|&cell| steps.get(cell)).sum();
                    let way = (length, [cell, next]);
                    let kept = best.entry((a.min(b), a.max(b))).or_insert(way);
                    *kept = way.min(*kept);
                }
            }
        }
        best.into_values().map(|(_, cells)| cells)
    }

    /// The corners of a shortest way from a cell's anchor to it, with few turns.
    fn path_to(&self, end: Cell, steps: &Grid<u32>) -> Vec<Cell> {
        let (mut corners, mut cell, mut heading) = (Vec::new(), end, None);
        loop {
            let leads_home = |side: &Direction| {
                let next = cell.neighbour(*side);
                self.at(next) == self.at(cell) && steps.get(next) < steps.get(cell)
            };
            let onward = heading.into_iter().chain(Direction::ALL).find(leads_home);
            if onward != heading || onward.is_none() {
                corners.push(cell);
            }
            let Some(side) = onward else { break };
            (cell, heading) = (cell.neighbour(side), onward);
        }
        corners.reverse();
        corners
    }
}

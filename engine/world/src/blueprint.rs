//! A map's rooms and cells from its seed.
//!
//! Saved worlds hold only the seeds, so nothing here may change its results. A better generator
//! goes beside this one, under the next version.

use jamscope_engine::geometry::{Cell, Direction, Grid, Random, Rect, Size};
use jamscope_engine::maze::Tile;

use crate::{Passage, Room, RoomId, Side, Step};

pub const GENERATOR_VERSION: u64 = 1;
pub(crate) const MOST_PORTALS: usize = 5;

/// Rooms stand in slots this many cells apart, up to two slots from the first room.
const SLOT: i32 = 13;
const REACH: i32 = 2;
const CORRIDOR_WIDTHS: [i32; 6] = [1, 2, 2, 2, 3, 3];
const ALCOVE_WIDTH: i32 = 3;
const ALCOVE_DEPTH: i32 = 2;
const SMALLEST_PILLARED: i32 = 9;

pub(crate) struct Blueprint {
    pub size: Size,
    pub rooms: Vec<Room>,
    /// Each portal's cells and room, in the order of the sides given.
    pub portals: Vec<(Rect, RoomId)>,
}

impl Blueprint {
    pub fn new(seed: u64, sides: &[Side]) -> Self {
        let mut random = Random::new(seed, 0);
        let (fewest, most) = [(4, 6), (4, 6), (6, 10), (9, 15)][sides.len().min(3)];
        let count = random.between(fewest, most) as usize;
        let (slots, doors) = grow_slots(count, &mut random);

        let mut rooms: Vec<_> = slots.iter().map(|&slot| hall(slot, &mut random)).collect();
        for (from, to) in doors {
            join(&mut rooms, from, to, &mut random);
        }
        let mut walls = Vec::new();
        let mut portals = Vec::new();
        for (index, &side) in (0..).zip(sides) {
            let (room, wall) = outermost_wall(&slots, side, &walls);
            walls.push((room, wall));
            portals.push((alcove(&mut rooms[room], wall, index), RoomId(room as u32)));
        }
        Self::cropped(rooms, portals)
    }

    /// Moves everything so that one row of wall lies above and left of it.
    fn cropped(mut rooms: Vec<Room>, mut portals: Vec<(Rect, RoomId)>) -> Self {
        let bounds =
            rooms.iter().flat_map(Room::ground).fold(rooms[0].halls[0], Rect::union).grown(1);
        let shift =
            |cell: &mut Cell| *cell = Cell::new(cell.x - bounds.min.x, cell.y - bounds.min.y);
        let shift_rect =
            |rect: &mut Rect| [&mut rect.min, &mut rect.max].into_iter().for_each(shift);
        for room in &mut rooms {
            shift(&mut room.anchor);
            room.halls.iter_mut().chain(&mut room.corridors).for_each(shift_rect);
            room.passages.iter_mut().flat_map(|passage| &mut passage.path).for_each(shift);
        }
        portals.iter_mut().for_each(|(area, _)| shift_rect(area));
        let size = Size::new(bounds.width() as u64, bounds.height() as u64)
            .expect("five slots are far within the limits");
        Self { size, rooms, portals }
    }
}

/// The cells of a generated map.
pub(crate) fn cells(size: Size, rooms: &[Room]) -> Grid<Tile> {
    let mut tiles = Grid::filled(size, Tile::Wall);
    for cell in rooms.iter().flat_map(Room::ground).flat_map(Rect::cells) {
        tiles.set(cell, Tile::Floor);
    }
    for hall in rooms.iter().flat_map(|room| &room.halls) {
        if hall.width().min(hall.height()) >= SMALLEST_PILLARED {
            for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let pillar = Cell::new(
                    [hall.min.x + 2, hall.max.x - 3][x],
                    [hall.min.y + 2, hall.max.y - 3][y],
                );
                tiles.set(pillar, Tile::Wall);
            }
        }
    }
    tiles
}

/// Slots that grow as a tree, and the pairs with a door between them, a few of which close loops.
fn grow_slots(count: usize, random: &mut Random) -> (Vec<Cell>, Vec<(usize, usize)>) {
    let (mut slots, mut doors) = (vec![Cell::new(0, 0)], Vec::new());
    while slots.len() < count {
        let parent = random.below(slots.len());
        let slot = slots[parent].neighbour(random.pick(&Direction::ALL));
        if slot.x.abs().max(slot.y.abs()) > REACH || slots.contains(&slot) {
            continue;
        }
        for (other, _) in slots.iter().enumerate().filter(|(_, placed)| placed.steps_to(slot) == 1)
        {
            if other == parent || random.below(4) == 0 {
                doors.push((other, slots.len()));
            }
        }
        slots.push(slot);
    }
    (slots, doors)
}

/// Every hall reaches at least two cells from its slot's middle, so neighbours face each other.
fn hall(slot: Cell, random: &mut Random) -> Room {
    let [left, top, right, bottom] = std::array::from_fn(|_| random.between(2, 5));
    let corner = Cell::new(slot.x * SLOT - left, slot.y * SLOT - top);
    let hall = Rect::new(corner, left + right + 1, top + bottom + 1);
    Room { halls: vec![hall], ..Room::empty(hall.middle(), random.between(3, 7) as u32) }
}

/// Swaps x and y if asked, so that one piece of code serves both axes.
#[derive(Clone, Copy)]
struct Transpose(bool);

impl Transpose {
    fn cell(self, cell: Cell) -> Cell {
        if self.0 { Cell::new(cell.y, cell.x) } else { cell }
    }

    fn rect(self, rect: Rect) -> Rect {
        Rect { min: self.cell(rect.min), max: self.cell(rect.max) }
    }
}

/// Digs a straight corridor between two rooms. Each owns its half.
fn join(rooms: &mut [Room], first: usize, second: usize, random: &mut Random) {
    let (a, b) = (rooms[first].halls[0], rooms[second].halls[0]);
    let turn = Transpose(a.min.x.max(b.min.x) < a.max.x.min(b.max.x));
    let mut ends = [(first, turn.rect(a)), (second, turn.rect(b))];
    ends.sort_by_key(|(_, hall)| hall.min.x);
    let [(near, west), (far, east)] = ends;

    let width = random.pick(&CORRIDOR_WIDTHS);
    let top =
        random.between(west.min.y.max(east.min.y) + 1, west.max.y.min(east.max.y) - 1 - width);
    let (split, lane) = (west.max.x.midpoint(east.min.x), top + width / 2);
    for (room, other, from, to, mouth) in
        [(near, far, west.max.x, split, west.max.x - 1), (far, near, split, east.min.x, east.min.x)]
    {
        let room = &mut rooms[room];
        room.corridors.push(turn.rect(Rect::new(Cell::new(from, top), to - from, width)));
        let [mouth, threshold] = [mouth, split].map(|x| turn.cell(Cell::new(x, lane)));
        let step = Step::Room(RoomId(other as u32));
        room.passages.push(Passage { step, path: vec![room.anchor, mouth, threshold] });
    }
}

/// The free outer wall that lies farthest towards a side, in a room with no portal if one is near.
fn outermost_wall(slots: &[Cell], side: Side, taken: &[(usize, Direction)]) -> (usize, Direction) {
    let walls = (0..slots.len()).flat_map(|room| Direction::ALL.map(|wall| (room, wall)));
    let reach = |&(room, wall): &(usize, Direction)| {
        let (slot, beyond) = (slots[room], slots[room].neighbour(wall));
        let crowding = if taken.iter().any(|door| door.0 == room) { 20 } else { 0 };
        side.reach([slot.x + beyond.x, slot.y + beyond.y]) - crowding
    };
    walls
        .filter(|wall| !taken.contains(wall) && !slots.contains(&slots[wall.0].neighbour(wall.1)))
        .max_by_key(reach)
        .expect("four rooms have more outer walls than a map has portals")
}

/// Digs a recess into a wall, and returns its last row of cells, which is the portal.
fn alcove(room: &mut Room, wall: Direction, index: u32) -> Rect {
    let turn = Transpose(matches!(wall, Direction::North | Direction::South));
    let hall = turn.rect(room.halls[0]);
    let (start, end) = match wall {
        Direction::West | Direction::North => {
            (hall.min.x - ALCOVE_DEPTH, hall.min.x - ALCOVE_DEPTH)
        }
        Direction::East | Direction::South => (hall.max.x, hall.max.x + ALCOVE_DEPTH - 1),
    };
    let columns = |x, count| {
        turn.rect(Rect::new(Cell::new(x, hall.middle().y - ALCOVE_WIDTH / 2), count, ALCOVE_WIDTH))
    };
    let portal = columns(end, 1);
    room.corridors.push(columns(start, ALCOVE_DEPTH));
    room.passages
        .push(Passage { step: Step::Portal(index), path: vec![room.anchor, portal.middle()] });
    portal
}

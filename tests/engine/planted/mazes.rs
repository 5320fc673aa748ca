//! Seeded mazes, each with one fault planted in it. `scripts/validate` scores on these too.

use jamscope_engine::diagnosis::{Cause, Jam, JamKind};
use jamscope_engine::geometry::{Cell, Direction, Rect, Size};
use jamscope_engine::maze::{GroupId, Maze, Spawner, Steering, Tile, Wave};
use jamscope_formats::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NarrowDoor,
    Corner,
    FrozenBlocker,
    Counterflow,
    CrossingStreams,
    Merge,
    FastSpawner,
    /// Rooms with wide doors, and a thin stream through them.
    None,
}

impl Fault {
    pub const ALL: [Self; 8] = [
        Self::NarrowDoor,
        Self::Corner,
        Self::FrozenBlocker,
        Self::Counterflow,
        Self::CrossingStreams,
        Self::Merge,
        Self::FastSpawner,
        Self::None,
    ];

    /// Whether a jam names what was planted. Streams that block each other for good are a deadlock.
    pub fn is_named_by(self, jam: &Jam) -> bool {
        match self {
            Self::NarrowDoor => matches!(jam.cause, Cause::Door { .. }),
            Self::Corner => matches!(jam.cause, Cause::Corner { .. } | Cause::Bend),
            Self::FrozenBlocker => {
                matches!(
                    (jam.kind, jam.cause),
                    (JamKind::Blocked | JamKind::Queue, Cause::Agent(_))
                )
            }
            Self::Counterflow | Self::CrossingStreams => {
                jam.cause == Cause::Crossing || jam.kind == JamKind::Deadlock
            }
            Self::Merge => matches!(jam.cause, Cause::Bend | Cause::Door { .. }),
            Self::FastSpawner => jam.cause == Cause::Spawner,
            Self::None => false,
        }
    }
}

pub struct Planted {
    pub maze: Maze,
    /// The cells of the door, the lane, the junction or whatever else is at fault.
    pub cause: Option<Rect>,
}

impl Planted {
    pub fn new(fault: Fault, seed: u64) -> Self {
        let mut plan = Plan { dice: seed ^ (fault as u64) << 40, areas: Vec::new(), spawner: None };
        let cause = match fault {
            Fault::NarrowDoor | Fault::FrozenBlocker | Fault::None => plan.rooms(fault),
            Fault::Corner => Some(plan.bend()),
            Fault::Counterflow => Some(plan.two_way_lane()),
            Fault::CrossingStreams => Some(plan.crossroads()),
            Fault::Merge => Some(plan.junction()),
            Fault::FastSpawner => Some(plan.spawner_in_lane()),
        };
        let mut planted = plan.turned(cause);
        if fault == Fault::Corner {
            planted.maze.settings_mut().steering = Steering::Shortest;
        }
        planted
    }

    /// The maze with its narrow door six cells wider.
    pub fn widened(&self) -> Maze {
        let (mut maze, door) = (self.maze.clone(), self.cause.expect("it has a door"));
        let inside = Rect::of(maze.size()).grown(-1);
        maze.paint(door.grown(3).cells().filter(|&cell| inside.contains(cell)), Tile::Floor);
        maze
    }

    /// Whether the first jam lies within two cells of the cause, or with no fault, there is none.
    pub fn is_answered_by(&self, jams: &[Jam]) -> bool {
        let Some(cause) = self.cause else { return jams.is_empty() };
        let is_near = |jam: &Jam| {
            cause
                .cells()
                .any(|cell| (cell.x - jam.cell.x).pow(2) + (cell.y - jam.cell.y).pow(2) <= 4)
        };
        jams.first().is_some_and(is_near)
    }
}

fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect::new(Cell::new(x, y), width, height)
}

/// Later areas lie on top of earlier ones, and the rest is wall.
struct Plan {
    dice: u64,
    areas: Vec<(char, Rect)>,
    spawner: Option<(Rect, Wave)>,
}

impl Plan {
    /// Both ends included.
    fn roll(&mut self, least: i32, most: i32) -> i32 {
        self.dice = self.dice.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.dice ^ self.dice >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        least + ((mixed >> 33) % (most - least + 1) as u64) as i32
    }

    fn draw(&mut self, symbol: char, area: Rect) -> Rect {
        self.areas.push((symbol, area));
        area
    }

    /// There is floor beyond it, since DetourCrowd brakes for a wall, which would be a second fault.
    fn exit(&mut self, symbol: char, line: Rect, outwards: Direction) {
        let (dx, dy) = outwards.offset();
        let far = rect(line.min.x + 5 * dx, line.min.y + 5 * dy, line.width(), line.height());
        self.draw('.', line.union(far));
        self.draw(symbol, line);
    }

    fn scatter(&mut self, symbol: char, area: Rect, percent: i32) {
        for cell in area.cells() {
            if self.roll(0, 99) < percent {
                self.draw(symbol, Rect::new(cell, 1, 1));
            }
        }
    }

    fn spawn(&mut self, area: Rect, count: i32, interval_ms: i32) {
        let mut wave = Wave::new(GroupId::FIRST, count as u32);
        wave.interval_ms = interval_ms as u32;
        self.spawner = Some((area, wave));
    }

    /// Rooms in series, with pillars, and walls one to three cells thick.
    fn rooms(&mut self, fault: Fault) -> Option<Rect> {
        let (doors, height) = (self.roll(2, 4), self.roll(12, 20));
        let narrow = self.roll(1, 2);
        let (faulty, mut x, mut cause) = (self.roll(0, doors - 1), 1, None);
        for number in 0..=doors {
            let width = self.roll(9, 15);
            let room = self.draw('.', rect(x, 1, width, height));
            if number == 0 && fault == Fault::None {
                let interval_ms = self.roll(600, 1200);
                self.spawn(rect(1, 2, 1, height - 2), 25, interval_ms);
            } else if number == 0 {
                let percent = self.roll(55, 90);
                self.scatter('b', rect(1, 1, width - 3, height), percent);
            }
            let mut pillars = Vec::<Rect>::new();
            for _ in 0..self.roll(0, 4) {
                let side = self.roll(1, 2);
                let at = (self.roll(x + 2, room.max.x - 2 - side), self.roll(2, height - side));
                let pillar = rect(at.0, at.1, side, side);
                // Pillars that touch would make a wall, with a door of its own.
                if pillars.iter().all(|other| !other.grown(1).overlaps(pillar)) {
                    pillars.push(self.draw('#', pillar));
                }
            }
            x = room.max.x;
            if number == doors {
                self.exit('E', rect(x, 1 + height / 2 - 4, 1, 8), Direction::East);
                break;
            }
            let is_faulty = number == faulty && fault != Fault::None;
            let gap = if is_faulty { narrow } else { 3 * narrow + self.roll(0, 2) };
            let door = rect(x, self.roll(1, height + 1 - gap), self.roll(1, 3), gap);
            x = self.draw('.', door).max.x;
            if is_faulty && fault == Fault::FrozenBlocker {
                let plug = rect(self.roll(door.min.x, x - 1), door.min.y, 1, gap);
                cause = Some(self.draw('z', plug));
            } else if is_faulty {
                cause = Some(door);
            }
        }
        cause
    }

    /// A crowd that fills half of a wide corridor, which turns.
    fn bend(&mut self) -> Rect {
        let (width, length, percent) = (self.roll(4, 10), self.roll(28, 40), self.roll(45, 70));
        let leg = self.roll(10, 20);
        self.draw('.', rect(1, 1, length + width, width));
        self.draw('.', rect(1 + length, 1, width, width + leg));
        self.exit('E', rect(1 + length, 1 + width + leg, width, 1), Direction::South);
        self.scatter('b', rect(1, 1, length - 6, width), percent);
        rect(length, width + 1, 1, 1)
    }

    /// Two halls, whose crowds swap through one lane.
    fn two_way_lane(&mut self) -> Rect {
        let (hall, height, percent) = (self.roll(12, 16), self.roll(11, 15), self.roll(30, 60));
        let (length, width) = (self.roll(3, 9), self.roll(1, 3));
        let lane = rect(2 + hall, self.roll(3, height - width - 2), length, width);
        for (x, symbol, crowd_x) in [(2, 'b', 5), (lane.max.x, 'c', lane.max.x + hall - 8)] {
            self.draw('.', rect(x, 1, hall, height));
            self.scatter(symbol, rect(crowd_x, 1, 5, height), percent);
        }
        self.exit('F', rect(1, 1, 1, height), Direction::West);
        self.exit('E', rect(lane.max.x + hall, 1, 1, height), Direction::East);
        self.draw('.', lane)
    }

    /// Two full corridors that cross.
    fn crossroads(&mut self) -> Rect {
        let (before, after, percent) = (self.roll(24, 32), self.roll(10, 16), self.roll(80, 100));
        let square = rect(1 + before, 1 + before, self.roll(2, 4), self.roll(2, 4));
        let (width, height) = (square.width(), square.height());
        self.draw('.', rect(1, square.min.y, before + width + after, height));
        self.draw('.', rect(square.min.x, 1, width, before + height + after));
        self.exit('E', rect(square.max.x + after, square.min.y, 1, height), Direction::East);
        self.exit('F', rect(square.min.x, square.max.y + after, width, 1), Direction::South);
        self.scatter('b', rect(1, square.min.y, before - 4, height), percent);
        self.scatter('c', rect(square.min.x, 1, width, before - 4), percent);
        square
    }

    /// Three full lanes run into one that is no wider than each.
    fn junction(&mut self) -> Rect {
        let (before, after, width) = (self.roll(22, 30), self.roll(12, 20), self.roll(1, 3));
        let (square, percent) = (rect(1 + before, 1 + before, width, width), self.roll(80, 100));
        let arms = [
            [rect(1, square.min.y, before, width), rect(1, square.min.y, before - 3, width)],
            [rect(square.min.x, 1, width, before), rect(square.min.x, 1, width, before - 3)],
            [
                rect(square.min.x, square.max.y, width, before),
                rect(square.min.x, square.max.y + 3, width, before - 3),
            ],
        ];
        for [lane, crowd] in arms {
            self.draw('.', lane);
            self.scatter('b', crowd, percent);
        }
        self.draw('.', rect(square.min.x, square.min.y, width + after, width));
        self.exit('E', rect(square.max.x + after, square.min.y, 1, width), Direction::East);
        square
    }

    /// A spawner at the end of a lane, which opens into a hall.
    fn spawner_in_lane(&mut self) -> Rect {
        let (length, width, hall) = (self.roll(12, 24), self.roll(1, 2), self.roll(8, 12));
        let lane = rect(1, self.roll(3, 7), length, width);
        self.draw('.', lane);
        self.draw('.', rect(lane.max.x, 1, hall, 12));
        self.exit('E', rect(lane.max.x + hall, 3, 1, 8), Direction::East);
        let (count, interval_ms) = (self.roll(80, 140), self.roll(50, 90) / width);
        let area = rect(1, lane.min.y, width, width);
        self.spawn(area, count, interval_ms);
        area
    }

    /// The maze in one of its eight orientations.
    fn turned(mut self, cause: Option<Rect>) -> Planted {
        let whole =
            self.areas.iter().map(|area| area.1).fold(rect(1, 1, 1, 1), Rect::union).grown(1);
        let (width, height, turn) = (whole.width(), whole.height(), self.roll(0, 7));
        let place = |area: Rect| {
            let area = rect(
                area.min.x - whole.min.x,
                area.min.y - whole.min.y,
                area.width(),
                area.height(),
            );
            let x = if turn & 1 == 0 { area.min.x } else { width - area.max.x };
            let y = if turn & 2 == 0 { area.min.y } else { height - area.max.y };
            if turn & 4 == 0 {
                rect(x, y, area.width(), area.height())
            } else {
                rect(y, x, area.height(), area.width())
            }
        };
        let bounds = place(whole);
        let mut rows = vec![vec!['#'; bounds.width() as usize]; bounds.height() as usize];
        for &(symbol, area) in &self.areas {
            place(area).cells().for_each(|cell| rows[cell.y as usize][cell.x as usize] = symbol);
        }
        let text: String = rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect();
        let mut maze = Format::Text.parse(&text).expect("the rows are a maze");
        if let Some((area, wave)) = self.spawner.map(|(area, wave)| (place(area), wave)) {
            let mut spawner = Spawner::new(area.min, vec![wave]);
            spawner.size =
                Size::new(area.width() as u64, area.height() as u64).expect("it is small");
            maze.add_spawner(spawner).expect("it is on the floor");
        }
        Planted { maze, cause: cause.map(place) }
    }
}

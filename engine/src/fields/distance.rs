use super::distance_repair::{DEARNESS, repair_steps};
use super::flood::{Flood, slopes_from};
use super::ways::{Steps, TIE, Ways};
use super::{Arena, Sides, Slopes};
use crate::geometry::{Cell, Chunked, Direction, Grid, Lattice, Place};
use crate::maze::{GroupId, Leg, Maze, MazeError, Tick, Tile};

/// The navigation field of one group: 4-connected steps from each cell to the nearest exit. A step into a
/// zone counts at its cost.
///
/// It also covers the virtual exit row, at `y` = the maze's height.
#[derive(Clone, Debug)]
pub struct DistanceField {
    lattice: Lattice,
    steps: Chunked<u32>,
    slopes: Vec<Slopes>,
    /// For any slopes, what the first downhill step adds to a place, or 0.
    strides: [i16; Slopes::COUNT],
    exits: Vec<Place>,
    longest: u32,
}

impl DistanceField {
    pub(crate) const CLOSED: u32 = u32::MAX;

    /// The field of a group with the walls in force at a tick.
    pub fn of(maze: &Maze, group: GroupId, tick: Tick) -> Result<Self, MazeError> {
        Ok(Self::build(&maze.as_at(tick), tick, &maze.last_leg(group, tick)?))
    }

    /// `maze` is as it is at the tick.
    pub(crate) fn build(maze: &Maze, tick: Tick, group: &Leg) -> Self {
        let mut field = Self::by_steps(
            &maze.planned_walls_at(tick),
            group,
            maze.settings().exit_row && group.leaves(),
        );
        if maze.zones().iter().any(|zone| zone.cost != 1.0) {
            field.weigh(&Arena::planned(maze, tick).without_margin(maze), group);
        }
        // The field goes through a barricade, and no step leads onto one.
        for cell in maze.barricades().iter().flat_map(|it| it.area.cells()) {
            for side in Direction::ALL {
                let beside = field.lattice.step(field.lattice.place(cell), side);
                field.slopes[beside.index()] =
                    field.slopes[beside.index()].without(side.opposite());
            }
        }
        field
    }

    /// The same from a field of other walls, unless a build is quicker. Neither maze may have barricades or costs.
    pub(crate) fn repaired(
        &self,
        [old, walls]: [&Grid<Tile>; 2],
        group: &Leg,
        exit_row: bool,
    ) -> Option<Self> {
        let (lattice, changed) =
            (self.lattice, walls.changes_from(old, self.slopes.len() / DEARNESS.pow(2))?);
        let changed = Vec::from_iter(changed.into_iter().map(|cell| lattice.place(cell)));
        let mut field = (exits(walls, group, exit_row) == self.exits).then(|| self.clone())?;
        let touched = repair_steps(walls, &changed, &mut field.steps)?;

        let around = |place| Direction::ALL.map(|side| lattice.step(place, side));
        for place in touched.iter().flat_map(|&place| around(place).into_iter().chain([place])) {
            field.slopes[place.index()] = match field.at(place) {
                Self::CLOSED => Slopes::NONE,
                own => slopes_from(own, around(place).map(|next| field.at(next))),
            };
        }
        // One more makes a closed cell 0.
        let one_more = |steps: u32| steps.wrapping_add(1);
        let most = match touched.iter().any(|&place| self.at(place) == self.longest) {
            true => field.steps.values().map(one_more).fold(1, u32::max),
            false => touched
                .iter()
                .map(|&place| one_more(field.at(place)))
                .fold(self.longest + 1, u32::max),
        };
        Some(Self { longest: most - 1, ..field })
    }

    /// Counts each cell at its cost. Only the sides that a cheapest way takes are downhill.
    fn weigh(&mut self, arena: &Arena, group: &Leg) {
        let costs = Ways::solve(arena, arena.exits(group), Steps::Straight, &[]).costs;
        self.longest = 0;
        for (index, &own) in costs.iter().enumerate().filter(|(_, cost)| cost.is_finite()) {
            let (cell, place) = (arena.cell(index), self.lattice.place(arena.cell(index)));
            let beside = |side| arena.index(cell.neighbour(side));
            let open = Sides::such_that(|side| costs[beside(side)].is_finite());
            let downhill = Sides::such_that(|side| {
                costs[beside(side)] + f64::from(arena.cost(beside(side))) <= own + TIE
            });
            let level = Sides::such_that(|side| (costs[beside(side)] - own).abs() <= TIE);
            self.slopes[place.index()] = Slopes::new(downhill | level, open & !downhill);
            self.steps.set(place.index(), ((own - TIE).ceil() as u32).min(Self::CLOSED - 1));
            self.longest = self.longest.max(self.steps[place.index()]);
        }
    }

    fn by_steps(walls: &Grid<Tile>, group: &Leg, exit_row: bool) -> Self {
        let (lattice, exits) = (Lattice::new(walls.size()), exits(walls, group, exit_row));
        let (mut flood, mut steps) = (Flood::new(walls), lattice.buffer(Self::CLOSED));
        let longest = flood.spread(&exits, &mut steps);
        let strides = Slopes::all()
            .map(|slopes| slopes.downhill().first().map_or(0, |side| lattice.stride(side)));
        Self {
            lattice,
            steps: Chunked::new(&steps),
            slopes: flood.slopes(),
            strides,
            exits,
            longest,
        }
    }

    /// Steps to the nearest exit; `None` on walls, outside, and where no exit can be reached.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        Some(self.at(self.lattice.checked_place(cell)?)).filter(|&steps| steps != Self::CLOSED)
    }

    /// The first side, in cell order, that leads nearer to an exit.
    pub fn downhill(&self, cell: Cell) -> Option<Direction> {
        self.slopes(self.lattice.checked_place(cell)?).downhill().first()
    }

    /// The largest distance in the field.
    pub fn longest(&self) -> u32 {
        self.longest
    }

    #[inline]
    pub(crate) fn at(&self, place: Place) -> u32 {
        self.steps[place.index()]
    }

    #[inline]
    pub(crate) fn slopes(&self, place: Place) -> Slopes {
        self.slopes[place.index()]
    }

    /// The next cells from a place, each by the first downhill side of the one before.
    #[inline]
    pub(crate) fn descent(&self, mut place: Place, most: u32) -> impl Iterator<Item = Place> {
        let slopes = &self.slopes[..];
        (0..most).map_while(move |_| {
            let stride = self.strides[slopes[place.index()].index()];
            place = place.offset(stride);
            (stride != 0).then_some(place)
        })
    }

    pub(crate) fn exits(&self) -> &[Place] {
        &self.exits
    }

    pub(crate) fn bytes(&self) -> usize {
        self.steps.bytes() + size_of_val(&*self.slopes) + size_of_val(&*self.exits)
    }
}

fn exits(walls: &Grid<Tile>, group: &Leg, exit_row: bool) -> Vec<Place> {
    let lattice = Lattice::new(walls.size());
    let openings = walls.bottom_openings().filter(|_| exit_row);
    let below = openings.map(|cell| cell.neighbour(Direction::South));
    let exits = group.ends().filter(|&cell| walls.is_floor(cell)).chain(below);
    exits.map(|cell| lattice.place(cell)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::tests::text_maze;

    fn field(text: &str) -> DistanceField {
        DistanceField::of(&text_maze(text), GroupId::FIRST, 0).unwrap()
    }

    fn picture(text: &str) -> Vec<String> {
        let (size, field) = (text_maze(text).size(), field(text));
        let digit = |x, y| field.get(Cell::new(x, y)).map_or("-".into(), |steps| steps.to_string());
        let row = |y| (0..size.width() as i32).map(|x| digit(x, y)).collect();
        (0..=size.height() as i32).map(row).collect()
    }

    #[test]
    fn distances_go_round_walls_to_the_nearest_exit() {
        let maze = "E.#..\n#.#.#\n....E";
        assert_eq!(picture(maze), ["01-34", "-2-2-", "43210", "-----"]);
        assert_eq!(field(maze).longest(), 4);
    }

    #[test]
    fn sealed_floor_and_corner_gaps_have_no_distance() {
        assert_eq!(picture("E#\n#."), ["0-", "--", "--"]);
    }

    #[test]
    fn the_exit_row_lies_below_the_openings_in_the_bottom_edge() {
        assert_eq!(picture("...\n#.#"), ["323", "-1-", "-0-"]);
    }

    #[test]
    fn of_two_downhill_sides_the_first_by_column_then_row_leads() {
        let field = field("...\n.E.\n...");
        let downhill = |x, y| field.downhill(Cell::new(x, y));
        assert_eq!(downhill(2, 2), Some(Direction::West));
        assert_eq!(downhill(0, 2), Some(Direction::North));
        assert_eq!(downhill(0, 0), Some(Direction::South));
        assert_eq!(downhill(1, 1), None);
    }
}

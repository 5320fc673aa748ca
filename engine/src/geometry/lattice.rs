use super::{Cell, Direction, Size};

/// An index into a buffer laid out by a [`Lattice`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place(u32);

impl Place {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn offset(self, stride: i16) -> Self {
        Self(self.0.wrapping_add_signed(stride.into()))
    }
}

/// Numbers a maze's cells, its virtual exit row and a border around both, so that hot loops can
/// step to a neighbour with one addition and no test for the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    size: Size,
    stride: u32,
    steps: [i32; 4],
}

impl Lattice {
    pub fn new(size: Size) -> Self {
        let stride = size.width() + 2;
        let steps = Direction::ALL.map(|direction| {
            let (dx, dy) = direction.offset();
            dy * stride as i32 + dx
        });
        Self { size, stride, steps }
    }

    pub fn buffer<T: Clone>(&self, value: T) -> Vec<T> {
        vec![value; self.stride as usize * (self.size.height() as usize + 3)]
    }

    /// The place of a cell that is known to be in the maze or on its exit row.
    #[inline]
    pub fn place(&self, cell: Cell) -> Place {
        Place((cell.y + 1) as u32 * self.stride + (cell.x + 1) as u32)
    }

    #[inline]
    pub fn checked_place(&self, cell: Cell) -> Option<Place> {
        let inside = (cell.x as u32) < self.size.width() && cell.y as u32 <= self.size.height();
        inside.then(|| self.place(cell))
    }

    #[inline]
    pub fn cell(&self, place: Place) -> Cell {
        Cell::new((place.0 % self.stride) as i32 - 1, (place.0 / self.stride) as i32 - 1)
    }

    /// What a step adds to a place. It fits, as no maze is over 16,384 cells wide.
    pub fn stride(&self, direction: Direction) -> i16 {
        self.steps[direction as usize] as i16
    }

    #[inline]
    pub fn step(&self, place: Place, direction: Direction) -> Place {
        Place(place.0.wrapping_add_signed(self.steps[direction as usize]))
    }
}

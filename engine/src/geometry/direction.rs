/// One of a cell's four sides.
///
/// The variants sort as the cells they lead to do by column and then row, which is the grid
/// planner's last tie-break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards smaller `x`.
    West,
    /// Towards smaller `y`.
    North,
    /// Towards larger `y`.
    South,
    /// Towards larger `x`.
    East,
}

impl Direction {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::West, Self::North, Self::South, Self::East];

    /// The change in `(x, y)` of one step.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::West => (-1, 0),
            Self::North => (0, -1),
            Self::South => (0, 1),
            Self::East => (1, 0),
        }
    }

    /// The lower-case compass name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::West => "west",
            Self::North => "north",
            Self::South => "south",
            Self::East => "east",
        }
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

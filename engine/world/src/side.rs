/// The way that a portal faces. On the mega map, what it leads to lies on that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    East,
    SouthEast,
    SouthWest,
    West,
    NorthWest,
    NorthEast,
}

impl Side {
    /// All six, clockwise.
    pub(crate) const ALL: [Self; 6] = [
        Self::East,
        Self::SouthEast,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::NorthEast,
    ];

    /// A vector that points this way, about 8 long.
    pub const fn vector(self) -> [i32; 2] {
        [[8, 0], [4, 7], [-4, 7], [-8, 0], [-4, -7], [4, -7]][self as usize]
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 3) % 6]
    }

    /// How far a vector reaches towards this side.
    pub(crate) const fn reach(self, [x, y]: [i32; 2]) -> i32 {
        self.vector()[0] * x + self.vector()[1] * y
    }

    pub fn towards(vector: [i32; 2]) -> Self {
        Self::ALL.into_iter().min_by_key(|side| -side.reach(vector)).unwrap_or(Self::East)
    }

    /// What a portal on this side is called, unless its designer names it.
    pub(crate) const fn door_name(self) -> &'static str {
        match self {
            Self::East => "East Door",
            Self::SouthEast => "Southeast Door",
            Self::SouthWest => "Southwest Door",
            Self::West => "West Door",
            Self::NorthWest => "Northwest Door",
            Self::NorthEast => "Northeast Door",
        }
    }
}

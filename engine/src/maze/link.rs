use super::{MazeError, NumberSpec};
use crate::geometry::Cell;

/// A ladder, a jump or a teleport. An agent takes it where that is the cheapest way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Where agents make progress.
    pub from: Cell,
    /// Where they get off.
    pub to: Cell,
    /// How long it takes.
    pub ms: u32,
    /// Whether it leads back too.
    pub two_way: bool,
    /// How many can be on it at once in one direction, if that is limited.
    pub capacity: Option<u32>,
}

impl Link {
    /// The range and default of its time.
    pub const MS: NumberSpec = NumberSpec::new(("ms", "Takes", "ms"), [0.0, 3_600_000.0], 1000.0)
        .with_help("From one end to the other. A teleport takes 0.")
        .of_whole_numbers();

    /// A one-way link with room for any number.
    pub const fn new(from: Cell, to: Cell, ms: u32) -> Self {
        Self { from, to, ms, two_way: false, capacity: None }
    }

    /// A one-way link for each way that it leads.
    pub(crate) fn directions(self) -> impl Iterator<Item = Self> {
        let forth = Self { two_way: false, ..self };
        [forth].into_iter().chain(self.two_way.then_some(Self {
            from: self.to,
            to: self.from,
            ..forth
        }))
    }

    pub(super) fn check(&self) -> Result<(), MazeError> {
        Self::MS.check(self.ms.into())?;
        match self.capacity {
            _ if self.from == self.to => {
                Err(MazeError::bad_value("to", "another cell than `from`", self.to))
            }
            Some(0) => Err(MazeError::bad_value("capacity", "above 0", 0)),
            _ => Ok(()),
        }
    }
}

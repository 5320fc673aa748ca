use crate::diagnosis::WaveResult;
use crate::sim::{BarricadeRecord, TowerRecord};

/// How a run's waves, towers and barricades have fared so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Defence {
    /// In the order of their starts.
    pub waves: Vec<WaveResult>,
    /// It is empty if nobody can be hurt.
    pub towers: Vec<TowerRecord>,
    pub barricades: Vec<BarricadeRecord>,
    /// All who have leaked, with those who were there from the start.
    pub leaked: u32,
}

impl Defence {
    /// The barricade that falls first. Of several on one tick, it is the first in the maze.
    pub fn first_fall(&self) -> Option<&BarricadeRecord> {
        self.barricades.iter().filter(|it| it.fell_at.is_some()).min_by_key(|it| it.fell_at)
    }
}

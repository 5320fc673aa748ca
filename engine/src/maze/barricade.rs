use super::{Change, Edit, FeatureKind, Maze, MazeError, NumberSpec, Tick};
use crate::geometry::{Cell, Rect};

/// Cells that stop agents, though their paths lead through them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barricade {
    pub area: Rect,
    /// With none, it never falls.
    pub health: Option<f64>,
}

impl Barricade {
    pub const HEALTH: NumberSpec = NumberSpec::new(("health", "Health", ""), [0.001, 1e9], 100.0)
        .with_help("The barricade falls when attackers have taken this much from it.");

    pub(super) fn check(&self) -> Result<(), MazeError> {
        self.health.map_or(Ok(()), |health| Self::HEALTH.check(health).map(drop))
    }
}

impl Maze {
    /// Whether any group attacks barricades.
    pub fn has_attackers(&self) -> bool {
        self.groups().iter().any(|group| group.attack() > 0.0)
    }

    /// The maze with a timed edit for each fall that a run has had. Each is a tick and a top-left cell.
    pub(crate) fn with_falls(&self, falls: impl Iterator<Item = (Tick, Cell)>) -> Self {
        let mut maze = self.clone();
        for (tick, cell) in falls {
            // It goes before the designer's own edits of that tick, which may rebuild the barricade.
            let position = maze.level.edits.partition_point(|edit| edit.tick < tick);
            let fall = Edit::new(tick, Change::Remove(FeatureKind::Barricade, cell));
            maze.level.edits.insert(position, fall);
        }
        maze
    }
}

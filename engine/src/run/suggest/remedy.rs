use crate::geometry::Cell;
use crate::maze::Edit;

/// What a designer would do about a jam.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RemedyKind {
    /// A door or a lane gets a cell wider, along its whole length.
    Widen,
    /// The corner of a wall is cut off.
    CutCorner,
    /// A new door goes through a wall.
    OpenDoor,
    /// An obstacle or a pillar goes.
    RemoveObstacle,
    /// A spawner sends its agents further apart.
    SlowSpawner,
}

/// One move of a designer's, which may take several edits.
#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    /// What is done.
    pub kind: RemedyKind,
    /// Where: the door, the corner, the new opening, the obstacle or the spawner.
    pub at: Cell,
    /// The edits that do it.
    pub edits: Vec<Edit>,
    /// The jam that it is for.
    pub(super) jam: Cell,
}

use super::settings::SettingNames;
use crate::geometry::{Cell, Size};

/// Why a change to a maze was refused. The maze stays as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MazeError {
    #[error("{cell} is outside the maze, which is {size}")]
    Outside { cell: Cell, size: Size },
    #[error("{0} is a wall")]
    OnWall(Cell),
    #[error("there is already an agent at {0}")]
    Occupied(Cell),
    #[error("there is already a spawner at {0}")]
    SecondSpawner(Cell),
    #[error("there is already a tower at {0}")]
    SecondTower(Cell),
    #[error("the spawner at {0} needs a wider `spawn_margin` than that")]
    SpawnerInMargin(Cell),
    #[error("there is no group {index}: groups are numbered from 0, and this maze has {count}")]
    UnknownGroup { index: usize, count: usize },
    #[error("a maze can hold at most {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("`{name}` must be {expected}, not `{found}`")]
    BadValue { name: &'static str, expected: String, found: String },
    #[error("there is no setting called `{0}`; the settings are {SettingNames}")]
    UnknownSetting(String),
    #[error("obstacle `{id}` {fault}")]
    BadObstacle { id: String, fault: &'static str },
    #[error(transparent)]
    Mesh(#[from] crate::level::mesh::MeshError),
    #[error("a maze needs at least one group")]
    LastGroup,
    #[error("the maze has no exit")]
    NoExit,
    #[error("no room for {wanted} more agents: only {free} free cells reach an exit")]
    NoRoom { wanted: usize, free: usize },
}

impl MazeError {
    pub(crate) fn bad_value(name: &'static str, expected: &str, found: impl ToString) -> Self {
        Self::BadValue { name, expected: expected.to_owned(), found: found.to_string() }
    }
}

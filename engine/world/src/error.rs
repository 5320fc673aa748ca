use std::path::PathBuf;

use jamscope_engine::maze::Tick;

/// Why a world could not be built, changed or crossed. It stays as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorldError {
    #[error("map `{key}` {fault}")]
    BadMap { key: String, fault: String },
    #[error("a world holds 1 to {limit} maps")]
    MapCount { limit: usize },
    #[error("a journey can last at most {limit} ticks")]
    JourneyTooLong { limit: Tick },
    #[error("the world has no such {0}")]
    Unknown(&'static str),
    #[error("there is no map `{0}`")]
    NoSuchMap(String),
    #[error("the explorer cannot go that way from where it is")]
    NoPassage,
    #[error("that portal is one-way, and only arrives here")]
    OneWay,
    #[error("that portal is locked, and needs {items}")]
    Locked { items: String },
    #[error("that portal's link is broken")]
    BrokenLink,
    #[error("that portal arrives in a wall")]
    ArrivesInWall,
    #[error("a portal cannot lead to itself")]
    LinkToItself,
    #[error("map `{key}` follows {}; change that file, or make the map a copy", path.display())]
    FollowsSource { key: String, path: PathBuf },
    #[error("that place has not been explored")]
    Unexplored,
    #[error("no known way leads from {from} to {to}")]
    NoRoute { from: String, to: String },
    #[error("that portal already leads somewhere")]
    AlreadyLinked,
    #[error("nothing that can be reached is left to explore")]
    NothingToExplore,
}

use std::path::Path;

use jamscope_assets::Sample;
use jamscope_engine::{
    formats::{self, Content, FileError, Format},
    maze::Maze,
    world::World,
};

use super::{Document, Record, document::Origin};

/// The two halves of the window. Each has a document of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Workspace {
    Maze,
    World,
}

impl Workspace {
    pub const BOTH: [Self; 2] = [Self::Maze, Self::World];
}

/// A document that has been read, of either kind.
pub enum Opened {
    Maze(Document<Maze>),
    World(Document<World>),
}

impl Opened {
    pub fn file(path: &Path) -> Result<Self, FileError> {
        let file = Origin::file(path);
        let (content, report) = formats::open_with_report(path)?;
        let origin = report.map_or(file, |report| Origin::Report(path.into(), report.into()));
        match content {
            Content::Maze(maze) => Ok(Self::Maze(Document::new(maze, origin))),
            Content::World(world) => Ok(Self::World(Document::new(world, origin))),
        }
    }

    pub fn sample(sample: Sample) -> Self {
        if jamscope_assets::WORLDS.contains(&sample) {
            Self::World(Document::sample_world(sample))
        } else {
            Self::Maze(Document::sample(sample))
        }
    }

    pub(super) fn untitled(maze: Maze) -> Self {
        Self::Maze(Document::new(maze, Origin::Untitled))
    }

    pub(super) fn recovered(self, file: Option<&Path>) -> Self {
        match self {
            Self::Maze(document) => Self::Maze(document.recovered(file)),
            Self::World(document) => Self::World(document.recovered(file)),
        }
    }

    pub(super) fn workspace(&self) -> Workspace {
        match self {
            Self::Maze(_) => Workspace::Maze,
            Self::World(_) => Workspace::World,
        }
    }

    pub(super) fn record(&self) -> Record<'_> {
        match self {
            Self::Maze(document) => document.record(),
            Self::World(document) => document.record(),
        }
    }
}

const TESTED: &str = "every sample is tested to parse";

impl Document<Maze> {
    pub fn sample(sample: Sample) -> Self {
        let format = Format::of_path(Path::new(sample.file)).unwrap_or(Format::Text);
        Self::new(format.parse(sample.source).expect(TESTED), Origin::Sample(sample))
    }
}

impl Document<World> {
    pub(super) fn sample_world(sample: Sample) -> Self {
        Self::new(formats::parse_world(sample.source).expect(TESTED), Origin::Sample(sample))
    }
}

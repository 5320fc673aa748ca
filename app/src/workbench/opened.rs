use std::{path::Path, sync::Arc};

use jamscope_assets::Sample;
use jamscope_engine::{
    formats::{self, Content, FileError, Format, Summary},
    maze::{Choices, Maze},
    world::World,
};

use super::{
    Document, Record,
    document::{Origin, Stamp},
};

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
        Self::file_with(path, Choices::default())
    }

    pub(super) fn file_with(path: &Path, choices: Choices) -> Result<Self, FileError> {
        let stamp = Stamp::of(path);
        Ok(Self::of(formats::open_with(path, &choices)?, path, choices, stamp))
    }

    pub(super) fn of(
        found: formats::Opened,
        path: &Path,
        choices: Choices,
        stamp: Option<Stamp>,
    ) -> Self {
        let origin = match (found.report, &found.summary) {
            (Some(report), _) => Origin::Report(path.into(), report.into()),
            (_, Some(_)) => Origin::Import(path.into(), stamp, choices),
            _ => Origin::File(path.into(), stamp),
        };
        let opened = match found.content {
            Content::Maze(maze) => Self::Maze(Document::new(maze, origin)),
            Content::World(world) => Self::World(Document::new(world, origin)),
        };
        found.summary.map(Arc::new).into_iter().fold(opened, Self::summed_up)
    }

    pub(super) fn summed_up(mut self, summary: Arc<Summary>) -> Self {
        *self.summary() = Some(summary);
        self
    }

    /// What its import made of it, which is shown once.
    pub(super) fn summary(&mut self) -> &mut Option<Arc<Summary>> {
        match self {
            Self::Maze(document) => &mut document.summary,
            Self::World(document) => &mut document.summary,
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

use std::path::Path;
use std::sync::Arc;

use jamscope_assets::Sample;
use jamscope_engine::maze::{Choices, Maze};
use jamscope_formats as formats;
use jamscope_formats::{Content, FileError, Format, Report};
use jamscope_world::World;

use super::{Document, DocumentHeader, DocumentInfo, DocumentOrigin, FileStamp};
use crate::command::Workspace;

/// A document that has been read, of either kind.
pub enum OpenedDocument {
    Maze(Document<Maze>),
    World(Document<World>),
}

impl OpenedDocument {
    pub fn file(path: &Path) -> Result<Self, FileError> {
        Self::file_with(path, Choices::default())
    }

    /// The start of a long recording, which the workbench then reads to its end. It is `None` for any other file.
    pub fn start_of(path: &Path) -> Option<Self> {
        let stamp = FileStamp::of(path);
        let mut opened = Self::of(formats::open_start(path)?, path, Choices::default(), stamp);
        opened.header_mut().lacks_its_rest = true;
        Some(opened)
    }

    pub(in crate::workbench) fn file_with(
        path: &Path,
        choices: Choices,
    ) -> Result<Self, FileError> {
        let stamp = FileStamp::of(path);
        Ok(Self::of(formats::open_with(path, &choices)?, path, choices, stamp))
    }

    pub(in crate::workbench) fn of(
        found: formats::Opened,
        path: &Path,
        choices: Choices,
        stamp: Option<FileStamp>,
    ) -> Self {
        let origin = match (found.report, &found.summary) {
            (Some(report), _) => DocumentOrigin::Report(path.into(), report.into()),
            (_, Some(_)) => DocumentOrigin::Import(path.into(), stamp, choices),
            _ => DocumentOrigin::File(path.into(), stamp),
        };
        let mut opened = match found.content {
            Content::Maze(maze) => Self::Maze(Document::new(maze, origin)),
            Content::World(world) => Self::World(Document::new(world, origin)),
        };
        opened.header_mut().summary = found.summary.map(Arc::new);
        opened
    }

    pub(in crate::workbench) fn header_mut(&mut self) -> &mut DocumentHeader {
        match self {
            Self::Maze(document) => &mut document.header,
            Self::World(document) => &mut document.header,
        }
    }

    pub fn sample(sample: Sample) -> Self {
        if jamscope_assets::WORLDS.contains(&sample) {
            Self::World(Document::sample_world(sample))
        } else {
            Self::Maze(Document::sample(sample))
        }
    }

    pub(in crate::workbench) fn untitled(maze: impl Into<Arc<Maze>>) -> Self {
        Self::Maze(Document::new(maze, DocumentOrigin::Untitled))
    }

    /// A report that came by the clipboard, and is in no file.
    pub(in crate::workbench) fn pasted(content: Content, report: Report) -> Self {
        let origin = DocumentOrigin::Pasted(report.into());
        match content {
            Content::Maze(maze) => Self::Maze(Document::new(maze, origin)),
            Content::World(world) => Self::World(Document::new(world, origin)),
        }
    }

    pub(in crate::workbench) fn workspace(&self) -> Workspace {
        match self {
            Self::Maze(_) => Workspace::Maze,
            Self::World(_) => Workspace::World,
        }
    }

    pub(in crate::workbench) fn info(&self) -> DocumentInfo<'_> {
        match self {
            Self::Maze(document) => document.info(),
            Self::World(document) => document.info(),
        }
    }
}

const TESTED: &str = "every sample is tested to parse";

impl Document<Maze> {
    pub fn sample(sample: Sample) -> Self {
        let format = Format::of_path(Path::new(sample.file)).unwrap_or(Format::Text);
        Self::new(format.parse(sample.source).expect(TESTED), DocumentOrigin::Sample(sample))
    }
}

impl Document<World> {
    pub(in crate::workbench) fn sample_world(sample: Sample) -> Self {
        Self::new(
            formats::parse_world(sample.source).expect(TESTED),
            DocumentOrigin::Sample(sample),
        )
    }
}

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use jamscope_assets::Sample;
use jamscope_engine::{
    formats::{self, FileError, Format},
    maze::{Maze, MazeError},
};

use super::Alteration;

const UNDO_STEPS: usize = 100;

/// A maze's own name, or else its file's.
pub fn display_name(maze: &Maze, file: &Path) -> String {
    match maze.name() {
        "" => file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        name => name.to_owned(),
    }
}

enum Origin {
    Sample(Sample),
    /// With the file's stamp when it was last read or written here.
    File(PathBuf, Option<Stamp>),
}

/// What shows that another program has written to a file.
#[derive(PartialEq)]
struct Stamp(SystemTime, u64);

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self(metadata.modified().ok()?, metadata.len()))
    }
}

/// The open maze, where it came from, and its history.
pub struct Document {
    maze: Arc<Maze>,
    origin: Origin,
    /// The maze as it was last read or written in full.
    stored: Arc<Maze>,
    past: Vec<Arc<Maze>>,
    future: Vec<Arc<Maze>>,
    latest: Option<Alteration>,
}

impl Document {
    fn new(maze: Maze, origin: Origin) -> Self {
        let maze = Arc::new(maze);
        Self {
            stored: Arc::clone(&maze),
            maze,
            origin,
            past: Vec::new(),
            future: Vec::new(),
            latest: None,
        }
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        let origin = Origin::File(path.into(), Stamp::of(path));
        Ok(Self::new(formats::load(path)?, origin))
    }

    pub fn sample(sample: Sample) -> Self {
        let format = Format::of_path(Path::new(sample.file)).unwrap_or(Format::Text);
        let maze = format.parse(sample.source).expect("every sample is tested to parse");
        Self::new(maze, Origin::Sample(sample))
    }

    pub fn maze(&self) -> &Arc<Maze> {
        &self.maze
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Sample(_) => None,
            Origin::File(path, _) => Some(path),
        }
    }

    pub fn title(&self) -> String {
        match &self.origin {
            Origin::Sample(sample) => display_name(&self.maze, Path::new(sample.title)),
            Origin::File(path, _) => display_name(&self.maze, path),
        }
    }

    /// What an untouched sample is there to show.
    pub fn lesson(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Sample(sample) if !self.is_unsaved() => Some(sample.lesson),
            _ => None,
        }
    }

    /// A path beside the document's, with another extension.
    pub fn suggested_path(&self, extension: &str) -> PathBuf {
        let path = match &self.origin {
            Origin::Sample(sample) => Path::new(sample.file),
            Origin::File(path, _) => path,
        };
        std::path::absolute(path).unwrap_or_else(|_| path.into()).with_extension(extension)
    }

    pub fn is_unsaved(&self) -> bool {
        !Arc::ptr_eq(&self.maze, &self.stored)
    }

    /// Whether a path is the document's own file, just as it was when last read or written here.
    pub(super) fn is_stored_at(&self, path: &Path) -> bool {
        let Origin::File(own, stamp) = &self.origin else { return false };
        own.canonicalize().ok() == path.canonicalize().ok() && *stamp == Stamp::of(path)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn alter(&mut self, alteration: Alteration) -> Result<(), MazeError> {
        let mut maze = Maze::clone(&self.maze);
        alteration.clone().apply(&mut maze)?;
        if maze == *self.maze {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.maze, Arc::new(maze));
        if !self.latest.as_ref().is_some_and(|latest| alteration.continues(latest)) {
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(UNDO_STEPS));
        }
        self.future.clear();
        self.latest = Some(alteration);
        Ok(())
    }

    pub(super) fn undo(&mut self) {
        self.future.extend(self.past.pop().map(|maze| std::mem::replace(&mut self.maze, maze)));
        self.latest = None;
    }

    pub(super) fn redo(&mut self) {
        self.past.extend(self.future.pop().map(|maze| std::mem::replace(&mut self.maze, maze)));
        self.latest = None;
    }

    /// Notes that all of `maze`, which may have been altered since, is now in a file.
    pub(super) fn mark_stored(&mut self, maze: Arc<Maze>, path: PathBuf) {
        self.stored = maze;
        let stamp = Stamp::of(&path);
        self.origin = Origin::File(path, stamp);
        self.latest = None;
    }
}

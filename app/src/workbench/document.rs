use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use jamscope_assets::Sample;
use jamscope_engine::{
    formats::{Format, Report, Summary},
    maze::Choices,
};

const UNDO_STEPS: usize = 100;

/// A document's own name, or else its file's.
pub fn display_name(name: &str, file: &Path) -> String {
    match name {
        "" => file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        name => name.to_owned(),
    }
}

/// What a document can hold: a maze or a world.
pub trait Contents: Clone + PartialEq {
    /// One step of undo.
    type Change: Clone;
    type Error;

    fn name(&self) -> &str;

    /// After an error it may be half changed, so apply it to a copy.
    fn apply(&mut self, change: Self::Change) -> Result<(), Self::Error>;

    /// Whether a change carries on from the one before, as dragging a number does, and so undoes
    /// with it.
    fn continues(change: &Self::Change, previous: &Self::Change) -> bool;
}

pub(super) enum Origin {
    Sample(Sample),
    /// Made here, or recovered, and in no file yet.
    Untitled,
    /// With the file's stamp when it was last read or written here.
    File(PathBuf, Option<Stamp>),
    /// A file of another program, which is never saved over.
    Import(PathBuf, Option<Stamp>, Choices),
    /// A bug report, which is never saved over.
    Report(PathBuf, Arc<Report>),
    /// A map of the open world, which takes each change at once. With a file name to suggest.
    WorldMap(jamscope_engine::world::MapId, PathBuf),
}

impl Origin {
    pub fn file(path: &Path) -> Self {
        Self::File(path.into(), Stamp::of(path))
    }
}

/// What shows that another program has written to a file.
#[derive(PartialEq)]
pub(super) struct Stamp(SystemTime, u64);

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self(metadata.modified().ok()?, metadata.len()))
    }
}

/// Where a document came from, and whether it is safe there: all that is alike for both kinds.
pub struct Record<'a> {
    origin: &'a Origin,
    name: &'a str,
    pub is_unsaved: bool,
    pub can_undo: bool,
    pub can_redo: bool,
}

impl<'a> Record<'a> {
    pub fn path(&self) -> Option<&'a Path> {
        match self.origin {
            Origin::File(path, _) | Origin::Import(path, ..) | Origin::Report(path, _) => {
                Some(path)
            }
            _ => None,
        }
    }

    /// Its file, if a save may write to that.
    pub(super) fn own_file(&self) -> Option<&'a Path> {
        if let Origin::File(path, _) = self.origin {
            Format::of_path(path).map(|_| &**path)
        } else {
            None
        }
    }

    /// How its file was read, if that is another program's.
    pub fn choices(&self) -> Option<&'a Choices> {
        if let Origin::Import(.., choices) = self.origin { Some(choices) } else { None }
    }

    pub(super) fn report(&self) -> Option<&'a Arc<Report>> {
        if let Origin::Report(_, report) = self.origin { Some(report) } else { None }
    }

    pub fn title(&self) -> String {
        match self.origin {
            Origin::Untitled => display_name(self.name, Path::new("Untitled")),
            Origin::Sample(sample) => display_name(self.name, Path::new(sample.title)),
            Origin::Report(path, report) => {
                display_name(if self.name.is_empty() { &report.title } else { self.name }, path)
            }
            Origin::File(path, _) | Origin::Import(path, ..) | Origin::WorldMap(_, path) => {
                display_name(self.name, path)
            }
        }
    }

    /// What an untouched sample is there to show.
    pub fn lesson(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Sample(sample) if !self.is_unsaved => Some(sample.lesson),
            _ => None,
        }
    }

    /// A path beside the document's, with another extension.
    pub fn suggested_path(&self, extension: &str) -> PathBuf {
        let path = match self.origin {
            Origin::Untitled => Path::new("untitled"),
            Origin::Sample(sample) => Path::new(sample.file),
            Origin::File(path, _)
            | Origin::Import(path, ..)
            | Origin::Report(path, _)
            | Origin::WorldMap(_, path) => path,
        };
        std::path::absolute(path).unwrap_or_else(|_| path.into()).with_extension(extension)
    }

    /// Its file and that one's new stamp, if another program has written to it.
    pub(super) fn change_on_disk(&self) -> Option<(PathBuf, Stamp)> {
        let (Origin::File(path, Some(known)) | Origin::Import(path, Some(known), _)) = self.origin
        else {
            return None;
        };
        Stamp::of(path).filter(|stamp| stamp != known).map(|stamp| (path.clone(), stamp))
    }

    /// Whether a path is the document's own file, just as it was when last read or written here.
    pub(super) fn is_stored_at(&self, path: &Path) -> bool {
        let Origin::File(own, stamp) = self.origin else { return false };
        own.canonicalize().ok() == path.canonicalize().ok() && *stamp == Stamp::of(path)
    }
}

/// An open maze or world, where it came from, and its history.
pub struct Document<T: Contents> {
    contents: Arc<T>,
    pub(super) origin: Origin,
    pub(super) summary: Option<Arc<Summary>>,
    /// The contents as they were last read or written in full.
    stored: Option<Arc<T>>,
    /// During a drag, the contents before it.
    draft_base: Option<Arc<T>>,
    past: Vec<Arc<T>>,
    future: Vec<Arc<T>>,
    latest: Option<T::Change>,
}

impl<T: Contents> Document<T> {
    pub(super) fn new(contents: impl Into<Arc<T>>, origin: Origin) -> Self {
        let contents = contents.into();
        let stored = Some(Arc::clone(&contents));
        Self {
            contents,
            stored,
            origin,
            draft_base: None,
            summary: None,
            past: Vec::new(),
            future: Vec::new(),
            latest: None,
        }
    }

    pub fn contents(&self) -> &Arc<T> {
        &self.contents
    }

    pub fn record(&self) -> Record<'_> {
        let is_in_world = matches!(self.origin, Origin::WorldMap(..));
        Record {
            origin: &self.origin,
            name: self.contents.name(),
            is_unsaved: !is_in_world
                && self.stored.as_ref().is_none_or(|stored| !Arc::ptr_eq(stored, &self.contents)),
            can_undo: !self.past.is_empty(),
            can_redo: !self.future.is_empty(),
        }
    }

    pub(super) fn alter(&mut self, change: T::Change) -> Result<(), T::Error> {
        self.keep_draft();
        let mut contents = T::clone(&self.contents);
        contents.apply(change.clone())?;
        if contents == *self.contents {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.contents, Arc::new(contents));
        if !self.latest.as_ref().is_some_and(|latest| T::continues(&change, latest)) {
            self.remember(before);
        }
        self.latest = Some(change);
        Ok(())
    }

    fn remember(&mut self, before: Arc<T>) {
        self.past.push(before);
        self.past.drain(..self.past.len().saturating_sub(UNDO_STEPS));
        self.future.clear();
        self.latest = None;
    }

    /// Makes a change in place of the one drafted before, as each moment of a drag does.
    pub(super) fn draft(&mut self, change: T::Change) -> Result<(), T::Error> {
        let base = self.draft_base.get_or_insert_with(|| Arc::clone(&self.contents));
        let mut contents = T::clone(base);
        contents.apply(change)?;
        if contents != *self.contents {
            self.contents = if contents == **base { Arc::clone(base) } else { contents.into() };
        }
        Ok(())
    }

    pub(super) fn is_drafting(&self) -> bool {
        self.draft_base.is_some()
    }

    /// Makes the drafted change one step of undo, and says whether it changed anything.
    pub(super) fn keep_draft(&mut self) -> bool {
        let base = self.draft_base.take().filter(|base| !Arc::ptr_eq(base, &self.contents));
        base.map(|base| self.remember(base)).is_some()
    }

    pub(super) fn drop_draft(&mut self) {
        self.draft_base.take().into_iter().for_each(|base| self.contents = base);
    }

    /// Becomes what its file holds now. Undo brings back what it was.
    pub(super) fn reload(&mut self, fresh: Self) {
        self.keep_draft();
        if fresh.contents != self.contents {
            let before = std::mem::replace(&mut self.contents, fresh.contents);
            self.remember(before);
        }
        (self.origin, self.stored) =
            (fresh.origin, fresh.stored.map(|_| Arc::clone(&self.contents)));
    }

    /// As unsaved work on a file, or on none. A save asks before it replaces that file.
    pub(super) fn recovered(self, file: Option<&Path>) -> Self {
        Self {
            origin: file.map_or(Origin::Untitled, |path| Origin::File(path.into(), None)),
            stored: None,
            ..self
        }
    }

    pub(super) fn undo(&mut self) {
        self.keep_draft();
        self.future
            .extend(self.past.pop().map(|other| std::mem::replace(&mut self.contents, other)));
        self.latest = None;
    }

    pub(super) fn redo(&mut self) {
        self.keep_draft();
        self.past
            .extend(self.future.pop().map(|other| std::mem::replace(&mut self.contents, other)));
        self.latest = None;
    }

    /// Notes that all of `contents`, which may have been altered since, is now in a file.
    pub(super) fn mark_stored(&mut self, contents: Arc<T>, path: &Path) {
        self.stored = Some(contents);
        self.origin = Origin::file(path);
        self.latest = None;
    }
}

//! An open maze or world: its history, where it came from, and what goes with it.

mod history;
mod opened;
mod origin;
mod reopened_report;
mod snapshot;

use std::path::Path;
use std::sync::Arc;

pub use history::{History, Revision};
use jamscope_formats::Summary;
use jamscope_world::ArtSource;
pub use opened::OpenedDocument;
pub use origin::{DocumentInfo, DocumentOrigin, FileStamp, display_name};
pub use reopened_report::{ReopenedReport, ReportMatch};
pub use snapshot::Snapshot;

use crate::tasks::DocumentId;
use crate::views::PictureAnnotations;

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

    fn bytes_apart_from(&self, other: &Self) -> usize;

    /// Takes out what a file has pinned for comparison.
    fn take_pinned(_contents: &mut Arc<Self>) -> Option<Arc<Self>> {
        None
    }

    fn snapshot(contents: &Arc<Self>, pinned: Option<&Arc<Self>>) -> Snapshot;
}

/// The part of a document that is alike for both kinds.
pub struct DocumentHeader {
    pub id: DocumentId,
    pub origin: DocumentOrigin,
    /// The document as it was last read or written in full.
    pub stored: Option<Snapshot>,
    /// What its latest import made of its file, until that is dismissed.
    pub summary: Option<Arc<Summary>>,
    /// For a map of a world, where its tile art is.
    pub art: Option<ArtSource>,
    /// Whether it has only the start of its long recording, and nothing is reading the rest yet.
    pub lacks_its_rest: bool,
    pub annotations: PictureAnnotations,
    pub report: Option<ReopenedReport>,
}

impl DocumentHeader {
    /// Makes it unsaved work on a file, or on none. A save asks before it replaces that file.
    pub fn mark_recovered(&mut self, file: Option<&Path>) {
        self.origin =
            file.map_or(DocumentOrigin::Untitled, |path| DocumentOrigin::File(path.into(), None));
        self.stored = None;
    }
}

pub struct Document<T: Contents> {
    pub(super) header: DocumentHeader,
    pub(super) history: History<T>,
    /// It is outside the history, so that an undo can be compared with what it took back.
    pub(super) pinned: Option<Arc<T>>,
}

impl<T: Contents> Document<T> {
    pub(super) fn new(contents: impl Into<Arc<T>>, origin: DocumentOrigin) -> Self {
        let mut contents = contents.into();
        let pinned = T::take_pinned(&mut contents);
        let header = DocumentHeader {
            id: DocumentId::unique(),
            origin,
            stored: Some(T::snapshot(&contents, pinned.as_ref())),
            summary: None,
            art: None,
            lacks_its_rest: false,
            annotations: PictureAnnotations::default(),
            report: None,
        };
        Self { header, history: History::new(contents), pinned }
    }

    pub fn contents(&self) -> &Arc<T> {
        self.history.present()
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        T::snapshot(self.contents(), self.pinned.as_ref())
    }

    pub(super) fn is_stored(&self) -> bool {
        self.header.stored.as_ref().is_some_and(|stored| self.snapshot().is_kept_by(stored))
    }

    pub fn info(&self) -> DocumentInfo<'_> {
        let origin = &self.header.origin;
        DocumentInfo {
            id: self.header.id,
            origin,
            name: self.contents().name(),
            is_unsaved: !matches!(origin, DocumentOrigin::WorldMap(..)) && !self.is_stored(),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
        }
    }

    /// The report that it came in, for as long as it is as it came.
    pub(super) fn reopened_report(&self) -> Option<&ReopenedReport> {
        self.header.report.as_ref().filter(|_| self.info().report().is_some() && self.is_stored())
    }

    /// Becomes what its file holds now. Undo brings back what it was, and a pin stays.
    pub(super) fn reload(&mut self, fresh: Self) {
        self.history.replace(Arc::clone(fresh.contents()));
        self.pinned = self.pinned.take().or(fresh.pinned);
        self.header.stored = fresh.header.stored.map(|_| self.snapshot());
        (self.header.origin, self.header.summary) = (fresh.header.origin, fresh.header.summary);
    }
}

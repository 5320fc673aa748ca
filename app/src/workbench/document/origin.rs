//! Where a document came from, and whether it is safe there.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use jamscope_assets::Sample;
use jamscope_engine::maze::Choices;
use jamscope_formats::{Format, Report};

use crate::tasks::DocumentId;

/// A document's own name, or else its file's.
pub fn display_name(name: &str, file: &Path) -> String {
    match name {
        "" => file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        name => name.to_owned(),
    }
}

pub enum DocumentOrigin {
    Sample(Sample),
    /// It was made here, or recovered, and is in no file yet.
    Untitled,
    /// A file of our own, with its stamp when it was last read or written here.
    File(PathBuf, Option<FileStamp>),
    /// A file of another program, which is never saved over.
    Import(PathBuf, Option<FileStamp>, Choices),
    /// A bug report, which is never saved over.
    Report(PathBuf, Arc<Report>),
    Pasted(Arc<Report>),
    /// A map of the open world, by its id, which takes each change at once. The path is one to suggest.
    WorldMap(String, PathBuf),
}

impl DocumentOrigin {
    pub fn file(path: &Path) -> Self {
        Self::File(path.into(), FileStamp::of(path))
    }
}

/// What shows that another program has written to a file.
#[derive(PartialEq)]
pub struct FileStamp(SystemTime, u64);

impl FileStamp {
    /// A folder has none, since any file that is saved in it would change that.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok().filter(|metadata| !metadata.is_dir())?;
        Some(Self(metadata.modified().ok()?, metadata.len()))
    }
}

/// What can be said of a document without knowing whether it is a maze or a world.
pub struct DocumentInfo<'a> {
    pub id: DocumentId,
    pub(super) origin: &'a DocumentOrigin,
    pub(super) name: &'a str,
    pub is_unsaved: bool,
    pub can_undo: bool,
    pub can_redo: bool,
}

impl<'a> DocumentInfo<'a> {
    pub fn path(&self) -> Option<&'a Path> {
        match self.origin {
            DocumentOrigin::File(path, _)
            | DocumentOrigin::Import(path, ..)
            | DocumentOrigin::Report(path, _) => Some(path),
            _ => None,
        }
    }

    /// Its file, if a save may write to that.
    pub fn own_file(&self) -> Option<&'a Path> {
        if let DocumentOrigin::File(path, _) = self.origin {
            Format::of_path(path).map(|_| &**path)
        } else {
            None
        }
    }

    /// How its file was read, if that is another program's.
    pub fn choices(&self) -> Option<&'a Choices> {
        if let DocumentOrigin::Import(.., choices) = self.origin { Some(choices) } else { None }
    }

    pub fn report(&self) -> Option<&'a Arc<Report>> {
        if let DocumentOrigin::Report(_, report) | DocumentOrigin::Pasted(report) = self.origin {
            Some(report)
        } else {
            None
        }
    }

    pub fn title(&self) -> String {
        match self.origin {
            DocumentOrigin::Untitled => display_name(self.name, Path::new("Untitled")),
            DocumentOrigin::Sample(sample) => display_name(self.name, Path::new(sample.title)),
            DocumentOrigin::Pasted(report) => display_name(&report.title, Path::new("Pasted")),
            DocumentOrigin::Report(path, report) => {
                display_name(if self.name.is_empty() { &report.title } else { self.name }, path)
            }
            DocumentOrigin::File(path, _)
            | DocumentOrigin::Import(path, ..)
            | DocumentOrigin::WorldMap(_, path) => display_name(self.name, path),
        }
    }

    /// What an untouched sample is there to show.
    pub fn lesson(&self) -> Option<&'static str> {
        match self.origin {
            DocumentOrigin::Sample(sample) if !self.is_unsaved => Some(sample.lesson),
            _ => None,
        }
    }

    /// A path beside the document's, with another extension.
    pub fn suggested_path(&self, extension: &str) -> PathBuf {
        let path = match self.origin {
            DocumentOrigin::Untitled | DocumentOrigin::Pasted(_) => Path::new("untitled"),
            DocumentOrigin::Sample(sample) => Path::new(sample.file),
            DocumentOrigin::File(path, _)
            | DocumentOrigin::Import(path, ..)
            | DocumentOrigin::Report(path, _)
            | DocumentOrigin::WorldMap(_, path) => path,
        };
        std::path::absolute(path).unwrap_or_else(|_| path.into()).with_extension(extension)
    }

    /// Its file and that one's new stamp, if another program has written to it.
    pub fn change_on_disk(&self) -> Option<(PathBuf, FileStamp)> {
        let (DocumentOrigin::File(path, Some(known))
        | DocumentOrigin::Import(path, Some(known), _)) = self.origin
        else {
            return None;
        };
        FileStamp::of(path).filter(|stamp| stamp != known).map(|stamp| (path.clone(), stamp))
    }

    /// Whether a path is the document's own file, just as it was when last read or written here.
    pub fn is_stored_at(&self, path: &Path) -> bool {
        let DocumentOrigin::File(own, stamp) = self.origin else { return false };
        own.canonicalize().ok() == path.canonicalize().ok() && *stamp == FileStamp::of(path)
    }
}

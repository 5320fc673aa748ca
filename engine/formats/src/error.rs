use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::{Offer, SourceFormat};

/// What is wrong with a file's text, and where. It prints as `line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {cause}")]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

impl ParseError {
    pub(crate) fn new(line: usize, column: usize, cause: impl ToString) -> Self {
        Self { line, column, cause: cause.to_string() }
    }

    /// An error just after `before`, which is all the text that precedes it.
    pub(crate) fn after(before: &str, cause: impl ToString) -> Self {
        let this_line = before.rsplit('\n').next().unwrap_or_default();
        Self::new(before.matches('\n').count() + 1, this_line.chars().count() + 1, cause)
    }

    pub(crate) fn json<T: DeserializeOwned>(text: &str) -> Result<T, Self> {
        serde_json::from_str(text).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Self::new(error.line().max(1), error.column().max(1), format!("{cause:.300}"))
        })
    }
}

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {}: {}", path.display(), without_code(cause))]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {}", path.display(), without_code(cause))]
    Write { path: PathBuf, cause: io::Error },
    #[error("{}:{cause}", path.display())]
    Parse { path: PathBuf, cause: ParseError },
    #[error("{}: {cause}", path.display())]
    Picture { path: PathBuf, cause: String },
    #[error("cannot tell what to write to {}: end its name in .ron, .txt or .map", path.display())]
    UnknownExtension { path: PathBuf },
    #[error("cannot write a world to {}: end its name in .ron", path.display())]
    WorldExtension { path: PathBuf },
    #[error(
        "cannot write {}: the recording's rows come to more than the 1 GiB that a maze can hold. Save the maze without it, and play the recording's own file on that",
        path.display()
    )]
    RecordingTooLong { path: PathBuf },
    #[error("{} is a world, not a maze", path.display())]
    NotAMaze { path: PathBuf },
    #[error("{} is a maze, not a world", path.display())]
    NotAWorld { path: PathBuf },
    #[error("{}: {cause}", path.display())]
    Import { path: PathBuf, cause: String },
    /// Any of the offer's candidates can be chosen.
    #[error("{}: {reason}", path.display())]
    UnclearWalls { path: PathBuf, reason: String, offer: Box<Offer> },
    /// A recording needs its [`Columns`](jamscope_engine::recording::Columns) chosen among these names.
    #[error("{}: {reason}; its columns are `{}`", path.display(), names.join("`, `"))]
    UnclearColumns { path: PathBuf, reason: String, names: Vec<String> },
    #[error("{} is a {}, which saving would replace with another format; choose another name", path.display(), format.name())]
    WouldReplaceImport { path: PathBuf, format: SourceFormat },
}

impl FileError {
    pub(crate) fn parsing(path: &Path) -> impl Fn(ParseError) -> Self {
        move |cause| Self::Parse { path: path.into(), cause }
    }
}

/// "1 cell", "2 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The system's words, without its number for them.
fn without_code(error: &std::io::Error) -> String {
    let message = error.to_string();
    message.split(" (os error ").next().unwrap_or(&message).into()
}

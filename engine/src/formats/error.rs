use std::{io, path::PathBuf};

/// What is wrong with a file's text, and where. It prints as `line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {cause}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

impl ParseError {
    pub(super) fn new(line: usize, column: usize, cause: impl ToString) -> Self {
        Self { line, column, cause: cause.to_string() }
    }

    /// An error just after `before`, which is all the text that precedes it.
    pub(super) fn after(before: &str, cause: impl ToString) -> Self {
        let this_line = before.rsplit('\n').next().unwrap_or_default();
        Self::new(before.matches('\n').count() + 1, this_line.chars().count() + 1, cause)
    }
}

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{}:{cause}", path.display())]
    Parse { path: PathBuf, cause: ParseError },
    #[error("{}: {cause}", path.display())]
    Picture { path: PathBuf, cause: String },
    #[error("cannot tell what to write to {}: end its name in .ron, .txt or .map", path.display())]
    UnknownExtension { path: PathBuf },
    #[error("cannot write a world to {}: end its name in .ron", path.display())]
    WorldExtension { path: PathBuf },
    #[error("{} is a world, not a maze", path.display())]
    NotAMaze { path: PathBuf },
    #[error("{} is a maze, not a world", path.display())]
    NotAWorld { path: PathBuf },
}

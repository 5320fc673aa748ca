//! Faults that are noticed after parsing, and carry the way to their place in the source.

use serde::Deserialize;

use super::locate::{PathStep, error_at, part};
use super::options;
use crate::ParseError;

/// A cause, and the way from the value being read to the part that has it.
pub struct FileFault {
    pub path: Vec<PathStep>,
    pub cause: String,
}

impl FileFault {
    pub fn new(cause: impl ToString) -> Self {
        Self { path: Vec::new(), cause: cause.to_string() }
    }

    pub fn locate(self, source: &str) -> ParseError {
        error_at(source, &self.path, self.cause)
    }
}

impl<E: std::error::Error> From<E> for FileFault {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

pub fn within<T>(
    steps: &[PathStep],
    result: Result<T, impl Into<FileFault>>,
) -> Result<T, FileFault> {
    result.map_err(|fault| {
        let FileFault { path, cause } = fault.into();
        FileFault { path: [steps, &path].concat(), cause }
    })
}

/// Reads the entries of a list field in turn.
pub fn each<T, E: Into<FileFault>>(
    field: &'static str,
    entries: impl IntoIterator<Item = T>,
    mut read: impl FnMut(T) -> Result<(), E>,
) -> Result<(), FileFault> {
    let mut entries = entries.into_iter().enumerate();
    entries.try_for_each(|(index, entry)| {
        within(&[PathStep::Field(field), PathStep::Item(index)], read(entry))
    })
}

/// The same for entries that are all alike, so that a fault must say which it is in.
pub fn each_named<T, E: Into<FileFault>>(
    field: &'static str,
    entries: impl IntoIterator<Item = T>,
    mut read: impl FnMut(T) -> Result<(), E>,
) -> Result<(), FileFault> {
    each(field, entries.into_iter().enumerate(), |(index, entry)| {
        let Err(FileFault { path, cause }) = read(entry).map_err(Into::into) else { return Ok(()) };
        Err(FileFault { path, cause: format!("{field}[{index}]: {cause}") })
    })
}

/// Parses a file of some `kind`. A newer one has fields that we do not know, and its version is the
/// better complaint, so that is read first.
pub fn deserialise<'a, T: Deserialize<'a>>(
    source: &'a str,
    kind: &str,
    newest: u64,
) -> Result<T, FileFault> {
    let version = part(source, PathStep::Field("version")).and_then(|text| text.parse().ok());
    check_version(kind, version.unwrap_or(newest), newest)?;
    options().from_str(source).map_err(|error| FileFault {
        path: vec![PathStep::Position {
            line: error.span.start.line,
            column: error.span.start.col,
        }],
        cause: error.code.to_string(),
    })
}

pub fn check_version(kind: &str, version: u64, newest: u64) -> Result<(), FileFault> {
    let cause = match version {
        0 => "there is no version 0; the first is 1".to_owned(),
        known if known <= newest => return Ok(()),
        _ => format!(
            "this {kind} is version {version}, from a newer Jamscope; this one reads up to version \
             {newest}"
        ),
    };
    Err(FileFault { path: vec![PathStep::Field("version")], cause })
}

//! A recording's text in pieces of whole lines, so that a long one is never in memory at once.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::import::reader::FileData;
use crate::{FileError, ParseError, SourceFormat, disk, encoding};

const PIECE_BYTES: usize = 1 << 20;
/// A file that is longer is read from the disk in pieces. Its opening, which shows what it is like, is as long.
const OPENING_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy)]
pub enum Text<'a> {
    Whole(&'a str),
    /// A long file, which is UTF-8.
    File(&'a Path),
}

pub struct Piece {
    pub text: String,
    pub first_line: usize,
    /// The last piece is long enough to show how the rows before the very last are written.
    pub is_last: bool,
}

/// The first lines of a long file, unless it is short or not in UTF-8.
pub fn opening(path: &Path) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() > 2 * OPENING_BYTES)?;
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(OPENING_BYTES).read_to_end(&mut bytes).ok()?;
    bytes.truncate(end_of_lines(&bytes)?);
    str::from_utf8(&bytes).is_ok().then_some(bytes)
}

/// The same, if it is a recording.
pub(crate) fn opening_of_recording(path: &Path) -> Option<Vec<u8>> {
    let format = |bytes: &[u8]| SourceFormat::of_content(&FileData::new(path, bytes).ok()?);
    opening(path).filter(|bytes| format(bytes) == Some(SourceFormat::Recording))
}

/// A file's bytes, or only the opening of a long recording. Either tells what the file is.
pub(crate) fn read_enough(path: &Path) -> Result<Vec<u8>, FileError> {
    opening_of_recording(path).map_or_else(|| disk::read(path), Ok)
}

/// Where the last whole line ends that is not within quotes.
fn end_of_lines(bytes: &[u8]) -> Option<usize> {
    let line_end = |bytes: &[u8]| {
        // A return at the very end may have its line feed still to come.
        let last_return = || bytes.split_last()?.1.iter().rposition(|&byte| byte == b'\r');
        Some(bytes.iter().rposition(|&byte| byte == b'\n').or_else(last_return)? + 1)
    };
    let lines = &bytes[..line_end(bytes)?];
    let is_quote = |byte: &u8| *byte == b'"';
    let has_open_quote =
        lines.contains(&b'"') && lines.iter().filter(|it| is_quote(it)).count() % 2 == 1;
    let before_quote = || line_end(&lines[..lines.iter().rposition(is_quote)?]);
    Some(has_open_quote.then(before_quote).flatten().unwrap_or(lines.len()))
}

impl<'a> Text<'a> {
    pub fn pieces(self) -> impl Iterator<Item = Result<Piece, ParseError>> + Send + 'a {
        let mut source: io::Result<Box<dyn Read + Send>> = match self {
            Self::Whole(text) => Ok(Box::new(text.as_bytes())),
            Self::File(path) => File::open(path).map(|file| Box::new(file) as _),
        };
        let (mut bytes, mut next_line) = (Vec::new(), Some(1));
        std::iter::from_fn(move || {
            let first_line = next_line.take()?;
            let fault = |cause: String| Some(Err(ParseError::new(first_line, 1, cause)));
            let wanted = 2 * PIECE_BYTES - bytes.len();
            let read = source.as_mut().map_err(|cause| cause.to_string()).and_then(|source| {
                source
                    .take(wanted as u64)
                    .read_to_end(&mut bytes)
                    .map_err(|cause| cause.to_string())
            });
            let is_last = match read {
                Ok(length) => length < wanted,
                Err(cause) => return fault(format!("it cannot be read from here on: {cause}")),
            };
            let end = if is_last { Some(bytes.len()) } else { end_of_lines(&bytes[..PIECE_BYTES]) };
            let Some(end) = end else { return fault("this line has no end within 1 MiB".into()) };
            let lines = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
            let text = match str::from_utf8(&bytes[..end]) {
                // After a crash, a file system may pad a log with zeros.
                Ok(text) => encoding::normalise(text.trim_end_matches('\0')).into_owned(),
                Err(error) => {
                    let line = first_line + lines(&bytes[..error.valid_up_to()]);
                    return Some(Err(ParseError::new(
                        line,
                        1,
                        "this is not UTF-8 text; save it as UTF-8",
                    )));
                }
            };
            bytes.drain(..end);
            next_line = (!is_last).then(|| first_line + lines(text.as_bytes()));
            Some(Ok(Piece { text, first_line, is_last }))
        })
    }
}

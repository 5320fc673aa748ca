//! From text to records and their fields. The `csv` crate reads whatever is quoted.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use super::Separator;

/// A record with more is cut short there, which no format accepts.
const MOST_FIELDS: usize = 100_000;
/// In a longer line, quotes are letters.
const LONGEST_QUOTED_LINE: usize = 1 << 24;

/// A line break in a field, or a space before its quote, has its record gone through again.
const MOST_CHECKED_FIELDS: usize = 256;

type RowFields<'a> = Vec<Cow<'a, str>>;

pub(super) struct Splitter<'a> {
    text: &'a str,
    offset: usize,
    separator: Separator,
    /// It is made at the first quote, since most tables have none.
    reader: Option<csv::Reader<Cursor<&'a [u8]>>>,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        Self { text, offset: 0, separator, reader: None }
    }

    /// Gives the text of the next record and its number of lines. Its fields are trimmed.
    pub fn next_record(&mut self, fields: &mut RowFields<'a>) -> Option<(&'a str, usize)> {
        fields.clear();
        let rest = self.text.get(self.offset..).filter(|rest| !rest.is_empty())?;
        let (text, lines) = match self.plain_record(rest, fields) {
            Some(line) => (line, 1),
            None => {
                let text;
                (text, *fields) = self.any_record(rest);
                (text, 1 + text.matches('\n').count())
            }
        };
        self.offset += text.len() + 1;
        Some((text, lines))
    }

    /// Splits a line without quotes in one pass, as nearly every line of a long table is.
    #[inline]
    fn plain_record(&self, rest: &'a str, fields: &mut RowFields<'a>) -> Option<&'a str> {
        let Separator::Character(mark @ ..='\x7f') = self.separator else { return None };
        let mut start = 0;
        let mut push = |field: &'a str| {
            let is_bare = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
            let is_trimmed = is_bare(field.as_bytes().first()) && is_bare(field.as_bytes().last());
            fields.push(if is_trimmed { field } else { field.trim() }.into());
        };
        for (at, byte) in rest.bytes().enumerate().take(MOST_FIELDS) {
            if byte == mark as u8 {
                push(&rest[start..at]);
                start = at + 1;
            } else if byte == b'\n' {
                push(&rest[start..at]);
                return Some(&rest[..at]);
            } else if byte == b'"' {
                return None;
            }
        }
        (rest.len() < MOST_FIELDS).then(|| push(&rest[start..])).map(|()| rest)
    }

    fn any_record(&mut self, rest: &'a str) -> (&'a str, RowFields<'a>) {
        let line = rest.split('\n').next().unwrap_or(rest);
        let has_quotes = line.contains('"') && line.len() <= LONGEST_QUOTED_LINE;
        has_quotes.then(|| self.quoted_record()).flatten().unwrap_or_else(|| {
            let fields = match self.separator {
                Separator::Character(mark) => {
                    line.split(mark).map(|field| field.trim().into()).take(MOST_FIELDS).collect()
                }
                Separator::Spaces => {
                    line.split_whitespace().map(Cow::from).take(MOST_FIELDS).collect()
                }
            };
            (line, fields)
        })
    }

    /// `None` if a quote is never closed, as in a title.
    fn quoted_record(&mut self) -> Option<(&'a str, RowFields<'a>)> {
        let mark = if let Separator::Character(mark) = self.separator { mark } else { ' ' };
        let delimiter = u8::try_from(mark).ok().filter(u8::is_ascii)?;
        let reader = self.reader.get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true).buffer_capacity(256);
            builder.from_reader(Cursor::new(self.text.as_bytes()))
        });
        let mut record = csv::StringRecord::new();
        reader.seek_raw(SeekFrom::Start(self.offset as u64), csv::Position::new()).ok()?;
        reader.read_record(&mut record).ok()?;
        let whole = self.text.get(self.offset..)?.get(..reader.position().byte() as usize)?;
        let text = whole.strip_suffix('\n').unwrap_or(whole);
        let is_closed = |field: &str| text.contains(&format!("\"{}\"", field.replace('"', "\"\"")));
        if !record
            .iter()
            .filter(|field| field.contains('\n'))
            .take(MOST_CHECKED_FIELDS)
            .all(is_closed)
        {
            return None;
        }

        let mut fields: Vec<_> = record.iter().take(MOST_FIELDS).collect();
        // People type a space after a separator, and to `csv` a quote after that is a letter.
        let is_spaced = |field: &&str| {
            field.starts_with(char::is_whitespace) && field.trim_start().starts_with('"')
        };
        let spaced =
            fields.iter().position(is_spaced).filter(|_| fields.len() <= MOST_CHECKED_FIELDS);
        let rest = fields.split_off(spaced.unwrap_or(fields.len())).join(&mark.to_string());
        let mut fields: RowFields = match self.separator {
            Separator::Character(_) => {
                fields.iter().map(|field| field.trim().to_owned().into()).collect()
            }
            Separator::Spaces => fields
                .iter()
                .flat_map(|field| field.split_terminator('\t'))
                .map(|field| field.to_owned().into())
                .collect(),
        };
        fields.extend(
            self.separator
                .split(rest.trim_start())
                .into_iter()
                .map(|field| field.into_owned().into()),
        );
        Some((text, fields))
    }
}

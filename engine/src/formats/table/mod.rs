//! Delimited text as spreadsheets and scripts write it, for every format that is a table.

mod numbers;

use std::borrow::Cow;

pub(super) use numbers::{Numbers, is_number, number};

use super::ParseError;

/// How many lines are looked at to tell what a table is like.
pub(super) const SAMPLE_LINES: usize = 200;
/// A line with more is cut short there, which no format accepts.
const MOST_FIELDS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Character(char),
    Spaces,
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    text: &'a str,
    pub separator: Separator,
}

/// A line that is not empty, with its fields trimmed and unquoted.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    pub fields: Vec<Cow<'a, str>>,
}

impl<'a> Table<'a> {
    /// The separator is the one that the text declares, or else the one that its lines share.
    pub fn new(text: &'a str) -> Self {
        let declared = text.lines().next().and_then(declared_separator);
        Self {
            text,
            separator: declared.map_or_else(|| shared_separator(text), Separator::Character),
        }
    }

    pub fn rows(self) -> impl Iterator<Item = Row<'a>> + Clone {
        let is_row = move |&(line, text): &(usize, &str)| {
            let has_cells = self.separator == Separator::Character('\t') && text.contains('\t');
            (has_cells || !text.trim().is_empty())
                && (line > 1 || declared_separator(text).is_none())
        };
        let lines = (1..).zip(self.text.lines()).filter(is_row);
        lines.map(move |(line, text)| Row { line, text, fields: self.separator.split(text) })
    }

    pub fn numbers(self) -> Numbers {
        Numbers::new(self.separator)
    }
}

impl<'a> Row<'a> {
    pub fn field(&self, index: usize) -> &str {
        self.fields.get(index).map_or("", |field| field)
    }

    /// The fields up to the last that is not empty.
    pub fn filled(&self) -> &[Cow<'a, str>] {
        &self.fields
            [..self.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)]
    }

    /// A spreadsheet's errors start with `#` too, and stand for a value that is missing.
    pub fn is_comment(&self) -> bool {
        let Some(rest) = self.field(0).strip_prefix('#') else { return false };
        let word = rest.trim_end_matches(['!', '?']);
        let is_shouted = word.len() < rest.len()
            && !word.contains(|letter: char| letter.is_lowercase() || letter == ' ');
        let is_overflow = rest.len() > 1 && rest.bytes().all(|byte| byte == b'#');
        let is_error = is_shouted || is_overflow || ["N/A", "NV", "N/D", "N/B"].contains(&rest);
        !is_error || self.filled().len() == 1
    }

    pub fn is_data(&self) -> bool {
        !self.filled().is_empty() && !self.is_comment()
    }

    pub fn count_numbers(&self) -> usize {
        self.fields.iter().filter(|field| is_number(field)).count()
    }

    pub fn fault(&self, cause: impl ToString) -> ParseError {
        ParseError::new(self.line, 1, cause)
    }
}

impl Separator {
    pub fn split(self, line: &str) -> Vec<Cow<'_, str>> {
        let (mut fields, mut rest) = (Vec::new(), Some(line));
        while let Some(text) = rest.filter(|_| fields.len() < MOST_FIELDS) {
            let is_end = |letter: char| {
                self == Self::Character(letter) || self == Self::Spaces && letter.is_whitespace()
            };
            let text = text.trim_start_matches(|letter: char| {
                letter.is_whitespace() && self != Self::Character(letter)
            });
            let quoted = quoted_length(text).unwrap_or(0);
            let (tail, after) = text[quoted..]
                .split_once(is_end)
                .map_or((&text[quoted..], None), |(a, b)| (a, Some(b)));
            fields.push(match tail.trim() {
                "" if quoted > 0 => unquote(&text[1..quoted - 1]),
                _ => text[..quoted + tail.len()].trim().into(),
            });
            rest = after.filter(|after| self != Self::Spaces || !after.trim_start().is_empty());
        }
        fields
    }
}

/// The length of the quoted text that starts here, with its quotes.
fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_doubled) => rest = after_doubled,
            None => return Some(text.len() - rest.len()),
        }
    }
}

fn unquote(inner: &str) -> Cow<'_, str> {
    if inner.contains('"') {
        inner.trim().replace("\"\"", "\"").into()
    } else {
        inner.trim().into()
    }
}

/// Excel's `sep=;` line.
fn declared_separator(line: &str) -> Option<char> {
    line.trim_matches(['"', ' ']).strip_prefix("sep=")?.parse().ok()
}

/// Commas come last, since beside another separator they are decimal marks or prose.
fn shared_separator(text: &str) -> Separator {
    let is_prose = |line: &str| {
        line.starts_with('#')
            && line[1..].trim_start().starts_with(char::is_alphabetic)
            && !line.starts_with("#N/")
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !is_prose(line));
    let lines: Vec<_> = lines.take(SAMPLE_LINES).collect();
    let counts = ['\t', ';', '|', ','].map(|character| {
        let splits = |line: &&&str| {
            // Where a line has another separator, a tab at its end is only trailing space.
            let line = if line.contains([';', ',']) { line.trim_end() } else { line };
            line.split('"').step_by(2).any(|unquoted| unquoted.contains(character))
        };
        (character, lines.iter().filter(splits).count())
    });
    let most = counts.iter().map(|count| count.1).max().unwrap_or(0);
    let shared = counts
        .into_iter()
        .find(|&(_, count)| 3 * count >= lines.len().max(1) && 3 * count >= 2 * most);
    shared.map_or(Separator::Spaces, |(character, _)| Separator::Character(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_dialect_gives_the_same_fields() {
        for text in [
            "a,\"b, \"\"c\"\"\",3\t",
            "sep=:\na: b, \"c\" :3",
            "a\tb, \"c\"\t3",
            " a  \"b, \"\"c\"\"\" 3 ",
            "a;b, \"c\";3",
        ] {
            let rows: Vec<_> = Table::new(text).rows().map(|row| row.fields).collect();
            assert_eq!(rows, [["a", "b, \"c\"", "3"]], "{text}");
        }
    }
}

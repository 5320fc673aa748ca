//! Delimited text as spreadsheets and scripts write it, for every format that is a table.

mod fields;
mod numbers;

use std::borrow::Cow;

use fields::Splitter;
pub(crate) use numbers::{Numbers, is_number, number};

use crate::ParseError;

/// How many lines are looked at to tell what a table is like.
pub(crate) const SAMPLE_LINES: usize = 200;
/// What may come between a column's name and its unit.
pub(crate) const UNIT_MARKS: [char; 3] = ['/', '(', '['];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Character(char),
    Spaces,
}

#[derive(Clone, Copy)]
pub(crate) struct TextTable<'a> {
    text: &'a str,
    pub separator: Separator,
    first_line: usize,
}

/// A record that is not empty, with its fields trimmed and unquoted.
#[derive(Clone)]
pub(crate) struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    pub fields: Vec<Cow<'a, str>>,
}

impl<'a> TextTable<'a> {
    /// The separator is the one that the text declares, or else the one that its lines share.
    pub fn new(text: &'a str) -> Self {
        let declared = text.lines().next().and_then(declared_separator);
        Self {
            text,
            separator: declared.map_or_else(|| shared_separator(text), Separator::Character),
            first_line: 1,
        }
    }

    /// Another piece of the same table, which starts at a line.
    pub fn piece(self, text: &str, first_line: usize) -> TextTable<'_> {
        TextTable { text, separator: self.separator, first_line }
    }

    pub fn rows(self) -> impl Iterator<Item = Row<'a>> {
        let mut rows = self.row_reader();
        std::iter::from_fn(move || rows.next().cloned())
    }

    /// The same rows, with no allocation for each.
    pub fn row_reader(self) -> Rows<'a> {
        let row = Row { line: 0, text: "", fields: Vec::new() };
        Rows {
            splitter: Splitter::new(self.text, self.separator),
            separator: self.separator,
            next_line: self.first_line,
            row,
        }
    }

    pub fn ends_its_last_line(self) -> bool {
        self.text.trim_end_matches(' ').ends_with('\n')
    }

    pub fn numbers(self) -> Numbers {
        Numbers::new(self.separator)
    }
}

pub(crate) struct Rows<'a> {
    splitter: Splitter<'a>,
    separator: Separator,
    next_line: usize,
    row: Row<'a>,
}

impl<'a> Rows<'a> {
    pub fn next(&mut self) -> Option<&Row<'a>> {
        loop {
            let (text, lines) = self.splitter.next_record(&mut self.row.fields)?;
            (self.row.line, self.row.text) = (self.next_line, text);
            self.next_line += lines;
            let has_cells = self.separator == Separator::Character('\t') && text.contains('\t');
            if (has_cells || !text.trim_start().is_empty())
                && (self.row.line > 1 || declared_separator(text).is_none())
            {
                return Some(&self.row);
            }
        }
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
    pub fn row(self, line: usize, text: &str) -> Row<'_> {
        Row { line, text, fields: self.split(text) }
    }

    pub fn split(self, line: &str) -> Vec<Cow<'_, str>> {
        let mut fields = Vec::new();
        self.split_into(line, &mut fields);
        fields
    }

    pub fn split_into<'a>(self, line: &'a str, fields: &mut Vec<Cow<'a, str>>) {
        Splitter::new(line, self).next_record(fields);
    }
}

/// A column's name in lower case, without its unit and without what is no letter or digit.
pub(crate) fn plain_name(name: &str) -> String {
    let letters = name.chars().take_while(|letter| !UNIT_MARKS.contains(letter));
    letters.filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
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
            let rows: Vec<_> = TextTable::new(text).rows().map(|row| row.fields).collect();
            assert_eq!(rows, [["a", "b, \"c\"", "3"]], "{text}");
        }
    }

    #[test]
    fn a_quoted_line_break_is_part_of_its_cell_and_a_lone_quote_is_a_letter() {
        let rows = TextTable::new("\"Hall, 2\n1,\"a\nb\",2\n3,4,5\n").rows();
        let rows: Vec<_> = rows.map(|row| (row.line, row.fields.join("|"))).collect();
        assert_eq!(rows, [(1, "\"Hall|2".into()), (2, "1|a\nb|2".into()), (4, "3|4|5".into())]);
    }
}

//! Finds a value in RON source, so that a fault noticed after parsing can still name its line.

use std::fmt;

use ron::value::RawValue;
use serde::de::{DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::options;
use crate::ParseError;

/// One step from a value to a part of it.
#[derive(Clone, Copy, Debug)]
pub enum PathStep {
    Field(&'static str),
    Item(usize),
    /// A character of a string with no escapes.
    Character(usize),
    /// A place within the value's text, counted from 1.
    Position {
        line: usize,
        column: usize,
    },
}

/// An error at the end of a path, or as far along it as the source goes.
pub fn error_at(source: &str, path: &[PathStep], cause: impl ToString) -> ParseError {
    let mut value = source;
    for &step in path {
        let Some(inner) = part(value, step) else { break };
        value = inner;
    }
    ParseError::after(&source[..value.as_ptr().addr() - source.as_ptr().addr()], cause)
}

/// The source text of a part of a value. What follows that part need not be valid.
pub fn part(value: &str, step: PathStep) -> Option<&str> {
    let raw = match step {
        PathStep::Field(name) => {
            let mut found = None;
            // Stopping at the field leaves the struct unfinished, which is always an error.
            let _ = options().from_str_seed(value, FieldFinder { name, found: &mut found });
            found?
        }
        PathStep::Item(index) => *options().from_str::<Vec<&RawValue>>(value).ok()?.get(index)?,
        PathStep::Position { line, column } => {
            let lines_before = value.split_inclusive('\n').take(line.saturating_sub(1));
            let text = &value[lines_before.map(str::len).sum()..];
            let start = text.char_indices().nth(column.saturating_sub(1));
            return Some(&text[start.map_or(text.len(), |(index, _)| index)..]);
        }
        PathStep::Character(index) => {
            let text = &value[value.find('"')? + 1..];
            return Some(&text[text.char_indices().nth(index)?.0..]);
        }
    };
    Some(raw.trim().get_ron())
}

struct FieldFinder<'a, 'source> {
    name: &'static str,
    found: &'a mut Option<&'source RawValue>,
}

#[derive(Deserialize)]
#[serde(field_identifier)]
enum FieldName {
    Any(String),
}

impl<'source> DeserializeSeed<'source> for FieldFinder<'_, 'source> {
    type Value = ();

    fn deserialize<D: Deserializer<'source>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'source> Visitor<'source> for FieldFinder<'_, 'source> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct")
    }

    fn visit_map<A: MapAccess<'source>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some((FieldName::Any(name), value)) =
            fields.next_entry::<FieldName, &RawValue>()?
        {
            if name == self.name {
                *self.found = Some(value);
                break;
            }
        }
        Ok(())
    }
}

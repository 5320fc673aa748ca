use std::fmt::Display;
use std::process::ExitCode;

use serde_json::{Map, Value};

use super::Failure;
use crate::describe::Table;
use crate::outputs::OutputGuard;
use crate::terminal;

/// A command's result, for scripts and for people.
#[derive(Default)]
pub struct CommandReport {
    fields: Map<String, Value>,
    rows: Vec<[String; 2]>,
    paragraphs: Vec<String>,
    status: u8,
}

impl CommandReport {
    /// A value that is both a JSON field and a row of the table.
    pub fn fact(self, name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        let shown = match &value {
            Value::String(text) => text.clone(),
            Value::Null => "–".to_owned(),
            other => other.to_string(),
        };
        self.row(name, shown).field(name, value)
    }

    /// A value that is only in the JSON.
    pub fn field(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(name.to_owned(), value.into());
        self
    }

    /// A value that is only in the table.
    pub fn row(mut self, name: &str, value: impl Display) -> Self {
        self.rows.push([name.replace('_', " "), value.to_string()]);
        self
    }

    /// Text below the table.
    pub fn paragraph(mut self, text: String) -> Self {
        self.paragraphs.extend((!text.is_empty()).then_some(text));
        self
    }

    /// Tables below that, each under its title.
    pub fn tables(mut self, tables: &[Table]) -> Self {
        for Table { title, headings, rows } in tables {
            let titled = [title.to_string()].into_iter().chain(headings[1..].iter().cloned());
            self.paragraphs.push(columns(&[&[titled.collect()], &rows[..]].concat()));
        }
        self
    }

    /// Makes the exit status 1: the question was sound, and the answer is no.
    pub fn failing_if(self, is_failing: bool) -> Self {
        Self { status: self.status.max(is_failing.into()), ..self }
    }

    /// Makes it 2: some of the input was bad, and the result is about the rest.
    pub fn bad_input_if(self, is_bad: bool) -> Self {
        Self { status: if is_bad { 2 } else { self.status }, ..self }
    }

    pub fn status(&self) -> ExitCode {
        self.status.into()
    }

    pub fn print(self, is_json: bool, guard: &OutputGuard) -> Result<(), Failure> {
        if is_json {
            terminal::print(&self.into_value().to_string()).map_err(Failure::Print)
        } else if guard.has_claimed_standard_output() {
            terminal::say(self.table());
            Ok(())
        } else {
            terminal::print(&self.table()).map_err(Failure::Print)
        }
    }

    pub fn into_value(self) -> Value {
        Value::Object(self.fields)
    }

    pub fn table(mut self) -> String {
        self.paragraphs.insert(0, columns(&self.rows));
        self.paragraphs.join("\n\n")
    }
}

/// Rows with their cells aligned.
pub fn columns(rows: &[impl AsRef<[String]>]) -> String {
    // A line break in a name would pass for another row.
    let escaped = |row: &[String]| {
        Vec::from_iter(row.iter().map(|it| terminal::escaped_line(it).to_string()))
    };
    let rows = Vec::from_iter(rows.iter().map(|row| escaped(row.as_ref())));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count() + 2).max();
    let widths = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).filter_map(width));
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// Widened as they stand, single-precision numbers would print digits that mean nothing.
pub fn tidy(value: impl Into<f64>) -> f64 {
    (value.into() * 1e6).round() / 1e6
}

//! Numbers with either decimal mark, read so that a thousands separator is never taken for one.

use super::{Row, Separator};
use crate::ParseError;

pub struct Numbers {
    /// The first mark met, and its line.
    mark: Option<(char, usize)>,
    /// Whether a comma is known to be a decimal mark.
    is_settled: bool,
    doubt: Option<ParseError>,
}

pub fn number(field: &str) -> Option<f64> {
    let plain = field.parse().ok();
    let value = plain.or_else(|| field.replace(',', ".").replace('\u{2212}', "-").parse().ok());
    value.filter(|value: &f64| value.is_finite())
}

pub fn is_number(field: &str) -> bool {
    number(field).is_some()
}

fn could_be_thousands(field: &str) -> bool {
    field.trim_start_matches(['-', '+']).split_once(',').is_some_and(|(before, after)| {
        (1..=3).contains(&before.len()) && !before.starts_with('0') && after.len() == 3
    })
}

impl Numbers {
    pub(super) fn new(separator: Separator) -> Self {
        Self { mark: None, is_settled: separator == Separator::Character(';'), doubt: None }
    }

    pub fn read(&mut self, row: &Row, column: usize, name: &str) -> Result<f64, ParseError> {
        let field = row.field(column);
        let value = number(field).ok_or_else(|| match field {
            "" => row.fault(format!("`{name}` is missing")),
            _ => row.fault(format!("`{name}` must be a number such as 12.5, not `{field}`")),
        })?;
        let Some(mark) = field.chars().find(|letter| matches!(letter, '.' | ',')) else {
            return Ok(value);
        };
        let (first, line) = *self.mark.get_or_insert((mark, row.line));
        if first != mark {
            return Err(row.fault(format!(
                "`{field}` has `{mark}` where line {line} has `{first}`; write every number with the same decimal mark and no thousands separator"
            )));
        }
        if mark == ',' && !self.is_settled {
            self.is_settled = !could_be_thousands(field);
            self.doubt.get_or_insert_with(|| {
                row.fault(format!(
                    "the comma in `{field}` may mark decimals or thousands; write numbers as 1234.5"
                ))
            });
        }
        Ok(value)
    }

    /// Fails if no number has shown what the commas mean.
    pub fn finish(&self) -> Result<(), ParseError> {
        self.doubt.clone().filter(|_| !self.is_settled).map_or(Ok(()), Err)
    }
}

//! Numbers with either decimal mark, read so that a thousands separator is never taken for one.

use super::{Row, Separator};
use crate::ParseError;

#[derive(Clone, PartialEq)]
pub struct Numbers {
    /// The first mark met, and its line.
    mark: Option<(char, usize)>,
    /// Whether a comma is known to be a decimal mark.
    is_settled: bool,
    doubt: Option<ParseError>,
}

/// A number such as `-12.5` with at most 15 digits. Those and their power of ten are exact, so one division
/// rounds it just as parsing does.
#[inline]
fn short_decimal(field: &str) -> Option<f64> {
    const POWERS_OF_TEN: [f64; 15] =
        [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    let digits = field.strip_prefix('-').unwrap_or(field).as_bytes();
    if digits.len() > POWERS_OF_TEN.len() || !digits.first()?.is_ascii_digit() {
        return None;
    }
    let (mut whole, mut decimals) = (0i64, None);
    for (at, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => whole = 10 * whole + i64::from(byte - b'0'),
            b'.' if decimals.is_none() => decimals = Some(digits.len() - at - 1),
            _ => return None,
        }
    }
    let value = whole as f64 / POWERS_OF_TEN[decimals.unwrap_or(0)];
    Some(if digits.len() < field.len() { -value } else { value })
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
        if let Some(('.', _)) = self.mark
            && let Some(value) = short_decimal(field)
        {
            return Ok(value);
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_decimal_is_what_parsing_gives() {
        for step in 0..200_000u64 {
            let value = (step.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f64 / 977.0 - 8000.0;
            let text = format!("{value:.*}", step as usize % 10);
            assert_eq!(short_decimal(&text), text.parse().ok(), "{text}");
        }
        for other in ["", "-", ".", "1.2.3", "1e5", "1,5", "0.12345678901234567"] {
            assert_eq!(short_decimal(other), None, "{other}");
        }
    }
}

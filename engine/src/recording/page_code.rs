//! Packs a page of samples into a few bytes each, without loss.
//!
//! Games write decimals with few digits. So each column is kept as the steps between whole numbers of its
//! smallest digit, or as it is if it has too many digits for that.

use glam::DVec3;

use super::RawSample;

const POWERS_OF_TEN: [f64; 10] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9];
/// Below this, scaling a number is wrong by far less than a half.
const LARGEST_WHOLE: f64 = 1e15;
/// A column starts with its number of digits, or with one of these.
const CONSTANT: u8 = 254;
const AS_IT_IS: u8 = 255;

/// There are 1 to 255 samples.
pub(super) fn encode(samples: &[RawSample], bytes: &mut Vec<u8>) {
    bytes.push(samples.len() as u8);
    encode_column(samples.iter().map(|sample| sample.time), bytes);
    for axis in 0..3 {
        encode_column(samples.iter().map(|sample| sample.at[axis]), bytes);
    }
}

/// Replaces the samples with those of a page.
pub(super) fn decode(bytes: &[u8], samples: &mut Vec<RawSample>) {
    samples.resize(bytes[0].into(), RawSample { time: 0.0, at: DVec3::ZERO });
    let mut rest = decode_column(&bytes[1..], samples.iter_mut().map(|sample| &mut sample.time));
    for axis in 0..3 {
        rest = decode_column(rest, samples.iter_mut().map(|sample| &mut sample.at[axis]));
    }
}

/// The whole number that gives a value back exactly when it is divided by a power of ten.
#[inline]
fn whole(value: f64, power: f64) -> Option<i64> {
    let scaled = value * power;
    let whole = (scaled + 0.5f64.copysign(scaled)) as i64;
    (scaled.abs() < LARGEST_WHOLE && whole as f64 / power == value).then_some(whole)
}

fn encode_column(values: impl Iterator<Item = f64> + Clone, bytes: &mut Vec<u8>) {
    let (start, first) = (bytes.len(), values.clone().next().unwrap_or(0.0));
    if values.clone().all(|value| value == first) {
        bytes.push(CONSTANT);
        return bytes.extend(first.to_le_bytes());
    }
    for (digits, power) in (0..).zip(POWERS_OF_TEN) {
        bytes.push(digits);
        let written = values.clone().try_fold(0, |before, value| {
            let whole = whole(value, power)?;
            push_step(whole - before, bytes);
            Some(whole)
        });
        if written.is_some() {
            return;
        }
        bytes.truncate(start);
    }
    bytes.push(AS_IT_IS);
    bytes.extend(values.flat_map(f64::to_le_bytes));
}

/// Seven bits to a byte, with the sign in the lowest.
#[inline]
fn push_step(step: i64, bytes: &mut Vec<u8>) {
    let mut bits = (step << 1 ^ step >> 63) as u64;
    while bits >= 0x80 {
        bytes.push(bits as u8 | 0x80);
        bits >>= 7;
    }
    bytes.push(bits as u8);
}

/// Gives the bytes after the column.
fn decode_column<'a, 'b>(bytes: &'a [u8], values: impl Iterator<Item = &'b mut f64>) -> &'a [u8] {
    let number = |at: usize| f64::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte]));
    let mut at = 1;
    match bytes[0] {
        CONSTANT => {
            let constant = number(at);
            values.for_each(|value| *value = constant);
            at += 8;
        }
        AS_IT_IS => {
            for value in values {
                *value = number(at);
                at += 8;
            }
        }
        digits => {
            let (power, mut whole) = (POWERS_OF_TEN[usize::from(digits)], 0);
            for value in values {
                let (mut bits, mut shift) = (u64::from(bytes[at] & 0x7f), 7);
                while bytes[at] >= 0x80 {
                    at += 1;
                    bits |= u64::from(bytes[at] & 0x7f) << shift;
                    shift += 7;
                }
                at += 1;
                whole += (bits >> 1) as i64 ^ -((bits & 1) as i64);
                *value = whole as f64 / power;
            }
        }
    }
    &bytes[at..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;

    fn packed(samples: &[RawSample]) -> usize {
        let mut bytes = Vec::new();
        encode(samples, &mut bytes);
        let mut decoded = samples[..1].repeat(7);
        decode(&bytes, &mut decoded);
        assert_eq!(decoded, samples);
        bytes.len()
    }

    #[test]
    fn any_numbers_come_back_exactly() {
        let mut random = Random::new(1, 0);
        for page in 0..2000 {
            let mut number = |digits: usize| {
                let whole = random.below(2_000_000) as f64 - 1e6;
                let value = whole / 7.0 * 10f64.powi(page % 19 - 9);
                format!("{value:.digits$}").parse().unwrap()
            };
            let sample = |_| RawSample {
                time: number(0),
                at: DVec3::new(number(3), number(page as usize % 12), number(20)),
            };
            packed(&Vec::from_iter((0..1 + page % 128).map(sample)));
        }
    }

    #[test]
    fn a_walk_with_three_decimals_takes_about_three_bytes_a_sample() {
        let sample = |tick: i32| RawSample {
            time: tick.into(),
            at: DVec3::new((12_345 + 50 * tick).into(), (-31 * tick).into(), 0.0) / 1000.0,
        };
        assert!(packed(&Vec::from_iter((0..128).map(sample))) < 128 * 3 + 20);
    }
}

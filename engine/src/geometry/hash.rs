use std::fmt;

use super::Cell;
use super::random::scramble;

/// A fingerprint of a simulation's state: the same on every platform and in every build.
///
/// It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(u64);

impl StateHash {
    pub fn parse(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16).map(Self)
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Hashes numbers rather than bytes, so that neither endianness nor struct layout can matter.
pub struct StableHasher(u64);

impl Default for StableHasher {
    fn default() -> Self {
        Self::new()
    }
}

impl StableHasher {
    pub fn new() -> Self {
        Self(u64::from_be_bytes(*b"jamscope"))
    }

    pub fn add(&mut self, value: impl Into<u64>) {
        self.0 = scramble(self.0.rotate_left(5) ^ value.into()).wrapping_add(1);
    }

    pub fn add_cell(&mut self, cell: Cell) {
        self.add(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32));
    }

    pub fn finish(self) -> StateHash {
        StateHash(self.0)
    }
}

//! Reads the numbers of a binary file, and never past its end.

/// Why a binary file cannot be read, as a clause about "it".
pub type Damage = String;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ByteOrder {
    Little,
    Big,
}

#[derive(Clone)]
pub struct Bytes<'a> {
    rest: &'a [u8],
    pub order: ByteOrder,
}

macro_rules! numbers {
    ($($type:ident),*) => {$(
        pub fn $type(&mut self) -> Result<$type, Damage> {
            let bytes = *self.take(size_of::<$type>())?.first_chunk().ok_or(CUT_SHORT)?;
            Ok(match self.order {
                ByteOrder::Little => $type::from_le_bytes(bytes),
                ByteOrder::Big => $type::from_be_bytes(bytes),
            })
        }
    )*};
}

const CUT_SHORT: &str = "it ends before its data does; is the file cut short?";

impl<'a> Bytes<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, order: ByteOrder::Little }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Damage> {
        Ok(self.rest.split_off(..count).ok_or(CUT_SHORT)?)
    }

    /// The next `count` records of `size` bytes each, to be read by themselves.
    pub fn records(&mut self, count: usize, size: usize) -> Result<Self, Damage> {
        Ok(Self { rest: self.take(count.saturating_mul(size))?, order: self.order })
    }

    numbers!(u8, u16, u32, u64, i32, i64, f32, f64);

    /// A count, a size or an index, in four bytes.
    pub fn count(&mut self) -> Result<usize, Damage> {
        self.u32().map(|count| count as usize)
    }

    /// Three numbers of four bytes.
    pub fn point(&mut self) -> Result<[f64; 3], Damage> {
        Ok([self.f32()?, self.f32()?, self.f32()?].map(f64::from))
    }
}

use std::{
    fmt::Display,
    io::{self, Write},
};

use crate::grid::{Cell, Size};

/// Writes a field as CSV: a line a row, no header, and nothing where a cell has no value.
pub fn write_field<T: Display>(
    mut out: impl Write,
    size: Size,
    value_at: impl Fn(Cell) -> Option<T>,
) -> io::Result<()> {
    for cell in size.cells() {
        if let Some(value) = value_at(cell) {
            write!(out, "{value}")?;
        }
        out.write_all(if cell.x + 1 == size.width() as i32 { b"\n" } else { b"," })?;
    }
    Ok(())
}

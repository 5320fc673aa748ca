//! Reading and writing files. No other part of the engine touches the disk.

mod disk;
mod encoding;
mod error;
mod field_csv;
mod format;
mod loss;
mod moving_ai;
mod ron_file;
mod rows;
mod text;
mod trace_csv;

pub use disk::{AtomicFile, load, losses, save};
pub use error::{FileError, ParseError};
pub use field_csv::write_field;
pub use format::Format;
pub use loss::Loss;
pub use trace_csv::TraceWriter;

#[cfg(test)]
pub(crate) mod tests {
    pub fn text_maze(text: &str) -> crate::maze::Maze {
        super::Format::Text.parse(text).unwrap()
    }
}

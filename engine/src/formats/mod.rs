//! Reading and writing files. No other part of the engine touches the disk.

mod atomic_file;
mod content;
mod disk;
mod encoding;
mod error;
mod field_csv;
mod file_kind;
mod foreign;
mod format;
mod import;
mod links;
mod loss;
mod map_sources;
mod measure_csv;
mod moving_ai;
mod opening;
mod path_queries;
mod recording_file;
mod reload;
mod report_file;
mod ron_file;
mod rows;
mod table;
mod table_csv;
mod text;
mod trace_csv;
mod world_file;

pub use atomic_file::{AtomicFile, is_stream};
pub use content::{
    Content, levels_in, load, load_world, losses, open, parse_world, read_text, save, save_world,
    world_losses, write_world,
};
pub use disk::real_path;
pub use error::{FileError, ParseError};
pub use field_csv::write_field;
pub use file_kind::FileKind;
pub use format::Format;
pub use import::{
    Candidate, CutOff, Ignored, Image, LineError, ObjectType, Offer, SourceFormat, Summary,
    load_image, maze_defence_line, parse_maze_defence,
};
pub use links::{imported_files, linked_files};
pub use loss::Loss;
pub use map_sources::{MapTie, read_maps, read_sources};
pub use measure_csv::{save_readings, save_travel_times};
pub use opening::{Opened, open_as_world, open_with, preview, source_format};
pub use path_queries::load_path_queries;
pub use recording_file::{
    RecordingStream, StreamError, StreamEvent, load_recording, recording_columns,
};
pub use reload::reload_walls;
pub use report_file::{Report, View, WorldCamera};
pub use table_csv::save_table;
pub use trace_csv::TraceWriter;

#[cfg(test)]
pub(crate) mod tests {
    pub fn text_maze(text: &str) -> crate::maze::Maze {
        super::Format::Text.parse(text).unwrap()
    }
}

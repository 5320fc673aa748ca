//! Reads and writes files: our own formats, levels from other editors, and recordings.

mod atomic_file;
mod content;
mod disk;
mod encoding;
mod error;
mod file_kind;
mod files;
mod foreign;
mod import;
mod links;
mod map_sources;
mod opening;
mod recordings;
mod reload;
mod table;

pub use atomic_file::{AtomicFile, is_stream};
pub use content::{
    Content, levels_in, load, load_world, losses, open, parse_world, read_text, save, save_world,
    world_losses, write_world,
};
pub use disk::real_path;
pub use error::{FileError, ParseError};
pub use file_kind::FileKind;
pub use files::field_csv::write_field;
pub use files::format::Format;
pub use files::loss::Loss;
pub use files::measure_csv::{save_readings, save_travel_times};
pub use files::path_queries::load_path_queries;
pub use files::report_file::{Report, View, WorldCamera};
pub use files::table_csv::save_table;
pub use files::trace_csv::TraceWriter;
pub use files::world_file::{load_travel, save_travel, travel_file};
pub use import::{
    Art, ArtReader, CutOff, Ignored, Image, LineError, ObjectType, Offer, SourceFormat, Summary,
    WallCandidate, art_source_of, load_image, maze_defence_line, parse_maze_defence,
};
pub use links::{imported_files, linked_files};
pub use map_sources::{MapTie, read_maps, read_sources};
pub use opening::{Opened, open_as_world, open_start, open_with, preview, source_format};
pub use recordings::{
    OPTIONAL_COLUMNS, RecordingStream, StreamError, StreamEvent, load_recording, recording_columns,
};
pub use reload::reload_walls;

//! Jamscope's own world file.

mod read;
mod schema;
mod travel;
mod write;

pub(crate) use read::{parse, read};
pub(crate) use travel::is_travel_file;
pub use travel::{load_travel, save_travel, travel_file};
pub(crate) use write::write;

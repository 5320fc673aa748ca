//! Jamscope's own world file.

mod read;
mod schema;
mod write;

pub(super) use read::{parse, read};
pub(super) use write::write;

//! Jamscope's own world file.

mod read;
mod schema;
mod write;

pub(crate) use read::{parse, read};
pub(crate) use write::write;

//! Files for what would not fit in memory. No result depends on them.

use std::fs::File;
use std::io;

/// A file that has no name, and goes when it is closed. The folder for temporary files comes second,
/// since it is often in memory.
pub fn scratch_file() -> io::Result<File> {
    let in_cache = dirs::cache_dir().and_then(|folder| tempfile::tempfile_in(folder).ok());
    in_cache.map_or_else(tempfile::tempfile, Ok)
}

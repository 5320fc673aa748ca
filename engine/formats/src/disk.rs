use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::FileError;

pub(crate) const MAX_FILE_BYTES: u64 = 1 << 30;

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe has no length, so the read is bounded as well.
    if file.metadata()?.len() > MAX_FILE_BYTES
        || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES
    {
        return Err(io::Error::other("it is larger than 1 GiB"));
    }
    Ok(bytes)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_bounded(path).map_err(|cause| FileError::Read { path: path.into(), cause })
}

pub(crate) fn check_is_file(path: &Path) -> Result<(), FileError> {
    let plain = |metadata: fs::Metadata| {
        metadata.is_file().then_some(()).ok_or_else(|| io::Error::other("it is not a plain file"))
    };
    fs::metadata(path).and_then(plain).map_err(|cause| FileError::Read { path: path.into(), cause })
}

/// Where a path leads through every symbolic link, even if no file is there yet.
pub fn real_path(path: &Path) -> PathBuf {
    /// As many as Linux follows before it suspects a loop.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(resolve(&link.read_link().ok()?, link));
    std::iter::successors(Some(absolute(path)), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// A path from the root, with no `..` or link among its folders, even if the file is not there.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = whole
        .ancestors()
        .skip(1)
        .find_map(|folder| Some((folder.canonicalize().ok()?, whole.strip_prefix(folder).ok()?)));
    real.map_or_else(|| whole.clone(), |(folder, rest)| folder.join(rest))
}

/// Where a path that is written in a file leads.
pub(crate) fn resolve(linked: &Path, file: &Path) -> PathBuf {
    absolute(&absolute(file).with_file_name("").join(linked))
}

/// How to write a path in a file: from that file's folder, unless it is on another drive.
pub(crate) fn relative(linked: &Path, file: &Path) -> PathBuf {
    let (linked, folder) = (absolute(linked), absolute(file).with_file_name(""));
    pathdiff::diff_paths(&linked, folder).unwrap_or(linked)
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

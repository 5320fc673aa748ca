use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Component, Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::FileError;

pub(super) const MAX_FILE_BYTES: u64 = 1 << 30;

pub(super) fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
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

pub(super) fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_bounded(path).map_err(|cause| FileError::Read { path: path.into(), cause })
}

pub(super) fn check_is_file(path: &Path) -> Result<(), FileError> {
    let plain = |metadata: fs::Metadata| {
        metadata.is_file().then_some(()).ok_or_else(|| io::Error::other("it is not a plain file"))
    };
    fs::metadata(path).and_then(plain).map_err(|cause| FileError::Read { path: path.into(), cause })
}

/// With no `..` in it, even if the file is not there.
pub(super) fn absolute(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = whole
        .ancestors()
        .skip(1)
        .find_map(|folder| Some((folder.canonicalize().ok()?, whole.strip_prefix(folder).ok()?)));
    real.map_or_else(|| whole.clone(), |(folder, rest)| folder.join(rest))
}

/// Where a path that is written in a file leads.
pub(super) fn resolve(linked: &Path, file: &Path) -> PathBuf {
    absolute(&absolute(file).with_file_name("").join(linked))
}

/// How to write a path in a file: from that file's folder, unless it is on another drive.
pub(super) fn relative(linked: &Path, file: &Path) -> PathBuf {
    let (linked, folder) = (absolute(linked), absolute(file).with_file_name(""));
    match linked.components().zip(folder.components()).take_while(|(a, b)| a == b).count() {
        0 => linked,
        shared => folder
            .components()
            .skip(shared)
            .map(|_| Component::ParentDir)
            .chain(linked.components().skip(shared))
            .collect(),
    }
}

/// A file that replaces its path only once it is complete, so a failure leaves the old one whole.
pub struct AtomicFile(BufWriter<Sink>);

enum Sink {
    Draft(NamedTempFile),
    /// A pipe or device, which cannot be replaced and has nothing to lose.
    Stream(File),
}

impl AtomicFile {
    /// Replaces the file at `path` with what `fill` writes, unless that fails.
    pub fn write<T>(
        path: &Path,
        fill: impl FnOnce(&mut Self) -> io::Result<T>,
    ) -> Result<T, FileError> {
        Self::try_write(path, fill).map_err(|cause| FileError::Write { path: path.into(), cause })
    }

    fn try_write<T>(path: &Path, fill: impl FnOnce(&mut Self) -> io::Result<T>) -> io::Result<T> {
        // Through a symbolic link, the file to replace is the one that it points to.
        let target: PathBuf = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let mut file = Self(BufWriter::new(Sink::open(&target)?));
        let result = fill(&mut file)?;
        if let Sink::Draft(draft) = file.0.into_inner().map_err(io::IntoInnerError::into_error)? {
            draft.as_file().sync_all()?;
            draft.persist(&target)?;
        }
        Ok(result)
    }
}

impl Sink {
    fn open(target: &Path) -> io::Result<Self> {
        let existing = fs::metadata(target).ok();
        match &existing {
            Some(old) if !old.is_file() => return File::create(target).map(Self::Stream),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            _ => {}
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let draft = (tempfile::Builder::new().prefix(".jamscope-"))
            .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
        if let Some(old) = existing {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self::Draft(draft))
    }

    fn file(&mut self) -> &mut File {
        match self {
            Self::Draft(draft) => draft.as_file_mut(),
            Self::Stream(file) => file,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

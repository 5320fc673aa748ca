use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::{FileError, real_path};

/// A file that replaces its path only once it is complete, so a failure leaves the old one whole.
///
/// On Linux it has no name until then, so not even a killed process leaves anything behind.
pub struct AtomicFile(BufWriter<Sink>);

enum Sink {
    Draft(AtomicWriteFile),
    /// A pipe, a device or a standard stream, which cannot be replaced.
    Stream(Box<dyn Write + Send + Sync + UnwindSafe + RefUnwindSafe>),
}

impl AtomicFile {
    /// Replaces the file at `path` with what `fill` writes, unless that fails.
    pub fn write<T>(
        path: &Path,
        fill: impl FnOnce(&mut Self) -> io::Result<T>,
    ) -> Result<T, FileError> {
        let write = || {
            let mut file = Self(BufWriter::new(Sink::open(path)?));
            let result = fill(&mut file)?;
            match file.0.into_inner().map_err(io::IntoInnerError::into_error)? {
                Sink::Draft(draft) => draft.commit()?,
                Sink::Stream(mut stream) => stream.flush()?,
            }
            Ok(result)
        };
        write().map_err(|cause| FileError::Write { path: path.into(), cause })
    }

    /// Fails as [`Self::write`] would before its first byte, and changes nothing.
    pub fn check(path: &Path) -> Result<(), FileError> {
        let opened = if is_stream(path) { Ok(()) } else { Sink::open(path).map(drop) };
        opened.map_err(|cause| FileError::Write { path: path.into(), cause })
    }
}

fn leads_to(path: &Path, stream: &str) -> bool {
    real_path(path) == real_path(Path::new(stream))
}

/// Whether what is written to a path is passed on, and replaces nothing.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
        || ["/dev/stdout", "/dev/stderr"].into_iter().any(|stream| leads_to(path, stream))
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // Even where the shell has sent these to a file, that file is the shell's to write.
        if leads_to(path, "/dev/stdout") {
            return Ok(Self::Stream(Box::new(io::stdout())));
        } else if leads_to(path, "/dev/stderr") {
            return Ok(Self::Stream(Box::new(io::stderr())));
        }
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => Ok(Self::Stream(Box::new(File::create(path)?))),
            Ok(old) if old.permissions().readonly() => {
                Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
            }
            _ => AtomicWriteFile::open(real_path(path)).map(Self::Draft),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Draft(draft) => draft,
            Self::Stream(stream) => stream,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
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

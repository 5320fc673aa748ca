//! The guard that every file is claimed from before it is written, in a command or in the window.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use jamscope_formats as formats;
use jamscope_formats::{AtomicFile, FileError, FileKind};

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("{} is the input itself; choose another name for the output", .0.display())]
    IsInput(PathBuf),
    #[error("{} is a file that {owner} refers to; choose another name for the output", output.display())]
    IsLinked { output: PathBuf, owner: String },
    #[error("{} is named for two outputs; give each a name of its own", .0.display())]
    Twice(PathBuf),
    #[error(
        "{} is {}, and {} does not replace that; choose another name, or delete the file first",
        output.display(), found.name(), kind.name()
    )]
    OtherKind { output: PathBuf, found: FileKind, kind: FileKind },
    #[error(transparent)]
    File(#[from] FileError),
}

/// Paths that lead to one file, by whatever links, have the same.
#[derive(PartialEq, Eq, Hash)]
enum FileId {
    /// The hash of a handle, since thousands of handles cannot be kept open.
    File(u64),
    /// Nothing is there yet, or only a stream.
    Place(PathBuf),
}

impl FileId {
    fn of(path: &Path) -> Self {
        match path.is_file().then(|| same_file::Handle::from_path(path)) {
            Some(Ok(handle)) => {
                Self::File(BuildHasherDefault::<DefaultHasher>::new().hash_one(handle))
            }
            _ => Self::Place(formats::real_path(path)),
        }
    }
}

#[derive(Default)]
pub struct OutputGuard {
    inputs: HashSet<FileId>,
    /// Each file that an input refers to, with that input's name.
    linked: HashMap<FileId, String>,
    /// Links are followed at the first claim, so that a command without outputs never pays for it.
    unfollowed: Vec<(PathBuf, String)>,
    claimed: HashSet<FileId>,
}

impl OutputGuard {
    pub fn keep_inputs(&mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) {
        for input in inputs {
            self.inputs.insert(FileId::of(input.as_ref()));
            self.unfollowed.push((input.as_ref().into(), input.as_ref().display().to_string()));
        }
    }

    /// Also keeps safe the files that an open document refers to.
    pub fn keep_links_of(&mut self, owner: &str, files: Vec<PathBuf>) {
        for file in files {
            self.linked.insert(FileId::of(&file), owner.into());
            self.unfollowed.push((file, owner.into()));
        }
    }

    /// Refuses a path whose writing would lose something, or is sure to fail. Claim all of a command's
    /// outputs before writing the first.
    pub fn claim(&mut self, output: &Path, kind: FileKind) -> Result<(), OutputError> {
        if formats::real_path(output) == Path::new("/dev/null") {
            return Ok(());
        }
        for (file, owner) in self.unfollowed.drain(..) {
            self.linked.extend(
                formats::linked_files(&file)
                    .iter()
                    .map(|linked| (FileId::of(linked), owner.clone())),
            );
        }
        let id = FileId::of(output);
        if self.inputs.contains(&id) {
            return Err(OutputError::IsInput(output.into()));
        } else if let Some(owner) = self.linked.get(&id) {
            return Err(OutputError::IsLinked { output: output.into(), owner: owner.clone() });
        } else if !self.claimed.insert(id) {
            return Err(OutputError::Twice(output.into()));
        }
        check_what_is_there(output, kind)?;
        Ok(AtomicFile::check(output)?)
    }

    pub fn has_claimed_standard_output(&self) -> bool {
        self.claimed.contains(&FileId::of(Path::new("/dev/stdout")))
    }
}

fn check_what_is_there(output: &Path, kind: FileKind) -> Result<(), OutputError> {
    let has_content = fs::metadata(output).is_ok_and(|found| found.is_file() && found.len() > 0);
    // A stream is added to, even if it leads to a file.
    let found = (has_content && !formats::is_stream(output)).then(|| FileKind::of(output));
    match found.filter(|&found| found != kind) {
        Some(found) => Err(OutputError::OtherKind { output: output.into(), found, kind }),
        None => Ok(()),
    }
}

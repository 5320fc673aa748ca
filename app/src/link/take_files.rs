//! Every take is written to a file as it comes, so that old ones need no memory and a crash costs none.
//!
//! The files are recordings like any other. Their names are numbers of our own, whatever a game sends.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use jiff::Zoned;

/// Beyond this the designer is asked whether old takes may go. None goes otherwise.
const BUDGET_BYTES: u64 = 4 << 30;

/// The oldest takes, without which the rest fill half the budget at most. The newest is never among them.
#[derive(Clone, Debug, PartialEq)]
pub struct Surplus {
    pub files: Vec<PathBuf>,
    pub bytes: u64,
    /// Of all takes.
    pub total_bytes: u64,
}

impl Surplus {
    pub fn delete(&self) -> io::Result<()> {
        self.files.iter().try_for_each(fs::remove_file)
    }
}

#[derive(Clone, Debug)]
pub struct TakeFolder(Option<PathBuf>);

impl TakeFolder {
    /// With no home, no take is kept.
    pub fn new(home: Option<&Path>) -> Self {
        Self(home.and_then(|home| std::path::absolute(home.join("takes")).ok()))
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    /// The number in a take's file name.
    pub fn number_of(&self, file: &Path) -> Option<u32> {
        let name = file.file_name().filter(|_| file.parent() == self.path())?.to_str()?;
        name.strip_prefix("take-")?.strip_suffix(".csv")?.parse().ok()
    }

    /// The takes that are kept, the newest first.
    pub fn list(&self) -> Vec<(u32, PathBuf)> {
        let entries = self.0.iter().flat_map(fs::read_dir).flatten().flatten();
        let files = entries.map(|entry| entry.path());
        let mut takes: Vec<_> =
            files.filter_map(|file| Some((self.number_of(&file)?, file))).collect();
        takes.sort_by(|a, b| b.cmp(a));
        takes
    }

    /// The same, with what each is called.
    pub fn named(&self) -> Vec<KeptTake> {
        self.list().into_iter().map(|(number, file)| KeptTake::of(number, file)).collect()
    }

    /// What to ask about, once the takes are over their budget.
    pub fn surplus(&self) -> Option<Surplus> {
        let mut surplus = Surplus { files: Vec::new(), bytes: 0, total_bytes: 0 };
        for (newer, (_, file)) in self.list().into_iter().enumerate() {
            let bytes = file.metadata().map_or(0, |found| found.len());
            surplus.total_bytes += bytes;
            if newer > 0 && surplus.total_bytes > BUDGET_BYTES / 2 {
                surplus.files.push(file);
                surplus.bytes += bytes;
            }
        }
        (surplus.total_bytes > BUDGET_BYTES && !surplus.files.is_empty()).then_some(surplus)
    }

    fn create(&self) -> io::Result<(File, PathBuf)> {
        let folder = self.path().ok_or(io::Error::other("Jamscope has no folder of its own"))?;
        fs::create_dir_all(folder)?;
        // Another Jamscope may be taking the same number.
        let mut number = self.list().first().map_or(0, |newest| u64::from(newest.0));
        loop {
            number += 1;
            let path = folder.join(format!("take-{number}.csv"));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return Ok((created?, path)),
            }
        }
    }
}

#[derive(Default)]
pub(super) enum TakeFile {
    #[default]
    Unopened,
    Open(File, PathBuf),
    /// It is not written to again, since it would have a gap.
    Failed(Option<PathBuf>),
}

impl TakeFile {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Open(_, path) | Self::Failed(Some(path)) => Some(path),
            Self::Unopened | Self::Failed(None) => None,
        }
    }

    /// Fails at most once.
    pub fn append(&mut self, text: &str, folder: &TakeFolder) -> io::Result<()> {
        if let Self::Unopened = self {
            *self = Self::Failed(None);
            let (file, path) = folder.create()?;
            *self = Self::Open(file, path);
        }
        let Self::Open(file, path) = self else { return Ok(()) };
        let (written, path) = (file.write_all(text.as_bytes()), path.clone());
        written.inspect_err(|_| *self = Self::Failed(Some(path)))
    }
}

/// A take on disk.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptTake {
    pub number: u32,
    pub file: PathBuf,
    /// What its game calls the level.
    pub scene: Option<String>,
    /// When it began, in local time. Only a take of another day has its date.
    pub time: String,
}

impl KeptTake {
    /// A client sends the level's name before its walls.
    const NAME_WITHIN: u64 = 1 << 16;

    fn of(number: u32, file: PathBuf) -> Self {
        let start = File::open(&file)
            .map(|own| BufReader::new(own.take(Self::NAME_WITHIN)).lines().map_while(Result::ok));
        let scene = start.ok().and_then(|mut lines| {
            lines.find_map(|line| Some(line.strip_prefix("#@name,")?.to_owned()))
        });
        let begun = file.metadata().and_then(|own| own.created().or(own.modified())).ok();
        let time = begun.and_then(|begun| Zoned::try_from(begun).ok()).map(|begun| {
            begun
                .strftime(if begun.date() == Zoned::now().date() {
                    "%H:%M"
                } else {
                    "%-d %b %H:%M"
                })
                .to_string()
        });
        Self { number, file, scene, time: time.unwrap_or_default() }
    }
}

//! What a format says of itself, and the file that it is asked about.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;

use super::job::ImportJob;
use super::{SourceFormat, Summary};
use crate::files::report_file;
use crate::table::TextTable;
use crate::{Content, FileError, encoding};

type Imported = Result<(Content, Summary), FileError>;

/// How to tell a format and read it. Each format's file defines its own.
pub struct Reader {
    /// How its binary files start. Such a file has no text.
    pub magic: &'static [&'static [u8]],
    /// Whether it has a header or keywords that no other format has. This is asked first.
    pub has_signature: fn(&FileData) -> bool,
    pub is_surely: fn(&FileData) -> bool,
    /// This is asked only if no format is sure.
    pub is_perhaps: fn(&FileData) -> bool,
    /// The extensions that alone make a file in a folder count as a level.
    pub in_folders: &'static [&'static str],
    /// Takes that back for one of those files.
    pub is_no_level: fn(&Path) -> bool,
    pub read: fn(&FileData, ImportJob) -> Imported,
}

impl Reader {
    /// The values of the fields that a format leaves out.
    pub const PLAIN: Self = Self {
        magic: &[],
        has_signature: |_| false,
        is_surely: |_| false,
        is_perhaps: |_| false,
        in_folders: &[],
        is_no_level: |_| false,
        read: |_, job| Err(job.fault("this format cannot be read")),
    };
}

/// A file's bytes, and the readings of them that several formats share.
pub struct FileData<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
    text: Cow<'a, str>,
    json_keys: OnceCell<BTreeMap<String, IgnoredAny>>,
}

impl<'a> FileData<'a> {
    pub fn new(path: &'a Path, bytes: &'a [u8]) -> Result<Self, FileError> {
        let is_binary = report_file::is_png(bytes) || SourceFormat::of_magic(bytes).is_some();
        let text = if is_binary { Ok(Cow::default()) } else { encoding::text(bytes) };
        Ok(Self {
            path,
            bytes,
            text: text.map_err(FileError::parsing(path))?,
            json_keys: OnceCell::new(),
        })
    }

    /// A binary file has none.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is a JSON object with all of these keys.
    pub fn has_keys(&self, keys: &[&str]) -> bool {
        let own =
            self.json_keys.get_or_init(|| serde_json::from_str(&self.text).unwrap_or_default());
        keys.iter().all(|&key| own.contains_key(key))
    }

    pub fn table(&self) -> Option<TextTable<'_>> {
        (!self.text.trim_start().starts_with('{')).then(|| TextTable::new(&self.text))
    }
}

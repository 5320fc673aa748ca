//! The table of the formats that Jamscope imports. Each is a file and a row below.

use std::path::Path;

use jamscope_engine::maze::Choices;

use super::job::{ImportJob, Purpose, Wanted};
use super::reader::{FileData, Reader};
use super::{Summary, godot, ldtk, mask, maze_defence, micromouse, navmesh, sheet, tiled};
use crate::files::{moving_ai, ron_file, text};
use crate::{Content, FileError, Format, disk, recordings};

macro_rules! source_formats {
    ($($format:ident: $name:literal, [$($extension:literal),*] => $reader:path;)*) => {
        /// A format that Jamscope reads and never writes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum SourceFormat {
            $(#[doc = concat!("A ", $name, ".")] $format,)*
        }

        impl SourceFormat {
            /// The extensions that such files usually have, without their dots.
            pub const EXTENSIONS: &[&str] = &[$($($extension,)*)*];

            /// What it is called.
            pub const fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }

        const TABLE: &[(SourceFormat, &[&str], Reader)] = &[$((SourceFormat::$format, &[$($extension),*], $reader),)*];
    };
}

/// A folder has no bytes to be told by.
const FOLDER: Reader = Reader::PLAIN;

// Where two formats both know a file, the first has it.
source_formats! {
    Tiled: "Tiled map", ["tmx", "tmj", "json"] => tiled::READER;
    TiledWorld: "Tiled world", ["world"] => tiled::world::READER;
    Ldtk: "LDtk project", ["ldtk", "ldtkl"] => ldtk::READER;
    Micromouse: "micromouse maze", [] => micromouse::READER;
    Mask: "PNG mask", ["png"] => mask::READER;
    Sheet: "spreadsheet grid", ["csv", "tsv"] => sheet::READER;
    Recording: "recording", ["txt"] => recordings::READER;
    TiledFolder: "folder of Tiled maps", [] => FOLDER;
    Godot: "Godot scene", ["tscn", "escn", "tres", "res"] => godot::READER;
    Obj: "navigation mesh", ["obj"] => navmesh::obj::READER;
    Detour: "Detour tile set", ["bin", "navmesh"] => navmesh::detour::READER;
    Gltf: "glTF scene", ["gltf", "glb"] => navmesh::gltf::READER;
    MazeDefence: "Maze Defence line", [] => maze_defence::READER;
}

impl SourceFormat {
    /// Tells a file's format by its content, then by its extension. `None` leaves the file to
    /// Jamscope's own formats.
    pub(crate) fn of(file: &FileData) -> Option<Self> {
        Self::of_content(file).or_else(|| {
            let is_own = [ron_file::is_ron, moving_ai::is_one, text::is_one]
                .iter()
                .any(|is_one| is_one(file.text()));
            let row = TABLE
                .iter()
                .find(|(_, extensions, _)| disk::has_extension(file.path, extensions))?;
            (!is_own && Format::of_path(file.path).is_none()).then_some(row.0)
        })
    }

    pub(crate) fn of_magic(bytes: &[u8]) -> Option<Self> {
        let row = TABLE
            .iter()
            .find(|(.., reader)| reader.magic.iter().any(|magic| bytes.starts_with(magic)));
        row.map(|row| row.0)
    }

    pub(crate) fn of_content(file: &FileData) -> Option<Self> {
        if let Some(format) = Self::of_magic(file.bytes) {
            return Some(format);
        }
        let rows = || TABLE.iter().filter(|_| !ron_file::is_ron(file.text()));
        let signed = rows().find(|(.., reader)| (reader.has_signature)(file));
        let sure = signed.or_else(|| rows().find(|(.., reader)| (reader.is_surely)(file)));
        sure.or_else(|| rows().find(|(.., reader)| (reader.is_perhaps)(file))).map(|row| row.0)
    }

    pub(crate) fn is_named_as_level(path: &Path) -> bool {
        TABLE.iter().any(|(.., reader)| disk::has_extension(path, reader.in_folders))
    }

    /// Whether a file that is named as a level is something else in the same format.
    pub(crate) fn is_no_level(path: &Path) -> bool {
        let mut readers = TABLE.iter().map(|(.., reader)| reader);
        readers.any(|reader| {
            disk::has_extension(path, reader.in_folders) && (reader.is_no_level)(path)
        })
    }

    pub(crate) fn read(
        self,
        file: &FileData,
        choices: &Choices,
        wanted: Wanted,
        purpose: Purpose,
    ) -> Result<(Content, Summary), FileError> {
        let mut job = ImportJob::new(file.path, self, choices);
        (job.wanted, job.purpose, job.bytes_read) = (wanted, purpose, file.bytes.len());
        (TABLE[self as usize].2.read)(file, job)
    }
}

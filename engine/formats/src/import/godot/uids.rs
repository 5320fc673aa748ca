//! Godot finds a scene or a resource by its `uid` before its path, so that files can move.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use crate::disk;

/// A header comes within so many bytes, after any comments.
const HEADER_BYTES: u64 = 4096;
/// In a compressed file it follows the size of every block.
const BINARY_HEADER_BYTES: u64 = 300_000;

pub fn is_resource(path: &Path) -> bool {
    disk::has_extension(path, &["tres", "tscn", "escn", "res"])
}

/// The `uid://…` in the header of a scene or a resource.
pub fn uid_of(path: &Path) -> Option<String> {
    disk::check_is_file(path).ok()?;
    if disk::has_extension(path, &["res"]) {
        let mut start = Vec::new();
        File::open(path).ok()?.take(BINARY_HEADER_BYTES).read_to_end(&mut start).ok()?;
        return super::binary::uid(&start);
    }
    let start = BufReader::new(File::open(path).ok()?.take(HEADER_BYTES));
    let header = start.lines().map_while(Result::ok).find(|line| line.contains("[gd_"))?;
    Some(header.split_once(" uid=\"")?.1.split_once('"')?.0.into())
}

/// A project's scenes and resources by their uids. Like Godot, it passes over hidden folders and
/// those with a `.gdignore` or a project of their own.
pub fn index(project: &Path) -> HashMap<String, PathBuf> {
    let is_seen = |entry: &walkdir::DirEntry| {
        let is_apart =
            || [".gdignore", "project.godot"].iter().any(|name| entry.path().join(name).exists());
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && is_apart())
    };
    let entries =
        walkdir::WalkDir::new(project).sort_by_file_name().into_iter().filter_entry(is_seen);
    let files =
        entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| is_resource(path));
    files.filter_map(|path| Some((uid_of(&path)?, path))).collect()
}

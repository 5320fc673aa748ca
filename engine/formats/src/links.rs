//! The files that a file refers to, whether or not reading it needs them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use quick_xml::XmlVersion;
use quick_xml::events::Event;
use serde_json::Value;

use crate::files::ron_file;
use crate::recordings::pieces;
use crate::{Report, disk, import, load, parse_world, read_text};

/// The attributes and keys under which glTF, Tiled and LDtk name another file.
const KEYS: [&str; 8] =
    ["uri", "source", "template", "image", "fileName", "externalRelPath", "relPath", "bgRelPath"];

/// Every file that a file refers to, directly or through others: a maze's source, underlay and
/// recording, a world's sources, a level's tilesets, templates and pictures, a project's levels, a picture's side file.
///
/// It is as much as can be found, even in a file that does not open.
pub fn linked_files(path: &Path) -> Vec<PathBuf> {
    let start = disk::absolute(path);
    let (mut found, mut unread) = (BTreeSet::from([start.clone()]), vec![start.clone()]);
    while let Some(file) = unread.pop() {
        unread.extend(named_in(&file).into_iter().filter(|named| found.insert(named.clone())));
    }
    found.into_iter().filter(|file| *file != start).collect()
}

/// The same, without the pictures, on which no import depends.
pub fn imported_files(path: &Path) -> Vec<PathBuf> {
    let pictures =
        ["png", "jpg", "jpeg", "bmp", "gif", "webp", "aseprite", "ase", Report::EXTENSION];
    let mut files = linked_files(path);
    files.retain(|file| !disk::has_extension(file, &pictures));
    files
}

fn named_in(file: &Path) -> Vec<PathBuf> {
    if file.is_dir() {
        let parts = [import::maps_in(file), import::layouts_in(file)];
        return parts.into_iter().flatten().flatten().collect();
    } else if disk::has_extension(file, &["png"]) {
        return vec![file.with_extension(Report::EXTENSION)];
    } else if pieces::opening_of_recording(file).is_some() {
        return Vec::new();
    }
    // A pipe can be read only once, and that is for whoever opens it.
    let Ok(text) = disk::check_is_file(file).and_then(|()| read_text(file)) else {
        return Vec::new();
    };
    let mut names = Vec::new();
    if let Some(files) = import::named_by_godot(&text, file) {
        return files;
    } else if text.trim_start().starts_with('<') {
        names_in_xml(&text, &mut names);
    } else if let Ok(value) = serde_json::from_str(&text) {
        names_in_json(&value, &mut names);
        names.extend(import::maps_by_pattern(&text, file));
    } else if ron_file::is_ron(&text) && text.contains("path") {
        if ron_file::holds_world(&text) {
            let sources = parse_world(&text).map_or(Vec::new(), |world| world.source_files());
            return sources.iter().map(|source| disk::resolve(source, file)).collect();
        }
        return load(file).map_or(Vec::new(), |maze| maze.linked_files());
    }
    // A level in a file of its own belongs to the project that its folder is named after.
    let project = file
        .parent()
        .filter(|_| disk::has_extension(file, &["ldtkl"]))
        .map(|folder| folder.with_added_extension("ldtk"));
    let place = |name: String| {
        disk::resolve(Path::new(&name.replace('\\', "/")), project.as_deref().unwrap_or(file))
    };
    names
        .into_iter()
        .filter(|name| !name.is_empty() && !name.starts_with("data:"))
        .map(place)
        .chain(project.clone())
        .collect()
}

fn names_in_xml(text: &str, names: &mut Vec<String>) {
    let mut reader = quick_xml::Reader::from_str(text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => {
                names.extend(KEYS.iter().filter_map(|key| {
                    Some(
                        element
                            .try_get_attribute(key)
                            .ok()??
                            .normalized_value(XmlVersion::Implicit1_0)
                            .ok()?
                            .into_owned(),
                    )
                }))
            }
            Ok(Event::Eof) | Err(_) => return,
            Ok(_) => {}
        }
    }
}

fn names_in_json(value: &Value, names: &mut Vec<String>) {
    names.extend(KEYS.iter().filter_map(|key| Some(value.get(key)?.as_str()?.to_owned())));
    let members = value.as_object().into_iter().flat_map(|object| object.values());
    members
        .chain(value.as_array().into_iter().flatten())
        .for_each(|inner| names_in_json(inner, names));
}

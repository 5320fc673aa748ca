//! No two modules depend on each other, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The source of a file or a folder, without its comments and its unit tests.
fn source(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| source(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first name of each path that starts at `crate::`.
fn modules_used(source: &str) -> BTreeSet<String> {
    let name = |text: &str| {
        text.trim_start()
            .chars()
            .take_while(|&letter| letter.is_alphanumeric() || letter == '_')
            .collect()
    };
    let mut used = BTreeSet::new();
    for rest in source.split("crate::").skip(1) {
        used.insert(name(rest));
        let mut depth = 0;
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => _ = used.insert(name(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    used
}

#[test]
fn the_modules_of_each_crate_form_no_circle() {
    for folder in ["../../engine/src", "../../app/src"] {
        let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let of = |path: &Path| {
            (path.file_stem().unwrap().to_string_lossy().into_owned(), modules_used(&source(path)))
        };
        let mut left: BTreeMap<_, _> = entries.map(|path| of(&path)).collect();
        assert!(left.values().any(|used| used.len() > 4), "no imports were found in {folder}");
        let is_free = |left: &BTreeMap<String, BTreeSet<String>>, name: &String| {
            left[name].iter().all(|used| used == name || !left.contains_key(used))
        };
        while let Some(name) = left.keys().find(|name| is_free(&left, name)).cloned() {
            left.remove(&name);
        }
        assert!(left.is_empty(), "these are in a circle, or use one: {left:#?}");
    }
}

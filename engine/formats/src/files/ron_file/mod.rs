//! Jamscope's own maze file, and what the world file shares with it.

mod breakpoints;
mod fault;
mod features;
mod links;
mod locate;
mod mesh;
mod read;
mod schema;
mod towers;
mod write;

pub(crate) use fault::{FileFault, check_version, deserialise, each, within};
pub(crate) use links::{SourceEntry, portable};
pub(crate) use locate::PathStep;
pub(crate) use read::{parse, read};
pub(crate) use schema::{CellEntry, mirror};
pub(crate) use write::write;

pub(crate) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// Outside a string, a slash can only start a comment.
pub(crate) fn has_comments(source: &str) -> bool {
    let (mut bytes, mut in_string) = (source.bytes(), false);
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            b'/' if !in_string => return true,
            _ => {}
        }
    }
    false
}

/// Whether a file is headed `World`, or has no heading and lists maps.
pub(crate) fn holds_world(source: &str) -> bool {
    let mut rest = source.trim_start();
    let asides = [("//", "\n"), ("/*", "*/"), ("#!", "]")];
    while let Some((_, end)) = asides.iter().find(|(start, _)| rest.starts_with(start)) {
        rest = rest.split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    rest.starts_with("World")
        || rest.starts_with('(') && locate::part(source, PathStep::Field("maps")).is_some()
}

/// Whether a text opens as only RON does, and no title above a table.
pub(crate) fn is_ron(text: &str) -> bool {
    let start = text.trim_start();
    let is_named = |name: &&str| {
        start.strip_prefix(name).is_some_and(|rest| rest.trim_start().starts_with('('))
    };
    ["Maze", "World", "Report", ""].iter().any(is_named)
        || ["//", "/*", "#!["].iter().any(|opening| start.starts_with(opening))
}

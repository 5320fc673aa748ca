//! Jamscope's own maze file.

mod locate;
mod read;
mod schema;
mod write;

pub(super) use read::parse;
pub(super) use write::write;

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// Outside a string, a slash can only start a comment.
pub(super) fn has_comments(source: &str) -> bool {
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

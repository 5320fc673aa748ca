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

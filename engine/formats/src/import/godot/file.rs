//! A scene or resource file, and handles on its sections.

use std::collections::HashMap;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::binary;
use super::syntax::{self, Span, SyntaxBlock};
use super::value::Value;
use crate::{FileError, ParseError, encoding};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Godot3,
    Godot4,
}

/// A file numbers the resources in it apart from those that it names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reference {
    External,
    Embedded,
}

pub struct File {
    pub path: PathBuf,
    pub text: String,
    pub version: Version,
    /// Whether `text` is only a binary file written out, so that its lines mean nothing to the user.
    is_binary: bool,
    blocks: Vec<SyntaxBlock>,
    resources: HashMap<(Reference, String), usize>,
}

impl File {
    /// Reads a text or a binary file.
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Rc<Self>, FileError> {
        if !binary::is_one(bytes) {
            return Self::parse(
                path,
                encoding::text(bytes).map_err(FileError::parsing(path))?.into(),
            );
        }
        let text = binary::as_text(bytes)
            .map_err(|cause| FileError::Import { path: path.into(), cause })?;
        Ok(Self { is_binary: true, ..Self::of_text(path, text)? }.into())
    }

    pub fn parse(path: &Path, text: String) -> Result<Rc<Self>, FileError> {
        Self::of_text(path, text).map(Rc::new)
    }

    fn of_text(path: &Path, text: String) -> Result<Self, FileError> {
        let blocks = syntax::blocks(&text).map_err(FileError::parsing(path))?;
        let attribute = |block: &SyntaxBlock, key| Some(&text[block.attributes.get(key)?.clone()]);
        let refusal = |cause: &str| Err(FileError::parsing(path)(ParseError::new(1, 1, cause)));
        let header = blocks.first().filter(|block| block.kind.starts_with("gd_"));
        let version = match header.map(|header| attribute(header, "format")) {
            None => return refusal("a Godot file starts with `[gd_scene` or `[gd_resource`"),
            Some(Some("2")) => Version::Godot3,
            Some(Some("3" | "4") | None) => Version::Godot4,
            Some(Some(other)) => {
                return refusal(&format!(
                    "it has `format={other:.20}`, and only those of Godot 3 and 4, `format=2` to `4`, can be read"
                ));
            }
        };
        let resource = |(index, block): (usize, &SyntaxBlock)| {
            let reference = match block.kind.as_str() {
                "ext_resource" => Reference::External,
                "sub_resource" => Reference::Embedded,
                _ => return None,
            };
            Some(((reference, attribute(block, "id")?.trim_matches('"').into()), index))
        };
        let resources = blocks.iter().enumerate().filter_map(resource).collect();
        Ok(Self { path: path.into(), text, version, is_binary: false, blocks, resources })
    }

    pub fn sections(self: &Rc<Self>, kind: &str) -> impl Iterator<Item = Section> {
        let indices = (0..self.blocks.len()).filter(move |&index| self.blocks[index].kind == kind);
        indices.map(|index| Section { file: Rc::clone(self), index })
    }

    pub fn resource(self: &Rc<Self>, reference: Reference, id: &str) -> Option<Section> {
        let index = *self.resources.get(&(reference, id.into()))?;
        Some(Section { file: Rc::clone(self), index })
    }

    pub fn fault(&self, at: usize, cause: impl ToString) -> FileError {
        if self.is_binary {
            return FileError::Import { path: self.path.clone(), cause: cause.to_string() };
        }
        FileError::parsing(&self.path)(ParseError::after(&self.text[..at], cause))
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// A node or a resource, as one file writes it.
#[derive(Clone)]
pub struct Section {
    pub file: Rc<File>,
    index: usize,
}

/// Tells sections apart for as long as their files are loaded.
pub type SectionId = (*const File, usize);

impl Section {
    pub fn id(&self) -> SectionId {
        (Rc::as_ptr(&self.file), self.index)
    }

    pub fn attribute(&self, key: &str) -> Option<Value> {
        self.block().attributes.get(key).map(|span| self.value(span))
    }

    /// Its class. A file's main resource has that in the header.
    pub fn class(&self) -> String {
        let index = if self.block().kind == "resource" { 0 } else { self.index };
        let class = Self { index, ..self.clone() }.attribute("type");
        class.map(|class| class.text()).unwrap_or_default()
    }

    pub fn bytes(&self) -> usize {
        self.block().span.len()
    }

    pub fn fault(&self, cause: impl ToString) -> FileError {
        self.file.fault(self.block().span.start, cause)
    }

    /// The properties whose keys start in one way, each with the rest of its key.
    pub fn starting_with(&self, prefix: &str) -> impl Iterator<Item = (&str, Value)> {
        let from = (Bound::Included(prefix), Bound::Unbounded);
        let later = self.block().properties.range::<str, _>(from);
        later.map_while(move |(key, span)| Some((key.strip_prefix(prefix)?, self.value(span))))
    }

    fn block(&self) -> &SyntaxBlock {
        &self.file.blocks[self.index]
    }

    fn value(&self, span: &Span) -> Value {
        Value { file: Rc::clone(&self.file), span: span.clone() }
    }
}

impl super::value::NodeProperties for Section {
    fn get(&self, key: &str) -> Option<Value> {
        self.block().properties.get(key).map(|span| self.value(span)).filter(Value::is_set)
    }
}

//! Walks XML element by element, keeping nothing, with faults that name their line.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::ParseError;

const DEEPEST: usize = 64;

pub struct Markup<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    depth: usize,
}

pub struct Element<'a> {
    start: BytesStart<'a>,
    /// All the text up to the end of its opening tag.
    before: &'a str,
}

impl<'a> Markup<'a> {
    /// Opens a document whose root must have this name.
    pub fn open(text: &'a str, root: &str) -> Result<(Self, Element<'a>), ParseError> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut markup = Self { text, reader, depth: 0 };
        let found = markup.next_child(&mut String::new())?;
        match found.ok_or_else(|| markup.fault("there is no element"))? {
            element if element.name() == root => Ok((markup, element)),
            other => Err(other.fault(format!("expected a Tiled <{root}>, not <{}>", other.name()))),
        }
    }

    /// Visits the children of the element just met, and gives its text. A child that `visit` does
    /// not go into is passed over.
    pub fn children(
        &mut self,
        mut visit: impl FnMut(&mut Self, Element<'a>) -> Result<(), ParseError>,
    ) -> Result<String, ParseError> {
        let (depth, mut text) = (self.depth, String::new());
        while let Some(child) = self.next_child(&mut text)? {
            visit(self, child)?;
            while self.depth > depth {
                self.next_child(&mut String::new())?;
            }
        }
        Ok(text)
    }

    /// Goes into the next element, or with `None` out of the present one.
    fn next_child(&mut self, text: &mut String) -> Result<Option<Element<'a>>, ParseError> {
        loop {
            match self.reader.read_event().map_err(|cause| self.fault(cause))? {
                Event::Start(_) if self.depth == DEEPEST => {
                    return Err(self.fault(format!("elements are nested more than {DEEPEST} deep")));
                }
                Event::Start(start) => {
                    self.depth += 1;
                    return Ok(Some(Element { start, before: self.before() }));
                }
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                Event::Text(part) => text.push_str(&String::from_utf8_lossy(&part)),
                Event::CData(part) => text.push_str(&String::from_utf8_lossy(&part)),
                Event::GeneralRef(entity) => {
                    text.push(entity.resolve_char_ref().ok().flatten().unwrap_or('&'))
                }
                Event::Eof => return Err(self.fault("the file ends early")),
                _ => {}
            }
        }
    }

    fn before(&self) -> &'a str {
        &self.text[..self.text.floor_char_boundary(self.reader.buffer_position() as usize)]
    }

    fn fault(&self, cause: impl ToString) -> ParseError {
        ParseError::after(self.before(), cause)
    }
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        str::from_utf8(self.start.name().into_inner()).unwrap_or_default()
    }

    pub fn get<T: FromStr>(&self, name: &str) -> Result<Option<T>, ParseError> {
        let Some(found) = self.start.try_get_attribute(name).map_err(|error| self.fault(error))?
        else {
            return Ok(None);
        };
        let text =
            found.normalized_value(XmlVersion::Implicit1_0).map_err(|error| self.fault(error))?;
        text.parse().map(Some).map_err(|_| self.fault(format!("`{name}` cannot be `{text}`")))
    }

    pub fn or_default<T: FromStr + Default>(&self, name: &str) -> Result<T, ParseError> {
        self.get(name).map(Option::unwrap_or_default)
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>, ParseError> {
        match self.get::<f64>(name)? {
            Some(value) if !value.is_finite() => {
                Err(self.fault(format!("`{name}` cannot be `{value}`")))
            }
            value => Ok(value),
        }
    }

    pub fn fault(&self, cause: impl ToString) -> ParseError {
        ParseError::after(&self.before[..self.before.rfind('<').unwrap_or(0)], cause)
    }
}

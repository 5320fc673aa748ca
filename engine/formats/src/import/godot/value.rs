//! Reads a value as what it should be. Godot leaves out the properties that have their defaults.

use std::rc::Rc;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::{DAffine2, DVec2};

use super::file::{File, Reference, Section};
use super::syntax::{self, Scanner, Span};
use crate::FileError;

/// No position or size is larger, so that whatever is made of them stays finite.
const LARGEST: f64 = 1e10;

#[derive(Clone)]
pub struct Value {
    pub file: Rc<File>,
    pub span: Span,
}

impl Value {
    pub fn raw(&self) -> &str {
        &self.file.text[self.span.clone()]
    }

    pub fn is_set(&self) -> bool {
        self.raw() != "null"
    }

    /// A string's text, or any other value as it is written.
    pub fn text(&self) -> String {
        syntax::unquoted(self.raw()).unwrap_or_else(|| self.raw().into())
    }

    /// The members of a list, or the keys and values of a dictionary by turns.
    pub fn items(&self) -> Result<Vec<Self>, FileError> {
        let inside = self.inside().ok_or_else(|| self.expected("a list"))?;
        let spans = Scanner::new(&self.file.text, inside).list();
        let spans = spans.map_err(FileError::parsing(&self.file.path))?;
        let items: Vec<_> = spans.into_iter().map(|span| Self { span, ..self.clone() }).collect();
        match &items[..] {
            [list] if self.raw().starts_with("Array") => list.items(),
            _ => Ok(items),
        }
    }

    pub fn number(&self) -> Result<f64, FileError> {
        let number = self.raw().parse().ok().filter(|number: &f64| number.abs() <= LARGEST);
        number.ok_or_else(|| self.expected("a number of at most ten digits"))
    }

    /// The arguments of a constructor such as `PackedInt32Array(…)`.
    pub fn packed<T: FromStr>(&self, what: &str) -> Result<Vec<T>, FileError> {
        let inside = self.file.text[self.inside().ok_or_else(|| self.expected(what))?].trim();
        let parse = |field: &str| {
            let field = field.trim();
            let refusal = || self.fault(format!("expected {what}, but it has `{field:.30}`"));
            field.parse().map_err(|_| refusal())
        };
        inside.split_terminator(',').map(parse).collect()
    }

    pub fn bytes(&self) -> Result<Vec<u8>, FileError> {
        match self.inside().and_then(|inside| syntax::unquoted(self.file.text[inside].trim())) {
            Some(base64) => STANDARD.decode(base64).map_err(|_| self.expected("bytes in base64")),
            None => self.packed("a list of bytes"),
        }
    }

    pub fn points(&self) -> Result<Vec<DVec2>, FileError> {
        let numbers = self.packed::<f64>("pairs of numbers")?;
        match numbers.as_chunks() {
            (pairs, []) if numbers.iter().all(|number| number.abs() <= LARGEST) => {
                Ok(pairs.iter().map(|&pair| pair.into()).collect())
            }
            _ => Err(self.expected("pairs of numbers of at most ten digits")),
        }
    }

    /// The numbers of a constructor such as `Vector3(…)` or `PackedVector3Array(…)`, in sets of `N`.
    pub fn tuples<const N: usize>(&self) -> Result<Vec<[f64; N]>, FileError> {
        let what = format!("sets of {N} numbers of at most ten digits");
        let numbers = self.packed::<f64>(&what)?;
        match numbers.as_chunks() {
            (sets, []) if numbers.iter().all(|number| number.abs() <= LARGEST) => Ok(sets.into()),
            _ => Err(self.expected(&what)),
        }
    }

    pub fn tuple<const N: usize>(&self) -> Result<[f64; N], FileError> {
        self.tuples()?.first().copied().ok_or_else(|| self.expected(&format!("{N} numbers")))
    }

    pub fn vectors<const N: usize>(&self) -> Result<[DVec2; N], FileError> {
        self.points()?.try_into().map_err(|_| self.expected(&format!("{} numbers", 2 * N)))
    }

    pub fn transform(&self) -> Result<DAffine2, FileError> {
        self.vectors().map(|[x, y, origin]| DAffine2::from_cols(x, y, origin))
    }

    /// The section that `SubResource(…)` or `ExtResource(…)` stands for.
    pub fn referent(&self) -> Result<(Reference, Section), FileError> {
        let reference = match self.raw().split('(').next().map(str::trim_end) {
            Some("SubResource") => Reference::Embedded,
            Some("ExtResource") => Reference::External,
            _ => return Err(self.expected("`SubResource(…)` or `ExtResource(…)`")),
        };
        let id = self.inside().map_or("", |inside| self.file.text[inside].trim().trim_matches('"'));
        let undefined = || self.fault(format!("the file does not define `{:.60}`", self.raw()));
        Ok((reference, self.file.resource(reference, id).ok_or_else(undefined)?))
    }

    pub fn fault(&self, cause: impl ToString) -> FileError {
        self.file.fault(self.span.start, cause)
    }

    fn expected(&self, what: &str) -> FileError {
        self.fault(format!("expected {what}, not `{:.40}`", self.raw()))
    }

    /// What stands between its outermost brackets.
    fn inside(&self) -> Option<Span> {
        let raw = self.raw();
        let opening = if raw.starts_with(['[', '{']) {
            0
        } else if raw.starts_with("Array[") {
            raw.find("](")? + 1
        } else {
            raw.find('(').filter(|_| raw.ends_with(')'))?
        };
        Some(self.span.start + opening + 1..self.span.end - 1)
    }
}

pub trait NodeProperties {
    fn get(&self, key: &str) -> Option<Value>;

    fn number(&self, key: &str, default: f64) -> Result<f64, FileError> {
        self.get(key).map_or(Ok(default), |value| value.number())
    }

    fn vector(&self, key: &str, default: DVec2) -> Result<DVec2, FileError> {
        self.get(key).map_or(Ok(default), |value| value.vectors().map(|[vector]| vector))
    }

    fn points(&self, key: &str) -> Result<Vec<DVec2>, FileError> {
        self.get(key).map_or(Ok(Vec::new()), |value| value.points())
    }

    fn items(&self, key: &str) -> Result<Vec<Value>, FileError> {
        self.get(key).map_or(Ok(Vec::new()), |value| value.items())
    }

    fn flag(&self, key: &str, default: bool) -> Result<bool, FileError> {
        self.get(key).map_or(Ok(default), |value| match value.raw() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(value.expected("`true` or `false`")),
        })
    }
}

/// The [items](Value::items) of a dictionary.
impl NodeProperties for [Value] {
    fn get(&self, key: &str) -> Option<Value> {
        let entry = self.as_chunks().0.iter().find(|[own, _]| own.text() == key);
        entry.map(|[_, value]| value.clone()).filter(Value::is_set)
    }
}

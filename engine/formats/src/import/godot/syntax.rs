//! The syntax of `.tscn` and `.tres` files: `[kind key=value]` headings, each with `key = value` lines.
//!
//! Most of a scene has nothing to do with walls, so values are only checked and delimited here.
//! [`Value`](super::value::Value) reads the few that are wanted.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::ParseError;

const MOST_NESTING: usize = 64;

pub type Span = Range<usize>;

/// A heading and the lines under it.
#[derive(Default)]
pub struct SyntaxBlock {
    pub kind: String,
    pub span: Span,
    pub attributes: BTreeMap<String, Span>,
    pub properties: BTreeMap<String, Span>,
}

pub fn blocks(text: &str) -> Result<Vec<SyntaxBlock>, ParseError> {
    if let Some(before) = text.find("\n<<<<<<< ") {
        let cause = "this is a merge conflict; resolve it first";
        return Err(ParseError::after(&text[..=before], cause));
    }
    let (mut scanner, mut blocks) = (Scanner::new(text, 0..text.len()), Vec::new());
    while scanner.skip_blanks().is_some() {
        blocks.push(scanner.block()?);
    }
    Ok(blocks)
}

/// The text between a pair of quotes, with its escapes undone.
pub fn unquoted(quoted: &str) -> Option<String> {
    let inside = quoted.trim_start_matches(SIGILS).strip_prefix('"')?.strip_suffix('"')?;
    let (mut letters, mut text) = (inside.chars(), String::new());
    while let Some(letter) = letters.next() {
        text.push(match (letter == '\\').then(|| letters.next()).flatten() {
            None => letter,
            Some('n') => '\n',
            Some('t') => '\t',
            Some('u') => u32::from_str_radix(&String::from_iter(letters.by_ref().take(4)), 16)
                .map_or(None, char::from_u32)
                .unwrap_or(char::REPLACEMENT_CHARACTER),
            Some(escaped) => escaped,
        });
    }
    Some(text)
}

/// Before a string, these make it a name or a path.
const SIGILS: [char; 3] = ['&', '^', '@'];

pub struct Scanner<'a> {
    /// From the start of the file, so that a fault can say where it is.
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, span: Span) -> Self {
        Self { text: &text[..span.end], at: span.start }
    }

    /// The values up to its end. The keys of a dictionary alternate with their values.
    pub fn list(mut self) -> Result<Vec<Span>, ParseError> {
        let mut values = Vec::new();
        while self.skip_blanks().is_some() {
            values.push(self.value()?);
            self.at += usize::from(matches!(self.skip_blanks(), Some(b',' | b':')));
        }
        Ok(values)
    }

    fn block(&mut self) -> Result<SyntaxBlock, ParseError> {
        let start = self.at;
        self.expect(b'[', "a heading such as `[node …]`")?;
        self.skip_blanks();
        let mut block = SyntaxBlock { kind: self.word().into(), ..SyntaxBlock::default() };
        while self.skip_blanks() != Some(b']') {
            let key = self.word();
            self.skip_blanks();
            self.expect(b'=', "`key=value` or the `]` that ends the heading")?;
            block.attributes.insert(key.into(), self.value()?);
        }
        self.at += 1;
        while self.skip_blanks().is_some_and(|next| next != b'[') {
            let key = self.key()?;
            block.properties.insert(key, self.value()?);
            self.skip_while(|byte| matches!(byte, b' ' | b'\t'));
            if !matches!(self.peek(), None | Some(b'\n' | b';')) {
                return Err(self.expected("the end of the line"));
            }
        }
        Ok(SyntaxBlock { span: start..self.at, ..block })
    }

    fn key(&mut self) -> Result<String, ParseError> {
        let start = self.at;
        if self.peek() == Some(b'"') {
            self.string()?;
        }
        self.skip_while(|byte| !matches!(byte, b'=' | b'\n'));
        let key = self.text[start..self.at].trim_end();
        self.expect(b'=', "`key = value`")?;
        Ok(unquoted(key).unwrap_or_else(|| key.into()))
    }

    fn value(&mut self) -> Result<Span, ParseError> {
        let next = self.skip_blanks();
        let start = self.at;
        match next {
            Some(b'[' | b'{') => self.brackets()?,
            Some(byte) if byte == b'"' || SIGILS.contains(&byte.into()) => {
                self.at += usize::from(byte != b'"');
                self.string()?;
            }
            _ if self.word().is_empty() => return Err(self.expected("a value")),
            _ => {
                // As in `Array[int]([1, 2])`.
                if self.peek() == Some(b'[') {
                    self.brackets()?;
                }
                if self.text[self.at..].trim_start_matches(' ').starts_with('(') {
                    self.skip_blanks();
                    self.brackets()?;
                }
            }
        }
        Ok(start..self.at)
    }

    fn brackets(&mut self) -> Result<(), ParseError> {
        let (start, mut closers) = (self.at, Vec::new());
        loop {
            self.skip_while(|byte| !matches!(byte, b'"' | b'(' | b')' | b'[' | b']' | b'{' | b'}'));
            match self.peek() {
                None => return Err(self.never_closed(start, "bracket")),
                Some(b'"') => {
                    self.string()?;
                    continue;
                }
                Some(b'(') => closers.push(b')'),
                Some(b'[') => closers.push(b']'),
                Some(b'{') => closers.push(b'}'),
                found if found == closers.pop() => {}
                _ => return Err(self.fault("this bracket closes none that is open")),
            }
            if closers.len() > MOST_NESTING {
                return Err(self.fault(format!("values nest more than {MOST_NESTING} deep")));
            }
            self.at += 1;
            if closers.is_empty() {
                return Ok(());
            }
        }
    }

    fn string(&mut self) -> Result<(), ParseError> {
        let (start, mut is_escaped) = (self.at, false);
        self.expect(b'"', "a string")?;
        self.skip_while(|byte| {
            let goes_on = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
            goes_on
        });
        self.peek().map(|_| self.at += 1).ok_or_else(|| self.never_closed(start, "string"))
    }

    fn word(&mut self) -> &'a str {
        let start = self.at;
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || b"_-+.#".contains(&byte));
        &self.text[start..self.at]
    }

    /// Passes over white space and comments, and gives what comes next.
    fn skip_blanks(&mut self) -> Option<u8> {
        let mut is_comment = false;
        self.skip_while(|byte| {
            is_comment = byte == b';' || is_comment && byte != b'\n';
            is_comment || byte.is_ascii_whitespace()
        });
        self.peek()
    }

    fn skip_while(&mut self, mut goes_on: impl FnMut(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|&byte| !goes_on(byte)).unwrap_or(rest.len());
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn expect(&mut self, byte: u8, what: &str) -> Result<(), ParseError> {
        (self.peek() == Some(byte)).then(|| self.at += 1).ok_or_else(|| self.expected(what))
    }

    fn expected(&self, what: &str) -> ParseError {
        let cut_short = if self.peek().is_none() { "; is the file cut short?" } else { "" };
        self.fault(format!("expected {what}{cut_short}"))
    }

    fn never_closed(&self, start: usize, what: &str) -> ParseError {
        let cause = format!("this {what} is never closed; is the file cut short?");
        ParseError::after(&self.text[..start], cause)
    }

    fn fault(&self, cause: impl ToString) -> ParseError {
        ParseError::after(&self.text[..self.at], cause)
    }
}

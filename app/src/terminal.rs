//! All that is written to a terminal, where a name from a file must not act as a command.

use std::fmt::Display;
use std::io::{self, Write};

/// Whether a character would steer a terminal, or reorder the text round it.
fn is_command(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells such characters as JSON does, so that JSON keeps its value.
pub fn escaped_line(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            _ if is_command(letter) => escaped += &format!("\\u{:04x}", u32::from(letter)),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// The same, but line breaks stay.
pub fn escaped(text: &str) -> String {
    text.split('\n').map(escaped_line).collect::<Vec<_>>().join("\n")
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: &str) -> io::Result<()> {
    match writeln!(io::stdout(), "{}", escaped(text)) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn say(text: impl Display) {
    _ = writeln!(io::stderr(), "{}", escaped(&text.to_string()));
}

pub fn warn(text: impl Display) {
    say(format_args!("warning: {text}"));
}

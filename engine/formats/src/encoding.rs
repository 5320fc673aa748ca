//! From a file's bytes to its text.

use std::borrow::Cow;

use crate::{ParseError, foreign};

/// Decodes UTF-8, or what a byte order mark names, and makes every line end in `\n`.
pub(crate) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    if let Some(refusal) = foreign::refusal(bytes) {
        return Err(ParseError::new(1, 1, refusal));
    }
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged || text.chars().take(2).any(|letter| letter == '\0') {
        let before = text.split([char::REPLACEMENT_CHARACTER, '\0']).next().unwrap_or_default();
        return Err(ParseError::after(
            before,
            format!("this is not {} text; save it as UTF-8", encoding.name()),
        ));
    }
    Ok(if text.contains(['\r', '\u{feff}']) { normalise(&text).into_owned().into() } else { text })
}

/// Drops a byte order mark and makes every line end in `\n`.
pub(crate) fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

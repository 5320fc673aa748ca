//! Turns a file's bytes into text the way editors on any system may have saved it.

use std::borrow::Cow;

use super::ParseError;

/// Decodes and normalises.
pub(super) fn text(bytes: Vec<u8>) -> Result<String, ParseError> {
    let text = decode(bytes)?;
    let is_normal = !text.starts_with('\u{feff}') && !text.contains('\r');
    Ok(if is_normal { text } else { normalise(&text).into_owned() })
}

/// Decodes UTF-8, or UTF-16 that starts with a byte order mark or with plain letters.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, ParseError> {
    match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        [1..128, 0, 1..128, 0, ..] => decode_utf16(&bytes, u16::from_le_bytes),
        [0, 1..128, 0, 1..128, ..] => decode_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            let before =
                String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            ParseError::after(&before, "this is not UTF-8 text; save it as UTF-8")
        }),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    let broken = |text: &str| ParseError::after(text, "this UTF-16 text is damaged");
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| broken(&text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(broken(&text)) }
}

/// Drops a byte order mark and makes every line end in `\n`.
pub(super) fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

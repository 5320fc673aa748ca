use std::io::Cursor;

use super::{Report, in_pixels};
use crate::disk::MAX_FILE_BYTES;

/// No report is a larger picture, so a header that claims more is not read on.
const LONGEST_SIDE: u32 = 8192;

pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// The report in a PNG, if it has one.
pub fn text_in(bytes: &[u8]) -> Result<Option<String>, String> {
    let damaged = |cause| format!("this picture is damaged or cut short ({cause})");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_limits(png::Limits { bytes: MAX_FILE_BYTES as usize });
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width.max(height) > LONGEST_SIDE {
        return Ok(None);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    reader.finish().map_err(damaged)?;

    let chunk = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == Report::PNG_KEYWORD);
    let Some(mut chunk) = chunk.cloned() else {
        // The decoder passes over an optional chunk whose checksum is wrong, and ours is one.
        let start = format!("iTXt{}\0", Report::PNG_KEYWORD);
        let was_there = bytes.windows(start.len()).any(|part| part == start.as_bytes());
        return if was_there {
            Err("this picture is damaged or cut short (its report has a wrong checksum)".into())
        } else {
            text_in_pixels(bytes)
        };
    };
    chunk
        .decompress_text_with_limit(MAX_FILE_BYTES as usize)
        .and_then(|()| chunk.get_text().map(Some))
        .map_err(damaged)
}

/// That of a picture that was saved from a clipboard.
fn text_in_pixels(bytes: &[u8]) -> Result<Option<String>, String> {
    let Ok(mut reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else { return Ok(None) };
    let (colour @ (png::ColorType::Rgb | png::ColorType::Rgba), png::BitDepth::Eight) =
        reader.output_color_type()
    else {
        return Ok(None);
    };
    let rows = std::iter::from_fn(|| {
        let pixels = reader.next_row().ok()??.data().chunks_exact(colour.samples());
        Some(Vec::from_iter(pixels.flat_map(|pixel| &pixel[..3]).copied()))
    });
    Ok(in_pixels::read(rows.flatten())?)
}

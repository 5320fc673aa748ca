use std::io::Cursor;

use super::Report;
use crate::formats::disk::MAX_FILE_BYTES;

pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// The report in a PNG, or why there is none.
pub fn text_in(bytes: &[u8]) -> Result<String, String> {
    let damaged = |cause| format!("this picture is damaged or cut short ({cause})");
    let mut options = png::DecodeOptions::default();
    options.set_skip_ancillary_crc_failures(false);
    let mut decoder = png::Decoder::new_with_options(Cursor::new(bytes), options);
    decoder.set_limits(png::Limits { bytes: MAX_FILE_BYTES as usize });
    let mut reader = decoder.read_info().map_err(damaged)?;
    reader.finish().map_err(damaged)?;

    let chunk = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == Report::PNG_KEYWORD);
    let mut chunk = chunk.cloned().ok_or(
        "this picture holds no Jamscope report. If Jamscope made it, its data has been stripped, as \
         some trackers and chat tools do; ask for the original, or for its .jam side file",
    )?;
    chunk
        .decompress_text_with_limit(MAX_FILE_BYTES as usize)
        .and_then(|()| chunk.get_text())
        .map_err(damaged)
}

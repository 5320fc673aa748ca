//! Decodes tile ids as a stream, and never more of them than the layer has cells.

use std::io::{self, BufReader, Read};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::model::{Data, Layer};

/// Gives each id with its position in the data, which must hold exactly `count`.
pub fn visit(
    layer: &Layer,
    data: &Data,
    count: usize,
    mut see: impl FnMut(usize, u32),
) -> Result<(), String> {
    let mut seen = 0;
    let mut take = |id: u32| {
        if seen == count {
            return Err(format!("has more tiles than its {count} cells"));
        }
        see(seen, id);
        seen += 1;
        Ok(())
    };
    match (data, layer.encoding.as_str()) {
        (Data::Ids(ids), _) => ids.iter().try_for_each(|&id| take(id))?,
        (Data::Text(text), "csv") => {
            for field in text.trim().trim_end_matches(',').split(',').map(str::trim) {
                take(
                    field
                        .parse()
                        .map_err(|_| format!("has `{field:.20}` where a tile id should be"))?,
                )?;
            }
        }
        (Data::Text(text), "base64") => unpack(text, &layer.compression, take)?,
        (_, other) => return Err(format!("has the unknown encoding `{other}`")),
    }
    if seen == count { Ok(()) } else { Err(format!("has {seen} tiles for its {count} cells")) }
}

fn unpack(
    text: &str,
    compression: &str,
    mut take: impl FnMut(u32) -> Result<(), String>,
) -> Result<(), String> {
    let digits: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed =
        BASE64_STANDARD.decode(digits).map_err(|cause| format!("has damaged base64 ({cause})"))?;
    let damaged =
        |cause: &dyn std::fmt::Display| format!("has damaged {compression} data ({cause})");
    let bytes: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&packed[..])
                .map_err(|error| damaged(&error))?,
        ),
        other => return Err(format!("has the unknown compression `{other}`")),
    };
    let mut bytes = BufReader::new(bytes);
    while !io::BufRead::fill_buf(&mut bytes).map_err(|error| damaged(&error))?.is_empty() {
        let mut id = [0; 4];
        bytes.read_exact(&mut id).map_err(|error| damaged(&error))?;
        take(u32::from_le_bytes(id))?;
    }
    Ok(())
}

//! A report in a picture's pixels: a bit in each colour's lowest, in reading order. It is a
//! signature, the length of the rest, and the text in zlib's format.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::disk::MAX_FILE_BYTES;

const SIGNATURE: [u8; 8] = *b"Jamscope";

pub fn write(text: &str, rgb: &mut [u8]) -> bool {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let Ok(packed) = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()) else {
        return false;
    };
    let bytes = [&SIGNATURE[..], &(packed.len() as u32).to_le_bytes(), &packed].concat();
    let Some(carriers) = rgb.get_mut(..8 * bytes.len()) else { return false };
    for (index, colour) in carriers.iter_mut().enumerate() {
        *colour = *colour & !1 | bytes[index / 8] >> (index % 8) & 1;
    }
    true
}

/// It reads no further than the signature in a picture that has none.
pub fn read(mut rgb: impl Iterator<Item = u8>) -> Result<Option<String>, &'static str> {
    let mut bytes = std::iter::from_fn(|| {
        (0..8).try_fold(0, |byte, bit| Some(byte | (rgb.next()? & 1) << bit))
    });
    if !bytes.by_ref().take(SIGNATURE.len()).eq(SIGNATURE) {
        return Ok(None);
    }
    let length = u32::from_le_bytes([(); 4].map(|()| bytes.next().unwrap_or(0)));
    let (packed, mut text) = (Vec::from_iter(bytes.take(length as usize)), String::new());
    match ZlibDecoder::new(&packed[..]).take(MAX_FILE_BYTES).read_to_string(&mut text) {
        Ok(_) => Ok(Some(text)),
        Err(_) => Err(
            "this picture has been cropped or drawn on since it was copied, which has damaged its report",
        ),
    }
}

//! Godot's compressed files: a table of sizes, and then blocks that are each packed by themselves.

use std::io::Read;

use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use crate::import::bytes::{Bytes, Damage};

const MOST_BYTES: usize = 256 << 20;
/// Godot packs resources no other way.
const ZSTANDARD: u32 = 2;

/// What follows the file's first four bytes, unpacked as far as the block with the last byte that is `wanted`.
pub fn unpack(mut file: Bytes, wanted: usize) -> Result<Vec<u8>, Damage> {
    let mode = file.u32()?;
    let [block, total] = [file.count()?, file.count()?];
    if mode != ZSTANDARD {
        return Err(format!(
            "it is compressed in mode {mode}, and only Zstandard, mode {ZSTANDARD}, can be read"
        ));
    } else if total > MOST_BYTES {
        return Err(format!("it is larger than {} MiB once it is unpacked", MOST_BYTES >> 20));
    }
    let blocks = total.checked_div(block).ok_or("its blocks have no size")? + 1;
    let mut sizes = file.records(blocks, 4)?;
    let (mut bytes, mut decoder) = (Vec::new(), FrameDecoder::new());
    while bytes.len() < total.min(wanted) {
        let damaged =
            |cause: &dyn std::fmt::Display| format!("its compressed data is damaged ({cause})");
        let end = total.min(bytes.len() + block);
        let packed = StreamingDecoder::new_with_decoder(file.take(sizes.count()?)?, &mut decoder);
        let mut unpacked =
            packed.map_err(|cause| damaged(&cause))?.take((end - bytes.len()) as u64);
        unpacked.read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        if bytes.len() < end {
            return Err(damaged(&"a block is too short"));
        }
    }
    Ok(bytes)
}

//! A recording's rows inside a maze file: CSV, deflated, as base64.

use std::{
    fmt::Write as _,
    io::{Read, Write as _},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::{
    header::{Header, Layout},
    rows,
};
use crate::{
    formats::{disk::MAX_FILE_BYTES, table::Table},
    recording::{Heading, Recording},
};

/// The packed rows, and their length once unpacked.
pub fn pack(recording: &Recording) -> (String, u64) {
    let mut text = String::from("sep=,\n");
    for (name, sample) in recording.rows() {
        _ = writeln!(
            text,
            "{},\"{}\",{},{}",
            sample.time,
            name.replace('"', "\"\""),
            sample.at.x,
            sample.at.y
        );
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
    (BASE64_STANDARD.encode(packed.expect("memory takes any write")), text.len() as u64)
}

pub fn unpack(data: &str, bytes: u64, heading: Heading) -> Result<Recording, String> {
    if bytes > MAX_FILE_BYTES {
        return Err("the recording is larger than 1 GiB once decompressed".into());
    }
    let damaged =
        |cause: &dyn std::fmt::Display| format!("the recording's data is damaged ({cause})");
    let packed = BASE64_STANDARD.decode(data).map_err(|error| damaged(&error))?;
    let mut text = String::new();
    ZlibDecoder::new(&packed[..])
        .take(bytes + 1)
        .read_to_string(&mut text)
        .map_err(|error| damaged(&error))?;
    if text.len() as u64 != bytes {
        return Err(damaged(&"its length is wrong"));
    }
    let header = Header {
        line: 0,
        names: ["time", "id", "x", "y"].map(String::from).into(),
        is_exact: true,
    };
    let unit = heading.columns.time.as_ref().map(|time| time.1).unwrap_or_default();
    let agents =
        rows::read(Table::new(&text), &header, Layout { time: 0, unit, id: 1, x: 2, y: 3 });
    Recording::new(heading, agents.map_err(|error| damaged(&error))?)
        .ok_or_else(|| damaged(&"it has no agents, or too many"))
}

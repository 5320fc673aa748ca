//! A recording's rows inside a maze file: CSV, deflated, as base64.

use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::{
    details,
    header::{ColumnIndices, Header},
    rows,
};
use crate::{
    formats::{disk::MAX_FILE_BYTES, table::Table},
    recording::{Preamble, Recording},
};

const IN_MEMORY: &str = "memory takes any write";

/// The packed rows, and their length once unpacked.
pub fn pack(recording: &Recording) -> (String, u64) {
    let mut table = csv::Writer::from_writer(Vec::from(b"sep=,\n"));
    for (name, sample, details) in recording.rows() {
        let [time, x, y] = [sample.time, sample.at.x, sample.at.y].map(|number| number.to_string());
        let fields = [time, name.into(), x, y]
            .into_iter()
            .chain(details.into_iter().flat_map(details::fields));
        table.write_record(fields).expect(IN_MEMORY);
    }
    let text = table.into_inner().expect(IN_MEMORY);
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = encoder.write_all(&text).and_then(|()| encoder.finish());
    (BASE64_STANDARD.encode(packed.expect(IN_MEMORY)), text.len() as u64)
}

pub fn unpack(data: &str, bytes: u64, preamble: Preamble) -> Result<Recording, String> {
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
    let table = Table::new(&text);
    let width = table.rows().find(|row| row.count_numbers() >= 3).map_or(0, |row| row.fields.len());
    let names = ["time", "id", "x", "y"].into_iter().chain(details::NAMES).take(width.max(4));
    let header =
        Header { line: 0, names: names.map(String::from).collect(), is_exact: true, order: None };
    let unit = preamble.columns.time.as_ref().map(|time| time.1).unwrap_or_default();
    let store =
        rows::read(table, &header, ColumnIndices { time: 0, unit, id: 1, x: 2, y: 3 }, usize::MAX);
    store.map_err(|error| damaged(&error))?.recording(preamble).map_err(|error| damaged(&error))
}

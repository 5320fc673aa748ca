//! A recording's rows inside a maze file: CSV, deflated, as base64.

use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use jamscope_engine::recording::{Extra, Extras, Preamble, Recording, Sample};

use super::{
    details, directives,
    header::{ColumnIndices, Header},
    rows,
};
use crate::{
    disk::MAX_FILE_BYTES,
    table::{Table, number},
};

const IN_MEMORY: &str = "memory takes any write";

/// The packed rows, and their length once unpacked.
pub fn pack(recording: &Recording) -> (String, u64) {
    let mut table = csv::Writer::from_writer(Vec::from(b"sep=,\n"));
    // Version 2 has no column for a stopping distance.
    let width = 4 + details::NAMES.len() - usize::from(!recording.details().has_stopping_distances);
    for track in &recording.tracks {
        // Copies, since a live take cannot grow while it is being read.
        let (samples, changes) = (track.samples.read().to_vec(), track.details.read().to_vec());
        for Sample { time, at } in samples {
            let details = jamscope_engine::recording::details::at(&changes, time);
            let [time, x, y] = [time, at.x, at.y].map(|number| number.to_string());
            let fields = [time, track.name.to_string(), x, y];
            let fields = fields.into_iter().chain(details.into_iter().flat_map(details::fields));
            table.write_record(fields.take(width)).expect(IN_MEMORY);
        }
    }
    deflate(&table.into_inner().expect(IN_MEMORY))
}

/// Its directives, each after its time, if it has any.
pub fn pack_extras(recording: &Recording) -> Option<(String, u64)> {
    let line = |(time, extra): (f64, Extra)| format!("{time},{}\n", directives::format(&extra));
    let text: String = recording.extras.all().into_iter().map(line).collect();
    (!text.is_empty()).then(|| deflate(text.as_bytes()))
}

pub fn unpack_extras(data: &str, bytes: u64) -> Result<Extras, String> {
    let mut extras = Extras::default();
    for line in inflate(data, bytes)?.lines() {
        let (time, directive) = line.split_once(',').unwrap_or_default();
        let time = number(time).ok_or_else(|| damaged(&"a line has no time"))?;
        let added = directives::parse(directive).and_then(|extra| extras.add(time, extra));
        added.map_err(|cause| damaged(&cause))?;
    }
    Ok(extras)
}

fn deflate(text: &[u8]) -> (String, u64) {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = encoder.write_all(text).and_then(|()| encoder.finish());
    (BASE64_STANDARD.encode(packed.expect(IN_MEMORY)), text.len() as u64)
}

fn damaged(cause: &dyn std::fmt::Display) -> String {
    format!("the recording's data is damaged ({cause})")
}

fn inflate(data: &str, bytes: u64) -> Result<String, String> {
    if bytes > MAX_FILE_BYTES {
        return Err("the recording is larger than 1 GiB once decompressed".into());
    }

    let packed = BASE64_STANDARD.decode(data).map_err(|error| damaged(&error))?;
    let mut text = String::new();
    ZlibDecoder::new(&packed[..])
        .take(bytes + 1)
        .read_to_string(&mut text)
        .map_err(|error| damaged(&error))?;
    if text.len() as u64 != bytes {
        return Err(damaged(&"its length is wrong"));
    }
    Ok(text)
}

pub fn unpack(data: &str, bytes: u64, preamble: Preamble) -> Result<Recording, String> {
    let text = inflate(data, bytes)?;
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

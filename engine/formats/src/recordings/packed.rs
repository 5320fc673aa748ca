//! A recording's rows inside a maze file: CSV, deflated, as base64.

use std::io::{self, Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use jamscope_engine::recording::{Extra, Extras, Height, Preamble, RawSample, Recording};

use super::filling::{Interruption, RowSource};
use super::header::{ColumnIndices, Header};
use super::pieces::Text;
use super::{details, directives};
use crate::disk::MAX_FILE_BYTES;
use crate::table::{TextTable, number};

/// In bytes, as far as any game's rows go.
const SHORTEST_ROW: u64 = 8;
const LONGEST_ROW: u64 = 500;
const IN_MEMORY: &str = "memory takes any write";

/// The packed rows, and their length once unpacked.
pub fn pack(recording: &Recording) -> (String, u64) {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    write_rows(recording, &mut encoder).expect(IN_MEMORY);
    encoder.try_finish().expect(IN_MEMORY);
    let bytes = encoder.total_in();
    (BASE64_STANDARD.encode(encoder.finish().expect(IN_MEMORY)), bytes)
}

/// Whether its rows could be read again from a maze's file.
pub fn fits_in_a_maze(recording: &Recording) -> bool {
    struct Room(u64);
    impl Write for Room {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len() as u64).ok_or(io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let rows = recording.samples() as u64;
    let [surely, never] = [LONGEST_ROW, SHORTEST_ROW].map(|bytes| MAX_FILE_BYTES / bytes);
    rows <= surely || rows <= never && write_rows(recording, Room(MAX_FILE_BYTES)).is_ok()
}

fn write_rows(recording: &Recording, mut out: impl Write) -> io::Result<()> {
    out.write_all(b"sep=,\n")?;
    let mut table = csv::Writer::from_writer(out);
    let said = recording.details();
    // Version 2 has only the first five details.
    let details = if recording.has_height() || said.has_navigation_state {
        details::NAMES.len()
    } else {
        5 + usize::from(said.has_stopping_distances)
    };
    let axes = 2 + usize::from(recording.has_height());
    for track in &recording.tracks {
        // Copies, since a live take cannot grow while it is being read.
        let (samples, mut changes) = (Vec::from_iter(track.samples.read().iter()), Vec::new());
        track.details.read().for_each(track.span, |time, own| changes.push((time, own.clone())));
        for RawSample { time, at } in samples {
            let later = changes.partition_point(|change| change.0 <= time);
            let own = changes.get(later.saturating_sub(1)).map(|change| &change.1);
            let fields = [time.to_string(), track.name.to_string()].into_iter();
            let fields =
                fields.chain(at.to_array().into_iter().take(axes).map(|number| number.to_string()));
            let fields = fields.chain(own.into_iter().flat_map(details::fields).take(details));
            table.write_record(fields)?;
        }
    }
    table.flush()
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
    let table = TextTable::new(&text);
    let width = table.rows().find(|row| row.count_numbers() >= 3).map_or(0, |row| row.fields.len());
    let z = (preamble.height != Height::None).then_some((4, preamble.height));
    let names = ["time", "id", "x", "y"].into_iter().chain(z.map(|_| "z"));
    let names = names.clone().chain(details::NAMES).take(width.max(names.count()));
    let header = Header {
        line: 0,
        names: names.map(String::from).collect(),
        is_exact: true,
        order: None,
        optional: Default::default(),
    };
    let unit = preamble.columns.time.as_ref().map(|time| time.1).unwrap_or_default();
    let layout = ColumnIndices { time: 0, unit, id: 1, x: 2, y: 3, z };
    let filled =
        RowSource { text: Text::Whole(&text), opening: table, header: &header, layout }.fill();
    filled
        .map_err(|cause| match cause {
            Interruption::Fault(fault) => damaged(&fault),
            Interruption::OutOfOrder | Interruption::HasDirectives => {
                damaged(&"it is no table of rows")
            }
        })?
        .store
        .settle(preamble)
        .ok_or_else(|| damaged(&"it has no rows, or too many agents"))
}

//! Gathers the lines of a stream into ticks, and its ticks into takes.

use std::mem::take;

use jamscope_engine::recording::{Columns, Extra, Extras, Preamble, Recorded, Recording, Store};

use super::directives::{self, END};
use super::header::Header;
use super::notes;
use super::rows::{self, ReadRow, ReadRows, RowReader};
use crate::table::{Separator, TextTable, number};
use crate::{SourceFormat, Summary};

/// In ticks, or in milliseconds where times are not ticks.
const LONGEST_TAKE: f64 = 9_000_000.0;

/// What a stream has brought about.
#[derive(Debug)]
pub enum StreamEvent {
    /// The lines of ticks that are complete. All those of a take make a file that reads as it does.
    Text(String),
    /// Something that was left out or is in doubt, as a sentence.
    Warning(String),
    /// A take has ended. Any text after this is the next one's.
    Take(Box<(Recorded, Summary)>),
}

pub enum ReadLine<'a> {
    Row(ReadRow<'a>),
    End,
    Extra(Extra),
    Comment,
    Fault(String),
}

pub struct ReadLines {
    rows: ReadRows,
    /// For each line, what it is unless it is the next of the rows.
    others: Vec<Option<Box<ReadLine<'static>>>>,
}

impl ReadLines {
    pub fn drain(&mut self) -> impl Iterator<Item = ReadLine<'_>> {
        let mut rows = self.rows.iter().map(ReadLine::Row);
        self.others
            .drain(..)
            .filter_map(move |other| other.map(|other| *other).or_else(|| rows.next()))
    }
}

/// The lines since the last complete tick.
#[derive(Default)]
struct OpenTick {
    /// `None` until it has a row.
    time: Option<f64>,
    text: String,
    extras: Vec<Extra>,
    bytes: usize,
}

pub struct TakeBuilder {
    header: Header,
    separator: Separator,
    columns: Columns,
    /// The header and the comments round it, which start every take's text.
    opening: String,
    budget: usize,
    reader: RowReader,
    preamble: Preamble,
    rows: Store,
    extras: Extras,
    open: OpenTick,
    /// The first and latest time of the complete ticks.
    times: Option<[f64; 2]>,
    /// The memory of the extras.
    bytes: usize,
    pub events: Vec<StreamEvent>,
}

impl TakeBuilder {
    /// `first_row` shows how the rows are written, and is not added.
    pub fn new(
        opening: String,
        first_row: &str,
        columns: &Columns,
        budget: usize,
    ) -> Result<Self, String> {
        let sample = format!("{opening}{first_row}\n");
        let table = TextTable::new(&sample);
        let header = Header::find(table).filter(|header| header.order.is_none());
        let header = header.ok_or("it must start with a header such as `tick,id,x,y`")?;
        let names = header.names.join(", ");
        let unclear = |reason| {
            format!(
                "it must start with a header such as `tick,id,x,y`, and {reason}. Its columns are {names:.200}"
            )
        };
        let header = header.with_optional(columns).map_err(unclear)?;
        let layout = header.layout(columns).map_err(unclear)?;
        let layout = header.without_empty_height(layout, table);
        Ok(Self {
            reader: RowReader::new(table, &header, layout),
            preamble: header.preamble(layout, table),
            rows: Store::default(),
            separator: table.separator,
            columns: columns.clone(),
            header,
            opening,
            budget,

            extras: Extras::default(),
            open: OpenTick::default(),
            times: None,
            bytes: 0,
            events: Vec::new(),
        })
    }

    /// Reads whole lines, each with its number. A thread takes so many of them.
    pub fn read(&mut self, lines: &[(&str, usize)], lines_a_job: usize) -> Vec<ReadLines> {
        let (header, separator) = (&self.header, self.separator);
        self.reader.read_parts(&Vec::from_iter(lines.chunks(lines_a_job)), |reader, lines| {
            let (mut rows, mut row) = (ReadRows::default(), separator.row(0, ""));
            let mut kinds = Vec::with_capacity(lines.len());
            for &(text, line) in *lines {
                (row.text, row.line) = (text, line);
                kinds.push(
                    match text.strip_prefix(directives::MARK) {
                        _ if text == END => Some(ReadLine::End),
                        Some(directive) => Some(
                            directives::parse(directive)
                                .map_or_else(ReadLine::Fault, ReadLine::Extra),
                        ),
                        None => {
                            separator.split_into(text, &mut row.fields);
                            if row.filled() == header.names {
                                Some(ReadLine::End)
                            } else if rows::is_data(&row, header, reader.layout) {
                                rows.add(&row, reader, header)
                                    .err()
                                    .map(|fault| ReadLine::Fault(fault.cause))
                            } else {
                                Some(ReadLine::Comment)
                            }
                        }
                    }
                    .map(Box::new),
                );
            }
            ReadLines { rows, others: kinds }
        })
    }

    /// Adds a line that has been read, or says why it is left out.
    pub fn add(&mut self, read: ReadLine, text: &str) -> Result<(), String> {
        match read {
            ReadLine::End => self.end_tick(),
            ReadLine::Extra(extra) => self.add_extra(extra),
            ReadLine::Comment => {}
            ReadLine::Fault(cause) => return Err(cause),
            ReadLine::Row(ReadRow { name, line, sample, details }) => {
                if self.open.time != Some(sample.time) {
                    self.begin_tick(sample.time, line);
                }
                self.rows.add(name, sample, details, line).map_err(|error| error.to_string())?;
                self.open.text.extend([text, "\n"]);
            }
        }
        Ok(())
    }

    fn add_extra(&mut self, extra: Extra) {
        self.open.text.extend([directives::MARK, &directives::format(&extra), "\n"]);
        self.open.bytes += extra.bytes();
        self.open.extras.push(extra);
    }

    /// Whether one tick has taken a quarter of a take's room, as one that never ends would.
    pub fn is_tick_too_large(&self) -> bool {
        self.open.text.len().max(self.open.bytes) > self.budget / 4
    }

    /// After this, extras belong to the next tick. One with no agents has nowhere to show drawings.
    fn end_tick(&mut self) {
        if self.open.time.is_some() {
            self.open.text.extend([END, "\n"]);
            self.complete_tick();
        } else if self.open.extras.iter().any(|extra| matches!(extra, Extra::Drawing(..))) {
            let extras = take(&mut self.open).extras.into_iter();
            extras
                .filter(|extra| !matches!(extra, Extra::Drawing(..)))
                .for_each(|kept| self.add_extra(kept));
        }
    }

    fn begin_tick(&mut self, time: f64, line: usize) {
        self.complete_tick();
        let rows = self.rows.bytes();
        let unit = self.reader.layout.unit;
        match self.times {
            Some([first, latest]) if time < latest => {
                self.warn(format!(
                    "Time runs backwards at line {line}, from {latest} to {time}, which ends the take. Rows must come in order of time."
                ));
                self.begin_take(first);
            }
            Some([first, latest])
                if (time - first) * unit.milliseconds().unwrap_or(1.0) > LONGEST_TAKE =>
            {
                self.warn(format!(
                    "Time {time} at line {line} is too far on from {first}, which ends the take."
                ));
                self.begin_take(latest);
            }
            Some([_, latest]) if time > latest && rows + self.bytes > self.budget => {
                self.warn(format!(
                    "The take is full at {} MiB, and ends at {latest}.",
                    self.budget >> 20
                ));
                self.begin_take(latest);
            }
            _ => {}
        }
        self.open.time = Some(time);
    }

    /// The level stays as it was at a time of the take before, unless the game has sent it again.
    fn begin_take(&mut self, as_at: f64) {
        self.end_take();
        let (before, own) = (take(&mut self.extras).all(), take(&mut self.open).extras);

        let is_sent_again =
            own.iter().any(|extra| matches!(extra, Extra::Cell(_) | Extra::Mesh(_)));
        let level = before.into_iter().filter(|(time, extra)| {
            extra.is_level() && !is_sent_again && (*time <= as_at || !extra.is_ground())
        });
        level.map(|(_, extra)| extra).chain(own).for_each(|extra| self.add_extra(extra));
        self.rows = Store::default();
        (self.times, self.bytes) = (None, 0);
    }

    fn complete_tick(&mut self) {
        let Some(time) = self.open.time else { return };
        let OpenTick { mut text, extras, bytes, .. } = take(&mut self.open);
        self.rows.complete_tick();
        let refusals = extras.into_iter().filter_map(|extra| self.extras.add(time, extra).err());
        if let Some(cause) = refusals.reduce(|first, _| first) {
            self.warn(format!("Some lines are left out, since {cause}."));
        }
        if self.times.is_none() {
            text.insert_str(0, &self.opening);
        }
        self.times.get_or_insert([time; 2])[1] = time;
        self.bytes += bytes;
        match self.events.last_mut() {
            Some(StreamEvent::Text(before)) => before.push_str(&text),
            _ => self.events.push(StreamEvent::Text(text)),
        }
    }

    pub fn warn(&mut self, warning: String) {
        self.events.push(StreamEvent::Warning(warning));
    }

    /// Ends the stream, whose last line is `rest` if that is cut off.
    pub fn finish(&mut self, rest: &str, line: usize) {
        let is_short = self.open.time.filter(|&time| self.is_cut_short(time, rest));
        match is_short {
            Some(time) => {
                self.warn(format!("Line {line} is cut off, so the tick at {time} is left out."))
            }
            None if rest.is_empty() => {}
            None => self.warn(format!("Line {line} is cut off, and is left out.")),
        }
        if is_short.is_none() {
            self.complete_tick();
        }
        self.end_take();
    }

    /// Where the piece of a line could be of either tick, one that has all its rows is whole.
    fn is_cut_short(&self, time: f64, rest: &str) -> bool {
        let Self { reader, rows, .. } = self;
        let (row, column) = (self.separator.row(0, rest), reader.layout.time);
        let own = number(row.field(column));
        if rest.is_empty() || END.starts_with(rest) && rest.len() > directives::MARK.len() + 1 {
            false
        } else if rest.starts_with('#') {
            true
        } else if own.is_some_and(|own| own > time) || column + 1 < row.fields.len() {
            own.is_none_or(|own| own == time)
        } else {
            let [now, before] = rows.rows();
            let last_row = self.open.text.lines().rfind(|line| !line.starts_with('#'));
            let last_row = self.separator.row(0, last_row.unwrap_or_default());
            last_row.field(column).starts_with(row.field(column)) && (now < before || before == 0)
        }
    }

    fn end_take(&mut self) {
        let ended = self.settled();
        self.events.extend(ended.map(|take| StreamEvent::Take(take.into())));
    }

    fn recorded(&self, recording: Recording) -> Recorded {
        Recorded::new(recording.with_extras(self.extras.clone()), None)
    }

    pub fn so_far(&self) -> Option<Recorded> {
        Some(self.recorded(self.rows.so_far(self.preamble.clone())?))
    }

    pub fn settled(&mut self) -> Option<(Recorded, Summary)> {
        let mut summary = Summary::new(SourceFormat::Recording);
        let (recording, layout) = (self.rows.settle(self.preamble.clone())?, self.reader.layout);
        let doubts = self.reader.numbers.finish().err().map(|doubt| doubt.cause);
        for doubt in doubts.into_iter().chain(notes::doubt_about_time(&recording, &self.columns)) {
            summary.warn(format!("It may be misread: {doubt}."));
        }
        let recorded = self.recorded(recording);
        notes::contents(&self.header, layout, &recorded, &mut summary);
        Some((recorded, summary))
    }
}

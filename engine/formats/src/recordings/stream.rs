//! A recording that arrives in pieces, as a game sends it.

use std::mem::take;

use jamscope_engine::recording::{Columns, Recorded};

use super::directives;
use super::pieces::Text;
use super::take::{ReadLine, StreamEvent, TakeBuilder};
use crate::Summary;
use crate::error::counted;
use crate::table::{SAMPLE_LINES, TextTable};

const LONGEST_LINE: usize = 1 << 20;
/// The memory that a take may hold. Its positions are on disk, and do not count.
const TAKE_BYTES: usize = 600 << 20;
const LONGEST_OPENING: usize = 64 << 20;
/// After this many bad lines in a row, it is no longer a recording.
const MOST_FAULTS_ON_END: usize = 100_000;
/// Further bad lines are only counted.
const MOST_WARNINGS: usize = 5;

/// Why a stream can be read no further. Its complete ticks are still good.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StreamError {
    /// It comes from a browser or the like, and not from a game.
    #[error("it speaks HTTP, and no game does")]
    Http,
    /// It breaks a limit, or is no recording.
    #[error("{0}")]
    Unreadable(String),
}

/// Reads the [lines of a recording](super::load_recording) as they come. A line that is wrong is left
/// out with a warning, and time that runs backwards begins a new take.
pub struct RecordingStream {
    columns: Columns,
    budget: usize,
    /// A game's lines are read by one thread, since they must not wait for the others' work.
    lines_a_job: usize,
    /// The start of a line whose end has not come.
    rest: Vec<u8>,
    lines: usize,
    /// The lines before the first row: the directives with their numbers, and the others.
    early: Vec<(String, usize)>,
    opening: String,
    opening_bytes: usize,
    takes: Option<TakeBuilder>,
    /// The lines that were left out, in all and in a row.
    faults: [usize; 2],
}

impl RecordingStream {
    /// One that has had no bytes.
    pub fn new(columns: Columns) -> Self {
        Self {
            columns,
            budget: TAKE_BYTES,
            lines_a_job: usize::MAX,
            rest: Vec::new(),
            lines: 0,
            early: Vec::new(),
            opening: String::new(),
            opening_bytes: 0,
            takes: None,
            faults: [0; 2],
        }
    }

    /// Reads the next bytes. After an error, only [`Self::finish`] is of use.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), StreamError> {
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        if whole > 0 {
            let mut lines = take(&mut self.rest);
            lines.extend(&bytes[..whole]);
            let text =
                str::from_utf8(&lines).map_or_else(|_| String::from_utf8_lossy(&lines), Into::into);
            self.add_lines(&Vec::from_iter(text.lines()))?;
        }
        self.rest.extend(&bytes[whole..]);
        self.check_length(self.rest.len(), self.lines + 1)
    }

    fn check_length(&self, length: usize, line: usize) -> Result<(), StreamError> {
        let cause =
            || format!("line {line} is too long: it has no end within {} MiB", LONGEST_LINE >> 20);
        if length > LONGEST_LINE { Err(StreamError::Unreadable(cause())) } else { Ok(()) }
    }

    fn add_lines(&mut self, mut lines: &[&str]) -> Result<(), StreamError> {
        while let ([text, rest @ ..], None) = (lines, &self.takes) {
            self.lines += 1;
            self.check_length(text.len(), self.lines)?;
            self.add_to_opening(text.trim_start_matches('\u{feff}'))?;
            lines = rest;
        }
        let numbered = Vec::from_iter(lines.iter().copied().zip(self.lines + 1..));
        self.lines += lines.len();
        self.add_to_take(&numbered)
    }

    fn add_to_opening(&mut self, text: &str) -> Result<(), StreamError> {
        let unreadable =
            |cause: &str| StreamError::Unreadable(format!("it is no recording: {cause}"));
        let is_request = text.rsplit_once(' ').is_some_and(|(_, last)| last.starts_with("HTTP/"));
        let is_row =
            || TextTable::new(text).rows().any(|row| row.is_data() && row.count_numbers() >= 2);
        self.opening_bytes += text.len() + size_of::<(String, usize)>();
        if is_request && !text.starts_with('#') {
            return Err(StreamError::Http);
        } else if text.contains('\0') {
            return Err(unreadable("it is not text in UTF-8"));
        } else if self.opening_bytes > LONGEST_OPENING {
            return Err(unreadable(&format!("no row came in {} MiB", LONGEST_OPENING >> 20)));
        } else if text.starts_with(directives::MARK) {
            self.add_early(text);
        } else if is_row() && Self::could_be_header(&self.opening) {
            let takes = TakeBuilder::new(take(&mut self.opening), text, &self.columns, self.budget);
            self.takes = Some(takes.map_err(|cause| unreadable(&cause))?);
            let early = take(&mut self.early);
            let early = early.iter().map(|(text, line)| (text.as_str(), *line));
            self.add_to_take(&Vec::from_iter(early.chain([(text, self.lines)])))?;
        } else if self.opening.lines().count() >= SAMPLE_LINES {
            return Err(unreadable("it must start with a header such as `tick,id,x,y`, and rows"));
        } else {
            self.opening.extend([text, "\n"]);
        }
        Ok(())
    }

    /// A game may run for long before it has agents, and its ticks without them leave nothing.
    fn add_early(&mut self, text: &str) {
        if text == directives::END {
            let is_drawing = |text: &str| {
                ["#@line", "#@circle", "#@label"].iter().any(|word| text.starts_with(word))
            };
            self.early.retain(|(text, _)| !is_drawing(text));
            self.opening_bytes =
                self.opening.len() + self.early.iter().map(|line| line.0.len()).sum::<usize>();
        } else {
            self.early.push((text.into(), self.lines));
        }
    }

    /// A title may have numbers in it too, so a row needs a line of four words or more above it.
    fn could_be_header(opening: &str) -> bool {
        opening.lines().any(|line| TextTable::new(line).rows().any(|row| row.filled().len() >= 4))
    }

    /// Each line comes with its number.
    fn add_to_take(&mut self, lines: &[(&str, usize)]) -> Result<(), StreamError> {
        let parts =
            self.takes.as_mut().map_or(Vec::new(), |takes| takes.read(lines, self.lines_a_job));
        let mut lines = lines.iter();
        for mut part in parts {
            for (read, &(text, line)) in part.drain().zip(&mut lines) {
                self.check_length(text.len(), line)?;
                self.add_line(read, text, line)?;
            }
        }
        Ok(())
    }

    fn add_line(&mut self, read: ReadLine, text: &str, line: usize) -> Result<(), StreamError> {
        let Some(takes) = &mut self.takes else { return Ok(()) };
        match takes.add(read, text) {
            Ok(()) => self.faults[1] = 0,
            Err(cause) => {
                self.faults = self.faults.map(|count| count + 1);
                if self.faults[0] <= MOST_WARNINGS {
                    takes.warn(format!("Line {line} is left out: {cause:.200}."));
                }
            }
        }
        let cause = if self.faults[1] >= MOST_FAULTS_ON_END {
            format!("none of the {MOST_FAULTS_ON_END} lines up to line {line} could be read")
        } else if takes.is_tick_too_large() {
            format!("the tick at line {line} has not ended within {} MiB", self.budget >> 22)
        } else {
            return Ok(());
        };
        Err(StreamError::Unreadable(cause))
    }

    /// Whether it has had a header and a row.
    pub fn has_begun(&self) -> bool {
        self.takes.is_some()
    }

    /// What has happened since this was last asked, in order.
    pub fn events(&mut self) -> Vec<StreamEvent> {
        self.takes.as_mut().map_or(Vec::new(), |takes| take(&mut takes.events))
    }

    /// The complete ticks of the present take, at a cost that follows the number of its agents. Ids
    /// and the length of a tick go by what it was when it was last [settled](Self::settled).
    pub fn so_far(&self) -> Option<Recorded> {
        self.takes.as_ref()?.so_far()
    }

    /// The same, just as a file of those ticks gives, at a cost that follows the number of its rows.
    pub fn settled(&mut self) -> Option<(Recorded, Summary)> {
        self.takes.as_mut()?.settled()
    }

    /// Ends it, and gives the last events. A tick that is cut short is dropped.
    pub fn finish(mut self) -> Result<Vec<StreamEvent>, StreamError> {
        let Some(mut takes) = self.takes.take() else {
            let cause =
                "it is no recording: it needs a header such as `tick,id,x,y`, and whole rows";
            let is_empty = self.lines == 0 && self.rest.is_empty();
            return if is_empty {
                Ok(Vec::new())
            } else {
                Err(StreamError::Unreadable(cause.into()))
            };
        };
        if self.faults[0] > MOST_WARNINGS {
            takes.warn(format!("In all, {} were left out.", counted(self.faults[0], "line")));
        }
        takes.finish(String::from_utf8_lossy(&self.rest).trim(), self.lines + 1);
        Ok(takes.events)
    }
}

/// The first take of a file that a game's client has written.
pub(super) fn read_whole(text: Text, columns: &Columns) -> Result<(Recorded, Summary), String> {
    let mut stream = RecordingStream {
        budget: usize::MAX,
        lines_a_job: 4096,
        ..RecordingStream::new(columns.clone())
    };
    let (mut warnings, mut first) = (Vec::new(), None);
    let mut sort = |events: Vec<StreamEvent>| {
        for event in events {
            match event {
                _ if first.is_some() => {}
                StreamEvent::Warning(warning) => warnings.push(warning),
                StreamEvent::Take(take) => first = Some(*take),
                StreamEvent::Text(_) => {}
            }
        }
    };
    for piece in text.pieces() {
        let piece = piece.map_err(|error| error.to_string())?;
        stream.feed(piece.text.as_bytes()).map_err(|error| error.to_string())?;
        sort(stream.events());
    }
    sort(stream.finish().map_err(|error| error.to_string())?);
    let (recorded, mut summary) =
        first.ok_or(format!("it has no whole tick. {}", warnings.join(" ")))?;
    warnings.into_iter().for_each(|warning| summary.warn(warning));
    Ok((recorded, summary))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_take_ends_and_the_next_has_its_level_and_every_later_tick() {
        let mut stream =
            RecordingStream { budget: 14_000, ..RecordingStream::new(Columns::default()) };
        let rows: String = (0..300).map(|tick| format!("{tick},1,{tick},2,s{tick}\n")).collect();
        stream.feed(format!("tick,id,x,y,state\n#@wall,0,0,5,1\n{rows}").as_bytes()).unwrap();
        let takes = stream.finish().unwrap().into_iter().filter_map(|event| match event {
            StreamEvent::Take(take) => Some(take.0.recording),
            _ => None,
        });
        let takes: Vec<_> = takes.collect();
        assert_eq!(takes.len(), 3);
        assert_eq!(takes.iter().map(|take| take.samples()).sum::<usize>(), 300);
        assert!(takes.iter().all(|take| take.extras.patches.len() == 1));
    }
}

//! What is drawn of each tick, kept apart from what is simulated.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use parking_lot::Mutex;

use super::sketch_code::{Decoder, Encoder, LONGEST_CHAIN};
use super::{ModelView, Moment};
use crate::diagnosis::Waiting;
use crate::geometry::StableHasher;
use crate::maze::{Maze, Tick};
use crate::sim::{Frame, Tally};

/// About where each agent was at each tick of a simulation, in a file. With a very large crowd a seek takes
/// seconds, and a sketch can be shown meanwhile. One thread can record while another reads.
pub struct Sketches {
    maze: Arc<Maze>,
    budget_bytes: u64,
    /// One for each tick from 0, until the budget or the disk is full.
    entries: Mutex<Vec<SketchIndexEntry>>,
    writer: Mutex<SketchWriter>,
    reader: Mutex<(Decoder, Vec<u8>)>,
}

#[derive(Clone)]
struct SketchIndexEntry {
    file: Arc<Mutex<File>>,
    start: u64,
    bytes: usize,
    /// The tick of the key sketch that it builds on.
    key: Tick,
    tally: Tally,
}

struct SketchWriter {
    file: Arc<Mutex<File>>,
    written: u64,
    /// It has none until it has written a key.
    encoder: Option<Encoder>,
    buffer: Vec<u8>,
    room: u64,
}

impl Sketches {
    /// It reads and writes the file, which should be empty and of no other use.
    pub fn new(maze: Arc<Maze>, file: File, budget_bytes: u64) -> Self {
        let writer = SketchWriter {
            file: Mutex::new(file).into(),
            written: 0,
            encoder: None,
            buffer: Vec::new(),
            room: budget_bytes,
        };
        Self {
            maze,
            budget_bytes,
            entries: Mutex::default(),
            writer: writer.into(),
            reader: Mutex::default(),
        }
    }

    /// Sketches for a run with the same agents, which differs only from a tick on.
    pub fn branch(&self, maze: Arc<Maze>, file: File, ticks: Tick) -> Self {
        let mut branch = Self::new(maze, file, self.budget_bytes);
        let shared = Vec::from_iter(self.entries.lock().iter().take(ticks as usize).cloned());
        branch.writer.get_mut().room =
            self.budget_bytes.saturating_sub(shared.iter().map(|entry| entry.bytes as u64).sum());
        *branch.entries.get_mut() = shared;
        branch
    }

    /// How many ticks, from 0, it has.
    pub fn ticks(&self) -> Tick {
        self.entries.lock().len() as Tick
    }

    /// The disk space that those take.
    pub fn bytes(&self) -> u64 {
        self.entries.lock().iter().map(|entry| entry.bytes as u64).sum()
    }

    /// Keeps a frame, if it is of the tick after the last and there is room. After an error it keeps no more.
    pub fn record(&self, frame: &Frame) -> io::Result<()> {
        let SketchWriter { file, written, encoder, buffer, room } = &mut *self.writer.lock();
        if frame.tick != self.ticks() || *room == 0 {
            return Ok(());
        }
        let last_key = self.entries.lock().last().map(|entry| entry.key);
        let key = last_key
            .filter(|&key| encoder.is_some() && frame.tick - key < LONGEST_CHAIN)
            .unwrap_or(frame.tick);
        encoder.get_or_insert_with(|| Encoder::new(&self.maze)).encode(
            &frame.agents,
            key == frame.tick,
            buffer,
        );
        let Some(left) = std::mem::take(room).checked_sub(buffer.len() as u64) else {
            return Ok(());
        };
        let mut out = file.lock();
        out.seek(SeekFrom::Start(*written))?;
        out.write_all(buffer)?;
        self.entries.lock().push(SketchIndexEntry {
            file: Arc::clone(file),
            start: *written,
            bytes: buffer.len(),
            key,
            tally: frame.tally,
        });
        (*room, *written) = (left, *written + buffer.len() as u64);
        Ok(())
    }

    /// The sketch of a tick, if it has that one and can read it. It takes over the memory of a `spare`
    /// moment, since new memory for a million agents takes longer to get than to fill.
    pub fn moment(&self, tick: Tick, spare: Option<Moment>) -> Option<Moment> {
        let chain = {
            let entries = self.entries.lock();
            entries[entries.get(tick as usize)?.key as usize..=tick as usize].to_vec()
        };
        let (decoder, buffer) = &mut *self.reader.lock();
        for (number, entry) in chain.iter().enumerate() {
            buffer.resize(buffer.len().max(entry.bytes), 0);
            let (mut file, bytes) = (entry.file.lock(), &mut buffer[..entry.bytes]);
            file.seek(SeekFrom::Start(entry.start)).and_then(|_| file.read_exact(bytes)).ok()?;
            drop(file);
            if number == 0 {
                decoder.start(bytes, self.maze.total_agents())
            } else {
                decoder.add(bytes)
            }
        }
        let mut frame =
            Frame { tick, tally: chain.last()?.tally, ..Frame::empty(self.maze.walls_at(tick)) };
        frame.agents = spare.map(|spare| spare.frame.agents).unwrap_or_default();
        decoder.agents(&self.maze, &mut frame.agents);
        Some(Moment {
            maze: Arc::clone(&self.maze),
            frame,
            hash: StableHasher::new().finish(),
            waiting: Waiting::new(&self.maze),
            model: ModelView::Recording,
            explanation: None,
            current_goal: None,
            trails: Default::default(),
            is_sketch: true,
        })
    }
}

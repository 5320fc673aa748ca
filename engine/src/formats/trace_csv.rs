use std::io::{self, Write};

use crate::sim::Frame;

/// Writes a trace: CSV with a row of `tick,id,x,y` for each agent at each tick.
pub struct TraceWriter<W>(W);

impl<W: Write> TraceWriter<W> {
    /// Writes the header.
    pub fn new(mut out: W) -> io::Result<Self> {
        writeln!(out, "tick,id,x,y")?;
        Ok(Self(out))
    }

    /// Writes the rows of one tick.
    pub fn add(&mut self, frame: &Frame) -> io::Result<()> {
        frame.agents.iter().try_for_each(|agent| {
            let [x, y] = agent.position;
            writeln!(self.0, "{},{},{x},{y}", frame.tick, agent.id)
        })
    }
}

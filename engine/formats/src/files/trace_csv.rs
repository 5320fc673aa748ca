use std::io::{
    Write, {self},
};

use jamscope_engine::sim::Frame;

const HEADER: &str = "tick,id,x,y";

/// Whether a text, which may be cut short, is just as a trace is written. A game's recording seldom is:
/// it has more columns, comments, another order or another way of writing numbers.
pub(crate) fn is_start_of_one(text: &str) -> bool {
    fn exact<T: std::str::FromStr + ToString>(field: &str) -> Option<T> {
        field.parse().ok().filter(|value: &T| value.to_string() == field)
    }
    let key = |line: &str| {
        let [tick, id, x, y] = line.split(',').collect::<Vec<_>>()[..] else { return None };
        exact::<f32>(x).and(exact::<f32>(y)).and(exact::<u32>(tick).zip(exact::<u32>(id)))
    };
    let mut lines = text.rsplit_once('\n').map_or("", |(whole, _)| whole).lines();
    lines.next() == Some(HEADER)
        && lines
            .map(key)
            .collect::<Option<Vec<_>>>()
            .is_some_and(|keys| keys.is_sorted_by(|a, b| a < b))
}

/// Writes a trace: CSV with a row of `tick,id,x,y` for each agent at each tick.
pub struct TraceWriter<W>(W);

impl<W: Write> TraceWriter<W> {
    /// Writes the header.
    pub fn new(mut out: W) -> io::Result<Self> {
        writeln!(out, "{HEADER}")?;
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

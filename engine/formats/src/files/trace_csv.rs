use std::io::{self, Write};

use glam::Vec2;
use glam::{DVec2, Vec3};
use jamscope_engine::level::mesh::PlacedMesh;
use jamscope_engine::maze::Maze;
use jamscope_engine::sim::Frame;

const HEADER: &str = "tick,id,x,y";
const HEADER_WITH_HEIGHT: &str = "tick,id,x,y,z";

/// Whether a text, which may be cut short, is just as a trace is written. A game's recording seldom is:
/// it has more columns, comments, another order or another way of writing numbers.
pub(crate) fn is_start_of_one(text: &str) -> bool {
    fn exact<T: std::str::FromStr + ToString>(field: &str) -> Option<T> {
        field.parse().ok().filter(|value: &T| value.to_string() == field)
    }
    let mut lines = text.rsplit_once('\n').map_or("", |(whole, _)| whole).lines();
    let header = lines.next().unwrap_or_default();
    let key = |line: &str| {
        let [tick, id, ref place @ ..] = line.split(',').collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_place = place.len() + 1 == header.matches(',').count()
            && place.iter().all(|field| exact::<f32>(field).is_some());
        exact::<u32>(tick).zip(exact::<u32>(id)).filter(|_| is_place)
    };
    [HEADER, HEADER_WITH_HEIGHT].contains(&header)
        && lines
            .map(key)
            .collect::<Option<Vec<_>>>()
            .is_some_and(|keys| keys.is_sorted_by(|a, b| a < b))
}

/// Writes a trace: CSV with a row of `tick,id,x,y` for each agent at each tick, in cells. On a level with
/// storeys a row has `z` too, and is in the mesh's own units and axes, so that it plays back on that mesh.
#[derive(Debug)]
pub struct TraceWriter<W> {
    out: W,
    storeys: Option<PlacedMesh>,
}

impl<W: Write> TraceWriter<W> {
    /// Writes the header.
    pub fn new(mut out: W, maze: &Maze) -> io::Result<Self> {
        let storeys = maze.placed_mesh().filter(|mesh| mesh.sheets().are_several()).cloned();
        writeln!(out, "{}", if storeys.is_some() { HEADER_WITH_HEIGHT } else { HEADER })?;
        Ok(Self { out, storeys })
    }

    /// Writes the rows of one tick.
    pub fn add(&mut self, frame: &Frame) -> io::Result<()> {
        for (index, agent) in frame.agents.iter().enumerate() {
            let Vec2 { x, y } = agent.position;
            let Some(mesh) = &self.storeys else {
                writeln!(self.out, "{},{},{x},{y}", frame.tick, agent.id)?;
                continue;
            };
            let mut at = mesh.position_at(DVec2::new(x.into(), y.into()));
            at.height = frame.heights.get(index).map_or(at.height, |&height| height.into());
            let Vec3 { x, y, z } = mesh.to_units(at).as_vec3();
            writeln!(self.out, "{},{},{x},{y},{z}", frame.tick, agent.id)?;
        }
        Ok(())
    }
}

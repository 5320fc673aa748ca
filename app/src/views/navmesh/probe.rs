use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jamscope_engine::navmesh::{Mesh, Path, PathFailure, PathFinder, PolygonId};

use super::paths::highlighted;
use crate::{
    render::{Glyph, Item, Mark},
    views::{
        Subject,
        builder::{Draw, Pass, Source},
        narrow,
    },
};

pub(in crate::views) const PASS: Pass = Pass { source: Source::Moment, draw: Draw::Whole(draw) };

/// A path that the designer has asked for between two points.
pub struct Probe {
    pub mesh: Arc<Mesh>,
    pub ends: [[f64; 2]; 2],
    pub result: Result<Path, PathFailure>,
    pub searched: Vec<PolygonId>,
    pub time: Duration,
}

impl Probe {
    /// Of an end on screen, in points.
    pub const HANDLE: f32 = 8.0;

    pub fn new(mesh: Arc<Mesh>, ends: [[f64; 2]; 2], finder: &mut PathFinder) -> Self {
        let start = Instant::now();
        let result = finder.find(&mesh, ends[0], ends[1]);
        Self { time: start.elapsed(), searched: finder.searched().into(), mesh, ends, result }
    }
}

fn draw(subject: &Subject) -> Option<Item> {
    let (probe, palette) = (subject.probe.as_ref()?, subject.palette());
    let mut marks: Vec<_> = match &probe.result {
        Ok(path) => highlighted(path, palette).collect(),
        Err(_) => vec![Mark::line(
            narrow(probe.ends[0]),
            narrow(probe.ends[1]),
            0.0,
            palette.error.gamma_multiply(0.6),
        )],
    };
    for (end, glyph) in probe.ends.into_iter().zip([Glyph::Disc, Glyph::Diamond]) {
        let colour = if probe.mesh.locate(end).is_some() { palette.contact } else { palette.error };
        marks.push(Mark::glyph(
            Glyph::Disc,
            narrow(end),
            probe.mesh.info().radius as f32,
            colour.gamma_multiply(0.3),
        ));
        marks.push(Mark::glyph(glyph, narrow(end), 0.0, colour).at_least(Probe::HANDLE));
    }
    Some(marks.into_iter().collect())
}

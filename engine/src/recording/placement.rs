use std::{path::PathBuf, sync::Arc};

use glam::{DMat2, DVec2};

use super::{Details, Recording, details, track};
use crate::agent_id::AgentId;

/// A recording that starts later than this many ticks in is moved to start at 0.
const LONGEST_LEAD: f64 = 1000.0;
/// The tick of a recording in seconds that has no two samples to tell one by.
const PLAIN_TICK_MS: f64 = 250.0;

/// Where a recording lies on its maze, and how fast it plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// Cells in one of its units.
    pub scale: f64,
    /// Where its origin lies, in cells.
    pub offset: [f64; 2],
    /// Whether its y points up.
    pub flip_y: bool,
    /// Where its x and y axes point before it is scaled, on a maze whose cells are not square in the game.
    pub axes: [[f64; 2]; 2],
    /// Ticks a second, which is rounded to whole milliseconds a tick. With `None`, a recording in
    /// ticks has the maze's tick, and one in seconds the usual time between its samples.
    pub fps: Option<f64>,
}

/// A recording with its placement.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recorded {
    /// The data.
    pub recording: Arc<Recording>,
    /// Where it lies.
    pub placement: Placement,
    /// The file that it was read from, to read again with other columns.
    pub path: Option<PathBuf>,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            scale: 1.0,
            offset: [0.0; 2],
            flip_y: false,
            axes: DMat2::IDENTITY.to_cols_array_2d(),
            fps: None,
        }
    }
}

impl Placement {
    /// A recorded position, in cells.
    pub fn to_cells(self, position: [f64; 2]) -> [f64; 2] {
        let position =
            self.slant().map_or(position, |slant| (slant * DVec2::from(position)).into());
        [0, 1].map(|axis| position[axis] * self.scales()[axis] + self.offset[axis])
    }

    /// A position in cells, in the recording's units.
    pub fn to_units(self, cells: [f64; 2]) -> [f64; 2] {
        let units = [0, 1].map(|axis| (cells[axis] - self.offset[axis]) / self.scales()[axis]);
        self.slant().map_or(units, |slant| (slant.inverse() * DVec2::from(units)).into())
    }

    fn slant(self) -> Option<DMat2> {
        Some(DMat2::from_cols_array_2d(&self.axes)).filter(|&axes| axes != DMat2::IDENTITY)
    }

    pub(crate) fn placed(self, details: &Details) -> Details {
        Details {
            radius: details.radius.map(|radius| radius * self.scale),
            goal: details.goal.map(|goal| self.to_cells(goal)),
            ..details.clone()
        }
    }

    fn scales(self) -> [f64; 2] {
        [self.scale, if self.flip_y { -self.scale } else { self.scale }]
    }
}

impl Recorded {
    /// A unit to a cell, at the frame rate that its file states.
    pub(crate) fn new(recording: Recording, path: Option<PathBuf>) -> Self {
        let placement = Placement { fps: recording.preamble.fps, ..Placement::default() };
        Self { recording: recording.into(), placement, path }
    }

    /// The least and greatest corner of all its positions, in cells.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        if self.placement.slant().is_some() {
            let samples = self.recording.tracks.iter().flat_map(|track| &track.samples);
            let points =
                samples.map(|sample| DVec2::from(self.placement.to_cells(sample.at.into())));
            let grow = |[min, max]: [DVec2; 2], point| [min.min(point), max.max(point)];
            return points.fold([DVec2::MAX, DVec2::MIN], grow).map(Into::into);
        }
        let [a, b] = self.recording.corners.map(|corner| self.placement.to_cells(corner.into()));
        [[a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])]]
    }

    /// Its own time at tick 0: zero, unless it starts before that or long after.
    pub fn start(&self) -> f64 {
        let first = self.recording.times()[0];
        if (0.0..=LONGEST_LEAD).contains(&(first * self.ticks_per_unit())) { 0.0 } else { first }
    }

    /// What its game says of an agent at a tick, in cells.
    pub fn details(&self, agent: AgentId, tick: u32) -> Details {
        let changes = self.recording.track(agent).map_or(&[][..], |track| &track.details);
        let found = details::at(changes, self.time_of(tick));
        found.map(|details| self.placement.placed(details)).unwrap_or_default()
    }

    /// Where an agent was at a tick, in cells. Outside its stay, that is where it began or ended.
    pub fn position(&self, agent: AgentId, tick: u32) -> Option<[f64; 2]> {
        let at = track::position(&self.recording.track(agent)?.samples, self.time_of(tick));
        Some(self.placement.to_cells(at.into()))
    }

    /// It errs late by a hair, so that a row on a tick is in force on that tick.
    fn time_of(&self, tick: u32) -> f64 {
        self.start() + (f64::from(tick) + 1e-6) / self.ticks_per_unit()
    }

    pub(crate) fn tick_ms(&self) -> Option<f64> {
        let sampled =
            |unit| self.recording.interval.map_or(PLAIN_TICK_MS, |interval| interval * unit);
        let exact = self.placement.fps.map(|fps| 1000.0 / fps).or(self
            .recording
            .time_unit()
            .milliseconds()
            .map(sampled));
        exact.map(|ms| ms.round().clamp(1.0, 10_000.0))
    }

    pub(crate) fn tick_of(&self, time: f64) -> f64 {
        let tick = (time - self.start()) * self.ticks_per_unit();
        // Decimal seconds are not exact in binary, and a sample on a tick should stay on it.
        if (tick - tick.round()).abs() < 1e-6 { tick.round() } else { tick }
    }

    fn ticks_per_unit(&self) -> f64 {
        self.recording
            .time_unit()
            .milliseconds()
            .zip(self.tick_ms())
            .map_or(1.0, |(unit, tick)| unit / tick)
    }
}

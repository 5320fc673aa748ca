use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use glam::{DMat2, DVec2, DVec3};

use super::{Activity, Details, Drawing, Figure, Recording, TimeUnit, extras, track};
use crate::agent_id::AgentId;
use crate::geometry::Position;
use crate::level::mesh::Up;

/// A recording that starts later than this many ticks in is moved to start at 0.
const LONGEST_LEAD: f64 = 1000.0;
/// The tick of a recording in seconds that has no two samples to tell one by.
const PLAIN_TICK_MS: f64 = 250.0;

/// Where a recording lies on its maze, and how fast it plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Cells in one of its units.
    pub scale: f64,
    /// Where its origin lies, in cells.
    pub offset: [f64; 2],
    /// Its axis that is the height. The other two, in order, are its x and y here.
    pub up: Up,
    /// Whether its y points up the maze.
    pub flip_y: bool,
    /// Where its x and y axes point before it is scaled, on a maze whose cells are not square in the game.
    pub axes: [[f64; 2]; 2],
    /// Ticks a second. With `None`, a recording in ticks has the maze's tick, and one in seconds the usual time between its samples.
    pub fps: Option<f64>,
}

/// A recording with its placement.
#[derive(Clone, Debug, PartialEq)]
pub struct Recorded {
    /// The data.
    pub recording: Arc<Recording>,
    /// Where it lies.
    pub placement: Placement,
    /// The file that it was read from, to read again with other columns.
    pub path: Option<PathBuf>,
    /// What the user has said of states, in place of what their names or their game say.
    pub activities: BTreeMap<Arc<str>, Activity>,
}

/// Turns a recording's own times into ticks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Clock {
    start: f64,
    /// `None` if it counts whole ticks itself.
    ticks_per_unit: Option<f64>,
}

impl Clock {
    pub fn counts_ticks(self) -> bool {
        self.ticks_per_unit.is_none()
    }

    #[inline]
    pub fn tick_of(self, time: f64) -> f64 {
        let Some(ticks_per_unit) = self.ticks_per_unit else { return time - self.start };
        let tick = (time - self.start) * ticks_per_unit;
        // Decimal seconds are not exact in binary, and a sample on a tick should stay on it.
        if (tick - tick.round()).abs() < 1e-6 { tick.round() } else { tick }
    }
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            scale: 1.0,
            offset: [0.0; 2],
            up: Up::Z,
            flip_y: false,
            axes: DMat2::IDENTITY.to_cols_array_2d(),
            fps: None,
        }
    }
}

impl Placement {
    /// A recorded position in the cells of the plan, with its height.
    #[inline]
    pub fn place(self, at: DVec3) -> Position {
        let Position { plan, height } = self.up.split(at);
        Position::new(self.to_cells(plan.into()).into(), height * self.scale)
    }

    /// The reverse of [`Self::place`].
    pub fn to_recorded(self, at: Position) -> DVec3 {
        self.up.join(Position::new(self.to_units(at.plan.into()).into(), at.height / self.scale))
    }

    /// An agent's goal in cells. One that has no height is taken to be at the agent's own.
    #[inline]
    pub fn goal(self, details: &Details, height: impl FnOnce() -> f64) -> Option<Position> {
        let [x, y] = details.goal?;
        Some(self.goal_at(DVec3::new(x, y, details.goal_z.unwrap_or(0.0)), details, height))
    }

    /// The same, once the goal has moved to a point.
    #[inline]
    pub(crate) fn goal_at(
        self,
        at: DVec3,
        details: &Details,
        height: impl FnOnce() -> f64,
    ) -> Position {
        match details.goal_z {
            Some(_) => self.place(at),
            None => Position::new(self.to_cells([at.x, at.y]).into(), height()),
        }
    }

    /// A recorded position on the ground, in cells.
    #[inline]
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

    #[inline]
    pub(crate) fn slant(self) -> Option<DMat2> {
        Some(DMat2::from_cols_array_2d(&self.axes)).filter(|&axes| axes != DMat2::IDENTITY)
    }

    pub(crate) fn scales(self) -> [f64; 2] {
        [self.scale, if self.flip_y { -self.scale } else { self.scale }]
    }
}

impl Recorded {
    /// A unit to a cell, at the frame rate that its file states.
    pub fn new(recording: Recording, path: Option<PathBuf>) -> Self {
        let placement = Placement {
            fps: recording.preamble.fps,
            up: recording.preamble.height.up(),
            ..Placement::default()
        };
        Self { recording: recording.into(), placement, path, activities: BTreeMap::new() }
    }

    /// What one of its states is for, if the user, its game or its name says.
    pub fn activity(&self, state: &str) -> Option<Activity> {
        let mut listed = self.recording.extras.resting.iter().flat_map(|states| states.iter());
        let said = listed.any(|own| own.eq_ignore_ascii_case(state)).then_some(Activity::Rests);
        self.activities.get(state).copied().or(said).or_else(|| Activity::named(state))
    }

    /// The least and greatest corner of all its positions, in cells.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        if self.placement.slant().is_some() {
            let place = |sample: super::RawSample| self.placement.place(sample.at).plan;
            let tracks = self.recording.tracks.iter();
            let boxes =
                tracks.filter_map(|own| track::corners(own.samples.read().iter().map(place)));
            return track::corners(boxes.flatten()).unwrap_or_default().map(Into::into);
        }
        let [a, b] = self.recording.corners.map(|corner| self.placement.place(corner).plan);
        [[a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])]]
    }

    /// The box round most of its agents, and round the walls and floor that its game sent.
    pub(crate) fn bounds_with_level(&self) -> [DVec2; 2] {
        let level = self.recording.extras.corners.into_iter().flatten();
        let level = level.map(|corner| self.placement.to_cells(corner.into()));
        track::corners(level.map(DVec2::from).chain(self.main_bounds())).unwrap_or_default()
    }

    /// Its own time at tick 0: zero, unless it starts before that or long after.
    pub fn start(&self) -> f64 {
        let first = self.recording.times()[0];
        if (0.0..=LONGEST_LEAD).contains(&(first * self.ticks_per_unit())) { 0.0 } else { first }
    }

    /// What its game says of an agent at a tick, in its own units.
    pub fn details(&self, agent: AgentId, tick: u32) -> Details {
        let track = self.recording.track(agent);
        track.and_then(|track| track.details.read().at(self.time_of(tick))).unwrap_or_default()
    }

    /// An agent's goal at a tick, in cells.
    pub fn goal_of(&self, agent: AgentId, tick: u32) -> Option<Position> {
        self.placement.goal(&self.details(agent, tick), || {
            self.position(agent, tick).map_or(0.0, |at| at.height)
        })
    }

    /// Each state that an agent is in, with the ticks on which it begins and ends.
    pub fn states_of(&self, agent: AgentId) -> Vec<([u32; 2], Arc<str>)> {
        let Some(track) = self.recording.track(agent) else { return Vec::new() };
        let (changes, [first, last]) = (track.details.read().changes, track.span);
        let tick = |time: f64| self.tick_of(time.clamp(first, last)).round() as u32;
        let runs =
            Vec::from_iter(changes.chunk_by(|a, b| a.1.state == b.1.state).map(|run| &run[0]));
        let ends = runs.iter().skip(1).map(|change| change.0).chain([last]);
        let stretch = |(change, end): (&&(f64, Details), f64)| {
            Some(([tick(change.0), tick(end)], change.1.state.clone()?))
        };
        runs.iter().zip(ends).filter_map(stretch).collect()
    }

    /// The path that its game last gave an agent by a tick, in cells.
    pub fn path_of(&self, agent: AgentId, tick: u32) -> Vec<[f64; 2]> {
        let points = self.recording.track(agent).and_then(|track| {
            let paths = &self.recording.extras.paths;
            extras::latest(paths, &track.name, [track.span[0], self.time_of(tick)])
        });
        points
            .iter()
            .flat_map(|points| points.iter())
            .map(|&at| self.placement.to_cells(at))
            .collect()
    }

    /// The line of text that its game last gave an agent by a tick.
    pub fn note_of(&self, agent: AgentId, tick: u32) -> Option<Arc<str>> {
        let (track, notes) = (self.recording.track(agent)?, &self.recording.extras.notes);
        let note = extras::latest(notes, &track.name, [track.span[0], self.time_of(tick)]);
        note.filter(|note| !note.is_empty())
    }

    /// What its game drew at a tick, in cells.
    pub fn drawings(&self, tick: u32) -> Vec<Drawing> {
        let (all, clock) = (self.recording.extras.drawings.read(), self.clock());
        let [start, end] = [0.0, 1.0].map(|after| {
            all.partition_point(|(time, _)| clock.tick_of(*time).round() < f64::from(tick) + after)
        });
        let place = |at: &[f64; 2]| self.placement.to_cells(*at);
        let placed = |(_, Drawing { category, figure }): &(f64, Drawing)| Drawing {
            category: *category,
            figure: match figure {
                Figure::Line(points) => Figure::Line(points.iter().map(place).collect()),
                Figure::Circle(at, radius) => {
                    Figure::Circle(place(at), radius * self.placement.scale)
                }
                Figure::Label(at, text) => Figure::Label(place(at), Arc::clone(text)),
            },
        };
        all[start..end].iter().map(placed).collect()
    }

    /// Where an agent was at a tick, in cells. Outside its stay, that is where it began or ended.
    pub fn position(&self, agent: AgentId, tick: u32) -> Option<Position> {
        let at = self.recording.track(agent)?.samples.read().position(self.time_of(tick));
        Some(self.placement.place(at))
    }

    /// It errs late by a hair, so that a row on a tick is in force on that tick.
    pub(super) fn time_of(&self, tick: u32) -> f64 {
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
        // Rows that give their own time are read at any tick, so there it can be a round one.
        let is_in_ticks = self.recording.time_unit() == TimeUnit::Ticks;
        let is_exact = |ms: f64| is_in_ticks && (ms - ms.round()).abs() > 1e-9;
        exact.map(|ms| if is_exact(ms) { ms } else { ms.round() }.clamp(1.0, 10_000.0))
    }

    pub(crate) fn tick_of(&self, time: f64) -> f64 {
        self.clock().tick_of(time)
    }

    /// The cells that a brisk agent covers in a tick.
    pub(crate) fn usual_step(&self) -> f64 {
        self.recording.pace * self.placement.scale / self.ticks_per_unit()
    }

    pub(crate) fn clock(&self) -> Clock {
        let is_in_ticks = self.recording.time_unit() == TimeUnit::Ticks;
        Clock { start: self.start(), ticks_per_unit: (!is_in_ticks).then(|| self.ticks_per_unit()) }
    }

    fn ticks_per_unit(&self) -> f64 {
        self.recording
            .time_unit()
            .milliseconds()
            .zip(self.tick_ms())
            .map_or(1.0, |(unit, tick)| unit / tick)
    }
}

//! Statistics of one recorded track: how fast it can go, where it heads, and how it ends.
//!
//! They come out the same whether the track is appended at once or in pieces.

use glam::DVec2;

use super::Sample;
use super::intent::Intents;
use super::look_ahead::{self, LookAhead};
use super::loops::{LoopFinder, LoopScale, LoopShape};
use super::placed_track::PlacedTrack;
use super::speeds::SpeedLog;
use crate::geometry::{Cell, Rect};
use crate::level::mesh::PlacedMesh;
use crate::maze::{GroupId, Maze, Occupant, Tick};
use crate::recording::{Samples, quantile};
use crate::sim::AgentId;

/// A game stops an agent short of its goal, by up to this many bodies or cells.
pub(super) const ARRIVAL: f32 = 1.0;
/// In bodies, or in cells where those are larger. A step aside and back is shorter.
const STRIDE: f32 = 1.25;
/// An agent that has a goal is on no patrol, so it may be pacing over as far as it walks in this time.
const LONGEST_BEAT_SECONDS: f64 = 8.0;
/// A shorter rest may be a state that flickers, which is one way in which agents come to pace.
const REST_SECONDS: f64 = 0.75;
const START: f64 = f64::NEG_INFINITY;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TrackEnd {
    Exits,
    Vanishes,
    /// It is still there when the recording ends.
    Stays,
    /// It stands where the maze has a frozen agent, from start to end.
    Frozen,
}

/// What one agent is judged against.
#[derive(Clone, Copy)]
pub(crate) struct CrowdStats {
    /// The median of the top speeds, in cells a tick.
    pub usual_speed: f64,
    /// An agent's width, in cells.
    pub body: f32,
    pub ticks_a_second: f64,
    pub look_ahead: LookAhead,
}

impl CrowdStats {
    pub fn stride(self) -> f32 {
        STRIDE * self.body.max(1.0)
    }
}

#[derive(Clone)]
pub(crate) struct TrackStats {
    pub id: AgentId,
    pub group: GroupId,
    pub ending: TrackEnd,
    pub speed: SpeedLog,
    /// See [`PlacedTrack::lift`].
    pub lift: f64,
    /// Samples a stride apart, which pass over its dithering.
    pub(super) milestones: Samples,
    last_milestone: Sample,
    loops: LoopFinder,
    resting_since: Option<f64>,
    /// Who the maze has where it starts.
    occupant: Option<Occupant>,
    /// The tick of the last sample that has been appended.
    pub(super) until: f64,
}

impl TrackStats {
    pub(super) fn new(
        id: AgentId,
        mut way: PlacedTrack,
        crowd: CrowdStats,
        (maze, intents): (&Maze, &Intents),
    ) -> Self {
        way.lift = maze.mesh_with_heights().map_or(0.0, |mesh| lift_above(mesh, &way, crowd));
        let start = maze.on_sheet(way.on_tick(way.first)).as_vec2();
        let mut stats = Self {
            id,
            group: GroupId::FIRST,
            ending: TrackEnd::Stays,
            speed: SpeedLog::new(&way),
            lift: way.lift,
            milestones: way.empty_samples(),
            last_milestone: way.sample(0),
            loops: LoopFinder::default(),
            resting_since: None,
            occupant: maze.agent_at(Cell::containing(start)),
            until: START,
        };
        stats.milestones.push(way.recorded(0));
        stats.read_on(&way, crowd, intents);
        stats
    }

    /// The same, with the samples that a track has had since.
    pub(super) fn extended(
        &self,
        mut way: PlacedTrack,
        crowd: CrowdStats,
        (maze, intents): (&Maze, &Intents),
    ) -> Self {
        if way.span[1] <= self.until {
            return self.clone();
        }
        let is_young = self.until - way.span[0] < look_ahead::SECONDS * crowd.ticks_a_second;
        if is_young && maze.mesh_with_heights().is_some() {
            return Self::new(self.id, way, crowd, (maze, intents));
        }
        let mut stats = self.clone();
        way.lift = self.lift;
        stats.read_on(&way, crowd, intents);
        stats
    }

    fn read_on(&mut self, way: &PlacedTrack, crowd: CrowdStats, intents: &Intents) {
        let CrowdStats { ticks_a_second, look_ahead, .. } = crowd;
        self.speed.append(way, way.span[1], ticks_a_second);
        let unit = way.radius(way.first).map_or(crowd.body, |radius| 2.0 * radius).max(1.0);
        let scale = LoopScale { unit: unit.into(), ticks_a_second, look_ahead: look_ahead.ticks };
        let stride = f64::from(crowd.stride());
        let can_rest = intents.can_say_rest();
        for index in way.indices_after(self.until) {
            let sample = way.sample(index);
            if (sample.at - self.last_milestone.at).length_squared() >= stride * stride {
                self.milestones.push(way.recorded(index));
                self.last_milestone = sample;
            }
            // A worker that goes to and fro rests at one end at least.
            let rests = can_rest && intents.is_done_at(way, sample.time as Tick);
            self.resting_since = rests.then(|| self.resting_since.unwrap_or(sample.time));
            if self
                .resting_since
                .is_some_and(|since| sample.time - since >= REST_SECONDS * ticks_a_second)
            {
                self.loops.start_again();
            }
            let least_beat = || match way.goal(sample.time as Tick) {
                Some(_) => {
                    self.speed.logged_by(sample.time).top * LONGEST_BEAT_SECONDS * ticks_a_second
                }
                None => 0.0,
            };
            self.loops.add(sample, way, scale, least_beat);
        }
        self.until = way.span[1];
    }

    /// The loop that it is in at a tick, by what is known at `horizon`, and the tick on which that began.
    #[inline]
    pub fn loop_at(
        &self,
        [tick, horizon]: [f64; 2],
        way: &PlacedTrack,
        crowd: &CrowdStats,
    ) -> Option<(LoopShape, f64)> {
        let look_ahead = if horizon.is_finite() { crowd.look_ahead.ticks } else { horizon };
        self.loops.at(tick, horizon, way, look_ahead)
    }

    /// Whether it gets a stride further after a tick.
    pub fn goes_on_after(&self, tick: Tick) -> bool {
        self.last_milestone.time > tick.into()
    }

    pub fn leaves(&self) -> bool {
        matches!(self.ending, TrackEnd::Exits | TrackEnd::Vanishes)
    }

    /// A game may remove an agent before it logs the step onto the exit, so one step short will do,
    /// unless it is the recording that stops there.
    pub(super) fn settle_ending(&mut self, way: &PlacedTrack, step: f32, maze: &Maze, end: Tick) {
        let finish = maze.on_sheet(way.on_tick(way.last)).as_vec2();
        let stated = way.detail(way.first, |details| group_called(details.group.as_deref()?, maze));
        self.group = match (stated, self.occupant) {
            (Some(group), _) => group,
            (None, Some(Occupant::Agent(group))) if way.first == 0 => group,
            _ => GroupId::FIRST,
        };
        let (cell, reach) = (Cell::containing(finish), step.min(1.0));
        let gap = |other: Cell| {
            (finish.as_dvec2() - DVec2::new(other.x.into(), other.y.into()) - 0.5).abs() - 0.5
        };
        let is_near = |&other: &Cell| {
            other == cell || way.last < end && gap(other).max(DVec2::ZERO).length() <= reach.into()
        };
        let near = [cell].into_iter().chain(Rect::new(cell, 1, 1).grown(1).cells());
        let exit = near.filter(is_near).find_map(|cell| {
            self.group_leaving_at(cell, maze)
                .filter(|&group| stated.is_none_or(|stated| stated == group))
        });
        let is_still = || way.after(START).all(|sample| sample.at == way.at(START));
        self.ending = match exit {
            _ if self.occupant == Some(Occupant::Frozen) && way.last == end && is_still() => {
                TrackEnd::Frozen
            }
            Some(_) => TrackEnd::Exits,
            None if way.last < end => TrackEnd::Vanishes,
            None => TrackEnd::Stays,
        };
        self.group = exit.unwrap_or(self.group);
    }

    fn group_leaving_at(&self, cell: Cell, maze: &Maze) -> Option<GroupId> {
        let is_in_exit_row = maze.settings().exit_row
            && cell.y == maze.size().height() as i32
            && maze.tiles().is_floor(Cell::new(cell.x, cell.y - 1));
        let is_own = is_in_exit_row || maze.groups()[self.group.index()].exits_at(cell);
        is_own.then_some(self.group).or_else(|| {
            maze.groups_with_ids().find(|group| group.1.exits_at(cell)).map(|group| group.0)
        })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.speed.bytes() + self.loops.bytes()
    }
}

/// A game logs an agent's feet or its middle, and a baked mesh floats above the real floor.
fn lift_above(mesh: &PlacedMesh, way: &PlacedTrack, crowd: CrowdStats) -> f64 {
    let ([first, last], most) = (way.span, mesh.headroom().min(3.0 * f64::from(crowd.body)));
    let ticks = (last - first).min(crowd.look_ahead.ticks);
    let places = (0..=8).map(|part| way.at(first + ticks * f64::from(part) / 8.0));
    let lifts = places.filter_map(|at| Some(at.height - mesh.locate(at)?.at.height));
    quantile(lifts.filter(|lift| lift.abs() <= most).collect(), 0.5).unwrap_or(0.0)
}

/// The maze's group of that name or number. A game's other groups are only labels.
fn group_called(name: &str, maze: &Maze) -> Option<GroupId> {
    let named = maze.groups_with_ids().find(|(_, group)| group.name().eq_ignore_ascii_case(name));
    let numbered = || name.parse().ok().map(GroupId).filter(|&id| maze.group(id).is_ok());
    named.map(|(id, _)| id).or_else(numbered)
}

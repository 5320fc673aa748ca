//! Statistics of one recorded track: how fast it can go, where it heads, and how it ends.

use glam::{DVec2, Vec2};
use std::cell::Cell as StdCell;

use super::Sample;
use super::loops::{self, Loop, LoopShape};
use super::placed_track::PlacedTrack;
use crate::geometry::{Cell, Rect};
use crate::level::mesh::PlacedMesh;
use crate::maze::{GroupId, Maze, Occupant, Tick};
use crate::recording::{SampleReader, Samples, quantile};
use crate::sim::AgentId;

/// A game stops an agent short of its goal, by up to this many bodies or cells.
pub(super) const ARRIVAL: f32 = 1.0;
/// Top speed is measured over spans this long.
const SPRINT_SECONDS: f64 = 1.0;
/// An agent whose speed varies may never have been seen unhindered, so it is taken to be at least this share as fast as most.
const SLOWEST_SHARE: f64 = 0.6;
/// In bodies, or in cells where those are larger. A step aside and back is shorter.
const STRIDE: f32 = 1.25;
/// While a way grows, its last seconds are searched for loops every so often.
const LOOP_SEARCH_SECONDS: f64 = 2.0;
const LOOP_MEMORY_SECONDS: f64 = 16.0;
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
    pub top_speed: f64,
    /// See [`PlacedTrack::lift`].
    pub lift: f64,
    /// Cells a tick when nothing is in its way.
    pub free_speed: f32,
    /// Samples a stride apart, which pass over its dithering.
    milestones: Samples,
    /// The last two of them, which are the same while it has only one.
    last_milestones: [Sample; 2],
    loops: Vec<Loop>,
    /// The tick of the last sample that has been appended.
    until: f64,
}

/// Reads a track's milestones, tick after tick.
pub(crate) struct Milestones<'a> {
    samples: SampleReader<'a>,
    /// The ticks between which the same two come next, and where those are.
    ahead: StdCell<Option<([f64; 2], NextMilestones)>>,
}

type NextMilestones = [Option<Vec2>; 2];

impl Milestones<'_> {
    #[inline]
    fn next_two(&self, way: &PlacedTrack, tick: f64) -> NextMilestones {
        if let Some(([from, until], next)) = self.ahead.get()
            && (from..until).contains(&tick)
        {
            return next;
        }
        let passed = self.samples.count_while(0, |time| way.tick_of(time) <= tick);
        let mut ahead = self.samples.iter_from(passed).map(|sample| way.place(&sample));
        let next = [ahead.next(), ahead.next()];
        let until = next[0].map_or(f64::INFINITY, |sample| sample.time);
        let next = next.map(|sample| Some(sample?.at.plan.as_vec2()));
        self.ahead.set(Some(([tick, until], next)));
        next
    }
}

impl TrackStats {
    /// Knows only the top speed, until the track is [appended](Self::append).
    pub fn new(id: AgentId, way: &PlacedTrack, ticks_a_second: f64) -> Self {
        Self {
            id,
            group: GroupId::FIRST,
            ending: TrackEnd::Stays,
            top_speed: way.top_speed(SPRINT_SECONDS * ticks_a_second, [START, f64::INFINITY]),
            free_speed: 0.0,
            lift: 0.0,
            milestones: way.empty_samples(),
            last_milestones: [way.sample(0); 2],
            loops: Vec::new(),
            until: START,
        }
    }

    /// Adds the samples of a track that it has not seen, in a recording that ends at a tick.
    pub fn append(&mut self, way: &PlacedTrack, crowd: CrowdStats, maze: &Maze, end: Tick) {
        let has_grown = way.span[1] > self.until;
        if self.until == START {
            self.lift = maze.mesh_with_heights().map_or(0.0, |mesh| lift_above(mesh, way, crowd));
        }
        if has_grown {
            self.measure_speed(way, crowd);
            self.add_milestones(way, crowd.stride().into());
            self.find_loops(way, crowd);
            self.until = way.span[1];
        }
        if has_grown || matches!(self.ending, TrackEnd::Stays | TrackEnd::Frozen) {
            self.settle_ending(way, maze, end);
            if matches!(self.ending, TrackEnd::Exits | TrackEnd::Vanishes) {
                self.milestones.pack();
            }
        }
    }

    fn measure_speed(&mut self, way: &PlacedTrack, crowd: CrowdStats) {
        let span = SPRINT_SECONDS * crowd.ticks_a_second;
        if self.until - way.span[0] >= 2.0 * span {
            let starts = [self.until, way.span[1]].map(|end| end - 2.0 * span);
            self.top_speed = self.top_speed.max(way.top_speed(span, starts));
        } else if self.until > START {
            self.top_speed =
                way.top_speed(span, [START, way.span[0].max(way.span[1] - 2.0 * span)]);
        }
        let least = crowd.usual_speed * SLOWEST_SHARE;
        let is_hindered = self.top_speed < least && !way.keeps_up(self.top_speed);
        self.free_speed = if is_hindered { least } else { self.top_speed }.max(1e-9) as f32;
    }

    fn add_milestones(&mut self, way: &PlacedTrack, stride: f64) {
        for index in way.indices_after(self.until) {
            let (sample, last) = (way.sample(index), self.last_milestones[1]);
            if self.milestones.is_empty() || last.at.distance(sample.at) >= stride {
                self.milestones.push(way.recorded(index));
                self.last_milestones = [last, sample];
            }
        }
    }

    pub fn milestones(&self) -> Milestones<'_> {
        Milestones { samples: self.milestones.read(), ahead: StdCell::new(None) }
    }

    fn find_loops(&mut self, way: &PlacedTrack, crowd: CrowdStats) {
        let unit = way.radius(way.first).map_or(crowd.body, |radius| 2.0 * radius).max(1.0);
        // With a goal to go to, no beat is a patrol.
        let seconds = if way.goal(way.last).is_some() { LOOP_MEMORY_SECONDS / 2.0 } else { 0.0 };
        let lengths = [unit.into(), self.top_speed * seconds * crowd.ticks_a_second];
        let search = |from| {
            let mut found = loops::find(way.after(from), lengths, crowd.ticks_a_second);
            found.retain(|found| !is_as_told(found, way, unit));
            found
        };
        let (now, every) = (way.span[1], LOOP_SEARCH_SECONDS * crowd.ticks_a_second);
        // Agents take turns, by their ids.
        let turn = |tick: f64| (tick / every + f64::from(self.id.0 % 8) / 8.0).floor();
        if self.until == START {
            self.loops = search(START);
        } else if turn(now) > turn(self.until) {
            let from = self.until - LOOP_MEMORY_SECONDS * crowd.ticks_a_second;
            self.loops.retain(|old| old.span[0] < from);
            self.loops.iter_mut().for_each(|old| old.span[1] = old.span[1].min(from));
            self.loops.extend(search(from));
            // One that has not ended is taken to last until the next search.
            let open = self.loops.last_mut().filter(|last| now - last.span[1] < every / 2.0);
            open.into_iter().for_each(|last| last.span[1] = now + every);
        }
    }

    pub fn loop_at(&self, tick: Tick) -> Option<LoopShape> {
        let next = self.loops.partition_point(|found| found.span[1] < tick.into());
        self.loops.get(next).filter(|found| found.span[0] <= tick.into()).map(|found| found.shape)
    }

    /// The tick from which it never again gets a stride further.
    pub fn last_stride(&self) -> Tick {
        self.last_milestones[1].time as Tick
    }

    /// The way from where it is at a tick to where it is going to be, unless it gets no further.
    pub fn heading(
        &self,
        (way, milestones): (&PlacedTrack, &Milestones),
        (tick, here): (Tick, Vec2),
        stride: f32,
    ) -> Option<Vec2> {
        let mut ways =
            milestones.next_two(way, tick.into()).into_iter().flatten().map(|at| at - here);
        let onward = ways.find(|way| way.length() >= stride / 2.0);
        let goes = matches!(self.ending, TrackEnd::Exits | TrackEnd::Vanishes);
        onward.or_else(|| goes.then(|| way.position(way.last) - here))?.try_normalize()
    }

    /// The way that it last went, unless it never went anywhere.
    pub fn last_heading(&self, way: &PlacedTrack) -> Option<Vec2> {
        let from = self.last_milestones[0];
        (way.position(way.last) - from.at.plan.as_vec2()).try_normalize()
    }

    /// A game may remove an agent before it logs the step onto the exit, so one step short will do,
    /// unless it is the recording that stops there.
    fn settle_ending(&mut self, way: &PlacedTrack, maze: &Maze, end: Tick) {
        let (start, finish) =
            [way.first, way.last].map(|tick| maze.on_sheet(way.on_tick(tick)).as_vec2()).into();
        let occupant = maze.agent_at(Cell::containing(start));
        let stated = way.detail(way.first, |details| group_called(details.group.as_deref()?, maze));
        self.group = match (stated, occupant) {
            (Some(group), _) => group,
            (None, Some(Occupant::Agent(group))) if way.first == 0 => group,
            _ => GroupId::FIRST,
        };
        let (cell, reach) = (Cell::containing(finish), self.free_speed.min(1.0));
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
            _ if occupant == Some(Occupant::Frozen) && way.last == end && is_still() => {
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
        size_of::<Self>() + size_of_val(&*self.loops)
    }
}

/// A game logs an agent's feet or its middle, and a baked mesh floats above the real floor.
fn lift_above(mesh: &PlacedMesh, way: &PlacedTrack, crowd: CrowdStats) -> f64 {
    let ([first, last], most) = (way.span, mesh.headroom().min(3.0 * f64::from(crowd.body)));
    let places = (0..=8).map(|part| way.at(first + (last - first) * f64::from(part) / 8.0));
    let lifts = places.filter_map(|at| Some(at.height - mesh.locate(at)?.at.height));
    quantile(lifts.filter(|lift| lift.abs() <= most).collect(), 0.5).unwrap_or(0.0)
}

/// An agent that comes to its goal in a loop, or follows it round, is doing as it is told. So a patrol
/// is none, unless it only circles a goal that stays the same.
fn is_as_told(found: &Loop, way: &PlacedTrack, unit: f32) -> bool {
    let [first, last] = found.span;
    let within = way.after(first.next_down()).take_while(|sample| sample.time <= last);
    let mut goals = within
        .filter_map(|sample| Some((sample.at.plan.as_vec2(), way.goal(sample.time as Tick)?)));
    let is_fixed = goals.clone().all(|(_, goal)| Some(goal) == way.goal(first as Tick));
    let strays =
        |(_, goal): (Vec2, Vec2)| way.goal(first as Tick).is_none_or(|it| it.distance(goal) > unit);
    if found.shape != LoopShape::Jitter && goals.clone().any(strays) {
        return true;
    }
    let reach = unit * if is_fixed { ARRIVAL / 2.0 } else { ARRIVAL };
    goals.any(|(at, goal)| at.distance(goal) <= reach)
}

/// The maze's group of that name or number. A game's other groups are only labels.
fn group_called(name: &str, maze: &Maze) -> Option<GroupId> {
    let named = maze.groups_with_ids().find(|(_, group)| group.name().eq_ignore_ascii_case(name));
    let numbered = || name.parse().ok().map(GroupId).filter(|&id| maze.group(id).is_ok());
    named.map(|(id, _)| id).or_else(numbered)
}

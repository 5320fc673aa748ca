//! One recorded agent's way through the maze, in cells and ticks.

use glam::{DVec2, Vec2};

use super::loops::{self, Loop, Shape};
use crate::{
    grid::{Cell, Rect},
    maze::{GroupId, Maze, Occupant, Tick},
    recording::{
        Details, Recorded, Sample,
        details::{self, Changes},
        track::{self, Track},
    },
    sim::AgentId,
};

/// Far outside any maze, and near enough for cells to be counted from.
const FARTHEST: f64 = 1e6;
/// A game stops an agent short of its goal, by up to this many bodies or cells.
pub(super) const ARRIVAL: f32 = 1.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Exits,
    Vanishes,
    /// It is still there when the recording ends.
    Stays,
    /// It stands where the maze has a frozen agent, from start to end.
    Frozen,
}

pub(super) struct PlacedTrack {
    pub id: AgentId,
    pub group: GroupId,
    pub first: Tick,
    pub last: Tick,
    pub ending: Ending,
    /// Cells a tick when nothing is in its way.
    pub free_speed: f32,
    samples: Vec<Sample>,
    /// Samples a stride apart, which pass over its dithering.
    milestones: Vec<Sample>,
    details: Changes,
    loops: Vec<Loop>,
}

impl PlacedTrack {
    pub fn new(track: &Track, recorded: &Recorded) -> Self {
        let place = |sample: &Sample| Sample {
            time: recorded.tick_of(sample.time),
            at: recorded
                .placement
                .to_cells(sample.at.into())
                .map(|value| value.clamp(-FARTHEST, FARTHEST))
                .into(),
        };
        let place_details = |(time, details): &(f64, Details)| {
            (recorded.tick_of(*time), recorded.placement.placed(details))
        };
        let samples: Vec<_> = track.samples.iter().map(place).collect();
        let [first, last] = track::span(&samples).map(|time| time.round() as Tick);
        Self {
            id: track.id,
            group: GroupId::FIRST,
            first,
            last,
            ending: Ending::Stays,
            free_speed: 0.0,
            samples,
            milestones: Vec::new(),
            details: track.details.iter().map(place_details).collect(),
            loops: Vec::new(),
        }
    }

    fn details(&self, tick: Tick) -> Option<&Details> {
        details::at(&self.details, tick.into())
    }

    pub fn radius(&self, tick: Tick) -> Option<f32> {
        self.details(tick)?.radius.map(|radius| radius.min(FARTHEST) as f32)
    }

    pub fn goal(&self, tick: Tick) -> Option<Vec2> {
        self.details(tick)?.goal.map(|goal| DVec2::from(goal).as_vec2())
    }

    /// An agent that comes to its goal in a loop is doing as it is told. So a patrol is none, unless
    /// it only circles a goal that stays the same.
    pub fn find_loops(&mut self, unit: f32, ticks_a_second: f64) {
        let mut loops = loops::find(&self.samples, unit.into(), ticks_a_second);
        loops.retain(|found| {
            let [first, last] = found.span;
            let within =
                &self.samples[self.samples.partition_point(|sample| sample.time < first)..];
            let within = within.iter().take_while(|sample| sample.time <= last);
            let goals = within
                .filter_map(|sample| Some((sample.at.as_vec2(), self.goal(sample.time as Tick)?)));
            let is_fixed = goals.clone().all(|(_, goal)| Some(goal) == self.goal(first as Tick));
            let reach = unit * if is_fixed { ARRIVAL / 2.0 } else { ARRIVAL };
            goals.into_iter().all(|(at, goal)| at.distance(goal) > reach)
        });
        self.loops = loops;
    }

    pub fn loop_at(&self, tick: Tick) -> Option<Shape> {
        let next = self.loops.partition_point(|found| found.span[1] < tick.into());
        self.loops.get(next).filter(|found| found.span[0] <= tick.into()).map(|found| found.shape)
    }

    /// The tick from which it never again gets a stride further.
    pub fn last_stride(&self) -> Tick {
        self.milestones.last().map_or(self.first, |milestone| milestone.time as Tick)
    }

    /// On its last tick it is where it was last seen, even if that was a little later.
    pub fn position(&self, tick: Tick) -> Vec2 {
        track::position(&self.samples, if tick < self.last { tick.into() } else { f64::INFINITY })
            .as_vec2()
    }

    /// The best speed that it keeps up over two spans of ticks in a row, which no jump passes for.
    pub fn top_speed(&self, span: f64) -> f64 {
        let [first, last] = track::span(&self.samples);
        let span = span.min((last - first) / 2.0);
        let speed = |start: &Sample| {
            let [middle, end] =
                [span, 2.0 * span].map(|ahead| track::position(&self.samples, start.time + ahead));
            start.at.distance(middle).min(middle.distance(end)) / span
        };
        let overall =
            self.samples[0].at.distance(self.samples[self.samples.len() - 1].at) / (last - first);
        self.samples
            .iter()
            .map(speed)
            .chain([overall])
            .filter(|speed| speed.is_finite())
            .fold(0.0, f64::max)
    }

    /// Whether it goes a good way at about this speed all the time, as one that is slow by nature does.
    pub fn keeps_up(&self, speed: f64) -> bool {
        const FAR: f64 = 5.0;
        const STEADY: f64 = 0.8;
        let [first, last] = track::span(&self.samples);
        let places = (0..=16).map(|part| {
            track::position(&self.samples, first + (last - first) * f64::from(part) / 16.0)
        });
        let walked: f64 =
            places.clone().zip(places.skip(1)).map(|(from, to)| from.distance(to)).sum();
        walked >= FAR && walked >= STEADY * speed * (last - first)
    }

    pub fn set_stride(&mut self, stride: f64) {
        self.milestones = vec![self.samples[0]];
        for &sample in &self.samples {
            if self
                .milestones
                .last()
                .is_some_and(|milestone| milestone.at.distance(sample.at) >= stride)
            {
                self.milestones.push(sample);
            }
        }
    }

    /// The way to where it is going to be, unless it gets no further.
    pub fn heading(&self, tick: Tick, stride: f32) -> Option<Vec2> {
        let (here, next) = (
            self.position(tick),
            self.milestones.partition_point(|milestone| milestone.time <= tick.into()),
        );
        let mut ways =
            self.milestones[next..].iter().take(2).map(|milestone| milestone.at.as_vec2() - here);
        let onward = ways.find(|way| way.length() >= stride / 2.0);
        let goes = matches!(self.ending, Ending::Exits | Ending::Vanishes);
        onward.or_else(|| goes.then(|| self.position(self.last) - here))?.try_normalize()
    }

    /// The way that it last went, unless it never went anywhere.
    pub fn last_heading(&self) -> Option<Vec2> {
        let from = self.milestones[self.milestones.len().saturating_sub(2)];
        (self.position(self.last) - from.at.as_vec2()).try_normalize()
    }

    /// A game may remove an agent before it logs the step onto the exit, so one step short will do,
    /// unless it is the recording that stops there.
    pub fn settle_ending(&mut self, maze: &Maze, end: Tick) {
        let (start, finish) = (self.position(self.first), self.position(self.last));
        let occupant = maze.agent_at(Cell::containing(start.into()));
        if let Some(Occupant::Agent(group)) = occupant.filter(|_| self.first == 0) {
            self.group = group;
        }
        let stated = self
            .details(self.first)
            .and_then(|details| group_called(details.group.as_deref()?, maze));
        self.group = stated.unwrap_or(self.group);
        let (cell, reach) = (Cell::containing(finish.into()), self.free_speed.min(1.0));
        let gap = |other: Cell| {
            (finish.as_dvec2() - DVec2::new(other.x.into(), other.y.into()) - 0.5).abs() - 0.5
        };
        let is_near = |&other: &Cell| {
            other == cell || self.last < end && gap(other).max(DVec2::ZERO).length() <= reach.into()
        };
        let near = [cell].into_iter().chain(Rect::new(cell, 1, 1).grown(1).cells());
        let exit = near.filter(is_near).find_map(|cell| {
            self.group_leaving_at(cell, maze)
                .filter(|&group| stated.is_none_or(|stated| stated == group))
        });
        let is_still = || self.samples.iter().all(|sample| sample.at == self.samples[0].at);
        self.ending = match exit {
            _ if occupant == Some(Occupant::Frozen) && self.last == end && is_still() => {
                Ending::Frozen
            }
            Some(_) => Ending::Exits,
            None if self.last < end => Ending::Vanishes,
            None => Ending::Stays,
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
        size_of::<Self>()
            + size_of_val(&*self.details)
            + size_of_val(&*self.samples)
            + size_of_val(&*self.milestones)
    }
}

/// The maze's group of that name or number. A game's other groups are only labels.
fn group_called(name: &str, maze: &Maze) -> Option<GroupId> {
    let named = maze.groups_with_ids().find(|(_, group)| group.name().eq_ignore_ascii_case(name));
    let numbered = || name.parse().ok().map(GroupId).filter(|&id| maze.group(id).is_ok());
    named.map(|(id, _)| id).or_else(numbered)
}

//! A recorded track as it lies on the maze, in cells and ticks.

use std::cell::Cell;
use std::ops::Range;

use glam::{DVec2, DVec3, Vec2};

use crate::geometry::Position;
use crate::level::mesh::Up;
use crate::maze::Tick;
use crate::recording::track::Track;
use crate::recording::{
    Clock, DetailReader, Details, Placement, RawSample, Recorded, SampleReader, Samples,
};

/// Far outside any maze, and near enough for cells to be counted from.
const FARTHEST: f64 = 1e6;

/// Samples are placed as they are read, so that no run needs a copy of them.
#[derive(Clone, Copy)]
pub(super) struct Placer {
    placement: Placement,
    /// What the placement multiplies the ground's axes by, unless it slants them.
    scales: Option<DVec2>,
    clock: Clock,
}

/// A recorded position in the cells of the plan, at a tick that need not be whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub time: f64,
    pub at: Position,
}

pub(crate) struct PlacedTrack<'a> {
    placer: &'a Placer,
    track: &'a Track,
    samples: SampleReader<'a>,
    details: DetailReader<'a>,
    /// How many of its details were in force when they were last asked for.
    details_so_far: Cell<usize>,
    /// The index of the move of its goal that was last asked for.
    goal_move: Cell<usize>,
    /// The samples in a tick, if they were evenly spaced, as they nearly always are.
    samples_a_tick: f64,
    /// Whether it has one sample on each tick, which then needs no search.
    has_every_tick: bool,
    /// How far above the floor its game puts it. That is taken off its heights.
    pub lift: f64,
    /// The ticks of its first and last sample, which need not be whole.
    pub span: [f64; 2],
    pub first: Tick,
    pub last: Tick,
}

impl Placer {
    pub fn of(recorded: &Recorded) -> Self {
        let placement = recorded.placement;
        let scales = placement.slant().is_none().then(|| placement.scales().into());
        Self { placement, scales, clock: recorded.clock() }
    }

    /// [`Placement::place`], with what is the same for every sample worked out once.
    #[inline(always)]
    fn place(&self, at: &DVec3) -> Position {
        let Some(scales) = self.scales else { return self.place_slanted(at) };
        let (plan, height) = match self.placement.up {
            Up::X => (DVec2::new(at.y, at.z), at.x),
            Up::Y => (DVec2::new(at.x, at.z), at.y),
            Up::Z => (DVec2::new(at.x, at.y), at.z),
        };
        Position::new(
            plan * scales + DVec2::from(self.placement.offset),
            height * self.placement.scale,
        )
    }

    #[cold]
    fn place_slanted(&self, at: &DVec3) -> Position {
        self.placement.place(*at)
    }

    #[inline]
    pub fn span(&self, track: &Track) -> [f64; 2] {
        track.span.map(|time| self.clock.tick_of(time))
    }

    /// The first and last tick of a track.
    #[inline]
    pub fn ticks(&self, track: &Track) -> [Tick; 2] {
        track.span.map(|time| (self.clock.tick_of(time) + 0.5) as Tick)
    }

    #[inline]
    pub fn way<'a>(&'a self, track: &'a Track) -> PlacedTrack<'a> {
        let ([first, last], span) = (self.ticks(track), self.span(track));
        PlacedTrack {
            placer: self,
            track,
            samples: track.samples.read(),
            details: track.details.read(),
            details_so_far: Cell::new(0),
            goal_move: Cell::new(0),
            has_every_tick: self.clock.counts_ticks()
                && span == [first, last].map(f64::from)
                && span[1] - span[0] == (track.samples.len() - 1) as f64,
            samples_a_tick: (track.samples.len() - 1) as f64 / (span[1] - span[0]),
            lift: 0.0,
            span,
            first,
            last,
        }
    }
}

impl PlacedTrack<'_> {
    #[inline(always)]
    pub fn place(&self, sample: &RawSample) -> Sample {
        let (Position { plan, height }, limit) =
            (self.placer.place(&sample.at), DVec2::splat(FARTHEST));
        Sample {
            time: self.placer.clock.tick_of(sample.time),
            at: Position::new(plan.clamp(-limit, limit), height - self.lift),
        }
    }

    /// How many samples are at or before a tick.
    #[inline]
    fn count_until(&self, tick: f64) -> usize {
        if tick >= self.span[1] {
            return self.samples.len();
        } else if self.has_every_tick {
            return if tick < self.span[0] { 0 } else { (tick - self.span[0]) as i64 as usize + 1 };
        }
        self.search(tick)
    }

    #[inline(never)]
    fn search(&self, tick: f64) -> usize {
        let guess = ((tick - self.span[0]) * self.samples_a_tick + 1e-6) as usize;
        self.samples.count_while(guess, |time| self.tick_of(time) <= tick)
    }

    #[inline]
    pub fn tick_of(&self, time: f64) -> f64 {
        self.placer.clock.tick_of(time)
    }

    /// How many samples it has.
    pub fn len(&self) -> usize {
        self.samples.len()
    }

    #[inline(always)]
    pub fn sample(&self, index: usize) -> Sample {
        self.samples.with(index, |sample| self.place(sample))
    }

    /// An empty list, for some of its samples.
    pub fn empty_samples(&self) -> Samples {
        self.track.samples.sibling()
    }

    /// The indices of the samples after a tick.
    pub fn indices_after(&self, tick: f64) -> Range<usize> {
        self.count_until(tick)..self.len()
    }

    /// A sample as it was recorded.
    pub fn recorded(&self, index: usize) -> RawSample {
        self.samples.get(index)
    }

    /// The samples after a tick.
    pub fn after(&self, tick: f64) -> impl Iterator<Item = Sample> + Clone {
        self.indices_after(tick).map(|index| self.sample(index))
    }

    /// Gives `visit` the samples with these indices.
    #[inline(always)]
    pub fn for_each_in(&self, indices: Range<usize>, mut visit: impl FnMut(Sample)) {
        self.samples.for_each_in(
            indices,
            #[inline(always)]
            |sample| visit(self.place(sample)),
        );
    }

    /// The indices of the samples after one tick and before another.
    pub fn indices_between(&self, [from, to]: [f64; 2]) -> Range<usize> {
        self.count_until(from)..self.count_until(to.next_down())
    }

    /// On a straight line between two samples, and at an end beyond them.
    #[inline]
    pub fn at(&self, tick: f64) -> Position {
        let count = self.count_until(tick);
        let from = self.sample(count.saturating_sub(1));
        if count == self.len() || from.time >= tick {
            return from.at;
        }
        let to = self.sample(count);
        from.at.lerp(to.at, (tick - from.time) / (to.time - from.time))
    }

    /// On its last tick it is where it was last seen, even if that was a little later.
    #[inline(always)]
    pub fn on_tick(&self, tick: Tick) -> Position {
        if self.has_every_tick {
            return self.sample((tick.clamp(self.first, self.last) - self.first) as usize).at;
        }
        self.at(if tick < self.last { tick.into() } else { f64::INFINITY })
    }

    /// The same in plan.
    #[inline]
    pub fn position(&self, tick: Tick) -> Vec2 {
        self.on_tick(tick).plan.as_vec2()
    }

    /// The latest change of its details by a tick.
    #[inline(always)]
    fn change(&self, tick: Tick) -> Option<&(f64, Details)> {
        let (changes, mut count) = (&*self.details.changes, self.details_so_far.get());
        let is_by_then = |change: &(f64, Details)| self.tick_of(change.0) <= tick.into();
        if changes.get(count).is_some_and(is_by_then)
            || !changes[..count].last().is_none_or(is_by_then)
        {
            count = changes.partition_point(is_by_then);
            self.details_so_far.set(count);
        }
        changes.get(count.saturating_sub(1))
    }

    /// Something of the details that are in force at a tick, as they were recorded. Their goal may have moved since.
    #[inline]
    pub fn detail<T>(&self, tick: Tick, of: impl FnOnce(&Details) -> Option<T>) -> Option<T> {
        of(&self.change(tick)?.1)
    }

    #[inline]
    pub fn radius(&self, tick: Tick) -> Option<f32> {
        let radius = self.detail(tick, |details| details.radius)?;
        Some((radius * self.placer.placement.scale).min(FARTHEST) as f32)
    }

    #[inline(always)]
    pub fn goal(&self, tick: Tick) -> Option<Vec2> {
        self.goal_with(tick, || 0.0).map(|goal| goal.plan.as_vec2())
    }

    /// A goal that has no height is given this one.
    #[inline]
    pub fn goal_with(&self, tick: Tick, height: impl FnOnce() -> f64) -> Option<Position> {
        let (since, details) = self.change(tick).filter(|change| change.1.goal.is_some())?;
        let is_by_then = |time| self.tick_of(time) <= tick.into();
        match self.details.goal_move(*since, self.goal_move.get() + 1, is_by_then) {
            Some((index, at)) => {
                self.goal_move.set(index);
                Some(self.placer.placement.goal_at(at, details, height))
            }
            None => self.placer.placement.goal(details, height),
        }
    }

    /// The goal that some details give at a tick.
    pub fn goal_in(&self, details: &Details, tick: f64) -> Option<Position> {
        self.placer.placement.goal(details, || self.at(tick).height)
    }

    #[inline]
    pub fn stopping_distance(&self, tick: Tick) -> Option<f32> {
        let distance = self.detail(tick, |details| details.stopping_distance)?;
        Some((distance * self.placer.placement.scale).min(FARTHEST) as f32)
    }

    /// Something of each of the details that are in force during its stay, with the tick that they start.
    pub fn changes<T>(&self, of: impl Fn(&Details, f64) -> T) -> Vec<(f64, T)> {
        let mut changes = Vec::new();
        self.details.for_each(self.track.span, |time, details| {
            changes.push((self.tick_of(time), of(details, self.tick_of(time))));
        });
        changes
    }

    /// The mean time from one sample to the next.
    pub fn interval(&self) -> f64 {
        ((self.span[1] - self.span[0]) / (self.samples.len() - 1).max(1) as f64).max(1.0)
    }
}

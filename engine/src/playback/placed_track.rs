//! A recorded track as it lies on the maze, in cells and ticks.

use glam::{DVec2, Vec2};

use crate::geometry::Position;
use crate::maze::Tick;
use crate::recording::track::Track;
use crate::recording::{Clock, Details, Items, Placement, RawSample, Recorded};

/// Far outside any maze, and near enough for cells to be counted from.
const FARTHEST: f64 = 1e6;

/// Samples are placed as they are read, so that no run needs a copy of them.
#[derive(Clone, Copy)]
pub(super) struct Placer {
    placement: Placement,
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
    samples: Items<'a, RawSample>,
    /// How far above the floor its game puts it. That is taken off its heights.
    pub lift: f64,
    /// The ticks of its first and last sample, which need not be whole.
    pub span: [f64; 2],
    pub first: Tick,
    pub last: Tick,
}

impl Placer {
    pub fn of(recorded: &Recorded) -> Self {
        Self { placement: recorded.placement, clock: recorded.clock() }
    }

    /// The first and last tick of a track.
    #[inline]
    pub fn ticks(&self, track: &Track) -> [Tick; 2] {
        track.span.map(|time| (self.clock.tick_of(time) + 0.5) as Tick)
    }

    #[inline]
    pub fn way<'a>(&'a self, track: &'a Track) -> PlacedTrack<'a> {
        let ([first, last], span) =
            (self.ticks(track), track.span.map(|at| self.clock.tick_of(at)));
        PlacedTrack {
            placer: self,
            track,
            samples: track.samples.read(),
            lift: 0.0,
            span,
            first,
            last,
        }
    }
}

impl PlacedTrack<'_> {
    #[inline]
    fn place(&self, sample: &RawSample) -> Sample {
        let (Position { plan, height }, limit) =
            (self.placer.placement.place(sample.at), DVec2::splat(FARTHEST));
        Sample {
            time: self.placer.clock.tick_of(sample.time),
            at: Position::new(plan.clamp(-limit, limit), height - self.lift),
        }
    }

    /// How many samples are at or before a tick.
    #[inline]
    fn count_until(&self, tick: f64) -> usize {
        let (samples, [first, last]) = (&*self.samples, self.span);
        let is_by_then = |sample: &RawSample| self.placer.clock.tick_of(sample.time) <= tick;
        if tick >= last {
            return samples.len();
        }
        // Nearly always they are evenly spaced.
        let guess = ((tick - first) / (last - first) * (samples.len() - 1) as f64 + 1e-6) as usize;
        match samples.get(guess..guess + 2) {
            Some([from, to]) if is_by_then(from) && !is_by_then(to) => guess + 1,
            _ => samples.partition_point(is_by_then),
        }
    }

    /// The samples after a tick.
    pub fn after(&self, tick: f64) -> impl Iterator<Item = Sample> + Clone {
        self.samples[self.count_until(tick)..].iter().map(|sample| self.place(sample))
    }

    /// On a straight line between two samples, and at an end beyond them.
    #[inline]
    pub fn at(&self, tick: f64) -> Position {
        let (samples, count) = (&*self.samples, self.count_until(tick));
        let from = self.place(&samples[count.saturating_sub(1)]);
        match samples.get(count).filter(|_| from.time < tick) {
            Some(to) => {
                let to = self.place(to);
                from.at.lerp(to.at, (tick - from.time) / (to.time - from.time))
            }
            None => from.at,
        }
    }

    /// On its last tick it is where it was last seen, even if that was a little later.
    #[inline]
    pub fn on_tick(&self, tick: Tick) -> Position {
        self.at(if tick < self.last { tick.into() } else { f64::INFINITY })
    }

    /// The same in plan.
    #[inline]
    pub fn position(&self, tick: Tick) -> Vec2 {
        self.on_tick(tick).plan.as_vec2()
    }

    /// Something of the details that are in force at a tick, as they were recorded.
    #[inline]
    pub fn detail<T>(&self, tick: Tick, of: impl FnOnce(&Details) -> Option<T>) -> Option<T> {
        let changes = self.track.details.read();
        let is_by_then = |time: f64| self.placer.clock.tick_of(time) <= tick.into();
        let count = changes.partition_point(|change| is_by_then(change.0));
        of(&changes.get(count.saturating_sub(1))?.1)
    }

    #[inline]
    pub fn radius(&self, tick: Tick) -> Option<f32> {
        let radius = self.detail(tick, |details| details.radius)?;
        Some((radius * self.placer.placement.scale).min(FARTHEST) as f32)
    }

    #[inline]
    pub fn goal(&self, tick: Tick) -> Option<Vec2> {
        self.detail(tick, |details| self.placer.placement.goal(details, || 0.0))
            .map(|goal| goal.plan.as_vec2())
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
        let (changes, [first, last]) = (self.track.details.read(), self.track.span);
        let [start, end] = [first, last].map(|time| changes.partition_point(|it| it.0 <= time));
        let placed = |(time, details): &(f64, Details)| {
            let tick = self.placer.clock.tick_of(*time);
            (tick, of(details, tick))
        };
        changes[start.saturating_sub(1)..end].iter().map(placed).collect()
    }

    /// The mean time from one sample to the next.
    pub fn interval(&self) -> f64 {
        ((self.span[1] - self.span[0]) / (self.samples.len() - 1).max(1) as f64).max(1.0)
    }

    /// The best speed that it keeps up over two spans of ticks in a row, which no jump passes for.
    /// It tries only those that start between two ticks.
    pub fn top_speed(&self, span: f64, [from, to]: [f64; 2]) -> f64 {
        let [first, last] = self.span;
        let span = span.min((last - first) / 2.0);
        let speed = |start: Sample| {
            let [middle, end] = [span, 2.0 * span].map(|ahead| self.at(start.time + ahead));
            start.at.distance(middle).min(middle.distance(end)) / span
        };
        let overall = self.at(first).distance(self.at(last)) / (last - first);
        let speeds = self.after(from).take_while(|start| start.time <= to).map(speed);
        speeds.chain([overall]).filter(|speed| speed.is_finite()).fold(0.0, f64::max)
    }

    /// Whether it goes a good way at about this speed all the time, as one that is slow by nature does.
    pub fn keeps_up(&self, speed: f64) -> bool {
        const FAR: f64 = 5.0;
        const STEADY: f64 = 0.8;
        let [first, last] = self.span;
        let places: [_; 17] =
            std::array::from_fn(|part| self.at(first + (last - first) * part as f64 / 16.0));
        let walked: f64 = places.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        walked >= FAR && walked >= STEADY * speed * (last - first)
    }
}

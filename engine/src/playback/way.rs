//! A recorded track as it lies on the maze, in cells and ticks.

use glam::{DVec2, Vec2};

use crate::{
    maze::Tick,
    recording::{
        Clock, Details, Items, Placement, Recorded, Sample,
        track::{
            Track, {self},
        },
    },
};

/// Far outside any maze, and near enough for cells to be counted from.
const FARTHEST: f64 = 1e6;

/// Samples are placed as they are read, so that no run needs a copy of them.
#[derive(Clone, Copy)]
pub(super) struct Placer {
    placement: Placement,
    clock: Clock,
}

pub(crate) struct Way<'a> {
    placer: &'a Placer,
    track: &'a Track,
    samples: Items<'a, Sample>,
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
    pub fn way<'a>(&'a self, track: &'a Track) -> Way<'a> {
        let ([first, last], span) =
            (self.ticks(track), track.span.map(|at| self.clock.tick_of(at)));
        Way { placer: self, track, samples: track.samples.read(), span, first, last }
    }

    #[inline]
    fn place(&self, sample: &Sample) -> Sample {
        let at = DVec2::from(self.placement.to_cells(sample.at.into()));
        let limit = DVec2::splat(FARTHEST);
        Sample { time: self.clock.tick_of(sample.time), at: at.clamp(-limit, limit) }
    }
}

impl Way<'_> {
    /// How many samples are at or before a tick.
    #[inline]
    fn count_until(&self, tick: f64) -> usize {
        let (samples, [first, last]) = (&*self.samples, self.span);
        let is_by_then = |sample: &Sample| self.placer.clock.tick_of(sample.time) <= tick;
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
        self.samples[self.count_until(tick)..].iter().map(|sample| self.placer.place(sample))
    }

    /// On a straight line between two samples, and at an end beyond them.
    #[inline]
    pub fn at(&self, tick: f64) -> DVec2 {
        let (samples, count) = (&*self.samples, self.count_until(tick));
        let from = self.placer.place(&samples[count.saturating_sub(1)]);
        match samples.get(count).filter(|_| from.time < tick) {
            Some(to) => track::between(from, self.placer.place(to), tick),
            None => from.at,
        }
    }

    /// On its last tick it is where it was last seen, even if that was a little later.
    #[inline]
    pub fn position(&self, tick: Tick) -> Vec2 {
        self.at(if tick < self.last { tick.into() } else { f64::INFINITY }).as_vec2()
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
        let goal = self.detail(tick, |details| details.goal)?;
        Some(DVec2::from(self.placer.placement.to_cells(goal)).as_vec2())
    }

    pub fn goal_in(&self, details: &Details) -> Option<DVec2> {
        Some(self.placer.placement.to_cells(details.goal?).into())
    }

    #[inline]
    pub fn stopping_distance(&self, tick: Tick) -> Option<f32> {
        let distance = self.detail(tick, |details| details.stopping_distance)?;
        Some((distance * self.placer.placement.scale).min(FARTHEST) as f32)
    }

    /// Something of each of the details that are in force during its stay, with the tick that they start.
    pub fn changes<T>(&self, of: impl Fn(&Details) -> T) -> Vec<(f64, T)> {
        let (changes, [first, last]) = (self.track.details.read(), self.track.span);
        let [start, end] = [first, last].map(|time| changes.partition_point(|it| it.0 <= time));
        let placed =
            |(time, details): &(f64, Details)| (self.placer.clock.tick_of(*time), of(details));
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

//! Finds the stretches of a track in which an agent keeps moving, and keeps coming back.

use glam::{DVec2, DVec3, Vec2};

use super::placed_track::{PlacedTrack, Sample};
use super::track_stats::ARRIVAL;
use crate::maze::Tick;

/// Lengths are in bodies, or in cells where those are larger. A smaller move is noise.
const LEAST_STEP: f64 = 0.06;
/// A longer beat than this is a patrol, and so is a wider circle.
const LONGEST_BEAT: f64 = 12.0;
const WIDEST_ORBIT: f64 = 12.0;
/// In lengths a second. Slower than this, an agent is shuffling along in a queue.
const LEAST_SPEED: f64 = 0.5;
const LEAST_SECONDS: f64 = 2.0;
const MOST_SECONDS: f64 = 60.0;
/// How often an agent must cover the length of its ground: twice there and back, or two laps.
const CROSSINGS: f64 = 3.9;
const CROSSINGS_OF_AN_ORBIT: f64 = 4.25;
/// The two halves of a loop cover the same ground, to within this share of its length.
const DRIFT: f64 = 0.25;
/// The area that a way encloses, over its length times its ground's: 0.18 for a circle, 0 for a line.
const ROUND: f64 = 0.078;
/// Between two turns, points are kept this many lengths apart.
const SPACING: f64 = 0.5;
/// One that stands for longer at the end of a beat may have something to do there.
const LONGEST_TURN_SECONDS: f64 = 0.7;
/// A loop has ended if no turn comes within this share of the time that it took to tell it.
const LONGEST_LEG: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopShape {
    /// To and fro within a body's length.
    Jitter,
    Pacing,
    Orbit,
}

/// A loop as it was known from some tick on. A later entry for the same loop takes its place.
#[derive(Clone, Copy)]
struct Loop {
    known_from: f64,
    /// From its first turn to its latest.
    span: [f64; 2],
    /// The most ticks to its next turn.
    leg: f64,
    /// `None` if the agent is only doing as it is told.
    shape: Option<LoopShape>,
}

/// What loops are measured by.
#[derive(Clone, Copy)]
pub(super) struct LoopScale {
    /// A body's width, or a cell.
    pub unit: f64,
    pub ticks_a_second: f64,
    /// In ticks.
    pub look_ahead: f64,
}

/// Takes a track's samples in order, and keeps only the points that a loop may yet include.
#[derive(Clone, Default)]
pub(super) struct LoopFinder {
    loops: Vec<Loop>,
    latest: Option<LoopPoint>,
    /// The direction of the step after the latest turn.
    heading: Option<DVec2>,
    /// The turns at which a loop may have begun, each with the ground covered since.
    starts: Vec<(LoopPoint, LoopBounds)>,
    points: Vec<LoopPoint>,
    last_loop: Option<Box<WholeLoop>>,
}

/// A sample that is a step from the one before.
#[derive(Clone, Copy)]
struct LoopPoint {
    sample: Sample,
    /// The length of the way up to it.
    walked: f64,
    /// Twice the area that a line from the origin has swept along that way.
    swept: f64,
}

#[derive(Clone, Copy)]
struct LoopBounds([DVec3; 2]);

/// Stretches that overlap, as one.
#[derive(Clone)]
struct WholeLoop {
    ends: [LoopPoint; 2],
    bounds: LoopBounds,
    first_goal: Option<Vec2>,
    /// How far the goal has been from that one, and how near the agent has come to it.
    goal_drift: f32,
    nearest_to_goal: f32,
    /// The longest single move of its goal, and the most ticks for which the agent has stood.
    goal_jump: f32,
    longest_stand: f64,
}

impl LoopFinder {
    /// `least_beat` gives a length that a beat may always have.
    #[inline]
    pub fn add(
        &mut self,
        sample: Sample,
        way: &PlacedTrack,
        scale: LoopScale,
        least_beat: impl FnOnce() -> f64,
    ) {
        let point = *self.latest.get_or_insert(LoopPoint { sample, walked: 0.0, swept: 0.0 });
        let (step, least) = (sample.at - point.sample.at, LEAST_STEP * scale.unit);
        if step.length_squared() < least * least {
            return;
        }
        let length = step.length();
        let swept = point.swept + point.sample.at.plan.perp_dot(step);
        self.latest = Some(LoopPoint { sample, walked: point.walked + length, swept });
        let is_turn = self.heading.is_none_or(|heading| step.dot(heading) < 0.1 * length);
        if is_turn {
            self.heading = Some(step / length);
        }
        let is_apart = |kept: &LoopPoint| point.walked - kept.walked >= SPACING * scale.unit;
        if is_turn || self.points.last().is_some_and(is_apart) {
            let longest = least_beat().max(LONGEST_BEAT * scale.unit);
            for stretch in self.pass(point, is_turn, longest, scale) {
                self.add_stretch(stretch, sample.time, way, scale);
            }
        }
    }

    /// No loop includes what has been added so far, unless it is known already.
    pub fn start_again(&mut self) {
        *self = Self { loops: std::mem::take(&mut self.loops), ..Self::default() };
    }

    /// Gives the stretches that a point shows to be loops.
    fn pass(
        &mut self,
        point: LoopPoint,
        is_turn: bool,
        longest_beat: f64,
        scale: LoopScale,
    ) -> Vec<([LoopPoint; 2], LoopBounds)> {
        let (Self { starts, points, .. }, mut found) = (self, Vec::new());
        points.push(point);
        let since = |points: &[LoopPoint], start: &LoopPoint| {
            points.partition_point(|point| point.walked < start.walked)
        };
        starts.retain_mut(|(start, bounds)| {
            *bounds = bounds.with(&point);
            let seconds = (point.sample.time - start.sample.time) / scale.ticks_a_second;
            if bounds.length() > longest_beat || seconds > MOST_SECONDS {
                return false;
            }
            let verdict = is_turn
                .then(|| is_loop(&points[since(points, start)..], *bounds, seconds, scale.unit))
                .flatten();
            found.extend((verdict == Some(true)).then_some(([*start, point], *bounds)));
            verdict.is_none()
        });
        // Trying every turn would cost a jittering track its square.
        let age = |start: Option<&(LoopPoint, LoopBounds)>| {
            start.map_or(0.0, |start| point.sample.time - start.0.sample.time)
        };
        if is_turn && 8.0 * age(starts.last()) >= age(starts.first()) {
            starts.push((point, LoopBounds::of(&[point])));
        }
        match starts.first() {
            Some((first, _)) => _ = points.drain(..since(points, first)),
            None => *points = Vec::new(),
        }
        found
    }

    fn add_stretch(
        &mut self,
        (ends, bounds): ([LoopPoint; 2], LoopBounds),
        now: f64,
        way: &PlacedTrack,
        scale: LoopScale,
    ) {
        let [first, last] = ends.map(|end| end.sample.time);
        let before = self.last_loop.take().filter(|whole| first <= whole.ends[1].sample.time);
        let mut whole = before.unwrap_or_else(|| WholeLoop::new(ends[0], bounds, way).into());
        whole.extend(ends[1], bounds, way, scale.unit);
        let (start, shape) = (whole.ends[0].sample.time, whole.shape(scale));
        self.last_loop = Some(whole);
        // An entry can grow in place only if no tick was judged to be past its end meanwhile.
        let goes_on = |known: &&mut Loop| {
            (known.span[0], known.shape) == (start, shape)
                && now <= known.span[1] + known.leg.max(scale.look_ahead)
        };
        match self.loops.last_mut().filter(goes_on) {
            Some(known) => known.span[1] = last,
            None => {
                let leg = LONGEST_LEG * (last - first);
                self.loops.push(Loop { known_from: now, span: [start, last], leg, shape });
            }
        }
    }

    /// The loop that a track is in at a tick, by what is known at `horizon`, and the tick on which it began.
    #[inline]
    pub fn at(
        &self,
        tick: f64,
        horizon: f64,
        way: &PlacedTrack,
        look_ahead: f64,
    ) -> Option<(LoopShape, f64)> {
        let has_begun = |known: &Loop| known.known_from <= horizon && known.span[0] <= tick;
        let Loop { span, leg, shape, .. } =
            *self.loops[..self.loops.partition_point(has_begun)].last()?;
        let lasts_to_the_end = way.span[1] <= horizon.min(span[1] + leg);
        let may_turn_again = tick <= span[1] + (leg - look_ahead).max(0.0);
        Some((shape?, span[0])).filter(|_| may_turn_again || lasts_to_the_end)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.loops) + size_of_val(&*self.starts) + size_of_val(&*self.points)
    }
}

/// Whether a way from one turn to another is a loop. It is `None` if it is too short to tell.
fn is_loop(way: &[LoopPoint], bounds: LoopBounds, seconds: f64, unit: f64) -> Option<bool> {
    let (start, length) = (way[0].walked, bounds.length());
    let walked = way[way.len() - 1].walked - start;
    if seconds < LEAST_SECONDS || walked < CROSSINGS * length {
        return None;
    }
    let middle = way.partition_point(|point| point.walked < start + walked / 2.0);
    let [a, b] = [&way[..=middle], &way[middle..]].map(LoopBounds::of);
    let drift = (a.0[0] - b.0[0]).abs().max((a.0[1] - b.0[1]).abs()).max_element();
    // Jitter that is random has no ground to keep to.
    let keeps_its_ground = drift <= DRIFT * length.max(unit);
    (keeps_its_ground || walked >= 2.0 * CROSSINGS * length)
        .then_some(keeps_its_ground && walked >= LEAST_SPEED * unit * seconds)
}

impl LoopBounds {
    fn of(points: &[LoopPoint]) -> Self {
        points.iter().fold(Self([DVec3::MAX, DVec3::MIN]), |bounds, point| bounds.with(point))
    }

    fn with(self, point: &LoopPoint) -> Self {
        // With the height, a spiral stair is no loop.
        let at = point.sample.at.plan.extend(point.sample.at.height);
        self.union(Self([at; 2]))
    }

    fn union(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].max(other.0[1])])
    }

    /// The diagonal, which is the same however a line or a circle is turned.
    fn length(self) -> f64 {
        self.0[0].distance(self.0[1])
    }
}

impl WholeLoop {
    fn new(start: LoopPoint, bounds: LoopBounds, way: &PlacedTrack) -> Self {
        let first_goal = way.goal(start.sample.time as Tick);
        Self {
            ends: [start; 2],
            bounds,
            first_goal,
            goal_drift: 0.0,
            nearest_to_goal: f32::MAX,
            goal_jump: 0.0,
            longest_stand: 0.0,
        }
    }

    fn extend(&mut self, end: LoopPoint, bounds: LoopBounds, way: &PlacedTrack, unit: f64) {
        let (mut moved, mut last_goal) = (self.ends[1].sample, None);
        for sample in
            way.after(moved.time.next_down()).take_while(|sample| sample.time <= end.sample.time)
        {
            self.longest_stand = self.longest_stand.max(sample.time - moved.time);
            if sample.at.distance(moved.at) >= LEAST_STEP * unit {
                moved = sample;
            }
            let Some(goal) = way.goal(sample.time as Tick) else { continue };
            self.goal_jump =
                self.goal_jump.max(last_goal.replace(goal).map_or(0.0, |last| goal.distance(last)));
            let drift = self.first_goal.map_or(f32::MAX, |first| first.distance(goal));
            self.goal_drift = self.goal_drift.max(drift);
            self.nearest_to_goal =
                self.nearest_to_goal.min(sample.at.plan.as_vec2().distance(goal));
        }
        (self.ends[1], self.bounds) = (end, self.bounds.union(bounds));
    }

    fn shape(&self, scale: LoopScale) -> Option<LoopShape> {
        let unit = scale.unit;
        let ([first, last], length) = (self.ends, self.bounds.length());
        let closing = last.sample.at.plan.perp_dot(first.sample.at.plan);
        let area = (last.swept - first.swept + closing).abs() / 2.0;
        let walked = last.walked - first.walked;
        let shape = if area >= ROUND * walked * length {
            (length <= WIDEST_ORBIT * unit && walked >= CROSSINGS_OF_AN_ORBIT * length)
                .then_some(LoopShape::Orbit)
        } else {
            Some(if length <= 1.5 * unit { LoopShape::Jitter } else { LoopShape::Pacing })
        };
        shape.filter(|&shape| {
            !self.is_as_told(shape, unit as f32)
                || self.never_gets_there(shape, scale.ticks_a_second)
        })
    }

    /// Whether it paces without a stop, through a goal that it overshoots or between two that it never comes near.
    fn never_gets_there(&self, shape: LoopShape, ticks_a_second: f64) -> bool {
        let ([low, high], length) =
            (self.bounds.0.map(|corner| corner.truncate()), self.bounds.length());
        let is_in_middle =
            |goal: Vec2| goal.as_dvec2().distance(low.midpoint(high)) <= length / 4.0;
        let overshoots = self.goal_drift == 0.0 && self.first_goal.is_some_and(is_in_middle);
        let is_torn = f64::from(self.goal_jump) > 2.0 * length
            && f64::from(self.nearest_to_goal) > length / 2.0;
        shape == LoopShape::Pacing
            && self.longest_stand < LONGEST_TURN_SECONDS * ticks_a_second
            && (overshoots || is_torn)
    }

    /// An agent that comes to its goal in a loop, or follows it round, is doing as it is told. So a patrol
    /// is no loop, unless it only circles a goal that stays the same.
    fn is_as_told(&self, shape: LoopShape, unit: f32) -> bool {
        let reach = unit * if self.goal_drift == 0.0 { ARRIVAL / 2.0 } else { ARRIVAL };
        shape != LoopShape::Jitter && self.goal_drift > unit || self.nearest_to_goal <= reach
    }
}

//! Finds the stretches of a track in which an agent keeps moving, and keeps coming back.

use glam::DVec3;

use crate::playback::Sample;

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
/// Points that have been passed are dropped once there are so many.
const MOST_PASSED: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopShape {
    /// To and fro within a body's length.
    Jitter,
    Pacing,
    Orbit,
}

/// From one tick to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Loop {
    pub span: [f64; 2],
    pub shape: LoopShape,
}

/// A sample that is a step from the one before.
#[derive(Clone, Copy)]
struct LoopPoint {
    sample: Sample,
    /// The length of the way up to it.
    walked: f64,
    /// Whether the way has turned by about a right angle since the last such point.
    is_turn: bool,
}

#[derive(Clone, Copy)]
struct LoopBounds([DVec3; 2]);

impl LoopBounds {
    fn of(points: &[LoopPoint]) -> Self {
        points.iter().fold(Self([DVec3::MAX, DVec3::MIN]), |bounds, point| bounds.with(point))
    }

    fn with(self, point: &LoopPoint) -> Self {
        // With the height, a spiral stair is no loop.
        let at = point.sample.at.plan.extend(point.sample.at.height);
        Self([self.0[0].min(at), self.0[1].max(at)])
    }

    /// The diagonal, which is the same however a line or a circle is turned.
    fn length(self) -> f64 {
        self.0[0].distance(self.0[1])
    }
}

/// `unit` is a body's width or a cell, and the samples' times are ticks. A beat may always be as long
/// as `least_beat`.
pub(super) fn find(
    samples: impl Iterator<Item = Sample>,
    [unit, least_beat]: [f64; 2],
    ticks_a_second: f64,
) -> Vec<Loop> {
    let (mut steps, mut points) = (steps(samples, LEAST_STEP * unit), Vec::<LoopPoint>::new());
    let (mut loops, mut open, mut start) = (Vec::new(), None::<[usize; 2]>, 0);
    let shaped = |points: &[LoopPoint], [first, last]: [usize; 2]| {
        let span = [first, last].map(|index| points[index].sample.time);
        Some(Loop { span, shape: shape(&points[first..=last], unit)? })
    };
    loop {
        if let Some(stretch) = open.take_if(|stretch| stretch[1] < start) {
            loops.extend(shaped(&points, stretch));
        }
        // Only the points that a loop may yet include are kept.
        if open.is_none() && start > MOST_PASSED {
            points.drain(..std::mem::take(&mut start));
        }
        if start == points.len() {
            let Some(point) = steps.next() else { break };
            points.push(point);
        }
        if !points[start].is_turn {
            start += 1;
            continue;
        }
        let (first, horizon) =
            (start, points[start].sample.time + (MOST_SECONDS + 1.0) * ticks_a_second);
        while points[points.len() - 1].sample.time <= horizon
            && let Some(point) = steps.next()
        {
            points.push(point);
        }
        let (last, is_loop) = stretch_from(&points, first, [unit, least_beat], ticks_a_second);
        if is_loop {
            open = Some(open.map_or([first, last], |[from, to]| [from, to.max(last)]));
        }
        // Trying every turn would cost a jittering track its square.
        start = first + 1 + (last - first) / 8;
    }
    loops.extend(open.and_then(|stretch| shaped(&points, stretch)));
    loops
}

fn steps(mut samples: impl Iterator<Item = Sample>, least: f64) -> impl Iterator<Item = LoopPoint> {
    let mut latest = samples.next().map(|sample| LoopPoint { sample, walked: 0.0, is_turn: false });
    let mut heading = None;
    std::iter::from_fn(move || {
        let point = latest.take()?;
        let with_step = |sample: Sample| (sample, sample.at - point.sample.at);
        let Some((sample, step)) = samples
            .by_ref()
            .map(with_step)
            .find(|it| it.1.length_squared() > 0.99 * least * least && it.1.length() >= least)
        else {
            // So that a loop can last until the track ends.
            return Some(LoopPoint { is_turn: true, ..point });
        };
        let direction = step.normalize();
        let is_turn = heading.is_none_or(|heading| direction.dot(heading) < 0.1);
        if is_turn {
            heading = Some(direction);
        }
        latest = Some(LoopPoint { sample, walked: point.walked + step.length(), is_turn: false });
        Some(LoopPoint { is_turn, ..point })
    })
}

/// How far on from a turn the way must be followed to tell whether it is a loop, and whether it is.
fn stretch_from(
    points: &[LoopPoint],
    first: usize,
    [unit, least_beat]: [f64; 2],
    ticks_a_second: f64,
) -> (usize, bool) {
    let (start, mut bounds) = (points[first], LoopBounds::of(&points[first..=first]));
    for (last, point) in points.iter().enumerate().skip(first + 1) {
        bounds = bounds.with(point);
        let seconds = (point.sample.time - start.sample.time) / ticks_a_second;
        let walked = point.walked - start.walked;
        if bounds.length() > least_beat.max(LONGEST_BEAT * unit) || seconds > MOST_SECONDS {
            return (last, false);
        } else if point.is_turn && seconds >= LEAST_SECONDS && walked >= CROSSINGS * bounds.length()
        {
            let way = &points[first..=last];
            let middle = way.partition_point(|point| point.walked < start.walked + walked / 2.0);
            let [a, b] = [&way[..=middle], &way[middle..]].map(LoopBounds::of);
            let drift = (a.0[0] - b.0[0]).abs().max((a.0[1] - b.0[1]).abs()).max_element();
            let is_brisk = walked >= LEAST_SPEED * unit * seconds;
            // Jitter that is random has no ground to keep to.
            let keeps_its_ground = drift <= DRIFT * bounds.length().max(unit);
            if keeps_its_ground || walked >= 2.0 * CROSSINGS * bounds.length() {
                return (last, is_brisk && keeps_its_ground);
            }
        }
    }
    (points.len() - 1, false)
}

fn shape(way: &[LoopPoint], unit: f64) -> Option<LoopShape> {
    let (origin, length) = (way[0].sample.at, LoopBounds::of(way).length());
    let walked = way[way.len() - 1].walked - way[0].walked;
    let swept =
        |pair: &[LoopPoint]| (pair[0].sample.at - origin).perp_dot(pair[1].sample.at - origin);
    let area = way.windows(2).map(swept).sum::<f64>().abs() / 2.0;
    if area >= ROUND * walked * length {
        let is_orbit = length <= WIDEST_ORBIT * unit && walked >= CROSSINGS_OF_AN_ORBIT * length;
        is_orbit.then_some(LoopShape::Orbit)
    } else {
        Some(if length <= 1.5 * unit { LoopShape::Jitter } else { LoopShape::Pacing })
    }
}

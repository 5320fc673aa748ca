//! One recorded agent, measured by its own body and speed. Times are ticks, and lengths cells.

use glam::{DVec2, Vec2};

use super::thresholds::THRESHOLDS;
use crate::geometry::Position;
use crate::ground::Ground;
use crate::maze::{Number, Tick};
use crate::playback::{HEADROOM, PlacedTrack, RecordingPlayback, Sample, TrackStats};
use crate::recording::Activity;

pub(super) struct TrackedAgent<'a> {
    pub playback: &'a RecordingPlayback,
    pub index: u32,
    pub way: PlacedTrack<'a>,
    pub stats: &'a TrackStats,
    pub radius: f64,
    pub is_radius_known: bool,
    /// The unit of its lengths.
    pub width: f64,
    pub speed: f64,
    /// The ticks in a second.
    pub second: f64,
}

impl<'a> TrackedAgent<'a> {
    pub fn new(playback: &'a RecordingPlayback, index: u32) -> Self {
        let (way, crowd) = (playback.way(index), playback.recording_stats.crowd);
        let stats = &playback.recording_stats.track_stats[index as usize];
        let stated = way.radius(way.last).filter(|&radius| radius > 0.0);
        let radius = f64::from(stated.unwrap_or(crowd.body / 2.0));
        let (own, second) = (stats.speed.latest, crowd.ticks_a_second);
        let speed = f64::from(own.normal(crowd.usual_speed));
        let stride = own.top.min(speed) * second * THRESHOLDS.least_body_seconds;
        let is_chosen = playback.maze.settings().chosen(Number::Radius).is_some();
        let (width, is_radius_known) = ((2.0 * radius).max(stride), stated.is_some() || is_chosen);
        let width = width.max(0.01);
        Self { playback, index, way, stats, radius, is_radius_known, width, speed, second }
    }

    pub fn at(&self, tick: f64) -> Position {
        self.way.at(tick)
    }

    pub fn goal_at(&self, tick: f64) -> Option<Position> {
        self.way.goal_with(tick as Tick, || self.at(tick).height)
    }

    pub fn has_goal_heights(&self, tick: f64) -> bool {
        self.way.detail(tick as Tick, |details| details.goal_z).is_some()
    }

    /// About how tall it is.
    pub fn headroom(&self) -> f64 {
        HEADROOM * self.width
    }

    /// Whether a person steers it.
    pub fn is_player(&self) -> bool {
        self.playback.recording_stats.intents.activity_at(&self.way, self.way.last)
            == Some(Activity::Plays)
    }

    /// How far above it a goal nearby is, if that is on another floor. It is negative below.
    pub fn rise_to(&self, goal: Position, tick: f64) -> Option<f64> {
        let (here, ground) = (self.at(tick), self.playback.grounds().at(tick));
        let is_level = |rise: f64| {
            rise.abs()
                <= THRESHOLDS.same_floor * self.headroom()
                    + THRESHOLDS.stair_slope * here.distance(goal)
        };
        if is_level(goal.height - here.height) {
            return None;
        }
        // Games give goals at their middles, and some at a height of 0 wherever the floor is.
        let height = match ground.spot(goal) {
            Some(spot)
                if goal.height - spot.at.height <= THRESHOLDS.goal_lift * self.headroom() =>
            {
                spot.at.height
            }
            None if goal.height == 0.0 => return None,
            _ => goal.height,
        };
        Some(height - here.height).filter(|&rise| !is_level(rise))
    }

    /// Points on the sheets, as they are drawn.
    pub fn drawn(&self, points: impl IntoIterator<Item = Position>) -> Vec<Vec2> {
        points.into_iter().map(|point| self.on_sheet(point)).collect()
    }

    pub fn on_sheet(&self, point: Position) -> Vec2 {
        self.playback.maze.on_sheet(point).as_vec2()
    }

    /// Its mean speed from one tick to another, as a share of its normal speed.
    pub fn pace(&self, [from, to]: [f64; 2]) -> f64 {
        self.at(from).distance(self.at(to)) / ((to - from) * self.speed)
    }

    /// Whether it goes much faster than it can walk at some time, as when it is thrown or dashes.
    pub fn has_burst(&self, [from, to]: [f64; 2]) -> bool {
        let step = (2.0 * THRESHOLDS.jolt_seconds * self.second).max(self.way.interval());
        let mut starts =
            (0..).map(|steps| from + f64::from(steps) * step / 2.0).take_while(|&tick| tick < to);
        starts.any(|tick| self.pace([tick, tick + step]) >= THRESHOLDS.burst)
    }

    /// Its samples from one tick to another, with both ends.
    pub fn samples(&self, [from, to]: [f64; 2]) -> impl Iterator<Item = Sample> + Clone {
        let [first, last] = [from, to].map(|time| Sample { time, at: self.at(time) });
        let between = self.way.after(from).take_while(move |sample| sample.time < to);
        [first].into_iter().chain(between).chain([last])
    }

    /// Points on its way that are each `spacing` from the one before, and then its end.
    pub fn points(&self, span: [f64; 2], spacing: f64) -> Vec<Sample> {
        let mut before = Sample { time: span[0], at: self.at(span[0]) };
        let (mut points, mut last) = (vec![before], before.at);
        let mut fill_in = |from: Sample, to: Sample, last: &mut Position| {
            // A jump is not filled in.
            let pieces = (from.at.distance(to.at) / spacing * 4.0).clamp(1.0, 256.0).ceil();
            for share in (1..=pieces as u32).map(|piece| f64::from(piece) / pieces) {
                let at = from.at.lerp(to.at, share);
                if at.distance(*last) >= spacing {
                    points.push(Sample { time: from.time + (to.time - from.time) * share, at });
                    *last = at;
                }
            }
        };
        let mut go_to = |sample: Sample| {
            let is_near =
                |at: Position| at.plan.distance_squared(last.plan) < 0.99 * spacing * spacing;
            if !(is_near(sample.at) && is_near(before.at)) {
                fill_in(before, sample, &mut last);
            }
            before = sample;
        };
        self.way.for_each_in(self.way.indices_between(span), &mut go_to);
        go_to(Sample { time: span[1], at: self.at(span[1]) });
        points.push(before);
        points
    }

    /// The way that it last went before a tick, unless it has gone nowhere since another.
    pub fn heading(&self, [since, tick]: [f64; 2]) -> Option<DVec2> {
        let (here, step) = (self.at(tick), 0.25 * self.width / self.speed);
        let earlier = (1..200).map(|steps| (tick - f64::from(steps) * step).max(since));
        let mut ways = earlier.map(|tick| here - self.at(tick));
        ways.find(|way| way.length() >= self.width).map(DVec2::normalize)
    }

    /// How near its goal it must be to have arrived.
    pub fn reach(&self, tick: f64) -> f64 {
        let stated = self.way.stopping_distance(tick as Tick);
        stated.map_or(THRESHOLDS.arrival * self.width, |distance| f64::from(distance) + self.width)
    }

    /// A goal behind a wall is not reached from this side, and one inside a building is from any.
    pub fn is_at(&self, goal: Position, tick: f64, ground: &Ground) -> bool {
        let (here, reach) = (self.at(tick), self.reach(tick));
        let distance = here.distance(goal);
        if distance > 2.0 * reach || self.rise_to(goal, tick).is_some() {
            return false;
        }
        if distance <= reach && (distance <= self.width || ground.is_clear([here, goal])) {
            return true;
        }
        let depth = ground.clearance(goal);
        depth <= reach && distance <= reach + depth && ground.is_in_wall(goal)
    }

    /// Whether it is at the side of the building, or other wall, that a goal is the middle of.
    pub fn is_at_side_of(&self, goal: Position, tick: f64, ground: &Ground) -> bool {
        let (here, reach) = (self.at(tick), self.reach(tick));
        let farthest = THRESHOLDS.range_seconds * self.second * self.speed;
        let is_its_face = |face: Position| {
            let inside = face + (goal - face).normalize_or_zero() * self.width / 4.0;
            ground.is_in_wall(inside) && ground.is_clear([inside, goal])
        };
        ground.relief().is_none()
            && here.distance(goal) <= farthest
            && ground.is_in_wall(goal)
            && ground.walls_round(here).take_while(|it| it.distance(here) <= reach).any(is_its_face)
    }

    pub fn is_looping(&self, tick: f64) -> bool {
        self.loop_start(tick).is_some()
    }

    /// The tick on which the loop began that it is in at another.
    pub fn loop_start(&self, tick: f64) -> Option<f64> {
        let crowd = &self.playback.recording_stats.crowd;
        Some(self.stats.loop_at([tick.floor(), f64::INFINITY], &self.way, crowd)?.1)
    }
}

pub(super) fn length(points: impl IntoIterator<Item = Position>) -> f64 {
    let points = Vec::from_iter(points);
    points.windows(2).map(|step| step[0].distance(step[1])).sum()
}

/// A line through corners, as points that are at most `spacing` apart.
pub(super) fn filled_in(corners: &[Position], spacing: f64) -> Vec<Position> {
    let between = corners.windows(2).flat_map(|leg| {
        let steps = (leg[0].distance(leg[1]) / spacing).ceil();
        (0..steps as u32).map(move |step| leg[0].lerp(leg[1], f64::from(step) / steps))
    });
    between.chain(corners.last().copied()).collect()
}

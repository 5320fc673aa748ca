//! What each narrow door costs, from the hold-ups that end when an agent gets through it. The jam
//! finder looks at one moment at a time, and loses sight of a few agents who mill about before a door.

use std::collections::{BTreeSet, HashSet};

use super::TripContext;
use super::doors::{self, FOLLOWED};
use super::review::tracks_of;
use super::stages::TripStage;
use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use crate::diagnosis::{Cause, Evidence, Found, Jam, JamKind};
use crate::geometry::{Cell, Rect};
use crate::ground::Opening;
use crate::maze::Tick;
use crate::playback::{Intent, RecordingPlayback, Sample};

/// One agent's wait before a door.
#[derive(Clone, Copy)]
struct HoldUp {
    track: u32,
    span: [f64; 2],
    ticks_lost: f64,
}

pub(super) struct DoorQueue {
    door: Opening,
    hold_ups: Vec<HoldUp>,
}

/// A trip's points, a body apart, and the steps between them that are slow.
struct SlowSteps {
    track: u32,
    points: Vec<Sample>,
    slow: Vec<usize>,
}

pub(super) fn of(stages: &[Vec<TripStage>], context: &TripContext) -> Vec<DoorQueue> {
    let can_queue = context.grounds.has_shapes() && !context.playback.allows_overlap();
    let tracks = (0..).zip(stages).filter(|_| can_queue);
    let trips = tracks.flat_map(|(track, own)| own.iter().map(move |stage| (track, stage)));
    let trips = Vec::from_iter(trips.filter(|(_, stage)| stage.is_trip()));
    let slow_steps = |&(track, trip): &(u32, &TripStage)| SlowSteps::of(track, trip, context);
    let mut queues = Vec::new();
    for steps in context.map_in_order(&trips, slow_steps).flatten() {
        add_hold_ups(steps, context, &mut queues);
    }
    queues
}

impl SlowSteps {
    fn of(track: u32, trip: &TripStage, context: &TripContext) -> Option<Self> {
        let walker =
            Some(TrackedAgent::new(context.playback, track)).filter(|it| !it.is_player())?;
        let points = walker.points(trip.span, walker.width);
        let is_slow = |&step: &usize| {
            (points[step + 1].time - points[step].time) * walker.speed * THRESHOLDS.queueing_pace
                > walker.width
                && walker.goal_at(points[step].time).is_none_or(|goal| {
                    !trip.goal_moves
                        || goal.distance(points[step].at) > walker.reach(points[step].time)
                })
        };
        // With no goal, one that has not yet set off may be standing by choice.
        let first = usize::from(trip.intent == Intent::Unknown);
        let slow = Vec::from_iter((first..points.len() - 1).filter(is_slow));
        (!slow.is_empty()).then_some(Self { track, points, slow })
    }
}

fn add_hold_ups(
    SlowSteps { track, points, slow }: SlowSteps,
    context: &TripContext,
    queues: &mut Vec<DoorQueue>,
) {
    let walker = &TrackedAgent::new(context.playback, track);
    let slack = THRESHOLDS.queue_gap as usize;
    for steps in slow.chunk_by(|a, b| b - a <= slack) {
        let (mut first, last) = (steps[0], steps[steps.len() - 1] + 1);
        // It may go from one queue straight into the next.
        while first < last {
            let (before, after) = (first.saturating_sub(slack), points.len().min(last + slack + 1));
            let span = [before, after - 1].map(|index| points[index].time);
            let (start, loses) = (points[first], |from: Sample, to: Sample| {
                to.time - from.time - from.at.distance(to.at) / walker.speed
            });
            let is_worth_a_look = loses(start, points[last])
                >= THRESHOLDS.least_wait_seconds * walker.second
                && context.has_company(walker, start.time.midpoint(points[last].time));
            let found = is_worth_a_look
                .then(|| next_door(walker, span, start.time, context, queues))
                .flatten();
            let Some((queue, through)) = found else { break };
            let ticks_lost = loses(start, through);
            if ticks_lost >= THRESHOLDS.least_wait_seconds * walker.second {
                queues[queue].hold_ups.push(HoldUp {
                    track: walker.index,
                    span: [start.time, through.time],
                    ticks_lost,
                });
            }
            first = steps
                .iter()
                .copied()
                .find(|&step| points[step].time > through.time)
                .unwrap_or(last);
        }
    }
}

/// The first narrow door that an agent passes after a tick, and when it does.
fn next_door(
    walker: &TrackedAgent,
    span: [f64; 2],
    since: f64,
    context: &TripContext,
    queues: &mut Vec<DoorQueue>,
) -> Option<(usize, Sample)> {
    let way = walker.points(span, walker.width / 2.0);
    let ground = context.grounds.at(since);
    let inset = if ground.is_inset { walker.width } else { 0.0 };
    let passing = |door: Opening| {
        let mut steps = way.windows(2).filter(|step| step[1].time >= since);
        steps
            .find(|step| door.widened(inset).is_passed_by([step[0].at, step[1].at]))
            .map(|step| step[1])
    };
    let known =
        queues.iter().enumerate().filter_map(|(index, queue)| Some((index, passing(queue.door)?)));
    known.min_by(|a, b| a.1.time.total_cmp(&b.1.time)).or_else(|| {
        let places = Vec::from_iter(way.iter().map(|point| point.at));
        let door =
            ground.door_on(&places, THRESHOLDS.narrow_door * walker.width - inset, walker.width)?;
        let through = passing(door)?;
        queues.push(DoorQueue { door, hold_ups: Vec::new() });
        Some((queues.len() - 1, through))
    })
}

impl DoorQueue {
    /// As far as it has gone by a tick, if it is a queue by then.
    pub fn found(&self, playback: &RecordingPlayback, tick: Tick) -> Option<Found> {
        let now = f64::from(tick);
        let begun = Vec::from_iter(self.hold_ups.iter().filter(|hold_up| hold_up.span[0] < now));
        let so_far = |HoldUp { span: [from, to], ticks_lost, .. }: &&HoldUp| {
            ticks_lost * ((now - from) / (to - from)).min(1.0)
        };
        let ticks_lost: f64 = begun.iter().map(so_far).sum();
        let mut changes = Vec::from_iter(
            begun.iter().flat_map(|hold_up| [(hold_up.span[0], 1), (hold_up.span[1], -1)]),
        );
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let sizes = changes.iter().scan(0, |size: &mut i32, &(time, change)| {
            *size += change;
            Some((*size, time))
        });
        let (most_at_once, peak) = sizes.max_by_key(|size| size.0)?;
        let tracks = BTreeSet::from_iter(begun.iter().map(|hold_up| hold_up.track));
        if most_at_once < 2
            || tracks.len() < 3
            || ticks_lost
                < THRESHOLDS.lasting_seconds * playback.recording_stats.crowd.ticks_a_second
        {
            return None;
        }
        let [start_tick, peak_tick, end_tick] = [changes[0].0, peak, changes[changes.len() - 1].0]
            .map(|time| (time.round() as Tick).min(tick));
        let at = playback.maze.on_sheet(self.door.middle()).as_vec2();
        let mut jam = Jam {
            kind: JamKind::Queue,
            cause: Cause::Crowd,
            evidence: Evidence::None,
            sketch: None,
            is_possible: false,
            times: 1,
            cell: Cell::containing(at),
            at,
            height: playback.has_height().then_some(0.0),
            start_tick,
            end_tick,
            peak_tick,
            agents: tracks.len() as u32,
            ticks_lost: ticks_lost.round() as u64,
            most_at_once: most_at_once as u32,
            agent: None,
            area: Rect::new(Cell::containing(at), 1, 1),
            flow: None,
            idle_way: None,
        };
        doors::name_after(self.door, &mut jam, playback);
        let agents = HashSet::from_iter(
            tracks.iter().map(|&track| playback.recording_stats.track_stats[track as usize].id),
        );
        Some(Found { jam, agents })
    }

    /// Whether most of the agents of one of the jam finder's queues were waiting there for this door.
    fn accounts_for(&self, Found { jam, agents }: &Found, playback: &RecordingPlayback) -> bool {
        let (place, when) =
            (jam.position_in(&playback.maze), [jam.start_tick, jam.end_tick].map(f64::from));
        let tracks = tracks_of(agents, playback);
        let waited_there = |&&track: &&u32| {
            let walker = TrackedAgent::new(playback, track);
            let own = self.hold_ups.iter().filter(|own| {
                own.track == track && own.span[0] <= when[1] && when[0] <= own.span[1]
            });
            own.flat_map(|own| walker.points(own.span, walker.width))
                .any(|point| point.at.separation(place) <= THRESHOLDS.one_place * walker.width)
        };
        let followed = tracks.iter().step_by(tracks.len().div_ceil(FOLLOWED).max(1));
        let is_elsewhere = matches!(
            jam.cause,
            Cause::Exit { .. }
                | Cause::Spawner
                | Cause::Link
                | Cause::Zone
                | Cause::Barricade
                | Cause::Checkpoint
        );
        let is_this_door = matches!(jam.cause, Cause::Door { .. })
            && place.distance_in_space(self.door.middle())
                <= self.door.width().max(2.0 * f64::from(playback.recording_stats.crowd.body));
        jam.kind == JamKind::Queue
            && !is_elsewhere
            && (is_this_door
                || 2 * followed.clone().filter(waited_there).count() > followed.count())
    }

    /// Puts its own finding in place of the jam finder's views of the same queue.
    pub fn take_over(&self, mut own: Found, jams: &mut Vec<Found>, playback: &RecordingPlayback) {
        let mut ticks_lost = 0;
        for Found { jam, agents } in jams.extract_if(.., |found| self.accounts_for(found, playback))
        {
            ticks_lost += jam.ticks_lost;
            own.agents.extend(agents);
            own.jam.start_tick = own.jam.start_tick.min(jam.start_tick);
            own.jam.end_tick = own.jam.end_tick.max(jam.end_tick);
            own.jam.area = own.jam.area.union(jam.area);
            own.jam.flow = own.jam.flow.or(jam.flow);
            own.jam.idle_way = own.jam.idle_way.or(jam.idle_way);
            if jam.most_at_once > own.jam.most_at_once {
                (own.jam.most_at_once, own.jam.peak_tick) = (jam.most_at_once, jam.peak_tick);
            }
        }
        own.jam.agents = own.agents.len() as u32;
        own.jam.ticks_lost = own.jam.ticks_lost.max(ticks_lost);
        jams.push(own);
    }
}

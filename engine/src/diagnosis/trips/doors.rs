//! The door or stair that a queue waits for. A game's own shapes show one better than the cells that
//! they cover.

use glam::DVec2;

use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use crate::diagnosis::ranking::Found;
use crate::diagnosis::{Cause, Evidence, Jam};
use crate::geometry::{Cell, Position};
use crate::ground::{Ground, Opening};
use crate::jam_kind::JamKind;
use crate::playback::{RecordingPlayback, Sample};

/// So many of a queue's agents are followed to see which door they pass.
pub(super) const FOLLOWED: usize = 9;
/// Their ways are sampled this many times in a body width.
const STEPS_A_WIDTH: f64 = 2.0;
/// A passage is followed back to its mouth for this many body widths at most.
const LONGEST_PASSAGE: f64 = 40.0;

/// Names a jam after the door that most of its agents wait for, and says whether there is one.
pub(super) fn blame(jam: &mut Jam, tracks: &[u32], playback: &RecordingPlayback) -> bool {
    if !playback.grounds().has_shapes() || matches!(jam.cause, Cause::Exit { .. } | Cause::Spawner)
    {
        return false;
    }
    let (ground, at) =
        (playback.grounds().at(jam.peak_tick.into()), jam.position_in(&playback.maze));
    let followed = tracks.iter().step_by(tracks.len().div_ceil(FOLLOWED).max(1));
    let ways =
        Vec::from_iter(followed.filter_map(|&track| {
            way_through(&TrackedAgent::new(playback, track), jam, at, ground)
        }));
    let doors = Vec::from_iter(ways.iter().filter_map(|(way, width)| {
        ground.door_on(way, THRESHOLDS.widest_door * width / 2.0, *width)
    }));
    let body = f64::from(playback.recording_stats.crowd.body);
    let inset = if ground.is_inset { body } else { 0.0 };
    let users = |door: &&Opening| {
        doors
            .iter()
            .filter(|it| it.middle().distance_in_space(door.middle()) <= door.width() + inset)
            .count()
    };
    let Some(door) = doors.iter().max_by_key(users).filter(|door| 2 * users(door) > ways.len())
    else {
        if matches!(jam.cause, Cause::Door { width } if f64::from(width) > THRESHOLDS.widest_door * body)
        {
            jam.cause = Cause::Crowd;
        }
        return false;
    };
    name_after(*door, jam, playback);
    true
}

pub(super) fn name_after(door: Opening, jam: &mut Jam, playback: &RecordingPlayback) {
    let ground = playback.grounds().at(jam.peak_tick.into());
    jam.cause = Cause::Door { width: (door.width().round() as u32).max(1) };
    jam.evidence = Evidence::Span { width: door.width() as f32 };
    jam.at = playback.maze.on_sheet(door.middle()).as_vec2();
    jam.height = jam.height.and(Some(door.middle().height as f32));
    // A door's mouth may lie between two cells, and its cell is the one between the posts.
    let along = (door.0[1] - door.0[0]).normalize_or_zero().perp() * 0.1;
    let room = |side: &Position| ground.clearance(*side);
    let inside = [door.middle() + along, door.middle() + -along]
        .into_iter()
        .min_by(|a, b| room(a).total_cmp(&room(b)));
    jam.cell = Cell::containing(playback.maze.on_sheet(inside.unwrap_or(door.middle())).as_vec2());
    jam.agent = None;
}

/// The part of an agent's way on which a door could be why it waited at a place, and its own width. That
/// reaches on for as long as it keeps waiting, and back to the mouth of any passage that it has just left.
fn way_through(
    walker: &TrackedAgent,
    jam: &Jam,
    at: Position,
    ground: &Ground,
) -> Option<(Vec<Position>, f64)> {
    let slack = THRESHOLDS.lasting_seconds * walker.second;
    let span = [f64::from(jam.start_tick) - slack, f64::from(jam.end_tick) + slack];
    let points = walker.points(
        [span[0].max(walker.way.span[0]), span[1].min(walker.way.span[1])],
        walker.width / STEPS_A_WIDTH,
    );
    // Mere crowding is named after where agents joined it, which may be far from where they waited longest.
    let misfit = |index: usize| match points.get(index + 1) {
        Some(next) if jam.cause == Cause::Crowd => {
            points[index].time.max(jam.start_tick.into()) - next.time.min(jam.end_tick.into())
        }
        _ => points[index].at.separation(at),
    };
    let nearest = (0..points.len()).min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)))?;
    let steps = |widths: f64| (widths * STEPS_A_WIDTH) as usize;
    let reach = steps(THRESHOLDS.widest_door);

    let waits = |step: &[Sample]| {
        (step[1].time - step[0].time) * walker.speed > 2.0 * walker.width / STEPS_A_WIDTH
    };
    let mut last = nearest;
    for (index, step) in points.windows(2).enumerate().skip(nearest).take(steps(LONGEST_PASSAGE)) {
        if index <= last + reach && waits(step) && step[0].time <= jam.end_tick.into() {
            last = index;
        }
    }
    let is_narrow = |index: usize| {
        ground.opening_at(points[index].at, THRESHOLDS.widest_door * walker.width / 4.0).is_some()
    };
    let mut first = nearest.saturating_sub(reach);
    while first > 0
        && nearest - first < steps(LONGEST_PASSAGE)
        && (first..nearest).take(steps(2.0)).any(is_narrow)
    {
        first -= 1;
    }
    let way = &points[first..points.len().min(last + reach + 1)];
    Some((way.iter().map(|point| point.at).collect(), walker.width))
}

/// All who wait for one door are one queue, wherever they were seen to get clear of it.
pub(super) fn merged(jams: Vec<Found>, playback: &RecordingPlayback) -> Vec<Found> {
    let mut merged = Vec::<Found>::new();
    let mut doors = Vec::<(usize, Position)>::new();
    for Found { jam, agents } in jams {
        let (JamKind::Queue, Cause::Door { .. }, Evidence::Span { width }) =
            (jam.kind, jam.cause, jam.evidence)
        else {
            merged.push(Found { jam, agents });
            continue;
        };
        let (at, reach) = (
            jam.position_in(&playback.maze),
            f64::from(width.max(2.0 * playback.recording_stats.crowd.body)),
        );
        match doors.iter().find(|door| door.1.distance_in_space(at) <= reach) {
            Some(&(index, _)) => {
                let Found { jam: known, agents: all } = &mut merged[index];
                all.extend(agents);
                known.agents = known.agents.max(all.len() as u32);
                known.ticks_lost += jam.ticks_lost;
                known.start_tick = known.start_tick.min(jam.start_tick);
                known.end_tick = known.end_tick.max(jam.end_tick);
                known.most_at_once = known.most_at_once.max(jam.most_at_once);
                known.flow = known.flow.or(jam.flow);
            }
            None => {
                doors.push((merged.len(), at));
                merged.push(Found { jam, agents });
            }
        }
    }
    merged
}

/// Whether most of a jam's agents come to it from one side, and leave it on the other.
pub(super) fn is_passed_through(jam: &Jam, tracks: &[u32], playback: &RecordingPlayback) -> bool {
    let at = jam.position_in(&playback.maze);
    let way_out = |&track: &u32| {
        let walker = TrackedAgent::new(playback, track);
        let slack = THRESHOLDS.lasting_seconds * walker.second;
        let span = [f64::from(jam.start_tick) - slack, f64::from(jam.end_tick) + slack];
        let points = walker
            .points(span.map(|it| it.clamp(walker.way.span[0], walker.way.span[1])), walker.width);
        let distance = |&index: &usize| points[index].at.separation(at);
        let nearest = (0..points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let steps = THRESHOLDS.one_place as usize;
        let [before, after] =
            [nearest.saturating_sub(steps), (nearest + steps).min(points.len() - 1)];
        let [coming, going] =
            [points[nearest].at - points[before].at, points[after].at - points[nearest].at];
        going.try_normalize().filter(|way| going.length() >= walker.width && way.dot(coming) > 0.0)
    };
    let followed = tracks.iter().step_by(tracks.len().div_ceil(FOLLOWED).max(1));
    let (count, ways) = (followed.clone().count(), followed.filter_map(way_out));
    ways.sum::<DVec2>().length() > 0.6 * count as f64
}

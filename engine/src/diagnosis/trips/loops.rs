//! What the tracks add to the jam finder's view of agents that pace or circle.

use glam::Vec2;

use super::tracked_agent::{TrackedAgent, filled_in};
use crate::diagnosis::{Evidence, Flickering, Found, Jam, JamKind};
use crate::geometry::Position;
use crate::maze::Tick;
use crate::playback::RecordingPlayback;

/// A state or a goal flickers if it goes back to what it was this many times.
const FLICKERS: usize = 4;

/// A frame shows a loop only once the agent has gone round it, and its track shows when that began.
pub(super) fn date_back(jam: &mut Jam, tracks: &[u32], playback: &RecordingPlayback) {
    let seen = f64::from(jam.start_tick);
    let walkers = tracks.iter().map(|&track| TrackedAgent::new(playback, track));
    for start in walkers.filter_map(|walker| walker.loop_start(seen)) {
        jam.start_tick = jam.start_tick.min(start.ceil() as Tick);
        jam.ticks_lost += (seen - start) as u64;
    }
}

/// The middle of the loop that the jam's agent is in. Its evidence is that the game keeps changing its
/// mind, or else how much ground the loop covers.
pub(super) fn measured(jam: &Jam, playback: &RecordingPlayback) -> Option<(Vec2, Evidence)> {
    let walker = TrackedAgent::new(playback, playback.track_of(jam.agent?)?);
    let [start, end] = [jam.start_tick, jam.end_tick].map(f64::from);
    let ticks = (0..).map(|look| start + f64::from(look) * walker.second / 2.0);
    let mut looping =
        ticks.take_while(|&tick| tick <= end).skip_while(|&tick| !walker.is_looping(tick));
    let first = looping.next().unwrap_or(start);
    let span = [first, looping.take_while(|&tick| walker.is_looping(tick)).last().unwrap_or(end)];

    let mut changes = walker
        .way
        .changes(|details, tick| (details.state.clone(), walker.way.goal_in(details, tick)));
    changes.retain(|change| (span[0]..=span[1]).contains(&change.0));
    let states = flickers(changes.iter().map(|change| change.1.0.clone()), |a, b| a == b);
    let goals = flickers(changes.iter().filter_map(|change| change.1.1), |a, b| {
        a.distance(*b) <= walker.width
    });
    let rate = |count: usize| (count as f64 * walker.second / (span[1] - span[0]).max(1.0)) as f32;
    let flicker = [(Flickering::State, states), (Flickering::Goal, goals)]
        .into_iter()
        .find(|&(_, count)| count >= FLICKERS && jam.kind == JamKind::Oscillation);

    // Its first and last moves may be on the way to the loop and from it.
    let quarter = (span[1] - span[0]) / 4.0;
    let points =
        Vec::from_iter(walker.samples([span[0] + quarter, span[1] - quarter]).map(|it| it.at));
    let farthest = |from: Position| {
        points.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
    };
    let one_end = farthest(points[0])?;
    let other_end = farthest(one_end)?;
    let evidence = match flicker {
        Some((of, count)) => Evidence::Flicker { of, rate: rate(count) },
        None => Evidence::Span { width: one_end.distance(other_end) as f32 },
    };
    Some((walker.on_sheet(one_end.midpoint(other_end)), evidence))
}

/// Whether a loop is on a link or at its start, where a new path can send an agent back.
pub(super) fn is_at_link(jam: &Jam, playback: &RecordingPlayback) -> bool {
    let (at, body) =
        (jam.position_in(&playback.maze), f64::from(playback.recording_stats.crowd.body));
    let mut points = playback.grounds().links.iter().flat_map(|link| filled_in(link, body));
    points.any(|point| point.separation(at) <= body)
}

/// How often a value changes back to what it was before its last change.
fn flickers<T>(values: impl Iterator<Item = T>, is_same: impl Fn(&T, &T) -> bool) -> usize {
    let mut values = Vec::from_iter(values);
    values.dedup_by(|a, b| is_same(a, b));
    values.windows(3).filter(|it| is_same(&it[0], &it[2])).count()
}

/// Agents that pace over the same ground are one finding, wherever each was first seen to.
pub(super) fn with_beats_merged(jams: Vec<Found>) -> Vec<Found> {
    let (mut beats, mut others) = (Vec::<Found>::new(), Vec::new());
    for found in jams {
        let (jam, is_beat) = (&found.jam, found.jam.kind == JamKind::Oscillation);
        let is_same = |known: &&mut Found| {
            let is_then =
                known.jam.start_tick <= jam.end_tick && jam.start_tick <= known.jam.end_tick;
            known.jam.is_possible == jam.is_possible
                && (known.jam.area.overlaps(jam.area)
                    || known.jam.at.distance(jam.at) <= 1.0
                    || is_then && found.agents == known.agents)
        };
        match beats.iter_mut().filter(|_| is_beat).find(is_same) {
            Some(Found { jam: known, agents }) => {
                agents.extend(found.agents);
                (known.agents, known.area) = (agents.len() as u32, known.area.union(jam.area));
                known.start_tick = known.start_tick.min(jam.start_tick);
                known.end_tick = known.end_tick.max(jam.end_tick);
                known.ticks_lost += jam.ticks_lost;
                known.cell = known.area.middle();
                known.at = known.cell.centre();
            }
            None if is_beat => beats.push(found),
            None => others.push(found),
        }
    }
    others.extend(beats);
    others
}

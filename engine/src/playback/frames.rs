//! All that is worked out once from a placed recording.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;

use super::{
    blockers::{Gait, Wish},
    loops::Shape,
    placed_track::{ARRIVAL, Ending, PlacedTrack},
};
use crate::{
    fields::FlowField,
    grid::Cell,
    maze::{GroupId, Maze, Number, Tick},
    recording::{Recorded, quantile},
    sim::{AgentView, Status, TRAILING, Tally},
};

/// Top speed is measured over spans this long, and progress over these.
const SPRINT_MS: f64 = 1000.0;
const GLANCE_MS: u32 = 250;
/// An agent whose speed varies may never have been seen unhindered, so it is taken to be at least this share as fast as most.
const SLOWEST_SHARE: f64 = 0.6;
/// A body is no wider than its owner walks in this time, however sparse the crowd.
const BODY_MS: f64 = 400.0;
/// In bodies, or in cells where those are larger. A step aside and back is shorter.
const STRIDE: f32 = 1.25;
/// An agent with nowhere to go has arrived if it stands this long at the end of a recording.
const REST_MS: u32 = 3000;
/// Within this many cells of its goal, an agent heads straight for it.
const IN_SIGHT: f32 = 4.0;

pub(super) struct Playback {
    pub maze: Arc<Maze>,
    /// The agents' tracks, in id order.
    pub tracks: Vec<PlacedTrack>,
    /// The tracks' indices, in order of arrival.
    pub arrivals: Vec<u32>,
    pub end: Tick,
    /// An agent's width, in cells.
    body: f32,
    pub has_exits: bool,
    glance: Tick,
    /// For the groups that have agents who get no further, the way that those would like to go.
    flows: BTreeMap<GroupId, FlowField>,
    /// The sorted ticks from which agents count as spawned, exited and removed.
    counted: [Vec<Tick>; 3],
}

impl Playback {
    pub fn new(maze: &Arc<Maze>, recorded: &Recorded) -> Self {
        let (tick_ms, end) = (maze.settings().tick_ms(), maze.last_recorded_tick().unwrap_or(0));
        let mut tracks: Vec<_> = recorded
            .recording
            .tracks
            .iter()
            .map(|track| PlacedTrack::new(track, recorded))
            .collect();
        let tops: Vec<_> =
            tracks.iter().map(|placed| placed.top_speed(SPRINT_MS / f64::from(tick_ms))).collect();
        let usual = quantile(tops.iter().copied().filter(|&speed| speed > 0.0).collect(), 0.5)
            .unwrap_or(1.0);
        let spacing =
            recorded.recording.spacing().map(|spacing| spacing * recorded.placement.scale);
        let seen = spacing.unwrap_or(0.0).min(usual * BODY_MS / f64::from(tick_ms));
        let set = 2.0 * maze.settings().get(Number::Radius);
        let body =
            if maze.settings().chosen(Number::Radius).is_some() { set } else { set.max(seen) }
                as f32;

        let mut flows = BTreeMap::new();
        let has_exits = maze.has_way_out();
        for (placed, top) in tracks.iter_mut().zip(tops) {
            let least = if placed.keeps_up(top) { 0.0 } else { usual * SLOWEST_SHARE };
            placed.free_speed = top.max(least).max(1e-9) as f32;
            placed.set_stride((STRIDE * body.max(1.0)).into());
            placed.settle_ending(maze, end);
            let unit = placed.radius(placed.first).map_or(body, |radius| 2.0 * radius).max(1.0);
            placed.find_loops(unit, 1000.0 / f64::from(tick_ms));
            if placed.ending == Ending::Stays && has_exits && !flows.contains_key(&placed.group) {
                flows.extend(
                    FlowField::of(maze, placed.group, end).ok().map(|field| (placed.group, field)),
                );
            }
        }
        let mut arrivals: Vec<_> = (0..tracks.len() as u32).collect();
        arrivals.sort_by_key(|&index| tracks[index as usize].first);
        let ticks = |of: fn(&PlacedTrack) -> Option<Tick>| {
            let mut ticks: Vec<_> = tracks.iter().filter_map(of).collect();
            ticks.sort_unstable();
            ticks
        };
        let counted = [
            ticks(|placed| (placed.ending != Ending::Frozen).then_some(placed.first)),
            ticks(|placed| (placed.ending == Ending::Exits).then_some(placed.last)),
            ticks(|placed| (placed.ending == Ending::Vanishes).then_some(placed.last + 1)),
        ];
        Self {
            maze: Arc::clone(maze),
            arrivals,
            tracks,
            end,
            body,
            has_exits,
            glance: (GLANCE_MS / tick_ms).max(1),
            flows,
            counted,
        }
    }

    pub fn tally(&self, tick: Tick) -> Tally {
        let [spawned, exited, removed] =
            self.counted.each_ref().map(|ticks| ticks.partition_point(|&from| from <= tick) as u32);
        Tally {
            spawned,
            exited,
            removed,
            queued: 0,
            scheduled: self.counted[0].len() as u32 - spawned,
        }
    }

    /// An agent without its blocker, and how it moves.
    pub fn view(&self, placed: &PlacedTrack, tick: Tick) -> (AgentView, Gait) {
        let (here, goal) = (placed.position(tick), placed.goal(tick));
        let radius = placed.radius(tick).unwrap_or(self.body / 2.0);
        // Its last few ticks are judged by those before them.
        let until = tick.saturating_add(self.glance).min(placed.last);
        let since = until.saturating_sub(self.glance).max(placed.first);
        let velocity = (placed.position(until) - placed.position(since))
            / ((until - since).max(1) as f32 * placed.free_speed);

        let flow = self
            .flows
            .get(&placed.group)
            .filter(|_| placed.ending == Ending::Stays && goal.is_none());
        let onward = placed.heading(tick, STRIDE * self.body.max(1.0));
        let to_goal = |within: f32| {
            goal.filter(|goal| goal.distance(here) <= within)
                .and_then(|goal| (goal - here).try_normalize())
        };
        let heading = onward
            .or_else(|| flow?.heading(here.into()).map(Vec2::from))
            .or_else(|| to_goal(IN_SIGHT))
            .or_else(|| placed.last_heading())
            .or_else(|| to_goal(f32::MAX));
        let shape = placed.loop_at(tick);
        let progress = match (shape, heading) {
            (Some(_), _) => 0.0,
            (None, Some(heading)) => velocity.dot(heading).clamp(-2.0, 2.0),
            (None, None) => velocity.length().min(2.0),
        };
        let cell = Cell::containing(here.into());
        let is_cut_off = || {
            flow.is_some_and(|flow| flow.get(cell).is_none()) && self.maze.tiles().is_floor(cell)
        };
        let fraction = self.maze.settings().get(Number::WaitFraction) as f32;
        let is_slow = velocity.length() < fraction;
        let is_at_goal = || match goal {
            Some(goal) => goal.distance(here) <= ARRIVAL * (2.0 * radius).max(1.0),
            None => self.maze.groups()[placed.group.index()].exits_at(cell),
        };
        let status = match (placed.ending, shape) {
            (Ending::Frozen, _) => Status::Frozen,
            (Ending::Exits, _) if tick == placed.last => Status::Leaving,
            (_, Some(Shape::Orbit)) => Status::Circling,
            (_, None | Some(Shape::Jitter)) if (is_slow || shape.is_some()) && is_at_goal() => {
                Status::Parked
            }
            (_, Some(_)) => Status::Oscillating,
            _ if onward.is_none() && is_slow && is_cut_off() => Status::Unreachable,
            _ if heading.is_none() => Status::Parked,
            _ if is_slow => Status::Stalled,
            _ if progress <= 0.0 => Status::Detouring,
            _ => Status::Moving,
        };
        let view = AgentView {
            id: placed.id,
            group: placed.group,
            position: here.into(),
            next: placed.position(tick.saturating_add(1)).into(),
            radius,
            status,
            progress: if status == Status::Parked { 1.0 } else { progress },
            blocker: None,
        };
        let wants_on = progress < fraction.max(TRAILING)
            && matches!(
                status,
                Status::Moving | Status::Detouring | Status::Stalled | Status::Oscillating
            );
        let wish = heading.filter(|_| wants_on).map(|heading| Wish {
            heading,
            came_along: placed.last_heading().filter(|_| onward.is_none()),
            comes_true: onward.is_some(),
            is_held_up: progress < fraction,
            free_speed: placed.free_speed,
        });
        let rest = REST_MS / self.maze.settings().tick_ms();
        let gait = Gait {
            wish,
            speed: velocity.length() * placed.free_speed,
            is_passing: matches!(shape, Some(Shape::Pacing | Shape::Orbit)),
            goal,
            is_done: status == Status::Stalled
                && tick >= placed.last_stride()
                && placed.last - placed.last_stride().min(placed.last) >= rest,
        };
        (view, gait)
    }

    pub fn bytes(&self) -> usize {
        self.tracks
            .iter()
            .map(PlacedTrack::bytes)
            .chain(self.flows.values().map(FlowField::bytes))
            .sum()
    }
}

//! What went wrong for one agent, and how faults in one place become one finding.

use std::collections::{BTreeSet, HashMap};
use std::mem::discriminant;
use std::sync::Arc;

use glam::I64Vec2;

use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use crate::diagnosis::{Cause, Evidence, Habit, Jam, JamKind, Sketch};
use crate::geometry::{Cell, Position, Rect};
use crate::maze::Tick;
use crate::playback::RecordingPlayback;

#[derive(Clone, Debug)]
pub(super) struct TripFault {
    pub kind: JamKind,
    pub cause: Cause,
    pub evidence: Evidence,
    pub sketch: Sketch,
    pub at: Position,
    /// The tick that shows it best.
    pub worst_tick: f64,
    /// Whether it may be on purpose.
    pub is_possible: bool,
    /// The habit of its game that it is a case of, and its length by the measure of that.
    pub habit: Option<(Habit, f64)>,
    /// The two islands of a mesh that a break parts. It is one break, however long.
    pub islands: Option<[u32; 2]>,
    /// The first is the agent that shows the cause. The others share it, or wait behind that one.
    pub victims: Vec<Victim>,
    /// The unit of its lengths.
    pub width: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Victim {
    pub track: u32,
    pub span: [f64; 2],
    pub ticks_lost: f64,
}

impl Victim {
    /// It loses all of the span.
    pub fn of(walker: &TrackedAgent, span: [f64; 2]) -> Self {
        Self { track: walker.index, span, ticks_lost: span[1] - span[0] }
    }
}

impl TripFault {
    pub fn new(
        walker: &TrackedAgent,
        (kind, cause, evidence): (JamKind, Cause, Evidence),
        at: Position,
        span: [f64; 2],
    ) -> Self {
        Self {
            kind,
            cause,
            evidence,
            sketch: Sketch::default(),
            at,
            worst_tick: span[1].min(span[0] + THRESHOLDS.stall_seconds * walker.second),
            is_possible: false,
            habit: None,
            islands: None,
            victims: vec![Victim::of(walker, span)],
            width: walker.width,
        }
    }

    pub fn span(&self) -> [f64; 2] {
        let spans = self.victims.iter().map(|victim| victim.span);
        spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
    }

    /// As far as it has gone by a tick, unless it starts later.
    pub fn jam(&self, playback: &RecordingPlayback, tick: Tick) -> Option<Jam> {
        let now = f64::from(tick);
        let begun = Vec::from_iter(self.victims.iter().filter(|it| it.span[0].round() <= now));
        let so_far = |victim: &&Victim| {
            let [from, to] = victim.span;
            victim.ticks_lost * if to <= now { 1.0 } else { (now - from).max(0.0) / (to - from) }
        };
        let mut changes =
            Vec::from_iter(begun.iter().flat_map(|it| [(it.span[0], 1), (it.span[1], -1)]));
        changes.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        let at_once = changes.iter().scan(0, |count: &mut i32, change| {
            *count += change.1;
            Some(*count)
        });
        let [start_tick, end_tick] = self.span().map(|end| (end.round() as Tick).min(tick));
        let at = playback.maze.on_sheet(self.at).as_vec2();
        let cell = Cell::containing(at);
        Some(Jam {
            kind: self.kind,
            cause: self.cause,
            evidence: self.evidence,
            sketch: Some(Arc::new(self.sketch.clone())),
            is_possible: self.is_possible,
            cell,
            at,
            height: playback.has_height().then_some(self.at.height as f32),
            start_tick,
            end_tick,
            peak_tick: (self.worst_tick.round() as Tick).clamp(start_tick, end_tick),
            agents: BTreeSet::from_iter(begun.iter().map(|victim| victim.track)).len() as u32,
            ticks_lost: begun.iter().map(so_far).sum::<f64>().round() as u64,
            times: begun.len() as u32,
            most_at_once: at_once.max()? as u32,
            agent: Some(match self.cause {
                Cause::Agent(culprit) => culprit,
                _ => playback.recording_stats.track_stats[self.victims[0].track as usize].id,
            }),
            area: Rect::new(cell, 1, 1),
            flow: None,
            idle_way: None,
        })
    }
}

/// Each fault absorbs the later ones of its kind and cause that are in the same place.
pub(super) fn merged(mut faults: Vec<TripFault>) -> Vec<TripFault> {
    faults.sort_by(|a, b| a.victims[0].span[0].total_cmp(&b.victims[0].span[0]));
    let side = THRESHOLDS.one_place * faults.iter().map(|fault| fault.width).fold(0.01, f64::max);
    let (mut merged, mut places) = (Vec::<TripFault>::new(), HashMap::<_, Vec<usize>>::new());
    let mut breaks = HashMap::new();
    for mut fault in faults {
        if let Some(islands) = fault.islands {
            fault.at = *breaks.entry((islands, fault.is_possible)).or_insert(fault.at);
        }
        let key = |by: [i64; 2]| {
            let square = (fault.at.plan / side).floor().as_i64vec2() + I64Vec2::from(by);
            let cause = fault.habit.is_none().then(|| discriminant(&fault.cause));
            (fault.kind, cause, fault.is_possible, square)
        };
        let round = (-1..=1).flat_map(|x| (-1..=1).map(move |y| [x, y]));
        let near = round.filter_map(|by| places.get(&key(by))).flatten().copied();
        let is_same = |&index: &usize| {
            merged[index].at.separation(fault.at) <= THRESHOLDS.one_place * merged[index].width
        };
        match near.filter(is_same).min() {
            Some(index) => merged[index].victims.extend(fault.victims),
            None => {
                places.entry(key([0, 0])).or_default().push(merged.len());
                merged.push(fault);
            }
        }
    }
    merged
}

/// Marks as only possible a short stop or turn back that happens once in a recording, and that its agent gets over.
pub(super) fn excuse_hitches(faults: &mut [TripFault], playback: &RecordingPlayback) {
    for (kind, seconds) in
        [JamKind::Stuck, JamKind::LongRoute].into_iter().zip(THRESHOLDS.hitch_seconds)
    {
        let most = seconds * playback.recording_stats.crowd.ticks_a_second;
        let is_passing = |victim: &Victim| {
            victim.ticks_lost < most && victim.span[1] + most < playback.span(victim.track)[1]
        };
        let is_hitch = |fault: &&mut TripFault| {
            fault.kind == kind
                && (kind == JamKind::Stuck || fault.cause == Cause::TurnedBack)
                && !fault.is_possible
                && fault.victims.iter().all(is_passing)
        };
        if let [only] = &mut Vec::from_iter(faults.iter_mut().filter(is_hitch))[..] {
            only.is_possible = only.victims.len() == 1;
        }
    }
}

/// The way that an agent took, as it is drawn.
pub(super) fn way_taken(walker: &TrackedAgent, span: [f64; 2]) -> Vec<glam::Vec2> {
    walker.drawn(walker.points(span, walker.width / 3.0).iter().map(|point| point.at))
}

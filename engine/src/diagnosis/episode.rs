//! What a jam has cost over one unbroken stretch of time, or over several together.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use glam::Vec2;

use super::queues::SAME_WAY;
use super::{Cause, Evidence, Flow, Jam, JamKind};
use crate::geometry::{Cell, Rect};
use crate::maze::{GroupId, Maze, Tick};
use crate::sim::AgentId;

/// The share of a queue that must go round one corner for that to be its cause.
const HUGGING: f32 = 0.7;
/// The share that must have been held by a stream going another way for that to be.
const CROSSING: f32 = 0.25;
const MEETING_RADIUS: i32 = 2;
/// A queue costs its average agent at least this share of a waiting window.
const JOSTLING: f64 = 0.35;
/// With fewer passing than this, a rate would be a guess.
const FEWEST_FOR_A_RATE: u32 = 4;
/// A way round is idle if it takes less than this share of what the queue lets through.
const IDLE: f32 = 0.15;

/// Ticks of free movement that were lost, from one tick to another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LostTime {
    pub ticks: f32,
    pub first: Tick,
    pub last: Tick,
}

impl LostTime {
    #[inline]
    pub fn add(&mut self, ticks: f32, tick: Tick) {
        self.first = if self.ticks > 0.0 { self.first } else { tick };
        (self.ticks, self.last) = (self.ticks + ticks, tick);
    }

    #[inline]
    pub fn take(&mut self) -> Self {
        Self { ticks: std::mem::take(&mut self.ticks), ..*self }
    }
}

/// A place that may be the one to name a jam after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Suspect {
    pub cell: Cell,
    pub cause: Cause,
    pub agent: Option<AgentId>,
}

impl Suspect {
    pub fn place(cell: Cell, cause: Cause) -> Self {
        Self { cell, cause, agent: None }
    }

    pub fn agent(cell: Cell, id: AgentId) -> Self {
        Self { cell, cause: Cause::Agent(id), agent: Some(id) }
    }
}

/// Agents counted through a gate, and for how many ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Count {
    pub agents: u32,
    pub ticks: u32,
}

impl Count {
    fn rate(self) -> f32 {
        self.agents as f32 / self.ticks.max(1) as f32
    }

    pub fn add(&mut self, other: Self) {
        (self.agents, self.ticks) = (self.agents + other.agents, self.ticks + other.ticks);
    }
}

/// One group's part in a queue.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stream {
    pub waited: u32,
    pub released: u32,
    /// The sum of the directions in which they got clear.
    pub heading: Vec2,
}

#[derive(Clone, Default)]
pub(super) struct JamEpisode {
    /// Its first and last tick; `None` until it has cost something.
    pub span: Option<[Tick; 2]>,
    pub ticks_lost: f64,
    pub agents: HashSet<AgentId>,
    /// The most agents in it at a look, at which tick, how long it took to get so, and how many cells it reached.
    peak: (u32, Tick, u32, f32),
    /// The most that waited at a look. The rest of a queue has only slowed down.
    pub most_waiting: u32,
    suspects: BTreeMap<Cell, (f32, Suspect)>,
    /// How many of each group got clear at each cell from among another group.
    meetings: BTreeMap<Cell, BTreeMap<GroupId, u32>>,
    /// How many of those who got clear of it went close round each corner.
    corners: BTreeMap<Cell, (u32, Cause)>,
    pub releases: u32,
    /// Those of them who were last held by a stream going another way.
    pub crossings: u32,
    pub streams: BTreeMap<GroupId, Stream>,
    /// Those who waited to spawn, who have no ids yet.
    pub unborn: u32,
    /// What a spawner that is its cause has got out.
    pub spawned: Count,
    pub passed: Count,
    pub passed_round: Count,
}

impl JamEpisode {
    #[inline]
    pub fn add_loss(&mut self, loss: LostTime) {
        let [first, last] = self.span.unwrap_or([loss.first, loss.last]);
        self.span = Some([first.min(loss.first), last.max(loss.last)]);
        self.ticks_lost += f64::from(loss.ticks);
    }

    pub fn note_size(&mut self, agents: u32, tick: Tick, reach: f32) {
        if let Some([first, _]) = self.span.filter(|_| agents > self.peak.0) {
            self.peak = (agents, tick, tick.saturating_sub(first), reach);
        }
    }

    pub fn vote(&mut self, suspect: Suspect, weight: f32) {
        let entry = self.suspects.entry(suspect.cell).or_insert((0.0, suspect));
        entry.0 += weight;
        if entry.1.cause == Cause::Crowd {
            entry.1 = suspect;
        }
    }

    pub fn add_stream(&mut self, group: GroupId, stream: Stream) {
        let own = self.streams.entry(group).or_default();
        own.waited += stream.waited;
        own.released += stream.released;
        own.heading += stream.heading;
    }

    /// A stream that waits here may get clear a few cells away, so its direction is known only there.
    pub fn learn_headings(&mut self, nearby: &Self) {
        for (group, own) in self.streams.iter_mut().filter(|own| own.1.released < FEWEST_FOR_A_RATE)
        {
            own.heading += nearby.streams.get(group).map_or(Vec2::ZERO, |theirs| theirs.heading);
        }
    }

    /// Whether a good part of it was held by another stream, or two groups leave it in different ways.
    fn has_two_streams(&self) -> bool {
        let is_share = |count: u32, all: u32| count as f32 >= CROSSING * all.max(1) as f32;
        let large = self.streams.values().filter(|stream| {
            is_share(stream.released, self.releases)
                || is_share(stream.waited, self.agents.len() as u32)
        });
        let headings = Vec::from_iter(large.filter_map(|stream| stream.heading.try_normalize()));
        let differs = |own: &Vec2| headings.iter().any(|other| other.dot(*own) < SAME_WAY);
        is_share(self.crossings, self.releases) || headings.iter().any(differs)
    }

    pub fn vote_for_meeting(&mut self, cell: Cell, group: GroupId, count: u32) {
        *self.meetings.entry(cell).or_default().entry(group).or_default() += count;
    }

    /// Where two streams both get clear. One of them alone may get clear far down its own lane.
    fn meeting(&self) -> Option<Cell> {
        self.meetings.keys().copied().max_by_key(|&cell| {
            let mut by_group = BTreeMap::<GroupId, u32>::new();
            let near = Rect::new(cell, 1, 1).grown(MEETING_RADIUS).cells();
            for (&group, count) in near.filter_map(|cell| self.meetings.get(&cell)).flatten() {
                *by_group.entry(group).or_default() += count;
            }
            let most = by_group.values().max().copied().unwrap_or(0);
            (by_group.values().sum::<u32>() - most, self.meetings[&cell].values().sum::<u32>())
        })
    }

    pub fn vote_for_corner(&mut self, cell: Cell, cause: Cause) {
        self.corners.entry(cell).or_insert((0, cause)).0 += 1;
    }

    pub fn is_worth_listing(&self, kind: JamKind, window: u32) -> bool {
        let least = f64::from(kind.least_windows() * window);
        self.span.is_some_and(|[first, last]| {
            self.ticks_lost.min(f64::from(last - first) + 1.0) >= least
                && (kind != JamKind::Queue || self.is_more_than_jostling(window))
        })
    }

    fn is_more_than_jostling(&self, window: u32) -> bool {
        let each = self.ticks_lost / self.agents.len().max(1) as f64;
        self.peak.0 >= 2 && each >= JOSTLING * f64::from(window)
    }

    /// Adds what another cost, and none of its places.
    pub fn absorb_cost(&mut self, other: &Self) {
        if let Some([first, last]) = other.span {
            self.add_loss(LostTime { ticks: 0.0, first, last });
        }
        self.ticks_lost += other.ticks_lost;
        self.agents.extend(&other.agents);
    }

    pub fn absorb(&mut self, other: &Self) {
        self.absorb_cost(other);
        // Two sites of one place share their gate, so their counts do not add up.
        if other.passed.agents > self.passed.agents {
            (self.passed, self.passed_round) = (other.passed, other.passed_round);
        }
        if other.peak.0 > self.peak.0 {
            self.peak = other.peak;
        }
        other.suspects.values().for_each(|&(weight, suspect)| self.vote(suspect, weight));
        for (&cell, &(count, cause)) in &other.corners {
            self.corners.entry(cell).or_insert((0, cause)).0 += count;
        }
        for (&cell, groups) in &other.meetings {
            groups.iter().for_each(|(&group, &count)| self.vote_for_meeting(cell, group, count));
        }
        self.most_waiting = self.most_waiting.max(other.most_waiting);
        self.releases += other.releases;
        self.crossings += other.crossings;
        other.streams.iter().for_each(|(&group, &stream)| self.add_stream(group, stream));
        self.unborn += other.unborn;
        self.spawned.add(other.spawned);
    }

    fn culprit(&self, kind: JamKind, area: Rect) -> Option<Suspect> {
        // Where agents get clear of a crowd varies, so anything that is there to blame comes first.
        let weight = |&&(weight, suspect): &&(f32, Suspect)| {
            if suspect.cause == Cause::Crowd { weight / 4.0 } else { weight }
        };
        let mut best = self.suspects.values().max_by(|a, b| weight(a).total_cmp(&weight(b)))?.1;
        let is_share = |count: u32, share| count as f32 >= share * self.releases.max(1) as f32;
        // Of two corners that all pass, it is the one nearer to where they get clear.
        let hugged = self.corners.iter().max_by_key(|(cell, (count, _))| {
            (is_share(*count, HUGGING), Reverse(cell.steps_to(best.cell)), *count)
        });
        match (best.cause, hugged) {
            (
                Cause::Agent(_)
                | Cause::Spawner
                | Cause::Link
                | Cause::Checkpoint
                | Cause::Zone
                | Cause::Barricade,
                _,
            ) => {}
            _ if self.has_two_streams() => {
                best = Suspect::place(self.meeting().unwrap_or(best.cell), Cause::Crossing);
            }
            (_, Some((&cell, &(count, cause))))
                if is_share(count, HUGGING) && 2 * self.releases >= self.passed.agents =>
            {
                best = Suspect::place(cell, cause);
            }
            _ => {}
        }
        if matches!(kind, JamKind::Orbit | JamKind::Oscillation) {
            best.cell = area.middle();
        }
        Some(best)
    }

    /// `way_round` is where the agents of `passed_round` were counted.
    pub fn jam(&self, kind: JamKind, way_round: Option<Cell>, maze: &Maze) -> Option<Jam> {
        let area = self.suspects.keys().map(|&cell| Rect::new(cell, 1, 1)).reduce(Rect::union)?;
        let ([start_tick, end_tick], culprit) = (self.span?, self.culprit(kind, area)?);
        let (most_at_once, peak_tick, rise, reach) = self.peak;
        // A queue grows towards those who come, so its last agent joins it before it would have come to the cause.
        let rise = rise.saturating_add((reach / maze.usual_step()) as u32);
        let tick_ms = maze.settings().exact_tick_ms() as f32;
        let per_minute = |rate: f32| (rate * 60_000.0 / tick_ms).round() as u32;
        let passed = if culprit.cause == Cause::Spawner && self.spawned.agents > 0 {
            self.spawned
        } else {
            self.passed
        };
        let growth = most_at_once as f32 / (rise as f32).max((1000.0 / tick_ms).floor()).max(1.0);
        let flow = (passed.agents >= FEWEST_FOR_A_RATE).then(|| Flow {
            arriving_per_minute: per_minute(passed.rate() + growth),
            passing_per_minute: per_minute(passed.rate()),
        });
        let is_idle = self.passed_round.rate() < IDLE * self.passed.rate()
            && self.passed.rate() * self.passed_round.ticks as f32 >= 2.0 / IDLE;
        Some(Jam {
            kind,
            cause: culprit.cause,
            evidence: Evidence::None,
            sketch: None,
            is_possible: false,
            times: 1,
            cell: culprit.cell,
            at: culprit.cell.centre(),
            height: None,
            start_tick,
            end_tick,
            peak_tick: peak_tick.clamp(start_tick, end_tick),
            agents: (self.agents.len() as u32).max(self.unborn),
            ticks_lost: self.ticks_lost.round() as u64,
            most_at_once: if kind == JamKind::Queue { self.most_waiting } else { most_at_once },
            agent: culprit.agent,
            area,
            flow,
            idle_way: way_round.filter(|_| is_idle),
        })
    }

    /// An estimate of the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.agents.capacity() * 5
            + (self.suspects.len() + self.corners.len() + self.meetings.len()) * 64
    }
}

//! What the jam finder remembers of one agent.

use crate::maze::GroupId;
use glam::Vec2;

use super::JamKind;
use super::episode::LostTime;
use super::gates::GateId;
use super::site::SiteId;
use super::trail::Trail;
use crate::geometry::Cell;
use crate::maze::Tick;
use crate::sim::{AgentId, AgentView};

/// An agent is oscillating after so many reversals, and so long, without getting any nearer.
const OSCILLATING_REVERSALS: u8 = 4;
const OSCILLATING_WINDOWS: u32 = 3;

/// The part that every tick brings up to date.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wait {
    /// What it has lost that no jam has been charged with yet.
    pub loss: LostTime,
    /// The ticks in a row that it has waited.
    pub ticks: u32,
    pub hold: Hold,
    /// Whether it has waited, and has not got clear of the crowd since.
    pub is_queuing: bool,
    /// Where it was last held back, or last beside someone who was.
    pub crowded_at: Vec2,
    /// Its way since it began to queue.
    pub trail: Trail,
    pub last_gate: Option<GateId>,
}

impl Wait {
    /// Takes its loss for a jam that it has just come into. Only a queue is stop and go: what it lost
    /// before it last made progress is not another kind's doing.
    pub fn take_loss_for(&mut self, kind: JamKind, tick: Tick) -> LostTime {
        let (loss, since) = (self.loss.take(), (tick + 1).saturating_sub(self.ticks));
        let is_stop_and_go =
            matches!(kind, JamKind::Queue | JamKind::SlowLeader | JamKind::Oscillation);
        if is_stop_and_go || loss.first >= since {
            return loss;
        }
        let first = since.min(tick);
        LostTime { ticks: loss.ticks.min(self.ticks as f32), first, last: loss.last.max(first) }
    }
}

/// The latest time that another was in its way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hold {
    by: u32,
    /// The tick after; 0 if nobody has been.
    until: Tick,
}

impl Hold {
    #[inline]
    pub fn new(by: AgentId, tick: Tick) -> Self {
        Self { by: by.0, until: tick.saturating_add(1) }
    }

    /// Who held it, if anyone has on or after a tick.
    #[inline]
    pub fn since(self, tick: Tick) -> Option<AgentId> {
        (self.until > tick).then_some(AgentId(self.by))
    }
}

/// The part that is brought up to date at each look.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AgentHistory {
    /// Where it is in the frame of the latest look that it was in.
    pub index: u32,
    pub group: GroupId,
    /// Where it has stayed within half a body of, and since when.
    pub stand: (Vec2, Tick),
    /// The jam that its loss last went to, and which episode of it.
    pub site: Option<(SiteId, u32)>,
    pub origin: SpawnOrigin,
}

/// Where an agent came into the maze, for as long as that may be why it waits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum SpawnOrigin {
    #[default]
    Unseen,
    Spawned(Cell, Tick),
    /// It was there from the start, or has walked freely since.
    Elsewhere,
}

/// The part that few agents need.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Signs {
    /// The jam that it was last the cause of.
    pub site: Option<SiteId>,
    /// The start of the stand in which it has had nobody in its way for a whole window.
    pub alone_in: Option<Tick>,
    /// Whom it has been behind, since when and from where.
    pub following: Option<(AgentId, Tick, Vec2)>,
    /// The first and the latest look at which it was stacked, with none missed between.
    pub stacked: Option<[Tick; 2]>,
    pub reversals: Reversals,
    /// Where it left a crowd for a slow file that has not ended yet.
    pub joined_file_at: Option<Cell>,
}

/// Counts how often a simulated agent turns round while it gets no nearer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reversals {
    last_move: Vec2,
    moved_at: Tick,
    /// When it last got nearer than ever, or stood.
    since: Tick,
    /// How far it is behind its best progress so far, in ticks of free movement.
    setback: f32,
    count: u8,
}

impl Reversals {
    pub fn add_move(&mut self, agent: &AgentView, tick: Tick, window: u32) {
        let movement = agent.next - agent.position;
        self.count = self.count.saturating_add((movement.dot(self.last_move) < 0.0).into());
        self.setback -= agent.progress;
        if self.setback < 0.0 || tick - self.moved_at > window {
            (self.setback, self.count, self.since) = ((-agent.progress).max(0.0), 0, tick);
        }
        (self.last_move, self.moved_at) = (movement, tick);
    }

    pub fn is_oscillating(&self, tick: Tick, window: u32) -> bool {
        self.count >= OSCILLATING_REVERSALS
            && tick - self.since >= OSCILLATING_WINDOWS * window
            && tick - self.moved_at <= window
    }
}

/// An agent's width, or a cell if that is more: the unit in which nearness is judged.
#[inline]
pub(super) fn scale_of(agent: &AgentView) -> f32 {
    (2.0 * agent.radius).max(1.0)
}

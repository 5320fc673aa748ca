use glam::Vec2;

use super::site::SiteId;
use crate::{
    grid::Cell,
    maze::Tick,
    sim::{AgentId, AgentView, Status},
};

/// Reversals without getting any nearer, after which an agent is oscillating.
const OSCILLATING_REVERSALS: u8 = 3;

/// The latest time that an agent was held up by another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    pub by: AgentId,
    /// Where the other stood, or in a recording, halfway there.
    pub at: Cell,
    /// The cause of the queue that this has since been traced to.
    pub queue: Option<Cell>,
    pub tick: Tick,
}

/// What the jam finder remembers of one agent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AgentHistory {
    /// Where it is in the latest frame that it was in.
    pub index: u32,
    pub hold: Option<Hold>,
    /// Ticks in a row on which it has stalled, or could not move at all.
    pub still_for: u32,
    pub waited_for: u32,
    /// The last site that it waited in.
    pub site: Option<SiteId>,
    last_move: Vec2,
    /// How far it is behind its best progress so far, in ticks of free movement.
    setback: f32,
    reversals: u8,
}

impl AgentHistory {
    pub fn follow(&mut self, agent: &AgentView, ticks: u32, window: u32) {
        let movement = Vec2::from(agent.next) - Vec2::from(agent.position);
        // A disc that is stalled still jitters, which is neither moving nor turning round.
        if !matches!(agent.status, Status::Moving | Status::Detouring) {
            self.still_for = self.still_for.saturating_add(ticks);
        } else if movement != Vec2::ZERO {
            self.reversals =
                self.reversals.saturating_add((movement.dot(self.last_move) < 0.0).into());
            self.last_move = movement;
            self.still_for = 0;
        }
        self.setback -= agent.progress;
        let has_settled = self.still_for > window;
        if self.setback < 0.0 || has_settled {
            self.setback = 0.0;
            self.reversals = 0;
        }
    }

    pub fn is_oscillating(&self) -> bool {
        self.reversals >= OSCILLATING_REVERSALS
    }
}

use std::hint::black_box;

use super::{
    agent::Agent,
    congestion::Congestion,
    decision::Decision,
    detour::DetourSearch,
    layout::Layout,
    ledger::{Claim, ClaimKind, Ledger},
    neighbours::AgentContext,
    planner,
};
use crate::grid::Direction;

/// The surroundings of this many agents fit in the nearest cache.
const BATCH: usize = 48;

/// The moves from this tick to the next, and the buffers that it takes to find them.
#[derive(Clone)]
pub(super) struct Plan {
    pub ledger: Ledger,
    pub congestion: Congestion,
    pub search: DetourSearch,
    /// Each agent's decision, in the order of the agents.
    pub decisions: Vec<Decision>,
}

impl Plan {
    /// A plan that knows where the agents stand and holds no moves yet.
    pub fn new(layout: &Layout, agents: &[Agent], capacity: usize) -> Self {
        Self {
            ledger: Ledger::new(&layout.lattice, agents),
            congestion: Congestion::of(agents, layout, capacity),
            search: DetourSearch::new(layout.detour_radius),
            decisions: Vec::with_capacity(capacity),
        }
    }

    /// Lets the agents decide in id order, each seeing the reservations of those before it.
    pub fn choose_moves(&mut self, agents: &[Agent], layout: &Layout) {
        self.decisions.clear();
        for batch in agents.chunks(BATCH) {
            self.fetch_surroundings(batch, layout);
            self.decisions.extend(batch.iter().map(|agent| {
                let context = AgentContext::new(agent, layout, &self.congestion, &self.ledger);
                let decision = planner::decide(&context, layout, &mut self.search);
                if let Some(direction) = decision.route.first() {
                    let target = context.beside(direction);
                    self.ledger.set(agent.place, Claim::new(ClaimKind::Vacating, agent.id));
                    self.ledger.set(target, Claim::new(ClaimKind::Reserved, agent.id));
                }
                decision
            }));
        }
    }

    /// Id order jumps about the map, and the planner would wait for each agent's cells in turn. A
    /// loop that does nothing but read them has the processor fetch many at once.
    fn fetch_surroundings(&self, agents: &[Agent], layout: &Layout) {
        for agent in agents {
            let beside = |side| layout.lattice.step(agent.place, side);
            black_box(layout.field_of(agent).slopes(agent.place));
            for place in [beside(Direction::North), agent.place, beside(Direction::South)] {
                black_box(self.ledger.get(place));
                black_box(self.congestion.count(place));
            }
        }
    }
}

use std::hint::black_box;

use super::agent::Agent;
use super::congestion::Congestion;
use super::decision::{Decision, Rule};
use super::detour::DetourSearch;
use super::layout::Layout;
use super::ledger::{Claim, ClaimKind, Ledger};
use super::neighbours::AgentContext;
use super::planner;
use super::route::PackedSteps;
use super::turns::{Turn, turns};
use crate::geometry::Direction;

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

    /// Lets the agents decide one by one, each seeing the reservations of those before it. They go by
    /// id, unless they can meet head on.
    pub fn choose_moves(&mut self, agents: &[Agent], layout: &Layout) {
        self.decisions.clear();
        if layout.rules.has_two_way_legs {
            self.decisions.resize(agents.len(), Decision::stay(Rule::Stall));
            for Turn { index, swap } in turns(agents, &self.ledger, layout) {
                self.decisions[index] = self.take_turn(&agents[index], swap, layout);
            }
            return;
        }
        let mut decisions = std::mem::take(&mut self.decisions);
        for batch in agents.chunks(BATCH) {
            self.fetch_surroundings(batch, layout);
            decisions.extend(batch.iter().map(|agent| self.take_turn(agent, None, layout)));
        }
        self.decisions = decisions;
    }

    /// Makes the reservations of those who decide before one agent, and then gives its decision.
    pub fn decide_up_to(&mut self, last: usize, agents: &[Agent], layout: &Layout) -> Decision {
        let order = if layout.rules.has_two_way_legs {
            turns(agents, &self.ledger, layout)
        } else {
            (0..=last).map(|index| Turn { index, swap: None }).collect()
        };
        let (before, rest) =
            order.split_at(order.iter().take_while(|turn| turn.index != last).count());
        for turn in before {
            self.take_turn(&agents[turn.index], turn.swap, layout);
        }
        self.decide(&agents[last], rest[0].swap, layout)
    }

    #[inline(always)]
    fn decide(&mut self, agent: &Agent, swap: Option<Direction>, layout: &Layout) -> Decision {
        let context = AgentContext::new(agent, layout, &self.congestion, &self.ledger);
        match swap {
            Some(side) => Decision {
                obstruction: context.claim(side),
                ..Decision::new(Rule::Swap, PackedSteps::single(side))
            },
            None => planner::decide(&context, layout, &mut self.search),
        }
    }

    #[inline(always)]
    fn take_turn(&mut self, agent: &Agent, swap: Option<Direction>, layout: &Layout) -> Decision {
        let decision = self.decide(agent, swap, layout);
        if let Some(direction) = decision.route.first() {
            // The cell of one that changes places is spoken for.
            if swap.is_none() {
                self.ledger.set(agent.place, Claim::new(ClaimKind::Vacating, agent.id));
            }
            let target = layout.lattice.step(agent.place, direction);
            self.ledger.set(target, Claim::new(ClaimKind::Reserved, agent.id));
        }
        decision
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

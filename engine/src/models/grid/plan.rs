use super::agent::GridAgent;
use super::congestion;
use super::decision::{Decision, Rule};
use super::detour::DetourSearch;
use super::layout::GridLayout;
use super::ledger::Ledger;
use super::neighbours::AgentContext;
use super::planner;
use super::route::PackedSteps;
use super::shortcut::{self, Shortcut};
use super::steps::PlannedSteps;
use super::turns::{Turn, turns};
use crate::geometry::{Direction, Place};

/// The surroundings of this many agents fit in the nearest cache.
const BATCH: usize = 64;

/// The moves from this tick to the next, and the buffers that it takes to find them.
#[derive(Clone)]
pub(super) struct GridPlan {
    pub ledger: Ledger,
    pub steps: PlannedSteps,
    pub search: DetourSearch,
    /// Each agent's decision, in the order of the agents.
    pub decisions: Vec<Decision>,
}

impl GridPlan {
    /// A plan that knows where the agents stand and holds no moves yet.
    pub fn new(layout: &GridLayout, agents: &[GridAgent], capacity: usize) -> Self {
        let mut ledger = Ledger::new(&layout.lattice, agents);
        agents.iter().for_each(|agent| congestion::add(agent, &mut ledger, layout));
        Self {
            ledger,
            steps: PlannedSteps::new(capacity),
            search: DetourSearch::new(layout.detour_radius),
            decisions: Vec::with_capacity(capacity),
        }
    }

    /// Lets the agents decide one by one, each seeing the reservations of those before it. They go by
    /// id, unless they can meet head on.
    pub fn choose_moves(&mut self, agents: &[GridAgent], layout: &GridLayout) {
        let mut decisions = std::mem::take(&mut self.decisions);
        decisions.resize(agents.len(), Decision::stay(Rule::Stall));
        if layout.rules.has_two_way_legs {
            for Turn { index, swap } in turns(agents, &self.ledger, layout) {
                decisions[index] = self.take_turn(&agents[index], swap, layout);
            }
        } else {
            for (agents, decisions) in agents.chunks(BATCH).zip(decisions.chunks_mut(BATCH)) {
                self.decide_batch(agents, decisions, layout);
            }
        }
        self.decisions = decisions;
    }

    /// What is likely to miss the caches comes before and after the decisions, in loops of its own.
    #[inline(never)]
    fn decide_batch(
        &mut self,
        agents: &[GridAgent],
        decisions: &mut [Decision],
        layout: &GridLayout,
    ) {
        let mut forks = [None; BATCH];
        for (fork, agent) in forks.iter_mut().zip(agents) {
            *fork = shortcut::fork_of(agent, &self.ledger, layout);
        }
        let (mut stalls, mut count) = ([(0, Place::default()); BATCH], 0);
        for (index, ((agent, fork), slot)) in
            agents.iter().zip(&forks).zip(&mut *decisions).enumerate()
        {
            match fork.as_ref().and_then(|fork| shortcut::take(agent, fork, &self.ledger, layout)) {
                Some(Shortcut::Step { decision, side, to, is_foreseen }) => {
                    self.ledger.vacate(agent.place);
                    self.ledger.reserve(to, side);
                    self.steps.note(agent, side, is_foreseen);
                    *slot = decision;
                }
                Some(Shortcut::Stall { blocker_at }) => {
                    stalls[count] = (index as u32, blocker_at);
                    count += 1;
                }
                None => *slot = self.take_turn(agent, None, layout),
            }
        }
        for &(index, blocker_at) in &stalls[..count] {
            let blocker = Some(self.ledger.occupant(blocker_at));
            decisions[index as usize] = Decision::new(Rule::Stall, PackedSteps::EMPTY, blocker);
        }
    }

    /// Makes the reservations of those who decide before one agent, and then gives its decision.
    pub fn decide_up_to(
        &mut self,
        last: usize,
        agents: &[GridAgent],
        layout: &GridLayout,
    ) -> Decision {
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
    fn decide(
        &mut self,
        agent: &GridAgent,
        swap: Option<Direction>,
        layout: &GridLayout,
    ) -> Decision {
        let context = AgentContext::new(agent, layout, &self.ledger);
        match swap {
            Some(side) => {
                Decision::new(Rule::Swap, PackedSteps::single(side), context.holder(side))
            }
            None => planner::decide(&context, layout, &mut self.search),
        }
    }

    #[inline(never)]
    pub fn take_turn(
        &mut self,
        agent: &GridAgent,
        swap: Option<Direction>,
        layout: &GridLayout,
    ) -> Decision {
        let decision = self.decide(agent, swap, layout);
        if let Some(direction) = decision.route.first() {
            // The cell of one that changes places is spoken for.
            if swap.is_none() {
                self.ledger.vacate(agent.place);
            }
            self.ledger.reserve(layout.lattice.step(agent.place, direction), direction);
            self.steps.note(agent, direction, false);
        }
        decision
    }
}

use super::{
    agent::Agent,
    congestion::Congestion,
    decision::Decision,
    detour::DetourSearch,
    layout::Layout,
    ledger::{Claim, Ledger},
    neighbours::Outlook,
    planner,
};

/// The moves from this tick to the next, and the buffers that it takes to find them.
#[derive(Clone)]
pub(super) struct Plan {
    pub ledger: Ledger,
    pub congestion: Congestion,
    pub search: DetourSearch,
    /// One for each agent, in the same order.
    pub decisions: Vec<Decision>,
}

impl Plan {
    /// A plan that knows where the agents stand and holds no moves yet.
    pub fn new(layout: &Layout, agents: &[Agent], capacity: usize) -> Self {
        Self {
            ledger: Ledger::new(&layout.lattice, agents),
            congestion: Congestion::new(&layout.lattice),
            search: DetourSearch::new(layout.detour_radius),
            decisions: Vec::with_capacity(capacity),
        }
    }

    /// Lets the agents decide in id order, each seeing the reservations of those before it.
    pub fn choose_moves(&mut self, agents: &[Agent], layout: &Layout) {
        self.decisions.clear();
        for agent in agents {
            let outlook = Outlook::new(agent, layout, &self.congestion, &self.ledger);
            let decision = planner::decide(&outlook, layout, &mut self.search);
            if let Some(direction) = decision.route.first() {
                let target = outlook.beside(direction);
                self.ledger.set(agent.place, Claim::Vacating(agent.id));
                self.ledger.set(target, Claim::Reserved(agent.id));
            }
            self.decisions.push(decision);
        }
    }
}

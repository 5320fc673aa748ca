//! What the planner would decide for the many who walk straight on or are boxed in, in a third of
//! the instructions.

use std::hint::{black_box, select_unpredictable};

use super::agent::GridAgent;
use super::decision::{Decision, Rule};
use super::fork::Fork;
use super::layout::GridLayout;
use super::ledger::{Claim, Ledger};
use super::planner::would_search;
use super::route::PackedSteps;
use crate::geometry::{Direction, Place};
use crate::sim::AgentRole;

/// By whether the cell is free. A table takes no branch.
static RULES: [Rule; 2] = [Rule::Follow, Rule::Progress];

pub(super) enum Shortcut {
    /// It steps onto a nearer cell. That is `is_foreseen` if the agent's lookahead starts there.
    Step { decision: Decision, side: Direction, to: Place, is_foreseen: bool },
    /// It stalls behind the agent who stands here.
    Stall { blocker_at: Place },
}

/// The ways down of a walker that is ready, and is on no detour.
///
/// Id order jumps about the map, and the planner would wait for each agent's cells in turn. So this
/// reads them too, and in a loop of its own it has the processor fetch many at once.
#[inline(always)]
pub(super) fn fork_of(agent: &GridAgent, ledger: &Ledger, layout: &GridLayout) -> Option<Fork> {
    let beside = |side| ledger.get(layout.lattice.step(agent.place, side));
    black_box((beside(Direction::North), ledger.get(agent.place), beside(Direction::South)));
    let fork = layout.forks[layout.field_of(agent).slopes(agent.place).index()];
    let is_walking = agent.role == AgentRole::Walker && agent.detour == PackedSteps::EMPTY;
    fork.filter(|_| is_walking && layout.is_ready(agent))
}

/// `None` leaves the decision to the planner.
#[inline(always)]
pub(super) fn take(
    agent: &GridAgent,
    fork: &Fork,
    ledger: &Ledger,
    layout: &GridLayout,
) -> Option<Shortcut> {
    let places = [agent.place.offset(fork.strides[0]), agent.place.offset(fork.strides[1])];
    let (first, second) = (ledger.get(places[0]), ledger.get(places[1]));
    let (best, is_foreseen) = (first.min(second), first <= second);
    if first.is_capped() | second.is_capped() || !fork.is_plain && best.claim() != Claim::Free {
        return None;
    }
    if best.is_easier_than(Claim::Occupied) {
        let side = fork.sides[usize::from(!is_foreseen)];
        let to = select_unpredictable(is_foreseen, places[0], places[1]);
        let rule = RULES[usize::from(best.claim() == Claim::Free)];
        let decision = Decision::new(rule, PackedSteps::single(side), None);
        return Some(Shortcut::Step { decision, side, to, is_foreseen });
    }
    let has_room = !(ledger.sides_with(Claim::Free, agent.place) & fork.open).is_empty();
    if has_room & would_search(agent, layout) {
        return None;
    }
    let best = select_unpredictable(first.crossings() <= second.crossings(), places[0], places[1]);
    Some(Shortcut::Stall { blocker_at: ledger.home_of_holder(best) })
}

#[cfg(test)]
mod tests {
    use super::super::plan::GridPlan;
    use super::super::simulation::Crowd;
    use crate::generate::{Layout, generate, scatter};
    use crate::geometry::Size;
    use crate::maze::GroupId;
    use crate::sim::{ReusableEpochs, Simulation};

    #[test]
    fn it_decides_as_the_planner_does() {
        let settings = [
            ("lookahead", "32"),
            ("lookahead", "0"),
            ("planner", "literal"),
            ("detour_radius", "0"),
        ];
        for (seed, (name, value)) in (0..12).zip(settings.into_iter().cycle()) {
            let kind = [Layout::Rooms, Layout::Caves, Layout::Maze][seed as usize % 3];
            let mut maze = generate(kind, Size::new(40, 30).unwrap(), seed);
            scatter(&mut maze, GroupId::FIRST, 300).unwrap();
            maze.set(name, value).unwrap();
            let mut crowd = Crowd::new(maze.into(), ReusableEpochs::NONE);
            for _ in 0..60 {
                let (agents, layout) = (&crowd.state.agents, &*crowd.layout);
                let mut plan = GridPlan::new(layout, agents, agents.len());
                for (agent, quick) in agents.iter().zip(&crowd.plan.decisions) {
                    let full = plan.take_turn(agent, None, layout);
                    assert_eq!(
                        (quick.rule, quick.route.bits(), quick.blocker()),
                        (full.rule, full.route.bits(), full.blocker())
                    );
                }
                crowd.step();
            }
        }
    }
}

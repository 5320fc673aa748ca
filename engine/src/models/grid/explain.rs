//! Why an agent does what it does, read off a second run of the real planner.

use super::decision::Rule;
use super::detour::{DetourStep, SearchWindow};
use super::neighbours::{AgentContext, Verdict};
use super::plan::GridPlan;
use super::planner;
use super::route::PackedSteps;
use super::simulation::Crowd;
use crate::geometry::{Cell, Direction};
use crate::maze::Tick;
use crate::sim::AgentId;

/// One grid agent's decision for the move from a tick to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct GridExplanation {
    /// Whose decision it is.
    pub agent: AgentId,
    /// Where the agent stands.
    pub cell: Cell,
    /// That cell's steps to an exit.
    pub distance: Option<u32>,
    /// That cell's congestion.
    pub congestion: u8,
    /// Ticks in a row on which it could have stepped and did not.
    pub stalled_for: u32,
    /// The rule that fired.
    pub rule: Rule,
    /// The agent that keeps it from the direct way.
    pub blocker: Option<AgentId>,
    /// Its four neighbours in cell order, or none if it does not plan in this tick.
    pub candidates: Vec<Candidate>,
    /// How many steps the detour search was allowed, or 0 if none ran.
    pub search_depth: u32,
    /// The cells that the search reached, in the order it reached them, the agent's own first.
    pub detour_tree: Vec<DetourNode>,
    /// Whether it goes on with a detour that an earlier search found.
    pub is_on_detour: bool,
    /// The tick of that search, where a [`Replay`](crate::run::Replay) has fetched its tree.
    pub searched_at: Option<Tick>,
    /// The way it has chosen, from the cell that it steps to. Empty if it stays.
    pub path: Vec<Cell>,
}

/// A neighbouring cell as the planner saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Which side it is on. This is also its cell order.
    pub direction: Direction,
    /// The cell.
    pub cell: Cell,
    /// Its steps to an exit.
    pub distance: Option<u32>,
    /// Its congestion.
    pub congestion: u8,
    /// Whether it could be taken at once, or why not.
    pub verdict: Verdict,
    /// Whether the agent steps there.
    pub chosen: bool,
}

/// A cell that the detour search reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DetourNode {
    /// The cell.
    pub cell: Cell,
    /// The cell it was reached from. The agent's own has none.
    pub parent: Option<Cell>,
    /// Its steps from the agent.
    pub depth: u32,
}

impl Crowd {
    /// Explains an agent's next move, unless it is not in the maze at this tick.
    pub fn explain(&self, id: AgentId) -> Option<GridExplanation> {
        let (agents, layout) = (&self.state.agents, &*self.layout);
        let index = self.state.index_of(id)?;
        let agent = &agents[index];

        let mut plan = GridPlan::new(layout, agents, index);
        let decision = plan.decide_up_to(index, agents, layout);
        let context = AgentContext::new(agent, layout, &plan.ledger);

        let cell = layout.lattice.cell(agent.place);
        let plans =
            decision.rule == Rule::Swap || planner::reason_not_to_plan(&context, layout).is_none();
        let sides = Direction::ALL.into_iter().filter(|_| plans);
        let is_on_detour = planner::is_on_detour(agent, context.around(agent.place));
        let searched = match decision.rule {
            Rule::Follow | Rule::BackOff | Rule::Stall => true,
            Rule::Detour => !is_on_detour,
            _ => false,
        };
        let (mut search_depth, mut detour_tree) = (0, Vec::new());
        if searched {
            // The planner skips what cannot change the outcome, but a reader wants to see it all.
            search_depth = planner::search_depth(agent, layout);
            plan.search.find_progress(&context, search_depth, SearchWindow::Whole);
            detour_tree = tree(plan.search.tree(), &context);
        }
        Some(GridExplanation {
            agent: id,
            cell,
            distance: context.field.get(cell),
            congestion: context.congestion(agent.place),
            stalled_for: agent.stalled_for,
            rule: decision.rule,
            blocker: decision.blocker(),
            candidates: sides.map(|side| candidate(side, decision.route, &context)).collect(),
            search_depth,
            detour_tree,
            is_on_detour: is_on_detour && !searched,
            searched_at: None,
            path: path(cell, decision.route),
        })
    }
}

fn candidate(direction: Direction, route: PackedSteps, context: &AgentContext) -> Candidate {
    let cell = context.lattice.cell(context.beside(direction));
    Candidate {
        direction,
        cell,
        distance: context.field.get(cell),
        congestion: context.congestion(context.beside(direction)),
        verdict: context.verdict(direction),
        chosen: route.first() == Some(direction),
    }
}

fn tree(nodes: &[DetourStep], context: &AgentContext) -> Vec<DetourNode> {
    let mut tree: Vec<DetourNode> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let parent = node.parent.map(|(index, _)| tree[usize::from(index)]);
        tree.push(DetourNode {
            cell: context.lattice.cell(node.place),
            parent: parent.map(|parent| parent.cell),
            depth: parent.map_or(0, |parent| parent.depth + 1),
        });
    }
    tree
}

fn path(mut cell: Cell, route: PackedSteps) -> Vec<Cell> {
    let walk = |direction| {
        cell = cell.neighbour(direction);
        cell
    };
    route.steps().map(walk).collect()
}

//! The order in which grid agents plan when they can meet head on, at checkpoints and links.
//!
//! By id alone, agents on different legs would block each other for good, and a loop of agents with
//! low ids would keep the others out of a door for ever.

use std::cmp::Reverse;

use super::agent::GridAgent;
use super::layout::GridLayout;
use super::ledger::Ledger;
use crate::fields::DistanceField;
use crate::geometry::Direction;
use crate::sim::AgentRole;

/// An agent that has lost this long on its leg plans before those who have lost less.
const OVERDUE_MS: u32 = 4000;
/// One that has stood for this long changes places with an agent that queues for something else.
const QUEUE_IN_THE_WAY_MS: u32 = 1000;

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub index: usize,
    /// The step with which it changes places, if it does.
    pub swap: Option<Direction>,
}

/// A turn for each agent. The ledger must hold no reservation yet.
pub(super) fn turns(agents: &[GridAgent], ledger: &Ledger, layout: &GridLayout) -> Vec<Turn> {
    let mut order = TurnOrder {
        agents,
        ledger,
        layout,
        turns: Vec::with_capacity(agents.len()),
        has_turn: vec![false; agents.len()],
        circles: Vec::new(),
    };
    let stalled = Vec::from_iter((0..agents.len()).filter(|&index| order.is_stalled(index)));
    let mut overdue = stalled.clone();
    overdue.retain(|&index| agents[index].stalled_on_leg >= order.ticks(OVERDUE_MS));
    overdue.sort_by_key(|&index| Reverse(agents[index].stalled_on_leg));
    order.find_circles(&stalled);
    order.pass_queues(&stalled);
    order.cut_in(&overdue);
    order.turn_circles();
    order.put_first(&overdue);
    (0..agents.len()).for_each(|index| order.add(index, None));
    order.turns
}

struct TurnOrder<'a> {
    agents: &'a [GridAgent],
    ledger: &'a Ledger,
    layout: &'a GridLayout,
    turns: Vec<Turn>,
    has_turn: Vec<bool>,
    /// Who would change places, and to which side each would step.
    circles: Vec<Vec<(usize, Direction)>>,
}

impl TurnOrder<'_> {
    fn add(&mut self, index: usize, swap: Option<Direction>) {
        if !std::mem::replace(&mut self.has_turn[index], true) {
            self.turns.push(Turn { index, swap });
        }
    }

    fn is_stalled(&self, index: usize) -> bool {
        let agent = &self.agents[index];
        agent.role == AgentRole::Walker && agent.stalled_for > 0 && self.layout.is_ready(agent)
    }

    fn ticks(&self, ms: u32) -> u32 {
        ms.div_ceil(self.layout.tick_ms)
    }

    fn can_pass(&self, pair: [usize; 2]) -> bool {
        self.layout.rules.can_squeeze_past(pair.map(|index| self.agents[index].group))
    }

    fn are_of_one_way(&self, [a, b]: [usize; 2]) -> bool {
        self.agents[a].group == self.agents[b].group || self.can_pass([a, b])
    }

    /// The agent that another waits for, and the side that it is on. `None` if a nearer cell is free.
    fn ahead_of(&self, index: usize) -> Option<(usize, Direction)> {
        let downhill =
            |agent: &GridAgent| self.layout.field_of(agent).slopes(agent.place).downhill();
        let agent = Some(&self.agents[index]).filter(|agent| agent.role == AgentRole::Walker)?;
        let mut best = None;
        for side in downhill(agent).iter() {
            let id = self.ledger.holder(self.layout.lattice.step(agent.place, side))?;
            let other = self.agents.binary_search_by_key(&id, |agent| agent.id).ok()?;
            let is_walker = self.agents[other].role == AgentRole::Walker;
            let is_head_on = is_walker
                && downhill(&self.agents[other]).contains(side.opposite())
                && self.can_pass([index, other]);
            let rank = (is_head_on, is_walker);
            if best.is_none_or(|(known, _)| rank > known) {
                best = Some((rank, (other, side)));
            }
        }
        best.map(|(_, ahead)| ahead)
    }

    /// Agents that wait for each other in a circle all step at once. Usually they are two.
    fn find_circles(&mut self, stalled: &[usize]) {
        let (mut is_seen, mut chain) = (vec![false; self.agents.len()], Vec::new());
        for &start in stalled {
            chain.clear();
            let mut index = start;
            while self.is_stalled(index) && !std::mem::replace(&mut is_seen[index], true) {
                let Some((next, side)) = self.ahead_of(index) else { break };
                chain.push((index, side));
                index = next;
            }
            let Some(first) = chain.iter().position(|link| link.0 == index) else { continue };
            let circle = &chain[first..];
            if circle.windows(2).all(|pair| self.are_of_one_way([pair[0].0, pair[1].0])) {
                self.circles.push(circle.to_vec());
            }
        }
    }

    /// A queue for a link, a target or a barricade may never move, so it lets others through.
    fn pass_queues(&mut self, stalled: &[usize]) {
        let mut is_queuing = vec![None; self.agents.len()];
        for &index in stalled {
            if self.agents[index].stalled_for >= self.ticks(QUEUE_IN_THE_WAY_MS)
                && let Some((other, side)) = self.ahead_of(index)
                && self.can_pass([index, other])
                && self.is_queuing(other, &mut is_queuing)
            {
                self.circles.push(vec![(index, side), (other, side.opposite())]);
            }
        }
    }

    /// A cell in which others keep changing places is never free, so an overdue agent takes a turn.
    fn cut_in(&mut self, overdue: &[usize]) {
        let long = self.ticks(OVERDUE_MS);
        let standing = overdue.iter().filter(|&&index| self.agents[index].stalled_for >= long);
        let pairs = standing.filter_map(|&index| {
            let (other, side) = self.ahead_of(index)?;
            let [own, theirs] = [index, other].map(|index| self.agents[index].stalled_on_leg);
            let has_lost_more = own.saturating_sub(theirs) >= long;
            (has_lost_more && self.is_stalled(other) && self.are_of_one_way([index, other]))
                .then(|| vec![(index, side), (other, side.opposite())])
        });
        let pairs = Vec::from_iter(pairs);
        self.circles.splice(0..0, pairs);
    }

    /// Of the circles that share an agent, the first is turned.
    fn turn_circles(&mut self) {
        for circle in std::mem::take(&mut self.circles) {
            if circle.iter().all(|&(index, _)| !self.has_turn[index]) {
                circle.into_iter().for_each(|(index, side)| self.add(index, Some(side)));
            }
        }
    }

    /// Whether an agent can get no further on its leg, or waits behind one on that leg that cannot.
    fn is_queuing(&self, mut index: usize, known: &mut [Option<bool>]) -> bool {
        let mut chain = Vec::new();
        let answer = loop {
            let agent = &self.agents[index];
            let field = self.layout.field_of(agent);
            chain.push(index);
            match (known[index], self.ahead_of(index)) {
                (Some(answer), _) => break answer,
                _ if !self.is_stalled(index) => break false,
                (_, Some((next, _))) if self.agents[next].group == agent.group => index = next,
                _ => {
                    break field.slopes(agent.place).downhill().is_empty()
                        && field.at(agent.place) != DistanceField::CLOSED;
                }
            }
        };
        chain.into_iter().for_each(|index| known[index] = Some(answer));
        answer
    }

    /// The longest wait goes first, after those that it waits for, so that it can follow them.
    fn put_first(&mut self, overdue: &[usize]) {
        for &start in overdue {
            let (first, mut next) = (self.turns.len(), Some(start));
            while let Some(index) = next.filter(|&index| !self.has_turn[index]) {
                self.add(index, None);
                next = self.ahead_of(index).map(|(next, _)| next);
            }
            self.turns[first..].reverse();
        }
    }
}

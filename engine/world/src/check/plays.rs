//! Searches over a player's places and inventories.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::network::{Network, Node};
use crate::PortalId;
use crate::locks::{BestInventories, Bits, Gate, Inventory};

/// A world whose locks take more states than this to judge is left undecided.
pub const MOST_STATES: usize = 3_000_000;

pub(super) struct TooManyStates;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlayState {
    pub node: Node,
    pub held: Inventory,
}

/// A state, and the visit and the portal that it was reached from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PlayVisit {
    pub state: PlayState,
    pub from: Option<(usize, PortalId)>,
}

/// The visits of a play that ends with one of them, from its start.
pub(super) fn play_to(visits: &[PlayVisit], last: usize) -> Vec<PlayVisit> {
    let back = std::iter::successors(Some(visits[last]), |visit| Some(visits[visit.from?.0]));
    let mut play = Vec::from_iter(back);
    play.reverse();
    play
}

/// Where [`Game::explore`] has been.
pub(super) struct Search {
    pub visits: Vec<PlayVisit>,
    /// Whether it stopped at its last visit, and not for want of anywhere to go.
    pub is_done: bool,
    best: Frontier,
}

impl Search {
    /// Whether no other visit to its node covers a state that it has visited.
    pub fn is_best(&self, state: PlayState) -> bool {
        self.best.has(state)
    }
}

/// A network with its items and locks.
pub(super) struct Game<'a> {
    pub network: &'a Network<'a>,
    /// The items at each node, and the gate on each edge.
    pub items: Vec<Bits>,
    pub gates: Vec<Option<&'a Gate>>,
    pub keys: Bits,
    pub states_left: Cell<usize>,
}

impl<'a> Game<'a> {
    pub fn new(network: &'a Network<'a>) -> Self {
        let table = &network.world.map_set.locks;
        let mut items = vec![0; network.maps.len()];
        for item in &table.items {
            items[network.node_of(item.place)] |= table.items_in(item.place);
        }
        let gates = network.portals.iter().map(|portal| table.gates.get(portal)).collect();
        Self { network, items, gates, keys: table.keys, states_left: MOST_STATES.into() }
    }

    pub fn spend(&self, states: usize) -> Result<(), TooManyStates> {
        let left = self.states_left.get().checked_sub(states);
        self.states_left.set(left.unwrap_or(0));
        left.map(drop).ok_or(TooManyStates)
    }

    /// The state beyond an edge, before anything there is picked up.
    pub fn across(&self, edge: usize, held: Inventory) -> Option<PlayState> {
        let held = self.gates[edge].map_or(Some(held), |gate| gate.pass(held))?;
        Some(PlayState { node: self.network.forwards.target(edge), held })
    }

    /// Goes everywhere, picking up all that is `wanted`, until a state is done. Then that is the last visit.
    ///
    /// More items never hurt, so a state is left out if another at its node has all that it has. Those with
    /// the most go first, which leaves out nearly all the orders in which items could be collected.
    pub fn explore(
        &self,
        starts: impl IntoIterator<Item = PlayState>,
        wanted: Bits,
        mut is_done: impl FnMut(PlayState) -> bool,
    ) -> Result<Search, TooManyStates> {
        let (mut visits, mut open) = (Vec::<PlayVisit>::new(), BinaryHeap::new());
        let mut best = Frontier::default();
        let mut next =
            Vec::from_iter(starts.into_iter().map(|state| PlayVisit { state, from: None }));
        loop {
            for mut visit in next.drain(..) {
                visit.state.held = visit.state.held.with(self.items[visit.state.node] & wanted);
                if best.add(visit.state, self)? {
                    open.push((visit.state.held.taken.count_ones(), Reverse(visits.len())));
                    visits.push(visit);
                    if is_done(visit.state) {
                        return Ok(Search { visits, is_done: true, best });
                    }
                }
            }
            let Some((_, Reverse(index))) = open.pop() else {
                return Ok(Search { visits, is_done: false, best });
            };
            let state = visits[index].state;
            if best.has(state) {
                next.extend(self.steps_from(state, index));
            }
        }
    }

    fn steps_from(
        &self,
        PlayState { node, held }: PlayState,
        index: usize,
    ) -> impl Iterator<Item = PlayVisit> {
        self.network.forwards.edges_from(node).filter_map(move |edge| {
            Some(PlayVisit {
                state: self.across(edge, held)?,
                from: Some((index, self.network.portals[edge])),
            })
        })
    }

    /// Tries every play in order of its portals, with and without each key, until a visit is done or there
    /// are no states left to spend.
    pub fn every_play(
        &self,
        starts: impl Iterator<Item = Node>,
        mut is_done: impl FnMut(usize, PlayState) -> bool,
    ) -> Vec<PlayVisit> {
        let (mut visits, mut seen) = (Vec::new(), HashSet::new());
        let mut next = Vec::from_iter(starts.map(|node| PlayVisit {
            state: PlayState { node, held: Inventory::default() },
            from: None,
        }));
        for index in 0.. {
            for PlayVisit { state, from } in next.drain(..) {
                let on_offer = self.items[state.node] & self.keys & !state.held.taken;
                let choices = std::iter::successors(Some(0), |&taken: &Bits| {
                    Some(taken.wrapping_sub(on_offer) & on_offer).filter(|&next| next != 0)
                });
                for state in
                    choices.map(|taken| PlayState { held: state.held.with(taken), ..state })
                {
                    if self.spend(1).is_err() {
                        return visits;
                    }
                    if seen.insert(state) {
                        visits.push(PlayVisit { state, from });
                        if is_done(visits.len() - 1, state) {
                            return visits;
                        }
                    }
                }
            }
            let Some(visit) = visits.get(index) else { break };
            next.extend(self.steps_from(visit.state, index));
        }
        visits
    }
}

/// For each node and each set of portals paid at, the inventories that no other covers.
#[derive(Default)]
struct Frontier(HashMap<(Node, Bits), BestInventories>);

impl Frontier {
    /// Says whether the state is new, and not covered.
    fn add(
        &mut self,
        PlayState { node, held }: PlayState,
        game: &Game,
    ) -> Result<bool, TooManyStates> {
        let known = self.0.entry((node, held.spent_at)).or_default();
        let (compared, is_new) = (known.count(), known.add(held));
        game.spend(usize::from(is_new) + compared / 16)?;
        Ok(is_new)
    }

    fn has(&self, PlayState { node, held }: PlayState) -> bool {
        self.0[&(node, held.spent_at)].contains(held)
    }
}

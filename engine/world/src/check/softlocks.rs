//! The places in which a player can be left with no way back, when portals have locks.
//!
//! A player may skip any key, so there are far too many inventories to try. But one gets stuck only by a
//! step that cannot be taken back. Each such step is first tried with every key that can be had. If there is a
//! way back, the keys that it needs are the only ones worth skipping, and each is skipped in turn.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::network::Node;
use super::plays::{Game, PlayState, PlayVisit, Search, TooManyStates, play_to};
use crate::locks::{Bits, Gate, Inventory, each_bit};

/// Fills in, for each node where a player can be stuck, a play that ends so.
pub(super) fn find(
    game: &Game,
    starts: &Range<Node>,
    plays: &mut Plays,
) -> Result<(), TooManyStates> {
    let graph = &game.network.forwards;
    let edges = (0..graph.node_count())
        .flat_map(|node| graph.edges_from(node).map(move |edge| (node, edge)));
    let mut risky = Vec::new();
    for (node, edge) in edges {
        if !is_harmless(game, starts, node, edge)? {
            risky.push((node, edge));
        }
    }
    // The steps to try, by the keys that are skipped. A set comes after its subsets.
    let mut to_try = BTreeMap::from([(0, BTreeSet::from_iter(risky))]);
    let mut stuck = HashSet::new();
    while let Some((skipped, steps)) = to_try.pop_first().filter(|entry| !entry.1.is_empty()) {
        let first = starts.clone().map(|node| PlayState { node, held: Inventory::default() });
        let search = game.explore(first, game.keys & !skipped, |_| false)?;
        let tries =
            search.visits.iter().enumerate().flat_map(|(index, &PlayVisit { state, .. })| {
                let own = steps.range((state.node, 0)..(state.node + 1, 0));
                own.map(move |&(_, edge)| (index, state, edge))
            });
        for (index, before, edge) in tries.filter(|&(_, state, _)| search.is_best(state)) {
            let Some(after) = game.across(edge, before.held).filter(|after| !stuck.contains(after))
            else {
                continue;
            };
            let Search { visits: onward, is_done: is_back, .. } =
                game.explore([after], game.keys, |state| {
                    starts.contains(&state.node)
                        || (state.node, state.held.spent_at) == (before.node, before.held.spent_at)
                })?;
            if is_back {
                for key in each_bit(keys_used(game, &onward) & before.held.taken) {
                    to_try.entry(skipped | 1 << key).or_default().insert((before.node, edge));
                }
            } else {
                stuck.insert(after);
                plays.add(play_to(&search.visits, index), game.network.portals[edge], onward);
            }
        }
    }
    Ok(())
}

/// Whether a step spends nothing, and whoever can take it can come back or get to the start.
fn is_harmless(
    game: &Game,
    starts: &Range<Node>,
    node: Node,
    edge: usize,
) -> Result<bool, TooManyStates> {
    let (graph, open) = (&game.network.forwards, &Gate::default());
    let (gate, beyond) = (game.gates[edge].unwrap_or(open), graph.target(edge));
    let leads_back = |back: usize| {
        graph.target(back) == node && game.gates[back].unwrap_or(open).is_no_stricter_than(gate)
    };
    if gate.takes_an_item() {
        return Ok(starts.contains(&beyond));
    }
    if graph.edges_from(beyond).any(leads_back) {
        return Ok(true);
    }
    let empty_handed = PlayState { node: beyond, held: Inventory::default() };
    Ok(game
        .explore([empty_handed], 0, |state| state.node == node || starts.contains(&state.node))?
        .is_done)
}

/// The keys that a way back from a stuck state needs, and that cannot be had from there.
pub(super) fn lacking(game: &Game, starts: &Range<Node>, stuck: PlayState) -> Option<Bits> {
    let onward = game.explore([stuck], game.keys, |_| false).ok()?;
    let within_reach = onward.visits.iter().fold(0, |all, visit| all | visit.state.held.taken);
    let with_all = PlayState { held: stuck.held.with(game.keys), ..stuck };
    let back = game.explore([with_all], 0, |state| starts.contains(&state.node)).ok()?;
    back.is_done.then(|| keys_used(game, &back.visits) & !within_reach)
}

/// The keys of the gates on the play that ends with the last of some visits.
fn keys_used(game: &Game, visits: &[PlayVisit]) -> Bits {
    let gates = &game.network.world.map_set.locks.gates;
    let portals = play_to(visits, visits.len() - 1).into_iter().filter_map(|visit| visit.from);
    portals.filter_map(|(_, portal)| gates.get(&portal)).fold(0, |all, gate| all | gate.keys())
}

/// Plays that end stuck, as one forest of visits.
#[derive(Default)]
pub(super) struct Plays {
    pub visits: Vec<PlayVisit>,
    /// The last visit of a play for each node.
    pub ends: BTreeMap<Node, usize>,
}

impl Plays {
    /// Adds a play up to a fatal portal, and all that can be visited beyond it.
    fn add(&mut self, before: Vec<PlayVisit>, portal: crate::PortalId, beyond: Vec<PlayVisit>) {
        if beyond.iter().all(|visit| self.ends.contains_key(&visit.state.node)) {
            return;
        }
        for visit in before {
            let from = visit.from.map(|(_, portal)| (self.visits.len() - 1, portal));
            self.visits.push(PlayVisit { from, ..visit });
        }
        let first = self.visits.len();
        for visit in beyond {
            let from =
                visit.from.map_or((first - 1, portal), |(index, portal)| (first + index, portal));
            self.ends.entry(visit.state.node).or_insert(self.visits.len());
            self.visits.push(PlayVisit { from: Some(from), ..visit });
        }
    }
}

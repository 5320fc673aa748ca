//! Where a player can get to and get stuck, with the items that it can collect.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::network::{Network, Node, Reach};
use super::plays::{Game, MOST_STATES, PlayState, PlayVisit, Search, TooManyStates, play_to};
use super::softlocks::{self, Plays};
use crate::locks::{Bits, Inventory, MOST_KEYS, each_bit};
use crate::{MapId, PortalId, Start, World};

/// The searches for the shortest plays, and for what their players lack, give up after about this many states.
const STATES_FOR_SHORTEST: usize = 400_000;

/// One portal of a play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayStep {
    /// The items that are picked up before it, in the same map.
    pub takes: Vec<String>,
    pub portal: PortalId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Access {
    /// It is false only for a node that surely cannot be reached.
    pub is_reached: Vec<bool>,
    /// The same for each row of the table of items.
    pub is_item_reached: Vec<bool>,
    pub is_stuck: Vec<bool>,
    /// Whether there may be more such nodes, of either kind.
    pub is_undecided: bool,
    /// Indices into the table of items.
    pub order: Vec<usize>,
    /// For each node, how many times a player must go back for new items before it opens.
    pub stages: Vec<Option<u32>>,
    visits: Vec<PlayVisit>,
    /// For each map that is a trap, the last visit of a play, and whether no other is shorter.
    plays: BTreeMap<MapId, (usize, bool)>,
    /// For each trap, the keys that a way back needs and that the player of its play can no longer get.
    lacking: BTreeMap<MapId, Bits>,
}

impl Access {
    pub fn of(network: &Network, reach: &Reach, start: Start) -> Self {
        let (game, starts, table) =
            (Game::new(network), network.nodes_at(start), &network.world.map_set.locks);
        let stages = stages(&game, &starts);
        let is_reached = Vec::from_iter(stages.iter().map(Option::is_some));
        let mut access =
            Self { is_undecided: table.is_overfull, is_reached, stages, ..Self::default() };
        // Items that open nothing matter only to the order, and are not worth leaving a world undecided for.
        access.is_undecided |= [Bits::MAX, game.keys].into_iter().all(|wanted| {
            game.states_left.set(MOST_STATES);
            access.collect_items(&game, &starts, wanted).is_err()
        });
        let nodes = table.items.iter().map(|item| network.node_of(item.place));
        access.is_item_reached = nodes.map(|node| access.is_reached[node]).collect();
        let mut plays = Plays::default();
        if table.gates.is_empty() {
            access.is_stuck = (0..network.maps.len())
                .map(|node| {
                    access.is_reached[node] && !reach.leads_back(node) && !table.is_overfull
                })
                .collect();
        } else {
            access.is_undecided |= softlocks::find(&game, &starts, &mut plays).is_err();
            access.is_stuck =
                (0..network.maps.len()).map(|node| plays.ends.contains_key(&node)).collect();
        }
        access.find_plays(&game, &starts, reach, plays);
        access
    }

    /// The stages let a player keep every item and be everywhere at once. This finds what one play can do.
    fn collect_items(
        &mut self,
        game: &Game,
        starts: &Range<Node>,
        wanted: Bits,
    ) -> Result<(), TooManyStates> {
        let table = &game.network.world.map_set.locks;
        let nodes = || (0..self.is_reached.len()).filter(|&node| self.is_reached[node]);
        let (all, mut unseen): (Bits, _) =
            (nodes().fold(0, |all, node| all | game.items[node] & wanted), nodes().count());
        let (mut is_seen, mut has_all) = (vec![false; self.is_reached.len()], false);
        let first = starts.clone().map(|node| PlayState { node, held: Inventory::default() });
        let Search { visits, .. } = game.explore(first, all, |state| {
            unseen -= usize::from(!std::mem::replace(&mut is_seen[state.node], true));
            has_all |= state.held.taken == all;
            has_all && unseen == 0
        })?;
        let richest = (0..visits.len())
            .rev()
            .max_by_key(|&index| visits[index].state.held.taken.count_ones());
        let mut listed: Bits = 0;
        for visit in play_to(&visits, richest.unwrap_or(0)) {
            self.order.extend(each_bit(visit.state.held.taken & !listed));
            listed = visit.state.held.taken;
        }
        let is_left = |&index: &usize| {
            (index >= MOST_KEYS || listed >> index & 1 == 0)
                && is_seen[game.network.node_of(table.items[index].place)]
        };
        self.order.extend((0..table.items.len()).filter(is_left));
        self.is_reached = is_seen;
        Ok(())
    }

    fn find_plays(&mut self, game: &Game, starts: &Range<Node>, reach: &Reach, known: Plays) {
        let maps = &game.network.maps;
        let mut traps = Vec::from_iter(
            (0..maps.len()).filter(|&node| self.is_stuck[node]).map(|node| maps[node]),
        );
        traps.dedup();
        game.states_left.set(maps.len() + game.gates.len() + STATES_FOR_SHORTEST);
        self.visits = game.every_play(starts.clone(), |index, state| {
            let is_doomed = || {
                !reach.leads_back(state.node)
                    || matches!(
                        game.explore([state], game.keys, |state| starts.contains(&state.node)),
                        Ok(Search { is_done: false, .. })
                    )
            };
            if self.is_stuck[state.node]
                && !self.plays.contains_key(&maps[state.node])
                && is_doomed()
            {
                self.plays.insert(maps[state.node], (index, true));
            }
            self.plays.len() == traps.len()
        });
        let first = self.visits.len();
        let moved = |visit: PlayVisit| PlayVisit {
            from: visit.from.map(|(index, portal)| (first + index, portal)),
            ..visit
        };
        self.visits.extend(known.visits.into_iter().map(moved));
        for (node, end) in known.ends {
            self.plays.entry(maps[node]).or_insert((first + end, false));
        }
        game.states_left.set(STATES_FOR_SHORTEST);
        for (&map, &(last, _)) in &self.plays {
            let stuck = self.visits[last].state;
            if reach.leads_back(stuck.node) {
                self.lacking
                    .extend(softlocks::lacking(game, starts, stuck).map(|keys| (map, keys)));
            }
        }
    }

    /// The items that would get the player of a trap's play back to the start.
    pub fn lacking<'a>(&self, map: MapId, world: &'a World) -> BTreeSet<&'a str> {
        let keys = each_bit(self.lacking.get(&map).copied().unwrap_or(0));
        keys.map(|bit| world.map_set.locks.items[bit].id.as_str()).collect()
    }

    /// A play that ends stuck in a map, and whether none is shorter.
    pub fn play(&self, map: MapId, world: &World) -> Option<(Vec<PlayStep>, bool)> {
        let &(last, is_shortest) = self.plays.get(&map)?;
        let (play, mut had) = (play_to(&self.visits, last), 0);
        let step = |pair: &[PlayVisit]| {
            let taken = pair[0].state.held.taken;
            let takes = each_bit(taken & !std::mem::replace(&mut had, taken))
                .map(|bit| world.map_set.locks.items[bit].id.clone());
            Some(PlayStep { takes: takes.collect(), portal: pair[1].from?.1 })
        };
        Some((play.windows(2).filter_map(step).collect(), is_shortest))
    }
}

/// Each stage opens what the items of the stages before unlock.
fn stages(game: &Game, starts: &Range<Node>) -> Vec<Option<u32>> {
    let graph = &game.network.forwards;
    let mut stages = vec![None; graph.node_count()];
    let (mut ahead, mut locked, mut held) =
        (Vec::from_iter(starts.clone()), Vec::new(), Inventory::default());
    for stage in 0.. {
        let mut found = 0;
        while let Some(node) = ahead.pop() {
            if stages[node].is_none() {
                stages[node] = Some(stage);
                found |= game.items[node];
                for edge in graph.edges_from(node) {
                    match game.across(edge, held) {
                        Some(beyond) => ahead.push(beyond.node),
                        None => locked.push(edge),
                    }
                }
            }
        }
        held = held.with(found);
        ahead.extend(
            locked
                .extract_if(.., |edge| game.across(*edge, held).is_some())
                .map(|edge| graph.target(edge)),
        );
        if ahead.is_empty() {
            break;
        }
    }
    stages
}

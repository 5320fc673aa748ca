//! The maps without which another would be cut off from the start.
//!
//! Dominators settle it for a map of which one part is reached. One that is reached in several may be
//! needed though no single part of it is, so each of those is taken out in turn.

use rayon::prelude::*;

use super::dominators::immediate_dominators;
use super::network::{Graph, Network, Node, Reach};
use crate::MapId;

/// Whether each map is one.
pub(super) fn find(network: &Network, reach: &Reach, start: MapId) -> Vec<bool> {
    let ids: Vec<_> = network.world.maps().map(|(id, _)| id).collect();
    let edges = || network.forwards.edges().filter(|&[from, _]| reach.there[from].is_some());
    let mut is_chokepoint = vec![false; ids.len()];

    let starts = reach.parts_of(start).filter(|&node| reach.there[node] == Some(0));
    mark_dominators(&network.maps, edges(), starts, &mut is_chokepoint);
    // A map that is needed even if walls are ignored is needed, which spares most of the searches.
    let between_maps = edges().map(|ends| ends.map(|node| network.maps[node].index()));
    mark_dominators(&ids, between_maps, [start.index()].into_iter(), &mut is_chokepoint);

    let parents = search_tree(network, reach);
    let unsettled =
        |map: &&MapId| !is_chokepoint[map.index()] && reach.parts_of(**map).nth(1).is_some();
    let trial =
        || Removal { network, reach, parents: &parents, is_lost: vec![false; parents.len()] };
    let needed: Vec<_> = (ids.par_iter().filter(unsettled))
        .map_init(trial, |trial, &map| trial.cuts_off_another(map).then_some(map))
        .flatten()
        .collect();
    needed.into_iter().for_each(|map| is_chokepoint[map.index()] = true);
    is_chokepoint[start.index()] = false;
    is_chokepoint
}

/// Marks each map that has a node which every way to some other map passes. `maps` has each node's map.
fn mark_dominators(
    maps: &[MapId],
    edges: impl Iterator<Item = [Node; 2]>,
    starts: impl Iterator<Item = Node>,
    is_chokepoint: &mut [bool],
) {
    // After the nodes come a goal for each map, which any of its nodes leads to, and one root.
    let (first_goal, root) = (maps.len(), maps.len() + is_chokepoint.len());
    let to_goals = maps.iter().enumerate().map(|(node, map)| [node, first_goal + map.index()]);
    let graph = Graph::new(root + 1, edges.chain(to_goals).chain(starts.map(|node| [root, node])));

    // The least and greatest map whose goal each node dominates.
    let mut spans: Vec<Option<[usize; 2]>> = vec![None; root + 1];
    for [node, dominator] in immediate_dominators(&graph, root).into_iter().rev() {
        let goal = node.checked_sub(first_goal).map(|map| [map; 2]);
        let Some(span @ [least, greatest]) = goal.or(spans[node]) else { continue };
        if let Some(map) = maps.get(node) {
            is_chokepoint[map.index()] |= span != [map.index(); 2];
        }
        let [low, high] = spans[dominator].unwrap_or(span);
        spans[dominator] = Some([low.min(least), high.max(greatest)]);
    }
}

/// For each node, the one before it on a shortest way from the start.
fn search_tree(network: &Network, reach: &Reach) -> Vec<Option<Node>> {
    let parent = |node: Node| {
        let before = Some(reach.there[node]?.checked_sub(1)?);
        network
            .backwards
            .successors(node)
            .iter()
            .copied()
            .find(|&other| reach.there[other] == before)
    };
    (0..network.maps.len()).map(parent).collect()
}

/// Takes a map out. Only what hangs from it in the search tree can be lost, so only that is visited.
struct Removal<'a> {
    network: &'a Network<'a>,
    reach: &'a Reach<'a>,
    parents: &'a [Option<Node>],
    is_lost: Vec<bool>,
}

impl Removal<'_> {
    fn cuts_off_another(&mut self, map: MapId) -> bool {
        let below = self.lose_all_below(map);
        self.regain(&below, map);
        let is_cut_off = |&node: &Node| {
            let other = self.network.maps[node];
            self.is_lost[node]
                && other != map
                && self.reach.parts_of(other).all(|part| self.is_lost[part])
        };
        let answer = below.iter().any(is_cut_off);
        below.into_iter().for_each(|node| self.is_lost[node] = false);
        answer
    }

    fn lose_all_below(&mut self, map: MapId) -> Vec<Node> {
        let (mut lost, mut ahead) = (Vec::new(), Vec::from_iter(self.reach.parts_of(map)));
        while let Some(node) = ahead.pop() {
            if !std::mem::replace(&mut self.is_lost[node], true) {
                lost.push(node);
                let next = self.network.forwards.successors(node).iter();
                ahead.extend(next.filter(|&&child| self.parents[child] == Some(node)));
            }
        }
        lost
    }

    /// Wins back the nodes to which another way leads.
    fn regain(&mut self, lost: &[Node], without: MapId) {
        let is_safe = |&node: &Node| self.reach.there[node].is_some() && !self.is_lost[node];
        let has_way_in = |&node: &Node| self.network.backwards.successors(node).iter().any(is_safe);
        let mut ahead: Vec<_> = lost.iter().copied().filter(has_way_in).collect();
        while let Some(node) = ahead.pop() {
            if self.network.maps[node] != without && std::mem::take(&mut self.is_lost[node]) {
                ahead.extend(self.network.forwards.successors(node));
            }
        }
    }
}

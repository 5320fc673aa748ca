//! Brings an empty maze's travel field up to date with a few changed steps of its roadmap.
//!
//! Fast marching gives each node a cost that follows from its cheaper neighbours alone. So a field in
//! which that holds everywhere is the one that it would give, to the bit. Nodes are put right in the order
//! of their costs, as in lifelong planning A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;
use std::sync::Arc;

use super::field::FieldNode;
use super::marching::{crossing, heading, least_along};
use super::roadmap::{EAST, NORTH, SOUTH, WEST};
use super::{ExitNode, Roadmap, TravelField};

/// It gives up once it has changed one node in this many. Solving afresh is then about as quick.
const DEARNESS: usize = 12;

struct Repair<'a> {
    roadmap: &'a Roadmap,
    ground: &'a [f32],
    nodes: Vec<FieldNode>,
    /// The nodes whose cost is not what their neighbours make it, by the bits of the lesser of the two.
    wrong: BinaryHeap<Reverse<(u32, u32)>>,
}

/// The exits and the ground must be those of the old field. It is `None` if the change is large, or
/// reaches an exit's nodes, whose costs are given.
pub(super) fn repaired(
    old: &TravelField,
    roadmap: &Arc<Roadmap>,
    ground: &[f32],
) -> Option<TravelField> {
    let most = roadmap.len() / DEARNESS;
    let changed = roadmap.changes_from(&old.roadmap, most / DEARNESS)?;
    let mut repair = Repair { roadmap, ground, nodes: old.nodes.clone(), wrong: BinaryHeap::new() };
    let with_neighbours = |nodes: Vec<usize>| {
        let beside =
            nodes.iter().flat_map(|&node| (0..8).map(move |step| roadmap.neighbour(node, step)));
        let mut all = Vec::from_iter(beside.chain(nodes.iter().copied()));
        all.sort_unstable();
        all.dedup();
        all
    };
    with_neighbours(changed.clone()).into_iter().try_for_each(|node| repair.check(node))?;

    let mut touched = changed;
    while let Some(Reverse((bits, node))) = repair.wrong.pop() {
        let (node, level) = (node as usize, f32::from_bits(bits));
        let (cost, due) = (repair.cost(node), repair.due(node)?);
        if cost == due || cost.min(due) != level {
            // It has been dealt with, or is in the queue again at another cost.
            continue;
        } else if touched.len() > most {
            return None;
        }
        touched.push(node);
        repair.nodes[node] =
            if due < cost { FieldNode::new(Default::default(), due) } else { FieldNode::UNREACHED };
        if due > cost {
            repair.check(node)?;
        }
        let links = roadmap.links(node);
        for step in (0..8).filter(|&step| links.has(step) && (step % 2 == 0 || !links.has_all())) {
            let next = roadmap.neighbour(node, step);
            if repair.cost(next) >= level {
                repair.check(next)?;
            }
        }
    }

    for node in with_neighbours(touched) {
        let cost = Some(repair.cost(node)).filter(|&cost| cost > ExitNode::REACH)?;
        if cost.is_finite() {
            repair.nodes[node] =
                FieldNode::new(heading(node, cost, roadmap, |other| repair.cost(other)), cost);
        }
    }
    Some(TravelField { roadmap: Arc::clone(roadmap), nodes: repair.nodes })
}

impl Repair<'_> {
    fn cost(&self, node: usize) -> f32 {
        self.nodes[node].cost()
    }

    fn check(&mut self, node: usize) -> Option<()> {
        let (cost, due) = (self.cost(node), self.due(node)?);
        self.wrong.extend((cost != due).then_some(Reverse((cost.min(due).to_bits(), node as u32))));
        (cost > ExitNode::REACH).then_some(())
    }

    /// The least that the search would offer a node.
    fn due(&self, node: usize) -> Option<f32> {
        let (roadmap, mut least) = (self.roadmap, f32::INFINITY);
        let (links, walk) =
            (roadmap.links(node), self.ground.get(node).unwrap_or(&1.0) * roadmap.spacing());
        for (step, across) in [(EAST, NORTH), (SOUTH, WEST), (WEST, NORTH), (NORTH, WEST)] {
            if links.has(step) {
                let from = roadmap.neighbour(node, step);
                let own = Some(self.cost(from)).filter(|&own| own > ExitNode::REACH)?;
                let earlier = |other| {
                    if (self.cost(other), other) < (own, from) {
                        self.cost(other)
                    } else {
                        f32::INFINITY
                    }
                };
                if own < least {
                    least = least.min(crossing(
                        own,
                        least_along(node, across, roadmap, earlier).0,
                        walk,
                    ));
                }
            }
        }
        for step in [1, 3, 5, 7].into_iter().filter(|&step| links.has_only_diagonal(step)) {
            let from = roadmap.neighbour(node, step);
            if !roadmap.links(from).has_all() {
                least = least.min(self.cost(from) + walk * SQRT_2);
            }
        }
        Some(least)
    }
}

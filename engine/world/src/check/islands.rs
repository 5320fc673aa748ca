//! The parts of a world that its portals join.

use super::network::{Graph, Network, Node, Reach};
use crate::{MapId, Start, World};

/// Maps that cannot be reached, and that portals join to each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Island {
    pub maps: Vec<MapId>,
    /// The one with the most portals, by which it is known.
    pub hub: MapId,
    /// A portal that leads into it from a map that can be reached. It is locked, or lies behind a wall.
    pub way_in: Option<crate::PortalId>,
}

/// Labels the nodes that each root reaches and no earlier root has, with that root.
fn flood(graph: &Graph, roots: impl Iterator<Item = Node>) -> Vec<Option<Node>> {
    let mut labels = vec![None; graph.node_count()];
    for root in roots {
        let mut ahead = vec![root];
        while let Some(node) = ahead.pop() {
            if labels[node].is_none() {
                labels[node] = Some(root);
                ahead.extend(graph.successors(node));
            }
        }
    }
    labels
}

impl World {
    /// For each map that is wanted, the first of the wanted maps that portals join it to, whichever way they lead.
    pub(crate) fn connected_parts(&self, is_wanted: impl Fn(MapId) -> bool) -> Vec<Option<MapId>> {
        let wanted = || self.maps().map(|(id, _)| id).filter(|&id| is_wanted(id));
        let links = wanted().flat_map(|id| {
            self[id].portals().iter().filter_map(move |portal| Some([id, portal.link?.map]))
        });
        let graph = Graph::new(
            self.maps().len(),
            links.filter(|link| is_wanted(link[1])).map(|link| link.map(MapId::index)),
        );
        flood(&graph, wanted().map(MapId::index))
            .into_iter()
            .map(|root| root.map(|root| MapId(root as u32)))
            .collect()
    }

    /// The first of the maps that have the most portals.
    pub(crate) fn hub_of(&self, maps: &[MapId]) -> Option<MapId> {
        maps.iter().copied().rev().max_by_key(|&map| self[map].portals().len())
    }

    /// The largest first.
    pub(super) fn islands(&self, is_reached: impl Fn(MapId) -> bool) -> Vec<Island> {
        let parts = self.connected_parts(|map| !is_reached(map));
        let mut members =
            Vec::from_iter(self.maps().filter_map(|(id, _)| Some((parts[id.index()]?, id))));
        members.sort();
        let island = |members: &[(MapId, MapId)]| {
            let mut far_ends = members
                .iter()
                .flat_map(|member| self[member.1].portals())
                .filter_map(|portal| portal.link);
            let maps = Vec::from_iter(members.iter().map(|member| member.1));
            Island {
                hub: self.hub_of(&maps).unwrap_or_default(),
                maps,
                way_in: far_ends.find(|&end| is_reached(end.map) && self[end].leads_out()),
            }
        };
        let mut islands = Vec::from_iter(members.chunk_by(|a, b| a.0 == b.0).map(island));
        islands.sort_by_key(|island| std::cmp::Reverse(island.maps.len()));
        islands
    }

    /// Where to start a world that does not say: in its first map, unless no way leads from that into the
    /// largest set of maps that all lead to each other. Locks play no part.
    pub fn likeliest_start(&self) -> MapId {
        let network = Network::of(self, &[]);
        missed_part(&network, &Reach::of(&network, Start::Map(MapId(0)))).unwrap_or_default()
    }
}

/// The hub of the largest set of maps that all lead to each other, unless some way leads into such a set.
pub(super) fn missed_part(network: &Network, reach: &Reach) -> Option<MapId> {
    let sets = flood(&network.backwards, finishing_order(&network.forwards).into_iter().rev());
    let mut members = vec![Vec::new(); sets.len()];
    for (set, &map) in sets.iter().zip(&network.maps).filter_map(|(set, map)| Some(((*set)?, map)))
    {
        // A map's nodes follow one another, and it counts once.
        if members[set].last() != Some(&map) {
            members[set].push(map);
        }
    }
    let is_reached = |set: Node| reach.there[set].is_some();
    let largest =
        (0..members.len()).rev().max_by_key(|&set| (members[set].len(), is_reached(set)))?;
    network.world.hub_of(&members[largest]).filter(|_| !is_reached(largest))
}

/// The nodes in the order in which a depth-first search is done with them, as Kosaraju's method needs.
fn finishing_order(graph: &Graph) -> Vec<Node> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; graph.node_count()]);
    let mut stack = Vec::from_iter((0..graph.node_count()).map(|node| (node, false)));
    while let Some((node, is_done)) = stack.pop() {
        if is_done {
            order.push(node);
        } else if !std::mem::replace(&mut is_seen[node], true) {
            stack.push((node, true));
            stack.extend(graph.successors(node).iter().map(|&next| (next, false)));
        }
    }
    order
}

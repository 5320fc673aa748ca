//! A world as a directed graph. A node is a part of a map, within which one can walk anywhere, and an
//! edge is a portal that can be taken. So no path through it crosses a wall.

use std::ops::Range;

use crate::{MapId, PortalId, RoomPlace, Start, World};

pub(super) type Node = usize;

/// Each node's successors, in one list.
pub(super) struct Graph {
    first_edges: Vec<usize>,
    targets: Vec<Node>,
}

impl Graph {
    /// Edges that come sorted by their first node keep their numbers.
    pub fn new(nodes: usize, edges: impl Iterator<Item = [Node; 2]>) -> Self {
        let mut edges: Vec<_> = edges.collect();
        edges.sort_by_key(|&[from, _]| from);
        let first_edge = |node| edges.partition_point(|&[from, _]| from < node);
        let first_edges = (0..=nodes).map(first_edge).collect();
        Self { first_edges, targets: edges.iter().map(|&[_, to]| to).collect() }
    }

    pub fn node_count(&self) -> usize {
        self.first_edges.len() - 1
    }

    pub fn edges_from(&self, node: Node) -> Range<usize> {
        self.first_edges[node]..self.first_edges[node + 1]
    }

    pub fn successors(&self, node: Node) -> &[Node] {
        &self.targets[self.edges_from(node)]
    }

    pub fn target(&self, edge: usize) -> Node {
        self.targets[edge]
    }

    pub fn edges(&self) -> impl Iterator<Item = [Node; 2]> {
        let nodes = 0..self.node_count();
        nodes.flat_map(|from| self.successors(from).iter().map(move |&to| [from, to]))
    }

    pub fn reversed(&self) -> Self {
        Self::new(self.node_count(), self.edges().map(|[from, to]| [to, from]))
    }

    /// The fewest edges from any of some nodes to each.
    pub fn distances(&self, from: Range<Node>) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.node_count()];
        distances[from.clone()].fill(Some(0));
        let mut queue = std::collections::VecDeque::from_iter(from.map(|node| (node, 0)));
        while let Some((node, distance)) = queue.pop_front() {
            for &next in self.successors(node) {
                if distances[next].is_none() {
                    distances[next] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }
}

pub(super) struct Network<'a> {
    pub world: &'a World,
    pub forwards: Graph,
    pub backwards: Graph,
    /// The portal that each edge of `forwards` leaves by.
    pub portals: Vec<PortalId>,
    /// The map that each node is a part of.
    pub maps: Vec<MapId>,
    first_nodes: Vec<Node>,
}

impl<'a> Network<'a> {
    /// A portal that is closed is so at both ends.
    pub fn of(world: &'a World, closed: &[PortalId]) -> Self {
        let (mut maps, mut first_nodes) = (Vec::new(), vec![0]);
        for (id, map) in world.maps() {
            maps.extend((0..map.part_count()).map(|_| id));
            first_nodes.push(maps.len());
        }
        let node = |portal| node_at(world, &first_nodes, world.place_of(portal));
        let mut edges: Vec<_> = (world.maps().flat_map(|(id, _)| world.portals_of(id)))
            .filter_map(|portal| Some([portal, world.arrival(portal)?]))
            .filter(|ends| !ends.iter().any(|end| closed.contains(end)))
            .map(|ends| (ends.map(node), ends[0]))
            .collect();
        edges.sort_by_key(|&([from, _], _)| from);
        let forwards = Graph::new(maps.len(), edges.iter().map(|&(nodes, _)| nodes));
        let portals = edges.into_iter().map(|(_, portal)| portal).collect();
        Self { world, backwards: forwards.reversed(), forwards, portals, maps, first_nodes }
    }

    pub fn nodes_of(&self, map: MapId) -> Range<Node> {
        self.first_nodes[map.index()]..self.first_nodes[map.index() + 1]
    }

    pub fn node_of(&self, place: RoomPlace) -> Node {
        node_at(self.world, &self.first_nodes, place)
    }

    pub fn nodes_at(&self, start: Start) -> Range<Node> {
        match start {
            Start::Map(map) => self.nodes_of(map),
            Start::Room(place) => {
                let node = self.node_of(place);
                node..node + 1
            }
        }
    }
}

fn node_at(world: &World, first_nodes: &[Node], place: RoomPlace) -> Node {
    first_nodes[place.map.index()] + world[place.map].part_of(place.room) as usize
}

/// The fewest portals from a start to each node, and from each back to it.
pub(super) struct Reach<'a> {
    network: &'a Network<'a>,
    pub there: Vec<Option<u32>>,
    back: Vec<Option<u32>>,
}

impl<'a> Reach<'a> {
    pub fn of(network: &'a Network, start: Start) -> Self {
        let [there, back] = [&network.forwards, &network.backwards]
            .map(|graph| graph.distances(network.nodes_at(start)));
        Self { network, there, back }
    }

    /// The parts of a map that a walker from the start can get into.
    pub fn parts_of(&self, map: MapId) -> impl Iterator<Item = Node> {
        self.network.nodes_of(map).filter(|&node| self.there[node].is_some())
    }

    pub fn portals_to(&self, map: MapId) -> Option<u32> {
        self.network.nodes_of(map).filter_map(|node| self.there[node]).min()
    }

    pub fn portals_back_from(&self, map: MapId) -> Option<u32> {
        self.network.nodes_of(map).filter_map(|node| self.back[node]).min()
    }

    pub fn leads_back(&self, node: Node) -> bool {
        self.back[node].is_some()
    }
}

//! How many routes use each portal: Brandes's edge betweenness, between maps.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::network::{Network, Node};
use crate::{MapId, PortalId, World};

/// The maps are dealt out in this many batches whatever the threads, so the sums are always the same.
const BATCHES: usize = 16;
const UNREACHED: u32 = u32::MAX;

/// The routes of fewest portals from each map to each other, counted by the portals that they use.
/// Where several are as short, each counts for an equal share of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Traffic {
    uses: BTreeMap<PortalId, f64>,
    routes: u64,
    busiest: f64,
}

impl Traffic {
    /// The work grows as the square of the maps, so a larger world is not counted.
    pub const MOST_MAPS: usize = 20_000;

    /// The routes that use a portal, either way.
    pub fn through(&self, portal: PortalId) -> f64 {
        self.uses.get(&portal).copied().unwrap_or(0.0)
    }

    /// The most that any portal has.
    pub fn busiest(&self) -> f64 {
        self.busiest
    }

    /// All the routes that there are. The way back is another route.
    pub fn routes(&self) -> u64 {
        self.routes
    }
}

impl World {
    /// Counts the routes, unless it has more than [`Traffic::MOST_MAPS`] or they are no longer wanted.
    pub fn traffic(&self, is_wanted: impl Fn() -> bool + Sync) -> Option<Traffic> {
        let maps = Some(self.maps().len()).filter(|&maps| maps <= Traffic::MOST_MAPS)?;
        let network = Network::of(self, &[]);
        let batch = |first: usize| {
            let mut counter = Counter::new(&network);
            for map in (first..maps).step_by(BATCHES) {
                is_wanted().then(|| counter.add_routes_from(MapId(map as u32)))?;
            }
            Some((counter.loads, counter.routes))
        };
        let batches: Vec<_> = (0..BATCHES).into_par_iter().map(batch).collect::<Option<_>>()?;
        let mut uses = BTreeMap::new();
        for (edge, &portal) in network.portals.iter().enumerate() {
            let load: f64 = batches.iter().map(|(loads, _)| loads[edge]).sum();
            for end in self[portal].link.into_iter().chain([portal]) {
                *uses.entry(end).or_insert(0.0) += load;
            }
        }
        let routes = batches.iter().map(|(_, routes)| routes).sum();
        Some(Traffic { busiest: uses.values().copied().fold(0.0, f64::max), uses, routes })
    }
}

/// What a search from one map knows of a node, or of a map.
#[derive(Clone, Copy)]
struct TrafficVisit {
    distance: u32,
    /// The shortest ways to it, as a sum of the `weight`s of the nodes before.
    ways: f64,
    /// `ways` as a share of the most at its distance, since the counts themselves can overflow.
    weight: f64,
    /// The routes that end in it or pass through.
    routes: f64,
}

const UNVISITED: TrafficVisit =
    TrafficVisit { distance: UNREACHED, ways: 0.0, weight: 0.0, routes: 0.0 };

struct Counter<'a> {
    network: &'a Network<'a>,
    nodes: Vec<TrafficVisit>,
    maps: Vec<TrafficVisit>,
    /// The nodes that were reached, nearest first.
    order: Vec<Node>,
    /// The routes along each edge so far.
    loads: Vec<f64>,
    routes: u64,
}

impl<'a> Counter<'a> {
    fn new(network: &'a Network) -> Self {
        Self {
            network,
            nodes: vec![UNVISITED; network.maps.len()],
            maps: vec![UNVISITED; network.world.maps().len()],
            order: Vec::new(),
            loads: vec![0.0; network.portals.len()],
            routes: 0,
        }
    }

    fn add_routes_from(&mut self, source: MapId) {
        self.search(source);
        self.trace_back();
        for node in self.order.drain(..) {
            (self.nodes[node], self.maps[self.network.maps[node].index()]) = (UNVISITED, UNVISITED);
        }
    }

    fn search(&mut self, source: MapId) {
        self.order.extend(self.network.nodes_of(source));
        self.nodes[self.network.nodes_of(source)].fill(TrafficVisit {
            distance: 0,
            ways: 1.0,
            ..UNVISITED
        });
        let mut level = 0..self.order.len();
        while !level.is_empty() {
            let ways = self.order[level.clone()].iter().map(|&node| self.nodes[node].ways);
            let most = ways.fold(0.0, f64::max);
            level.clone().for_each(|index| self.expand(self.order[index], most));
            level = level.end..self.order.len();
        }
    }

    fn expand(&mut self, node: Node, most_ways: f64) {
        let TrafficVisit { distance, ways, .. } = self.nodes[node];
        let weight = (ways / most_ways).max(f64::MIN_POSITIVE);
        self.nodes[node].weight = weight;

        // A route ends in whichever parts of a map are nearest.
        let map = &mut self.maps[self.network.maps[node].index()];
        if map.distance >= distance {
            self.routes += u64::from(map.distance == UNREACHED && distance > 0);
            (map.distance, map.ways) = (distance, map.ways + ways);
        }
        for &next in self.network.forwards.successors(node) {
            let visit = &mut self.nodes[next];
            if visit.distance == UNREACHED {
                visit.distance = distance + 1;
                self.order.push(next);
            }
            if visit.distance == distance + 1 {
                visit.ways += weight;
            }
        }
    }

    fn trace_back(&mut self) {
        let graph = &self.network.forwards;
        for &node in self.order.iter().rev() {
            let (visit, map) = (self.nodes[node], self.maps[self.network.maps[node].index()]);
            let mut routes =
                if map.distance == visit.distance { visit.ways / map.ways } else { 0.0 };
            for (edge, &next) in graph.edges_from(node).zip(graph.successors(node)) {
                let next = self.nodes[next];
                if next.distance == visit.distance + 1 {
                    let share = next.routes * (visit.weight / next.ways);
                    self.loads[edge] += share;
                    routes += share;
                }
            }
            self.nodes[node].routes = routes;
        }
    }
}

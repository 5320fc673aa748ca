use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::lanes::lane_widths;
use super::marching::FastMarching;
use super::repair::repaired;
use super::{Congestion, ExitNode, Gap, Gaps, Resolution, Roadmap, TravelField};
use crate::fields::Arena;
use crate::geometry::Cell;
use crate::geometry::cell_at;
use crate::maze::MazeAtTick;
use crate::maze::{GroupId, Leg, Occupant, Tick};
use crate::models::avoidance::Tuning;
use crate::sim::ReusableEpochs;

/// What a cell's walk costs on top of 1, at a density of 1.
const CROWD_COST: f32 = 7.0;
/// What a cell's walk through a fixed agent costs. With no other way, the crowd still closes up.
pub(super) const PLUGGED: f32 = 1000.0;

/// A radius's bits, and a group's [destination](Leg::destination).
type DestinationKey = (u64, (bool, Vec<Cell>));

/// The field of the groups that have one size and the same exits.
#[derive(Debug)]
pub(super) struct FieldDestination {
    pub empty: Arc<TravelField>,
    key: DestinationKey,
    exits: Arc<[ExitNode]>,
    radius: f32,
    /// What each node's ground costs, or nothing if that is 1 everywhere.
    ground: Arc<[f32]>,
    pub has_agents: bool,
    /// Found when first asked for.
    gaps: OnceLock<Gaps>,
}

/// The static data of routing for one epoch.
#[derive(Debug)]
pub(crate) struct Routes {
    pub(super) arena: Arc<Arena>,
    pub(super) destinations: Vec<FieldDestination>,
    /// The index of each group's destination.
    pub(super) of_group: Vec<usize>,
    pub(super) has_legs: bool,
    /// See [`lane_widths`]. It is empty unless agents can meet head on.
    lane_widths: Vec<u8>,
}

impl Routes {
    /// `roadmap` makes one for a group's radius, and `exit_nodes` finds its exits on that. Routes
    /// of the same ground lend what they have, and those of another what can be repaired.
    pub fn new(
        maze: &MazeAtTick,
        (arena, reusable): (Arc<Arena>, ReusableEpochs<Self>),
        tuning: &Tuning,
        mut roadmap: impl FnMut(GroupId) -> Roadmap,
        mut exit_nodes: impl FnMut(GroupId, &Roadmap) -> Vec<ExitNode>,
    ) -> Self {
        let lent = || reusable.same_walls.iter().flat_map(|routes| &routes.destinations);
        let ground_of = |own: &FieldDestination| {
            (own.key.0, (Arc::clone(&own.empty.roadmap), Arc::clone(&own.ground)))
        };
        let (mut roadmaps, mut known) =
            (BTreeMap::from_iter(lent().map(ground_of)), BTreeMap::new());
        let (mut destinations, mut of_group) = (Vec::new(), Vec::new());
        for (id, group) in maze.legs_with_ids() {
            let radius = group.radius;
            let key = FieldDestination::key(group);
            of_group.push(*known.entry(key).or_insert_with_key(|key| {
                let (roadmap, ground) = roadmaps.entry(radius.to_bits()).or_insert_with(|| {
                    let roadmap = roadmap(id);
                    let nodes = (0..roadmap.len()).filter(|_| arena.has_costs());
                    let ground =
                        nodes.map(|node| arena.cost(arena.index(cell_at(roadmap.position(node)))));
                    let ground = ground.collect();
                    (Arc::new(roadmap), ground)
                });
                let mut solve = || {
                    let exits: Arc<[_]> = exit_nodes(id, roadmap).into();
                    let is_alike = |own: &&FieldDestination| {
                        (&own.key, &own.exits, &own.ground) == (key, &exits, ground)
                    };
                    let old = reusable
                        .latest
                        .and_then(|routes| routes.destinations.iter().find(is_alike));
                    let field = (old.and_then(|old| repaired(&old.empty, roadmap, ground)))
                        .unwrap_or_else(|| {
                            FastMarching::solve(Arc::clone(roadmap), &exits, ground)
                        });
                    (Arc::new(field), exits)
                };
                let (empty, exits) = match lent().find(|own| own.key == *key) {
                    Some(own) => (Arc::clone(&own.empty), Arc::clone(&own.exits)),
                    None => solve(),
                };
                destinations.push(FieldDestination {
                    empty,
                    exits,
                    key: key.clone(),
                    radius: radius as f32,
                    ground: Arc::clone(ground),
                    has_agents: false,
                    gaps: OnceLock::new(),
                });
                destinations.len() - 1
            }));
        }
        let drawn = maze.agents().filter_map(|(_, occupant)| match occupant {
            Occupant::Agent(group) => Some(group),
            Occupant::Frozen => None,
        });
        let spawned = maze.spawners().flat_map(|spawner| &spawner.waves).map(|wave| wave.group);
        for group in drawn.chain(spawned) {
            destinations[of_group[group.index()]].has_agents = true;
        }
        for (id, owner) in maze.legs_with_ids().filter_map(|(id, leg)| Some((id, leg.owner?))) {
            destinations[of_group[id.index()]].has_agents |=
                destinations[of_group[owner.index()]].has_agents;
        }
        let lane_widths = if tuning.is_mixed { lane_widths(&arena) } else { Vec::new() };
        Self {
            arena,
            destinations,
            of_group,
            has_legs: maze.legs().iter().any(|leg| leg.owner.is_some()),
            lane_widths,
        }
    }

    /// How many nodes the fields of a maze have between them.
    pub fn nodes_for(maze: &MazeAtTick) -> usize {
        let keys: BTreeSet<_> = maze.legs().iter().map(FieldDestination::key).collect();
        keys.iter()
            .map(|&(radius, _)| Resolution::of(maze, f64::from_bits(radius)).nodes_in(maze))
            .sum()
    }

    /// The gap that keeps an agent from every exit at a tick of this epoch, if one does.
    pub fn gap(
        &self,
        (maze, tick): (&MazeAtTick, Tick),
        group: GroupId,
        position: Vec2,
    ) -> Option<Gap> {
        let gaps = &self.destinations[self.of_group[group.index()]].gaps;
        gaps.get_or_init(|| Gaps::of(maze, tick, maze.leg(group))).stopping(position)
    }

    /// A group's field with nobody in the way.
    #[inline]
    pub fn empty_field(&self, group: GroupId) -> &Arc<TravelField> {
        &self.destinations[self.of_group[group.index()]].empty
    }

    /// How many cells wide the floor is at a position, if that can matter.
    #[inline]
    pub fn lane_width(&self, position: Vec2) -> u8 {
        if self.lane_widths.is_empty() {
            return u8::MAX;
        }
        self.lane_widths[self.arena.index(cell_at(position))]
    }

    /// It counts a roadmap once for each field that shares it.
    pub fn bytes(&self) -> usize {
        let fields = self.destinations.iter().map(|destination| &destination.empty);
        self.lane_widths.len()
            + fields.map(|field| field.bytes() + field.roadmap.bytes()).sum::<usize>()
    }
}

impl FieldDestination {
    fn key(group: &Leg) -> DestinationKey {
        (group.radius.to_bits(), group.destination())
    }

    /// The most that a cell's ground costs.
    pub fn dearest_ground(&self) -> f32 {
        self.ground.iter().copied().fold(1.0, f32::max)
    }

    /// Writes what a cell's walk costs at each node, and returns the least cost in the empty field
    /// of any node where that is more than 1.
    pub fn write_slowness(&self, congestion: &Congestion, slowness: &mut Vec<f32>) -> f32 {
        let (roadmap, mut nearest) = (&*self.empty.roadmap, f32::INFINITY);
        slowness.clear();
        slowness.extend(&*self.ground);
        slowness.resize(roadmap.len(), 1.0);
        let mut slow_down = |node: usize, to: f32| {
            slowness[node] = to * self.ground.get(node).unwrap_or(&1.0);
            nearest = nearest.min(self.empty.nodes[node].cost());
        };
        for cell in congestion.cells.iter().filter(|cell| cell.density() > 0.0) {
            let cost = 1.0 + cell.density() * CROWD_COST;
            roadmap.nodes_of_cell(cell.index as usize).for_each(|node| slow_down(node, cost));
        }
        self.plugged_nodes(congestion).for_each(|node| slow_down(node, PLUGGED));
        nearest
    }

    /// The nodes that a fixed agent is in the way of. A small body gets past within one cell.
    pub fn plugged_nodes(&self, congestion: &Congestion) -> impl Iterator<Item = usize> {
        let in_the_way = congestion.fixed.iter().filter(|fixed| fixed.1 + 2.0 * self.radius > 0.5);
        in_the_way.flat_map(|&(position, radius)| {
            self.empty.roadmap.nodes_near(position, (radius + self.radius).next_down())
        })
    }
}

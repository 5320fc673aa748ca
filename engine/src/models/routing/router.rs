use std::sync::Arc;

use glam::Vec2;

use super::marching::FastMarching;
use super::routes::FieldDestination;
use super::{Congestion, ExitNode, Presence, Routes, TravelField};
use crate::maze::Tick;

/// The least and the most time that the fields stay as they are.
const INTERVAL_MS: [u32; 2] = [330, 2000];
/// Between those limits, the time is set so that solving takes this much work a tick, in settled
/// nodes: some for any maze, and some more for each agent.
const WORK_A_TICK: (f32, f32) = (130.0, 0.03);
/// A pass over all the nodes is as much work as settling one in this many.
const NODES_IN_PASSING: usize = 16;
/// A search goes on for this many cells beyond the last agent, who may be pushed back.
const BEYOND_THE_CROWD: f32 = 8.0;
/// It also settles at least this many nodes, which is all of a small maze.
const FEWEST_NODES: usize = 16_384;

/// The fields in force, and the buffers that it takes to solve them. All of it follows from a
/// [`Congestion`] and the [`Routes`].
#[derive(Clone, Default)]
pub(crate) struct Router {
    /// For each destination, its field with the crowd in it, kept for its memory when not in force.
    crowded: Vec<Option<Arc<TravelField>>>,
    /// Each group's field in force.
    in_force: Vec<Arc<TravelField>>,
    search: FastMarching,
    sums: Vec<f32>,
    slowness: Vec<f32>,
    is_wanted: Vec<bool>,
}

impl Router {
    /// Each group's field in force. There are none under shortest steering.
    #[inline]
    pub fn fields(&self) -> &[Arc<TravelField>] {
        &self.in_force
    }

    pub fn bytes(&self) -> usize {
        let fields: usize = self.crowded.iter().flatten().map(|field| field.bytes()).sum();
        // The search has two numbers a node, like the slowness.
        fields + size_of_val(&*self.sums) + 3 * size_of_val(&*self.slowness) + self.is_wanted.len()
    }

    /// Measures the crowd and solves the fields again, if that is due.
    pub fn update(
        &mut self,
        congestion: &mut Congestion,
        routes: &Routes,
        (tick, tick_ms): (Tick, u32),
        agents: impl ExactSizeIterator<Item = Presence> + Clone,
    ) {
        if tick < congestion.due {
            return;
        }
        let allowance = WORK_A_TICK.0 + WORK_A_TICK.1 * agents.len() as f32;
        let heading = |agent: Presence| {
            let field = self.in_force.get(agent.group.index());
            field.map_or(Vec2::ZERO, |field| field.sample(agent.position).0)
        };
        congestion.idle.clear();
        if routes.has_legs {
            congestion.idle.resize(routes.destinations.len(), true);
            agents
                .clone()
                .for_each(|agent| congestion.idle[routes.of_group[agent.group.index()]] = false);
        }
        congestion.measure(agents, heading, &routes.arena, (tick, tick_ms), &mut self.sums);
        let work = self.solve(congestion, routes) + routes.arena.cells().len() / NODES_IN_PASSING;
        let [least, most] = INTERVAL_MS.map(|ms| ms.div_ceil(tick_ms));
        congestion.due = tick.saturating_add(((work as f32 / allowance) as u32).clamp(least, most));
    }

    /// Solves the fields for a congestion, and returns how many nodes that settled.
    pub fn solve(&mut self, congestion: &Congestion, routes: &Routes) -> usize {
        self.in_force.clear();
        self.crowded.resize(routes.destinations.len(), None);
        let is_crowded = |index: usize| {
            routes.destinations[index].has_agents
                && !congestion.cells.is_empty()
                && congestion.idle.get(index) != Some(&true)
        };
        let mut settled = 0;
        for (index, destination) in routes.destinations.iter().enumerate() {
            if is_crowded(index) {
                settled += self.solve_one(index, destination, congestion);
            }
        }
        for &index in &routes.of_group {
            let destination = &routes.destinations[index];
            let crowded = self.crowded[index].as_ref().filter(|_| is_crowded(index));
            self.in_force.push(Arc::clone(crowded.unwrap_or(&destination.empty)));
        }
        settled
    }

    /// The crowd changes nothing nearer an exit than itself, and nobody reads the field beyond the
    /// last agent. So only the part between the two is solved.
    fn solve_one(
        &mut self,
        index: usize,
        destination: &FieldDestination,
        congestion: &Congestion,
    ) -> usize {
        let empty = &*destination.empty;
        let unchanged_below = destination.write_slowness(congestion, &mut self.slowness);
        self.is_wanted.clear();
        self.is_wanted.resize(empty.nodes.len(), false);
        let mut wanted = 0;
        for cell in &congestion.cells {
            for node in empty.roadmap.nodes_of_cell(cell.index as usize) {
                let floor = unchanged_below.max(ExitNode::REACH.next_up());
                self.is_wanted[node] = (floor..f32::INFINITY).contains(&empty.nodes[node].cost());
                wanted += usize::from(self.is_wanted[node]);
            }
        }

        // A field that a view still shows is left to it.
        let kept = self.crowded[index].take().filter(|field| Arc::strong_count(field) == 1);
        let field = self.crowded[index].insert(kept.unwrap_or_else(|| empty.clone().into()));
        let field = Arc::make_mut(field);
        field.roadmap.clone_from(&empty.roadmap);
        field.nodes.clone_from(&empty.nodes);
        let (mut settled, mut last_wanted) = (0, 0.0);
        self.search.solve_again(
            field,
            (&self.slowness, destination.dearest_ground()),
            unchanged_below,
            |node, cost| {
                settled += 1;
                if self.is_wanted[node] {
                    (wanted, last_wanted) = (wanted - 1, cost);
                }
                wanted > 0 || cost < last_wanted + BEYOND_THE_CROWD || settled < FEWEST_NODES
            },
        );
        for node in destination.plugged_nodes(congestion) {
            field.nodes[node] = field.nodes[node].faint();
        }
        settled
    }
}

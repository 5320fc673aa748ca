//! The bounded breadth-first search for a way round other agents.

use super::neighbours::AgentContext;
use super::route::PackedSteps;
use crate::fields::Sides;
use crate::geometry::{Direction, Place};

/// Which of the cells in reach a search visits. It finds the same way with either.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchWindow {
    Whole,
    /// Only those from which the steps that are left could lead to a nearer cell.
    Promising,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DetourStep {
    pub place: Place,
    /// The node it was reached from, and by which step. The root has none.
    pub parent: Option<(u16, Direction)>,
    /// How much farther from an exit it is than the agent.
    height: i8,
    /// Its index in `DetourSearch::seen`.
    slot: u16,
}

/// The search's reusable buffers, sized for the radius rather than for the maze.
#[derive(Clone)]
pub(super) struct DetourSearch {
    /// The last search's tree, level by level. It doubles as the queue.
    nodes: Vec<DetourStep>,
    /// A square window centred on the agent.
    seen: Vec<bool>,
    slot_steps: [i16; 4],
}

impl DetourSearch {
    pub fn new(radius: u32) -> Self {
        let side = 2 * radius as usize + 1;
        let slot_steps = Direction::ALL.map(|direction| {
            let (dx, dy) = direction.offset();
            (dy * side as i32 + dx) as i16
        });
        Self { nodes: Vec::with_capacity(side * side), seen: vec![false; side * side], slot_steps }
    }

    /// The shortest way, of at most `depth` steps over free cells, to a cell nearer an exit.
    ///
    /// Its last cell may be one that is being vacated. Of equally short ways, the best ranked wins.
    pub fn find_progress(
        &mut self,
        context: &AgentContext,
        depth: u32,
        extent: SearchWindow,
    ) -> Option<PackedSteps> {
        self.forget();
        let centre = (self.seen.len() / 2) as u16;
        self.visit(DetourStep {
            place: context.agent.place,
            parent: None,
            height: 0,
            slot: centre,
        });

        let mut level = 0..1;
        for steps_left in (0..depth as i8).rev() {
            let ceiling = if extent == SearchWindow::Whole { i8::MAX } else { steps_left - 1 };
            let mut has_arrived = false;
            for index in level.clone() {
                has_arrived |= self.expand(index, ceiling, context);
            }
            level = level.end..self.nodes.len();
            if has_arrived || level.is_empty() {
                return self.route_to_best(level, context);
            }
        }
        None
    }

    /// The way to the best ranked cell that a failed search reached.
    pub fn best_reached(&self, context: &AgentContext) -> Option<PackedSteps> {
        self.route_to_best(1..self.nodes.len(), context)
    }

    pub fn tree(&self) -> &[DetourStep] {
        &self.nodes
    }

    fn forget(&mut self) {
        for node in self.nodes.drain(..) {
            self.seen[usize::from(node.slot)] = false;
        }
    }

    fn visit(&mut self, node: DetourStep) {
        self.seen[usize::from(node.slot)] = true;
        self.nodes.push(node);
    }

    /// Visits the neighbours up to a height, and says whether one is nearer an exit than the agent.
    #[inline]
    fn expand(&mut self, index: usize, ceiling: i8, context: &AgentContext) -> bool {
        let from = self.nodes[index];
        let around = context.around(from.place);
        let nearer = if from.height == 0 { around.slopes.downhill() } else { Sides::NONE };
        // A cell that is being vacated can end a way, but none passes through it.
        let goals = nearer & (around.free | around.vacating);
        let onward = around.free & around.slopes.rising_at_most(ceiling - from.height);
        let onward = from.parent.map_or(onward, |(_, step)| onward.without(step.opposite()));
        for side in (goals | onward).iter() {
            let slot = from.slot.wrapping_add_signed(self.slot_steps[side as usize]);
            if !self.seen[usize::from(slot)] {
                self.visit(DetourStep {
                    place: context.lattice.step(from.place, side),
                    parent: Some((index as u16, side)),
                    height: from.height + around.slopes.rise(side),
                    slot,
                });
            }
        }
        !goals.is_empty()
    }

    fn route_to_best(
        &self,
        among: impl Iterator<Item = usize>,
        context: &AgentContext,
    ) -> Option<PackedSteps> {
        let mut node = among.map(|index| self.nodes[index]).min_by_key(|node| {
            let cell = context.lattice.cell(node.place);
            (node.height, context.congestion(node.place), cell.x, cell.y)
        })?;
        let mut route = PackedSteps::EMPTY;
        while let Some((parent, direction)) = node.parent {
            route = route.after(direction);
            node = self.nodes[usize::from(parent)];
        }
        Some(route)
    }
}

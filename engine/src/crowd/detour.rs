//! The bounded breadth-first search for a way round other agents.

use super::{ledger::Claim, neighbours::Outlook, route::Route};
use crate::{
    fields::DistanceField,
    grid::{Direction, Place},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub place: Place,
    /// The node it was reached from, and by which step. The root has none.
    pub parent: Option<(u16, Direction)>,
    /// Its index in `DetourSearch::seen`.
    slot: u16,
}

/// The search's reusable buffers, sized for the radius rather than for the maze.
#[derive(Clone)]
pub(super) struct DetourSearch {
    /// The last search's tree, level by level. It doubles as the queue.
    nodes: Vec<Node>,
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
    pub fn find_progress(&mut self, outlook: &Outlook, depth: u32) -> Option<Route> {
        self.forget();
        let centre = (self.seen.len() / 2) as u16;
        self.visit(Node { place: outlook.agent.place, parent: None, slot: centre });

        let mut level = 0..1;
        for _ in 0..depth {
            for index in level.clone() {
                self.expand(index, outlook);
            }
            level = level.end..self.nodes.len();
            if level.is_empty() {
                break;
            }
            let nearer =
                |&index: &usize| outlook.field.at(self.nodes[index].place) < outlook.distance;
            if let Some(route) = self.route_to_best(level.clone().filter(nearer), outlook) {
                return Some(route);
            }
        }
        None
    }

    /// The way to the best ranked cell that a failed search reached.
    pub fn best_reached(&self, outlook: &Outlook) -> Option<Route> {
        self.route_to_best(1..self.nodes.len(), outlook)
    }

    pub fn tree(&self) -> &[Node] {
        &self.nodes
    }

    pub fn forget(&mut self) {
        for node in self.nodes.drain(..) {
            self.seen[usize::from(node.slot)] = false;
        }
    }

    fn visit(&mut self, node: Node) {
        self.seen[usize::from(node.slot)] = true;
        self.nodes.push(node);
    }

    fn expand(&mut self, index: usize, outlook: &Outlook) {
        let from = self.nodes[index];
        for direction in Direction::ALL {
            let place = outlook.lattice.step(from.place, direction);
            let slot = from.slot.wrapping_add_signed(self.slot_steps[direction as usize]);
            let open = match outlook.ledger.get(place) {
                Claim::Free => outlook.field.at(place) != DistanceField::CLOSED,
                // Such a cell is a goal, so the search ends before it could pass through.
                Claim::Vacating(_) => outlook.field.at(place) < outlook.distance,
                Claim::Occupied(_) | Claim::Reserved(_) => false,
            };
            if open && !self.seen[usize::from(slot)] {
                self.visit(Node { place, parent: Some((index as u16, direction)), slot });
            }
        }
    }

    fn route_to_best(
        &self,
        among: impl Iterator<Item = usize>,
        outlook: &Outlook,
    ) -> Option<Route> {
        let mut node = among.map(|index| self.nodes[index]).min_by_key(|node| {
            let cell = outlook.lattice.cell(node.place);
            (outlook.field.at(node.place), outlook.congestion.at(node.place), cell.x, cell.y)
        })?;
        let mut route = Route::EMPTY;
        while let Some((parent, direction)) = node.parent {
            route = route.after(direction);
            node = self.nodes[usize::from(parent)];
        }
        Some(route)
    }
}

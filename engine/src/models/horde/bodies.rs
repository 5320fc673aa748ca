//! The horde's units, as the rules handle them.

use super::layout::HordeLayout;
use super::out_of_walls::step_clear_of_walls;
use super::state::Unit;
use crate::geometry::Cell;
use crate::maze::GroupId;
use crate::models::avoidance::Patience;
use crate::sim::{AgentId, AgentRole, Bodies, Walker, remove_at};

pub(super) struct Units<'a> {
    pub units: &'a mut Vec<Unit>,
    pub layout: &'a HordeLayout,
}

impl Bodies for Units<'_> {
    fn len(&self) -> usize {
        self.units.len()
    }

    #[inline]
    fn walker(&self, index: usize) -> Option<Walker> {
        let Unit { id, group, role, position, .. } = self.units[index];
        (role == AgentRole::Walker).then_some(Walker { id, leg: group, position })
    }

    fn redirect(&mut self, index: usize, leg: GroupId) {
        (self.units[index].group, self.units[index].patience) = (leg, Patience::FRESH);
    }

    fn remove(&mut self, indices: &[usize]) {
        remove_at(self.units, indices);
    }

    fn land(&mut self, id: AgentId, leg: GroupId, cell: Cell) -> bool {
        let radius = |unit: &Unit| self.layout.groups[unit.group.index()].radius;
        let mut unit = Unit::new(id, leg, AgentRole::Walker, cell);
        let touches =
            |other: &Unit| other.position.distance(unit.position) < radius(other) + radius(&unit);
        let has_room = self.layout.walls.is_floor(cell) && !self.units.iter().any(touches);
        if has_room {
            step_clear_of_walls(&mut unit, self.layout);
            self.units.insert(self.units.partition_point(|other| other.id < id), unit);
        }
        has_room
    }
}

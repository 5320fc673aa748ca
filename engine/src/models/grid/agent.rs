use super::layout::GridLayout;
use super::route::PackedSteps;
use crate::geometry::{Lattice, Place, StableHasher};
use crate::maze::GroupId;
use crate::sim::{AgentId, AgentRole, Walker};

#[derive(Clone, Copy, Debug)]
pub(super) struct GridAgent {
    pub id: AgentId,
    pub group: GroupId,
    pub role: AgentRole,
    pub place: Place,
    /// Where it stood on the last two ticks on which it could step, the later first.
    pub last_places: [Place; 2],
    /// Time saved up towards the next step.
    pub accumulated_ms: u32,
    /// Ticks in a row on which it could have stepped and did not.
    pub stalled_for: u32,
    /// All such ticks since it set out for its present goal.
    pub stalled_on_leg: u32,
    /// What is left of the detour under way.
    pub detour: PackedSteps,
}

impl GridAgent {
    pub fn new(id: AgentId, group: GroupId, role: AgentRole, place: Place) -> Self {
        Self {
            id,
            group,
            role,
            place,
            last_places: [place; 2],
            accumulated_ms: 0,
            stalled_for: 0,
            stalled_on_leg: 0,
            detour: PackedSteps::EMPTY,
        }
    }

    #[inline]
    pub fn walker(&self, layout: &GridLayout) -> Walker {
        Walker { id: self.id, leg: self.group, position: layout.lattice.cell(self.place).centre() }
    }

    pub fn hash_into(&self, hasher: &mut StableHasher, lattice: &Lattice) {
        hasher.add(self.id.0);
        hasher.add(self.group.0);
        hasher.add(self.role as u8);
        for place in [self.place, self.last_places[0], self.last_places[1]] {
            hasher.add_cell(lattice.cell(place));
        }
        hasher.add(self.accumulated_ms);
        hasher.add(self.stalled_for);
        hasher.add(self.detour.bits());
    }
}

//! What the rest of the program sees of the horde.

use std::sync::Arc;

use glam::Vec2;

use super::layout::HordeLayout;
use super::motion::UnitMotion;
use super::simulation::Horde;
use super::state::Unit;
use super::steering::body_of;
use crate::fields::{FlowField, WallField};
use crate::geometry::Cell;
use crate::maze::GroupId;
use crate::models::avoidance::{DiscPair, HELD_UP_BELOW, STALLED_BELOW, SortedDiscs};
use crate::models::routing::TravelField;
use crate::sim::{AgentRole, AgentView, Frame, Status};

/// Separation leaves units that press on each other about this many cells apart.
const CONTACT_GAP: f32 = 0.03;

/// Two units that touch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// Where they are.
    pub between: [Vec2; 2],
    /// How far they overlap, as a share of the sum of their radii.
    pub overlap: f32,
}

/// The horde's own fields and findings at one tick.
#[derive(Clone, Debug)]
pub struct HordeView {
    pub(super) layout: Arc<HordeLayout>,
    fields: Vec<Arc<TravelField>>,
    pressures: Vec<f32>,
    contacts: Vec<Contact>,
    projections: Vec<[Vec2; 2]>,
}

impl HordeView {
    /// A group's flow field: the shortest way for a point. Shortest steering follows it.
    pub fn flow(&self, group: GroupId) -> Option<&Arc<FlowField>> {
        self.layout.groups.get(group.index()).map(|group| &group.flow)
    }

    /// The field that a group follows at this tick under spread steering, with the crowd in it.
    pub fn travel_field(&self, group: GroupId) -> Option<&Arc<TravelField>> {
        self.fields.get(group.index())
    }

    /// From the middle of a cell to the nearest wall face; `None` for a wall. It needs no field.
    pub fn distance_to_wall(&self, cell: Cell) -> Option<f32> {
        self.layout.arena.distance_to_wall(cell)
    }

    /// The wall field. It is built when first asked for.
    pub fn wall_field(&self) -> &Arc<WallField> {
        self.layout.whole_wall_field()
    }

    /// The pressure on each of the frame's agents: 0 alone, 1 touched on all sides, more if squeezed.
    pub fn pressures(&self) -> &[f32] {
        &self.pressures
    }

    /// The pairs of units that touch.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Each time in the coming move that a unit is put back out of a wall, as `[from, to]`.
    pub fn projections(&self) -> &[[Vec2; 2]] {
        &self.projections
    }
}

impl Horde {
    pub fn view(&self) -> HordeView {
        HordeView {
            layout: Arc::clone(&self.layout),
            fields: self.router.fields().into(),
            pressures: self.plan.motions.iter().map(|motion| motion.pressure).collect(),
            contacts: self.contacts(),
            projections: self.projections(),
        }
    }

    /// Lists the projections sorted, so that the bands that they came from leave no trace.
    fn projections(&self) -> Vec<[Vec2; 2]> {
        let mut lines: Vec<[Vec2; 2]> =
            self.plan.projections().map(|line| line.map(Vec2::into)).collect();
        lines.sort_unstable_by_key(|line| line.map(|end| end.to_array().map(f32::to_bits)));
        lines
    }

    fn contacts(&self) -> Vec<Contact> {
        let (units, layout) = (&self.state.units, &*self.layout);
        let mut now = SortedDiscs::new(layout.tuning.range(), units.len());
        let present = (0..).zip(units).filter(|(_, unit)| unit.role != AgentRole::Leaver);
        now.sort(present.map(|(index, unit)| (index, unit.position)));
        now.embody(|index, position| body_of(&units[index], position, layout));
        now.link(&layout.tuning);
        let contact = |link: DiscPair| {
            let [from, to] = link.ends().map(|end| now.positions[end]);
            let overlap = (1.0 - from.distance(to) / link.radii).max(0.0);
            (from.distance(to) < link.radii + CONTACT_GAP)
                .then_some(Contact { between: [from, to], overlap })
        };
        now.links.iter().filter_map(contact).collect()
    }

    pub fn write_frame(&self, frame: &mut Frame) {
        let planned = self.state.units.iter().zip(&self.plan.motions);
        let agents = planned.map(|(unit, motion)| agent_view(unit, motion, &self.layout));
        frame.fill(&self.state.roster, &self.layout.rules, &self.layout.walls, agents);
    }
}

#[inline]
pub(super) fn agent_view(unit: &Unit, motion: &UnitMotion, layout: &HordeLayout) -> AgentView {
    let group = &layout.groups[unit.group.index()];
    let progress = match unit.role {
        AgentRole::Leaver => 1.0,
        _ => (motion.advance / motion.free_advance).clamp(-2.0, 2.0),
    };
    let status = match unit.role {
        AgentRole::Frozen => Status::Frozen,
        AgentRole::Leaver => Status::Leaving,
        _ if motion.cost == f32::INFINITY => Status::Unreachable,
        _ if progress < STALLED_BELOW => Status::Stalled,
        _ if motion.obstacle.is_some() => Status::Detouring,
        _ => Status::Moving,
    };
    AgentView {
        id: unit.id,
        group: unit.group,
        position: unit.position,
        next: motion.end,
        radius: group.radius,
        status,
        progress,
        blocker: motion.obstacle.or(motion.leader).filter(|_| progress < HELD_UP_BELOW),
    }
}

//! What pushes a unit where, read off a second run of the real stages.

use glam::Vec2;

use super::plan::HordePlan;
use super::routes::way_onto_field;
use super::simulation::Horde;
use super::substep::Tracer;
use super::view::agent_view;
use crate::geometry::Cell;
use crate::models::routing::{Gap, RouteChoice};
use crate::sim::{AgentId, AgentRole, Status};

/// One of the things that move a unit in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Full speed along the flow field.
    Flow,
    /// The swerve round an opposing, frozen or slower unit, and the step aside when held back.
    Passing,
    /// What it gives up to keep its distance from the unit ahead.
    BackPressure,
    /// The push from more crowded places to less.
    Pressure,
    /// The nudge out of its neighbours' personal space.
    SoftSeparation,
    /// The shove out of an overlap.
    HardSeparation,
    /// The soft push along a wall's normal.
    WallPush,
    /// Being put back out of a wall.
    Projection,
}

impl Stage {
    /// Every stage, in the order of a substep.
    pub const ALL: &[Self] = &[
        Self::Flow,
        Self::Passing,
        Self::BackPressure,
        Self::Pressure,
        Self::SoftSeparation,
        Self::HardSeparation,
        Self::WallPush,
        Self::Projection,
    ];

    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flow => "flow",
            Self::Passing => "passing",
            Self::BackPressure => "back_pressure",
            Self::Pressure => "pressure",
            Self::SoftSeparation => "soft_separation",
            Self::HardSeparation => "hard_separation",
            Self::WallPush => "wall_push",
            Self::Projection => "projection",
        }
    }
}

/// One unit's move from a tick to the next. Lengths are in cells.
#[derive(Clone, Debug, PartialEq)]
pub struct HordeExplanation {
    /// Whose move it is.
    pub agent: AgentId,
    /// Where the unit starts.
    pub position: Vec2,
    /// What the move amounts to.
    pub status: Status,
    /// Its advance along the flow, as a share of its normal speed.
    pub progress: f32,
    /// How far it would go in the tick with nothing in its way.
    pub free_step: f32,
    /// How far it has to go.
    pub cost: Option<f32>,
    /// Under spread steering, the way that it takes and any shorter one that it has turned down.
    pub choice: Option<RouteChoice>,
    /// Under spread steering, the gap that is too narrow for it, if that is why it has no way out.
    pub gap: Option<Gap>,
    /// How far it is from the nearest wall.
    pub wall_distance: f32,
    /// The pressure on it: 0 alone, 1 touched on all sides, more if squeezed.
    pub pressure: f32,
    /// How far it has run out of patience and squeezes past what is in its way, from 0 to 1.
    pub squeeze: f32,
    /// The unit that it slows down for.
    pub leader: Option<AgentId>,
    /// The unit that it swerves round.
    pub passes: Option<AgentId>,
    /// Into how many substeps the tick is split.
    pub substeps: u32,
    /// What each stage adds over all of them. Together they make the whole move.
    pub stages: Vec<(Stage, Vec2)>,
}

impl HordeExplanation {
    /// The whole move.
    pub fn displacement(&self) -> Vec2 {
        self.stages.iter().map(|&(_, shift)| shift).sum::<Vec2>()
    }
}

impl Horde {
    /// Explains a unit's next move, unless it is not in the maze at this tick.
    pub fn explain(&self, id: AgentId) -> Option<HordeExplanation> {
        let (units, layout) = (&self.state.units, &*self.layout);
        let index = units.binary_search_by_key(&id, |unit| unit.id).ok()?;
        let mut tracer = Tracer { unit: id, shifts: Default::default() };
        let mut plan = HordePlan::in_bands(1, layout, units.len());
        plan.work_out_whole(self.crowd(), layout, Some(&mut tracer));

        let (unit, motion) = (&units[index], &plan.motions[index]);
        let (view, group) = (agent_view(unit, motion, layout), &layout.groups[unit.group.index()]);
        let choice =
            layout.routes.as_ref().filter(|_| unit.role == AgentRole::Walker).and_then(|routes| {
                let from = way_onto_field(
                    routes.empty_field(unit.group),
                    unit.position,
                    group.radius,
                    &layout.arena,
                )
                .unwrap_or(unit.position);
                let speed = layout.rules.maze().leg(unit.group).speed as f32;
                self.router.choice((&self.state.congestion, routes), unit.group, from, speed)
            });
        Some(HordeExplanation {
            agent: id,
            position: view.position,
            status: view.status,
            progress: view.progress,
            free_step: group.stride
                * layout.rules.speed_at(unit.position)
                * layout.tuning.substeps as f32,
            cost: match layout.routes {
                Some(_) if unit.role == AgentRole::Walker => {
                    choice.as_ref().map(|choice| choice.chosen.length)
                }
                _ => group.flow.get(Cell::containing(view.position)),
            },
            choice,
            gap: (layout.routes.as_ref().filter(|_| view.status == Status::Unreachable)).and_then(
                |routes| {
                    routes.gap(
                        (layout.rules.maze(), self.state.roster.tick),
                        view.group,
                        view.position,
                    )
                },
            ),
            wall_distance: layout.wall_field.distance(view.position),
            pressure: motion.pressure,
            squeeze: unit.squeeze(&layout.tuning),
            leader: motion.leader,
            passes: motion.obstacle,
            substeps: layout.tuning.substeps,
            stages: Stage::ALL.iter().copied().zip(tracer.shifts.map(Vec2::into)).collect(),
        })
    }
}

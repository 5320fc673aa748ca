use super::Delay;
use crate::maze::MazeAtTick;
use crate::maze::{Leg, Number, Occupant, Steering};

/// Discs crowd each other up to this many times the distance at which they touch.
pub(crate) const CROWDING_RANGE: f32 = 1.5;
/// A disc that makes less than this share of its normal speed in a tick is stalled.
pub(crate) const STALLED_BELOW: f32 = 0.25;
/// Above this share it is following another, but not held up by it.
pub(crate) const HELD_UP_BELOW: f32 = 0.5;

/// Lengths are in cells, and rates are already multiplied by the time of a substep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub steering: Steering,
    pub tick_ms: u32,
    pub patience_ms: f32,
    /// See [`Delay::weight_of_tick`].
    pub delay_weight: f32,
    pub substeps: u32,
    /// The most that any one stage but projection moves a unit.
    pub max_substep: f32,
    pub passing: f32,
    pub headway: f32,
    pub pressure_push: f32,
    pub pressure_threshold: f32,
    pub personal_space: f32,
    pub soft_share: f32,
    pub hard_passes: u32,
    pub max_wall_push: f32,
    pub largest_radius: f32,
    /// Whether there is anyone to pass: a second group, a frozen unit, or one with a target.
    pub is_mixed: bool,
}

impl Tuning {
    /// Reads a maze's settings, and also gives the seconds in a substep.
    pub fn new(maze: &MazeAtTick) -> (Self, f32) {
        let get = |number| maze.settings().get(number);
        let largest = |of: &dyn Fn(&Leg) -> f64| maze.legs().iter().map(of).fold(0.0, f64::max);
        let tick_seconds = get(Number::TickMs) / 1000.0;
        let fastest_ground = maze
            .speeds()
            .map_or(1.0, |speeds| speeds.rows().flatten().copied().fold(1.0, f32::max));
        let substeps = (largest(&|leg: &Leg| leg.speed) * f64::from(fastest_ground) * tick_seconds
            / get(Number::MaxSubstep))
        .ceil()
        .max(1.0);
        let seconds = tick_seconds / substeps;
        let steering = maze.settings().steering;
        let tuning = Self {
            tick_ms: maze.settings().tick_ms(),
            steering,
            delay_weight: Delay::weight_of_tick(maze.settings().tick_ms()),
            patience_ms: match steering {
                Steering::Spread => 0.0,
                Steering::Shortest => get(Number::PatienceMs) as f32,
            },
            substeps: substeps as u32,
            max_substep: get(Number::MaxSubstep) as f32,
            passing: get(Number::Passing) as f32,
            headway: get(Number::Headway) as f32,
            pressure_push: (get(Number::PressurePush) * seconds) as f32,
            pressure_threshold: get(Number::PressureThreshold) as f32,
            personal_space: get(Number::PersonalSpace) as f32,
            soft_share: (get(Number::SoftSeparation) * seconds).min(1.0) as f32,
            hard_passes: get(Number::HardPasses) as u32,
            max_wall_push: (get(Number::MaxWallPush) * seconds) as f32,
            largest_radius: largest(&|group| group.radius) as f32,
            is_mixed: maze.legs().len() > 1
                || maze.agents().any(|(_, occupant)| occupant == Occupant::Frozen)
                || maze.has_targets(),
        };
        (tuning, seconds as f32)
    }

    /// How far apart two units can start a substep and still affect each other.
    pub fn range(&self) -> f32 {
        let touching = 2.0 * self.largest_radius;
        let closing = self.personal_space + 2.0 * self.max_substep;
        (touching + self.headway.max(closing)).max(touching * CROWDING_RANGE)
    }
}

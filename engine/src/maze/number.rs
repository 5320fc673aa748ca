//! The numeric settings, each described once for files, the command line and the window.

use super::MazeError;

/// A numeric setting of a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Number {
    /// Simulated milliseconds in a tick.
    TickMs,
    /// The simulated time after which a run ends, or 0.
    DurationMs,
    /// How far ahead of each agent the congestion map counts.
    Lookahead,
    /// The longest detour, in steps.
    DetourRadius,
    /// An agent's radius in the continuous models.
    Radius,
    /// The side of a cell in metres.
    CellMetres,
    /// The time over which progress is averaged to decide who is waiting.
    WaitWindowMs,
    /// The share of its normal speed below which an agent is waiting.
    WaitFraction,
    /// How hard a unit swerves round another.
    Passing,
    /// The gap below which a unit slows down.
    Headway,
    /// The strength of the push out of crowded places.
    PressurePush,
    /// The pressure above which that push begins.
    PressureThreshold,
    /// The gap that soft separation keeps.
    PersonalSpace,
    /// The rate of soft separation.
    SoftSeparation,
    /// The passes of hard separation in a substep.
    HardPasses,
    /// The limit on a wall's soft push.
    MaxWallPush,
    /// The resolution of the wall field.
    WallSamples,
    /// The longest walk in one substep.
    MaxSubstep,
    /// How long a unit gets nowhere before it squeezes.
    PatienceMs,
    /// The most path requests that are answered in a tick.
    PathsPerTick,
    /// The most paths that the cache keeps.
    PathCache,
}

/// The name, unit, range and default of a numeric setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberSpec {
    /// Its name in files and in `--set`.
    pub name: &'static str,
    /// Its name for people.
    pub label: &'static str,
    /// Its unit, or nothing for a ratio.
    pub unit: &'static str,
    /// A sentence on what it does.
    pub help: &'static str,
    /// The smallest value allowed.
    pub min: f64,
    /// The largest value allowed.
    pub max: f64,
    /// Whether it takes whole numbers only.
    pub whole: bool,
    /// Its value until another is chosen.
    pub default: f64,
}

impl NumberSpec {
    /// The words are its name, its label and its unit.
    pub(crate) const fn new(
        words: (&'static str, &'static str, &'static str),
        [min, max]: [f64; 2],
        default: f64,
    ) -> Self {
        Self {
            name: words.0,
            label: words.1,
            unit: words.2,
            help: "",
            min,
            max,
            whole: false,
            default,
        }
    }

    pub(crate) const fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(crate) const fn of_whole_numbers(self) -> Self {
        Self { whole: true, ..self }
    }

    pub fn check(&self, value: f64) -> Result<f64, MazeError> {
        let allowed =
            (self.min..=self.max).contains(&value) && (!self.whole || value.fract() == 0.0);
        if allowed { Ok(value) } else { Err(self.refusal(value)) }
    }

    pub(super) fn parse(&self, text: &str) -> Result<f64, MazeError> {
        text.parse().map_err(|_| self.refusal(text))
    }

    fn refusal(&self, found: impl ToString) -> MazeError {
        let kind = if self.whole { "a whole number" } else { "a number" };
        let expected = format!("{kind} from {} to {} {}", self.min, self.max, self.unit);
        MazeError::bad_value(self.name, expected.trim_end(), found)
    }
}

impl Number {
    /// Every numeric setting.
    pub const ALL: &[Self] = &[
        Self::TickMs,
        Self::DurationMs,
        Self::Lookahead,
        Self::DetourRadius,
        Self::Radius,
        Self::CellMetres,
        Self::WaitWindowMs,
        Self::WaitFraction,
        Self::Passing,
        Self::Headway,
        Self::PressurePush,
        Self::PressureThreshold,
        Self::PersonalSpace,
        Self::SoftSeparation,
        Self::HardPasses,
        Self::MaxWallPush,
        Self::WallSamples,
        Self::MaxSubstep,
        Self::PatienceMs,
        Self::PathsPerTick,
        Self::PathCache,
    ];

    /// The setting's name, unit and range.
    pub const fn spec(self) -> NumberSpec {
        match self {
            Self::TickMs => NumberSpec {
                name: "tick_ms",
                label: "Tick length",
                unit: "ms",
                help: "Simulated time from one tick to the next.",
                min: 1.0,
                max: 10_000.0,
                whole: true,
                default: 250.0,
            },
            Self::DurationMs => NumberSpec {
                name: "duration_ms",
                label: "Run length",
                unit: "ms",
                help: "The run ends after this time, and that is no failure. With 0, it goes on until everyone has left.",
                min: 0.0,
                max: 36_000_000.0,
                whole: true,
                default: 0.0,
            },
            Self::Lookahead => NumberSpec {
                name: "lookahead",
                label: "Lookahead",
                unit: "cells",
                help: "How many cells ahead of itself each agent adds to the congestion map.",
                min: 0.0,
                max: 32.0,
                whole: true,
                default: 5.0,
            },
            Self::DetourRadius => NumberSpec {
                name: "detour_radius",
                label: "Detour radius",
                unit: "steps",
                help: "The longest way round that a blocked agent looks for.",
                min: 0.0,
                max: 31.0,
                whole: true,
                default: 6.0,
            },
            Self::Radius => NumberSpec {
                name: "radius",
                label: "Radius",
                unit: "cells",
                help: "An agent's radius. On the grid an agent always fills one cell.",
                min: 0.0,
                max: 4.0,
                whole: false,
                default: 0.3,
            },
            Self::CellMetres => NumberSpec {
                name: "cell_metres",
                label: "Cell size",
                unit: "m",
                help: "The side of a cell in the game's world. It changes no result.",
                min: 0.001,
                max: 1000.0,
                whole: false,
                default: 1.0,
            },
            Self::WaitWindowMs => NumberSpec {
                name: "wait_window_ms",
                label: "Waiting window",
                unit: "ms",
                help: "The time over which an agent's progress is averaged.",
                min: 1.0,
                max: 60_000.0,
                whole: true,
                default: 1000.0,
            },
            Self::WaitFraction => NumberSpec {
                name: "wait_fraction",
                label: "Waiting below",
                unit: "",
                help: "An agent is waiting while its average progress is below this share of \
                       its free speed.",
                min: 0.01,
                max: 0.99,
                whole: false,
                default: 0.5,
            },
            Self::Passing => NumberSpec {
                name: "passing",
                label: "Passing",
                unit: "",
                help: "How hard an agent swerves round one that opposes it or is frozen: 1 turns it by 45°.",
                min: 0.0,
                max: 4.0,
                whole: false,
                default: 1.0,
            },
            Self::Headway => NumberSpec {
                name: "headway",
                label: "Headway",
                unit: "cells",
                help: "The gap to the agent ahead below which an agent slows down. It stops when they touch.",
                min: 0.0,
                max: 2.0,
                whole: false,
                default: 0.4,
            },
            Self::PressurePush => NumberSpec {
                name: "pressure_push",
                label: "Pressure push",
                unit: "per s",
                help: "How strongly agents are pushed from more crowded places to less.",
                min: 0.0,
                max: 50.0,
                whole: false,
                default: 4.0,
            },
            Self::PressureThreshold => NumberSpec {
                name: "pressure_threshold",
                label: "Pressure from",
                unit: "",
                help: "The pressure above which that push begins. At 1 an agent is touched on all sides.",
                min: 0.0,
                max: 2.0,
                whole: false,
                default: 0.7,
            },
            Self::PersonalSpace => NumberSpec {
                name: "personal_space",
                label: "Personal space",
                unit: "cells",
                help: "The gap that soft separation tries to keep between two agents.",
                min: 0.0,
                max: 1.0,
                whole: false,
                default: 0.1,
            },
            Self::SoftSeparation => NumberSpec {
                name: "soft_separation",
                label: "Soft separation",
                unit: "per s",
                help: "How quickly a gap smaller than the personal space opens up again.",
                min: 0.0,
                max: 60.0,
                whole: false,
                default: 6.0,
            },
            Self::HardPasses => NumberSpec {
                name: "hard_passes",
                label: "Hard separation",
                unit: "passes",
                help: "How many times in each substep overlapping agents are shoved apart.",
                min: 0.0,
                max: 8.0,
                whole: true,
                default: 1.0,
            },
            Self::MaxWallPush => NumberSpec {
                name: "max_wall_push",
                label: "Wall push",
                unit: "cells/s",
                help: "The fastest that a wall pushes an agent away. The agent's own speed limits it too.",
                min: 0.0,
                max: 100.0,
                whole: false,
                default: 8.0,
            },
            Self::WallSamples => NumberSpec {
                name: "wall_samples",
                label: "Wall field",
                unit: "per cell",
                help: "How many samples the wall field takes along the side of a cell.",
                min: 2.0,
                max: 8.0,
                whole: true,
                default: 2.0,
            },
            Self::MaxSubstep => NumberSpec {
                name: "max_substep",
                label: "Substep",
                unit: "cells",
                help: "A tick is split so that no agent walks further than this at a time.",
                min: 0.02,
                max: 0.5,
                whole: false,
                default: 0.14,
            },
            Self::PatienceMs => NumberSpec {
                name: "patience_ms",
                label: "Patience",
                unit: "ms",
                help: "Under shortest steering, how long an agent gets nowhere before it starts to squeeze past \
                       opposing agents, and through gaps too small for it. With 0 it never does, and deadlocks last.",
                min: 0.0,
                max: 60_000.0,
                whole: true,
                default: 3000.0,
            },
            Self::PathsPerTick => NumberSpec {
                name: "paths_per_tick",
                label: "Paths per tick",
                unit: "",
                help: "The most agents that get a new path in one tick. The rest wait their turn.",
                min: 1.0,
                max: 100_000.0,
                whole: true,
                default: 100.0,
            },
            Self::PathCache => NumberSpec {
                name: "path_cache",
                label: "Path cache",
                unit: "paths",
                help: "How many recent paths are kept for reuse. It changes no result.",
                min: 0.0,
                max: 10_000.0,
                whole: true,
                default: 1000.0,
            },
        }
    }
}

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{MazeError, Model, Number};

/// What a grid agent does when the way ahead is blocked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Planner {
    /// Waits a tick before it looks for a detour, follows one to its end, and never backs off.
    #[default]
    Settled,
    /// Searches anew on every tick, and backs off when it finds no way forward.
    Literal,
}

impl Planner {
    /// The lower-case name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Settled => "settled",
            Self::Literal => "literal",
        }
    }
}

impl FromStr for Planner {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        [Self::Settled, Self::Literal]
            .into_iter()
            .find(|planner| planner.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| MazeError::bad_value("planner", "settled or literal", text))
    }
}

/// How horde and navmesh agents choose their way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Steering {
    /// They go round a crowd where that is quicker, plan for their own size, and never shrink.
    #[default]
    Spread,
    /// Everyone takes the shortest way, and squeezes through when stuck. Version 1 files have this.
    Shortest,
}

impl Steering {
    /// The lower-case name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Spread => "spread",
            Self::Shortest => "shortest",
        }
    }
}

impl FromStr for Steering {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        [Self::Spread, Self::Shortest]
            .into_iter()
            .find(|steering| steering.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| MazeError::bad_value("steering", "spread or shortest", text))
    }
}

/// Everything about a maze that is not on its map. Every value is within its range.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// How agents move.
    pub model: Model,
    /// The grid model's planner.
    pub planner: Planner,
    /// The steering of the horde and the navmesh model.
    pub steering: Steering,
    /// The seed of every random choice.
    pub seed: u64,
    /// Whether floor on the bottom edge leads to a row of exits below it, for every group.
    pub exit_row: bool,
    chosen: BTreeMap<Number, f64>,
    /// Kept apart, so that the maze has its own tick again once the recording is gone.
    pub(super) recorded_tick_ms: Option<f64>,
}

impl Settings {
    /// The value in force: a recording's, the chosen one, or else the default.
    pub fn get(&self, number: Number) -> f64 {
        let recorded = self.recorded_tick_ms.filter(|_| number == Number::TickMs);
        recorded.or(self.chosen(number)).unwrap_or(match number {
            Number::TickMs => self.model.default_tick_ms(),
            _ => number.spec().default,
        })
    }

    /// Chooses a value, unless it is out of range.
    pub fn set(&mut self, number: Number, value: f64) -> Result<(), MazeError> {
        self.chosen.insert(number, number.spec().check(value)?);
        // A maze with no set length can still be written in the older format.
        self.chosen.retain(|&number, value| number != Number::DurationMs || *value > 0.0);
        Ok(())
    }

    /// Simulated milliseconds in a tick. A recording's are rounded.
    pub fn tick_ms(&self) -> u32 {
        self.exact_tick_ms().round() as u32
    }

    /// The same unrounded, for every time and rate that is shown.
    pub fn exact_tick_ms(&self) -> f64 {
        self.get(Number::TickMs)
    }

    pub fn chosen(&self, number: Number) -> Option<f64> {
        self.chosen.get(&number).copied()
    }

    pub(super) fn set_by_name(&mut self, name: &str, value: &str) -> Result<(), MazeError> {
        let bad = |name, expected| MazeError::bad_value(name, expected, value);
        match name {
            "model" => self.model = value.parse()?,
            "planner" => self.planner = value.parse()?,
            "steering" => self.steering = value.parse()?,
            "seed" => {
                self.seed = value.parse().map_err(|_| bad("seed", "a whole number from 0"))?
            }
            "exit_row" => {
                self.exit_row = value.parse().map_err(|_| bad("exit_row", "true or false"))?;
            }
            "replan_ms" if value != "0" => {
                return Err(bad("replan_ms", "0, since every edit counts from its own tick"));
            }
            "replan_ms" => {}
            _ => {
                let named = Number::ALL.iter().find(|number| number.spec().name == name);
                let number = *named.ok_or_else(|| MazeError::UnknownSetting(name.to_owned()))?;
                self.set(number, number.spec().parse(value)?)?;
            }
        }
        Ok(())
    }
}

/// Prints every setting's name. A `join` of so many constants makes LLVM 22 compile for ever.
pub(super) struct SettingNames;

impl fmt::Display for SettingNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "model, planner, steering, seed, exit_row, speed, health, attack, spawn_margin, ",
        )?;
        f.write_str("tower_range, tower_damage, tower_interval_ms, tower_aim, barricade_health")?;
        Number::ALL.iter().try_for_each(|number| write!(f, ", {}", number.spec().name))
    }
}

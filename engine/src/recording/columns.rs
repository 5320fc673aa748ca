use std::collections::BTreeMap;

/// What a recording counts time in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeUnit {
    /// Whole ticks or frames.
    #[default]
    Ticks,
    /// Seconds.
    Seconds,
    /// Milliseconds.
    Milliseconds,
}

impl TimeUnit {
    /// Every unit.
    pub const ALL: &[Self] = &[Self::Ticks, Self::Seconds, Self::Milliseconds];

    /// The lower-case name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ticks => "tick",
            Self::Seconds => "seconds",
            Self::Milliseconds => "ms",
        }
    }

    pub const fn milliseconds(self) -> Option<f64> {
        match self {
            Self::Ticks => None,
            Self::Seconds => Some(1000.0),
            Self::Milliseconds => Some(1.0),
        }
    }
}

/// Which column holds what, by its name in any case or its number from 1. One that is `None` is
/// found by its usual names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// When, and in what unit.
    pub time: Option<(String, TimeUnit)>,
    /// Who: a number or a name.
    pub id: Option<String>,
    /// How far right.
    pub x: Option<String>,
    /// How far down the maze, or up it when flipped.
    pub y: Option<String>,
    /// For each optional column that has a name of its own, its usual name and that one.
    pub optional: BTreeMap<String, String>,
}

impl Columns {
    pub(super) fn time_unit(&self) -> TimeUnit {
        self.time.as_ref().map_or(TimeUnit::Ticks, |time| time.1)
    }
}

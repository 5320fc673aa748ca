use std::str::FromStr;

use super::MazeError;
use crate::model_table::with_models;

struct ModelRow {
    summary: &'static str,
    tick_ms: f64,
    has_discs: bool,
    has_mesh: bool,
}

macro_rules! define_model {
    ($($(#[$doc:meta])* $model:ident, $name:ident { $($field:tt)* } => $module:ident::$types:tt;)*) => {
        /// How agents move.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Model {
            $($(#[$doc])* $model,)*
        }

        impl Model {
            /// Every model. The first is the default.
            pub const ALL: &[Self] = &[$(Self::$model,)*];

            /// The lower-case name used on the command line.
            pub const fn name(self) -> &'static str {
                [$(stringify!($name),)*][self as usize]
            }

            const fn row(self) -> &'static ModelRow {
                &[$(ModelRow { $($field)* },)*][self as usize]
            }
        }
    };
}
with_models!(define_model);

impl Model {
    /// What it simulates, in a few words.
    pub const fn summary(self) -> &'static str {
        self.row().summary
    }

    /// Whether its agents have a radius and move freely, in the spawn margin too.
    pub const fn has_discs(self) -> bool {
        self.row().has_discs
    }

    /// Whether it finds paths on a mesh, and so can send one agent to a target of its own.
    pub const fn has_mesh(self) -> bool {
        self.row().has_mesh
    }

    pub(super) const fn default_tick_ms(self) -> f64 {
        self.row().tick_ms
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl FromStr for Model {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        Self::ALL.iter().copied().find(|model| model.name().eq_ignore_ascii_case(text)).ok_or_else(
            || {
                let names: Vec<_> = Self::ALL.iter().map(|model| model.name()).collect();
                let (others, last) = names.split_at(names.len() - 1);
                MazeError::bad_value(
                    "model",
                    &format!("{} or {}", others.join(", "), last[0]),
                    text,
                )
            },
        )
    }
}

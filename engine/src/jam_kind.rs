//! The table of jam kinds.

/// Hands the table to a macro. This module makes the enum of it, and the jam finder its detectors.
///
/// A row's detector is a file in `diagnosis/detectors`. The kinds without one are told apart where
/// the finder follows who waits on whom.
macro_rules! with_jam_kinds {
    ($define:ident) => {
        $define! {
            /// More agents want through than fit, but the front keeps moving.
            Queue { name: "queue", heading: "Crowding at", fails_check: false, least_windows: 3 };
            /// They wait behind an agent that cannot move.
            Blocked { name: "blocked", heading: "Blocked at", fails_check: true, least_windows: 1 };
            /// They wait on each other in a circle.
            Deadlock { name: "deadlock", heading: "Deadlock at", fails_check: true, least_windows: 1 };
            /// They step back and forth and get no nearer.
            Oscillation { name: "oscillation", heading: "Oscillation at", fails_check: true, least_windows: 3 };
            /// No exit can be reached from where they are.
            Unreachable { name: "unreachable", heading: "No way out from", fails_check: true, least_windows: 1 };
            /// They are inside a wall. Each tick there counts as one lost.
            WallBreach { name: "wall_breach", heading: "Inside the wall at", fails_check: true, least_windows: 0 } => wall_breach;
        }
    };
}
pub(crate) use with_jam_kinds;

struct JamKindRow {
    name: &'static str,
    heading: &'static str,
    fails_check: bool,
    least_windows: u32,
}

macro_rules! define_kinds {
    ($($(#[$doc:meta])* $kind:ident { $($field:tt)* } $(=> $detector:ident)?;)*) => {
        /// What holds a jam's agents up.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum JamKind {
            $($(#[$doc])* $kind,)*
        }

        impl JamKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            const fn row(self) -> &'static JamKindRow {
                &[$(JamKindRow { $($field)* },)*][self as usize]
            }
        }
    };
}
with_jam_kinds!(define_kinds);

impl JamKind {
    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// The words that go before its cell, as in "No way out from".
    pub const fn heading(self) -> &'static str {
        self.row().heading
    }

    /// Whether a single jam of this kind is a fault in a level.
    pub const fn fails_check(self) -> bool {
        self.row().fails_check
    }

    /// A jam that lasts or costs fewer waiting windows than this is just jostling.
    pub(crate) const fn least_windows(self) -> u32 {
        self.row().least_windows
    }
}

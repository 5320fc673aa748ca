//! The table of jam kinds.

/// Hands the table to a macro. This module makes the enum of it, and the jam finder its detectors.
///
/// A row's detector is a file in `diagnosis/detectors`, and an agent has the first kind that it shows.
/// The kinds without one are found by following who waits on whom, or by judging trips.
macro_rules! with_jam_kinds {
    ($define:ident) => {
        $define! {
            /// More agents want through than fit, but the front keeps moving.
            Queue { name: "queue", heading: "Crowding at", fails_check: false, least_windows: 3, drift: 2 };
            /// They wait behind an agent that cannot move.
            Blocked { name: "blocked", heading: "Blocked at", fails_check: true, least_windows: 1, drift: 2 };
            /// They wait on each other in a circle.
            Deadlock { name: "deadlock", heading: "Deadlock at", fails_check: true, least_windows: 1, drift: 6 };
            /// They jitter in place, or pace to and fro, and get no nearer.
            Oscillation { name: "oscillation", heading: "Oscillation at", fails_check: true, least_windows: 2, drift: 12 } => oscillation;
            /// No exit can be reached from where they are.
            Unreachable { name: "unreachable", heading: "No way out from", fails_check: true, least_windows: 1, drift: 0 };
            /// They are inside a wall. Each tick there counts as one lost.
            WallBreach { name: "wall_breach", heading: "Inside the wall at", fails_check: true, least_windows: 0, drift: 2 };
            /// A wall or nothing holds it, with no agent in its way.
            Stuck { name: "stuck", heading: "Stuck at", fails_check: true, least_windows: 1, drift: 2 } => stuck;
            /// It circles a point without arriving.
            Orbit { name: "orbit", heading: "Circling", fails_check: true, least_windows: 2, drift: 12 } => orbit;
            /// They are stacked on one another. Each tick so counts as one lost.
            Overlap { name: "overlap", heading: "Stacked at", fails_check: true, least_windows: 1, drift: ANYWHERE } => overlap;
            /// A slow agent that keeps moving holds up faster ones.
            SlowLeader { name: "slow_leader", heading: "Slow leader at", fails_check: true, least_windows: 2, drift: ANYWHERE } => slow_leader;
            /// It goes much further than the shortest way.
            LongRoute { name: "long_route", heading: "Long way round at", fails_check: true, least_windows: 0, drift: 0 };
            /// It jumps further than it can move.
            Teleport { name: "teleport", heading: "Jump from", fails_check: true, least_windows: 0, drift: 0 };
            /// It drops off the walkable ground.
            Fall { name: "fall", heading: "Fall from", fails_check: true, least_windows: 0, drift: 0 };
        }
    };
}
pub(crate) use with_jam_kinds;

const ANYWHERE: u32 = u32::MAX;

struct JamKindRow {
    name: &'static str,
    heading: &'static str,
    fails_check: bool,
    least_windows: u32,
    drift: u32,
}

macro_rules! define_kinds {
    ($($(#[$doc:meta])* $kind:ident { $($field:tt)* } $(=> $detector:ident)?;)*) => {
        /// What holds a jam's agents up.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// How many cells its cause can move, and still be the same jam for the same agents.
    pub(crate) const fn drift(self) -> u32 {
        self.row().drift
    }

    /// A jam that lasts or costs fewer waiting windows than this is just jostling.
    pub(crate) const fn least_windows(self) -> u32 {
        self.row().least_windows
    }
}

//! The table of jam kinds.

/// Hands the table to a macro. This module makes the enum of it, and the jam finder its detectors.
///
/// A row's detector is a file in `diagnosis/detectors`, and an agent has the first kind that it shows.
/// The kinds without one are told apart where the finder follows who waits on whom.
macro_rules! with_jam_kinds {
    ($define:ident) => {
        $define! {
            /// More agents want through than fit, but the front keeps moving.
            Queue { name: "queue", heading: "Crowding at", fails_check: false, least_windows: 3, drift: 2,
                usual_causes: "A passage that is too narrow for its traffic, or paths that all take one line." };
            /// They wait behind an agent that cannot move.
            Blocked { name: "blocked", heading: "Blocked at", fails_check: true, least_windows: 1, drift: 2,
                usual_causes: "A barricade or an idle unit that paths do not go round, and that nobody asks to step aside." };
            /// They wait on each other in a circle.
            Deadlock { name: "deadlock", heading: "Deadlock at", fails_check: true, least_windows: 1, drift: 6,
                usual_causes: "Two-way traffic in a lane too narrow to pass in, with no rule for who backs off." };
            /// They jitter in place, or pace to and fro, and get no nearer.
            Oscillation { name: "oscillation", heading: "Oscillation at", fails_check: true, least_windows: 2, drift: 12,
                usual_causes: "A step that overshoots its waypoint, or replanning that flips between two equal routes." } => oscillation;
            /// No exit can be reached from where they are.
            Unreachable { name: "unreachable", heading: "No way out from", fails_check: true, least_windows: 1, drift: 0,
                usual_causes: "A wall or tower that seals the way, or a gap narrower than the agent." };
            /// They are inside a wall. Each tick there counts as one lost.
            WallBreach { name: "wall_breach", heading: "Inside the wall at", fails_check: true, least_windows: 0, drift: 2,
                usual_causes: "Separation that pushes after the wall test, or a step longer than the wall is thick." };
            /// A wall or nothing holds it, with no agent in its way.
            Stuck { name: "stuck", heading: "Stuck at", fails_check: true, least_windows: 1, drift: 2,
                usual_causes: "A path planned for a smaller radius than its collider has, or one that was lost and not asked for again." } => stuck;
            /// It circles a point without arriving.
            Orbit { name: "orbit", heading: "Circling", fails_check: true, least_windows: 2, drift: 12,
                usual_causes: "A turning circle wider than its arrival radius. Slow it near the waypoint, or accept the waypoint sooner." } => orbit;
            /// They are stacked on one another. Each tick so counts as one lost.
            Overlap { name: "overlap", heading: "Stacked at", fails_check: true, least_windows: 1, drift: ANYWHERE,
                usual_causes: "Separation that is off, too weak, or zero for agents on the very same point." } => overlap;
            /// A slow agent that keeps moving holds up faster ones.
            SlowLeader { name: "slow_leader", heading: "Slow leader at", fails_check: true, least_windows: 2, drift: ANYWHERE,
                usual_causes: "Mixed speeds in a lane with no room to overtake, or avoidance that only brakes." } => slow_leader;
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
    usual_causes: &'static str,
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

    /// What tends to lie behind it in a game, in a sentence or two.
    pub const fn usual_causes(self) -> &'static str {
        self.row().usual_causes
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

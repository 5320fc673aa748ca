//! How far past a tick its frame may look. Since that is fixed, a take that is still coming gives the
//! same frames as its file.

use crate::maze::{Maze, Tick};
use crate::recording::Recorded;

pub(super) const SECONDS: f64 = 3.0;
/// Progress is measured over spans this long, and the horizon moves on in steps of the same length.
const GLANCE_MS: u32 = 250;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct LookAhead {
    /// It is infinite for a recording that can only be judged as a whole.
    pub ticks: f64,
    pub glance: Tick,
    /// An agent that has had no row for this many ticks is taken to have left.
    absence: f64,
    ticks_a_second: f64,
}

impl LookAhead {
    pub(super) fn of(maze: &Maze, recorded: &Recorded) -> Self {
        let (settings, recording) = (maze.settings(), &recorded.recording);
        let ticks_a_second = 1000.0 / settings.exact_tick_ms();
        // Where nothing says where agents are going, only their whole tracks tell a wait from an arrival.
        let has_plain_exits = maze.has_way_out()
            && maze.groups().len() == 1
            && maze.wall_changes().next().is_none()
            && !maze.sheets().are_several();
        let is_fixed = recording.details().has_goals || has_plain_exits;
        let start = recording.times()[0];
        let interval =
            recorded.tick_of(start + recording.interval.unwrap_or(0.0)) - recorded.tick_of(start);
        let glance = (GLANCE_MS / settings.tick_ms()).max(1);
        Self {
            ticks: if is_fixed { SECONDS * ticks_a_second } else { f64::INFINITY },
            glance,
            absence: f64::from(glance).max(2.0 * interval),
            ticks_a_second,
        }
    }

    /// The latest time that the frame of a tick knows of.
    #[inline]
    pub fn horizon(self, tick: Tick) -> f64 {
        f64::from(self.next_glance(tick)) + self.ticks
    }

    /// The first tick after this one that has another horizon.
    #[inline]
    pub(super) fn next_glance(self, tick: Tick) -> Tick {
        (tick - tick % self.glance).saturating_add(self.glance)
    }

    /// The time up to which every track is known, in a take that has come as far as `end`.
    pub(super) fn known_until(self, end: Tick) -> f64 {
        f64::from(end) - self.absence
    }

    /// How many ticks of such a take can be judged. With no fixed look-ahead, that is only for the time being.
    pub fn ticks_to_judge(self, end: Tick) -> Tick {
        let ticks = (self.known_until(end) - SECONDS * self.ticks_a_second) as Tick;
        ticks - ticks % self.glance
    }
}

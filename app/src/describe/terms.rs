//! Places, lengths, times and agents as the designer's own game has them.

use glam::Vec2;
use jamscope_engine::{
    maze::{Maze, Source},
    recording::Recorded,
    sim::AgentId,
};

use super::{cells, decimal, shortened, thousands};

/// The units are those of the recording, or else of the level's source, or else cells.
#[derive(Clone, Debug)]
pub struct Terms {
    recorded: Option<Recorded>,
    source: Option<Source>,
    tick_ms: f64,
}

impl Terms {
    pub fn of(maze: &Maze) -> Self {
        Self {
            recorded: maze.recording().cloned(),
            source: maze.source().cloned(),
            tick_ms: maze.settings().exact_tick_ms(),
        }
    }

    pub fn is_recording(&self) -> bool {
        self.recorded.is_some()
    }

    /// A point in cells, in the game's units.
    pub fn position(&self, at: Vec2) -> [f64; 2] {
        let cells = at.as_dvec2().into();
        match (&self.recorded, &self.source) {
            (Some(recorded), _) => recorded.placement.to_units(cells),
            (None, Some(source)) => source.to_units(cells),
            (None, None) => cells,
        }
    }

    /// No finer than a tenth of a cell. A maze that has only cells is told in whole ones.
    pub fn place(&self, at: Vec2) -> String {
        let [x, y] = match (&self.recorded, &self.source) {
            (None, None) => at.floor().as_dvec2().into(),
            _ => self.position(at).map(|value| self.rounded(value)),
        };
        format!("({x}, {y})")
    }

    /// A length in cells. Only a recording has agents whose sizes are in other units.
    pub fn length(&self, length: f32) -> String {
        match self.recorded.as_ref().filter(|recorded| recorded.placement.scale != 1.0) {
            Some(recorded) => match self.rounded(f64::from(length) / recorded.placement.scale) {
                1.0 => "1 unit".into(),
                units => format!("{units} units"),
            },
            None if self.is_recording() => cells((length * 10.0).round() / 10.0),
            None => cells(length),
        }
    }

    fn rounded(&self, value: f64) -> f64 {
        let [from, to] = [Vec2::ZERO, Vec2::X].map(|at| glam::DVec2::from(self.position(at)));
        let digits = (0.7 - from.distance(to).log10()).ceil().clamp(0.0, 6.0);
        (value * 10f64.powf(digits)).round() / 10f64.powf(digits) + 0.0
    }

    pub fn seconds_in(&self, ticks: f64) -> f64 {
        ticks * self.tick_ms / 1000.0
    }

    pub fn time(&self, ticks: f64) -> String {
        match self.seconds_in(ticks) {
            seconds if seconds < 0.095 => format!("{} s", decimal(seconds)),
            seconds if seconds < 99.95 => format!("{} s", decimal((seconds * 10.0).round() / 10.0)),
            seconds => format!("{} s", thousands(seconds.round() as u64)),
        }
    }

    /// What its game calls an agent.
    pub fn name(&self, agent: AgentId) -> String {
        let own = self.recorded.as_ref().and_then(|recorded| recorded.recording.name_of(agent));
        own.map_or(agent.to_string(), |name| shortened(name, 32))
    }
}

//! Places, lengths, times and agents as the designer's own game has them.

use glam::{DVec2, Vec2};
use jamscope_engine::diagnosis::{Cause, Evidence, Jam};
use jamscope_engine::geometry::Position;
use jamscope_engine::maze::{GamePlace, Maze, Tick};
use jamscope_engine::recording::GameEngine;
use jamscope_engine::sim::AgentId;

use super::{cells, decimal, shortened, thousands};

/// The units are those of the recording, or else of the level's source, or else cells.
#[derive(Clone, Debug)]
pub struct Terms {
    maze: Maze,
}

impl Terms {
    pub fn of(maze: &Maze) -> Self {
        Self { maze: maze.clone() }
    }

    pub fn is_recording(&self) -> bool {
        self.maze.recording().is_some()
    }

    pub fn engine(&self) -> Option<GameEngine> {
        self.maze.game_engine()
    }

    /// A finding's place as the engine's editor pastes it into a position.
    pub fn place_to_paste(&self, jam: &Jam) -> String {
        let at = Vec::from_iter(self.position_of(jam).into_iter().map(|value| self.rounded(value)));
        match (self.engine(), &at[..]) {
            (Some(GameEngine::Godot), [x, y]) => format!("Vector2({x}, {y})"),
            (Some(GameEngine::Godot | GameEngine::Unity), [x, y, z]) => {
                format!("Vector3({x}, {y}, {z})")
            }
            (Some(GameEngine::Unity), [x, y]) => format!("Vector3({x}, {y}, 0)"),
            (Some(GameEngine::Unreal), [x, y, z @ ..]) => {
                format!("(X={x},Y={y},Z={})", z.first().unwrap_or(&0.0))
            }
            _ => Vec::from_iter(at.iter().map(f64::to_string)).join(", "),
        }
    }

    pub fn is_on_mesh(&self) -> bool {
        self.maze.placed_mesh().is_some()
    }

    /// Whether the floor slopes steeply just beyond a finding.
    pub fn is_at_stair(&self, jam: &Jam) -> bool {
        let way = jam.sketch.iter().flat_map(|sketch| &sketch.shortest);
        let onward = way.map(|&point| (point - jam.at).as_dvec2()).find(|way| way.length() >= 1.0);
        let at = jam.position_in(&self.maze);
        self.maze.placed_mesh().is_some_and(|mesh| mesh.is_at_slope(at, onward))
    }

    /// Whether a break is as high as a storey, so that it is no step.
    pub fn is_between_storeys(&self, jam: &Jam) -> bool {
        let Evidence::Rise { height } = jam.evidence else { return false };
        self.maze.placed_mesh().is_some_and(|mesh| f64::from(height.abs()) >= mesh.headroom())
    }

    /// The state of a finding's agent, if nothing says whether agents may stand in it.
    pub fn unknown_state(&self, jam: &Jam) -> Option<String> {
        let recorded = self.maze.recording()?;
        let state = recorded.details(jam.agent?, jam.peak_tick).state?;
        recorded.activity(&state).is_none().then(|| shortened(&state, 32))
    }

    /// Where a finding is, in the game's units and axes.
    pub fn position_of(&self, jam: &Jam) -> Vec<f64> {
        self.maze.game_place(jam.position_in(&self.maze)).coordinates()
    }

    /// The storey of a point of the cells, on a level that has several.
    pub fn storey(&self, at: Vec2) -> Option<usize> {
        Some(self.maze.sheets())
            .filter(|sheets| sheets.are_several())
            .map(|sheets| sheets.storey_at(at.as_dvec2()))
    }

    /// A point of the cells, on its floor.
    pub fn place(&self, at: Vec2) -> String {
        self.told(self.maze.position_at(at.as_dvec2()))
    }

    pub fn place_of(&self, jam: &Jam) -> String {
        // A barricade goes by its top-left cell, as in its table.
        let mut barricades =
            self.maze.barricades().iter().filter(|_| jam.cause == Cause::Barricade);
        match barricades.find(|barricade| barricade.area.contains(jam.cell)) {
            Some(barricade) => self.place(barricade.area.min.centre()),
            None => self.told(jam.position_in(&self.maze)),
        }
    }

    /// No finer than a tenth of a cell. A maze that has only cells is told in whole ones.
    pub fn told(&self, at: Position) -> String {
        let has_units = self.is_recording()
            || self.maze.source().is_some()
            || self.maze.placed_mesh().is_some();
        let round = |value: f64| if has_units { self.rounded(value) } else { value.floor() };
        match self.maze.game_place(at) {
            GamePlace::Flat(at) => GamePlace::Flat(at.map(round)),
            GamePlace::InSpace(at) => GamePlace::InSpace(at.map(round)),
        }
        .to_string()
    }

    /// A length in cells. Only a recording or a mesh has agents whose sizes are in other units.
    pub fn length(&self, length: f32) -> String {
        let of_recording = self.maze.recording().map(|recorded| recorded.placement.scale.recip());
        let of_mesh = self.maze.placed_mesh().map(|mesh| mesh.cell_size());
        // Only a maze that was drawn in cells has a recording that is in cells too.
        let is_drawn = of_mesh.is_none()
            && !self.maze.has_height()
            && !self.maze.is_game_level()
            && self.maze.has_way_out();
        match of_recording.or(of_mesh).filter(|&units| units != 1.0 || !is_drawn) {
            Some(units) => match self.rounded(f64::from(length) * units) {
                1.0 => "1 unit".into(),
                units => format!("{units} units"),
            },
            None if self.is_recording() => cells((length * 10.0).round() / 10.0),
            None => cells(length),
        }
    }

    fn rounded(&self, value: f64) -> f64 {
        let [from, to] = [DVec2::ZERO, DVec2::X]
            .map(|at| self.maze.game_place(Position::flat(at)).coordinates());
        let cell = from.iter().zip(to).map(|(from, to)| (to - from).powi(2)).sum::<f64>().sqrt();
        let digits = (0.7 - cell.log10()).ceil().clamp(0.0, 6.0);
        (value * 10f64.powf(digits)).round() / 10f64.powf(digits) + 0.0
    }

    pub fn seconds_in(&self, ticks: f64) -> f64 {
        ticks * self.maze.settings().exact_tick_ms() / 1000.0
    }

    pub fn time(&self, ticks: f64) -> String {
        match self.seconds_in(ticks) {
            seconds if seconds < 0.095 => format!("{} s", decimal(seconds)),
            seconds if seconds < 99.95 => format!("{} s", decimal((seconds * 10.0).round() / 10.0)),
            seconds => format!("{} s", thousands(seconds.round() as u64)),
        }
    }

    /// "47.3 s (tick 189)".
    pub fn moment(&self, tick: Tick) -> String {
        format!("{} (tick {})", self.time(tick.into()), thousands(tick))
    }

    /// What its game calls an agent.
    pub fn own_name(&self, agent: AgentId) -> String {
        let own = self.maze.recording().and_then(|recorded| recorded.recording.name_of(agent));
        own.map_or(agent.to_string(), |name| shortened(name, 32))
    }

    /// The same, with its label if that is only a number: "2954 (Goblin9)".
    pub fn name(&self, agent: AgentId) -> String {
        match self.maze.recording().and_then(|recorded| recorded.recording.label_of(agent)) {
            Some(label) => format!("{} ({})", self.own_name(agent), shortened(&label, 32)),
            None => self.own_name(agent),
        }
    }
}

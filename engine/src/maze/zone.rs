use super::{Maze, MazeError, NumberSpec};
use crate::geometry::{Cell, Grid, Rect, Size};

/// Ground that slows, costs more or hurts. Where zones overlap, speeds and costs multiply, and damage adds up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    /// The top-left cell.
    pub at: Cell,
    /// The extent.
    pub size: Size,
    /// What it multiplies an agent's speed by.
    pub speed: f64,
    /// What planners count for one of its cells.
    pub cost: f64,
    /// The health that it takes in a second.
    pub damage: f64,
}

impl Zone {
    /// The range and default of its speed.
    pub const SPEED: NumberSpec = NumberSpec::new(("speed", "Speed", "×"), [0.01, 10.0], 1.0)
        .with_help("What it multiplies an agent's speed by. Planners go by the cost alone.");
    /// The same of its cost.
    pub const COST: NumberSpec = NumberSpec::new(("cost", "Cost", "a cell"), [0.01, 10_000.0], 1.0)
        .with_help("What planners count for one of its cells. Plain floor is 1.");
    /// The same of its damage.
    pub const DAMAGE: NumberSpec =
        NumberSpec::new(("damage", "Damage", "a second"), [0.0, 1e6], 0.0)
            .with_help("The health that it takes from an agent that has any.");

    /// One that changes nothing yet.
    pub const fn new(at: Cell, size: Size) -> Self {
        Self { at, size, speed: 1.0, cost: 1.0, damage: 0.0 }
    }

    /// Its cells.
    pub const fn area(&self) -> Rect {
        Rect::new(self.at, self.size.width() as i32, self.size.height() as i32)
    }

    pub(super) fn check(&self) -> Result<(), MazeError> {
        let figures =
            [(Self::SPEED, self.speed), (Self::COST, self.cost), (Self::DAMAGE, self.damage)];
        figures.into_iter().try_for_each(|(spec, value)| spec.check(value).map(drop))
    }
}

impl Maze {
    /// What each cell multiplies an agent's speed by, unless that is 1 everywhere.
    pub(crate) fn speeds(&self) -> Option<Grid<f32>> {
        self.zone_map(Zone::SPEED, |zone| zone.speed, |a, b| a * b)
    }

    pub(crate) fn costs(&self) -> Option<Grid<f32>> {
        self.zone_map(Zone::COST, |zone| zone.cost, |a, b| a * b)
    }

    pub(crate) fn damages(&self) -> Option<Grid<f32>> {
        self.zone_map(Zone::DAMAGE, |zone| zone.damage, |a, b| a + b)
    }

    fn zone_map(
        &self,
        spec: NumberSpec,
        of: fn(&Zone) -> f64,
        join: fn(f64, f64) -> f64,
    ) -> Option<Grid<f32>> {
        let mut map = None;
        for zone in self.level.zones.iter().filter(|zone| of(zone) != spec.default) {
            let map = map.get_or_insert_with(|| Grid::filled(self.size(), spec.default as f32));
            for cell in zone.area().cells() {
                let joined = join(map.get(cell).map_or(spec.default, f64::from), of(zone));
                map.set(cell, joined.clamp(spec.min, spec.max) as f32);
            }
        }
        map
    }
}

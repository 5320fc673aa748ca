//! Places in the game's own units and axes: those of the recording, or else of the level's source,
//! or else cells.

use std::fmt;
use std::str::FromStr;

use glam::{DVec2, DVec3};

use super::{Maze, MazeError};
use crate::geometry::{Cell, Position};
use crate::recording::GameEngine;

/// A place may be this many cells off a game's mesh, which keeps clear of the walls and floats above the floor.
const OFF_MESH: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GamePlace {
    /// On the two axes that are not up.
    Flat(DVec2),
    InSpace(DVec3),
}

impl GamePlace {
    pub fn coordinates(self) -> Vec<f64> {
        match self {
            Self::Flat(at) => at.to_array().into(),
            Self::InSpace(at) => at.to_array().into(),
        }
    }
}

impl fmt::Display for GamePlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})", Vec::from_iter(self.coordinates().iter().map(f64::to_string)).join(", "))
    }
}

impl FromStr for GamePlace {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number =
            |text: &str| text.trim().parse().ok().filter(|value: &f64| value.abs() <= 1e12);
        let numbers: Option<Vec<f64>> =
            text.trim().trim_matches(['(', ')']).split(',').map(number).collect();
        match numbers.as_deref() {
            Some(&[x, y]) => Ok(Self::Flat(DVec2::new(x, y))),
            Some(&[x, y, z]) => Ok(Self::InSpace(DVec3::new(x, y, z))),
            _ => Err("expected X,Y or X,Y,Z, as in 3.5,0,-12"),
        }
    }
}

impl Maze {
    /// A position in the plan, as its game has it.
    pub fn game_place(&self, at: Position) -> GamePlace {
        let plan = at.plan.into();
        match (self.recording(), self.placed_mesh(), self.source()) {
            (Some(recorded), ..) if self.has_height() => {
                GamePlace::InSpace(recorded.placement.to_recorded(at))
            }
            (Some(recorded), ..) => GamePlace::Flat(recorded.placement.to_units(plan).into()),
            (None, Some(mesh), _) => GamePlace::InSpace(mesh.to_units(at)),
            (None, None, Some(source)) => GamePlace::Flat(source.to_units(plan).into()),
            (None, None, None) => GamePlace::Flat(at.plan),
        }
    }

    /// The engine that its recording or its level is from, where that is known.
    pub fn game_engine(&self) -> Option<GameEngine> {
        let of_level = || match self.source()?.path.extension()?.to_str()? {
            "tscn" | "escn" | "tres" | "res" => Some(GameEngine::Godot),
            "bin" | "navmesh" => Some(GameEngine::Detour),
            _ => None,
        };
        self.recording().and_then(|recorded| recorded.recording.extras.engine).or_else(of_level)
    }

    /// The cell at one of its game's places. On a mesh, a place with no height is on the first storey
    /// that has floor there.
    pub fn floor_cell_at(&self, place: GamePlace) -> Result<Cell, MazeError> {
        let Some(mesh) = self.placed_mesh() else {
            let plan = match (place, self.recording(), self.source()) {
                (GamePlace::InSpace(at), Some(recorded), _) if self.has_height() => {
                    recorded.placement.place(at).plan
                }
                (GamePlace::InSpace(_), ..) => {
                    return Err(MazeError::bad_value("a place", "X,Y on a flat level", place));
                }
                (GamePlace::Flat(at), Some(recorded), _) => {
                    recorded.placement.to_cells(at.into()).into()
                }
                (GamePlace::Flat(at), None, Some(source)) => {
                    source.transform().inverse().transform_point2(at)
                }
                (GamePlace::Flat(at), None, None) => at,
            };
            return Ok(Cell::containing(plan.as_vec2()));
        };
        let at = match place {
            GamePlace::InSpace(at) => mesh.place(at),
            GamePlace::Flat(at) => Position::new(
                mesh.to_cells(at.into()).into(),
                mesh.storey_height(mesh.sheets().first()),
            ),
        };
        let is_near = |floor: Position| {
            let reach = OFF_MESH.max(1.0 / mesh.cell_size());
            floor.distance(at) <= reach
                && (matches!(place, GamePlace::Flat(_)) || floor.height_gap(at) <= reach)
        };
        let spot = mesh.locate(at).filter(|spot| is_near(spot.at));
        spot.and_then(|spot| mesh.floor_cell(spot.at))
            .ok_or_else(|| MazeError::bad_value("a place", "on the navigation mesh", place))
    }
}

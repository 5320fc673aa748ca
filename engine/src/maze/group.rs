use std::collections::BTreeSet;

use super::{MazeError, NumberSpec};
use crate::geometry::Cell;

/// A group's position in its maze's list, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(pub u16);

impl GroupId {
    /// The group that every maze has.
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);

    /// The id as an index into [`Maze::groups`](super::Maze::groups).
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Agents that share their exits, their speed and their size.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub(super) name: String,
    pub(super) speed: f64,
    pub(super) radius: Option<f64>,
    pub(super) exits: BTreeSet<Cell>,
    pub(super) health: Option<f64>,
    pub(super) attack: f64,
    pub(super) checkpoints: Vec<Cell>,
    pub(super) loops: bool,
}

impl Group {
    /// The unit, range and default of a group's speed.
    pub const SPEED: NumberSpec = NumberSpec {
        name: "speed",
        label: "Speed",
        unit: "cells/s",
        help: "How fast the group's agents move when nothing is in their way.",
        min: 0.05,
        max: 100.0,
        whole: false,
        default: 4.0,
    };

    /// The same of its health.
    pub const HEALTH: NumberSpec = NumberSpec::new(("health", "Health", ""), [0.001, 1e7], 10.0)
        .with_help("What towers and zones must take from one of its agents to kill it.");

    pub const ATTACK: NumberSpec =
        NumberSpec::new(("attack", "Attack", "a second"), [0.0, 1e6], 0.0).with_help(
            "The health that each of its agents takes from a barricade that holds it up.",
        );

    pub fn numbered(id: GroupId) -> Self {
        Self {
            name: format!("Group {}", id.0),
            speed: Self::SPEED.default,
            radius: None,
            exits: BTreeSet::new(),
            health: None,
            attack: Self::ATTACK.default,
            checkpoints: Vec::new(),
            loops: false,
        }
    }

    /// The health that each of its agents starts with. With none, they cannot be hurt.
    pub fn health(&self) -> Option<f64> {
        self.health
    }

    /// The health a second that each of its agents takes from a barricade.
    pub fn attack(&self) -> f64 {
        self.attack
    }

    /// The cells that its agents visit in order, before their exit.
    pub fn checkpoints(&self) -> &[Cell] {
        &self.checkpoints
    }

    /// Whether they go from the last checkpoint to the first again, and never leave.
    pub fn loops(&self) -> bool {
        self.loops
    }

    /// What the designer calls the group.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The normal speed, in cells a second.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Its own radius, if it does not use the maze's. See [`Maze::radius_of`](super::Maze::radius_of).
    pub fn own_radius(&self) -> Option<f64> {
        self.radius
    }

    /// The cells on which the group's agents leave, in reading order.
    pub fn exits(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.exits.iter().copied()
    }

    /// Whether the group's agents leave on this cell.
    pub fn exits_at(&self, cell: Cell) -> bool {
        self.exits.contains(&cell)
    }

    pub(super) fn set_speed(&mut self, speed: f64) -> Result<(), MazeError> {
        self.speed = Self::SPEED.check(speed)?;
        Ok(())
    }
}

//! The one place that knows which models there are.

use std::sync::Arc;

use super::RunError;
use crate::{
    crowd::{Crowd, CrowdState},
    grid::StateHash,
    maze::{Maze, Model, Tick},
    sim::{Frame, Simulation},
};

#[derive(Clone)]
pub(super) enum AnyModel {
    Grid(Crowd),
}

pub(super) enum AnyState {
    Grid(CrowdState),
}

impl AnyModel {
    pub fn new(maze: Arc<Maze>) -> Result<Self, RunError> {
        match maze.settings().model {
            Model::Grid => Ok(Self::Grid(Crowd::new(maze))),
            model @ (Model::Horde | Model::Navmesh) => Err(RunError::ModelUnavailable(model)),
        }
    }

    pub fn write_frame(&self, frame: &mut Frame) {
        match self {
            Self::Grid(crowd) => crowd.write_frame(frame),
        }
    }
}

impl Simulation for AnyModel {
    type Snapshot = AnyState;

    fn tick(&self) -> Tick {
        match self {
            Self::Grid(crowd) => crowd.tick(),
        }
    }

    fn step(&mut self) {
        match self {
            Self::Grid(crowd) => crowd.step(),
        }
    }

    fn snapshot(&self) -> AnyState {
        match self {
            Self::Grid(crowd) => AnyState::Grid(crowd.snapshot()),
        }
    }

    fn restore(&mut self, snapshot: &AnyState) {
        match (self, snapshot) {
            (Self::Grid(crowd), AnyState::Grid(state)) => crowd.restore(state),
        }
    }

    fn snapshot_bytes(snapshot: &AnyState) -> usize {
        match snapshot {
            AnyState::Grid(state) => Crowd::snapshot_bytes(state),
        }
    }

    fn static_bytes(&self) -> usize {
        match self {
            Self::Grid(crowd) => crowd.static_bytes(),
        }
    }

    fn hash(&self) -> StateHash {
        match self {
            Self::Grid(crowd) => crowd.hash(),
        }
    }
}

//! The one place that knows which models there are.

use std::sync::Arc;

use super::RunError;
use crate::{
    crowd::{Crowd, CrowdState, GridExplanation, GridView},
    fields::WallField,
    grid::StateHash,
    horde::{Horde, HordeExplanation, HordeState, HordeView},
    maze::{Maze, Model, Tick},
    navmesh::{Navigation, NavigationState, NavmeshExplanation, NavmeshView},
    recording::Player,
    sim::{AgentId, Frame, Simulation},
};

/// Enough for the largest maze at the default of two a cell.
pub(super) const MAX_WALL_SAMPLES: usize = 300_000_000;

/// A model's own fields at one tick.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ModelView {
    /// The grid's.
    Grid(GridView),
    /// The horde's.
    Horde(HordeView),
    /// The navmesh's.
    Navmesh(NavmeshView),
    /// A recording, which has none.
    Recording,
}

impl ModelView {
    /// The grid's fields, if that is the model.
    pub fn grid(&self) -> Option<&GridView> {
        if let Self::Grid(view) = self { Some(view) } else { None }
    }

    /// The horde's fields, if that is the model.
    pub fn horde(&self) -> Option<&HordeView> {
        if let Self::Horde(view) = self { Some(view) } else { None }
    }

    /// The meshes and paths, if the model is the navmesh.
    pub fn navmesh(&self) -> Option<&NavmeshView> {
        if let Self::Navmesh(view) = self { Some(view) } else { None }
    }
}

/// Why an agent does what it does between a tick and the next, in its model's terms.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Explanation {
    /// The planner's decision.
    Grid(GridExplanation),
    /// The move, stage by stage.
    Horde(HordeExplanation),
    /// The path, and the move along it.
    Navmesh(NavmeshExplanation),
}

impl Explanation {
    /// Whom it is about.
    pub fn agent(&self) -> AgentId {
        match self {
            Self::Grid(explanation) => explanation.agent,
            Self::Horde(explanation) => explanation.agent,
            Self::Navmesh(explanation) => explanation.agent,
        }
    }

    /// The planner's decision, if the model is the grid.
    pub fn grid(&self) -> Option<&GridExplanation> {
        if let Self::Grid(explanation) = self { Some(explanation) } else { None }
    }

    /// The stages of the move, if the model is the horde.
    pub fn horde(&self) -> Option<&HordeExplanation> {
        if let Self::Horde(explanation) = self { Some(explanation) } else { None }
    }

    /// The path and the move along it, if the model is the navmesh.
    pub fn navmesh(&self) -> Option<&NavmeshExplanation> {
        if let Self::Navmesh(explanation) = self { Some(explanation) } else { None }
    }
}

#[derive(Clone)]
pub(super) enum AnyModel {
    Grid(Box<Crowd>),
    Horde(Box<Horde>),
    Navmesh(Box<Navigation>),
    Recording(Player),
}

pub(super) enum AnyState {
    Grid(CrowdState),
    Horde(HordeState),
    Navmesh(NavigationState),
    Recording(Tick),
}

/// Evaluates the same expression on whichever model it is.
macro_rules! with_model {
    ($any:expr, $model:ident => $body:expr) => {
        match $any {
            AnyModel::Grid($model) => $body,
            AnyModel::Horde($model) => $body,
            AnyModel::Navmesh($model) => $body,
            AnyModel::Recording($model) => $body,
        }
    };
}

impl AnyModel {
    pub fn new(maze: Arc<Maze>) -> Result<Self, RunError> {
        if let Some(recorded) = maze.recording() {
            return Ok(Self::Recording(Player::new(&maze, recorded)));
        }
        match maze.settings().model {
            Model::Grid => Ok(Self::Grid(Crowd::new(maze).into())),
            Model::Horde => match WallField::samples_for(&maze) {
                samples if samples > MAX_WALL_SAMPLES => Err(RunError::WallFieldTooLarge(samples)),
                _ => Ok(Self::Horde(Horde::new(maze).into())),
            },
            Model::Navmesh => Ok(Self::Navmesh(Navigation::new(maze).into())),
        }
    }

    pub fn write_frame(&self, frame: &mut Frame) {
        with_model!(self, model => model.write_frame(frame));
    }

    pub fn view(&self) -> ModelView {
        match self {
            Self::Grid(crowd) => ModelView::Grid(crowd.view()),
            Self::Horde(horde) => ModelView::Horde(horde.view()),
            Self::Navmesh(model) => ModelView::Navmesh(model.view()),
            Self::Recording(_) => ModelView::Recording,
        }
    }

    pub fn explain(&self, agent: AgentId) -> Option<Explanation> {
        match self {
            Self::Grid(crowd) => crowd.explain(agent).map(Explanation::Grid),
            Self::Horde(horde) => horde.explain(agent).map(Explanation::Horde),
            Self::Navmesh(model) => model.explain(agent).map(Explanation::Navmesh),
            Self::Recording(_) => None,
        }
    }
}

impl Simulation for AnyModel {
    type Snapshot = AnyState;

    fn tick(&self) -> Tick {
        with_model!(self, model => model.tick())
    }

    fn step(&mut self) {
        with_model!(self, model => model.step());
    }

    fn snapshot(&self) -> AnyState {
        match self {
            Self::Grid(crowd) => AnyState::Grid(crowd.snapshot()),
            Self::Horde(horde) => AnyState::Horde(horde.snapshot()),
            Self::Navmesh(model) => AnyState::Navmesh(model.snapshot()),
            Self::Recording(player) => AnyState::Recording(player.snapshot()),
        }
    }

    fn restore(&mut self, snapshot: &AnyState) {
        match (self, snapshot) {
            (Self::Grid(crowd), AnyState::Grid(state)) => crowd.restore(state),
            (Self::Horde(horde), AnyState::Horde(state)) => horde.restore(state),
            (Self::Navmesh(model), AnyState::Navmesh(state)) => model.restore(state),
            (Self::Recording(player), AnyState::Recording(tick)) => player.restore(tick),
            _ => panic!("the snapshot is of another run"),
        }
    }

    fn snapshot_bytes(snapshot: &AnyState) -> usize {
        match snapshot {
            AnyState::Grid(state) => Crowd::snapshot_bytes(state),
            AnyState::Horde(state) => Horde::snapshot_bytes(state),
            AnyState::Navmesh(state) => Navigation::snapshot_bytes(state),
            AnyState::Recording(tick) => Player::snapshot_bytes(tick),
        }
    }

    fn static_bytes(&self) -> usize {
        with_model!(self, model => model.static_bytes())
    }

    fn hash(&self) -> StateHash {
        with_model!(self, model => model.hash())
    }
}

//! The calls to whichever model a run has, made from the table of models.

use std::sync::Arc;

use crate::geometry::StateHash;
use crate::maze::{Maze, Model, Tick};
use crate::model_table::with_models;
use crate::models::routing::{Gap, RouteChoice};
use crate::playback::Player;
use crate::sim::{AgentId, Frame, ReusableEpochs, Rules, Simulation};

macro_rules! define_dispatch {
    ($($(#[$doc:meta])* $model:ident, $name:ident $row:tt
        => $module:ident::{$simulation:ident, $state:ident, $view:ident, $explanation:ident};)*) => {
        $(use crate::models::$module::{$explanation, $simulation, $state, $view};)*

        /// A model's own fields at one tick.
        #[derive(Clone, Debug)]
        pub enum ModelView {
            $($(#[$doc])* $model($view),)*
            /// A recording or a sketch, which has none.
            Recording,
        }

        impl ModelView {
            $(
                #[doc = concat!("The ", stringify!($name), " model's fields, if that is the model.")]
                pub fn $name(&self) -> Option<&$view> {
                    if let Self::$model(view) = self { Some(view) } else { None }
                }
            )*
        }

        /// Why an agent does what it does between a tick and the next, in its model's terms.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Explanation {
            $($(#[$doc])* $model($explanation),)*
        }

        impl Explanation {
            /// Whom it is about.
            pub fn agent(&self) -> AgentId {
                match self {
                    $(Self::$model(explanation) => explanation.agent,)*
                }
            }

            $(
                #[doc = concat!("The ", stringify!($name), " model's account, if that is the model.")]
                pub fn $name(&self) -> Option<&$explanation> {
                    if let Self::$model(explanation) = self { Some(explanation) } else { None }
                }
            )*
        }

        #[derive(Clone)]
        pub(super) enum AnyModel {
            $($model(Box<$simulation>),)*
            Recording(Player),
        }

        pub(super) enum AnyState {
            $($model($state),)*
            Recording(Tick),
        }

        /// Evaluates the same expression on whichever model it is.
        macro_rules! with_model {
            ($any:expr, $inner:ident => $body:expr) => {
                match $any {
                    $(AnyModel::$model($inner) => $body,)*
                    AnyModel::Recording($inner) => $body,
                }
            };
        }

        impl AnyModel {
            pub fn new(maze: Arc<Maze>, reusable: ReusableEpochs<ModelView>) -> Self {
                match (maze.recording(), maze.settings().model) {
                    (Some(recorded), _) => Self::Recording(Player::new(&maze, recorded)),
                    $((None, Model::$model) => Self::$model($simulation::new(maze, reusable.map(ModelView::$name)).into()),)*
                }
            }

            pub fn write_frame(&self, frame: &mut Frame) {
                with_model!(self, model => model.write_frame(frame));
            }

            pub fn view(&self) -> ModelView {
                match self {
                    $(Self::$model(model) => ModelView::$model(model.view()),)*
                    Self::Recording(_) => ModelView::Recording,
                }
            }

            pub fn rules(&self) -> Option<&Rules> {
                match self {
                    $(Self::$model(model) => Some(model.rules()),)*
                    Self::Recording(_) => None,
                }
            }

            pub fn explain(&self, agent: AgentId) -> Option<Explanation> {
                match self {
                    $(Self::$model(model) => model.explain(agent).map(Explanation::$model),)*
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
                    $(Self::$model(model) => AnyState::$model(model.snapshot()),)*
                    Self::Recording(player) => AnyState::Recording(player.snapshot()),
                }
            }

            fn restore(&mut self, snapshot: &AnyState) {
                match (self, snapshot) {
                    $((Self::$model(model), AnyState::$model(state)) => model.restore(state),)*
                    (Self::Recording(player), AnyState::Recording(tick)) => player.restore(tick),
                    _ => panic!("the snapshot is of another run"),
                }
            }

            fn snapshot_bytes(snapshot: &AnyState) -> usize {
                match snapshot {
                    $(AnyState::$model(state) => $simulation::snapshot_bytes(state),)*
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
    };
}
with_models!(define_dispatch);

impl Explanation {
    /// Under spread steering, the way that the agent takes and any shorter one that it turned down.
    pub fn choice(&self) -> Option<&RouteChoice> {
        let of_horde = self.horde().and_then(|explanation| explanation.choice.as_ref());
        of_horde.or_else(|| self.navmesh()?.choice.as_ref())
    }

    /// Under spread steering, the gap that is too narrow for the agent, if that keeps it in.
    pub fn gap(&self) -> Option<&Gap> {
        let of_horde = self.horde().and_then(|explanation| explanation.gap.as_ref());
        of_horde.or_else(|| self.navmesh()?.gap.as_ref())
    }
}

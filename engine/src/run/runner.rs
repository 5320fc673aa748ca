use std::sync::Arc;
use std::time::{Duration, Instant};

use super::model::{AnyModel, AnyState, Explanation, ModelView};
use super::{Moment, Trails};
use crate::diagnosis::Waiting;
use crate::fields::WallField;
use crate::geometry::StateHash;
use crate::maze::{Maze, MazeAtTick, Model, Steering, Tick};
use crate::models::routing::Routes;
use crate::playback::{Growth, RecordingPlayback, Standing};
use crate::sim::{AgentId, CurrentGoal, Frame, ReusableEpochs, Simulation};

/// This is enough for the largest maze at the default of two samples a cell.
const MAX_WALL_SAMPLES: usize = 300_000_000;
/// With fewer agents, waking another thread costs more than it saves.
const FEWEST_FOR_TWO_THREADS: usize = 4096;
/// This is enough for the largest maze with one field of a node a cell.
const MAX_FIELD_NODES: usize = 80_000_000;

/// Why a maze cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// The horde's wall field would have this many samples.
    #[error(
        "the wall field would have {0} samples, and {MAX_WALL_SAMPLES} is the most; lower `wall_samples`"
    )]
    WallFieldTooLarge(usize),
    /// The fields of spread steering would have this many nodes.
    #[error(
        "the travel fields would have {0} nodes, and {MAX_FIELD_NODES} is the most; use fewer groups, or `steering: Shortest`"
    )]
    TravelFieldsTooLarge(usize),
    /// The groups, with each one's checkpoints and the links, would need this many fields.
    #[error(
        "its groups, checkpoints and links would need {0} fields, which is too many at its size"
    )]
    TooManyFields(usize),
}

/// A maze being simulated, with the frame of its current tick and the waiting up to it.
#[derive(Clone)]
pub struct Run {
    maze: Arc<Maze>,
    model: AnyModel,
    frame: Frame,
    waiting: Waiting,
    time_in_ticks: Duration,
    time_in_frames: Duration,
}

/// A [`Run`]'s state, with a checkpoint of its waiting beside it.
pub struct RunSnapshot {
    state: AnyState,
    waiting: Waiting,
}

impl Run {
    /// Starts at tick 0. In a maze with no way out, every agent is unreachable.
    pub fn new(maze: impl Into<Arc<Maze>>) -> Result<Self, RunError> {
        Self::start(maze.into(), ReusableEpochs::NONE)
    }

    /// The same run, started sooner by repairing the fields of one whose maze was much like it.
    pub fn after(maze: impl Into<Arc<Maze>>, earlier: &ModelView) -> Result<Self, RunError> {
        Self::start(maze.into(), ReusableEpochs { latest: Some(earlier), ..ReusableEpochs::NONE })
    }

    pub(super) fn start(
        maze: Arc<Maze>,
        reusable: ReusableEpochs<ModelView>,
    ) -> Result<Self, RunError> {
        if maze.recording().is_none()
            && maze.settings().model == Model::Horde
            && WallField::samples_for(&maze) > MAX_WALL_SAMPLES
        {
            return Err(RunError::WallFieldTooLarge(WallField::samples_for(&maze)));
        }
        let (settings, legs) = (maze.settings(), maze.leg_count());
        if maze.recording().is_none() && legs > Maze::most_groups(maze.size()) {
            return Err(RunError::TooManyFields(legs));
        }
        let nodes = || Routes::nodes_for(&MazeAtTick::new(&maze, 0));
        if maze.recording().is_none()
            && settings.model.has_discs()
            && settings.steering == Steering::Spread
            && nodes() > MAX_FIELD_NODES
        {
            return Err(RunError::TravelFieldsTooLarge(nodes()));
        }
        let mut run = Self {
            model: AnyModel::new(Arc::clone(&maze), reusable),
            frame: Frame::empty(Arc::clone(maze.shared_tiles())),
            waiting: Waiting::new(&maze),
            time_in_ticks: Duration::ZERO,
            time_in_frames: Duration::ZERO,
            maze,
        };
        run.observe();
        Ok(run)
    }

    /// The maze that it runs.
    pub fn maze(&self) -> &Arc<Maze> {
        &self.maze
    }

    /// The current tick, and what each agent does next.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Who is waiting, and where agents have waited so far.
    pub fn waiting(&self) -> &Waiting {
        &self.waiting
    }

    /// The model's own fields.
    pub fn view(&self) -> ModelView {
        self.model.view()
    }

    /// Why an agent does what it does next; `None` if it is not in the maze at this tick, or is
    /// recorded.
    pub fn explain(&self, agent: AgentId) -> Option<Explanation> {
        self.model.explain(agent)
    }

    /// How zones, checkpoints, links and towers bear on an agent, in a maze that has any.
    pub fn current_goal(&self, agent: AgentId) -> Option<CurrentGoal> {
        self.model.rules()?.current_goal(&self.frame, agent)
    }

    pub(super) fn playback(&self) -> Option<&Arc<RecordingPlayback>> {
        if let AnyModel::Recording(player) = &self.model { Some(player.playback()) } else { None }
    }

    /// Whether any agent or barricade is being hurt.
    pub(super) fn is_damage_due(&self) -> bool {
        self.model.rules().is_some_and(|rules| rules.is_damage_due(&self.frame))
    }

    /// Wall-clock time spent in the model's own ticks. It affects no result.
    pub fn time_in_ticks(&self) -> Duration {
        self.time_in_ticks
    }

    /// The time spent turning each tick's state into a frame.
    pub fn time_in_frames(&self) -> Duration {
        self.time_in_frames
    }

    /// Goes on with a maze that [grows from](Maze::grows_from) its own, or with a later one that a
    /// clone of it has been given.
    pub(super) fn follow(&mut self, maze: &Arc<Maze>, growth: Growth) {
        if let AnyModel::Recording(player) = &mut self.model
            && (growth == Growth::Stopped
                || maze.last_recorded_tick() > self.maze.last_recorded_tick())
            && maze.grows_from(&self.maze)
        {
            self.maze = player.follow(maze, growth);
        }
    }

    pub(super) fn standing(&self) -> Standing {
        if let AnyModel::Recording(player) = &self.model {
            player.standing
        } else {
            Standing::Exact
        }
    }

    /// A recording's tick, with the waiting of a keyframe before it. `None` for a simulation.
    pub(super) fn preview(
        &self,
        tick: Tick,
        trail_ticks: u32,
        keyframe: &RunSnapshot,
    ) -> Option<Moment> {
        let AnyModel::Recording(player) = &self.model else { return None };
        let (mut player, mut frame) = (player.clone(), Frame::empty(Arc::clone(&self.frame.walls)));
        player.restore(&tick);
        let hash = player.write_preview(&mut frame);
        let mut trails = Trails::default();
        for past in tick.saturating_sub(trail_ticks)..tick {
            trails.add(past, player.moves(past), trail_ticks);
        }
        Some(Moment {
            maze: Arc::clone(&self.maze),
            frame,
            hash,
            waiting: keyframe.waiting.clone(),
            model: ModelView::Recording,
            explanation: None,
            current_goal: None,
            trails,
            is_sketch: false,
        })
    }

    /// Steps, while another thread may work on the tick that it leaves.
    pub(super) fn step_beside(&mut self, work: impl FnOnce(&Frame, &Waiting) + Send) {
        let Self { model, frame, waiting, time_in_ticks, .. } = self;
        let mut step = || {
            let start = Instant::now();
            model.step();
            *time_in_ticks += start.elapsed();
        };
        if frame.agents.len() < FEWEST_FOR_TWO_THREADS || rayon::current_num_threads() == 1 {
            work(frame, waiting);
            step();
        } else {
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| work(frame, waiting));
                step();
            });
        }
        self.observe();
    }

    fn observe(&mut self) {
        let start = Instant::now();
        self.model.write_frame(&mut self.frame);
        self.time_in_frames += start.elapsed();
        self.waiting.observe(&self.frame);
    }
}

impl Simulation for Run {
    type Snapshot = RunSnapshot;

    fn tick(&self) -> Tick {
        self.model.tick()
    }

    fn step(&mut self) {
        let start = Instant::now();
        self.model.step();
        self.time_in_ticks += start.elapsed();
        self.observe();
    }

    fn snapshot(&self) -> RunSnapshot {
        RunSnapshot { state: self.model.snapshot(), waiting: self.waiting.clone() }
    }

    fn restore(&mut self, snapshot: &RunSnapshot) {
        self.model.restore(&snapshot.state);
        self.model.write_frame(&mut self.frame);
        self.waiting.clone_from(&snapshot.waiting);
    }

    fn snapshot_bytes(snapshot: &RunSnapshot) -> usize {
        AnyModel::snapshot_bytes(&snapshot.state) + snapshot.waiting.bytes()
    }

    fn static_bytes(&self) -> usize {
        self.model.static_bytes()
    }

    fn hash(&self) -> StateHash {
        self.model.hash()
    }
}

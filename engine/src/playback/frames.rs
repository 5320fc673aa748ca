//! What each agent of a placed recording is doing at a tick.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, Vec2};

use super::blockers::{Movement, Wish};
use super::intent::Intent;
use super::loops::LoopShape;
use super::outlook::Outlook;
use super::placed_track::{PlacedTrack, Placer};
use super::recording_stats::{Growth, RecordingStats};
use super::track_stats::{ARRIVAL, TrackEnd};
use crate::geometry::{Cell, Position, Rect};
use crate::ground::Grounds;
use crate::maze::{Maze, Number, Tick};
use crate::recording::{Activity, Recorded, Recording};
use crate::sim::{AgentId, AgentView, Status, TRAILING};

/// An agent with nowhere to go has arrived if it stands this long at the end of a recording.
const REST_MS: u32 = 3000;
/// Within this many cells of its goal, an agent heads straight for it.
const IN_SIGHT: f32 = 4.0;

const MANY_AGENTS: usize = 2000;

#[derive(Clone)]
pub(crate) struct RecordingPlayback {
    pub maze: Arc<Maze>,
    recording: Arc<Recording>,
    placer: Placer,
    pub recording_stats: Arc<RecordingStats>,
    pub end: Tick,
    grounds: Arc<OnceLock<Grounds>>,
    /// In ticks.
    rest: Tick,
    wait_fraction: f32,
    pub growth: Growth,
}

impl RecordingPlayback {
    pub fn new(maze: &Arc<Maze>, recorded: &Recorded) -> Self {
        Self::with(RecordingStats::new(maze, recorded).into(), maze, recorded)
    }

    /// The playback of the same maze, once its recording has grown.
    pub(super) fn grown(&self, maze: &Arc<Maze>, recorded: &Recorded, growth: Growth) -> Self {
        let stats = &self.recording_stats;
        let mut grown = Self { growth, ..Self::with(Arc::clone(stats), maze, recorded) };
        let patches =
            |recording: &Recording| (recording.extras.patches.len(), recording.extras.meshes.len());
        if patches(&self.recording) == patches(&grown.recording) && growth == Growth::GoesOn {
            grown.grounds = Arc::clone(&self.grounds);
        }
        let has_newcomers = recorded.recording.agents() > stats.track_stats.len();
        let is_stale = !self.is_large() && grown.end >= stats.end + stats.crowd.look_ahead.glance;
        if has_newcomers || is_stale || growth == Growth::Stopped {
            grown.recording_stats = stats.extended(maze, recorded, growth).into();
        }
        grown
    }

    /// Whether it has so many agents that it is analysed only as far as a run needs.
    pub fn is_large(&self) -> bool {
        self.recording_stats.track_stats.len() > MANY_AGENTS
    }

    /// The same, analysed to its end, if the analysis would else end too soon after a tick.
    pub(super) fn analysed_for(&self, tick: Tick) -> Option<Self> {
        let stats = &self.recording_stats;
        let is_due = stats.end < self.end && stats.ticks_to_judge() <= tick;
        let recorded = self.maze.recording().filter(|_| is_due)?;
        let recording_stats = stats.extended(&self.maze, recorded, self.growth).into();
        Some(Self { recording_stats, ..self.clone() })
    }

    /// An agent by its speed alone, which is all that there is time for at the head of a large take.
    pub fn glimpse(&self, index: u32, tick: Tick) -> AgentView {
        let (way, stats) = (self.way(index), &self.recording_stats.track_stats[index as usize]);
        let crowd = self.recording_stats.crowd;
        let since = tick.saturating_sub(crowd.look_ahead.glance).max(way.first);
        let free_speed = stats.speed.latest.normal(crowd.usual_speed);
        let progress = way.position(tick).distance(way.position(since))
            / (tick.saturating_sub(since).max(1) as f32 * free_speed);
        let [position, next] = self.step(&way, tick);
        AgentView {
            id: stats.id,
            group: stats.group,
            position,
            next,
            radius: way.radius(tick).unwrap_or(crowd.body / 2.0),
            status: if progress < self.wait_fraction && tick > since {
                Status::Stalled
            } else {
                Status::Moving
            },
            progress: progress.min(2.0),
            blocker: None,
        }
    }

    fn with(recording_stats: Arc<RecordingStats>, maze: &Arc<Maze>, recorded: &Recorded) -> Self {
        let settings = maze.settings();
        Self {
            maze: Arc::clone(maze),
            recording: Arc::clone(&recorded.recording),
            placer: Placer::of(recorded),
            recording_stats,
            end: maze.last_recorded_tick().unwrap_or(0),
            growth: Growth::Stopped,
            grounds: Arc::default(),
            rest: REST_MS / settings.tick_ms(),
            wait_fraction: settings.get(Number::WaitFraction) as f32,
        }
    }

    pub fn way(&self, index: u32) -> PlacedTrack<'_> {
        let mut way = self.placer.way(&self.recording.tracks[index as usize]);
        way.lift = self.recording_stats.track_stats[index as usize].lift;
        way
    }

    /// Whether its game says that agents neither collide with each other nor avoid each other.
    pub fn allows_overlap(&self) -> bool {
        self.recording.extras.allows_overlap
    }

    pub fn has_height(&self) -> bool {
        self.recording.has_height()
    }

    /// Where an agent is on the sheets at a tick, and where on the same sheet it is at the next.
    #[inline]
    pub fn step(&self, way: &PlacedTrack, tick: Tick) -> [Vec2; 2] {
        self.step_from(way.on_tick(tick), way, tick)
    }

    #[inline(always)]
    fn step_from(&self, here: Position, way: &PlacedTrack, tick: Tick) -> [Vec2; 2] {
        let sheet = self.maze.on_sheet(here) - here.plan;
        let next = way.on_tick(tick.saturating_add(1));
        [(here.plan + sheet).as_vec2(), (next.plan + sheet).as_vec2()]
    }

    pub fn grounds(&self) -> &Grounds {
        self.grounds.get_or_init(|| Grounds::of(&self.maze))
    }

    /// Whether the tracks of an earlier playback of the same take still have their indices.
    pub fn has_tracks_of(&self, earlier: &Self) -> bool {
        let [now, before] =
            [self, earlier].map(|it| it.recording_stats.track_stats.iter().map(|own| own.id));
        now.take(before.len()).eq(before)
    }

    pub fn track_of(&self, id: AgentId) -> Option<u32> {
        self.recording_stats
            .track_stats
            .binary_search_by_key(&id, |stats| stats.id)
            .ok()
            .map(|it| it as u32)
    }

    /// The path that its game last gave the agent of a track by a tick.
    pub fn path(&self, index: u32, tick: Tick) -> Vec<DVec2> {
        let id = self.recording_stats.track_stats[index as usize].id;
        let path = self.maze.recording().map(|recorded| recorded.path_of(id, tick));
        path.into_iter().flatten().map(DVec2::from).collect()
    }

    /// Whether a point is on one of the exits of a track's group, or beside one.
    pub fn is_at_exit(&self, index: u32, at: Position) -> bool {
        let at = self.maze.on_sheet(at).as_vec2();
        let group =
            &self.maze.groups()[self.recording_stats.track_stats[index as usize].group.index()];
        Rect::new(Cell::containing(at), 1, 1).grown(1).cells().any(|it| group.exits_at(it))
    }

    /// Whether no exit of a track's group can be reached from a point.
    pub fn is_cut_off(&self, index: u32, at: Vec2) -> bool {
        let (group, cell) =
            (self.recording_stats.track_stats[index as usize].group, Cell::containing(at));
        let flow = self.recording_stats.flows.get(&group);
        flow.is_some_and(|flow| flow.get(cell).is_none()) && self.maze.tiles().is_floor(cell)
    }

    /// Whether the agent of a track has left by a tick.
    pub fn has_left(&self, index: u32, tick: Tick) -> bool {
        let [_, last] = self.placer.ticks(&self.recording.tracks[index as usize]);
        let ending = self.recording_stats.track_stats[index as usize].ending;
        tick > last && (last < self.end || ending == TrackEnd::Exits)
    }

    /// Gives what the agent of a track is doing, at one tick after another.
    pub fn viewer(&self, index: u32) -> impl FnMut(Tick) -> (AgentView, Movement) {
        let (way, all, mut outlook) = (self.way(index), &*self.recording_stats, Outlook::default());
        move |tick| {
            let tick = tick.min(self.end);
            if tick >= outlook.until {
                outlook = Outlook::at(tick, &way, &all.track_stats[index as usize], all);
            }
            self.view(index, (&way, &outlook), tick)
        }
    }

    /// The ticks of a track's first and last sample, which need not be whole.
    pub fn span(&self, index: u32) -> [f64; 2] {
        self.placer.span(&self.recording.tracks[index as usize])
    }

    /// The first tick on which the agent of a track is there.
    pub fn first_tick(&self, index: u32) -> Tick {
        self.placer.ticks(&self.recording.tracks[index as usize])[0]
    }

    /// Makes room for the samples of so many agents at once.
    pub fn expect_agents(&self, agents: usize) {
        self.recording.tracks[0].samples.expect_agents(agents);
    }

    /// An agent without its blocker, and how it moves.
    fn view(
        &self,
        index: u32,
        (way, outlook): (&PlacedTrack, &Outlook),
        tick: Tick,
    ) -> (AgentView, Movement) {
        let RecordingStats { track_stats, crowd, flows, intents, .. } = &*self.recording_stats;
        let stats = &track_stats[index as usize];
        let (at, goal) = (way.on_tick(tick), way.goal(tick));
        let (here, [position, next]) = (at.plan.as_vec2(), self.step_from(at, way, tick));
        let activity = intents.activity_at(way, tick);
        let intent = intents.of(activity, goal.is_some());
        let radius = way.radius(tick).unwrap_or(crowd.body / 2.0);
        // Its last few ticks are judged by those before them.
        let until = tick.saturating_add(crowd.look_ahead.glance).min(way.last);
        let since = until.saturating_sub(crowd.look_ahead.glance).max(way.first);
        let (from, to) = (way.on_tick(since), way.on_tick(until));
        let free_way = (until - since).max(1) as f32 * outlook.free_speed;
        let velocity = (to.plan.as_vec2() - from.plan.as_vec2()) / free_way;
        // One that is on a ladder or in a lift, or falls, makes progress without moving in plan.
        let is_climbing =
            from.height_gap(to) as f32 >= self.wait_fraction * free_way.max(crowd.body / 2.0);
        let flow = (intent == Intent::Exit && !outlook.leaves).then(|| flows.get(&stats.group));
        let (flow, onward) = (flow.flatten(), outlook.heading(here, crowd.stride()));
        let to_goal = |within: f32| {
            goal.filter(|goal| goal.distance(here) <= within)
                .and_then(|goal| (goal - here).try_normalize())
        };
        let heading = onward
            .or_else(|| flow?.heading(here))
            .or_else(|| to_goal(IN_SIGHT))
            .or_else(|| outlook.last_heading(here))
            .or_else(|| to_goal(f32::MAX));
        let is_free = intent == Intent::Rest || activity == Some(Activity::Roams) && goal.is_none();
        let in_loop = stats.loop_at([tick.into(), outlook.horizon], way, crowd);
        let shape = in_loop.map(|(shape, _)| shape).filter(|_| !is_free);
        let progress = match (shape, heading) {
            _ if intent == Intent::Rest || is_climbing => 1.0,
            (Some(_), _) => 0.0,
            (None, Some(heading)) => velocity.dot(heading).clamp(-2.0, 2.0),
            (None, None) => velocity.length().min(2.0),
        };
        let cell = Cell::containing(position);
        let is_cut_off = || flow.is_some() && self.is_cut_off(index, here);
        let fraction = self.wait_fraction;
        let is_slow = velocity.length() < fraction && !is_climbing;
        let is_at_goal = || match goal {
            Some(goal) => {
                let stated = way.stopping_distance(tick).unwrap_or(0.0);
                goal.distance(here) <= stated + ARRIVAL * (2.0 * radius).max(1.0)
            }
            None => self.maze.groups()[stats.group.index()].exits_at(cell),
        };
        let status = match (stats.ending, shape) {
            (TrackEnd::Frozen, _) => Status::Frozen,
            (TrackEnd::Exits, _) if tick == way.last => Status::Leaving,
            _ if intent == Intent::Rest && is_slow => Status::Parked,
            (_, Some(LoopShape::Orbit)) => Status::Circling,
            (_, None | Some(LoopShape::Jitter)) if (is_slow || shape.is_some()) && is_at_goal() => {
                Status::Parked
            }
            (_, Some(_)) => Status::Oscillating,
            _ if onward.is_none() && is_slow && is_cut_off() => Status::Unreachable,
            _ if heading.is_none() => Status::Parked,
            _ if is_slow => Status::Stalled,
            _ if progress <= 0.0 => Status::Detouring,
            _ => Status::Moving,
        };
        let view = AgentView {
            id: stats.id,
            group: stats.group,
            position,
            next,
            radius,
            status,
            progress: if status == Status::Parked { 1.0 } else { progress },
            blocker: None,
        };
        let wants_on = progress < fraction.max(TRAILING)
            && matches!(
                status,
                Status::Moving | Status::Detouring | Status::Stalled | Status::Oscillating
            );
        let wish = heading.filter(|_| wants_on).map(|heading| Wish {
            heading,
            came_along: outlook.last_heading(here).filter(|_| onward.is_none()),
            comes_true: onward.is_some(),
            is_held_up: progress < fraction,
            free_speed: outlook.free_speed,
        });

        let seen_until = way.last.min(outlook.horizon as Tick);
        let has_stood =
            |since: Tick| tick >= since && seen_until.saturating_sub(since) >= self.rest;
        let movement = Movement {
            plan: here,
            height: at.height as f32,
            wish,
            speed: velocity.length() * outlook.free_speed,
            is_passing: matches!(shape, Some(LoopShape::Pacing | LoopShape::Orbit)),
            goal,
            may_rest: intent == Intent::Unknown && activity != Some(Activity::Travels),
            is_done: status == Status::Stalled && has_stood(outlook.last_stride),
        };
        (view, movement)
    }
}

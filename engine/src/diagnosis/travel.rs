//! How long agents take from coming in to leaving.

use super::Waiting;
use super::by_agent::ByAgent;
use crate::maze::{Maze, Occupant, Tick, Wave, WaveId};
use crate::sim::Frame;

/// Agents that came in together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cohort {
    /// Everyone who is expected to leave.
    All,
    /// The agents that are present from the start.
    Start,
    Wave(WaveId),
}

/// The travel times of a cohort, as far as a run has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TravelTimes {
    /// Whose they are.
    pub cohort: Cohort,
    /// Its size, with those that are still to come.
    pub agents: u32,
    /// The ticks that each of those that have left took, shortest first.
    pub ticks: Vec<Tick>,
    /// When its last agent left, if all have.
    pub cleared_at: Option<Tick>,
}

impl TravelTimes {
    /// The least time within which this share of those that have left did so: 0.5 is the median.
    pub fn quantile(&self, share: f64) -> Option<Tick> {
        let rank = (share * self.ticks.len() as f64).ceil() as usize;
        self.ticks.get(rank.min(self.ticks.len()).saturating_sub(1)).copied()
    }
}

/// What has come of one wave so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveResult {
    pub id: WaveId,
    pub wave: Wave,
    pub spawned: u32,
    pub killed: u32,
    /// As in [`Tally::leaked`](crate::sim::Tally::leaked).
    pub leaked: u32,
}

#[derive(Clone)]
pub(crate) struct TravelLog {
    /// The starters first, then each wave, in the order of `Frame::released`.
    cohorts: Vec<TravelTimes>,
    /// When each agent came, and its index in `cohorts`.
    entries: ByAgent<(Tick, u32)>,
    released: Vec<u32>,
    exited: u32,
    /// How many of each cohort have been killed, and of all together.
    killed: Vec<u32>,
    deaths: usize,
}

impl TravelLog {
    pub fn new(maze: &Maze) -> Self {
        let times =
            |cohort, agents| TravelTimes { cohort, agents, ticks: Vec::new(), cleared_at: None };
        if let Some(recorded) = maze.recording() {
            let cohorts = vec![times(Cohort::Start, recorded.recording.agents() as u32)];
            return Self {
                cohorts,
                entries: ByAgent::new(maze),
                released: Vec::new(),
                exited: 0,
                killed: vec![0],
                deaths: 0,
            };
        }
        let starters =
            maze.agents().filter(|&(_, occupant)| occupant != Occupant::Frozen).count() as u32;
        let waves = maze.waves().into_iter().map(|(id, wave)| times(Cohort::Wave(id), wave.count));
        let cohorts: Vec<_> = [times(Cohort::Start, starters)].into_iter().chain(waves).collect();
        let mut entries = ByAgent::new(maze);
        entries.extend(maze.agents().map(|_| (0, 0)));
        Self {
            entries,
            released: vec![0; cohorts.len() - 1],
            killed: vec![0; cohorts.len()],
            deaths: 0,
            cohorts,
            exited: 0,
        }
    }

    pub fn observe(&mut self, frame: &Frame, waiting: &Waiting, maze: &Maze) {
        if maze.recording().is_some() {
            let all = &mut self.cohorts[0];
            all.agents = frame.tally.spawned + frame.tally.scheduled;
            // A live take can fill again.
            all.cleared_at.take_if(|_| all.ticks.len() < all.agents as usize);
            self.entries.cover(frame, (Tick::MAX, 0));
            for agent in &frame.agents {
                let came = &mut self.entries[agent.id].0;
                *came = frame.tick.min(*came);
            }
        } else if frame.released != self.released {
            self.note_newcomers(frame, maze);
        }
        if frame.tally.killed as usize > self.deaths {
            for death in frame.deaths_after(self.deaths) {
                self.killed[self.entries[death.agent].1 as usize] += 1;
                self.deaths += 1;
            }
        }
        if std::mem::replace(&mut self.exited, frame.tally.exited) != frame.tally.exited {
            for &id in waiting.leavers() {
                let (came, cohort) = self.entries[id];
                let times = &mut self.cohorts[cohort as usize];
                times.ticks.push(frame.tick - came);
                times.cleared_at =
                    (times.ticks.len() == times.agents as usize).then_some(frame.tick);
            }
        }
    }

    /// Ids go spawner by spawner, and at each to those that have been due the longest.
    fn note_newcomers(&mut self, frame: &Frame, maze: &Maze) {
        let waves =
            maze.spawners().flat_map(|spawner| spawner.waves.iter().map(|wave| (spawner.at, wave)));
        let mut newcomers = Vec::new();
        for (index, (spawner, wave)) in waves.enumerate() {
            let numbers = self.released[index]..frame.released[index];
            newcomers.extend(
                numbers.map(|number| (spawner, wave.next_due_ms(number), index as u32 + 1)),
            );
        }
        newcomers.sort_unstable();
        self.entries.extend(newcomers.into_iter().map(|(.., cohort)| (frame.tick, cohort)));
        self.released.clone_from(&frame.released);
    }

    pub fn bytes(&self) -> usize {
        self.entries.bytes() + self.exited as usize * size_of::<Tick>()
    }

    pub fn waves(&self, maze: &Maze) -> Vec<WaveResult> {
        let logged = self.cohorts.iter().zip(&self.killed).skip(1).zip(&self.released);
        let result =
            |((id, wave), ((times, &killed), &spawned)): ((_, Wave), ((&TravelTimes, _), _))| {
                let can_leak =
                    !maze.has_health() || maze.groups()[wave.group.index()].health().is_some();
                WaveResult {
                    id,
                    wave,
                    spawned,
                    killed,
                    leaked: if can_leak { times.ticks.len() as u32 } else { 0 },
                }
            };
        let mut results = Vec::from_iter(maze.waves().into_iter().zip(logged).map(result));
        results.sort_by_key(|result| result.id.number);
        results
    }

    /// Everyone first, and then each cohort if there are several.
    pub fn times(&self) -> Vec<TravelTimes> {
        let parts = || self.cohorts.iter().filter(|times| times.agents > 0);
        let all = TravelTimes {
            cohort: Cohort::All,
            agents: parts().map(|times| times.agents).sum(),
            ticks: parts().flat_map(|times| &times.ticks).copied().collect(),
            cleared_at: parts().try_fold(0, |latest, times| Some(latest.max(times.cleared_at?))),
        };
        let mut times: Vec<_> = [all]
            .into_iter()
            .chain(parts().filter(|_| parts().nth(1).is_some()).cloned())
            .collect();
        times.iter_mut().for_each(|times| times.ticks.sort_unstable());
        times
    }
}

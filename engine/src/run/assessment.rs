use std::sync::Arc;

use super::standstill::Standstill;
use super::{Outcome, Run, RunError, Survey};
use crate::diagnosis::Jam;
use crate::maze::{Maze, Tick};
use crate::sim::{Simulation, Status};

/// How a maze fares, in a few figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    /// How far it was run.
    pub ticks: Tick,
    /// When it cleared, if it did.
    pub cleared_at: Option<Tick>,
    /// The agents that had not left by the end, with those that never got in.
    pub remaining: u32,
    /// The agents that were in it at some time, without frozen ones.
    pub spawned: u32,
    /// Those of the remaining that are not meant to leave: they follow a target or go round a loop, or the run
    /// has ended as planned.
    pub staying: u32,
    /// The agents that towers and zones killed.
    pub killed: u32,
    /// Those that [leaked](crate::sim::Tally::leaked).
    pub leaked: u32,
    /// Whether it was stopped because nothing more could happen.
    pub is_at_standstill: bool,
    /// The most ticks in a row that any agent waited.
    pub longest_wait: Tick,
    /// The run's jams, worst first.
    pub jams: Vec<Jam>,
    /// The milliseconds that jams cost the average agent. Unlike ticks, it compares between mazes.
    pub score: u32,
}

impl Assessment {
    /// Runs a maze until it clears, for at most `ticks`, or until `is_wanted` says no.
    pub fn of(
        maze: impl Into<Arc<Maze>>,
        ticks: Tick,
        mut is_wanted: impl FnMut() -> bool,
    ) -> Result<Self, RunError> {
        Self::of_run(maze.into(), ticks, |_| is_wanted())
    }

    /// As [`of`](Self::of), but it also stops once a simulation can no longer change.
    pub fn until_standstill(maze: impl Into<Arc<Maze>>, ticks: Tick) -> Result<Self, RunError> {
        let (mut standstill, mut is_at_standstill) = (Standstill::default(), false);
        let assessment = Self::of_run(maze.into(), ticks, |survey| {
            is_at_standstill =
                survey.run().maze().recording().is_none() && standstill.is_reached(survey);
            !is_at_standstill
        })?;
        Ok(Self { is_at_standstill, ..assessment })
    }

    fn of_run(
        maze: Arc<Maze>,
        ticks: Tick,
        mut go_on: impl FnMut(&Survey) -> bool,
    ) -> Result<Self, RunError> {
        let mut survey = Survey::new(Run::new(maze)?);
        while !survey.is_over() && survey.run().tick() < ticks && go_on(&survey) {
            survey.advance();
        }
        let (run, tally) = (survey.run(), survey.run().frame().tally);
        let remaining = tally.remaining() + tally.queued + tally.scheduled;
        let has_ended = matches!(survey.outcome(), Some(Outcome::Ended(_)));
        let mut assessment = Self {
            ticks: run.tick(),
            cleared_at: tally.is_cleared().then_some(run.tick()),
            remaining,
            spawned: tally.spawned,
            staying: if has_ended { remaining } else { staying(run) },
            killed: tally.killed,
            leaked: tally.leaked,
            is_at_standstill: false,
            longest_wait: survey.longest_wait(),
            jams: survey.jams(),
            score: 0,
        };
        let lost_ms = assessment.ticks_lost() as f64 * run.maze().settings().exact_tick_ms();
        assessment.score = (lost_ms / f64::from(tally.spawned.max(1))) as u32;
        Ok(assessment)
    }

    /// The cost of all its jams together.
    pub fn ticks_lost(&self) -> u64 {
        self.jams.iter().map(|jam| jam.ticks_lost).sum()
    }
}

fn staying(run: &Run) -> u32 {
    let (maze, frame) = (run.maze(), run.frame());
    if !maze.has_stops() {
        return 0;
    }
    let stays: Vec<_> = maze.groups_with_ids().map(|(id, _)| maze.stays(id)).collect();
    let present = frame
        .agents
        .iter()
        .filter(|agent| agent.status != Status::Frozen && stays[agent.group.index()]);
    let waves = maze.spawners().flat_map(|spawner| &spawner.waves).zip(&frame.released);
    let to_come =
        waves.filter(|(wave, _)| stays[wave.group.index()]).map(|(wave, sent)| wave.count - sent);
    present.count() as u32 + to_come.sum::<u32>()
}

//! A sweep in the background, and opening one of its runs.

use std::sync::Arc;

use jamscope_engine::maze::Maze;
use jamscope_engine::run::Run;

use super::MazeBench;
use crate::describe;
use crate::edit::MazeChange;
use crate::sweep::{Figures, Sweep, Trial};
use crate::tasks::{Progress, Task, take_result};
use crate::workbench::prompt::Reply;

pub struct SweepResults {
    /// The maze as it was swept.
    maze: Arc<Maze>,
    pub seeds: usize,
    pub trials: Vec<Trial>,
    /// One for each trial.
    pub figures: Vec<Figures>,
}

impl SweepResults {
    pub fn tables(&self) -> Vec<describe::Table> {
        describe::sweep_tables(&self.trials, &self.figures, self.seeds)
    }
}

#[derive(Default)]
pub(super) struct Sweeping {
    pub task: Option<Task<Result<Option<SweepResults>, String>>>,
    results: Option<SweepResults>,
    /// The trial that was last opened, and the maze that this made.
    opened: Option<(usize, Arc<Maze>)>,
}

impl MazeBench {
    pub fn sweep_progress(&self) -> Option<&Progress> {
        self.sweeping.task.as_ref().map(Task::progress)
    }

    /// They hold for the maze that was swept and for its runs, and come back with those after an undo.
    pub fn sweep_results(&self) -> Option<&SweepResults> {
        let results = self.sweeping.results.as_ref()?;
        (Arc::ptr_eq(&results.maze, self.maze()) || self.opened_trial().is_some())
            .then_some(results)
    }

    pub fn opened_trial(&self) -> Option<usize> {
        self.sweeping
            .opened
            .as_ref()
            .filter(|opened| Arc::ptr_eq(&opened.1, self.maze()))
            .map(|opened| opened.0)
    }

    pub(super) fn start_sweep(&mut self, sweep: Sweep) -> Reply {
        if self.maze().recording().is_some() {
            return Err("A recording is the same at every setting. Compare it with the simulation, and sweep that.".into());
        }
        let maze = Arc::clone(self.maze());
        let trials = sweep.trials(&maze).map_err(describe::sentence)?;
        let work = move |progress: &Progress| {
            let start = |trial: &Trial| {
                let mut varied = Maze::clone(&maze);
                trial.apply(&mut varied).map_err(describe::sentence)?;
                Run::new(varied).map_err(describe::sentence)
            };
            let figures = sweep.run(&trials, start, Figures::of, |done| {
                progress.reach(done, trials.len() as u32)
            })?;
            Ok(figures.map(|figures| SweepResults {
                maze,
                seeds: sweep.seeds as usize,
                trials,
                figures,
            }))
        };
        self.sweeping =
            Sweeping { task: Some(self.tasks.run("sweeping", work)), ..Sweeping::default() };
        Ok(None)
    }

    pub(super) fn receive_sweep(&mut self) -> Reply {
        if let Some(results) = take_result(&mut self.sweeping.task) {
            self.sweeping.results = results?;
        }
        Ok(None)
    }

    pub(super) fn open_trial(&mut self, index: usize) -> Reply {
        let Some((results, trial)) =
            self.sweep_results().and_then(|results| Some((results, results.trials.get(index)?)))
        else {
            return Ok(None);
        };
        let (mut maze, label) = (Maze::clone(&results.maze), trial.label());
        trial.apply(&mut maze).map_err(describe::sentence)?;
        let seed = maze.settings().seed;
        self.alter(MazeChange::Replace(maze.into()))?;
        self.sweeping.opened = Some((index, Arc::clone(self.maze())));
        Ok(Some(format!("The maze now runs with {label}, and seed {seed}. Undo takes it back.")))
    }
}

use std::sync::Arc;

use jamscope_engine::maze::Tick;
use jamscope_engine::run::{Replay, Run, Survey, Timeline};

use crate::views::{Look, Subject};

/// What a run's keyframes and static data may take together.
pub const TIMELINE_BUDGET: usize = 256 << 20;

/// A run that has been brought to one tick, to be pictured there or before.
pub struct RunAtTick {
    pub(super) survey: Survey,
    replay: Replay,
}

impl RunAtTick {
    pub fn at(start: Run, tick: Tick) -> Self {
        Self::run_while(start, |survey| survey.run().frame().tick < tick)
    }

    /// It stops short where the level has cleared or the recording has ended, and no edit is to come.
    pub fn at_most(start: Run, tick: Tick) -> Self {
        let edits = start.maze().edits().iter().map(|edit| edit.tick);
        let last_edit = edits.filter(|&edit| edit <= tick).max().unwrap_or(0);
        Self::run_while(start, |survey| {
            let now = survey.run().frame().tick;
            now < tick && (now < last_edit || !survey.is_over())
        })
    }

    /// `go_on` sees every tick, from the first.
    pub(super) fn run_while(start: Run, mut go_on: impl FnMut(&Survey) -> bool) -> Self {
        let timeline = Arc::new(Timeline::new(TIMELINE_BUDGET));
        let replay = Replay::new(start.clone(), Arc::clone(&timeline));
        let mut survey = Survey::new(start);
        while go_on(&survey) {
            survey.advance();
            timeline.record(survey.run());
        }
        Self { survey, replay }
    }

    pub fn run(&self) -> &Run {
        self.survey.run()
    }

    pub fn subject(mut self, look: Look) -> Subject {
        Subject {
            jams: self.survey.jams().into(),
            ..self.subject_at(self.run().frame().tick, look)
        }
    }

    /// It has no jams.
    pub(super) fn subject_at(&mut self, tick: Tick, look: Look) -> Subject {
        let maze = Arc::clone(self.run().maze());
        let moment = self.replay.moment(tick, look.detail(&maze), || true).map(Arc::new);
        Subject::new(maze, moment, look)
    }
}

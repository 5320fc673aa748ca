use std::sync::Arc;

use jamscope_engine::{
    maze::Tick,
    run::{Replay, Run, Survey},
    timeline::Timeline,
};

use crate::{
    views::{Look, Subject},
    workbench::TIMELINE_BUDGET,
};

/// A run that has been brought to one tick, to be pictured there.
pub struct RunAtTick {
    survey: Survey,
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

    fn run_while(start: Run, go_on: impl Fn(&Survey) -> bool) -> Self {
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
        let maze = Arc::clone(self.run().maze());
        let moment = self
            .replay
            .moment(self.survey.run().frame().tick, look.detail(&maze), || true)
            .map(Arc::new);
        Subject { jams: self.survey.jams().into(), ..Subject::new(maze, moment, look) }
    }
}

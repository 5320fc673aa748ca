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
    tick: Tick,
}

impl RunAtTick {
    pub fn at(start: Run, tick: Tick) -> Self {
        let timeline = Arc::new(Timeline::new(TIMELINE_BUDGET));
        let replay = Replay::new(start.clone(), Arc::clone(&timeline));
        let mut survey = Survey::new(start);
        for _ in 0..tick {
            survey.advance();
            timeline.record(survey.run());
        }
        Self { survey, replay, tick }
    }

    pub fn run(&self) -> &Run {
        self.survey.run()
    }

    pub fn subject(mut self, look: Look) -> Subject {
        let maze = Arc::clone(self.run().maze());
        let moment = self.replay.moment(self.tick, look.detail(&maze), || true).map(Arc::new);
        Subject { jams: self.survey.jams().into(), ..Subject::new(maze, moment, look) }
    }
}

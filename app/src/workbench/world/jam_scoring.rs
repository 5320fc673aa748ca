//! Scores a world's maps for jams, in the background.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jamscope_world::{Atlas, JamScores, Map, MapId, jam_score};

use crate::render::Same;
use crate::tasks::{Poll, Task, Tasks, Worker};

const REPORT_EVERY: Duration = Duration::from_millis(150);

type AskedMap = (MapId, Same<Map>);
type Scored = Vec<(AskedMap, Option<u32>)>;

pub(super) struct JamScoring {
    /// Each map as it was when it was handed over.
    asked: HashMap<MapId, Same<Map>>,
    task: Task<Scored, AskedMap>,
    pub pending: usize,
    pub scores: Arc<JamScores>,
}

impl JamScoring {
    pub fn start(tasks: &Tasks) -> Self {
        let task = tasks.serve("scoring the maps", score_maps);
        Self { asked: HashMap::new(), task, pending: 0, scores: Arc::default() }
    }

    /// Asks for the known maps that are new or have changed.
    pub fn follow(&mut self, atlas: Atlas) {
        for (id, map) in atlas.world().maps().filter(|&(id, _)| atlas.shows_map(id)) {
            let map = Same(Arc::clone(map));
            if self.asked.insert(id, map.clone()).as_ref() != Some(&map) {
                Arc::make_mut(&mut self.scores).remove(&id);
                self.pending += usize::from(self.task.ask((id, map)));
            }
        }
    }

    pub fn receive(&mut self) {
        loop {
            let scored = match self.task.poll() {
                Poll::Result(scored) => scored,
                Poll::Working => return,
                Poll::Ended => return self.pending = 0,
            };
            self.pending -= scored.len();
            for ((id, map), score) in scored {
                if let Some(score) = score.filter(|_| self.asked.get(&id) == Some(&map)) {
                    Arc::make_mut(&mut self.scores).insert(id, score);
                }
            }
        }
    }
}

fn score_maps(worker: &Worker<Scored, AskedMap>) {
    while let Some(first) = worker.requests.recv().ok().filter(|_| worker.progress.is_wanted()) {
        let start = Instant::now();
        let more = std::iter::from_fn(|| {
            (start.elapsed() < REPORT_EVERY).then(|| worker.requests.try_recv().ok())?
        });
        let score = |asked: AskedMap| {
            let score = jam_score(&asked.1, || worker.progress.is_wanted());
            (asked, score)
        };
        worker.send([first].into_iter().chain(more).map(score).collect());
    }
}

//! Scores a world's maps for jams, on a thread of its own.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use jamscope_engine::{
    run::jam_score,
    world::{Atlas, JamScores, Map, MapId},
};

use crate::{render::Same, workbench::Wake};

const WAKE_EVERY: Duration = Duration::from_millis(150);

type Task = (MapId, Same<Map>);

/// Dropping it stops its thread.
pub(super) struct Triage {
    /// Each map as it was when it was handed over.
    asked: HashMap<MapId, Same<Map>>,
    tasks: Sender<Task>,
    results: Receiver<(Task, Option<u32>)>,
    pub pending: usize,
    pub scores: Arc<JamScores>,
    /// The thread works for as long as this lives.
    _lease: Arc<()>,
}

impl Triage {
    pub fn start(wake: Wake) -> Self {
        let ((tasks, inbox), (outbox, results)) = (mpsc::channel::<Task>(), mpsc::channel());
        let lease = Arc::new(());
        let held = Arc::downgrade(&lease);
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let mut last_wake = Instant::now();
                for task in [first].into_iter().chain(inbox.try_iter()) {
                    let score = jam_score(&task.1, || held.strong_count() > 0);
                    if outbox.send((task, score)).is_err() {
                        return;
                    } else if last_wake.elapsed() > WAKE_EVERY {
                        last_wake = Instant::now();
                        wake();
                    }
                }
                wake();
            }
        });
        Self {
            asked: HashMap::new(),
            tasks,
            results,
            pending: 0,
            scores: Arc::default(),
            _lease: lease,
        }
    }

    /// Asks for the known maps that are new or have changed.
    pub fn follow(&mut self, atlas: Atlas) {
        for (id, map) in atlas.world().maps().filter(|&(id, _)| atlas.shows_map(id)) {
            let map = Same(Arc::clone(map));
            if self.asked.insert(id, map.clone()).as_ref() != Some(&map) {
                Arc::make_mut(&mut self.scores).remove(&id);
                self.pending += usize::from(self.tasks.send((id, map)).is_ok());
            }
        }
    }

    pub fn receive(&mut self) {
        for ((id, map), score) in self.results.try_iter() {
            self.pending -= 1;
            if let Some(score) = score.filter(|_| self.asked.get(&id) == Some(&map)) {
                Arc::make_mut(&mut self.scores).insert(id, score);
            }
        }
    }
}

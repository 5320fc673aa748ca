//! Fetches the sketches that stand in for a large crowd's ticks while those are simulated again.

use std::sync::Arc;

use jamscope_engine::maze::Tick;
use jamscope_engine::run::{Moment, Sketches};

use crate::tasks::{Poll, Task, Tasks};

/// A task of its own, since the one that simulates can stop only between ticks.
pub(super) struct Sketching {
    sketches: Arc<Sketches>,
    task: Task<Option<Arc<Moment>>, Tick>,
    asked: Option<Tick>,
    is_busy: bool,
}

impl Sketching {
    pub fn start(sketches: &Arc<Sketches>, tasks: &Tasks) -> Self {
        let own = Arc::clone(sketches);
        let task = tasks.serve("reading a sketch", move |worker| {
            // While a scrub goes on, the latest is still on show, and the one before it is spare.
            let mut sent: [Option<Arc<Moment>>; 2] = Default::default();
            for tick in &worker.requests {
                let spare =
                    sent.iter_mut().find_map(|old| old.take_if(|old| Arc::strong_count(old) == 1));
                let moment = own.moment(tick, spare.and_then(Arc::into_inner)).map(Arc::new);
                sent = [moment.clone(), sent.into_iter().flatten().next()];
                worker.send(moment);
            }
        });
        Self { sketches: Arc::clone(sketches), task, asked: None, is_busy: false }
    }

    pub fn has(&self, tick: Tick) -> bool {
        tick < self.sketches.ticks()
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Asks for one at a time, and not twice in a row for the same.
    pub fn ask(&mut self, tick: Tick) {
        if !self.is_busy && self.asked.replace(tick) != Some(tick) {
            self.is_busy = self.task.ask(tick);
        }
    }

    /// An exact moment has been shown since the last sketch.
    pub fn forget(&mut self) {
        self.asked = None;
    }

    pub fn receive(&mut self) -> Option<Arc<Moment>> {
        let polled = self.task.poll();
        self.is_busy &= matches!(polled, Poll::Working);
        if let Poll::Result(moment) = polled {
            moment.filter(|_| self.asked.is_some())
        } else {
            None
        }
    }
}

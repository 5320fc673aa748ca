//! The frames of an animated PNG, which browsers and most trackers play.

use std::sync::Arc;

use jamscope_engine::maze::Tick;
use jamscope_engine::run::{Replay, Run, Timeline};

use super::{ExportError, Picture, PictureSubject};
use crate::tasks::Progress;
use crate::views::Subject;

/// Shorter ticks are left out, several to a frame.
const SHORTEST_FRAME_MS: u32 = 33;
/// A longer range is sped up.
const MOST_FRAMES: u32 = 600;

/// The frames that follow a picture.
pub(super) struct Animation {
    picture: Picture,
    /// A maze's, and then that of the run beside it.
    replays: Vec<Replay>,
    until: Tick,
    step: Tick,
    pub frames: u32,
    pub frame_ms: u16,
}

impl Animation {
    pub fn new(first: &Picture, until: Tick, progress: &Progress) -> Result<Self, ExportError> {
        let (tick, tick_ms) = first.subject.clock();
        let tick_ms = tick_ms.round() as u32;
        let span = until
            .checked_sub(tick)
            .filter(|&span| span > 0)
            .ok_or(ExportError::EmptyRange(tick))?;
        let natural = SHORTEST_FRAME_MS.div_ceil(tick_ms);
        let step = natural.max(span.div_ceil(MOST_FRAMES));
        let replay = |subject: &Subject| {
            Ok(Replay::new(Run::new(Arc::clone(&subject.maze))?, Arc::new(Timeline::new(0))))
        };
        let replays = first.panes().into_iter().map(replay).collect::<Result<_, ExportError>>()?;
        let frames = span.div_ceil(step) + 1;
        progress.reach(0, frames);
        Ok(Self {
            picture: first.clone(),
            replays,
            until,
            step,
            frames,
            frame_ms: (natural * tick_ms) as u16,
        })
    }

    pub fn next_frame(&mut self, progress: &Progress) -> Option<Result<Picture, ExportError>> {
        let done = progress.steps()[0] + 1;
        progress.reach(done, self.frames);
        if done == self.frames {
            return None;
        }
        let (tick, tick_ms) = self.picture.subject.clock();
        let tick = tick.saturating_add(self.step).min(self.until);
        match &mut self.picture.subject {
            PictureSubject::Maze(subject, _) => {
                subject.pinned = None;
                let beside = self.picture.beside.as_mut().map(|beside| &mut beside.subject);
                for (pane, replay) in [subject].into_iter().chain(beside).zip(&mut self.replays) {
                    let own = (f64::from(tick) * tick_ms) as u64
                        / u64::from(pane.maze.settings().tick_ms());
                    let detail = pane.look.detail(&pane.maze);
                    pane.moment =
                        replay.moment(own as Tick, detail, || progress.is_wanted()).map(Arc::new);
                }
            }
            PictureSubject::World(subject, ..) => *subject = subject.at(tick),
        }
        Some(if progress.is_wanted() {
            Ok(self.picture.clone())
        } else {
            Err(ExportError::Cancelled)
        })
    }
}

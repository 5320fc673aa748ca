//! The frames of an animated PNG, which browsers and most trackers play.

use std::sync::Arc;

use jamscope_engine::{
    maze::Tick,
    run::{Replay, Run},
    timeline::Timeline,
};

use super::{ExportError, Picture, PictureSubject};
use crate::tasks::Progress;

/// Shorter ticks are left out, several to a frame.
const SHORTEST_FRAME_MS: u32 = 33;
/// A longer range is sped up.
const MOST_FRAMES: u32 = 600;

/// The frames that follow a picture.
pub(super) struct Animation {
    picture: Picture,
    replay: Option<Replay>,
    until: Tick,
    step: Tick,
    pub frames: u32,
    pub frame_ms: u16,
}

impl Animation {
    pub fn new(first: &Picture, until: Tick, progress: &Progress) -> Result<Self, ExportError> {
        let (tick, tick_ms) = first.subject.clock();
        let span = until
            .checked_sub(tick)
            .filter(|&span| span > 0)
            .ok_or(ExportError::EmptyRange(tick))?;
        let natural = SHORTEST_FRAME_MS.div_ceil(tick_ms);
        let step = natural.max(span.div_ceil(MOST_FRAMES));
        let replay = match &first.subject {
            PictureSubject::Maze(subject, _) => {
                Some(Replay::new(Run::new(Arc::clone(&subject.maze))?, Arc::new(Timeline::new(0))))
            }
            PictureSubject::World(..) => None,
        };
        let frames = span.div_ceil(step) + 1;
        progress.reach(0, frames);
        Ok(Self {
            picture: first.clone(),
            replay,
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
        let tick = self.picture.subject.clock().0.saturating_add(self.step).min(self.until);
        match &mut self.picture.subject {
            PictureSubject::Maze(subject, _) => {
                subject.pinned = None;
                let detail = subject.look.detail(&subject.maze);
                subject.moment = self
                    .replay
                    .as_mut()?
                    .moment(tick, detail, || progress.is_wanted())
                    .map(Arc::new);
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

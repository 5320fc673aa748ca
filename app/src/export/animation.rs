//! The frames of an animated PNG, which browsers and most trackers play.

use std::sync::Arc;

use jamscope_engine::{
    maze::Tick,
    run::{Replay, Run},
    timeline::Timeline,
};

use super::{ExportError, Motif, Picture};
use crate::headway::Headway;

/// Shorter ticks are left out, several to a frame.
const SHORTEST_FRAME_MS: u32 = 33;
/// A longer range is sped up.
const MOST_FRAMES: u32 = 600;

/// The frames that follow a picture.
pub(super) struct Reel {
    picture: Picture,
    replay: Option<Replay>,
    until: Tick,
    step: Tick,
    pub frames: u32,
    pub frame_ms: u16,
}

impl Reel {
    pub fn new(first: &Picture, until: Tick, headway: &Headway) -> Result<Self, ExportError> {
        let (tick, tick_ms) = first.motif.clock();
        let span = until
            .checked_sub(tick)
            .filter(|&span| span > 0)
            .ok_or(ExportError::EmptyRange(tick))?;
        let natural = SHORTEST_FRAME_MS.div_ceil(tick_ms);
        let step = natural.max(span.div_ceil(MOST_FRAMES));
        let replay = match &first.motif {
            Motif::Maze(subject, _) => {
                Some(Replay::new(Run::new(Arc::clone(&subject.maze))?, Arc::new(Timeline::new(0))))
            }
            Motif::World(..) => None,
        };
        let frames = span.div_ceil(step) + 1;
        headway.reach(0, frames);
        Ok(Self {
            picture: first.clone(),
            replay,
            until,
            step,
            frames,
            frame_ms: (natural * tick_ms) as u16,
        })
    }

    pub fn next_frame(&mut self, headway: &Headway) -> Option<Result<Picture, ExportError>> {
        let done = headway.steps()[0] + 1;
        headway.reach(done, self.frames);
        if done == self.frames {
            return None;
        }
        let tick = self.picture.motif.clock().0.saturating_add(self.step).min(self.until);
        match &mut self.picture.motif {
            Motif::Maze(subject, _) => {
                subject.pinned = None;
                let detail = subject.look.detail(&subject.maze);
                subject.moment = self
                    .replay
                    .as_mut()?
                    .moment(tick, detail, || headway.is_wanted())
                    .map(Arc::new);
            }
            Motif::World(subject, ..) => *subject = subject.at(tick),
        }
        Some(if headway.is_wanted() {
            Ok(self.picture.clone())
        } else {
            Err(ExportError::Cancelled)
        })
    }
}

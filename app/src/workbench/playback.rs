use std::ops::RangeInclusive;

use jamscope_engine::maze::Tick;

use crate::command::Speed;

/// The ticks that there are to play.
#[derive(Clone, Copy, Debug)]
pub(super) enum RunLength {
    /// More will come after this one.
    Growing(Tick),
    /// The same, as a game sends them.
    Live(Tick),
    Whole(Tick),
}

impl RunLength {
    pub fn last(self) -> Tick {
        let (Self::Growing(last) | Self::Live(last) | Self::Whole(last)) = self;
        last
    }

    pub fn reaching(self, tick: Tick) -> Self {
        match self {
            Self::Whole(last) => Self::Whole(last.max(tick)),
            growing => growing,
        }
    }
}

/// The playhead and how it moves.
#[derive(Debug, Default)]
pub struct Playback {
    /// The playhead's position in ticks. It has a fraction only while playing.
    position: f64,
    playing: bool,
    pub speed: Speed,
    /// While it keeps to the latest tick of a live take, the first tick that it has played so.
    at_head_since: Option<Tick>,
    looping: bool,
    /// The range to loop over, if not the whole run.
    range: Option<(Tick, Tick)>,
}

impl Playback {
    pub fn tick(&self) -> Tick {
        self.position as Tick
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn is_at_head(&self) -> bool {
        self.at_head_since.is_some()
    }

    /// Keeps to the latest tick of a live take, until the next pause or seek.
    pub(super) fn follow_head_from(&mut self, tick: Tick) {
        (self.position, self.at_head_since) = (tick.into(), Some(tick));
        self.looping = false;
    }

    /// A new breakpoint is about what is to come.
    pub(super) fn forget_passed_ticks(&mut self) {
        self.at_head_since = self.at_head_since.map(|_| self.tick());
    }

    /// The ticks being looped over, given the last one there is.
    pub fn loop_range(&self, last: Tick) -> Option<(Tick, Tick)> {
        let (start, end) = self.range.unwrap_or((0, last));
        self.looping.then_some((start.min(last), end.min(last)))
    }

    /// How far the playhead is past a tick, from 0 to 1.
    pub(super) fn glide_from(&self, tick: Tick) -> f32 {
        let past = (self.position - f64::from(tick)) as f32;
        if self.playing && (0.0..2.0).contains(&past) { past.min(1.0) } else { 0.0 }
    }

    pub(super) fn play(&mut self, length: RunLength) {
        if matches!(length, RunLength::Whole(last) if self.tick() >= last) {
            self.seek(0);
        }
        self.playing = true;
    }

    pub(super) fn play_once_from(&mut self, tick: Tick) {
        self.seek(tick);
        (self.playing, self.looping) = (true, false);
    }

    pub(super) fn pause(&mut self) {
        self.position = self.position.round();
        (self.playing, self.at_head_since) = (false, None);
    }

    pub(super) fn seek(&mut self, tick: Tick) {
        (self.position, self.at_head_since) = (tick.into(), None);
    }

    pub(super) fn toggle_loop(&mut self) {
        self.looping = !self.looping;
    }

    /// Loops over a range, of which either end may stay as it was.
    pub(super) fn set_loop(&mut self, start: Option<Tick>, end: Option<Tick>) {
        let (old_start, old_end) = self.range.unwrap_or((0, Tick::MAX));
        self.range = Some(match (start, end) {
            (Some(a), Some(b)) => (a.min(b), a.max(b)),
            (Some(start), None) => (start, if old_end > start { old_end } else { Tick::MAX }),
            (None, Some(end)) => (if old_start < end { old_start } else { 0 }, end),
            (None, None) => (old_start, old_end),
        });
        self.looping = true;
    }

    fn ticks_in(&self, seconds: f32, tick_ms: f64) -> f64 {
        f64::from(seconds) * 1000.0 / tick_ms * self.speed.factor()
    }

    /// Where playing on for some time would lead.
    pub(super) fn tick_after(&self, seconds: f32, tick_ms: f64) -> Tick {
        (self.position + self.ticks_in(seconds, tick_ms)) as Tick
    }

    /// Returns the ticks that it has come to on the way, before any return to a loop's start. At
    /// the head of a live take those are all since it got there, as what happens in them is found late.
    pub(super) fn advance(
        &mut self,
        seconds: f32,
        tick_ms: f64,
        length: RunLength,
    ) -> RangeInclusive<Tick> {
        let (before, mut reached) = (self.tick(), self.tick());
        let (last, is_whole) = (length.last(), matches!(length, RunLength::Whole(_)));
        let is_live = matches!(length, RunLength::Live(_));
        if self.playing && is_live && !self.looping && before >= last {
            self.at_head_since.get_or_insert(before);
        }
        if let Some(since) = self.at_head_since.filter(|_| !self.looping) {
            self.position = if is_live || is_whole { last } else { before.max(last) }.into();
            self.playing = is_live;
            return since + 1..=last;
        }
        self.at_head_since = None;
        if self.playing {
            let ticks = self.ticks_in(seconds, tick_ms);
            // It waits for the simulation where it is, which may be beyond a run that has restarted.
            self.position = (self.position + ticks).min(self.position.max(last.into()));
            let (start, end) = self.range.unwrap_or((0, Tick::MAX));
            let end = if is_whole { end.min(last) } else { end };
            reached = if self.looping { self.tick().min(end) } else { self.tick() };
            if self.looping && start < end {
                if !(start..end).contains(&self.tick()) {
                    self.seek(start);
                }
            } else if is_whole && self.tick() >= last {
                self.playing = false;
            }
        }
        if is_whole && self.tick() >= last {
            self.seek(last);
        }
        before + 1..=reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn playing_from(tick: Tick) -> Playback {
        Playback { position: tick.into(), playing: true, ..Playback::default() }
    }

    #[test]
    fn it_plays_in_simulated_time_and_glides_between_ticks() {
        let mut playback = playing_from(0);
        playback.speed = playback.speed.doubled(1);
        playback.advance(0.3125, 250.0, RunLength::Whole(100));
        assert_eq!((playback.tick(), playback.glide_from(2)), (2, 0.5));
    }

    #[test]
    fn it_stops_at_the_end_of_a_whole_run_and_plays_again_from_the_start() {
        let mut playback = playing_from(9);
        playback.advance(1.0, 250.0, RunLength::Whole(10));
        assert_eq!((playback.tick(), playback.is_playing()), (10, false));
        playback.play(RunLength::Whole(10));
        assert_eq!(playback.tick(), 0);
    }

    #[test]
    fn it_waits_for_a_run_that_is_still_growing() {
        let mut playback = playing_from(50);
        playback.advance(1.0, 250.0, RunLength::Growing(10));
        assert_eq!((playback.tick(), playback.is_playing()), (50, true));
    }

    #[test]
    fn a_loop_returns_to_its_start() {
        let mut playback = playing_from(7);
        playback.set_loop(Some(8), Some(4));
        playback.advance(0.25, 250.0, RunLength::Whole(100));
        assert_eq!((playback.tick(), playback.is_playing()), (4, true));
    }
}

//! Where ticks lie on screen, and the part of a run that the timeline is zoomed to.

use egui::{Rangef, Rect, Ui};
use jamscope_engine::maze::Tick;

/// The least room for a label on the ruler, in points.
const LABEL_SPACING: f32 = 64.0;
/// The zoom for one point of scrolling.
const SCROLL_ZOOM: f64 = 1.004;
const FEWEST_TICKS: f64 = 10.0;

#[derive(Clone, Copy)]
pub struct TimeAxis {
    pub x: Rangef,
    /// The ticks at its two ends.
    pub first: Tick,
    pub last: Tick,
}

impl TimeAxis {
    /// Ticks beyond an end lie on it.
    pub fn x_of(self, tick: impl Into<f64>) -> f32 {
        let share =
            (tick.into() - f64::from(self.first)) / f64::from((self.last - self.first).max(1));
        egui::lerp(self.x, share.clamp(0.0, 1.0) as f32)
    }

    pub fn tick_at(self, x: f32) -> Tick {
        self.first
            + egui::remap_clamp(x, self.x, 0.0..=(self.last - self.first) as f32).round() as Tick
    }

    pub fn meets(self, from: Tick, to: Tick) -> bool {
        to >= self.first && from <= self.last
    }

    /// Every 1, 2, 5, 10, 20… ticks: the first step that leaves room for a label.
    pub fn labelled_ticks(self) -> impl Iterator<Item = Tick> {
        let least = LABEL_SPACING / self.x.span().max(1.0) * (self.last - self.first) as f32;
        let mut steps =
            (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * Tick::pow(10, power)));
        let step = steps.find(|&step| step as f32 >= least).unwrap_or(Tick::MAX);
        (self.first.next_multiple_of(step)..=self.last).step_by(step as usize)
    }
}

#[derive(Default)]
pub struct Zoom {
    /// The first tick shown and how many, unless the whole run is.
    range: Option<(f64, f64)>,
    playhead: Tick,
}

impl Zoom {
    /// Scrolling over the timeline zooms it, or sideways pans it. It keeps a playhead that moves in view.
    pub fn axis(&mut self, ui: &Ui, rect: Rect, playhead: Tick, last_tick: Tick) -> TimeAxis {
        let whole = f64::from(last_tick);
        let (mut first, mut span) = self.range.unwrap_or((0.0, whole));
        if let Some(pointer) =
            ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(rect))
        {
            let (pinch, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
            let [share, pan] =
                [pointer.x - rect.left(), scroll.x].map(|points| f64::from(points / rect.width()));
            let zoomed =
                (span / f64::from(pinch) / SCROLL_ZOOM.powf(scroll.y.into())).max(FEWEST_TICKS);
            (first, span) = (first + share * (span - zoomed) - pan * span, zoomed);
        }
        let has_moved = std::mem::replace(&mut self.playhead, playhead) != playhead;
        if has_moved && !(first.floor()..=(first + span).ceil()).contains(&playhead.into()) {
            first = f64::from(playhead) - span / 10.0;
        }
        self.range = (span < whole).then(|| (first.clamp(0.0, whole - span), span));
        let (first, last) = self
            .range
            .map_or((0, last_tick), |(first, span)| (first as Tick, (first + span).ceil() as Tick));
        TimeAxis { x: rect.x_range(), first, last }
    }
}

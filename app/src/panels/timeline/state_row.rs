//! The selected agent's recorded states, as a row under the chart.

use egui::{Align2, FontId, Rect, Ui, pos2};
use jamscope_engine::recording::Recorded;

use super::axis::TimeAxis;
use crate::describe;
use crate::panels::PanelContext;

pub const HEIGHT: f32 = 15.0;
/// A narrower stretch has no room for its name.
const LEAST_LABELLED: f32 = 24.0;

/// The recording, if the row has anything to show.
pub fn source<'a>(cx: &PanelContext<'a>) -> Option<&'a Recorded> {
    let is_shown = cx.workbench.world().is_none() && cx.subject.look.selected.is_some();
    cx.subject.maze.recording().filter(|it| is_shown && !it.recording.details().states.is_empty())
}

pub fn show(ui: &Ui, row: Rect, axis: TimeAxis, cx: &PanelContext) {
    let Some((recorded, agent)) = source(cx).zip(cx.subject.look.selected) else { return };
    for ([from, to], state) in recorded.states_of(agent) {
        let [left, right] = [from, to].map(|tick| row.x_range().clamp(axis.x_of(tick)));
        if !axis.meets(from, to) || right - left < 0.5 {
            continue;
        }
        let stretch = Rect::from_x_y_ranges(left..=right - 0.5, row.top() + 2.0..=row.bottom());
        let rests = recorded.activity(&state).is_some_and(|activity| activity.stands());
        let colour = if rests { cx.palette.frozen } else { cx.palette.moving };
        ui.painter().rect_filled(stretch, 2.0, colour.gamma_multiply(0.3));
        if stretch.width() >= LEAST_LABELLED {
            let (at, name) = (pos2(left + 4.0, stretch.center().y), describe::state(&state, 12));
            let painter = ui.painter().with_clip_rect(stretch);
            painter.text(
                at,
                Align2::LEFT_CENTER,
                name,
                FontId::proportional(10.5),
                cx.palette.text,
            );
        }
    }
}

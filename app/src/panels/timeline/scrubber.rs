//! The timeline's ruler and playhead. A click or drag on it, or on the chart below, seeks.

use egui::{Align2, FontId, Rect, Response, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use jamscope_engine::diagnosis::Jam;
use jamscope_engine::maze::Tick;

use super::axis::TimeAxis;
use super::chart_data::{ChartData, WaveSpan};
use super::edit_marks;
use crate::command::Command;
use crate::describe;
use crate::panels::PanelContext;

pub const HEIGHT: f32 = 24.0;

/// The worst jams get a lane each, and the last lane takes all the rest.
const JAM_LANES: usize = 3;
const MOST_JAM_BARS: usize = 200;

pub fn show(
    ui: &mut Ui,
    track: Rect,
    chart: Rect,
    axis: TimeAxis,
    data: &ChartData,
    cx: &mut PanelContext,
) {
    let whole = track.union(chart);
    let response = ui.interact(
        whole.expand2(vec2(6.0, 0.0)),
        ui.scope_id().with("scrubber"),
        Sense::CLICK | Sense::DRAG,
    );
    let tick = cx.workbench.playback().tick();
    response.widget_info(|| WidgetInfo::slider(true, tick.into(), "Timeline"));
    scrub(ui, &response, axis, cx);

    if let Some((start, end)) = cx.workbench.playback().loop_range(cx.workbench.last_tick()) {
        let range = Rect::from_x_y_ranges(axis.x_of(start)..=axis.x_of(end), whole.y_range());
        ui.painter().rect_filled(range, 3.0, cx.palette.accent.gamma_multiply(0.14));
    }
    ruler(ui, track, axis, cx);
    jam_bars(ui, chart, axis, data.jams, cx);
    wave_bars(ui, chart, axis, &data.waves);

    let x = axis.x_of(f64::from(tick) + f64::from(data.glide.fract()));
    let knob = pos2(x, track.bottom() - 5.0);
    if axis.meets(tick.min(cx.workbench.last_tick()), tick) {
        ui.painter().vline(x, knob.y..=whole.bottom(), Stroke::new(1.5, cx.palette.text));
        ui.painter().circle(knob, 5.5, cx.palette.accent, Stroke::new(1.5, cx.palette.panel));
    }

    edit_marks::show(ui, knob.y, axis, &data.marks, cx);

    if let Some(pointer) = response.hover_pos().filter(|_| !response.is_pointer_button_down_on()) {
        let hovered = axis.tick_at(pointer.x);
        ui.painter().vline(
            axis.x_of(hovered),
            chart.y_range(),
            Stroke::new(1.0, cx.palette.weak_text),
        );
        response.on_hover_ui_at_pointer(|ui| {
            tooltip(ui, hovered, data, &describe::Terms::of(&cx.subject.maze))
        });
    }
}

fn scrub(ui: &Ui, response: &Response, axis: TimeAxis, cx: &mut PanelContext) {
    let Some(pointer) = response.interact_pointer_pos() else { return };
    let tick = axis.tick_at(pointer.x);
    match ui.input(|input| (input.modifiers.shift, input.pointer.press_origin())) {
        (true, Some(origin)) => cx.emit(Command::SetLoop(axis.tick_at(origin.x), tick)),
        (true, None) => {}
        (false, _) => cx.emit(Command::Seek(tick)),
    }
}

fn ruler(ui: &Ui, track: Rect, axis: TimeAxis, cx: &PanelContext) {
    let (painter, palette) = (ui.painter(), cx.palette);
    let y = track.bottom() - 5.0;
    let played = axis.x.min..=axis.x_of(cx.workbench.playback().tick());
    painter.hline(axis.x, y, Stroke::new(3.0, palette.hovered));
    painter.hline(played, y, Stroke::new(3.0, palette.accent));

    for tick in axis.labelled_ticks() {
        let (x, text) = (axis.x_of(tick), describe::thousands(tick));
        let anchor =
            if x > axis.x.max - 20.0 { Align2::RIGHT_BOTTOM } else { Align2::CENTER_BOTTOM };
        painter.vline(x, y - 4.5..=y - 1.5, Stroke::new(1.0, palette.weak_text));
        painter.text(pos2(x, y - 6.0), anchor, text, FontId::proportional(10.5), palette.weak_text);
    }
}

/// A bar for as long as each jam lasts, with a dot where it is at its worst.
fn jam_bars(ui: &Ui, chart: Rect, axis: TimeAxis, jams: &[Jam], cx: &PanelContext) {
    for (rank, jam) in jams
        .iter()
        .enumerate()
        .take(MOST_JAM_BARS)
        .filter(|(_, jam)| axis.meets(jam.start_tick, jam.end_tick))
    {
        let y = chart.top() + 4.0 + rank.min(JAM_LANES - 1) as f32 * 5.0;
        let severity = (jam.ticks_lost as f32 / jams[0].ticks_lost.max(1) as f32).sqrt().min(1.0);
        let colour = cx.palette.jam.gamma_multiply(0.35 + 0.55 * severity);
        ui.painter().hline(
            axis.x_of(jam.start_tick)..=axis.x_of(jam.end_tick),
            y,
            Stroke::new(2.0, colour),
        );
        if axis.meets(jam.peak_tick, jam.peak_tick) {
            ui.painter().circle_filled(pos2(axis.x_of(jam.peak_tick), y), 2.5, colour);
        }
    }
}

/// A flag where each wave begins, on a bar for as long as it sends.
fn wave_bars(ui: &Ui, chart: Rect, axis: TimeAxis, waves: &[WaveSpan]) {
    for wave in waves.iter().filter(|wave| axis.meets(*wave.ticks.start(), *wave.ticks.end())) {
        let y = chart.bottom() - 2.0 - (wave.lane % JAM_LANES) as f32 * 4.0;
        let [start, end] = [wave.ticks.start(), wave.ticks.end()].map(|&tick| axis.x_of(tick));
        ui.painter().hline(start..=end, y, Stroke::new(2.5, wave.colour.gamma_multiply(0.7)));
        ui.painter().vline(start, y - 7.0..=y + 1.0, Stroke::new(1.5, wave.colour));
    }
}

fn tooltip(ui: &mut Ui, tick: Tick, data: &ChartData, terms: &describe::Terms) {
    let counts = data.series.iter().map(|series| {
        format!("{} {}", describe::thousands((series.count_at)(tick)), series.name.to_lowercase())
    });
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(format!("Tick {tick}: {}", counts.collect::<Vec<_>>().join(", ")));
    for jam in data
        .jams
        .iter()
        .filter(|jam| (jam.start_tick..=jam.end_tick).contains(&tick))
        .take(JAM_LANES)
    {
        ui.label(describe::jam_title(jam, terms));
    }
    for wave in data.waves.iter().filter(|wave| wave.ticks.contains(&tick)).take(JAM_LANES) {
        ui.label(format!("A wave of {} from {}", describe::count(wave.count, "agent"), wave.from));
    }
    ui.weak("Click or drag to seek. Scroll to zoom. Shift-drag to loop a range.");
}

//! Travel times, and what the measuring lines and boxes read.

use egui::{Align2, Color32, FontId, Grid, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};
use jamscope_engine::diagnosis::{Reading, TravelTimes};
use jamscope_engine::maze::Gauge;
use lucide_icons::Icon;

use crate::command::{Command, PathPurpose};
use crate::describe;
use crate::edit::{MazeChange, Thing};
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, LONGEST_LIST, hint, rest_of_list, titled_row};
use crate::theme::strong;

const PLOT_HEIGHT: f32 = 38.0;
const BINS: usize = 30;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    titled_row(ui, strong("Lines and boxes"), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.add_enabled_ui(!cx.subject.maze.annotations().gauges().is_empty(), |ui| {
            IconButton::new(Icon::Download, Command::Browse(PathPurpose::ExportReadings))
                .show(ui, cx);
        });
    });
    let (gauges, readings) =
        (cx.bench.maze().annotations().gauges(), &cx.bench.findings().readings);
    if gauges.is_empty() {
        hint(
            ui,
            "Draw a line (K) to count the flow across it, or a box (U) for density and speed.",
        );
    }
    for (index, &measured) in gauges.iter().enumerate() {
        // For a moment after a change, the readings are still those of the gauges before.
        let series =
            readings.get(index).filter(|_| cx.subject.maze.annotations().gauges() == gauges);
        gauge(ui, index, measured, series.map_or(&[], Vec::as_slice), cx);
    }
    ui.separator();
    travel(ui, &cx.bench.findings().travel, cx);
}

fn gauge(ui: &mut Ui, index: usize, gauge: Gauge, readings: &[Reading], cx: &mut PanelContext) {
    let settings = cx.subject.maze.settings();
    titled_row(ui, describe::gauge_title(index, gauge, settings).into(), |ui| {
        IconButton::new(Icon::X, MazeChange::Remove(Thing::Gauge(index), 0)).show(ui, cx);
    });
    let (is_line, palette) = (matches!(gauge, Gauge::Line(_)), cx.palette);
    let colours = [if is_line { palette.normal } else { palette.stalled }, palette.moving];
    for ((unit, values), colour) in
        describe::gauge_series(gauge, readings, settings).iter().zip(colours)
    {
        plot(ui, values, unit, colour, cx);
    }
    if is_line {
        let crossed = |readings: &[Reading]| -> u64 {
            readings.iter().map(|reading| u64::from(reading.agents + reading.back)).sum()
        };
        let so_far = crossed(&readings[..readings.len().min(cx.subject.tick() as usize)]);
        let all = describe::thousands(crossed(readings));
        hint(ui, format!("{} so far, of {all} in all", describe::count(so_far, "crossing")));
    }
}

fn canvas(ui: &mut Ui, cx: &PanelContext) -> Rect {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), PLOT_HEIGHT), Sense::hover());
    ui.painter().rect_filled(rect, 3.0, cx.palette.sunken);
    rect.shrink(2.0)
}

/// A value over the whole run, with the playhead, and in words its present value and its peak.
fn plot(ui: &mut Ui, values: &[f64], unit: &str, colour: Color32, cx: &PanelContext) {
    let (rect, tick) = (canvas(ui, cx), cx.subject.tick() as usize);
    let [low, high] =
        values.iter().fold([0.0, 0.0], |[low, high], value| [value.min(low), value.max(high)]);
    let x = |tick: usize| {
        egui::lerp(rect.x_range(), (tick as f32 / values.len().max(1) as f32).min(1.0))
    };
    let y = |value: f64| {
        rect.bottom() - ((value - low) / (high - low).max(1e-9)) as f32 * rect.height()
    };
    let stretch = values.len().div_ceil(rect.width().max(1.0) as usize).max(1);
    let means = values.chunks(stretch).map(|part| part.iter().sum::<f64>() / part.len() as f64);
    ui.painter().add(Shape::line(
        means.enumerate().map(|(index, mean)| pos2(x(index * stretch), y(mean))).collect(),
        Stroke::new(1.3, colour),
    ));
    ui.painter().vline(x(tick), rect.y_range(), Stroke::new(1.0, cx.palette.text));
    let now = describe::decimal(values.get(tick).copied().unwrap_or(0.0));
    hint(
        ui,
        format!(
            "{now} {unit} now, {} at the peak",
            describe::decimal(if high < -low { low } else { high })
        ),
    );
}

fn travel(ui: &mut Ui, times: &[TravelTimes], cx: &mut PanelContext) {
    titled_row(ui, strong("Travel times"), |ui| {
        IconButton::new(Icon::Download, Command::Browse(PathPurpose::ExportTravel)).show(ui, cx);
    });
    times.first().into_iter().for_each(|all| histogram(ui, &all.ticks, cx));
    ui.spacing_mut().interact_size = vec2(10.0, 17.0);
    let terms = describe::Terms::of(&cx.subject.maze);
    Grid::new("travel").striped(true).spacing(vec2(10.0, 1.0)).show(ui, |ui| {
        ["Who", "Exited", "Median", "90%", "Last exit"]
            .into_iter()
            .for_each(|title| _ = ui.label(RichText::new(title).small().weak()));
        ui.end_row();
        for travel in times.iter().take(LONGEST_LIST) {
            let figures = [travel.quantile(0.5), travel.quantile(0.9), travel.cleared_at]
                .map(|ticks| describe::or_dash(ticks.map(|ticks| terms.time(ticks.into()))));
            let lead = [
                describe::cohort(travel.cohort),
                format!(
                    "{}/{}",
                    describe::thousands(travel.ticks.len() as u64),
                    describe::thousands(travel.agents)
                ),
            ];
            lead.into_iter()
                .chain(figures)
                .for_each(|text| _ = ui.label(RichText::new(text).size(12.0)));
            ui.end_row();
        }
    });
    rest_of_list(ui, times.len());
}

/// `ticks` are in order.
fn histogram(ui: &mut Ui, ticks: &[u32], cx: &PanelContext) {
    let (Some(&least), Some(&most)) = (ticks.first(), ticks.last()) else {
        return hint(ui, "Nobody has exited.");
    };
    let (rect, width) = (canvas(ui, cx), (most - least + 1).div_ceil(BINS as u32));
    let mut counts = vec![0.0f32; ((most - least) / width + 1) as usize];
    ticks.iter().for_each(|tick| counts[((tick - least) / width) as usize] += 1.0);
    let (peak, step) =
        (counts.iter().copied().fold(1.0, f32::max), rect.width() / counts.len() as f32);
    for (index, count) in counts.iter().enumerate() {
        let left = rect.left() + index as f32 * step;
        let bar = Rect::from_x_y_ranges(
            left + 0.5..=left + step - 0.5,
            rect.bottom() - count / peak * rect.height()..=rect.bottom(),
        );
        ui.painter().rect_filled(bar, 1.0, cx.palette.exits[0].gamma_multiply(0.7));
    }
    let (axis, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    for (corner, value) in [(Align2::LEFT_CENTER, least), (Align2::RIGHT_CENTER, most)] {
        ui.painter().text(
            corner.pos_in_rect(&axis),
            corner,
            describe::Terms::of(&cx.subject.maze).time(value.into()),
            FontId::proportional(10.5),
            cx.palette.weak_text,
        );
    }
}

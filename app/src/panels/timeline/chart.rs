//! Counts over the whole run, on the same axis as the scrubber above them.

use egui::{Label, Rect, RichText, Sense, Ui, vec2};
use egui_plot::{Line, LineStyle, Plot, PlotBounds, PlotPoints};
use jamscope_engine::maze::Tick;

use super::axis::{TimeAxis, Zoom};
use super::chart_data::{ChartData, ChartSeries};
use super::{scrubber, state_row};
use crate::describe;
use crate::overlay::legend;
use crate::panels::PanelContext;
use crate::theme::Palette;
use crate::views::{Key, Swatch};

const HEIGHT: f32 = 62.0;
/// A key keeps its width while its count changes: this much, and some more for each letter of its name.
const READOUT_WIDTH: f32 = 68.0;
const LETTER_WIDTH: f32 = 6.2;
/// Room at each end of the axis for the scrubber's handle.
const INSET: f32 = 6.0;

/// The chart's key, with the counts at the tick shown. It is laid out from the right.
pub fn readout(ui: &mut Ui, data: &ChartData) {
    for series in data.series.iter().rev().filter(|series| !series.is_pinned) {
        let label =
            format!("{} {}", series.name, describe::thousands((series.count_at)(data.shown)));
        let key = Key::new(Swatch::Line, series.colour, label);
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let width = READOUT_WIDTH + LETTER_WIDTH * series.name.len() as f32;
        if ui.available_width() < width {
            break;
        }
        let slot = ui.allocate_ui_with_layout(vec2(width, 20.0), layout, |ui| {
            ui.set_min_width(width);
            legend::key(ui, &key);
        });
        slot.response.on_hover_text(series.help);
    }
}

pub fn show(ui: &mut Ui, data: &ChartData, zoom: &mut Zoom, cx: &mut PanelContext) {
    let (whole, _) = ui
        .allocate_exact_size(vec2(ui.available_width(), scrubber::HEIGHT + HEIGHT), Sense::hover());
    let (track, plot) =
        whole.shrink2(vec2(INSET, 0.0)).split_top_bottom_at_y(whole.top() + scrubber::HEIGHT);
    let axis =
        zoom.axis(ui, track.union(plot), cx.workbench.playback().tick(), cx.workbench.last_tick());
    // The row takes its room from the chart, so that selecting an agent moves nothing else.
    let row_height = if state_row::source(cx).is_some() { state_row::HEIGHT } else { 0.0 };
    let (plot, row) = plot.split_top_bottom_at_y(plot.bottom() - row_height);
    state_row::show(ui, row, axis, cx);
    lines(&mut ui.new_child(egui::UiBuilder::new().max_rect(plot)), plot, axis, data, cx);
    scrubber::show(ui, track, plot, axis, data, cx);
}

fn lines(ui: &mut Ui, rect: Rect, axis: TimeAxis, data: &ChartData, cx: &PanelContext) {
    let outlines: Vec<_> = (data.series.iter())
        .map(|series| (series, outline(series, axis, rect.width() as Tick)))
        .collect();
    let peak =
        outlines.iter().flat_map(|(_, points)| points).map(|point| point[1]).fold(1.0, f64::max);

    ui.painter().rect_filled(rect, 3.0, cx.palette.sunken);
    let plot = Plot::new("counts")
        .width(rect.width())
        .height(rect.height())
        .min_size(egui::Vec2::ZERO)
        .sense(Sense::hover())
        .show_axes(false)
        .show_grid(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .allow_zoom(false)
        .allow_scroll(false);
    plot.show(ui, |plot| {
        let [first, last] = [axis.first, axis.last.max(1)].map(f64::from);
        plot.set_plot_bounds(PlotBounds::from_min_max([first, -0.02 * peak], [last, 1.08 * peak]));
        for (series, points) in outlines {
            let line = Line::new(series.name, PlotPoints::from(points)).color(series.colour);
            let line = if series.is_pinned {
                line.style(LineStyle::dashed_dense())
            } else {
                line.width(1.5).fill(0.0).fill_alpha(0.07)
            };
            plot.line(line.allow_hover(false));
        }
    });
    if axis.last > 0 {
        scale_label(
            ui,
            rect,
            format!("0 to {}", describe::count(peak as u64, data.noun)),
            cx.palette,
        );
    } else if let Some(advice) = data.advice {
        ui.place(rect, Label::new(RichText::new(advice).weak()).selectable(false));
    }
}

fn scale_label(ui: &Ui, chart: Rect, label: String, palette: &Palette) {
    let text =
        ui.painter().layout_no_wrap(label, egui::FontId::proportional(10.5), palette.weak_text);
    let place = egui::Align2::RIGHT_CENTER.align_size_within_rect(text.size(), chart.shrink(6.0));
    ui.painter().rect_filled(place.expand(2.0), 3.0, palette.sunken);
    ui.painter().galley(place.min, text, palette.weak_text);
}

/// At most about `width` points: the highest of each stretch of ticks, so that no peak is lost.
fn outline(
    series: &ChartSeries,
    TimeAxis { first, last, .. }: TimeAxis,
    width: Tick,
) -> Vec<[f64; 2]> {
    let stretch = (last - first + 1).div_ceil(width.max(1));
    let highest =
        |first: Tick| (first..(first + stretch).min(last + 1)).map(&series.count_at).max();
    let point = |first: Tick| [first, highest(first).unwrap_or(0)].map(f64::from);
    (first..=last).step_by(stretch as usize).map(point).collect()
}

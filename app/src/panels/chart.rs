//! The crowd's head counts over the whole run, on the same axis as the scrubber above them.

use egui::{Color32, Rect, Sense, Ui, vec2};
use egui_plot::{Line, Plot, PlotBounds, PlotPoints};
use jamscope_engine::run::Counts;

use super::{
    Desk, legend,
    scrubber::{self, Axis},
};
use crate::{
    describe,
    theme::Palette,
    views::{Key, Swatch},
};

const HEIGHT: f32 = 62.0;
/// Room at each end of the axis for the scrubber's handle.
const INSET: f32 = 6.0;

struct Series {
    name: &'static str,
    help: &'static str,
    count: fn(&Counts) -> u32,
    colour: fn(&Palette) -> Color32,
}

const SERIES: [Series; 4] = [
    Series {
        name: "Moving",
        help: "Agents in the maze that are getting on.",
        count: |counts| counts.moving,
        colour: |palette| palette.moving,
    },
    Series {
        name: "Waiting",
        help: "Agents whose recent progress is below the share of their free speed that is set in \
               Setup, whether or not they step in this tick.",
        count: |counts| counts.waiting,
        colour: |palette| palette.stalled,
    },
    Series {
        name: "Exited",
        help: "Agents that have reached an exit.",
        count: |counts| counts.left,
        colour: |palette| palette.exits[0],
    },
    Series {
        name: "Queued",
        help: "Agents that are due but find no room at their spawner.",
        count: |counts| counts.queued,
        colour: |palette| palette.spawner,
    },
];

fn series(desk: &Desk) -> &'static [Series] {
    if desk.subject.maze.spawners().len() > 0 { &SERIES } else { &SERIES[..3] }
}

/// The chart's key, with the counts at the tick shown. It is laid out from the right.
pub fn readout(ui: &mut Ui, desk: &Desk) {
    let counts = desk.workbench.progress().counts.get(desk.subject.tick() as usize);
    for series in series(desk).iter().rev() {
        let label =
            format!("{} {}", series.name, describe::thousands(counts.map_or(0, series.count)));
        let key = Key::new(Swatch::Line, (series.colour)(desk.palette), label);
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let slot = ui.allocate_ui_with_layout(vec2(112.0, 20.0), layout, |ui| {
            ui.set_min_width(112.0);
            legend::key(ui, &key);
        });
        slot.response.on_hover_text(series.help);
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (whole, _) = ui
        .allocate_exact_size(vec2(ui.available_width(), scrubber::HEIGHT + HEIGHT), Sense::hover());
    let (track, plot) =
        whole.shrink2(vec2(INSET, 0.0)).split_top_bottom_at_y(whole.top() + scrubber::HEIGHT);
    let axis = Axis { x: track.x_range(), last_tick: desk.workbench.progress().last_tick() };
    lines(&mut ui.new_child(egui::UiBuilder::new().max_rect(plot)), plot, axis, desk);
    scrubber::show(ui, track, plot, axis, desk);
}

fn lines(ui: &mut Ui, rect: Rect, axis: Axis, desk: &Desk) {
    let counts = &desk.workbench.progress().counts;
    let outlines: Vec<_> = (series(desk).iter())
        .map(|series| (series, outline(counts, series.count, rect.width() as usize)))
        .collect();
    let peak =
        outlines.iter().flat_map(|(_, points)| points).map(|point| point[1]).fold(1.0, f64::max);

    ui.painter().rect_filled(rect, 3.0, desk.palette.sunken);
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
        let last = f64::from(axis.last_tick.max(1));
        plot.set_plot_bounds(PlotBounds::from_min_max([0.0, -0.02 * peak], [last, 1.08 * peak]));
        for (series, points) in outlines {
            let line = Line::new(series.name, PlotPoints::from(points))
                .color((series.colour)(desk.palette));
            plot.line(line.width(1.5).fill(0.0).fill_alpha(0.07).allow_hover(false));
        }
    });
    if counts.len() > 1 {
        scale_label(ui, rect, peak as u64, desk.palette);
    }
}

fn scale_label(ui: &Ui, chart: Rect, peak: u64, palette: &Palette) {
    let label = format!("0 to {}", describe::count(peak, "agent"));
    let text =
        ui.painter().layout_no_wrap(label, egui::FontId::proportional(10.5), palette.weak_text);
    let place = egui::Align2::RIGHT_CENTER.align_size_within_rect(text.size(), chart.shrink(6.0));
    ui.painter().rect_filled(place.expand(2.0), 3.0, palette.sunken);
    ui.painter().galley(place.min, text, palette.weak_text);
}

/// At most about `width` points: the highest of each stretch of ticks, so that no peak is lost.
fn outline(counts: &[Counts], count: fn(&Counts) -> u32, width: usize) -> Vec<[f64; 2]> {
    let stretch = counts.len().div_ceil(width.max(1)).max(1);
    let highest = |ticks: &[Counts]| ticks.iter().map(count).max().unwrap_or(0);
    let stretches = counts.chunks(stretch).enumerate();
    stretches.map(|(index, ticks)| [(index * stretch) as f64, highest(ticks).into()]).collect()
}

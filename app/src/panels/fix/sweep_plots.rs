//! A sweep's results: for each measure, a row for each combination and a dot for each seed.

use egui::{Align2, CursorIcon, FontId, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::command::MazeCommand;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{LONGEST_LIST, folding_table, hint, rest_of_list, section};
use crate::sweep::{Measure, Spread, measures};
use crate::workbench::SweepResults;

const ROW_HEIGHT: f32 = 29.0;
const DOT: f32 = 3.5;

pub fn show(ui: &mut Ui, results: &SweepResults, cx: &mut PanelContext) {
    hint(ui, "A dot is a run. Click one to open it.");
    ui.spacing_mut().item_spacing.y = 0.0;
    let combinations = results.trials.len() / results.seeds;
    for measure in measures(&results.figures) {
        let top = results.figures.iter().filter_map(measure.2).fold(0.0, f64::max);
        section(ui, measure.0);
        (0..combinations.min(LONGEST_LIST))
            .for_each(|index| row(ui, results, index * results.seeds, (measure, top), cx));
        rest_of_list(ui, combinations);
    }
    ui.add_space(6.0);
    // The plots show what the first table has.
    results.tables().iter().skip(1).for_each(|table| folding_table(ui, table, false));
}

/// `first` is the combination's first run, and `top` the end of the scale.
fn row(
    ui: &mut Ui,
    results: &SweepResults,
    first: usize,
    (measure, top): (Measure, f64),
    cx: &mut PanelContext,
) {
    let (runs, label, palette) =
        (&results.figures[first..][..results.seeds], results.trials[first].label(), cx.palette);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let (painter, font, y) = (ui.painter_at(rect), FontId::proportional(11.0), rect.bottom() - 7.0);
    let spread = painter.text(
        rect.right_top() + vec2(0.0, 2.0),
        Align2::RIGHT_TOP,
        describe::spread(measure, runs),
        font.clone(),
        palette.text,
    );
    let beside = painter.with_clip_rect(rect.with_max_x(spread.left() - 6.0));
    beside.text(
        rect.left_top() + vec2(0.0, 2.0),
        Align2::LEFT_TOP,
        &label,
        font,
        palette.weak_text,
    );

    // Runs that never clear stand apart, beyond the scale.
    let scale = rect.left() + 2.0 * DOT..=rect.right() - 7.0 * DOT;
    let x_of = |value: f64| egui::lerp(scale.clone(), (value / top.max(f64::MIN_POSITIVE)) as f32);
    painter.hline(scale.clone(), y, Stroke::new(1.0, palette.border));
    if let Some(Spread { least, greatest, .. }) = Spread::of(runs.iter().filter_map(measure.2)) {
        painter.hline(
            x_of(least)..=x_of(greatest),
            y,
            Stroke::new(3.0, palette.accent.gamma_multiply(0.45)),
        );
    }
    for (index, run) in (first..).zip(runs) {
        let (x, colour) = measure.2(run)
            .map_or((rect.right() - 2.0 * DOT, palette.error), |value| {
                (x_of(value), palette.accent)
            });
        let name = format!(
            "{} with {label}, seed {}: {}",
            measure.0,
            run.seed,
            describe::spread(measure, std::slice::from_ref(run))
        );
        let dot = ui.interact(
            Rect::from_center_size(pos2(x, y), vec2(3.0 * DOT, 4.0 * DOT)),
            ui.scope_id().with((measure.0, index)),
            Sense::CLICK,
        );
        dot.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        let is_marked = dot.hovered() || cx.bench.opened_trial() == Some(index);
        painter.circle(
            pos2(x, y),
            DOT,
            colour,
            Stroke::new(1.5, if is_marked { palette.text } else { palette.panel }),
        );
        cx.commands.extend(
            dot.on_hover_cursor(CursorIcon::PointingHand)
                .on_hover_text(name)
                .clicked()
                .then_some(MazeCommand::OpenTrial(index)),
        );
    }
}

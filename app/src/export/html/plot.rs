//! A page's plots of values over time.

use egui::Color32;
use jamscope_engine::run::Counts;
use maud::{Markup, html};

use super::figure::key;
use super::run_record::RunRecord;
use crate::describe;
use crate::theme::Palette;
use crate::views::Swatch;

/// In points: the plotted area, and the room round it for the axes' numbers.
const SIZE: [f64; 2] = [920.0, 170.0];
const CORNER: [f64; 2] = [60.0, 10.0];
const MOST_POINTS: usize = 460;
const MOST_GAUGES: usize = 6;

struct PlotSeries {
    name: String,
    colour: Color32,
    swatch: Swatch,
    /// One for each tick, which lasts `step` seconds.
    values: Vec<f64>,
    step: f64,
}

fn series(record: &RunRecord, name: &str, colour: Color32, values: Vec<f64>) -> PlotSeries {
    let step = record.maze.settings().exact_tick_ms() / 1000.0;
    PlotSeries { name: name.into(), colour, swatch: Swatch::Line, values, step }
}

fn counted(record: &RunRecord, count: fn(&Counts) -> u32) -> Vec<f64> {
    record.counts.iter().map(|counts| count(counts).into()).collect()
}

pub fn counts(record: &RunRecord, palette: &Palette) -> Markup {
    let mut all = vec![
        series(record, "Moving", palette.moving, counted(record, |counts| counts.moving)),
        series(record, "Waiting", palette.stalled, counted(record, |counts| counts.waiting)),
        series(record, "Exited", palette.exits[0], counted(record, |counts| counts.left)),
        series(record, "Killed", palette.unreachable, counted(record, |counts| counts.killed)),
        series(
            record,
            "Waiting to spawn",
            palette.spawner,
            counted(record, |counts| counts.queued),
        ),
    ];
    all.retain(|series| series.values.iter().any(|&value| value > 0.0));
    plot(&all, "Agents")
}

pub fn compared(records: [&RunRecord; 2], names: [&str; 2], palette: &Palette) -> Markup {
    let sides = records.into_iter().zip(names).zip([Swatch::Dashes, Swatch::Line]);
    let both = sides.flat_map(|((record, name), swatch)| {
        [
            series(
                record,
                &format!("Waiting, {name}"),
                palette.stalled,
                counted(record, |counts| counts.waiting),
            ),
            series(
                record,
                &format!("Exited, {name}"),
                palette.exits[0],
                counted(record, |counts| counts.left),
            ),
        ]
        .map(|series| PlotSeries { swatch, ..series })
    });
    plot(&Vec::from_iter(both), "Agents")
}

pub fn gauges(record: &RunRecord, palette: &Palette) -> Markup {
    let settings = record.maze.settings();
    html! {
        @for (index, (&gauge, readings)) in record.maze.annotations().gauges().iter().zip(&record.readings).enumerate().take(MOST_GAUGES) {
            @for (unit, values) in describe::gauge_series(gauge, readings, settings) {
                (plot(&[series(record, &describe::gauge_title(index, gauge, settings), palette.normal, values)], unit))
            }
        }
    }
}

/// Round numbers between two values, about so many.
fn marks([low, high]: [f64; 2], about: f64) -> impl Iterator<Item = f64> {
    let rough = (high - low) / about;
    let power = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * power);
    ((low / step).ceil() as i32..=(high / step).floor() as i32)
        .map(move |count| f64::from(count) * step)
}

fn number(value: f64) -> String {
    if value >= 1000.0 { describe::thousands(value as u64) } else { describe::decimal(value) }
}

fn plot(all: &[PlotSeries], unit: &str) -> Markup {
    let values = all.iter().flat_map(|series| &series.values);
    let [low, high] =
        values.fold([0.0, 1.0], |[low, high], value| [value.min(low), value.max(high)]);
    let end = all
        .iter()
        .map(|series| series.values.len().saturating_sub(1) as f64 * series.step)
        .fold(1.0, f64::max);
    let x = |time: f64| (CORNER[0] + SIZE[0] * time / end).round();
    let y =
        |value: f64| ((CORNER[1] + SIZE[1] * (high - value) / (high - low)) * 2.0).round() / 2.0;
    // Each point is the highest of its stretch, so that no peak is lost.
    let points = |series: &PlotSeries| {
        let stretch = series.values.len().div_ceil(MOST_POINTS).max(1);
        let point = |(index, part): (usize, &[f64])| {
            let highest = part.iter().copied().fold(f64::MIN, f64::max);
            format!("{} {} ", x((index * stretch) as f64 * series.step), y(highest))
        };
        series.values.chunks(stretch).enumerate().map(point).collect::<String>()
    };
    html! {
        @if !all.is_empty() {
            figure {
                svg.plot viewBox="0 0 1000 205" role="img" aria-label={ (unit) " over time" } {
                    @for value in marks([low, high], high.min(5.0)) {
                        path.grid d={ "M" (CORNER[0]) " " (y(value)) "h" (SIZE[0]) } {}
                        text text-anchor="end" x=(CORNER[0] - 8.0) y=(y(value) + 4.0) { (number(value)) }
                    }
                    @for time in marks([0.0, end], end.min(10.0)) {
                        text text-anchor="middle" x=(x(time)) y="199" { (number(time)) }
                    }
                    @for series in all {
                        polyline.dashed[matches!(series.swatch, Swatch::Dashes)] stroke=(series.colour.to_hex()) points=(points(series)) {}
                    }
                }
                div.legends {
                    span.weak { (unit) " over time, in seconds:" }
                    @for series in all { (key(series.swatch, series.colour, &series.name)) }
                }
            }
        }
    }
}

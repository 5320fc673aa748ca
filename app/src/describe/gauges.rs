//! What a measuring line or box has read, in the units that people use.

use jamscope_engine::diagnosis::Reading;
use jamscope_engine::maze::{Gauge, Number, Settings};

use super::decimal;

/// The time over which a line's crossings are averaged into a rate.
const RATE_MS: u32 = 2000;

pub fn gauge(index: usize, gauge: Gauge) -> String {
    format!("{} {}", if let Gauge::Line(_) = gauge { "Line" } else { "Box" }, index + 1)
}

/// Its length or its area, in metres.
fn extent(gauge: Gauge, settings: &Settings) -> (f64, &'static str) {
    let metres = settings.get(Number::CellMetres);
    match gauge {
        Gauge::Line(_) => (gauge.extent() * metres, "m"),
        _ => (gauge.extent() * metres * metres, "m²"),
    }
}

/// "Line 1, 4 m".
pub fn gauge_title(index: usize, measured: Gauge, settings: &Settings) -> String {
    let (extent, unit) = extent(measured, settings);
    format!("{}, {} {unit}", gauge(index, measured), decimal(extent))
}

/// How many have crossed a line before each tick, and then in all. The direction that most take counts
/// upwards, whichever way the line was drawn.
fn crossings(readings: &[Reading]) -> Vec<f64> {
    let net = |reading: &Reading| f64::from(reading.agents) - f64::from(reading.back);
    let direction = readings.iter().map(net).sum::<f64>().signum();
    let running = readings.iter().scan(0.0, |total, reading| {
        *total += direction * net(reading);
        Some(*total)
    });
    [0.0].into_iter().chain(running).collect()
}

/// A line's rate, or a box's density and speed: each a unit, and a value for each tick.
pub fn gauge_series(
    gauge: Gauge,
    readings: &[Reading],
    settings: &Settings,
) -> Vec<(&'static str, Vec<f64>)> {
    if let Gauge::Line(_) = gauge {
        let (totals, window) = (crossings(readings), RATE_MS.div_ceil(settings.tick_ms()) as usize);
        let seconds = window as f64 * settings.exact_tick_ms() / 1000.0;
        let rate = |tick: usize| (totals[tick] - totals[tick.saturating_sub(window)]) / seconds;
        return vec![("agents/s", (0..readings.len()).map(rate).collect())];
    }
    let (area, metres) = (extent(gauge, settings).0, settings.get(Number::CellMetres));
    vec![
        ("agents/m²", readings.iter().map(|reading| f64::from(reading.agents) / area).collect()),
        (
            "m/s",
            readings.iter().map(|reading| reading.speed.map_or(0.0, f64::from) * metres).collect(),
        ),
    ]
}

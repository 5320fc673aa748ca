//! An overlay with the time that each phase takes.

use std::time::Duration;

use egui::{Align2, Rect, Ui};

use crate::describe;
use crate::panels::PanelContext;
use crate::panels::screen::{card, float};
use crate::panels::widgets::{fact_table, section};

/// The weight of the latest frame in the averages.
const WEIGHT: f32 = 0.15;

/// What the UI thread has lately spent on a frame.
#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    pub scene: Duration,
    pub drawing: Duration,
    pub whole: Duration,
}

pub fn blend(average: &mut Duration, latest: Duration) {
    *average = average.mul_f32(1.0 - WEIGHT) + latest.mul_f32(WEIGHT);
}

pub fn show(ui: &Ui, view: Rect, frame: FrameTimes, cx: &PanelContext) {
    let (run, times) = (cx.bench.findings().times, |rows: &[(&'static str, Duration)]| {
        rows.iter().map(|&(name, time)| (name, describe::duration(time))).collect::<Vec<_>>()
    });
    let a_tick = |time: Duration| time / run.ticks.max(1);
    float(ui, "timings", view.with_min_y(view.top() + 40.0), Align2::RIGHT_TOP)
        .interactable(false)
        .show(ui.ctx(), |ui| {
            card(cx).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                section(ui, "A tick");
                let phases = [
                    ("Model", run.model),
                    ("Frame", run.frames),
                    ("Diagnosis", run.diagnosis),
                    ("Keyframes", run.keyframes),
                ];
                fact_table(
                    ui,
                    "tick times",
                    times(&phases.map(|(name, time)| (name, a_tick(time)))),
                );
                section(ui, "The run");
                let memory = (
                    "Keyframes",
                    format!("{}, every {}", describe::bytes(run.keyframe_bytes), run.spacing),
                );
                fact_table(
                    ui,
                    "run times",
                    times(&[("Fields", run.fields), ("Latest seek", cx.bench.seek_time())])
                        .into_iter()
                        .chain([memory]),
                );
                section(ui, "A frame");
                let panels = frame.whole.saturating_sub(frame.scene + frame.drawing);
                fact_table(
                    ui,
                    "frame times",
                    times(&[
                        ("Scene", frame.scene),
                        ("To the GPU", frame.drawing),
                        ("Panels", panels),
                    ]),
                );
            });
        });
}

//! Measuring lines and boxes.

use glam::Vec2;
use jamscope_engine::maze::Gauge;

use crate::describe;
use crate::render::{Camera, Mark, SceneItem};
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::{Emphasis, Label, Subject, narrow};

pub const PASS: Pass = Pass::new(SceneBand::Findings, Redraw::AtEdits, Draw::Whole(draw));

fn draw(subject: &Subject) -> Option<SceneItem> {
    let colour = subject.palette().normal;
    let marks = subject.maze.annotations().gauges().iter().flat_map(|gauge| {
        let [from, to] = gauge.corners().map(narrow);
        if let Gauge::Line(_) = gauge {
            let (tail, forwards) = (from.lerp(to, 0.15), (from - to).perp().normalize());
            [
                Mark::line(from, to, 0.1, colour).at_least(1.0),
                Mark::arrow(tail, tail + forwards, 0.1, colour),
            ]
        } else {
            [
                Mark::filled_box(from, to, colour.gamma_multiply(0.1)),
                Mark::frame(from, to, 0.08, colour).at_least(0.8),
            ]
        }
    });
    Some(marks.collect())
}

pub fn labels(subject: &Subject, camera: Camera) -> impl Iterator<Item = Label> {
    subject.maze.annotations().gauges().iter().enumerate().map(move |(index, &gauge)| {
        let [from, to] = gauge.corners().map(narrow);
        let foot = Vec2::new(from.x.midpoint(to.x), from.y.max(to.y));
        Label {
            text: describe::gauge(index, gauge),
            at: subject.to_viewport(camera, foot),
            clearance: 4.0,
            emphasis: Emphasis::Map,
            opacity: 1.0,
        }
    })
}

//! Where agents have been sent, and the way that they are to face there.

use glam::Vec2;
use jamscope_engine::maze::Target;

use crate::render::{Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::{Subject, narrow};

pub const PASS: Pass = Pass::new(SceneBand::Findings, Redraw::EveryTick, Draw::Whole(draw));

fn draw(subject: &Subject) -> Option<SceneItem> {
    let colour = subject.palette().exits[1];
    let marks = |target: Target| {
        let at = narrow(target.at);
        let arrow = |heading: f64| {
            Mark::arrow(at, at + Vec2::from_angle(heading as f32) * 1.1, 0.08, colour)
        };
        target
            .heading
            .map(arrow)
            .into_iter()
            .chain([Mark::glyph(Glyph::Ring, at, 0.42, colour).at_least(4.0)])
    };
    let targets = subject.navmesh()?.paths().iter().flatten().filter_map(|own| own.target);
    Some(targets.flat_map(marks).collect())
}

use glam::Vec2;
use jamscope_engine::maze::Model;

use crate::render::{Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::subject::corner;
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch, maze_area};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Wall normals",
    help: "The way that each wall pushes an agent that comes nearer than its radius.",
    legend,
    shown_for: ShownFor::Models(&[Model::Horde]),
    key: egui::Key::Num6,
    passes: &[Pass::new(SceneBand::UnderAgents, Redraw::AtEdits, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

/// The least room that an arrow needs, in points.
const SPACING: f32 = 9.0;

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (walls, colour) = (subject.horde()?.wall_field(), subject.palette().normal);
    // Close up there are four arrows to a cell, and from afar one to a block of cells.
    let stride = window.stride(SPACING);
    let splits = if window.zoom >= 2.0 * SPACING { 2 } else { 1 };
    let spacing = stride as f32 / splits as f32;
    let offsets = (0..splits * splits)
        .map(move |index| Vec2::new((index % splits) as f32, (index / splits) as f32));

    let arrow = |middle: Vec2| {
        let distance = walls.distance(middle);
        let normal = walls.normal(middle).filter(|_| distance > 0.0)?;
        let reach = normal * 0.4 * spacing;
        (distance < spacing.max(1.0))
            .then(|| Mark::arrow(middle - reach, middle + reach, 0.09 * spacing, colour))
    };
    let points = (window.blocks(maze_area(&subject.maze), stride)).flat_map(|block| {
        offsets.clone().map(move |offset| corner(block) + (offset + 0.5) * spacing)
    });
    Some(points.filter_map(arrow).collect())
}

fn legend(subject: &Subject) -> Legend {
    Legend::Keys(vec![Key::new(
        Swatch::Arrow,
        subject.palette().normal,
        "Away from the nearest wall",
    )])
}

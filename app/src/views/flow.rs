use egui::Color32;
use glam::{IVec2, Vec2};
use jamscope_engine::grid::Cell;

use super::{
    Key, Legend, Subject, Swatch,
    builder::{Draw, Pass, Source},
    layer::LayerSpec,
    window::Window,
};
use crate::render::{Item, Mark};

pub(super) const LAYER: LayerSpec = LayerSpec {
    title: "Flow arrows",
    help: "The way to the nearest exit. From afar, one arrow stands for several cells.",
    legend,
    pass: Pass { source: Source::Map, draw: Draw::Within(draw) },
};

/// The least room that an arrow needs, in points.
const SPACING: f32 = 11.0;

fn colour(subject: &Subject) -> Color32 {
    subject.palette().ink.gamma_multiply(0.45)
}

fn draw(subject: &Subject, window: &Window) -> Option<Item> {
    let field = subject.distances()?;
    let stride = window.stride(SPACING);
    let arrow = |block: Cell| {
        let start = Cell::new(block.x + stride / 2, block.y + stride / 2);
        // An arrow for several cells points to where the flow leads in as many steps.
        let walk =
            std::iter::successors(Some(start), |&cell| Some(cell.neighbour(field.downhill(cell)?)));
        let end = walk.take(stride as usize + 1).last()?;
        let heading = IVec2::new(end.x - start.x, end.y - start.y).as_vec2().try_normalize()?;
        let (middle, reach) = (Vec2::from(start.centre()), heading * 0.3 * stride as f32);
        Some(Mark::arrow(middle - reach, middle + reach, 0.07 * stride as f32, colour(subject)))
    };
    Some(window.blocks(subject.maze.size(), stride).filter_map(arrow).collect())
}

fn legend(subject: &Subject) -> Legend {
    let label = format!("Towards an exit{}", subject.of_group());
    Legend::Keys(vec![Key::new(Swatch::Arrow, colour(subject), label)])
}

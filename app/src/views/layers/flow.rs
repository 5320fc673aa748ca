use egui::Color32;
use glam::{IVec2, Vec2};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::Model;

use crate::render::{Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch, maze_area};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Flow arrows",
    help: "The way that agents head from each cell at this tick. From afar, one arrow stands for \
           several cells.",
    legend,
    shown_for: ShownFor::Models(&[Model::Grid, Model::Horde, Model::Navmesh]),
    key: egui::Key::Num3,
    passes: &[Pass::new(SceneBand::UnderAgents, Redraw::AtNewField, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

/// The least room that an arrow needs, in points.
const SPACING: f32 = 11.0;

fn colour(subject: &Subject) -> Color32 {
    subject.palette().ink.gamma_multiply(0.45)
}

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let stride = window.stride(SPACING);
    let arrow = |block: Cell| {
        let start = Cell::new(block.x + stride / 2, block.y + stride / 2);
        let (middle, reach) =
            (start.centre(), heading(subject, start, stride)? * 0.3 * stride as f32);
        Some(Mark::arrow(middle - reach, middle + reach, 0.07 * stride as f32, colour(subject)))
    };
    Some(window.blocks(maze_area(&subject.maze), stride).filter_map(arrow).collect())
}

fn heading(subject: &Subject, start: Cell, stride: i32) -> Option<Vec2> {
    if let Some(field) = subject.travel_field() {
        return field.heading(start.centre());
    }
    if let Some(flow) = subject.flow() {
        return flow.heading(start.centre());
    }
    // On the grid, an arrow for several cells points to where as many steps lead.
    let field = subject.distances()?;
    let walk =
        std::iter::successors(Some(start), |&cell| Some(cell.neighbour(field.downhill(cell)?)));
    let end = walk.take(stride as usize + 1).last()?;
    IVec2::new(end.x - start.x, end.y - start.y).as_vec2().try_normalize()
}

fn legend(subject: &Subject) -> Legend {
    let label = match (subject.travel_field(), subject.navmesh()) {
        (Some(_), _) => format!("Quickest way out{}", subject.of_group()),
        (None, Some(_)) => "None with this steering".into(),
        (None, None) => format!("Towards an exit{}", subject.of_group()),
    };
    Legend::Keys(vec![Key::new(Swatch::Arrow, colour(subject), label)])
}

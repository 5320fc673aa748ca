use egui::Color32;
use glam::Vec2;
use jamscope_engine::maze::Model;

use crate::describe;
use crate::render::{Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Legend, Subject, Swatch, maze_area};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Spawn margin",
    help: "The open ground round the map. Its width is in Setup.",
    legend,
    shown_for: ShownFor::Models(&[Model::Horde, Model::Navmesh]),
    key: egui::Key::M,
    starts_on: true,
    passes: &[Pass::new(SceneBand::Backdrop, Redraw::AtEdits, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

fn colour(subject: &Subject) -> Color32 {
    subject.palette().floor.lerp_to_gamma(subject.palette().spawner, 0.12)
}

/// It lies under the floor, which covers all of it but the rim.
fn draw(subject: &Subject) -> Option<SceneItem> {
    let area = maze_area(&subject.maze);
    (area.min != Vec2::ZERO)
        .then(|| SceneItem::from_iter([Mark::filled_box(area.min, area.max, colour(subject))]))
}

fn legend(subject: &Subject) -> Legend {
    let label = match subject.maze.spawn_margin() {
        0 => "None: the edge is a wall".to_owned(),
        cells => format!("{} wide", describe::count(cells, "cell")),
    };
    Legend::one(Swatch::Cell, colour(subject), label)
}

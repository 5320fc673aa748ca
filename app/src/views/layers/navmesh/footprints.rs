use jamscope_engine::maze::Model;

use crate::describe;
use crate::render::SceneItem;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::map::obstacles::{kind_colour, outline};
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Footprints",
    help: "The outline of each polygon obstacle, by its kind, before it is inflated.",
    legend,
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::P,
    passes: &[Pass::new(SceneBand::Landmarks, Redraw::AtEdits, Draw::Whole(footprints))],
    ..LayerSpec::PLAIN
};

fn footprints(subject: &Subject) -> Option<SceneItem> {
    let obstacles = subject.maze.obstacles_at(subject.tick());
    let lines = obstacles.iter().flat_map(|obstacle| {
        outline(obstacle, 0.08, kind_colour(obstacle.kind, subject.palette()))
    });
    Some(lines.map(|line| line.at_least(1.0)).collect())
}

fn legend(subject: &Subject) -> Legend {
    let keys = describe::OBSTACLE_KINDS.map(|(kind, name)| {
        Key::new(Swatch::Frame, kind_colour(kind, subject.palette()), describe::capitalised(name))
    });
    let passable =
        Key::new(Swatch::Frame, subject.palette().weak_text.gamma_multiply(0.5), "Faint: passable");
    Legend::Keys(keys.into_iter().chain([passable]).collect())
}

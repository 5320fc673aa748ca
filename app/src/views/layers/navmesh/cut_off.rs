use egui::Color32;
use jamscope_engine::fields::DistanceField;
use jamscope_engine::maze::Model;

use crate::render::SceneItem;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Cut off by the radius",
    help: "Cells from which a grid agent gets out, and one of this radius does not.",
    legend: |subject| {
        Legend::one(
            Swatch::Cell,
            colour(subject),
            format!("No wide enough way out{}", subject.of_group()),
        )
    },
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::X,
    starts_on: true,
    passes: &[Pass::new(SceneBand::Floor, Redraw::AtEdits, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

fn colour(subject: &Subject) -> Color32 {
    subject.palette().unreachable.gamma_multiply(0.3)
}

fn draw(subject: &Subject) -> Option<SceneItem> {
    let (view, group, colour) = (subject.navmesh()?.clone(), subject.look.group, colour(subject));
    let on_grid = DistanceField::of(&subject.maze, group, subject.tick()).ok()?;
    Some(subject.field(move |cell| {
        let is_cut_off = on_grid.get(cell).is_some()
            && !view.leads_out(group, cell.centre().to_array().map(f64::from));
        if is_cut_off { colour } else { Color32::TRANSPARENT }
    }))
}

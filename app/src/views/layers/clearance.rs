use std::sync::Arc;

use egui::Color32;
use glam::Vec2;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::Model;

use crate::describe;
use crate::render::{Field, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Key, Legend, Subject, Swatch, maze_area};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Clearance",
    help: "Where the centre of an agent of the chosen group can be. The colour breaks at a gap that is \
           too narrow.",
    legend,
    shown_for: ShownFor::Models(&[Model::Horde, Model::Navmesh]),
    key: egui::Key::W,
    is_shifted: true,
    passes: &[Pass::new(SceneBand::Fields, Redraw::AtEdits, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

/// A gap that only just fits must still show.
const TEXELS_PER_CELL: f32 = 9.0;

/// The colours of a place that leads out, and of one that does not.
fn colours(subject: &Subject) -> [Color32; 2] {
    [subject.palette().moving, subject.palette().unreachable]
        .map(|colour| colour.gamma_multiply(0.35))
}

fn radius(subject: &Subject) -> Option<f64> {
    Some(subject.maze.radius_of(subject.maze.group(subject.look.group).ok()?))
}

fn draw(subject: &Subject) -> Option<SceneItem> {
    let group = subject.look.group;
    if let Some((view, mesh)) = subject.navmesh().cloned().zip(subject.mesh().cloned()) {
        return Some(paint(subject, move |point| {
            let point = point.as_dvec2().into();
            mesh.locate(point).map(|_| view.leads_out(group, point))
        }));
    }
    let (walls, radius) = (Arc::clone(subject.horde()?.wall_field()), radius(subject)? as f32);
    let (flow, travel) = (Arc::clone(subject.flow()?), subject.travel_field().cloned());
    Some(paint(subject, move |point| {
        let leads_out = || match &travel {
            Some(field) => field.cost(point).is_some(),
            None => flow.get(Cell::containing(point)).is_some(),
        };
        (walls.distance(point) >= radius.max(f32::MIN_POSITIVE)).then(leads_out)
    }))
}

/// `leads_out` has no answer where the body does not fit.
fn paint(
    subject: &Subject,
    leads_out: impl Fn(Vec2) -> Option<bool> + Send + Sync + 'static,
) -> SceneItem {
    let ([open, cut_off], area) = (colours(subject), maze_area(&subject.maze));
    let field =
        Field::new((area.size() * TEXELS_PER_CELL).as_uvec2(), move |texel| {
            match leads_out(area.min + (texel.as_vec2() + 0.5) / TEXELS_PER_CELL) {
                Some(true) => open,
                Some(false) => cut_off,
                None => Color32::TRANSPARENT,
            }
        });
    field.placed(area.min, TEXELS_PER_CELL.recip()).into()
}

fn legend(subject: &Subject) -> Legend {
    let [open, cut_off] = colours(subject);
    let width = describe::cells(2.0 * radius(subject).unwrap_or_default() as f32);
    Legend::Keys(vec![
        Key::new(Swatch::Cell, open, format!("Fits one, {width} wide")),
        Key::new(Swatch::Cell, cut_off, "Fits, with no way out"),
    ])
}

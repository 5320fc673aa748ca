use jamscope_engine::maze::{Model, Number};

use crate::render::SceneItem;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Legend, Ramp, Subject};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Congestion",
    help: "How many agents would cross each cell within their lookahead. The planner breaks ties \
           with it.",
    legend,
    shown_for: ShownFor::Models(&[Model::Grid]),
    key: egui::Key::Num4,
    starts_on: true,
    is_heatmap: true,
    passes: &[Pass::new(SceneBand::Crowding, Redraw::EveryTick, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

/// The top of the scale is three full lanes converging. A scale that followed the peak would
/// flicker from tick to tick.
fn top(subject: &Subject) -> u32 {
    (3 * subject.maze.settings().get(Number::Lookahead) as u32).max(2)
}

fn draw(subject: &Subject) -> Option<SceneItem> {
    let grid = subject.grid()?.clone();
    let (ramp, top) = (Ramp::congestion(subject.look.theme), top(subject));
    Some(subject.field(move |cell| ramp.for_count(grid.congestion(cell).into(), top)))
}

fn legend(subject: &Subject) -> Legend {
    Legend::Scale {
        ramp: Ramp::congestion(subject.look.theme),
        low: "1".into(),
        high: format!("{}+", top(subject)),
        unit: "agents heading here".into(),
    }
}

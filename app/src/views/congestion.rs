use jamscope_engine::maze::Number;

use super::{
    Legend, Ramp, Subject,
    builder::{Draw, Pass, Source},
    layer::LayerSpec,
};
use crate::render::Item;

pub(super) const LAYER: LayerSpec = LayerSpec {
    title: "Congestion",
    help: "How many agents would cross each cell within their lookahead. The planner breaks ties \
           with it.",
    legend,
    pass: Pass { source: Source::Moment, draw: Draw::Whole(draw) },
};

/// Three full lanes converging. A scale that followed the peak would flicker from tick to tick.
fn top(subject: &Subject) -> u32 {
    (3 * subject.maze.settings().get(Number::Lookahead) as u32).max(2)
}

fn draw(subject: &Subject) -> Option<Item> {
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

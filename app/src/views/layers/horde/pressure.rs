use std::collections::HashMap;

use egui::Color32;
use glam::IVec2;
use jamscope_engine::maze::Model;

use crate::render::SceneItem;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Legend, Ramp, Subject};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Pressure",
    help: "How tightly the most crowded agent in each cell is surrounded: 0 alone, 1 touched on all sides, and \
           more when squeezed.",
    legend,
    shown_for: ShownFor::Models(&[Model::Horde]),
    key: egui::Key::Num4,
    starts_on: true,
    is_heatmap: true,
    passes: &[Pass::new(SceneBand::Crowding, Redraw::EveryTick, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

const TOP: f32 = 1.0;
const BLOCK: i32 = 32;

fn draw(subject: &Subject) -> Option<SceneItem> {
    // Only blocks with someone in them take memory, however large the maze.
    let locate = |at: IVec2| {
        (at.div_euclid(IVec2::splat(BLOCK)), at.rem_euclid(IVec2::splat(BLOCK)).as_usizevec2())
    };
    let mut blocks: HashMap<IVec2, [[f32; BLOCK as usize]; BLOCK as usize]> = HashMap::new();
    for (agent, &pressure) in subject.agents().iter().zip(subject.horde()?.pressures()) {
        let (block, within) = locate(IVec2::new(agent.cell().x, agent.cell().y));
        let worst = &mut blocks.entry(block).or_default()[within.y][within.x];
        *worst = worst.max(pressure);
    }
    let ramp = Ramp::congestion(subject.look.theme);
    Some(subject.field(move |cell| {
        let (block, within) = locate(IVec2::new(cell.x, cell.y));
        let pressure = blocks.get(&block).map_or(0.0, |block| block[within.y][within.x]);
        if pressure > 0.0 { ramp.at(pressure / TOP) } else { Color32::TRANSPARENT }
    }))
}

fn legend(subject: &Subject) -> Legend {
    Legend::Scale {
        ramp: Ramp::congestion(subject.look.theme),
        low: "0".into(),
        high: format!("{TOP}+"),
        unit: "of a packed crowd".into(),
    }
}

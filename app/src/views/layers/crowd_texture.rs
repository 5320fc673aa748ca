//! From afar a large crowd is one texture, which costs far less than a quad for each agent.

use glam::IVec2;
use jamscope_engine::sim::Status;

use super::agents::status_colour;
use crate::render::{Field, SceneItem};
use crate::views::Subject;
use crate::views::window::Window;

/// A texel's side on screen is from this many points, to half an octave more.
const SIDE: f32 = 1.5;
const SMALLEST_CROWD: usize = 5_000;
/// Where agents share a texel, the one whose status comes last here stands for them.
const URGENCY: [Status; 9] = [
    Status::Leaving,
    Status::Moving,
    Status::Parked,
    Status::Detouring,
    Status::Frozen,
    Status::Stalled,
    Status::Oscillating,
    Status::Circling,
    Status::Unreachable,
];

/// `None` if agents are few, large enough to have a shape, or on a level with height.
pub fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let agents = subject.agents();
    if agents.len() < SMALLEST_CROWD
        || subject.stack().is_some()
        || agents[0].radius * window.zoom > SIDE * 0.6
    {
        return None;
    }
    let (per_cell, origin) = (window.zoom / SIDE, window.area.min);
    let size = (window.area.size() * per_cell).ceil().as_uvec2();
    let mut ranks = [0; URGENCY.len()];
    (1..).zip(URGENCY).for_each(|(rank, status)| ranks[status as usize] = rank);

    let mut texels = vec![0u8; size.element_product() as usize];
    for agent in agents {
        let at = ((agent.position - origin) * per_cell).as_ivec2().as_uvec2();
        if at.cmplt(size).all() {
            let texel = &mut texels[(at.y * size.x + at.x) as usize];
            *texel = ranks.get(agent.status as usize).map_or(1, |&rank| rank.max(*texel));
        }
    }
    let mut colours = [egui::Color32::TRANSPARENT; URGENCY.len() + 1];
    colours[1..].copy_from_slice(&URGENCY.map(|status| status_colour(status, subject.palette())));
    let colour =
        move |at: IVec2| colours[usize::from(texels[(at.y * size.x as i32 + at.x) as usize])];
    Some(Field::new(size, colour).placed(origin, per_cell.recip()).into())
}

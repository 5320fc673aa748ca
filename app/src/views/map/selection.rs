//! The rings round the selected agent and the one in its way.

use jamscope_engine::sim::AgentView;

use crate::render::{Glyph, Mark, SceneItem};
use crate::views::Subject;
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::layers::agents;

pub const PASS: Pass = Pass::new(SceneBand::Selection, Redraw::EveryTick, Draw::Whole(draw));

fn draw(subject: &Subject) -> Option<SceneItem> {
    let (frame, palette) = (&subject.moment.as_ref()?.frame, subject.palette());
    let ring = |agent: &AgentView, scale: f32, colour| {
        Mark::glyph(Glyph::Ring, agent.position, agent.radius * scale, colour)
            .gliding_to(agent.next)
            .raised([agents::rise(agent, subject); 2])
            .at_least(4.5 * scale)
    };
    let selected = subject.selected_agent()?;
    let blocker = selected.blocker.and_then(|id| frame.agent(id));
    let blocker_ring = blocker.map(|blocker| ring(blocker, 1.25, palette.search));
    Some(blocker_ring.into_iter().chain([ring(selected, 1.55, palette.ink)]).collect())
}

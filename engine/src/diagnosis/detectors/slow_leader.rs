use glam::Vec2;

use super::{ByAgent, Cost, Evidence, Signs, Symptom};
use crate::diagnosis::agent_history::scale_of;

/// An agent must trail the same one for this long, and for this many bodies or cells.
const WINDOWS: u32 = 2;
const DISTANCE: f32 = 4.0;

/// A leader has nobody in its own way, and keeps moving.
pub fn detect(evidence: &Evidence, signs: &mut ByAgent<Signs>) -> Vec<Symptom> {
    let (tick, mut leaders) = (evidence.frame.tick, Vec::new());
    for (_, agent) in evidence.troubled() {
        let is_leading = |&index: &usize| {
            let leader = &evidence.frame.agents[index];
            evidence.holder_of(leader).is_none()
                && tick - evidence.histories[leader.id].stand.1 <= WINDOWS * evidence.window
        };
        let leader = evidence.holder_of(agent).filter(is_leading);
        let (following, here) = (&mut signs[agent.id].following, Vec2::from(agent.position));
        let Some(index) = leader else {
            *following = None;
            continue;
        };
        let id = evidence.frame.agents[index].id;
        let same = following.filter(|(leader, ..)| *leader == id);
        let (_, since, from) = *following.insert(same.unwrap_or((id, tick, here)));
        if tick - since >= WINDOWS * evidence.window
            && from.distance(here) >= DISTANCE * scale_of(agent)
        {
            leaders.push(index);
        }
    }
    leaders.into_iter().map(|index| Symptom::of(index, evidence, Cost::Nothing)).collect()
}

use super::{ByAgent, Signs, Situation, Symptom, SymptomCost};
use crate::diagnosis::agent_history::scale_of;

/// An agent must trail the same one for this long, and for this many bodies or cells.
const WINDOWS: u32 = 2;
const DISTANCE: f32 = 4.0;

/// A leader has nobody in its own way, and keeps moving.
pub fn detect(situation: &Situation, signs: &mut ByAgent<Signs>) -> Vec<Symptom> {
    let (tick, mut leaders) = (situation.frame.tick, Vec::new());
    for (_, agent) in situation.troubled() {
        let is_leading = |&index: &usize| {
            let leader = &situation.frame.agents[index];
            situation.holder_of(leader).is_none()
                && tick - situation.histories[leader.id].stand.1 <= WINDOWS * situation.window
        };
        let leader = situation.holder_of(agent).filter(is_leading);
        let (following, here) = (&mut signs[agent.id].following, agent.position);
        let Some(index) = leader else {
            *following = None;
            continue;
        };
        let id = situation.frame.agents[index].id;
        let same = following.filter(|(leader, ..)| *leader == id);
        let (_, since, from) = *following.insert(same.unwrap_or((id, tick, here)));
        if tick - since >= WINDOWS * situation.window
            && situation.maze.sheets().distance_squared(from, here).sqrt()
                >= DISTANCE * scale_of(agent)
        {
            leaders.push(index);
        }
    }
    leaders.into_iter().map(|index| Symptom::of(index, situation, SymptomCost::Nothing)).collect()
}

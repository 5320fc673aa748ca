use super::{ByAgent, Signs, Situation, Symptom, SymptomCost};
use crate::sim::{AgentView, Status};

/// A body that others jostle is only queuing. On the grid nobody is pushed, so each step counts.
pub fn detect(situation: &Situation, signs: &mut ByAgent<Signs>) -> Vec<Symptom> {
    let oscillates = |agent: &AgentView| {
        let is_unsteady = agent.status == Status::Oscillating
            || signs[agent.id].reversals.is_oscillating(situation.frame.tick, situation.window);
        is_unsteady && (situation.is_on_grid() || situation.holder_of(agent).is_none())
    };
    let oscillating = situation.troubled().filter(|(_, agent)| oscillates(agent));
    oscillating.map(|(index, _)| Symptom::of(index, situation, SymptomCost::Waiting)).collect()
}

use super::{ByAgent, Cost, Evidence, Signs, Symptom};
use crate::sim::{AgentView, Status};

/// A body that others jostle is only queuing. On the grid nobody is pushed, so each step counts.
pub fn detect(evidence: &Evidence, signs: &mut ByAgent<Signs>) -> Vec<Symptom> {
    let oscillates = |agent: &AgentView| {
        let is_unsteady = agent.status == Status::Oscillating
            || signs[agent.id].reversals.is_oscillating(evidence.frame.tick, evidence.window);
        is_unsteady && (evidence.is_on_grid() || evidence.holder_of(agent).is_none())
    };
    let oscillating = evidence.troubled().filter(|(_, agent)| oscillates(agent));
    oscillating.map(|(index, _)| Symptom::of(index, evidence, Cost::Waiting)).collect()
}

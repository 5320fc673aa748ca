use super::{ByAgent, Signs, Situation, Symptom, SymptomCost};
use crate::sim::Status;

/// No model turns slowly enough to circle, so only a recording has agents that do.
pub fn detect(situation: &Situation, _: &mut ByAgent<Signs>) -> Vec<Symptom> {
    let circling = situation.troubled().filter(|(_, agent)| agent.status == Status::Circling);
    circling.map(|(index, _)| Symptom::of(index, situation, SymptomCost::Waiting)).collect()
}

use super::{ByAgent, Cost, Evidence, Signs, Symptom};
use crate::sim::Status;

/// No model turns slowly enough to circle, so only a recording has agents that do.
pub fn detect(evidence: &Evidence, _: &mut ByAgent<Signs>) -> Vec<Symptom> {
    let circling = evidence.troubled().filter(|(_, agent)| agent.status == Status::Circling);
    circling.map(|(index, _)| Symptom::of(index, evidence, Cost::Waiting)).collect()
}

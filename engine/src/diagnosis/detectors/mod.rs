//! The kinds of jam that one agent is the cause of, whoever waits on it: a file for each.

mod orbit;
mod oscillation;
mod overlap;
mod slow_leader;
mod stuck;

use super::JamKind;
use super::agent_history::Signs;
use super::by_agent::ByAgent;
use super::episode::Suspect;
use super::situation::Situation;
use crate::jam_kind::with_jam_kinds;

/// An agent that shows a kind of jam.
pub(super) struct Symptom {
    /// Where the agent is in the frame.
    pub index: usize,
    pub suspect: Suspect,
    pub cost: SymptomCost,
}

/// What a symptom costs the agent that shows it.
#[derive(Clone, Copy)]
pub(super) enum SymptomCost {
    /// What it loses by waiting.
    Waiting,
    /// Each tick of the last so many, however fast it goes.
    Ticks(u32),
    /// Nothing: it is those behind it who lose.
    Nothing,
}

type Detector = fn(&Situation, &mut ByAgent<Signs>) -> Vec<Symptom>;

macro_rules! define_detectors {
    ($($(#[$doc:meta])* $kind:ident { $($field:tt)* } $(=> $detector:ident)?;)*) => {
        pub(super) const DETECTORS: &[(JamKind, Detector)] = &[$($((JamKind::$kind, $detector::detect),)?)*];
    };
}
with_jam_kinds!(define_detectors);

impl Symptom {
    fn of(index: usize, situation: &Situation, cost: SymptomCost) -> Self {
        let agent = &situation.frame.agents[index];
        Self { index, suspect: Suspect::agent(agent.cell(), agent.id), cost }
    }
}

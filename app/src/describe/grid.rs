use jamscope_engine::models::grid::{Candidate, GridExplanation, Rule, Verdict};

use super::{FROZEN, LEAVING, UNREACHABLE, capitalised, count, or_dash};

pub fn rule(rule: Rule) -> String {
    if rule == Rule::Stall { "Wait".into() } else { capitalised(&rule.name().replace('_', " ")) }
}

pub(super) fn decision(explanation: &GridExplanation) -> String {
    let chosen = explanation.candidates.iter().find(|candidate| candidate.chosen);
    let side = chosen.map_or("", |candidate| candidate.direction.name());
    let blocked = (explanation.blocker)
        .map_or(String::new(), |blocker| format!("Held up by agent {blocker}. "));
    let steps = count(explanation.path.len() as u64, "step");
    let goal = or_dash(explanation.path.last());
    match explanation.rule {
        Rule::Progress => format!("It steps {side}, to the best free cell that is nearer an exit."),
        Rule::SideStep => {
            format!("{blocked}It steps {side}, to a cell as far from an exit but less congested.")
        }
        Rule::Follow => {
            let leader = or_dash(chosen.and_then(|candidate| candidate.verdict.holder()));
            format!("It follows agent {leader} {side}, into the cell that it is leaving.")
        }
        Rule::Detour if explanation.detour_tree.is_empty() => {
            format!("It keeps to its detour and steps {side}: {steps} to go to {goal}.")
        }
        Rule::Detour => {
            format!("{blocked}It found a detour of {steps} to {goal} and steps {side}.")
        }
        Rule::BackOff => {
            format!("{blocked}No nearer cell is in reach, so it backs off {side}, towards {goal}.")
        }
        Rule::Swap => {
            let other = or_dash(explanation.blocker);
            format!("It changes places with agent {other}, and steps {side}.")
        }
        Rule::Stall => format!("{blocked}{}", stall_reason(explanation)),
        Rule::NotReady => "It is between steps: at its speed a step takes several ticks.".into(),
        Rule::Unreachable => UNREACHABLE.into(),
        Rule::Frozen => FROZEN.into(),
        Rule::Exit => LEAVING.into(),
        Rule::AtGoal => "It stands on its goal.".into(),
        Rule::Barricaded => "Its field leads through a barricade, which stops it.".into(),
    }
}

fn stall_reason(explanation: &GridExplanation) -> String {
    let searched = explanation.detour_tree.len().saturating_sub(1) as u64;
    match explanation.search_depth {
        0 => "It waits, since the detour radius is 0.".into(),
        _ if searched == 0 => "It is boxed in, so it waits.".into(),
        1 if explanation.stalled_for == 0 => {
            "It waits a tick before it searches further than one step.".into()
        }
        depth => format!(
            "It waits: it can reach {} within {}, but none nearer an exit.",
            count(searched, "free cell"),
            count(depth, "step"),
        ),
    }
}

/// Why a neighbour was taken or passed over. A holder's id belongs after it.
pub fn verdict(candidate: &Candidate, explanation: &GridExplanation) -> &'static str {
    let keeps_to_detour = explanation.rule == Rule::Detour;
    match candidate.verdict {
        Verdict::Vacating(_) if candidate.chosen => "Chosen, after",
        _ if candidate.chosen => "Chosen",
        Verdict::Wall => "Wall",
        Verdict::Occupied(_) => "Occupied by",
        Verdict::Vacating(_) => "Being left by",
        Verdict::Reserved(_) => "Reserved by",
        Verdict::Uphill => "Farther from exit",
        Verdict::NoLessCongested => "No less congested",
        Verdict::JustLeft => "Just came from it",
        _ if keeps_to_detour => "Off its detour",
        _ => "Outranked",
    }
}

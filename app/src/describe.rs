//! The engine's findings in words, the same in the window and on the command line.

use glam::Vec2;
use jamscope_engine::{
    crowd::{Candidate, GridExplanation, Rule, Verdict},
    diagnosis::{Jam, JamKind},
    horde::{HordeExplanation, Stage},
    maze::{Model, Settings},
    run::Explanation,
    sim::Status,
};

/// A whole number with its thousands set apart.
pub fn thousands(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// A number and its noun: "1 agent", "1,200 agents".
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// A number with at most two decimals and no trailing zeros.
pub fn decimal(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// A component of a move, in cells.
pub fn signed(length: f32) -> String {
    if length.abs() < 0.0005 { "0".into() } else { format!("{length:+.3}") }
}

pub fn percent(share: f32) -> String {
    format!("{}%", (share * 100.0).round() + 0.0)
}

/// A name cut to fit in a legend or a narrow row.
pub fn short(name: &str) -> String {
    const LONGEST: usize = 12;
    if name.chars().count() <= LONGEST {
        name.to_owned()
    } else {
        name.chars().take(LONGEST - 1).chain(['…']).collect()
    }
}

pub fn seconds(ticks: u32, tick_ms: u32) -> String {
    format!("{} s", decimal(f64::from(ticks) * f64::from(tick_ms) / 1000.0))
}

pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("–".into(), |value| value.to_string())
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

pub fn model(settings: &Settings) -> String {
    match settings.model {
        Model::Grid => format!("grid, {} planner", settings.planner.name()),
        model => model.name().to_owned(),
    }
}

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Detouring => "Detouring",
        Status::Stalled => "Stalled",
        Status::Unreachable => "Unreachable",
        Status::Frozen => "Frozen",
        Status::Leaving => "Leaving",
        _ => "Moving",
    }
}

pub fn rule(rule: Rule) -> String {
    capitalised(&rule.name().replace('_', " "))
}

pub fn stage(stage: Stage) -> String {
    match stage {
        Stage::BackPressure => "Back-pressure".into(),
        stage => capitalised(&stage.name().replace('_', " ")),
    }
}

/// Why the agent does what it does, in a sentence or two.
pub fn explanation(explanation: &Explanation) -> String {
    explanation.grid().map(decision).or_else(|| explanation.horde().map(motion)).unwrap_or_default()
}

fn motion(explanation: &HordeExplanation) -> String {
    match explanation.status {
        Status::Unreachable => return UNREACHABLE.into(),
        Status::Frozen => return FROZEN.into(),
        Status::Leaving => return LEAVING.into(),
        _ => {}
    }
    let pace = format!("It makes {} of its free speed", percent(explanation.progress));
    let length = |shift: [f32; 2]| Vec2::from(shift).length();
    let hindrances = explanation.stages.iter().filter(|(stage, _)| *stage != Stage::Flow);
    let strongest = hindrances.max_by(|a, b| length(a.1).total_cmp(&length(b.1)));
    match strongest.filter(|(_, shift)| length(*shift) > 0.02 * explanation.free_step) {
        None => "It follows the flow at its free speed, and nothing pushes it.".into(),
        Some((Stage::BackPressure, _)) => {
            format!("{pace}: it keeps its distance from agent {}.", or_dash(explanation.leader))
        }
        Some((Stage::Passing, _)) => {
            format!("{pace}: it swerves round agent {}.", or_dash(explanation.passes))
        }
        Some(&(other, _)) => {
            format!("{pace}. After the flow, {} moves it most.", stage(other).to_lowercase())
        }
    }
}

const UNREACHABLE: &str = "No exit of its group can be reached from here.";
const FROZEN: &str = "It is frozen, and never moves.";
const LEAVING: &str = "It has reached an exit, and leaves.";

fn decision(explanation: &GridExplanation) -> String {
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
        Rule::Stall => format!("{blocked}{}", stall_reason(explanation)),
        Rule::NotReady => "It is between steps: at its speed a step takes several ticks.".into(),
        Rule::Unreachable => UNREACHABLE.into(),
        Rule::Frozen => FROZEN.into(),
        Rule::Exit => LEAVING.into(),
        other => format!("{}.", rule(other)),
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

pub fn jam_title(jam: &Jam) -> String {
    let kind = match jam.kind {
        JamKind::Unreachable => "No way out".to_owned(),
        kind => capitalised(kind.name()),
    };
    format!("{kind} at {}", jam.cell)
}

pub fn jam_cost(jam: &Jam) -> String {
    let (agents, lost) = (count(jam.agents, "agent"), count(jam.ticks_lost, "tick"));
    format!("{agents} lost {lost}")
}

pub fn jam_time(jam: &Jam) -> String {
    format!("ticks {}–{}", jam.start_tick, jam.end_tick)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([0u32, 999, 1000, 1_234_567].map(thousands), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([1u32, 2].map(|number| count(number, "tick")), ["1 tick", "2 ticks"]);
        assert_eq!([2.0, 1.0 / 3.0, -0.001].map(decimal), ["2", "0.33", "0"]);
    }
}

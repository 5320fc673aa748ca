use jamscope_engine::{
    diagnosis::{Breakpoint, Cause, Cohort, Hit, Jam, JamKind},
    maze::Gauge,
    sim::AgentId,
};

use super::{capitalised, cells, count, decimal};

pub fn jam_kind(kind: JamKind) -> String {
    capitalised(&kind.name().replace('_', " "))
}

/// "Door at (16, 8), 1 cell wide".
pub fn jam_title(jam: &Jam) -> String {
    let at = jam.cell;
    match (jam.kind, jam.cause) {
        (_, Cause::Door { width }) => format!("Door at {at}, {} wide", count(width, "cell")),
        (_, Cause::Exit { width }) => format!("Exit at {at}, {} wide", count(width, "cell")),
        (_, Cause::Gap { hundredths }) => {
            format!("Gap at {at}, too narrow at {}", cells(hundredths as f32 / 100.0))
        }
        (JamKind::Blocked, Cause::Agent(id)) => format!("Blocked by agent {id} at {at}"),
        (kind, _) => format!("{} {at}", kind.heading()),
    }
}

pub fn jam_cost(jam: &Jam) -> String {
    let (agents, lost) = (count(jam.agents, "agent"), count(jam.ticks_lost, "tick"));
    format!("{agents} lost {lost}")
}

fn jam_time(jam: &Jam) -> String {
    format!("between ticks {} and {}", jam.start_tick, jam.end_tick)
}

pub fn jam_sentence(jam: &Jam) -> String {
    format!("{}: {} {}", jam_title(jam), jam_cost(jam), jam_time(jam))
}

/// A jam score, which is in milliseconds.
pub fn score(score: u32) -> String {
    format!("{} s", decimal((f64::from(score) / 100.0).round() / 10.0))
}

pub fn gauge(index: usize, gauge: Gauge) -> String {
    format!("{} {}", if let Gauge::Line(_) = gauge { "Line" } else { "Box" }, index + 1)
}

pub fn cohort(cohort: Cohort) -> String {
    match cohort {
        Cohort::Wave { spawner, index } => format!("{spawner} #{}", index + 1),
        Cohort::Start => "Starters".into(),
        _ => "All".into(),
    }
}

pub fn breakpoint(breakpoint: Breakpoint) -> String {
    let who = |agent: Option<AgentId>| agent.map_or("An agent".into(), |id| format!("Agent {id}"));
    match breakpoint {
        Breakpoint::Waited(agent, ticks) => {
            format!("{} has waited {}", who(agent), count(ticks, "tick"))
        }
        Breakpoint::Enters(agent, cell) => format!("{} enters {cell}", who(agent)),
        Breakpoint::JamStarts(Some(kind)) => {
            format!("A jam starts: {}", jam_kind(kind).to_lowercase())
        }
        _ => "A jam starts".into(),
    }
}

pub fn hit(hit: &Hit) -> String {
    let what = match hit.breakpoint {
        Breakpoint::Waited(_, ticks) => breakpoint(Breakpoint::Waited(hit.agent, ticks)),
        Breakpoint::Enters(_, cell) => breakpoint(Breakpoint::Enters(hit.agent, cell)),
        other => format!("{}, at {}", breakpoint(other), hit.cell),
    };
    format!("Paused at tick {}. {what}.", hit.tick)
}

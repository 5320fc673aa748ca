use jamscope_engine::{
    diagnosis::{Breakpoint, Cause, Cohort, Hit, Jam, JamKind},
    sim::AgentId,
};

use super::{capitalised, cells, count, decimal, thousands};

pub fn jam_kind(kind: JamKind) -> String {
    capitalised(&kind.name().replace('_', " "))
}

/// "Door at (16, 8), 1 cell wide".
pub fn jam_title(jam: &Jam) -> String {
    let at = jam.cell;
    let who = || match jam.agent {
        Some(id) if jam.agents == 1 || jam.kind == JamKind::Stuck => format!("Agent {id}"),
        _ => count(jam.agents, "agent"),
    };
    match (jam.kind, jam.cause) {
        (JamKind::Stuck, Cause::Corner { .. }) => format!("{} caught on a corner at {at}", who()),
        (JamKind::Stuck, Cause::Wall { .. }) => format!("{} stuck against a wall at {at}", who()),
        (JamKind::Stuck, Cause::Gap { .. }) => format!("{} stuck in a gap at {at}", who()),
        (JamKind::Stuck, _) => format!("{} stuck at {at}", who()),
        (JamKind::Orbit, _) => format!("{} circling {at}", who()),
        (_, Cause::Door { width }) => format!("Door at {at}, {} wide", count(width, "cell")),
        (_, Cause::Exit { width }) => format!("Exit at {at}, {} wide", count(width, "cell")),
        (_, Cause::Gap { hundredths }) => {
            format!("Gap at {at}, too narrow at {}", cells(hundredths as f32 / 100.0))
        }
        (_, Cause::Corner { .. }) => format!("Corner at {at}, hugged with room to spare"),
        (_, Cause::Bend) => format!("Bend or junction at {at}"),
        (_, Cause::Crossing) => format!("Two streams meet at {at}"),
        (_, Cause::Spawner) => format!("Spawner at {at} outruns its lane"),
        (_, Cause::Link) => format!("Link at {at}"),
        (_, Cause::Checkpoint) => format!("Checkpoint at {at}, which all must touch"),
        (_, Cause::Zone) => format!("Slow ground from {at} on"),
        (_, Cause::Barricade) => format!("Barricade at {at}, which planners do not see"),
        (JamKind::Blocked, Cause::Agent(id)) => format!("Blocked by agent {id} at {at}"),
        (JamKind::Queue, Cause::Agent(id)) => format!("Squeezing past agent {id} at {at}"),
        (JamKind::SlowLeader, Cause::Agent(id)) => {
            format!("Held behind slow agent {id}, near {at}")
        }
        (kind, _) => format!("{} {at}", kind.heading()),
    }
}

/// What limits it, in numbers: "12 a second arrive, 4 pass."
pub fn jam_limit(jam: &Jam) -> String {
    let most = jam.most_at_once.max(1);
    let (crowd, ticks) = (count(most, "agent"), count(jam.end_tick - jam.start_tick + 1, "tick"));
    let span = count(jam.area.width().max(jam.area.height()) as u32, "cell");
    let limit = match (jam.kind, jam.flow) {
        (JamKind::Queue, Some(flow)) => {
            let [arrive, pass] =
                [flow.arriving_per_minute, flow.passing_per_minute].map(per_second);
            format!("{arrive} a second arrive, {pass} pass; the queue grows to {}", thousands(most))
        }
        (JamKind::Queue, None) => format!("The queue grows to {}", thousands(most)),
        (JamKind::Blocked, _) => format!("It never moves, and holds up to {crowd} behind it"),
        (JamKind::Deadlock, _) => format!("None gives way, which holds up to {crowd}"),
        (JamKind::Unreachable, _) => format!("No way leads to an exit for {crowd}"),
        (JamKind::Stuck, _) if jam.agents == 1 => {
            format!("It stands for {ticks} with nobody in its way")
        }
        (JamKind::Stuck, _) => format!("Nobody is in its way, and it holds up to {crowd}"),
        (JamKind::Oscillation, _) => format!("To and fro over {span}, for {ticks}"),
        (JamKind::Orbit, _) => format!("Round a circle about {span} across, for {ticks}"),
        (JamKind::Overlap, _) => format!("Up to {crowd} on top of one another"),
        (JamKind::SlowLeader, _) => format!("It leads up to {crowd} over {span}"),
        _ => format!("It takes in {} over {ticks}", count(jam.agents, "agent")),
    };
    let way_round = jam.idle_way.map(|way| format!(" The way round by {way} stands idle."));
    format!("{limit}.{}", way_round.unwrap_or_default())
}

fn per_second(per_minute: u32) -> String {
    let rate = f64::from(per_minute) / 60.0;
    if rate < 9.95 { decimal((rate * 10.0).round() / 10.0) } else { thousands(rate.round() as u64) }
}

pub fn jam_cost(jam: &Jam) -> String {
    let (agents, lost) = (count(jam.agents, "agent"), count(jam.ticks_lost, "tick"));
    format!("{agents} lost {lost}")
}

pub fn jam_time(jam: &Jam) -> String {
    format!("between ticks {} and {}", thousands(jam.start_tick), thousands(jam.end_tick))
}

pub fn jam_sentence(jam: &Jam) -> String {
    format!("{}: {} {}. {}", jam_title(jam), jam_cost(jam), jam_time(jam), jam_limit(jam))
}

/// A jam score, which is in milliseconds.
pub fn score(score: u32) -> String {
    format!("{} s", decimal((f64::from(score) / 100.0).round() / 10.0))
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
    format!("Paused at tick {}. {what}.", thousands(hit.tick))
}

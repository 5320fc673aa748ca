use jamscope_engine::diagnosis::trips::{TripCounts, TripEnd};
use jamscope_engine::diagnosis::{
    BreachEnd, Breakpoint, Cause, Cohort, Evidence, Habit, Hit, Jam, JamKind,
};
use jamscope_engine::sim::AgentId;

use super::{Terms, capitalised, count, decimal, jam_evidence, thousands};

pub fn jam_kind(kind: JamKind) -> String {
    capitalised(&kind.name().replace('_', " "))
}

/// "Door at (16, 8), 1 cell wide".
pub fn jam_title(jam: &Jam, terms: &Terms) -> String {
    use Cause::*;
    let at = terms.place_of(jam);
    let who = match jam.agent {
        Some(id) if jam.agents == 1 || jam.kind == JamKind::Stuck => {
            format!("Agent {}", terms.name(id))
        }
        _ => count(jam.agents, "agent"),
    };
    let does = |one: &str, many: &str| {
        format!("{who} {}", if who.starts_with("Agent") || jam.agents == 1 { one } else { many })
    };
    let wide = |cells: f32| match jam.evidence {
        Evidence::Span { width } => terms.length(width),
        _ => terms.length(cells),
    };
    if let Evidence::Habit { habit, places, .. } = jam.evidence {
        let what = match habit {
            Habit::StopsShort => "stop short of their goals",
            Habit::Pauses => "pause on their way",
            Habit::Drops => "drop from ledges",
        };
        return format!("Agents {what} in {}, such as {at}", count(places, "place"));
    }
    match (jam.kind, jam.cause) {
        (JamKind::Stuck, Corner { .. }) => format!("{who} is caught on a corner at {at}"),
        (JamKind::Stuck, Wall { .. }) => format!("{who} is stuck against a wall at {at}"),
        (JamKind::Stuck, Gap { .. }) => format!("{who} is stuck in a gap at {at}"),
        (_, NeverStarted) => format!("{who} never starts from {at}"),
        (_, StoppedShort) => format!("{who} stops short at {at}"),
        (_, UnseenCollider) if terms.is_at_stair(jam) => {
            format!("{who} cannot climb the step or slope at {at}")
        }
        (_, UnseenCollider) => format!("{who} hits something unseen at {at}"),
        (_, WrongFloor) => format!("{who} stops on the wrong floor at {at}"),
        (JamKind::Fall, SpawnedInside) => {
            format!("{} with no floor underfoot at {at}", does("starts", "start"))
        }
        (JamKind::Unreachable, Link) => {
            format!("No way to the goal: the link at {at} leads only the other way")
        }
        (_, Floor) => format!("{} through the floor at {at}", does("falls", "fall")),
        (_, Edge) if !terms.is_on_mesh() => format!("{} at {at}", does("falls", "fall")),
        (_, Edge) => format!("{} off the edge at {at}", does("falls", "fall")),
        (JamKind::Fall, Link) => format!("{} from the link at {at}", does("falls", "fall")),
        (JamKind::Stuck, Link) => format!("{who} stops at the link at {at}"),
        (JamKind::Oscillation, Link) => format!("Oscillation on the link at {at}"),
        (JamKind::Stuck, _) => format!("{who} is stuck at {at}"),
        (JamKind::Orbit, _) => format!("{} {at}", does("circles", "circle")),
        (JamKind::Teleport, _) => format!("{} from {at}", does("jumps", "jump")),
        (_, Break) if terms.is_between_storeys(jam) => {
            format!("No way to the goal: no stair or link joins the floors at {at}")
        }
        (_, Break) if matches!(jam.evidence, Evidence::Rise { .. }) => {
            format!("No way to the goal: the step at {at} is too high")
        }
        (_, Break) => format!("No way to the goal: the floor breaks at {at}"),
        (_, GoalInWall) => format!("No way to the goal, which is inside the wall at {at}"),
        (_, MissedWay) => format!("{} the short way at {at}", does("misses", "miss")),
        (_, TurnedBack) => format!("{} back to {at}", does("turns", "turn")),
        (_, SpawnedInside) => format!("{} inside the wall at {at}", does("starts", "start")),
        (_, WalkedThrough)
            if !matches!(
                jam.evidence,
                Evidence::Breach { end: BreachEnd::Never | BreachEnd::Out, .. }
            ) =>
        {
            format!("{} through the wall at {at}", does("goes", "go"))
        }
        (_, WalkedThrough) => format!("{} into the wall at {at}", does("walks", "walk")),
        (_, PushedIn) => format!("{} pushed into the wall at {at}", does("is", "are")),
        (_, WalledIn) => format!("{} walled in at {at}", does("is", "are")),
        (_, SharedGoal) => format!("{who} never settle round their goal at {at}"),
        (_, Door { width }) => {
            // A navigation mesh keeps a body's radius away from each post.
            let measured = if terms.is_on_mesh() { " on the navmesh" } else { "" };
            format!(
                "{} at {at}, {} wide{measured}",
                if terms.is_at_stair(jam) { "Stair" } else { "Door" },
                wide(width as f32)
            )
        }
        (_, Exit { width }) => format!("Exit at {at}, {} wide", wide(width as f32)),
        (_, Gap { hundredths }) => {
            format!("Gap at {at}, too narrow at {}", wide(hundredths as f32 / 100.0))
        }
        (_, Corner { .. }) => format!("Agents crowd the corner at {at}, with room to spare"),
        (_, Bend) => format!("Bend or junction at {at}"),
        (_, Crossing) => format!("Two streams meet at {at}"),
        (_, Spawner) => format!("Spawner at {at} spawns faster than agents can leave"),
        (_, Link) => format!("Link at {at}"),
        (_, Checkpoint) => format!("Checkpoint at {at}, which all must touch"),
        (_, Zone) => format!("Slow ground from {at} on"),
        (JamKind::Queue, Barricade) => format!("Attackers are held at the barricade at {at}"),
        (_, Barricade) => format!("Barricade at {at}, which planners do not see"),
        (JamKind::LongRoute, Agent(id)) => {
            format!("Agent {} stands in the short way at {at}", terms.name(id))
        }
        (JamKind::Blocked, Agent(id)) => format!("Blocked by agent {} at {at}", terms.name(id)),
        (JamKind::Queue, Agent(id)) => format!("Squeezing past agent {} at {at}", terms.name(id)),
        (JamKind::SlowLeader, Agent(id)) => {
            format!("Held behind slow agent {}, near {at}", terms.name(id))
        }
        (kind, Agent(_) | Crowd | Wall { .. }) => format!("{} {at}", kind.heading()),
    }
}

/// "12 agents lose 80 s, from 3.5 s to 20 s".
pub fn jam_cost(jam: &Jam, terms: &Terms) -> String {
    let [start, end] = [jam.start_tick, jam.end_tick].map(|tick| terms.time(tick.into()));
    let when = if start == end { format!("at {start}") } else { format!("from {start} to {end}") };
    let is_unnamed_in_title = match jam.kind {
        JamKind::Unreachable => jam.sketch.is_some(),
        JamKind::Deadlock | JamKind::Oscillation | JamKind::Overlap => true,
        JamKind::LongRoute => jam.agents > 1 && !matches!(jam.cause, Cause::Agent(_)),
        JamKind::Orbit | JamKind::WallBreach => jam.agents > 1,
        _ => false,
    };
    let first = jam.agent.filter(|_| is_unnamed_in_title && terms.is_recording());
    let agents = match (first, jam.agents) {
        (None, all @ 2..)
            if jam.kind == JamKind::Stuck && !matches!(jam.evidence, Evidence::Habit { .. }) =>
        {
            format!("It and {}", count(all - 1, "other"))
        }
        (None, all) => count(all, "agent"),
        (Some(id), 1) => format!("Agent {}", terms.name(id)),
        (Some(id), all) => format!("Agent {} and {}", terms.name(id), count(all - 1, "other")),
    };
    let lost = terms.time(jam.ticks_lost as f64);
    let is_repeated =
        matches!(jam.kind, JamKind::LongRoute | JamKind::WallBreach) && jam.times > jam.agents;
    let lost = if is_repeated { format!("{lost} in {}", count(jam.times, "case")) } else { lost };
    match (jam.kind, jam.agents) {
        (JamKind::Teleport | JamKind::Fall, _) if jam.times > 1 => {
            format!("It happens {}, {when}", count(jam.times, "time"))
        }
        (JamKind::Teleport | JamKind::Fall, _) => capitalised(&when),
        (_, all) if matches!(jam.evidence, Evidence::Habit { .. }) => {
            format!("{agents} {} for {lost}, {when}", if all == 1 { "stands" } else { "stand" })
        }
        (_, 1) => format!("{agents} loses {lost}, {when}"),
        _ => format!("{agents} lose {lost}, {when}"),
    }
}

pub fn jam_sentence(jam: &Jam, terms: &Terms) -> String {
    format!("{}. {} {}.", jam_title(jam, terms), jam_evidence(jam, terms), jam_cost(jam, terms))
}

pub fn trip_end(end: TripEnd) -> &'static str {
    match end {
        TripEnd::Arrived => "arrived",
        TripEnd::Failed => "failed",
        TripEnd::Interrupted => "interrupted",
        TripEnd::UnderWay => "under way",
    }
}

/// "12 arrived, 1 failed, 0 under way".
pub fn trips(counts: TripCounts) -> String {
    if counts == TripCounts::default() {
        return "none".into();
    }
    let all = [
        (counts.arrived, TripEnd::Arrived),
        (counts.failed, TripEnd::Failed),
        (counts.interrupted, TripEnd::Interrupted),
        (counts.under_way, TripEnd::UnderWay),
    ];
    let shown = all.into_iter().filter(|&(count, end)| count > 0 || end != TripEnd::Interrupted);
    Vec::from_iter(shown.map(|(count, end)| format!("{} {}", thousands(count), trip_end(end))))
        .join(", ")
}

/// A jam score, which is in milliseconds.
pub fn score(score: u32) -> String {
    format!("{} s", decimal((f64::from(score) / 100.0).round() / 10.0))
}

pub fn cohort(cohort: Cohort) -> String {
    match cohort {
        Cohort::Wave(id) => format!("Wave {}", id.number),
        Cohort::Start => "Placed".into(),
        Cohort::All => "All".into(),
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
        Breakpoint::JamStarts(None) => "A jam starts".into(),
    }
}

pub fn hit(hit: &Hit, terms: &Terms) -> String {
    let what = match hit.breakpoint {
        Breakpoint::Waited(_, ticks) => breakpoint(Breakpoint::Waited(hit.agent, ticks)),
        Breakpoint::Enters(_, cell) => breakpoint(Breakpoint::Enters(hit.agent, cell)),
        other => format!("{}, at {}", breakpoint(other), hit.cell),
    };
    format!("Paused at {}. {what}.", terms.moment(hit.tick))
}

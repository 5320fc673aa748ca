use jamscope_engine::diagnosis::trips::{TripCounts, TripEnd};
use jamscope_engine::diagnosis::{
    BreachEnd, Breakpoint, Cause, Cohort, Evidence, Flickering, Habit, Hit, Jam, JamKind, Landing,
    Stop,
};
use jamscope_engine::sim::AgentId;

use super::{Terms, capitalised, count, decimal, percent, thousands};

const NEW_WALL: &str = ". The wall was put up after it set out";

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

/// What shows its cause, in numbers: "12 a second arrive, 4 pass."
pub fn jam_evidence(jam: &Jam, terms: &Terms) -> String {
    let (it, length) =
        (if jam.agents == 1 || jam.kind == JamKind::Stuck { "It" } else { "One of them" }, |of| {
            terms.length(of)
        });
    let said = match jam.evidence {
        Evidence::Halt { stop, to_go, is_wall_new } => {
            let how = match stop {
                Stop::NeverMoved => "stays where it is",
                Stop::PathEnded => "comes to the end of its path",
                Stop::WentIdle => "goes idle",
                Stop::Braked => "brakes smoothly",
                Stop::Halted => "halts as if it had arrived",
                Stop::Glanced => {
                    "is turned aside on open floor, as if by a collider, and slides to a stop"
                }
                Stop::Slid => "slides along the wall to a stop",
                Stop::Faded => "slows to a stop while its game asks it to move",
                Stop::Held => "stands still while its game asks it to move",
                Stop::Dead if jam.cause == Cause::UnseenCollider && !terms.is_at_stair(jam) => {
                    "is stopped dead on open floor"
                }
                Stop::Dead => "is stopped dead",
            };
            let to_go = to_go.map(|cells| format!(", with {} still to go", length(cells)));
            let wall = if is_wall_new { NEW_WALL } else { "" };
            format!("{it} {how}{}. Nobody is in its way{wall}", to_go.unwrap_or_default())
        }
        Evidence::Span { width } if jam.kind == JamKind::Oscillation => {
            format!("{it} goes back and forth over {}", length(width))
        }
        Evidence::Span { .. } if jam.cause == Cause::Link => {
            "No other way leads to the goal's floor".into()
        }
        Evidence::Span { width } if jam.kind == JamKind::Orbit => {
            format!("{it} goes round and round a circle {} across", length(width))
        }
        Evidence::Rise { height } if jam.cause == Cause::NeverStarted => {
            format!("Its origin is {} above the navmesh", length(-height))
        }
        Evidence::Span { width } if jam.cause == Cause::Break => {
            format!("The gap between its floor and the goal's is {} wide", length(width))
        }
        Evidence::Span { width } if jam.cause == Cause::GoalInWall => {
            format!("The goal is {} from the nearest floor", length(width))
        }
        Evidence::Span { width } if jam.kind == JamKind::Blocked => {
            format!("It rests in a passage {} wide, and leaves no room to get by", length(width))
        }
        Evidence::Detour { walked, shortest } => {
            let it = if jam.cause == Cause::MissedWay { it } else { "Another" };
            format!("{it} walks {} where {} would do", length(walked), length(shortest))
        }
        Evidence::Return { depth } => {
            format!("{it} walks {} past this point, and then comes back to it", length(depth))
        }
        Evidence::Rise { height } => {
            let (what, side) = (
                if jam.cause == Cause::Break { "The next floor" } else { "Its goal" },
                if height > 0.0 { "above" } else { "below" },
            );
            let rest = if jam.cause == Cause::Break {
                "this one, and the navmesh does not join them"
            } else {
                "it"
            };
            format!("{what} is {} {side} {rest}", length(height.abs()))
        }
        Evidence::Drop { height, landing } => {
            let end = match landing {
                Landing::Never => ", and never lands".into(),
                Landing::CutOff => ", to where no way leads to its goal".into(),
                Landing::Further(cells) => {
                    format!(", which makes its way {} longer", length(cells))
                }
                Landing::BelowGoal => ", to a floor below its goal".into(),
                Landing::Unknown => String::new(),
            };
            format!("{it} drops {}{end}", length(height))
        }
        Evidence::Jump { length: jump, rise, .. } if rise.abs() > jump / 2.0 => {
            let way = if rise > 0.0 { "up" } else { "down" };
            format!("{it} moves {} {way} at once", length(rise.abs()))
        }
        Evidence::Jump { length: jump, walking_ticks, .. } => {
            let time = terms.time(walking_ticks.into());
            format!("{it} moves {} at once, which takes {time} to walk", length(jump))
        }
        Evidence::Breach { end, is_wall_new } => {
            let end = match end {
                BreachEnd::Never => "never comes out",
                BreachEnd::Out => "comes out again",
                BreachEnd::Through => "comes out on the other side",
                BreachEnd::Tunnelled => "crosses it in one fast step",
            };
            format!("{it} {end}{}", if is_wall_new { NEW_WALL } else { "" })
        }
        Evidence::Milling { pace } if pace < 0.01 => {
            "They press together, and their game says that they are still on their way".into()
        }
        Evidence::Milling { pace } => {
            format!("They still mill about at {} of their speed", percent(pace))
        }
        Evidence::Habit { habit: Habit::StopsShort, most, .. } => format!(
            "They stop up to {} away, so they may be working or fighting from there",
            length(most)
        ),
        Evidence::Habit { habit: Habit::Pauses, most, .. } => format!(
            "They stand quite still for up to {}, so they may be waiting their turn",
            terms.time(most.into())
        ),
        Evidence::Flicker { of, rate } => {
            let what = if of == Flickering::State { "state" } else { "goal" };
            let often = match rate {
                ..1.5 => format!("every {} s", decimal((10.0 / f64::from(rate)).round() / 10.0)),
                _ => format!("{rate:.0} times a second"),
            };
            format!("{it} goes back and forth as its {what} flips, {often}")
        }
        Evidence::Habit { habit: Habit::Drops, most, .. } => {
            format!("They drop up to {} and land, so this may be how they get about", length(most))
        }
        Evidence::Span { .. } | Evidence::None => crowd_figures(jam, terms),
    };
    let way_round = jam
        .idle_way
        .map(|way| format!(" Hardly anyone takes the way round by {}.", terms.place(way.centre())));
    format!("{said}.{}", way_round.unwrap_or_default())
}

fn crowd_figures(jam: &Jam, terms: &Terms) -> String {
    let most = jam.most_at_once.max(1);
    let (crowd, time) =
        (count(most, "agent"), terms.time((jam.end_tick - jam.start_tick + 1).into()));
    let span = terms.length(jam.area.width().max(jam.area.height()) as f32);
    match (jam.kind, jam.flow) {
        (JamKind::Queue, _) if jam.cause == Cause::Barricade => format!("It holds back {crowd}"),
        (JamKind::Queue, _) if most < 2 => "Agents slow each other down here".into(),
        (JamKind::Queue, Some(flow)) => {
            let [arrive, pass] =
                [flow.arriving_per_minute, flow.passing_per_minute].map(per_second);
            format!(
                "Each second, {arrive} arrive and {pass} get through, so the queue grows to {}",
                thousands(most)
            )
        }
        (JamKind::Queue, None) => format!("The queue grows to {}", thousands(most)),
        (JamKind::Blocked, _) if jam.sketch.is_some() => {
            "It rests there, and avoidance keeps others from getting past".into()
        }
        (JamKind::Blocked, _) => format!("It blocks {crowd} for {time}"),
        (JamKind::Deadlock, _) => format!("{} block each other", count(most.max(2), "agent")),
        (JamKind::Unreachable, _) if jam.sketch.is_some() => "There is no wider way".into(),
        (JamKind::Unreachable, _) => format!("No way leads to an exit for {crowd}"),
        (JamKind::Stuck, _) if jam.agents == 1 => {
            format!("It stands for {time} with nobody in its way")
        }
        (JamKind::Stuck, _) => format!("Nobody is in its way, and it blocks {crowd}"),
        (JamKind::Oscillation, _) => format!("It walks back and forth over {span}, for {time}"),
        (JamKind::Orbit, _) => format!("It walks a circle about {span} across, for {time}"),
        (JamKind::Overlap, _) => {
            format!("{} stand on top of one another", count(most.max(2), "agent"))
        }
        (JamKind::SlowLeader, _) => format!("It slows {crowd} over {span}"),
        (JamKind::WallBreach | JamKind::LongRoute | JamKind::Teleport | JamKind::Fall, _) => {
            format!("It affects {} over {time}", count(jam.agents, "agent"))
        }
    }
}

fn per_second(per_minute: u32) -> String {
    let rate = f64::from(per_minute) / 60.0;
    if rate < 9.95 { decimal((rate * 10.0).round() / 10.0) } else { thousands(rate.round() as u64) }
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

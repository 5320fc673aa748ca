//! What shows the cause of a finding.

use jamscope_engine::diagnosis::{
    BreachEnd, Cause, Evidence, Flickering, Habit, Jam, JamKind, Landing, Stop,
};

use super::{Terms, count, decimal, percent, thousands};

const NEW_WALL: &str = ". The wall was put up after it set out";

/// "12 a second arrive, 4 pass."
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

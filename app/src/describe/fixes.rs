//! One run against another, and suggested fixes.

use jamscope_engine::maze::Change;
use jamscope_engine::run::{Fix, Outcome, Remedy, RemedyKind, Suggestions};

use super::{Terms, capitalised, count, percent, seconds, thousands};

/// How a run ends, and how long its ticks are.
#[derive(Clone, Copy)]
pub struct RunEnd {
    pub outcome: Option<Outcome>,
    pub tick_ms: f64,
}

/// "Clears in 24 s, was 42.75 s".
pub fn headline(now: RunEnd, before: RunEnd) -> String {
    let time = |ending: RunEnd| match ending.outcome {
        Some(Outcome::Cleared(tick)) => Some(seconds(tick, ending.tick_ms)),
        _ => None,
    };
    match (time(now), time(before)) {
        (Some(now), Some(before)) if now == before => format!("Clears in {now}, as before"),
        (Some(now), Some(before)) => format!("Clears in {now}, was {before}"),
        (Some(now), None) if matches!(before.outcome, Some(Outcome::Ended(_))) => {
            format!("Clears in {now}; the recording stops before it clears")
        }
        (Some(now), None) => format!("Clears in {now}, and did not before"),
        (None, Some(before)) => format!("No longer clears; it did in {before}"),
        (None, None) => "Still does not clear".into(),
    }
}

/// "Widen (16, 8) by a cell, and open a door at (29, 4)".
pub fn fix(fix: &Fix) -> String {
    capitalised(&fix.remedies.iter().map(remedy).collect::<Vec<_>>().join(", and "))
}

fn remedy(remedy: &Remedy) -> String {
    let (at, first) = (remedy.at, &remedy.edits[0]);
    let what = match (remedy.kind, &first.change) {
        (_, Change::Vanish(id)) => format!("remove {id}"),
        (_, Change::Slow(_, ms)) => {
            format!("slow the spawner at {at} to one every {} s", f64::from(*ms) / 1000.0)
        }
        (RemedyKind::Widen, _) => format!("widen {at} by a cell"),
        (RemedyKind::CutCorner, _) => format!("cut the corner at {at}"),
        (RemedyKind::RemoveObstacle, _) => format!("remove the pillar at {at}"),
        _ => format!("open a door at {at}"),
    };
    if first.tick == 0 { what } else { format!("{what} at tick {}", thousands(first.tick)) }
}

/// "Clears in 24 s, which is 18.8 s sooner".
pub fn fix_gain(fix: &Fix, found: &Suggestions, terms: &Terms) -> String {
    let Some(cleared_at) = fix.cleared_at else {
        let saved = 1.0 - fix.ticks_lost as f32 / found.ticks_lost as f32;
        return format!("Agents lose {} less time", percent(saved));
    };
    let clears = format!("Clears in {}", terms.time(cleared_at.into()));
    match found.cleared_at {
        Some(_) if fix.ticks_saved == 0 => format!("{clears}, as before"),
        Some(_) => format!("{clears}, which is {} sooner", terms.time(fix.ticks_saved as f64)),
        None => clears,
    }
}

/// What it does to the time lost, the route and the jam.
pub fn fix_side_effects(fix: &Fix, found: &Suggestions, terms: &Terms) -> String {
    let [lost, lost_before] = [fix.ticks_lost, found.ticks_lost].map(|it| terms.time(it as f64));
    let lost = format!("Agents lose {lost} in jams, instead of {lost_before}.");
    let [now, before] = [fix.route_length, found.route_length]
        .map(|length| length.map(|length| length.round() as u64));
    let route = now.map(|now| match before.filter(|&before| before != now) {
        Some(before) if fix.is_shortcut => {
            format!("It is a shortcut: the route is {}, instead of {before}.", count(now, "cell"))
        }
        Some(before) => format!("The route is {}, instead of {before}.", count(now, "cell")),
        None if before.is_some() => format!("The route stays {}.", count(now, "cell")),
        None => format!("The route is {}.", count(now, "cell")),
    });
    let moves = fix.jam_moves_to.map(|cell| format!("The jam only moves, to {cell}."));
    Vec::from_iter([lost].into_iter().chain(route).chain(moves)).join(" ")
}

pub fn no_fix(found: &Suggestions) -> String {
    let tried = count(found.tried, "change");
    match (found.tried, found.edits_needed) {
        _ if found.ticks_lost == 0 => "There is no jam to fix.".into(),
        (_, Some(edits)) => format!(
            "Nothing helps with so few edits: {tried} were tried, and the next needs {edits} edits."
        ),
        (0, None) => {
            "Nothing helps: no unlocked wall, obstacle or spawner near the jams can be changed."
                .into()
        }
        (_, None) => format!("Nothing helps: {tried} near the worst jams were tried."),
    }
}

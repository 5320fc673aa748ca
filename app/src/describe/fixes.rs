//! One run against another, and suggested fixes.

use jamscope_engine::run::{Fix, Outcome, Suggestions};

use super::{capitalised, change, count, seconds, thousands};

/// How a run ends, and how long its ticks are.
#[derive(Clone, Copy)]
pub struct Ending {
    pub outcome: Option<Outcome>,
    pub tick_ms: u32,
}

/// "Clears in 96 ticks, was 171". Ticks of different lengths are given as seconds.
pub fn headline(now: Ending, before: Ending) -> String {
    let in_ticks = now.tick_ms == before.tick_ms;
    let time = |ending: Ending| match ending.outcome {
        Some(Outcome::Cleared(tick)) if in_ticks => Some((count(tick, "tick"), thousands(tick))),
        Some(Outcome::Cleared(tick)) => {
            Some((seconds(tick, ending.tick_ms), seconds(tick, ending.tick_ms)))
        }
        _ => None,
    };
    match (time(now), time(before)) {
        (Some(now), Some(before)) if now == before => format!("Clears in {}, as before", now.0),
        (Some((now, _)), Some((_, before))) => format!("Clears in {now}, was {before}"),
        (Some((now, _)), None) if matches!(before.outcome, Some(Outcome::Ended(_))) => {
            format!("Clears in {now}; the recording stops before it clears")
        }
        (Some((now, _)), None) => format!("Clears in {now}, and did not before"),
        (None, Some((before, _))) => format!("No longer clears; it did in {before}"),
        (None, None) => "Still does not clear".into(),
    }
}

/// "Open (16, 7) and open (29, 7)".
pub fn fix(fix: &Fix) -> String {
    let parts = fix.edits.iter().map(|edit| match edit.tick {
        0 => change(&edit.change),
        tick => format!("{} at tick {tick}", change(&edit.change)),
    });
    capitalised(&parts.collect::<Vec<_>>().join(" and "))
}

pub fn no_fix(found: &Suggestions) -> String {
    match found.tried {
        _ if found.ticks_lost == 0 => "There is no jam to fix.".into(),
        0 => "Nothing helps: no unlocked wall or obstacle near the jams can be opened with so few edits.".into(),
        tried => format!("Nothing helps, of {} near the worst jams. Thick walls need more edits.", count(tried, "change")),
    }
}

//! Findings by the number, as in "9 corner snags gone".

use jamscope_engine::diagnosis::{Cause, FindingChanges, Jam, JamKind, Recurrence, Together};

use super::{count, decimal};

fn noun(jam: &Jam) -> &'static str {
    match (jam.kind, jam.cause) {
        (JamKind::Stuck, Cause::Corner { .. }) => "corner snag",
        (JamKind::Stuck, _) => "stuck agent",
        (JamKind::Queue, _) => "queue",
        (JamKind::Blocked, _) => "blockage",
        (JamKind::Deadlock, _) => "deadlock",
        (JamKind::Unreachable, _) => "unreachable goal",
        (JamKind::Oscillation, _) => "pacing agent",
        (JamKind::Orbit, _) => "circling agent",
        (JamKind::Overlap, _) => "stack",
        (JamKind::SlowLeader, _) => "slow leader",
        (JamKind::WallBreach, _) => "wall crossing",
        (JamKind::LongRoute, _) => "long route",
        (JamKind::Teleport, _) => "teleport",
        (JamKind::Fall, _) => "fall",
    }
}

/// "9 corner snags and 1 queue". More than two sorts are only counted.
pub fn findings_counted<'a>(jams: impl IntoIterator<Item = &'a Jam>) -> String {
    let mut sorts = Vec::<(&str, u64)>::new();
    for noun in jams.into_iter().map(noun) {
        match sorts.iter_mut().find(|sort| sort.0 == noun) {
            Some(sort) => sort.1 += 1,
            None => sorts.push((noun, 1)),
        }
    }
    match sorts.len() {
        1 | 2 => {
            Vec::from_iter(sorts.iter().map(|&(noun, number)| count(number, noun))).join(" and ")
        }
        _ => count(sorts.iter().map(|sort| sort.1).sum::<u64>(), "finding"),
    }
}

/// "9 corner snags gone, 1 queue kept".
pub fn finding_changes(FindingChanges { gone, new, kept }: &FindingChanges) -> String {
    let lists = [(gone, "gone"), (new, "new"), (kept, "kept")]
        .into_iter()
        .filter(|(jams, _)| !jams.is_empty());
    let parts =
        Vec::from_iter(lists.map(|(jams, fate)| format!("{} {fate}", findings_counted(jams))));
    if parts.is_empty() { "Neither take has a finding".into() } else { parts.join(", ") }
}

/// "In 3 of 5 takes, costing 41 s in all".
pub fn recurrence(finding: &Recurrence, together: &Together) -> String {
    let seconds = decimal((finding.seconds_lost * 10.0).round() / 10.0);
    format!(
        "In {} of {}, costing {seconds} s in all",
        finding.takes,
        count(together.takes as u64, "take")
    )
}

use jamscope_engine::diagnosis::{Jam, JamKind};

use super::{capitalised, count};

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

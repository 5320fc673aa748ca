//! Towers, zones, checkpoints, links and targets in words.

use std::collections::BTreeMap;

use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Feature, FeatureKind, Link, Zone};
use jamscope_engine::sim::{AgentView, CurrentGoal, GoalKind, Status};

use super::{count, decimal, percent};
use crate::routes::SpawnerRoute;

pub fn feature_kind(kind: FeatureKind) -> String {
    kind.name().replace('_', " ")
}

/// "tower at (4, 7)".
pub fn feature(feature: &Feature) -> String {
    format!("{} at {}", feature_kind(feature.kind()), feature.anchor())
}

/// "speed ×0.5, cost 3".
pub fn zone(zone: &Zone) -> String {
    let effects = [
        (zone.speed != 1.0).then(|| format!("speed ×{}", decimal(zone.speed))),
        (zone.cost != 1.0).then(|| format!("cost {}", decimal(zone.cost))),
        (zone.damage > 0.0).then(|| format!("{} damage/s", decimal(zone.damage))),
    ];
    let effects = Vec::from_iter(effects.into_iter().flatten());
    if effects.is_empty() { "no effect".into() } else { effects.join(", ") }
}

pub fn link_time(link: &Link) -> String {
    format!("{} s", decimal(f64::from(link.ms) / 1000.0))
}

pub fn route_length(route: &SpawnerRoute) -> String {
    route.length().map_or("no way".into(), |length| count(length.round() as u64, "cell"))
}

/// The lengths from each place that either maze has a route from.
pub fn routes_compared(routes: [&[SpawnerRoute]; 2]) -> impl Iterator<Item = (Cell, [String; 2])> {
    let mut rows = BTreeMap::new();
    for (side, route) in
        (0..).zip(routes).flat_map(|(side, own)| own.iter().map(move |route| (side, route)))
    {
        rows.entry(route.from).or_insert_with(|| ["–", "–"].map(String::from))[side] =
            route_length(route);
    }
    rows.into_iter()
}

/// What a tower that is about to be placed does to the routes, and whether it seals any.
pub fn tower_effect(before: &[SpawnerRoute], after: &[SpawnerRoute]) -> Option<(String, bool)> {
    let pairs = || {
        before
            .iter()
            .filter_map(|old| Some((old.length()?, after.iter().find(|new| new.from == old.from)?)))
    };
    if let Some((_, sealed)) = pairs().find(|(_, new)| new.way.is_none()) {
        return Some((format!("A tower here would seal the way from {}.", sealed.from), true));
    }
    let change = |&(old, new): &(f64, &SpawnerRoute)| (new.length().unwrap_or(old) - old).abs();
    let (old, new) = pairs().min_by(|a, b| change(b).total_cmp(&change(a)))?;
    let text = match new.length()?.round() - old.round() {
        0.0 => format!("With a tower here, the route stays {}.", route_length(new)),
        gain => format!(
            "With a tower here, the route from {} is {} ({gain:+}).",
            new.from,
            route_length(new)
        ),
    };
    Some((text, false))
}

/// What the rules have an agent do, if that is more than to head for an exit over plain ground.
pub(super) fn current_goal(agent: &AgentView, current_goal: &CurrentGoal) -> Vec<String> {
    let goal = match current_goal.heading {
        GoalKind::Checkpoint(number, at) => format!("checkpoint {number} at {at}"),
        GoalKind::Target(at) => format!("its target at {at}"),
        _ => "an exit".into(),
    };
    let heading = match (agent.status, current_goal.link) {
        (Status::Frozen | Status::Leaving, _) => return Vec::new(),
        (Status::Unreachable, _) if current_goal.heading != GoalKind::Exit => {
            return vec![format!("No way leads from here to {goal}.")];
        }
        (Status::Parked, _) if current_goal.heading != GoalKind::Exit => {
            return vec![format!("It has reached {goal}, or the crowd round it.")];
        }
        (Status::OnLink, Some(link)) => {
            return vec![format!(
                "It is on the link to {}, which takes {}.",
                link.to,
                link_time(&link)
            )];
        }
        (Status::Stalled, Some(link)) if link.from == agent.cell() => {
            return vec!["It waits for room on the link.".into()];
        }
        (_, Some(link)) => Some(format!("It heads for {goal}, by the link at {}.", link.from)),
        _ => (current_goal.heading != GoalKind::Exit).then(|| format!("It heads for {goal}.")),
    };
    let detour = current_goal.cost.zip(current_goal.cost_of_shortest).map(|(own, shortest)| {
        format!("It is going round costly ground: {} against {}.", own.round(), shortest.round())
    });
    let ground = (current_goal.ground_speed != 1.0).then(|| {
        format!("This ground gives it {} of its speed.", percent(current_goal.ground_speed))
    });
    let squeeze = current_goal
        .squeezes_past
        .map(|other| format!("It is squeezing past agent {other}, which has another goal."));
    [heading, squeeze, detour, ground].into_iter().flatten().collect()
}

use std::time::Duration;

use jamscope_engine::maze::{Change, Feature, Obstacle, ObstacleKind};
use jamscope_engine::models::navmesh::{Invalidation, NavmeshExplanation, PathFailure, PathStatus};
use jamscope_engine::sim::Status;

use super::{
    FROZEN, LEAVING, capitalised, count, decimal, feature, feature_kind, or_dash, percent,
    shortened,
};

pub fn path_status(status: PathStatus) -> String {
    capitalised(&status.name().replace('_', " "))
}

pub fn point([x, y]: [f64; 2]) -> String {
    format!("({}, {})", decimal(x), decimal(y))
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() * 1e3 {
        short @ ..1.0 => format!("{:.0} µs", short * 1e3),
        long => format!("{long:.1} ms"),
    }
}

pub fn bytes(bytes: usize) -> String {
    if bytes < 1_000_000 {
        format!("{} kB", bytes.div_ceil(1000))
    } else if bytes < 1_000_000_000 {
        format!("{} MB", decimal(bytes as f64 / 1e6))
    } else {
        format!("{:.1} GB", bytes as f64 / 1e9)
    }
}

pub const OBSTACLE_KINDS: [(ObstacleKind, &str); 4] = [
    (ObstacleKind::Wall, "wall"),
    (ObstacleKind::Pillar, "pillar"),
    (ObstacleKind::CentralObstacle, "centrepiece"),
    (ObstacleKind::ArenaBoundary, "boundary"),
];

pub fn obstacle(obstacle: &Obstacle) -> String {
    let kind = OBSTACLE_KINDS
        .iter()
        .find(|named| named.0 == obstacle.kind)
        .map_or("obstacle", |named| named.1);
    let passable = if obstacle.passable { "passable " } else { "" };
    format!("{}, a {passable}{kind} {} high", shortened(&obstacle.id, 24), decimal(obstacle.height))
}

pub fn change(change: &Change) -> String {
    match change {
        Change::Wall(cell) => format!("close {cell}"),
        Change::Floor(cell) => format!("open {cell}"),
        Change::Appear(id) => format!("{id} appears"),
        Change::Vanish(id) => format!("{id} vanishes"),
        Change::Move(id, by) => format!("move {id} {}", point(*by)),
        Change::Target(agent, target) => format!("send {agent} to {}", point(target.at)),
        Change::Release(agent) => format!("release {agent}"),
        Change::Withdraw(agent) => format!("remove agent {agent}"),
        Change::Add(Feature::Target(target)) => {
            format!("target to {}", or_dash(target.path.last()))
        }
        Change::Add(new) => format!("add {}", feature(new)),
        Change::Remove(kind, cell) => format!("remove {} at {cell}", feature_kind(*kind)),
        _ => "a change".into(),
    }
}

pub fn invalidation(why: Invalidation) -> &'static str {
    match why {
        Invalidation::MeshChanged => "a wall or an obstacle changed",
        Invalidation::TargetChanged => "its target changed",
        Invalidation::CrowdChanged => "another way became quicker",
        _ => "it was pushed off its path",
    }
}

pub(super) fn navigation(explanation: &NavmeshExplanation) -> String {
    let Some(own) = &explanation.path else { return FROZEN.into() };
    let goal = if own.target.is_some() { "its target" } else { "an exit" };
    let again = "It waits, and tries again when the mesh changes.";
    match (own.status, explanation.failure) {
        _ if explanation.status == Status::Leaving => LEAVING.into(),
        (_, Some(PathFailure::StartOffMesh)) => format!("It is too wide to stand here. {again}"),
        (_, Some(PathFailure::GoalOffMesh)) => format!("Its target is off the mesh. {again}"),
        (_, Some(_)) => format!("No way wide enough for it leads to {goal}. {again}"),
        (PathStatus::Completed, _) => {
            "It stands at its target, or as near as others let it.".into()
        }
        (PathStatus::Calculating, _) => {
            "It waits for a path, since only a limited number are found in each tick.".into()
        }
        (PathStatus::Invalidated, _) => {
            let why = explanation.invalidation.map_or("", invalidation);
            format!(
                "Its path is no longer valid, since {why}. It asks for another in the next tick."
            )
        }
        _ => {
            let left = own.path.as_ref().map_or(0, |path| path.nodes().len() - own.next);
            let hindrance = match (explanation.passes, explanation.leader) {
                (Some(other), _) => format!(", and swerves round agent {other}"),
                (_, Some(other)) => format!(", and keeps its distance from agent {other}"),
                _ => String::new(),
            };
            let (left, pace) =
                (count(left as u64, "waypoint"), percent(explanation.progress.max(0.0)));
            format!(
                "With {left} left to {goal}, it moves at {pace} of its normal speed{hindrance}."
            )
        }
    }
}

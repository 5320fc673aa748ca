//! Placing, moving and removing towers, zones and the other features, from the start or at a tick.

use jamscope_engine::geometry::{Cell, Rect};
use jamscope_engine::maze::{
    Barricade, Change, Edit, Feature, FeatureKind, Group, GroupId, Link, Maze, MazeError,
    MovingTarget, Tick, Tower, Zone,
};

/// What the rule tool can place.
pub const RULE_KINDS: [FeatureKind; 6] = {
    use FeatureKind::*;
    [Tower, Zone, Checkpoint, Link, Barricade, Target]
};

pub fn rule_help(kind: FeatureKind) -> &'static str {
    match kind {
        FeatureKind::Tower => {
            "Click to place a tower. It takes the settings of the last one, if there is one."
        }
        FeatureKind::Zone => "Drag out ground that slows, costs more or hurts.",
        FeatureKind::Checkpoint => "Click the cells that the group must visit, in order.",
        FeatureKind::Link => {
            "Drag a ladder, a jump or a teleport from where it starts to where it ends."
        }
        FeatureKind::Barricade => {
            "Drag out a barricade. It stops agents, but their paths still lead through it."
        }
        _ => "Click where the group's target starts, and then each place that it walks to.",
    }
}

/// What a drag from one cell to another makes. It takes its figures from the last of its kind.
pub fn new_feature(
    kind: FeatureKind,
    [from, to]: [Cell; 2],
    group: GroupId,
    maze: &Maze,
    tick: Tick,
) -> Option<Feature> {
    let (now, area) = (maze.as_at(tick), Rect::new(from, 1, 1).union(Rect::new(to, 1, 1)));
    Some(match kind {
        FeatureKind::Tower => {
            let mut tower =
                now.towers().last().copied().unwrap_or(Tower::new(to, Tower::RANGE.default));
            tower.at = to;
            Feature::Tower(tower)
        }
        FeatureKind::Zone => {
            let mut mud = Zone::new(area.min, area.size()?);
            (mud.speed, mud.cost) = (0.5, 2.0);
            let mut zone = now.zones().last().copied().unwrap_or(mud);
            (zone.at, zone.size) = (mud.at, mud.size);
            Feature::Zone(zone)
        }
        FeatureKind::Checkpoint => Feature::Checkpoint(group, to),
        FeatureKind::Link => {
            let mut link =
                now.links().last().copied().unwrap_or(Link::new(from, to, Link::MS.default as u32));
            (link.from, link.to) = (from, to);
            (from != to).then_some(Feature::Link(link))?
        }
        FeatureKind::Barricade => {
            let health = now.barricades().last().and_then(|last| last.health);
            Feature::Barricade(Barricade { area, health })
        }
        _ => Feature::Target(
            match now.moving_targets().iter().find(|target| target.group == group) {
                Some(old) if tick == 0 => with_path(old, [&old.path[..], &[to]].concat()),
                Some(old) => with_path(old, vec![cell_of(old, maze, tick), to]),
                None => MovingTarget::new(group, vec![to]),
            },
        ),
    })
}

pub fn with_path(old: &MovingTarget, path: Vec<Cell>) -> MovingTarget {
    let mut target = MovingTarget::new(old.group, path);
    target.speed = old.speed;
    target
}

pub fn cell_of(target: &MovingTarget, maze: &Maze, tick: Tick) -> Cell {
    Cell::containing(target.position(maze.ms_at(tick)).map(|value| value as f32).into())
}

/// The latest timed edit that adds a feature.
fn edit_adding(feature: &Feature, maze: &Maze) -> Option<Edit> {
    let is_it = |added: &Feature| match (added, feature) {
        (Feature::Target(added), Feature::Target(own)) => {
            *added == with_path(own, own.path.clone())
        }
        _ => added == feature,
    };
    maze.edits()
        .iter()
        .rfind(|edit| matches!(&edit.change, Change::Add(added) if is_it(added)))
        .cloned()
}

/// A maze's first tower would have nobody to shoot at, so every group gets health.
pub fn give_first_tower_targets(feature: &Feature, maze: &mut Maze) -> Result<(), MazeError> {
    if feature.kind() != FeatureKind::Tower
        || maze.ever_has(FeatureKind::Tower)
        || maze.has_health()
    {
        return Ok(());
    }
    let groups = Vec::from_iter(maze.groups_with_ids().map(|(id, _)| id));
    groups.into_iter().try_for_each(|id| maze.set_group_health(id, Some(Group::HEALTH.default)))
}

pub fn add(feature: Feature, tick: Tick, maze: &mut Maze) -> Result<(), MazeError> {
    if tick == 0 {
        return maze.add_feature(feature);
    }
    // A group has one target, so another at the same tick takes the first one's place.
    let replaced = |edit: &&Edit| match (&edit.change, &feature) {
        (Change::Add(Feature::Target(old)), Feature::Target(new)) => {
            edit.tick == tick && old.group == new.group
        }
        _ => false,
    };
    maze.edits()
        .iter()
        .find(replaced)
        .cloned()
        .into_iter()
        .for_each(|old| _ = maze.remove_edit(&old));
    maze.add_edit(Edit::new(tick, Change::Add(feature)))
}

/// From the start, or at the tick that it was added at, it is as if it had never been.
pub fn remove(feature: &Feature, tick: Tick, maze: &mut Maze) -> Result<(), MazeError> {
    match edit_adding(feature, maze).filter(|edit| tick == 0 || edit.tick == tick) {
        Some(edit) => _ = maze.remove_edit(&edit),
        None if tick == 0 => _ = maze.remove_feature(feature),
        None => maze.add_edit(Edit::new(tick, Change::Remove(feature.kind(), feature.anchor())))?,
    }
    Ok(())
}

pub fn replace(old: &Feature, new: Feature, tick: Tick, maze: &mut Maze) -> Result<(), MazeError> {
    if *old == new {
        Ok(())
    } else if tick == 0 || edit_adding(old, maze).is_some_and(|edit| edit.tick == tick) {
        maze.replace_feature(old, new)
    } else {
        remove(old, tick, maze).and_then(|()| add(new, tick, maze))
    }
}

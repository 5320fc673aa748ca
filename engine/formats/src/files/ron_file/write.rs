use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::geometry::{Cell, Rect, Size};
use jamscope_engine::level::mesh::Handedness;
use jamscope_engine::maze::{
    Barricade, Breakpoint, Change, Edit, Feature, Gauge, Maze, Number, Obstacle, Occupant, Spawner,
};
use jamscope_engine::recording::{Extra, Recorded};

use super::features::FeatureEntry;
use super::options;
use super::schema::{
    self, AreaEntry, CellEntry, EditEntry, GaugeEntry, GroupEntry, MazeFile, NumberText,
    ObstacleEntry, RegionEntry, SpawnerEntry, VERSION, WaveEntry,
};
use crate::files::rows::{CharacterPicture, Symbol};

pub fn write(maze: &Maze) -> String {
    // A field a line and a list entry a line, so that a small change is a small diff.
    let layout = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    let body = (options().to_string_pretty(&maze_file(maze), layout))
        .expect("the schema holds only what RON can write");
    format!("Maze{body}\n")
}

/// Any other maze still opens in a Jamscope that knows only version 2.
fn needs_version_3(maze: &Maze) -> bool {
    let is_new = |breakpoint: &Breakpoint| {
        matches!(
            breakpoint,
            Breakpoint::JamStarts(Some(JamKind::LongRoute | JamKind::Teleport | JamKind::Fall))
        )
    };
    let says_more = |recorded: &Recorded| {
        !recorded.activities.is_empty()
            || !recorded.recording.columns().optional.is_empty()
            || recorded.recording.details().has_stopping_distances
            || recorded.recording.details().has_navigation_state
            || recorded.recording.has_height()
            || recorded.recording.extras.all().iter().any(|(_, extra)| {
                matches!(
                    extra,
                    Extra::Rest(_)
                        | Extra::Mesh(_)
                        | Extra::Engine(_)
                        | Extra::AgentName(..)
                        | Extra::Overlap
                )
            })
    };
    let can_fall = |feature: &Feature| {
        matches!(feature, Feature::Barricade(Barricade { health: Some(_), .. }))
    };
    !maze.annotations().mutes().is_empty()
        || maze.has_attackers()
        || maze.settings().chosen(Number::DurationMs).is_some()
        || maze.barricades().iter().any(|barricade| barricade.health.is_some())
        || maze.added_features().any(can_fall)
        || maze.placed_mesh().is_some_and(|placed| {
            placed.sheets().are_several()
                || !placed.mesh().areas().is_empty()
                || placed.mesh().top_view().handedness == Handedness::Left
        })
        || maze.annotations().breakpoints().iter().any(is_new)
        || maze.recording().is_some_and(says_more)
        || maze.annotations().pinned().is_some_and(|pinned| needs_version_3(pinned))
}

/// What the rows can show goes there, and the rest into lists.
fn maze_file(maze: &Maze) -> MazeFile {
    let picture = CharacterPicture::of(maze);
    let settings = maze.settings();
    let mut file = MazeFile::default();
    file.version = if needs_version_3(maze) { VERSION } else { 2 };
    file.name = maze.name().to_owned();
    file.rows = picture.rows().collect();
    file.model = settings.model.into();
    file.planner = settings.planner.into();
    file.steering = Some(settings.steering.into());
    file.seed = settings.seed;
    file.exit_row = settings.exit_row;
    file.spawn_margin =
        Some(maze.spawn_margin()).filter(|&cells| cells > 0).map(|cells| NumberText(cells.into()));
    for &number in Number::ALL {
        *file.figure(number) = settings.chosen(number).map(NumberText);
    }

    for (id, group) in maze.groups_with_ids() {
        let hidden = group.exits().filter(|&exit| !picture.shows(exit, Symbol::Exit(id)));
        file.groups.push(GroupEntry {
            name: Some(group.name().to_owned()),
            speed: Some(NumberText(group.speed())),
            radius: group.own_radius().map(NumberText),
            exits: hidden.map(cell_entry).collect(),
            agents: Vec::new(),
            health: group.health().map(NumberText),
            checkpoints: group.checkpoints().iter().copied().map(cell_entry).collect(),
            loops: group.loops(),
            attack: Some(NumberText(group.attack())).filter(|attack| attack.0 > 0.0),
        });
    }
    for (cell, occupant) in maze.agents() {
        match occupant {
            _ if picture.shows(cell, Symbol::Occupant(occupant)) => {}
            Occupant::Agent(group) => file.groups[group.index()].agents.push(cell_entry(cell)),
            Occupant::Frozen => file.frozen.push(cell_entry(cell)),
        }
    }
    let hidden = maze.spawners().filter(|spawner| !picture.shows(spawner.at, Symbol::Spawner));
    file.spawners = hidden.map(spawner_entry).collect();
    file.obstacles = maze.obstacles().iter().map(obstacle_entry).collect();
    file.towers = maze.towers().iter().map(Into::into).collect();
    for feature in maze.features() {
        match (&feature).into() {
            FeatureEntry::Zone(entry) => file.zones.push(entry),
            FeatureEntry::Link(entry) => file.links.push(entry),
            FeatureEntry::Barricade(entry) => file.barricades.push(entry),
            FeatureEntry::Target(entry) => file.targets.push(entry),
            FeatureEntry::Exit { .. }
            | FeatureEntry::Checkpoint { .. }
            | FeatureEntry::Tower(_) => {}
        }
    }
    file.maze_defence = maze.defence_tiles.map(Into::into);
    file.edits = maze.edits().iter().map(edit_entry).collect();
    file.gauges = maze.annotations().gauges().iter().copied().map(gauge_entry).collect();
    let area = |rect: Rect| AreaEntry {
        at: cell_entry(rect.min),
        size: Some((rect.width() as u16, rect.height() as u16)),
    };
    file.locked = maze.locked_areas().map(area).collect();
    file.regions = maze
        .region_names()
        .map(|(at, name)| RegionEntry { name: name.into(), at: cell_entry(at) })
        .collect();
    file.source = maze.source().map(Into::into);
    file.redrawn = maze.redrawn_areas().map(area).collect();
    file.mesh = maze.placed_mesh().map(Into::into);
    file.underlay = maze.underlay().map(Into::into);
    file.recording = maze.recording().map(Into::into);
    file.muted = maze.annotations().mutes().iter().map(Into::into).collect();
    file.breakpoints = maze.annotations().breakpoints().iter().map(Into::into).collect();
    file.pinned = maze.annotations().pinned().map(|pinned| maze_file(pinned).into());
    file
}

fn gauge_entry(gauge: Gauge) -> GaugeEntry {
    match gauge {
        Gauge::Line([from, to]) => GaugeEntry::Line(from, to),
        Gauge::Box([from, to]) => GaugeEntry::Box(from, to),
    }
}

fn cell_entry(cell: Cell) -> CellEntry {
    (cell.x, cell.y)
}

fn spawner_entry(spawner: &Spawner) -> SpawnerEntry {
    let size = spawner.size;
    let waves = spawner.waves.iter().map(|wave| WaveEntry {
        group: wave.group.0,
        count: wave.count,
        interval_ms: Some(wave.interval_ms),
        start_ms: wave.start_ms,
        keep_alive: wave.keep_alive,
    });
    SpawnerEntry {
        at: cell_entry(spawner.at),
        size: (size != Size::ONE).then_some((size.width().into(), size.height().into())),
        waves: Some(waves.collect()),
    }
}

fn obstacle_entry(obstacle: &Obstacle) -> ObstacleEntry {
    ObstacleEntry {
        id: obstacle.id.clone(),
        kind: obstacle.kind.into(),
        footprint: obstacle.footprint.iter().map(|&corner| corner.into()).collect(),
        height: Some(NumberText(obstacle.height)),
        passable: obstacle.passable,
    }
}

fn edit_entry(edit: &Edit) -> EditEntry {
    let change = match edit.change.clone() {
        Change::Wall(Cell { x, y }) => schema::ChangeEntry::Wall(x, y),
        Change::Floor(Cell { x, y }) => schema::ChangeEntry::Floor(x, y),
        Change::Appear(id) => schema::ChangeEntry::Appear(id),
        Change::Vanish(id) => schema::ChangeEntry::Vanish(id),
        Change::Move(id, [dx, dy]) => schema::ChangeEntry::Move(id, dx, dy),
        Change::Target(agent, to) => {
            schema::ChangeEntry::Target { agent, at: to.at.into(), heading: to.heading }
        }
        Change::Release(agent) => schema::ChangeEntry::Release(agent),
        Change::Add(feature) => schema::ChangeEntry::Add((&feature).into()),
        Change::Remove(kind, Cell { x, y }) => schema::ChangeEntry::Remove(kind.into(), x, y),
        Change::Withdraw(agent) => schema::ChangeEntry::Withdraw(agent),
        Change::Slow(..) | Change::Send(..) | Change::Stop(_) => {
            unreachable!("a maze applies it to its spawner, and does not keep it")
        }
    };
    EditEntry { tick: edit.tick, change }
}

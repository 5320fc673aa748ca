use jamscope_engine::geometry::{Cell, Rect, Size};
use jamscope_engine::maze::{
    Change, DefenceTiles, Edit, Feature, Gauge, GroupId, Maze, Number, Obstacle, Occupant, Spawner,
    Steering, Target, Wave,
};

use super::PathStep::{Character, Field, Item};
use super::fault::each_named;
use super::features::FeatureEntry;
use super::schema::{
    self, AreaEntry, CellEntry, GaugeEntry, GroupEntry, MazeFile, ObstacleEntry, SpawnerEntry,
    VERSION, WaveEntry,
};
use super::{FileFault, check_version, deserialise, each, within};
use crate::ParseError;
use crate::files::rows;

pub fn parse(source: &str) -> Result<Maze, ParseError> {
    read(source).map_err(|fault| fault.locate(source))
}

pub fn read(source: &str) -> Result<Maze, FileFault> {
    read_maze(deserialise(source, "maze", VERSION)?)
}

fn read_maze(mut file: MazeFile) -> Result<Maze, FileFault> {
    check_version("maze", file.version, VERSION)?;

    let rows: Vec<&str> = file.rows.iter().map(String::as_str).collect();
    let mut maze = rows::parse(&rows).map_err(|error| FileFault {
        path: vec![Field("rows"), Item(error.row), Character(error.column)],
        cause: error.cause,
    })?;
    read_settings(&mut file, &mut maze)?;
    maze.set_name(file.name);

    let mut towers = Vec::new();
    each_named("towers", file.towers, |entry| {
        let tower = entry.read()?;
        maze.check_feature(&Feature::Tower(tower), |_| Ok(()))?;
        towers.push(tower);
        Ok::<_, FileFault>(())
    })?;
    within(&[Field("towers")], maze.set_towers(towers))?;
    let tiles =
        file.maze_defence.map(|entry| DefenceTiles::new(entry.cells_per_tile, entry.tile_length));
    maze.defence_tiles = within(&[Field("maze_defence")], tiles.transpose())?;
    let groups = (0..=u16::MAX).map(GroupId).zip(file.groups);
    each("groups", groups, |(id, entry)| read_group(id, entry, &mut maze))?;
    each("frozen", file.frozen, |at| maze.add_agent(cell(at), Occupant::Frozen))?;
    each("spawners", file.spawners, |entry| read_spawner(entry, &mut maze))?;
    each("obstacles", file.obstacles, |entry| maze.add_obstacle(obstacle(entry)))?;
    let mut add = |entry: FeatureEntry| Ok::<_, FileFault>(maze.add_feature(entry.read()?)?);
    each_named("zones", file.zones.into_iter().map(FeatureEntry::Zone), &mut add)?;
    each_named("links", file.links.into_iter().map(FeatureEntry::Link), &mut add)?;
    each_named("barricades", file.barricades.into_iter().map(FeatureEntry::Barricade), &mut add)?;
    each_named("targets", file.targets, |entry| {
        read_target(FeatureEntry::Target(entry).read()?, &mut maze)
    })?;
    each("edits", file.edits, |entry| {
        Ok::<_, FileFault>(maze.restore_edit(Edit::new(entry.tick, change(entry.change)?))?)
    })?;
    each("gauges", file.gauges, |entry| {
        maze.annotations_mut().add_gauge(match entry {
            GaugeEntry::Line(from, to) => Gauge::Line([from, to]),
            GaugeEntry::Box(from, to) => Gauge::Box([from, to]),
        })
    })?;
    each("regions", file.regions, |entry| maze.name_region(cell(entry.at), entry.name))?;
    maze.lock(read_cells("locked", file.locked, &maze)?, true);
    within(&[Field("source")], maze.set_source(file.source.map(Into::into)))?;

    maze.mark_redrawn(read_cells("redrawn", file.redrawn, &maze)?);
    within(&[Field("mesh")], file.mesh.map_or(Ok(()), |entry| entry.add_to(&mut maze)))?;
    within(&[Field("underlay")], maze.set_underlay(file.underlay.map(Into::into)))?;
    let recording =
        within(&[Field("recording")], file.recording.map(|entry| entry.read()).transpose())?;
    within(&[Field("recording")], maze.set_recording(recording))?;
    each("muted", file.muted, |entry| {
        Ok::<_, FileFault>(maze.annotations_mut().add_mute(entry.read()?)?)
    })?;
    each("breakpoints", file.breakpoints, |entry| {
        Ok::<_, FileFault>(maze.annotations_mut().add_breakpoint(entry.read()?)?)
    })?;
    if let Some(pinned) = file.pinned {
        let is_nested = pinned.pinned.is_some();
        let read = if is_nested {
            Err(FileFault::new("a pinned maze cannot pin another".to_owned()))
        } else {
            read_maze(*pinned)
        };
        maze.annotations_mut().set_pinned(Some(within(&[Field("pinned")], read)?.into()));
    }
    Ok(maze)
}

fn read_cells(
    field: &'static str,
    entries: Vec<AreaEntry>,
    maze: &Maze,
) -> Result<Vec<Cell>, FileFault> {
    let (mut areas, mut room) = (Vec::new(), maze.size().area() as i64);
    each(field, entries, |AreaEntry { at, size }| {
        let (width, height) = size.unwrap_or((1, 1));
        let area = Rect::new(cell(at), width.into(), height.into());
        maze.check_inside(area.min)
            .and_then(|()| maze.check_inside(Cell::new(area.max.x - 1, area.max.y - 1)))?;
        // A short file must not be able to name the whole maze a million times over.
        room -= i64::from(width) * i64::from(height);
        areas.push(area);
        if room < 0 {
            Err(FileFault::new(format!("the {field} areas overlap, and are larger than the maze")))
        } else {
            Ok(())
        }
    })?;
    Ok(areas.into_iter().flat_map(Rect::cells).collect())
}

fn read_settings(file: &mut MazeFile, maze: &mut Maze) -> Result<(), FileFault> {
    if let Some(cells) = file.spawn_margin {
        let name = Maze::SPAWN_MARGIN.name;
        within(&[Field(name)], maze.set(name, &cells.0.to_string()))?;
    }
    let settings = maze.settings_mut();
    settings.model = file.model.into();
    settings.planner = file.planner.into();
    let default_steering = if file.version == 1 { Steering::Shortest } else { Steering::Spread };
    settings.steering = file.steering.map_or(default_steering, Into::into);
    settings.seed = file.seed;
    settings.exit_row = file.exit_row;
    for &number in Number::ALL {
        if let Some(figure) = file.figure(number) {
            within(&[Field(number.spec().name)], settings.set(number, figure.0))?;
        }
    }
    Ok(())
}

fn read_group(id: GroupId, entry: GroupEntry, maze: &mut Maze) -> Result<(), FileFault> {
    if maze.group(id).is_err() {
        maze.add_group()?;
    }
    if let Some(name) = entry.name {
        maze.set_group_name(id, name)?;
    }
    if let Some(speed) = entry.speed {
        within(&[Field("speed")], maze.set_group_speed(id, speed.0))?;
    }
    within(&[Field("radius")], maze.set_group_radius(id, entry.radius.map(|radius| radius.0)))?;
    within(&[Field("health")], maze.set_group_health(id, entry.health.map(|health| health.0)))?;
    if let Some(attack) = entry.attack {
        within(&[Field("attack")], maze.set_group_attack(id, attack.0))?;
    }
    maze.set_group_loops(id, entry.loops)?;
    each_named("checkpoints", entry.checkpoints, |at| {
        maze.add_feature(Feature::Checkpoint(id, cell(at)))
    })?;
    each("exits", entry.exits, |at| maze.add_exit(id, cell(at)))?;
    each("agents", entry.agents, |at| maze.add_agent(cell(at), Occupant::Agent(id)))
}

fn read_target(target: Feature, maze: &mut Maze) -> Result<(), FileFault> {
    if maze.moving_targets().iter().any(|other| Some(other.group) == target.group()) {
        return Err(FileFault::new("its group has a target already"));
    }
    Ok(maze.add_feature(target)?)
}

fn read_spawner(entry: SpawnerEntry, maze: &mut Maze) -> Result<(), FileFault> {
    let waves = entry.waves.map_or(vec![Wave::default()], |waves| waves.iter().map(wave).collect());
    let mut spawner = Spawner::new(cell(entry.at), waves);
    if let Some((width, height)) = entry.size {
        spawner.size = within(&[Field("size")], Size::new(width, height))?;
    }
    Ok(maze.add_spawner(spawner)?)
}

fn cell((x, y): CellEntry) -> Cell {
    Cell::new(x, y)
}

fn wave(entry: &WaveEntry) -> Wave {
    let plain = Wave::new(GroupId(entry.group), entry.count);
    let interval_ms = entry.interval_ms.unwrap_or(plain.interval_ms);
    Wave { interval_ms, start_ms: entry.start_ms, keep_alive: entry.keep_alive, ..plain }
}

fn obstacle(entry: ObstacleEntry) -> Obstacle {
    let footprint = entry.footprint.into_iter().map(Into::into).collect();
    let plain = Obstacle::new(entry.id, entry.kind.into(), footprint);
    let height = entry.height.map_or(plain.height, |height| height.0);
    Obstacle { height, passable: entry.passable, ..plain }
}

fn change(entry: schema::ChangeEntry) -> Result<Change, FileFault> {
    Ok(match entry {
        schema::ChangeEntry::Wall(x, y) => Change::Wall(Cell::new(x, y)),
        schema::ChangeEntry::Floor(x, y) => Change::Floor(Cell::new(x, y)),
        schema::ChangeEntry::Appear(id) => Change::Appear(id),
        schema::ChangeEntry::Vanish(id) => Change::Vanish(id),
        schema::ChangeEntry::Move(id, dx, dy) => Change::Move(id, [dx, dy]),
        schema::ChangeEntry::Target { agent, at, heading } => {
            Change::Target(agent, Target::new(at.into(), heading))
        }
        schema::ChangeEntry::Release(agent) => Change::Release(agent),
        schema::ChangeEntry::Add(feature) => Change::Add(feature.read()?),
        schema::ChangeEntry::Remove(kind, x, y) => Change::Remove(kind.into(), Cell::new(x, y)),
        schema::ChangeEntry::Withdraw(agent) => Change::Withdraw(agent),
    })
}

//! Joins levels into a world.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use jamscope_engine::geometry::{Cell, Grid, Rect};
use jamscope_engine::maze::{Maze, Tile};
use jamscope_world::{
    ArtSource, MOST_MAPS, Map, MapId, MapSource, PortalDirection, PortalId, PortalKind,
    PortalSource, RoomPlace, Side, Start, Travel, World, WorldError,
};

use super::features::plain;
use super::job::ImportJob;
use super::locks::{self, Door, KeysAndLocks};
use super::names::UniqueNames;
use super::{Summary, arrangement, openings};
use crate::{Content, FileError, load_travel, travel_file};

/// All the maps of a world are in memory at once, so together they get a few times one maze's limit.
const MOST_CELLS: usize = 256_000_000;
const REACH: i32 = 3;

/// A level where its designer put it.
pub(super) struct Placed {
    pub key: String,
    pub maze: Maze,
    /// Without one, it is laid out beside a map that it leads to.
    pub position: Option<Cell>,
    pub floor: i32,
    pub extras: LevelExtras,
}

/// What a level has besides its walls and portals.
#[derive(Default)]
pub(super) struct LevelExtras {
    pub keys: KeysAndLocks,
    /// The one called `name` is what its designer calls it.
    pub properties: BTreeMap<String, String>,
    pub layout: Option<String>,
    pub art: Option<ArtSource>,
}

/// One end of a portal.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub map: usize,
    pub area: Rect,
    /// The way out across an edge; a teleport has none.
    pub outward: Option<[i32; 2]>,
}

pub(super) struct LevelLink {
    pub ends: [End; 2],
    /// That of its first end.
    pub direction: PortalDirection,
}

impl LevelLink {
    pub fn both_ways(ends: [End; 2]) -> Self {
        Self { ends, direction: PortalDirection::BothWays }
    }
}

/// A way out of a map to somewhere that is not there.
pub(super) struct LooseEnd {
    pub end: End,
    /// The map that it names, and the place in that.
    pub to: (String, String),
}

/// The nearest floor to an object's middle, if any is in reach.
pub(super) fn floor_near(tiles: &Grid<Tile>, middle: Cell) -> Option<Cell> {
    let near = Rect::new(middle, 1, 1).grown(REACH).cells();
    near.filter(|&cell| tiles.is_floor(cell)).min_by_key(|cell| cell.steps_to(middle))
}

#[derive(Default)]
pub(super) struct WorldBuilder {
    pub maps: Vec<Placed>,
    pub teleports: Vec<LevelLink>,
    pub loose_ends: Vec<LooseEnd>,
    cells: usize,
    /// How far the first map lies from whole cells. Maps that all lie so keep their distances.
    phase: Option<DVec2>,
}

impl WorldBuilder {
    pub fn check_count(count: usize, job: &ImportJob) -> Result<(), FileError> {
        let is_in_range = (1..=MOST_MAPS).contains(&count);
        is_in_range
            .then_some(())
            .ok_or_else(|| job.fault(WorldError::MapCount { limit: MOST_MAPS }))
    }

    pub fn check_cells(cells: usize, job: &ImportJob) -> Result<(), FileError> {
        let too_many =
            || job.fault(format!("its levels have more than {MOST_CELLS} cells together"));
        (cells <= MOST_CELLS).then_some(()).ok_or_else(too_many)
    }

    /// Adds a level at a position in cells, and gives its index, unless it has no floor to be a map.
    pub fn add(
        &mut self,
        key: &str,
        maze: Maze,
        at: Option<[f64; 2]>,
        floor: i32,
        job: &mut ImportJob,
    ) -> Result<Option<usize>, FileError> {
        self.cells += maze.size().area();
        Self::check_cells(self.cells, job)?;
        if !maze.tiles().rows().flatten().any(|&tile| tile == Tile::Floor) {
            job.warn(format!("`{key}` is left out: it has no floor."));
            return Ok(None);
        }
        let position = at.map(DVec2::from).map(|at| {
            let at = at - *self.phase.get_or_insert(at - at.round());
            // Far enough out for the world to refuse it, and near enough to add to.
            let at = (at + 0.5).floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9));
            Cell::new(at.x as i32, at.y as i32)
        });
        self.maps.push(Placed {
            key: key.into(),
            maze,
            position,
            floor,
            extras: LevelExtras::default(),
        });
        Ok(Some(self.maps.len() - 1))
    }

    pub fn finish(mut self, mut job: ImportJob) -> Result<(Content, Summary), FileError> {
        job.check_choices()?;
        job.check_floor(!self.maps.is_empty())?;
        let openings = openings::between(&self.maps);
        arrangement::place_the_rest(&mut self.maps, &self.teleports);
        let counts = (self.maps.len(), openings.len(), self.teleports.len());
        job.summary.notes.insert(
            0,
            format!(
                "Maps: {}; openings between them: {}; teleports: {}.",
                counts.0, counts.1, counts.2
            ),
        );
        let mut portals = vec![Portals::default(); self.maps.len()];
        for LevelLink { ends: [near, far], direction } in
            openings.into_iter().map(LevelLink::both_ways).chain(self.teleports)
        {
            let near_id = portals[near.map].add(near, direction, &self.maps[far.map].key);
            let far_id = portals[far.map].add(far, direction.opposite(), &self.maps[near.map].key);
            portals[near.map].links[near_id.index as usize] = Some(far_id);
            portals[far.map].links[far_id.index as usize] = Some(near_id);
        }
        for LooseEnd { end, to } in self.loose_ends {
            let id = portals[end.map].add(end, PortalDirection::Out, &to.0);
            portals[end.map].broken_links.push((id.index, to));
        }
        let (mut sources, mut positions, mut keys) = (Vec::new(), Vec::new(), Vec::new());
        for (placed, portals) in self.maps.into_iter().zip(&mut portals) {
            let LevelExtras { keys: own_keys, mut properties, layout, art } = placed.extras;
            let name = properties.extract_if(.., |name, _| plain(name) == "name").next();
            let name = name.map_or(String::new(), |(_, name)| name.trim().to_owned());
            let mut maze = placed.maze;
            maze.set_name(if name.is_empty() { &placed.key } else { &name });
            properties.retain(|_, value| !value.trim().is_empty());
            sources.push(MapSource {
                key: placed.key,
                name,
                properties,
                layout,
                art,
                maze: Some(Arc::new(maze)),
                floor: placed.floor,
                explored: true,
                portals: std::mem::take(&mut portals.sources),
                ..MapSource::default()
            });
            positions.push(placed.position);
            keys.push(own_keys);
        }
        let travel = load_travel(&job.path)?;
        let mut travel_ends = travel.iter().flat_map(|travel| &travel.ends);
        // Items matter only for locks, so a world with none gets no items.
        let has_locks =
            keys.iter().any(KeysAndLocks::has_locks) || travel_ends.any(|end| !end.lock.is_open());
        if has_locks {
            for door in locks::add(&keys, &mut sources, &mut job) {
                portals[door.map].add_door(&mut sources[door.map], door);
            }
        }
        let map = |((source, position), portals): ((MapSource, Option<Cell>), Portals)| {
            let mut map = Map::new(source)?;
            for (index, link) in (0..).zip(portals.links) {
                map.set_link(index, link, map.portals()[index as usize].direction);
            }
            for (index, (key, portal)) in portals.broken_links {
                map.name_link(index, key, portal);
            }
            Ok((map, position))
        };
        let maps: Result<Vec<_>, WorldError> =
            sources.into_iter().zip(positions).zip(portals).map(map).collect();
        let world = maps.and_then(|maps| World::of_maps(0, maps, RoomPlace::default()));
        let mut world = world.map_err(|cause| job.fault(cause))?;
        world.set_name(
            job.path
                .canonicalize()
                .ok()
                .filter(|path| path.is_dir())
                .unwrap_or(job.path.clone())
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        add_travel(travel, &mut world, &mut job);
        choose_start(if has_locks { &keys } else { &[] }, &mut world, &mut job);
        let first = world.start().map();
        let apart = world.unreachable_maps();
        if !apart.is_empty() {
            let names = apart.iter().map(|&map| format!("`{}`", world[map].key()));
            let names = super::summary::listing(names, apart.len());
            job.note(format!("No way leads from `{}` to {names}.", world[first].key()));
        }
        Ok((Content::World(world.into()), job.into_summary()))
    }
}

fn add_travel(travel: Vec<Travel>, world: &mut World, job: &mut ImportJob) {
    let file = travel_file(&job.path);
    let file = file.file_name().unwrap_or_default().display();
    if !travel.is_empty() {
        job.note(format!(
            "Ways that scripts provide, as `{file}` declares them: {}.",
            travel.len()
        ));
    }
    for (travel, cause) in world.replace_travel(travel) {
        job.warn(format!("The travel `{}` in `{file}` is left out: {cause}.", travel.name));
    }
}

/// Which side of a lock the player begins on decides everything, so a level that says so is believed.
fn choose_start(keys: &[KeysAndLocks], world: &mut World, job: &mut ImportJob) {
    let starts = (0..).map(MapId).zip(keys).filter_map(|(map, own)| Some((map, own.start?)));
    let likeliest = world.likeliest_start();
    // A game may have a start in each level, for testing it alone.
    let starts = Vec::from_iter(starts);
    let given = starts.iter().find(|&&(map, _)| starts.len() == 1 || map == likeliest);
    let place = given.and_then(|&(map, at)| {
        Some(map.room(world[map].room_at(floor_near(&world[map].cells(), at)?)?))
    });
    world.start_anywhere_in(likeliest);
    if place.is_some_and(|place| world.set_start(Start::Room(place)).is_ok()) {
        let key = world[world.start().map()].key();
        job.note(format!("It starts in `{key}`, where the player is placed."));
    } else if likeliest != MapId(0) {
        let key = world[likeliest].key();
        job.note(format!("It starts in `{key}`, which is in its largest connected part."));
    }
}

/// One map's portals.
#[derive(Clone, Default)]
struct Portals {
    sources: Vec<PortalSource>,
    links: Vec<Option<PortalId>>,
    broken_links: Vec<(u32, (String, String))>,
    names: UniqueNames,
}

impl Portals {
    /// A door is two portals of its own map, which lead to each other.
    fn add_door(&mut self, source: &mut MapSource, Door { map, cells, sides, lock }: Door) {
        let first = self.links.len() as u32;
        for (side, other) in sides.into_iter().zip([first + 1, first]) {
            source.portals.push(PortalSource {
                name: Some(self.names.unique(format!("Door at {side}"))),
                area: Some(Rect::new(side, 1, 1)),
                lock: lock.clone(),
                kind: PortalKind::Door(cells),
                ..PortalSource::default()
            });
            self.links.push(Some(MapId(map as u32).portal(other)));
        }
    }

    fn add(&mut self, end: End, direction: PortalDirection, other: &str) -> PortalId {
        let name = match (direction, end.outward) {
            (PortalDirection::In, _) => format!("Arrival from {other}"),
            (_, Some(_)) => format!("Way to {other}"),
            (_, None) => format!("Teleport to {other}"),
        };
        let name = self.names.unique(name);
        self.sources.push(PortalSource {
            name: Some(name),
            side: end.outward.map(Side::towards),
            area: Some(end.area),
            direction,
            ..PortalSource::default()
        });
        self.links.push(None);
        MapId(end.map as u32).portal(self.links.len() as u32 - 1)
    }
}

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use jamscope_engine::geometry::{Cell, Grid, Rect, Size};
use jamscope_engine::maze::{Maze, Source, Tile};

use crate::blueprint::{
    Blueprint, {self},
};
use crate::partition::{Outline, partition};
use crate::{
    Biome, BrokenLink, Item, MOST_KEYS, Portal, PortalDirection, PortalId, PortalSource, Room,
    RoomId, Side, Step, WorldError,
};

const MOST_DRAWN_PORTALS: usize = 1000;
const MOST_ITEMS: usize = 1000;
const MOST_OUTLINES: usize = 1000;
const HIGHEST_FLOOR: u32 = 100;

/// What a map is to the network, by its number of portals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MapKind {
    /// One portal, or none.
    Spur,
    /// Two portals.
    Through,
    /// It has three or more portals.
    Hub,
}

impl MapKind {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Spur => "spur",
            Self::Through => "through",
            Self::Hub => "hub",
        }
    }
}

/// The level in another editor's file that a map's tile art is drawn from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArtSource {
    pub path: PathBuf,
    /// Which level, of a file that holds several.
    pub level: Option<String>,
    /// The side of a cell in the editor's pixels.
    pub cell_pixels: u32,
}

/// What is stored of a map. All else follows from it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapSource {
    pub key: String,
    pub name: String,
    pub biome: Biome,
    pub seed: Option<u64>,
    /// With a seed, this is the generated map as its designer has changed it.
    pub maze: Option<Arc<Maze>>,
    pub outlines: Vec<Rect>,
    /// The file that its maze follows.
    pub file: Option<Source>,
    pub floor: i32,
    pub explored: bool,
    pub portals: Vec<PortalSource>,
    pub items: Vec<Item>,
    /// Where its file has locks that are on no portal and no door. A check cannot follow those.
    pub loose_locks: Vec<Cell>,
    /// What its editor says of it, by name.
    pub properties: BTreeMap<String, String>,
    /// The layout file that placed it, or the world of a project that it is in.
    pub layout: Option<String>,
    pub art: Option<ArtSource>,
}

/// One level of a world: generated from a seed, drawn by hand, or generated and then edited.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    source: MapSource,
    size: Size,
    rooms: Vec<Room>,
    /// The part that each room is in. Walls divide a map into parts, which are numbered from 0.
    parts: Vec<u32>,
    /// The same with every door open: the lowest of the parts that doors join each part to.
    open_parts: Vec<u32>,
    pub(crate) portals: Vec<Portal>,
    pub(crate) file_fault: Option<String>,
}

impl Map {
    /// Builds a map whose portals lead nowhere yet.
    pub fn new(source: MapSource) -> Result<Self, WorldError> {
        let key = source.key.clone();
        Self::build(source).map_err(|fault| WorldError::BadMap { key, fault })
    }

    fn build(source: MapSource) -> Result<Self, String> {
        check_limits(&source)?;
        let (size, rooms, spots) = match (source.seed, &source.maze) {
            (Some(seed), edited) => {
                let Blueprint { size, rooms, portals } = generated(seed, &source)?;
                match edited {
                    None => (size, rooms, portals),
                    Some(maze) => {
                        let outlines = rooms.iter().map(|room| (room.halls[0], Some(room.height)));
                        drawn(
                            maze,
                            outlines.collect(),
                            portals.iter().map(|portal| portal.0).collect(),
                            &[],
                        )?
                    }
                }
            }
            (None, Some(maze)) => {
                let areas = source.portals.iter().map(|portal| portal.area).collect::<Option<_>>();
                let areas = areas.ok_or("is drawn, so each of its portals needs an `at`")?;
                let outlines = source.outlines.iter().map(|&rect| (rect, None)).collect();
                let doors = source.portals.iter().filter_map(|portal| portal.kind.door());
                drawn(maze, outlines, areas, &Vec::from_iter(doors))?
            }
            (None, None) => return Err("needs a `seed` or a `maze`".into()),
        };

        let middle = Rect::of(size).middle();
        let portal = |(index, (given, (area, room))): (u32, (&PortalSource, (Rect, RoomId)))| {
            let outward = [area.middle().x - middle.x, area.middle().y - middle.y];
            let side = given.side.unwrap_or(Side::towards(outward));
            let name = given.name.clone().unwrap_or_else(|| side.door_name().into());
            let is_in_wall = rooms[room.0 as usize].passage(Step::Portal(index)).is_none();
            let direction = given.direction;
            Portal {
                name,
                side,
                area,
                room,
                link: None,
                direction,
                broken_link: None,
                is_in_wall,
                lock: given.lock.clone(),
                kind: given.kind,
            }
        };
        let portals: Vec<_> = (0..).zip(source.portals.iter().zip(spots)).map(portal).collect();
        let mut names = BTreeSet::new();
        if let Some(twin) = portals.iter().find(|portal| !names.insert(&portal.name)) {
            return Err(format!("has two portals called `{}`; give each an `id`", twin.name));
        }
        let parts = parts(&rooms);
        let open_parts = open_parts(&parts, &portals);
        Ok(Self { source, size, parts, open_parts, rooms, portals, file_fault: None })
    }

    /// The map built anew after a change to what is stored of it. Its portals keep their links.
    pub(crate) fn rebuilt(&self, change: impl FnOnce(&mut MapSource)) -> Result<Self, WorldError> {
        let mut source = self.source.clone();
        change(&mut source);
        let mut map = Self::new(source)?;
        for (new, old) in map.portals.iter_mut().zip(&self.portals) {
            (new.link, new.broken_link) = (old.link, old.broken_link.clone());
        }
        map.file_fault = self.file_fault.clone().filter(|_| map.source.file.is_some());
        Ok(map)
    }

    /// The same, as a drawn map. A seed gives other rooms for other portals, so a generated map
    /// must part from its seed before they change.
    pub(crate) fn redrawn(&self, change: impl FnOnce(&mut MapSource)) -> Result<Self, WorldError> {
        self.rebuilt(|source| {
            if let Some(Ok(blueprint)) = source.seed.take().map(|seed| generated(seed, source)) {
                source.outlines = blueprint.rooms.iter().map(|room| room.halls[0]).collect();
                source.maze.get_or_insert_with(|| Maze::new(Grid::clone(&self.cells())).into());
            }
            for (given, portal) in source.portals.iter_mut().zip(&self.portals) {
                (given.name, given.area) = (Some(portal.name.clone()), Some(portal.area));
            }
            change(source);
        })
    }

    pub(crate) fn as_drawn(&self) -> Result<Cow<'_, Self>, WorldError> {
        self.seed().map_or(Ok(Cow::Borrowed(self)), |_| self.redrawn(|_| ()).map(Cow::Owned))
    }

    pub(crate) fn without_portal(&self, index: u32) -> Result<Self, WorldError> {
        let mut map = self.as_drawn()?.into_owned();
        map.portals.remove(index as usize);
        map.rebuilt(|source| _ = source.portals.remove(index as usize))
    }

    /// For a change that no room or portal depends on.
    pub(crate) fn source_mut(&mut self) -> &mut MapSource {
        &mut self.source
    }

    pub fn set_link(&mut self, index: u32, link: Option<PortalId>, way: PortalDirection) {
        let portal = &mut self.portals[index as usize];
        (portal.link, portal.broken_link, portal.direction) = (link, None, way);
        self.source.portals[index as usize].direction = way;
    }

    /// Gives a portal its other end by name. The link is broken until that end names this one.
    pub fn name_link(&mut self, index: u32, map: String, portal: String) {
        self.portals[index as usize].broken_link = Some(BrokenLink { map, portal });
    }

    /// Its id in files and on the command line.
    pub fn key(&self) -> &str {
        &self.source.key
    }

    /// What it is called: its name, or else its id.
    pub fn name(&self) -> &str {
        let names =
            [self.source.name.as_str(), self.source.maze.as_ref().map_or("", |maze| maze.name())];
        names.into_iter().find(|name| !name.is_empty()).unwrap_or(self.key())
    }

    /// Its theme.
    pub fn biome(&self) -> Biome {
        self.source.biome
    }

    /// Hub, through or spur.
    pub fn kind(&self) -> MapKind {
        [MapKind::Spur, MapKind::Spur, MapKind::Through, MapKind::Hub][self.portals.len().min(3)]
    }

    /// Its width and height in cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The storey that it is on, with 0 for the ground.
    pub fn floor(&self) -> i32 {
        self.source.floor
    }

    /// The seed that it was generated from, unless it was drawn.
    pub fn seed(&self) -> Option<u64> {
        self.source.seed
    }

    /// The maze that it is stored as, if it was drawn or has been edited.
    pub fn stored_maze(&self) -> Option<&Arc<Maze>> {
        self.source.maze.as_ref()
    }

    /// Its rooms; there is always at least one.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// Its rooms, each with its id.
    pub fn rooms_with_ids(&self) -> impl Iterator<Item = (RoomId, &Room)> {
        (0..).map(RoomId).zip(&self.rooms)
    }

    /// The room whose ground a cell is on.
    pub fn room_at(&self, cell: Cell) -> Option<RoomId> {
        let mut rooms = self.rooms_with_ids();
        rooms.find(|(_, room)| room.ground().any(|rect| rect.contains(cell))).map(|(id, _)| id)
    }

    /// Rooms are in the same part if one can walk from one to the other without leaving the map.
    pub(crate) fn part_of(&self, room: RoomId) -> u32 {
        self.parts[room.0 as usize]
    }

    /// As [`Self::part_of`], for a walker to whom no door is locked.
    pub(crate) fn open_part_of(&self, room: RoomId) -> u32 {
        self.open_parts[self.part_of(room) as usize]
    }

    /// Whether some of its floor can be walked to only through a door.
    pub fn is_parted_by_doors(&self) -> bool {
        (0..).zip(&self.open_parts).any(|(part, &open)| part != open)
    }

    pub(crate) fn part_count(&self) -> u32 {
        self.parts.iter().max().map_or(0, |last| last + 1)
    }

    /// The file that it follows, unless it is a copy.
    pub fn source_file(&self) -> Option<&Source> {
        self.source.file.as_ref()
    }

    /// Why it could not follow that file, when that was last tried.
    pub fn source_fault(&self) -> Option<&str> {
        self.file_fault.as_deref()
    }

    /// Its portals.
    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    pub fn items(&self) -> &[Item] {
        &self.source.items
    }

    /// Its walls. Those of a generated map are made anew at each call.
    pub fn cells(&self) -> Arc<Grid<Tile>> {
        match &self.source.maze {
            Some(maze) => maze.walls_at(0),
            None => Arc::new(blueprint::cells(self.size, &self.rooms)),
        }
    }

    pub fn source(&self) -> &MapSource {
        &self.source
    }
}

fn parts(rooms: &[Room]) -> Vec<u32> {
    let (mut parts, mut count) = (vec![None; rooms.len()], 0);
    for first in 0..rooms.len() {
        let mut ahead = Vec::from_iter(parts[first].is_none().then_some(first));
        count += ahead.len() as u32;
        while let Some(room) = ahead.pop() {
            if parts[room].replace(count - 1).is_none() {
                ahead.extend(rooms[room].neighbours().map(|next| next.0 as usize));
            }
        }
    }
    parts.into_iter().flatten().collect()
}

fn open_parts(parts: &[u32], portals: &[Portal]) -> Vec<u32> {
    let mut open = Vec::from_iter(0..parts.iter().max().map_or(0, |last| last + 1));
    let mut first_sides = BTreeMap::new();
    for portal in portals {
        let Some(door) = portal.kind.door() else { continue };
        let side = parts[portal.room.0 as usize] as usize;
        let first = *first_sides.entry((door.min, door.max)).or_insert(side);
        let (low, high) = (open[side].min(open[first]), open[side].max(open[first]));
        open.iter_mut().filter(|part| **part == high).for_each(|part| *part = low);
    }
    open
}

pub(crate) fn check_limits(source: &MapSource) -> Result<(), String> {
    let most_portals = source.seed.map_or(MOST_DRAWN_PORTALS, |_| blueprint::MOST_PORTALS);
    if source.key.is_empty() {
        Err("needs an id that is not empty".into())
    } else if source.portals.len() > most_portals {
        Err(format!("has more than the {most_portals} portals that such a map can have"))
    } else if source.items.len() > MOST_ITEMS {
        Err(format!("has more than {MOST_ITEMS} items"))
    } else if source.portals.iter().any(|portal| portal.lock.requires.len() > MOST_KEYS) {
        Err(format!("has a portal that requires more than {MOST_KEYS} items"))
    } else if source.items.iter().any(|item| item.id.is_empty()) {
        Err("needs an id for each item".into())
    } else if source.outlines.len() > MOST_OUTLINES {
        Err(format!("lists more than {MOST_OUTLINES} rooms"))
    } else if source.seed.is_some() && source.file.is_some() {
        Err("has a seed, so it cannot follow a `source`".into())
    } else if source.floor.unsigned_abs() > HIGHEST_FLOOR {
        Err(format!("is more than {HIGHEST_FLOOR} floors from the ground"))
    } else {
        Ok(())
    }
}

fn generated(seed: u64, source: &MapSource) -> Result<Blueprint, String> {
    if !source.outlines.is_empty() {
        return Err("has a seed, which decides its `rooms`".into());
    }
    let side = |portal: &PortalSource| portal.side.filter(|_| portal.area.is_none());
    let sides: Option<Vec<_>> = source.portals.iter().map(side).collect();
    Ok(Blueprint::new(seed, &sides.ok_or("has a seed, so each portal needs a `side` and no `at`")?))
}

type Interior = (Size, Vec<Room>, Vec<(Rect, RoomId)>);

fn drawn(
    maze: &Maze,
    outlines: Vec<Outline>,
    areas: Vec<Rect>,
    doors: &[Rect],
) -> Result<Interior, String> {
    let size = maze.size();
    let rooms = outlines.iter().map(|outline| ("room", outline.0));
    let portals = areas.iter().map(|&area| ("portal", area));
    let mut parts = portals.chain(rooms).chain(doors.iter().map(|&door| ("door", door)));
    if let Some((what, rect)) = parts.find(|(_, rect)| !rect.fits_in(size)) {
        return Err(format!("has a {what} at {} that is not within its {size} cells", rect.min));
    }
    let mut walls = maze.walls_at(0);
    for cell in doors.iter().flat_map(|door| door.cells()) {
        Arc::make_mut(&mut walls).set(cell, Tile::Wall);
    }
    let (rooms, owners) = partition(&walls, &outlines, &areas);
    if rooms.is_empty() {
        return Err("has no floor".into());
    }
    Ok((size, rooms, areas.into_iter().zip(owners).collect()))
}

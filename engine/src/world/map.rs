use std::{collections::BTreeSet, sync::Arc};

use super::{
    Biome, PortalId, Room, RoomId, Side, WorldError,
    blueprint::{self, Blueprint},
    partition::{Outline, partition},
};
use crate::{
    grid::{Cell, Grid, Rect, Size},
    maze::{Maze, Tile},
};

const MOST_DRAWN_PORTALS: usize = 1000;
const MOST_OUTLINES: usize = 1000;
/// Beyond this, positions on the mega map would lose their precision.
const FARTHEST: u32 = 1_000_000;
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

/// Which way a portal can be taken, as seen from its own map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PortalDirection {
    /// There and back.
    #[default]
    BothWays,
    /// There, with no way back.
    Out,
    /// Not at all: it is where a one-way portal arrives.
    In,
}

impl PortalDirection {
    /// That of the other end.
    pub const fn opposite(self) -> Self {
        match self {
            Self::BothWays => Self::BothWays,
            Self::Out => Self::In,
            Self::In => Self::Out,
        }
    }
}

/// One end of a link between maps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Portal {
    /// Its id in files, which is unique in its map, and what it is called.
    pub name: String,
    /// The way it faces.
    pub side: Side,
    /// Its cells, counted from the map's top left.
    pub area: Rect,
    /// The room that it is in.
    pub room: RoomId,
    /// The other end. With none, the first use generates it.
    pub link: Option<PortalId>,
    /// Which way it can be taken.
    pub direction: PortalDirection,
}

impl Portal {
    /// Whether it can be taken from its own map.
    pub fn leads_out(&self) -> bool {
        self.direction != PortalDirection::In
    }
}

/// What is stored of a map. All else follows from it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MapSource {
    pub key: String,
    pub name: String,
    pub biome: Biome,
    pub seed: Option<u64>,
    /// With a seed, this is the generated map as its designer has changed it.
    pub maze: Option<Arc<Maze>>,
    pub outlines: Vec<Rect>,
    pub position: Option<Cell>,
    pub floor: i32,
    pub explored: bool,
    pub portals: Vec<PortalSource>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PortalSource {
    pub name: Option<String>,
    pub side: Option<Side>,
    pub area: Option<Rect>,
    pub direction: PortalDirection,
}

/// One level of a world: generated from a seed, drawn by hand, or generated and then edited.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    source: MapSource,
    size: Size,
    rooms: Vec<Room>,
    pub(super) portals: Vec<Portal>,
}

impl Map {
    /// Builds a map whose portals lead nowhere yet.
    pub(crate) fn new(source: MapSource) -> Result<Self, WorldError> {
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
                        )?
                    }
                }
            }
            (None, Some(maze)) => {
                let areas = source.portals.iter().map(|portal| portal.area).collect::<Option<_>>();
                let areas = areas.ok_or("is drawn, so each of its portals needs an `at`")?;
                drawn(maze, source.outlines.iter().map(|&rect| (rect, None)).collect(), areas)?
            }
            (None, None) => return Err("needs a `seed` or a `maze`".into()),
        };

        let middle = Rect::of(size).middle();
        let portal = |(given, (area, room)): (&PortalSource, (Rect, RoomId))| {
            let outward = [area.middle().x - middle.x, area.middle().y - middle.y];
            let side = given.side.unwrap_or(Side::towards(outward));
            let name = given.name.clone().unwrap_or_else(|| side.door_name().into());
            Portal { name, side, area, room, link: None, direction: given.direction }
        };
        let portals: Vec<_> = source.portals.iter().zip(spots).map(portal).collect();
        let mut names = BTreeSet::new();
        if let Some(twin) = portals.iter().find(|portal| !names.insert(&portal.name)) {
            return Err(format!("has two portals called `{}`; give each an `id`", twin.name));
        }
        Ok(Self { source, size, rooms, portals })
    }

    /// The same map with another name and other cells, or with `None` those of its seed again.
    pub(super) fn with_maze(
        &self,
        name: &str,
        maze: Option<Arc<Maze>>,
    ) -> Result<Self, WorldError> {
        let mut map = Self::new(MapSource { name: name.into(), maze, ..self.source.clone() })?;
        map.portals.iter_mut().zip(&self.portals).for_each(|(new, old)| new.link = old.link);
        Ok(map)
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

    /// Its portals.
    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    /// Its walls. Those of a generated map are made anew at each call.
    pub fn cells(&self) -> Arc<Grid<Tile>> {
        match &self.source.maze {
            Some(maze) => maze.walls_at(0),
            None => Arc::new(blueprint::cells(self.size, &self.rooms)),
        }
    }

    pub(crate) fn source(&self) -> &MapSource {
        &self.source
    }
}

fn check_limits(source: &MapSource) -> Result<(), String> {
    let is_far = |at: Cell| at.x.unsigned_abs().max(at.y.unsigned_abs()) > FARTHEST;
    let most_portals = source.seed.map_or(MOST_DRAWN_PORTALS, |_| blueprint::MOST_PORTALS);
    if source.key.is_empty() {
        Err("needs an id that is not empty".into())
    } else if source.portals.len() > most_portals {
        Err(format!("has more than the {most_portals} portals that such a map can have"))
    } else if source.outlines.len() > MOST_OUTLINES {
        Err(format!("lists more than {MOST_OUTLINES} rooms"))
    } else if source.position.is_some_and(is_far) {
        Err(format!("lies more than {FARTHEST} cells from the origin"))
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

fn drawn(maze: &Maze, outlines: Vec<Outline>, areas: Vec<Rect>) -> Result<Interior, String> {
    let size = maze.size();
    let rooms = outlines.iter().map(|outline| ("room", outline.0));
    let mut parts = areas.iter().map(|&area| ("portal", area)).chain(rooms);
    if let Some((what, rect)) = parts.find(|(_, rect)| !rect.fits_in(size)) {
        return Err(format!("has a {what} at {} that is not within its {size} cells", rect.min));
    }
    if let Some(area) = areas.iter().find(|area| !maze.tiles().is_floor(area.middle())) {
        return Err(format!("has a portal on the wall at {}", area.middle()));
    }
    let (rooms, owners) = partition(&maze.walls_at(0), &outlines, &areas);
    if rooms.is_empty() {
        return Err("has no floor".into());
    }
    Ok((size, rooms, areas.into_iter().zip(owners).collect()))
}

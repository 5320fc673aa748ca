use std::collections::HashMap;
use std::sync::Arc;

use jamscope_engine::geometry::{Cell, Rect, Size};
use jamscope_world::{
    ArtSource, Destination, GENERATOR_VERSION, Map, MapId, MapSource, Order, PortalDirection,
    PortalId, PortalKind, PortalSource, RoomId, RoomPlace, Step, World, check_position,
};

use super::schema::{self, Act, PortalEntry, SizeEntry, VERSION, WorldFile, WorldMapEntry};
use super::write::in_line;
use crate::ParseError;
use crate::files::ron_file::PathStep::{Field, Item};
use crate::files::ron_file::{self, CellEntry, FileFault, each, within};

pub fn parse(source: &str) -> Result<World, ParseError> {
    read(source).map_err(|fault| fault.locate(source))
}

pub fn read(source: &str) -> Result<World, FileFault> {
    ron_file::deserialise(source, "world", VERSION).and_then(read_world)
}

fn read_world(file: WorldFile) -> Result<World, FileFault> {
    ron_file::check_version("world", file.version, VERSION)?;
    if let Some(version) = file.generator.filter(|&version| version != GENERATOR_VERSION) {
        let cause = format!(
            "this world's maps come from generator {version}, and this Jamscope has only \
             generator {GENERATOR_VERSION}; it may need a newer Jamscope"
        );
        return within(&[Field("generator")], Err(FileFault::new(cause)));
    }
    let mut directory = MapsRead::default();
    let positions: Vec<_> = file.maps.iter().map(position).collect();
    each("maps", file.maps, |entry| directory.add(entry))?;
    let start = file.start.map(|(key, room)| directory.place(&key, room)).transpose();
    let start = within(&[Field("start")], start)?;

    let maps = directory.maps.iter().cloned().zip(positions).collect();
    let mut world =
        within(&[Field("maps")], World::of_maps(file.seed, maps, start.unwrap_or_default()))?;
    world.starts_anywhere = file.start_anywhere || start.is_none();
    world.set_name(file.name);
    each("pins", file.pins, |pin| -> Result<(), FileFault> {
        Ok(world.add_pin(directory.place(&pin.at.0, pin.at.1)?, pin.name)?)
    })?;
    read_journey(file.journey, &directory, &mut world)?;
    Ok(world)
}

fn position(entry: &WorldMapEntry) -> Option<Cell> {
    entry.position.map(|(x, y)| Cell::new(x, y))
}

/// The maps read so far, by their ids in the file.
#[derive(Default)]
struct MapsRead {
    maps: Vec<Map>,
    ids: HashMap<String, MapId>,
}

impl MapsRead {
    fn add(&mut self, mut entry: WorldMapEntry) -> Result<(), FileFault> {
        if self.ids.insert(entry.id.clone(), MapId(self.maps.len() as u32)).is_some() {
            return Err(FileFault::new(format!(
                "there is already a map with the id `{}`",
                entry.id
            )));
        }
        check_position(&entry.id, position(&entry))?;
        let file = entry.source.take().map(Into::into);
        let mut map = Map::new(MapSource { file, ..map_source(&entry)? })?;
        each("portals", (0..).zip(entry.portals), |(index, given)| {
            let own = &map.portals()[index as usize];
            match given.to {
                Some((key, name)) => map.name_link(index, key, name),
                None if own.direction == PortalDirection::BothWays => {}
                None => {
                    let which = format!("portal `{}` of map `{}`", own.name, entry.id);
                    return Err(FileFault::new(format!("{which} is one-way, and needs a `to`")));
                }
            }
            Ok(())
        })?;
        self.maps.push(map);
        Ok(())
    }

    fn map(&self, key: &str) -> Result<MapId, FileFault> {
        self.ids.get(key).copied().ok_or_else(|| FileFault::new(format!("there is no map `{key}`")))
    }

    fn place(&self, key: &str, room: u32) -> Result<RoomPlace, FileFault> {
        let map = self.map(key)?;
        match self.maps[map.0 as usize].rooms().len() {
            count if (room as usize) < count => Ok(map.room(RoomId(room))),
            count => Err(FileFault::new(format!(
                "map `{key}` has no room {room}: rooms are numbered from 0, and it has {count}"
            ))),
        }
    }

    fn portal(&self, key: &str, name: &str) -> Result<PortalId, FileFault> {
        let map = self.map(key)?;
        let portals = self.maps[map.0 as usize].portals();
        let index = portals.iter().position(|portal| portal.name == name).ok_or_else(|| {
            let names: Vec<_> =
                portals.iter().take(8).map(|portal| format!("`{}`", portal.name)).collect();
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            FileFault::new(format!("map `{key}` has no portal `{name}`; it has {known}"))
        })?;
        Ok(map.portal(index as u32))
    }
}

fn map_source(entry: &WorldMapEntry) -> Result<MapSource, FileFault> {
    let maze = entry.maze.map(|text| ron_file::read(text.trim().get_ron())).transpose();
    let mut source = MapSource {
        key: entry.id.clone(),
        name: entry.name.clone(),
        biome: entry.biome.into(),
        seed: entry.seed,
        maze: within(&[Field("maze")], maze)?.map(Arc::new),
        floor: entry.floor,
        explored: entry.explored,
        items: entry
            .items
            .iter()
            .map(|item| jamscope_world::Item {
                id: item.id.clone(),
                at: Cell::new(item.at.0, item.at.1),
            })
            .collect(),
        loose_locks: entry.loose_locks.iter().map(|&(x, y)| Cell::new(x, y)).collect(),
        properties: entry.properties.clone(),
        layout: entry.layout.clone(),
        art: entry.art.as_ref().map(|art| ArtSource {
            path: art.path.as_str().into(),
            level: art.level.clone(),
            cell_pixels: art.cell_pixels,
        }),
        ..MapSource::default()
    };
    each("portals", &entry.portals, |entry| {
        portal_source(entry).map(|portal| source.portals.push(portal))
    })?;
    for (index, outline) in entry.rooms.iter().enumerate() {
        source
            .outlines
            .push(within(&[Field("rooms"), Item(index)], rect(outline.at, outline.size))?);
    }
    Ok(source)
}

fn portal_source(entry: &PortalEntry) -> Result<PortalSource, FileFault> {
    if entry.at.is_none() && entry.size.is_some() {
        return Err(FileFault::new("a portal with a `size` needs an `at`"));
    }
    let area = entry.at.map(|at| rect(at, entry.size.unwrap_or((1, 1)))).transpose()?;
    let kind = match (&entry.door, entry.scripted) {
        (Some(_), true) => {
            return Err(FileFault::new("a portal with a `door` cannot be `scripted`"));
        }
        (Some(_), _) if area.is_none() => {
            return Err(FileFault::new("a portal with a `door` needs an `at`"));
        }
        (Some(door), false) => PortalKind::Door(rect(door.at, door.size)?),
        (None, true) => PortalKind::Scripted,
        (None, false) => PortalKind::Plain,
    };
    Ok(PortalSource {
        kind,
        name: entry.id.clone(),
        side: entry.side.map(Into::into),
        area,
        direction: entry.direction.into(),
        lock: jamscope_world::Lock { requires: entry.requires.clone(), uses: entry.uses.clone() },
    })
}

fn rect((x, y): CellEntry, (width, height): SizeEntry) -> Result<Rect, FileFault> {
    let size = Size::new(width, height)?;
    Ok(Rect::new(Cell::new(x, y), size.width() as i32, size.height() as i32))
}

/// A journey is read as far as a broken link, and the rest is kept as it is.
fn read_journey(acts: Vec<Act>, directory: &MapsRead, world: &mut World) -> Result<(), FileFault> {
    let mut acts = acts.into_iter().enumerate();
    while let Some((index, act)) = acts.next() {
        if let Act::Portal(name) = &act
            && let Ok(portal) =
                directory.portal(world[world.journey().place(u32::MAX).map].key(), name)
            && world[portal].broken_link.is_some()
        {
            world.strand(portal, acts.map(|(_, act)| in_line(&act)).collect());
            break;
        }
        within(&[Field("journey"), Item(index)], read_act(act, directory, world))?;
    }
    Ok(())
}

fn read_act(act: Act, directory: &MapsRead, world: &mut World) -> Result<(), FileFault> {
    let here = world.journey().place(world.journey().last_tick()).map;
    let key = directory.maps[here.0 as usize].key();
    match act {
        Act::Room(room) => world.record(Step::Room(directory.place(key, room)?.room))?,
        Act::Portal(name) => {
            let portal = directory.portal(key, &name)?;
            if world[portal].link.is_none() {
                return Err(FileFault::new(format!(
                    "portal `{name}` of map `{key}` leads nowhere"
                )));
            }
            world.record(Step::Portal(portal.index))?;
        }
        Act::Navigate { to, by, fog } => {
            let to = match to {
                schema::DestinationEntry::Map(key) => Destination::Map(directory.map(&key)?),
                schema::DestinationEntry::Room(key, room) => {
                    Destination::Room(directory.place(&key, room)?)
                }
                schema::DestinationEntry::Portal(key, name) => {
                    Destination::Portal(directory.portal(&key, &name)?)
                }
            };
            world.record_order(Order::Navigate { to, by: by.into(), fog: fog.into() })?;
        }
        Act::Pause => world.record_order(Order::Pause)?,
        Act::Resume => world.record_order(Order::Resume)?,
        Act::Stop => world.record_order(Order::Stop)?,
    }
    Ok(())
}

//! A map a line, and a line of the journey for each stay in a map, so that diffs stay small.

use ron::{ser::PrettyConfig, value::RawValue};
use serde::Serialize;

use super::schema::{
    self, Act, OutlineEntry, PinEntry, PortalEntry, RoomEntry, SizeEntry, VERSION, WorldMapEntry,
};
use crate::{
    formats::ron_file,
    grid::Rect,
    world::{Destination, GENERATOR_VERSION, Map, Order, Place, PortalId, Step, World},
};

const ACTS_IN_A_LINE: usize = 10;

pub fn write(world: &World) -> String {
    let journey = world.journey();
    let pin = |pin: &crate::world::Pin| {
        in_line(&PinEntry { name: pin.name.clone(), at: room_entry(world, pin.place) })
    };
    let mut portals = world.maps().flat_map(|(_, map)| map.portals());
    let version = if portals.any(|portal| !portal.leads_out()) { VERSION } else { 1 };
    let fields = [
        format!("version: {version}"),
        format!("name: {}", in_line(&world.name())),
        format!("seed: {}", world.seed()),
        format!("generator: {GENERATOR_VERSION}"),
        list("maps", world.maps().map(|(_, map)| map_line(world, map))),
        format!("start: {}", in_line(&room_entry(world, journey.place(0)))),
        list("pins", world.pins().iter().map(pin)),
        list("journey", journey_lines(world)),
    ];
    format!("World(\n{})\n", fields.map(|field| format!("    {field},\n")).concat())
}

fn in_line(value: &impl Serialize) -> String {
    let layout = PrettyConfig::new().depth_limit(0);
    let options = ron_file::options();
    options.to_string_pretty(value, layout).expect("the schema holds only what RON can write")
}

fn list(name: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines.into_iter().map(|line| format!("\n        {line},")).collect();
    format!("{name}: [{lines}{}]", if lines.is_empty() { "" } else { "\n    " })
}

fn map_line(world: &World, map: &Map) -> String {
    let source = map.source();
    let maze =
        source.maze.as_ref().map(|maze| ron_file::write(maze).trim().replace('\n', "\n        "));
    let portals = source.portals.iter().zip(map.portals()).map(|(given, portal)| PortalEntry {
        id: given.name.clone(),
        side: given.side.map(Into::into),
        at: given.area.map(|area| (area.min.x, area.min.y)),
        size: given.area.map(size_entry).filter(|&size| size != (1, 1)),
        to: portal.link.map(|link| link_entry(world, link)),
        direction: portal.direction.into(),
    });
    let outline =
        |&rect: &Rect| OutlineEntry { at: (rect.min.x, rect.min.y), size: size_entry(rect) };
    in_line(&WorldMapEntry {
        id: source.key.clone(),
        name: source.name.clone(),
        biome: source.biome.into(),
        seed: source.seed,
        position: source.position.map(|cell| (cell.x, cell.y)),
        floor: source.floor,
        explored: source.explored,
        portals: portals.collect(),
        rooms: source.outlines.iter().map(outline).collect(),
        maze: maze.as_deref().map(|text| RawValue::from_ron(text).expect("a maze file is RON")),
    })
}

fn size_entry(rect: Rect) -> SizeEntry {
    (rect.width() as u64, rect.height() as u64)
}

fn room_entry(world: &World, place: Place) -> RoomEntry {
    (world[place.map].key().into(), place.room.0)
}

fn link_entry(world: &World, portal: PortalId) -> (String, String) {
    (world[portal.map].key().into(), world[portal].name.clone())
}

fn journey_lines(world: &World) -> Vec<String> {
    let journey = world.journey();
    let (mut acts, mut orders) = (Vec::new(), journey.orders().peekable());
    for tick in 0..=journey.last_tick() {
        while let Some((_, order)) = orders.next_if(|&(given, _)| given == tick) {
            acts.push(order_act(world, order));
        }
        acts.extend(journey.steps().get(tick as usize).map(|&step| match step {
            Step::Room(room) => Act::Room(room.0),
            Step::Portal(index) => {
                Act::Portal(world[journey.place(tick).map.portal(index)].name.clone())
            }
        }));
    }
    let stays = acts.split_inclusive(|act| !matches!(act, Act::Room(_)));
    let line = |acts: &[Act]| acts.iter().map(in_line).collect::<Vec<_>>().join(", ");
    stays.flat_map(|stay| stay.chunks(ACTS_IN_A_LINE)).map(line).collect()
}

fn order_act(world: &World, order: Order) -> Act {
    match order {
        Order::Navigate { to, by, fog } => {
            let key = world[to.map()].key().to_owned();
            let to = match to {
                Destination::Map(_) => schema::DestinationEntry::Map(key),
                Destination::Room(place) => schema::DestinationEntry::Room(key, place.room.0),
                Destination::Portal(id) => {
                    schema::DestinationEntry::Portal(key, world[id].name.clone())
                }
            };
            Act::Navigate { to, by: by.into(), fog: fog.into() }
        }
        Order::Pause => Act::Pause,
        Order::Resume => Act::Resume,
        Order::Stop => Act::Stop,
    }
}

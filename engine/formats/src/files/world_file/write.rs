//! A map a line, and a line of the journey for each stay in a map, so that diffs stay small.

use jamscope_engine::geometry::Rect;
use jamscope_world::{
    Destination, GENERATOR_VERSION, Map, MapId, Order, Portal, PortalDirection, PortalKind,
    RoomPlace, Step, World,
};
use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::Serialize;

use super::schema::{
    self, Act, OutlineEntry, PinEntry, PortalEntry, PortalLinkEntry, RoomEntry, SizeEntry, VERSION,
    WorldMapEntry,
};
use crate::files::ron_file;

const ACTS_IN_A_LINE: usize = 10;

pub fn write(world: &World) -> String {
    let journey = world.journey();
    let pin = |pin: &jamscope_world::Pin| {
        in_line(&PinEntry { name: pin.name.clone(), at: room_entry(world, pin.place) })
    };
    // With no `start`, a world starts anywhere in its first map.
    let start = Some(journey.place(0))
        .filter(|&place| !world.starts_anywhere || place != RoomPlace::default());
    let says_anywhere = world.starts_anywhere && start.is_some();
    let is_one_way = |portal: &Portal| portal.direction != PortalDirection::BothWays;
    let needs_version_2 = says_anywhere
        || (world.maps())
            .any(|(_, map)| map.source_file().is_some() || map.portals().iter().any(is_one_way));
    let needs_version_3 = world.has_locks() || world.maps().any(|(_, map)| needs_version_3(map));
    let version = if needs_version_3 { VERSION } else { 1 + u64::from(needs_version_2) };
    let fields = [
        Some(format!("version: {version}")),
        Some(format!("name: {}", in_line(&world.name()))),
        Some(format!("seed: {}", world.seed())),
        Some(format!("generator: {GENERATOR_VERSION}")),
        Some(list("maps", world.maps().map(|(id, _)| map_line(world, id)))),
        start.map(|place| format!("start: {}", in_line(&room_entry(world, place)))),
        says_anywhere.then(|| "start_anywhere: true".into()),
        Some(list("pins", world.pins().iter().map(pin))),
        Some(list("journey", journey_lines(world))),
    ];
    let lines: String =
        fields.into_iter().flatten().map(|field| format!("    {field},\n")).collect();
    format!("World(\n{lines})\n")
}

fn needs_version_3(map: &Map) -> bool {
    let source = map.source();
    !(source.items.is_empty() && source.loose_locks.is_empty() && source.properties.is_empty())
        || source.layout.is_some()
        || source.art.is_some()
        || map.portals().iter().any(|portal| portal.kind != PortalKind::Plain)
}

pub(super) fn in_line(value: &impl Serialize) -> String {
    let layout = PrettyConfig::new().depth_limit(0);
    let options = ron_file::options();
    options.to_string_pretty(value, layout).expect("the schema holds only what RON can write")
}

pub(super) fn list(name: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines.into_iter().map(|line| format!("\n        {line},")).collect();
    format!("{name}: [{lines}{}]", if lines.is_empty() { "" } else { "\n    " })
}

fn map_line(world: &World, id: MapId) -> String {
    let (map, source) = (&world[id], world[id].source());
    let maze =
        source.maze.as_ref().map(|maze| ron_file::write(maze).trim().replace('\n', "\n        "));
    let portals = source.portals.iter().zip(map.portals()).map(|(given, portal)| PortalEntry {
        id: given.name.clone(),
        side: given.side.map(Into::into),
        at: given.area.map(|area| (area.min.x, area.min.y)),
        size: given.area.map(size_entry).filter(|&size| size != (1, 1)),
        to: link_entry(world, portal),
        direction: portal.direction.into(),
        requires: portal.lock.requires.clone(),
        uses: portal.lock.uses.clone(),
        scripted: portal.kind == PortalKind::Scripted,
        door: portal.kind.door().map(outline_entry),
    });
    in_line(&WorldMapEntry {
        id: source.key.clone(),
        name: source.name.clone(),
        biome: source.biome.into(),
        seed: source.seed,
        position: world.given_position(id).map(|cell| (cell.x, cell.y)),
        floor: source.floor,
        explored: source.explored,
        portals: portals.collect(),
        items: source
            .items
            .iter()
            .map(|item| schema::ItemEntry { id: item.id.clone(), at: (item.at.x, item.at.y) })
            .collect(),
        loose_locks: source.loose_locks.iter().map(|cell| (cell.x, cell.y)).collect(),
        properties: source.properties.clone(),
        layout: source.layout.clone(),
        art: source.art.as_ref().map(|art| schema::ArtEntry {
            path: ron_file::portable(&art.path),
            level: art.level.clone(),
            cell_pixels: art.cell_pixels,
        }),
        rooms: source.outlines.iter().copied().map(outline_entry).collect(),
        source: source.file.as_ref().map(Into::into),
        maze: maze.as_deref().map(|text| RawValue::from_ron(text).expect("a maze file is RON")),
    })
}

fn outline_entry(rect: Rect) -> OutlineEntry {
    OutlineEntry { at: (rect.min.x, rect.min.y), size: size_entry(rect) }
}

fn size_entry(rect: Rect) -> SizeEntry {
    (rect.width() as u64, rect.height() as u64)
}

fn room_entry(world: &World, place: RoomPlace) -> RoomEntry {
    (world[place.map].key().into(), place.room.0)
}

fn link_entry(world: &World, portal: &Portal) -> Option<PortalLinkEntry> {
    let sound = portal.link.map(|link| (world[link.map].key().into(), world[link].name.clone()));
    sound.or(portal.broken_link.clone().map(|named| (named.map, named.portal)))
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
    let stranded = journey.stranded.as_ref();
    acts.extend(stranded.map(|rest| Act::Portal(world[rest.portal].name.clone())));
    let stays = acts.split_inclusive(|act| !matches!(act, Act::Room(_)));
    let line = |acts: &[Act]| acts.iter().map(in_line).collect::<Vec<_>>().join(", ");
    let rest = stranded.into_iter().flat_map(|rest| rest.acts.chunks(ACTS_IN_A_LINE));
    let lines = stays.flat_map(|stay| stay.chunks(ACTS_IN_A_LINE)).map(line);
    lines.chain(rest.map(|acts| acts.join(", "))).collect()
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

use jamscope_engine::maze::Tick;
use jamscope_world::{
    Atlas, Biome, Check, Crossing, Destination, Discovery, Filter, Finding, FindingKind, Guidance,
    GuidanceStatus, Journey, Lock, Map, MapId, MapKind, Metric, PlayStep, PortalId, RoomPlace,
    RoomState, Route, SortKey, Traffic, World,
};

use super::{capitalised, count, percent, score, sentence, thousands};

/// What stands for a name that the fog hides.
const UNKNOWN: &str = "???";

pub fn biome(biome: Biome) -> String {
    capitalised(biome.name())
}

pub fn discovery(discovery: Discovery) -> &'static str {
    match discovery {
        Discovery::Unvisited => "Not visited",
        Discovery::JustDiscovered => "Just discovered",
        Discovery::Partial => "Partly explored",
        Discovery::Complete => "Fully explored",
    }
}

/// Its kind, unless it has no portal to have one by.
pub fn kind_name(map: &Map) -> &'static str {
    if map.portals().is_empty() { "isolated" } else { map.kind().name() }
}

/// "Hub (3 portals)".
pub fn map_kind(map: &Map) -> String {
    let portals = match map.portals().len() {
        0 => "no portal".into(),
        portals => count(portals as u64, "portal"),
    };
    format!("{} ({portals})", capitalised(kind_name(map)))
}

pub fn finding_kind(kind: FindingKind) -> String {
    match kind {
        FindingKind::PartedPortals => "Wall between portals".into(),
        FindingKind::MismatchedReturn => "Way back leads elsewhere".into(),
        FindingKind::BrokenSource => "Linked file unusable".into(),
        other => capitalised(&other.name().replace('_', " ")),
    }
}

/// Its message for the window, which knows maps by their names and not by their ids.
pub fn finding(finding: &Finding, world: &World) -> String {
    let parts = Vec::from_iter(finding.message.split('`'));
    let quoted = |(index, &part): (usize, &&str)| {
        if index % 2 == 0 {
            return part.into();
        }
        let is_map = ["map ", "from ", "in ", "out leads to "]
            .iter()
            .any(|words| parts[index - 1].ends_with(words));
        format!(
            "“{}”",
            is_map.then(|| world.find(part)).flatten().map_or(part, |map| world[map].name())
        )
    };
    sentence(parts.iter().enumerate().map(quoted).collect::<String>())
}

/// "1 unreachable map, 2 traps".
pub fn findings<'a>(findings: impl Iterator<Item = &'a Finding>) -> String {
    let mut counts = [("unreachable map", 0u64), ("trap", 0), ("fault", 0), ("chokepoint", 0)];
    let mut undecided = None;
    for finding in findings {
        let index = match finding.kind {
            FindingKind::Unreachable => 0,
            FindingKind::Trap => 1,
            FindingKind::Chokepoint => 3,
            FindingKind::Undecided => {
                undecided = Some("Undecided".to_owned());
                continue;
            }
            _ => 2,
        };
        counts[index].1 += 1;
    }
    let found =
        counts.iter().filter(|(_, number)| *number > 0).map(|&(noun, number)| count(number, noun));
    Some(Vec::from_iter(undecided.into_iter().chain(found)).join(", "))
        .filter(|text| !text.is_empty())
        .unwrap_or("Nothing found".into())
}

/// "124 maps cannot be reached. They form 9 islands. The largest has 80 maps, and nothing leads to it."
fn islands(check: &Check, world: &World) -> Option<String> {
    let (all, largest) = (check.islands(), check.islands().first()?);
    let maps = count(all.iter().map(|island| island.maps.len() as u64).sum::<u64>(), "map");
    let what = match (all.len(), largest.maps.len()) {
        (1, 1) => format!("It is {}", world[largest.hub].name()),
        (1, _) => format!("They form one island, with {}", world[largest.hub].name()),
        (islands, size) => format!(
            "They form {islands} islands. The largest has {}, with {}",
            count(size as u64, "map"),
            world[largest.hub].name()
        ),
    };
    let why = largest.way_in.map_or("nothing leads to it".into(), |portal| {
        let state =
            if world[portal].lock.is_open() { "cannot be reached itself" } else { "stays locked" };
        format!(
            "the portal {} in {} leads to it but {state}",
            world[portal].name,
            world[portal.map].name()
        )
    });
    Some(format!("{maps} cannot be reached. {what}, and {why}."))
}

/// Whether the start is where most of the world is, which matters only if some of it cannot be reached.
fn start_of(check: &Check, start: MapId, world: &World) -> Option<String> {
    check.islands().first()?;
    let start = world[start].name();
    Some(match check.missed_part().map(|hub| world[hub].name()) {
        Some(hub) => format!(
            "No way leads from the start, {start}, to the largest connected part, which has {hub}."
        ),
        None => {
            format!("The start is {start}, from which portals lead to the largest connected part.")
        }
    })
}

/// "2 items can never be collected: crown in Chapel, rope in Attic."
fn unreachable_items(check: &Check, world: &World) -> Option<String> {
    const NAMED: usize = 5;
    let all = Vec::from_iter(check.unreachable_items(world));
    let named =
        all.iter().take(NAMED).map(|&(item, map)| format!("{item} in {}", world[map].name()));
    let rest = (all.len() > NAMED).then(|| format!("and {} more", all.len() - NAMED));
    let names = Vec::from_iter(named.chain(rest)).join(", ");
    (!all.is_empty())
        .then(|| format!("{} can never be collected: {names}.", count(all.len() as u64, "item")))
}

/// A check's findings in a few sentences.
pub fn verdicts(check: &Check, start: MapId, world: &World) -> impl Iterator<Item = String> {
    let all = [
        start_of(check, start, world),
        islands(check, world),
        unreachable_items(check, world),
        checked_clean(check, world),
    ];
    all.into_iter().flatten()
}

/// What a check has looked for and not found.
fn checked_clean(check: &Check, world: &World) -> Option<String> {
    let lacks = |kind| check.of_kind(kind).next().is_none();
    let is_decided = lacks(FindingKind::Undecided);
    let no_trap = match (world.has_locks(), lacks(FindingKind::Unreachable)) {
        (true, _) => "a player cannot get stuck, whichever items they skip",
        (false, true) => "there is always a way back",
        (false, false) => "there is a way back from each map that can be reached",
    };
    let clean = [
        (is_decided && lacks(FindingKind::Unreachable), "every map can be reached"),
        (is_decided && lacks(FindingKind::Trap), no_trap),
        (!check.findings().iter().any(|finding| finding.kind.is_fault()), "every portal works"),
    ];
    let clean = Vec::from_iter(clean.into_iter().filter(|fact| fact.0).map(|fact| fact.1));
    (!clean.is_empty()).then(|| format!("These checks pass: {}.", clean.join("; ")))
}

/// "To get stuck: go to Hall, take the red key, go to Pit." A long play is told by its end.
pub fn play_into(trap: MapId, check: &Check, world: &World) -> Option<String> {
    const TOLD: usize = 12;
    let (play, _) = check.play_into(trap, world)?;
    let told = |PlayStep { takes, portal }: &PlayStep| {
        let (own, next) =
            (&world[*portal], world[*portal].link.map_or("", |link| world[link.map].name()));
        let spending =
            own.lock.uses.as_ref().map_or(String::new(), |item| format!(" with a {item}"));
        let way = own.kind.door().map_or(format!("go to {next}"), |door| {
            format!("go through the door at {}", door.middle())
        });
        format!(
            "{}{way}{spending}",
            String::from_iter(takes.iter().map(|item| format!("take the {item}, ")))
        )
    };
    let skipped = play.len().saturating_sub(TOLD);
    let earlier = (skipped > 0).then(|| format!("after {}", count(skipped as u64, "portal")));
    Some(format!(
        "To get stuck: {}.",
        Vec::from_iter(earlier.into_iter().chain(play[skipped..].iter().map(told))).join(", ")
    ))
}

/// "red key in Hall, small key in Crypt".
pub fn keys_on(route: &Route, world: &World) -> Option<String> {
    let keys = route
        .keys(world)
        .map(|(index, item)| format!("{item} in {}", world[route.places()[index].map].name()));
    Some(Vec::from_iter(keys).join(", ")).filter(|text| !text.is_empty())
}

/// "needs red key, uses a small key".
pub fn lock(Lock { requires, uses }: &Lock) -> Option<String> {
    let needs = (!requires.is_empty()).then(|| format!("needs {}", requires.join(" and ")));
    let parts =
        Vec::from_iter(needs.into_iter().chain(uses.iter().map(|item| format!("uses a {item}"))));
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// Tied routes share their count, which is then no whole number.
pub fn routes_through(traffic: &Traffic, portal: PortalId) -> String {
    match traffic.through(portal) {
        few if few < 10.0 && (few - few.round()).abs() > 0.05 => format!("{few:.1} routes"),
        routes => count(routes.round() as u64, "route"),
    }
}

pub fn overlap(world: &World, map: MapId) -> Option<String> {
    let others = world.overlapping(map);
    let (&first, rest) = others.split_first()?;
    let more = if rest.is_empty() {
        String::new()
    } else {
        format!(" and {} more", thousands(rest.len() as u64))
    };
    Some(format!("{} overlaps {}{more}.", world[map].name(), world[first].name()))
}

pub fn room(world: &World, place: RoomPlace) -> String {
    let pin = world.pins().iter().find(|pin| pin.place == place);
    format!("Room {}{}", place.room.0, pin.map_or(String::new(), |pin| format!(" ({})", pin.name)))
}

pub fn destination(world: &World, destination: Destination) -> String {
    let map = world[destination.map()].name();
    match destination {
        Destination::Room(place) => match world.pins().iter().find(|pin| pin.place == place) {
            Some(pin) => format!("{}, in {map}", pin.name),
            None => format!("{map}, {}", room(world, place)),
        },
        Destination::Portal(portal) => format!("{map}, {}", world[portal].name),
        _ => map.to_owned(),
    }
}

pub fn room_state(state: RoomState) -> &'static str {
    match state {
        RoomState::Unknown => "unknown",
        RoomState::Discovered => "discovered",
        RoomState::Explored => "explored",
    }
}

/// The name of the map that a portal leads to, as far as that is known.
pub fn beyond<'a>(atlas: Atlas<'a>, portal: PortalId) -> &'a str {
    let named = atlas.world()[portal].broken_link.as_ref().map_or(UNKNOWN, |link| &link.map);
    atlas.link(portal).map_or(named, |link| atlas.world()[link.map].name())
}

/// An import names a portal after the id of the map beyond it, and a reader knows that map by its name.
fn portal_name(world: &World, portal: PortalId) -> String {
    let (name, beyond) = (&world[portal].name, world[portal].link.map(|link| &world[link.map]));
    let renamed = beyond.and_then(|map| {
        Some(format!("{} to {}", name.strip_suffix(map.key())?.strip_suffix(" to ")?, map.name()))
    });
    renamed.unwrap_or_else(|| name.clone())
}

/// "Great Door to Great Hall".
pub fn crossing(world: &World, Crossing { portal, next_map, .. }: Crossing) -> String {
    let (name, onward) = (portal_name(world, portal), format!(" to {}", world[next_map].name()));
    if name.ends_with(&onward) { name } else { name + &onward }
}

pub fn instruction(atlas: Atlas, guidance: &Guidance) -> String {
    let (world, last_on_route) = (atlas.world(), guidance.route.places()[guidance.reached].map);
    let leaves_at = guidance.crossings_left().first().map_or(usize::MAX, |crossing| crossing.index);
    let next_key = guidance
        .route
        .keys(world)
        .find(|key| guidance.reached < key.0 && key.0 <= leaves_at)
        .map(|key| key.1);
    match guidance.next_portal() {
        _ if guidance.status == GuidanceStatus::Paused => "Guidance is paused".into(),
        _ if atlas.place().map != last_on_route => {
            format!("The route is in {}", world[last_on_route].name())
        }
        _ if let Some(item) = next_key => format!("First fetch the {item}"),
        Some(portal) => format!("Portal: {}", portal_name(world, portal)),
        None => "It is in this map".into(),
    }
}

pub fn progress(guidance: &Guidance) -> String {
    let all = guidance.route.crossings().len();
    let portals =
        (all > 0).then(|| format!("{}/{all} portals", all - guidance.crossings_left().len()));
    let rooms = count(guidance.route.steps().len() as u64, "room");
    let rooms = format!("{} of {rooms}", percent(guidance.progress()));
    [Some(rooms), portals].into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}

pub fn worst_on(atlas: Atlas, route: &Route) -> Option<String> {
    let (map, worst) = atlas.worst_on(route)?;
    Some(format!("Worst jams: {}, {} an agent", atlas.world()[map].name(), score(worst)))
}

/// How long before `now` a tick of the journey was.
pub fn ago(then: Tick, now: Tick) -> String {
    match u64::from(now - then) * u64::from(Journey::TICK_MS) / 1000 {
        0 => "Just now".into(),
        seconds @ ..60 => format!("{} ago", count(seconds, "second")),
        seconds @ ..3600 => format!("{} ago", count(seconds / 60, "minute")),
        seconds => format!("{} ago", count(seconds / 3600, "hour")),
    }
}

/// The table's filters that mean something in a world.
pub fn filters(world: &World) -> impl Iterator<Item = (Filter, &'static str)> {
    let is_of_fog =
        |filter| matches!(filter, Filter::Incomplete | Filter::Complete | Filter::UnusedPortals);
    FILTERS.into_iter().filter(move |&(filter, _)| world.has_fog() || !is_of_fog(filter))
}

/// The same for its orders.
pub fn sort_keys(world: &World) -> impl Iterator<Item = (SortKey, &'static str)> {
    SORT_KEYS.into_iter().filter_map(|(key, label)| match key {
        SortKey::Discovery if !world.has_fog() => Some((key, "In file order")),
        SortKey::Completion if !world.has_fog() => None,
        SortKey::LastVisit if !world.has_journey() => None,
        _ => Some((key, label)),
    })
}

const FILTERS: [(Filter, &str); 9] = [
    (Filter::All, "All maps"),
    (Filter::Incomplete, "Incomplete"),
    (Filter::Complete, "Complete"),
    (Filter::UnusedPortals, "Unused portals"),
    (Filter::Kind(MapKind::Hub), "Hubs"),
    (Filter::Kind(MapKind::Through), "Throughs (2 portals)"),
    (Filter::Kind(MapKind::Spur), "Spurs (1 portal)"),
    (Filter::Isolated, "No portal"),
    (Filter::Findings, "With findings"),
];

const SORT_KEYS: [(SortKey, &str); 9] = [
    (SortKey::Discovery, "By discovery"),
    (SortKey::Name, "By name"),
    (SortKey::Rooms, "By rooms"),
    (SortKey::Completion, "By completion"),
    (SortKey::Portals, "By portals"),
    (SortKey::LastVisit, "By last visit"),
    (SortKey::JamScore, "By jam score"),
    (SortKey::Reach, "By reach"),
    (SortKey::Faults, "By faults"),
];

pub const METRICS: [(Metric, &str); 2] =
    [(Metric::FewestPortals, "Fewest portals"), (Metric::ShortestWalk, "Shortest walk")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_in_the_largest_whole_unit() {
        let times = [1, 2, 119, 120, 600, 14_400].map(|ticks| ago(5, 5 + ticks));
        let expected = [
            "Just now",
            "1 second ago",
            "59 seconds ago",
            "1 minute ago",
            "5 minutes ago",
            "2 hours ago",
        ];
        assert_eq!(times, expected);
    }
}

//! Travel that scripts provide, and what else version 3 keeps of an imported world.

use std::path::Path;

use jamscope_engine::geometry::Cell;
use jamscope_formats::{load_travel, parse_world, write_world};
use jamscope_world::*;

fn ferry() -> World {
    parse_world(include_str!("../fixtures/travel-v3.ron")).unwrap()
}

fn travel(name: &str, maps: [&str; 2]) -> Travel {
    let ends = maps.map(|map| TravelEnd { map: map.into(), ..TravelEnd::default() });
    Travel { name: name.into(), ends, is_one_way: false }
}

fn findings(world: &World) -> Vec<String> {
    let check = world.check(world.start()).unwrap();
    let grave = check.findings().iter().filter(|finding| finding.kind != FindingKind::Chokepoint);
    grave.map(|finding| format!("{} {}", finding.kind.name(), world[finding.map].key())).collect()
}

#[test]
fn the_version_3_fixture_has_its_ferry_door_properties_and_art() {
    let world = ferry();
    assert!(parse_world(&write_world(&world)).unwrap() == world);
    assert_eq!(findings(&world), ["unreachable wreck"]);
    let atlas = world.at(0, Fog::On);
    let route =
        atlas.route_from_map(MapId(0), Destination::Map(MapId(1)), Metric::FewestPortals).unwrap();
    let portals =
        Vec::from_iter(route.crossings().iter().map(|crossing| &world[crossing.portal].name));
    assert_eq!(portals, ["Office door", "Ferry"]);
    assert_eq!(world[MapId(0)].source().art.as_ref().unwrap().cell_pixels, 32);

    let groups = |by| {
        Vec::from_iter(
            atlas.groups(by).iter().map(|group| format!("{} {}", group.name, group.maps.len())),
        )
    };
    assert_eq!(groups(Grouping::Property("music")), ["waves.ogg 2", "gulls.ogg 1"]);
    assert_eq!(groups(Grouping::Layout), ["coast 1"]);
    assert_eq!(groups(Grouping::Part), ["harbour 2", "wreck 1"]);
}

#[test]
fn a_travel_file_gives_what_fits_and_returns_what_names_a_missing_map() {
    let import = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/ferry-v1");
    let mut world = ferry();
    let kept = Vec::from_iter(world.travel().map(|(_, travel)| travel));
    let left_out = world.replace_travel([kept, load_travel(&import).unwrap()].concat());
    assert_eq!(
        (&*left_out[0].0.name, left_out[0].1.to_string()),
        ("Balloon", "there is no map `moon`".into())
    );
    assert_eq!(findings(&world), ["undecided wreck", "trap wreck"]);
}

#[test]
fn travel_has_one_name_and_goes_as_a_whole() {
    let mut world = ferry();
    let end = world.declare_travel(&travel("Ferry", ["isle", "wreck"])).unwrap();
    assert_eq!(world[end].name, "Ferry 2");
    world.rename_portal(end, "Raft").unwrap();
    assert_eq!(world[MapId(2)].portals()[0].name, "Raft");
    world.remove_travel(end).unwrap();
    assert_eq!(findings(&world), ["unreachable wreck"]);

    let before = world.clone();
    assert_eq!(
        world.declare_travel(&travel("Loop", ["isle", "isle"])),
        Err(WorldError::LinkToItself)
    );
    assert!(world == before);
}

#[test]
fn travel_lands_where_the_portals_are_and_not_on_the_largest_roof() {
    let mut world = parse_world(
        r#"World(version: 1, maps: [
            (id: "port", maze: Maze(version: 1, rows: ["."])),
            (id: "town", portals: [(id: "In", at: (7, 0), to: ("inn", "Out"))], maze: Maze(version: 1, rows: [".....#.."])),
            (id: "inn", portals: [(id: "Out", at: (0, 0), to: ("town", "In"))], maze: Maze(version: 1, rows: ["."])),
        ])"#,
    )
    .unwrap();
    assert_eq!(world.check(world.start()).unwrap().missed_part(), world.find("town"));
    world.declare_travel(&travel("", ["port", "town"])).unwrap();
    assert_eq!(findings(&world), [""; 0]);
    assert!(write_world(&world).starts_with("World(\n    version: 3"));
}

#[test]
fn added_maps_do_not_share_a_name() {
    let mut world = ferry();
    let mut maze = jamscope_formats::Format::Text.parse("..").unwrap();
    maze.set_name("Untitled");
    let added = World::of_maze("untitled", maze).unwrap();
    let ids = [(); 3].map(|()| world.add_maps(&added, Cell::new(0, 0)).unwrap());
    assert_eq!(ids.map(|id| world[id].name()), ["Untitled", "Untitled 2", "Untitled 3"]);
}

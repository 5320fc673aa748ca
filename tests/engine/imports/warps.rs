//! A folder of Tiled maps as a world.

use jamscope_engine::maze::Choices;
use jamscope_formats as formats;
use jamscope_formats::{Content, Summary};
use jamscope_world::{Destination, Fog, Metric, Step, World, WorldError};

use super::samples::*;
use super::{Folder, portal_names};

/// A corridor of 30 cells, with warps from a column to a map and a column of that.
fn corridor(warps: &[(u32, &str, u32)]) -> String {
    let warp = |(x, map, to): &(u32, &str, u32)| {
        let pairs =
            [("dest_map", map.to_string()), ("dest_x", to.to_string()), ("dest_y", "0".into())];
        let properties = pairs
            .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#))
            .concat();
        format!(
            r#"<object type="warp" x="{}" width="16" height="16"><properties>{properties}</properties></object>"#,
            x * 16
        )
    };
    tmx(
        30,
        1,
        &(layer("collision", &["0"; 30].join(","))
            + &objects("O", &warps.iter().map(warp).collect::<String>())),
    )
}

fn world_of(maps: &[(&str, String)], choices: &Choices) -> (World, Summary) {
    let folder = Folder::new();
    maps.iter().for_each(|(name, text)| _ = folder.write(&format!("maps/{name}.tmx"), text));
    let opened = formats::open_with(&folder.path("maps"), choices).unwrap();
    let Content::World(world) = opened.content else { panic!() };
    (*world, opened.summary.unwrap())
}

fn ring() -> World {
    let maps = [
        ("a", corridor(&[(29, "b", 0)])),
        ("b", corridor(&[(29, "c.tmx", 0)])),
        ("c", corridor(&[(29, "A", 0)])),
    ];
    world_of(&maps, &Choices::default()).0
}

fn faults(world: &World) -> Vec<String> {
    let check = world.check(world.start()).unwrap();
    let faults = check.findings().iter().filter(|finding| finding.kind.is_fault());
    faults.map(|fault| fault.message.clone()).collect()
}

fn portals_between(world: &World, from: &str, to: &str) -> Option<usize> {
    let [from, to] = [from, to].map(|key| world.find(key).unwrap());
    let route =
        world.at(0, Fog::On).route_from_map(from, Destination::Map(to), Metric::FewestPortals);
    route.ok().map(|route| route.crossings().len())
}

#[test]
fn routes_and_the_explorer_keep_to_the_direction_of_one_way_portals() {
    let mut world = ring();
    assert_eq!(
        [portals_between(&world, "a", "b"), portals_between(&world, "b", "a")],
        [Some(1), Some(2)]
    );
    assert_eq!(portal_names(&world, "a"), ["Teleport to b", "Arrival from c"]);
    assert_eq!(
        world.at(0, Fog::On).connections(world.find("a").unwrap()),
        [world.find("b").unwrap()]
    );
    assert_eq!(world.step(0, Step::Portal(1)), Err(WorldError::OneWay));
    assert_eq!(world.step(0, Step::Portal(0)), Ok(()));
}

#[test]
fn one_way_portals_are_saved_as_version_2() {
    let (world, text) = (ring(), formats::write_world(&ring()));
    assert!(formats::parse_world(&text).unwrap() == world);
    let unmatched =
        formats::parse_world(&text.replacen("direction: In", "direction: Out", 1)).unwrap();
    assert!(faults(&unmatched)[0].ends_with("one end is `Out`, and the other `In`"));
    let stored = formats::parse_world(include_str!("../../fixtures/one-way-v2.ron")).unwrap();
    assert_eq!(
        [portals_between(&stored, "inn", "cellar"), portals_between(&stored, "cellar", "inn")],
        [Some(2), None]
    );
}

#[test]
fn warps_are_one_portal_only_if_they_are_one_doorway() {
    let wide = corridor(&[(0, "b", 2), (1, "b", 3), (29, "b", 15)]);
    let (world, _) = world_of(&[("a", wide), ("b", corridor(&[(0, "a", 3)]))], &Choices::default());
    assert_eq!(portal_names(&world, "b"), ["Teleport to a", "Arrival from a"]);
}

#[test]
fn a_warp_to_a_missing_map_is_a_warning_and_other_property_names_can_be_set() {
    let renamed = corridor(&[(3, "b", 0), (9, "attic", 0)]).replace("dest_map", "target");
    let (maps, mut choices) = ([("a", renamed), ("b", corridor(&[]))], Choices::default());
    assert_eq!(portals_between(&world_of(&maps, &choices).0, "a", "b"), None);
    choices.warps.map = "target".into();
    let (world, summary) = world_of(&maps, &choices);
    assert_eq!(portals_between(&world, "a", "b"), Some(1));
    assert!(summary.warnings[0].ends_with("in `a` leads to `attic`, and there is no such map."));
}

#[test]
fn a_warp_to_a_missing_map_or_off_a_map_is_a_broken_link_that_is_saved() {
    let maps = [("a", corridor(&[(3, "attic", 2), (9, "b", 40)])), ("b", corridor(&[]))];
    let (world, _) = world_of(&maps, &Choices::default());
    let expected = [
        "portal `Teleport to attic` of map `a` leads to `(2, 0)` of map `attic`, but there is no such map",
        "portal `Teleport to b` of map `a` leads to `(40, 0)` of map `b`, but that map has no such portal",
    ];
    assert_eq!(faults(&world), expected);
    assert_eq!(faults(&formats::parse_world(&formats::write_world(&world)).unwrap()), expected);
}

#[test]
fn isometric_maps_of_different_sizes_meet_where_their_diamonds_do() {
    let folder = Folder::new();
    for (name, [width, height]) in [("a", [2, 2]), ("b", [3, 4])] {
        let map = tmx(
            width,
            height,
            &layer("collision", &vec!["0"; (width * height) as usize].join(",")),
        );
        folder.write(
            &format!("{name}.tmx"),
            map.replace("orthogonal", "isometric").replace("tilewidth=\"16", "tilewidth=\"32"),
        );
    }
    // The top corner of `a` is at 32,0, so that of a map to its east is at 64,16.
    let file = r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 0, "y": 16}]}"#;
    let world = formats::load_world(&folder.write("land.world", file)).unwrap();
    let [a, b] = ["a", "b"].map(|key| world.bounds(world.find(key).unwrap()).min);
    assert_eq!((b.x - a.x, b.y - a.y), (2, 0));
}

/// A square map with a border of wall, and warps from a cell to a map and a cell of that.
fn bordered(side: u32, border: u32, warps: &[([u32; 2], &str, [u32; 2])]) -> String {
    let is_floor = |at: u32| (border..side - border).contains(&at);
    let walls = (0..side * side)
        .map(|index| if is_floor(index % side) && is_floor(index / side) { "0" } else { "1" });
    let warp = |([x, y], map, [to_x, to_y]): &([u32; 2], &str, [u32; 2])| {
        let pairs = format!(
            r#"<property name="dest_map" value="{map}"/><property name="dest_x" value="{to_x}"/><property name="dest_y" value="{to_y}"/>"#
        );
        format!(
            r#"<object x="{}" y="{}" width="16" height="16"><properties>{pairs}</properties></object>"#,
            x * 16,
            y * 16
        )
    };
    let things = objects("O", &String::from_iter(warps.iter().map(warp)));
    tmx(side, side, &(layer("collision", &Vec::from_iter(walls).join(",")) + &things))
}

#[test]
fn a_warp_on_the_edge_of_the_floor_leads_that_way_however_wide_the_border_is() {
    let town = bordered(
        70,
        20,
        &[([49, 24], "east", [20, 45]), ([46, 49], "south", [35, 35]), ([24, 35], "inn", [7, 5])],
    );
    let maps = [
        ("town", town),
        ("east", bordered(70, 20, &[])),
        ("south", bordered(70, 20, &[])),
        ("inn", bordered(10, 1, &[])),
        ("apart", bordered(10, 1, &[])),
    ];
    let (world, _) = world_of(&maps, &Choices::default());
    let [town, east, south, inn, apart] =
        maps.map(|(key, _)| world.bounds(world.find(key).unwrap()));
    assert!(
        east.min.x > town.max.x && east.min.y + 45 == town.min.y + 24,
        "{east:?} from {town:?}"
    );
    assert!(
        south.min.y > town.max.y && south.min.x + 35 == town.min.x + 46,
        "{south:?} from {town:?}"
    );
    assert!(inn.max.x <= town.min.x && inn.overlaps(town.grown(20)), "{inn:?} from {town:?}");
    assert!([town, east, south, inn].iter().all(|other| !other.overlaps(apart.grown(32))));
}

//! Locks in the middle of a map.

use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Choices, Role};
use jamscope_formats as formats;
use jamscope_formats::Content;
use jamscope_world::{Destination, FindingKind, Fog, MapId, Metric, World};

use super::Folder;
use super::samples::{layer, objects, tmx};

/// What stands for an object in a map's rows, and that object's type and properties.
type Object = (char, &'static str, &'static [(&'static str, &'static str)]);

const OBJECTS: [Object; 8] = [
    ('@', "Player", &[]),
    ('k', "", &[("item", "key")]),
    ('c', "Chest", &[("item", "key"), ("requires", "crowbar")]),
    ('D', "Door", &[("requires", "key")]),
    ('L', "Door", &[("locked", "true")]),
    ('U', "Door", &[("uses", "key")]),
    ('>', "warp", &[("dest_map", "b"), ("dest_x", "1"), ("dest_y", "0")]),
    ('v', "warp", &[("dest_map", "a"), ("dest_x", "19"), ("dest_y", "0")]),
];

fn map(rows: &[&str]) -> String {
    let walls =
        Vec::from_iter(rows.concat().chars().map(|letter| if letter == '#' { "1" } else { "0" }));
    let mut things = String::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let Some((_, kind, pairs)) = OBJECTS.iter().find(|object| object.0 == letter) else {
                continue;
            };
            let pairs = String::from_iter(
                pairs
                    .iter()
                    .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#)),
            );
            things += &format!(
                r#"<object type="{kind}" x="{}" y="{}" width="16" height="16"><properties>{pairs}</properties></object>"#,
                x * 16,
                y * 16
            );
        }
    }
    tmx(
        rows[0].len() as u32,
        rows.len() as u32,
        &(layer("collision", &walls.join(",")) + &objects("O", &things)),
    )
}

fn world_with(first: &[&str], second: &[&str], choices: &Choices) -> World {
    let folder = Folder::new();
    folder.write("maps/a.tmx", map(first));
    folder.write("maps/b.tmx", map(second));
    let Content::World(world) = formats::open_with(&folder.path("maps"), choices).unwrap().content
    else {
        panic!()
    };
    assert!(formats::parse_world(&formats::write_world(&world)).unwrap() == *world);
    *world
}

fn world(first: &[&str], second: &[&str]) -> World {
    world_with(first, second, &Choices::default())
}

fn findings(world: &World) -> Vec<String> {
    let check = world.check(world.start()).unwrap();
    let grave = check.findings().iter().filter(|finding| finding.kind != FindingKind::Chokepoint);
    grave.map(|finding| format!("{} {}", finding.kind.name(), world[finding.map].key())).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn a_door_in_a_corridor_keeps_out_a_player_whose_key_lies_behind_it() {
    let beyond = ["v..."];
    assert_eq!(findings(&world(&["@.k.....D...........>"], &beyond)), NONE);
    let shut = world(&["@.......D....k......>"], &beyond);
    assert_eq!(findings(&shut), ["unreachable b"]);
    let check = shut.check(shut.start()).unwrap();
    assert_eq!(Vec::from_iter(check.unreachable_items(&shut)), [("key", MapId(0))]);
    let route = shut.at(0, Fog::On).route_from_map(
        MapId(0),
        Destination::Map(MapId(1)),
        Metric::FewestPortals,
    );
    assert!(route.is_err());
    assert!(shut[MapId(0)].cells().is_floor(Cell::new(8, 0)), "a crowd still passes");
}

#[test]
fn a_player_who_drops_in_behind_a_door_without_its_key_is_stuck() {
    let stuck = world(&[">.@k....D............"], &["...............v"]);
    assert_eq!(findings(&stuck), ["trap a", "trap b"]);
}

#[test]
fn a_wide_gate_takes_one_key() {
    let gate = ["@.k.....U...........>", "........U............"];
    let through = world(&gate, &["v..."]);
    assert_eq!((findings(&through).len(), through[MapId(0)].portals().len()), (0, 3));
}

#[test]
fn a_lock_that_cannot_be_placed_leaves_the_world_undecided_until_it_is_ignored() {
    let in_the_open = ["@.k.................>", "........D............", "....................."];
    assert_eq!(findings(&world(&in_the_open, &["v..."])), ["undecided a"]);
    let ignored = Choices { roles: [("Door".into(), Role::Ignored)].into(), ..Choices::default() };
    assert_eq!(findings(&world_with(&in_the_open, &["v..."], &ignored)), NONE);

    let key_in_a_chest = ["@.c.....D...........>"];
    assert_eq!(findings(&world(&key_in_a_chest, &["v..."])), ["undecided a"]);
    let no_key_named = ["@.k.....L...........>"];
    assert_eq!(findings(&world(&no_key_named, &["v..."])), ["undecided a"]);
    let no_start = ["........D....k......>"];
    assert_eq!(findings(&world(&no_start, &["v..."])), ["undecided a"]);
}

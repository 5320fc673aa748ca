use jamscope_engine::maze::{Choices, Role};
use jamscope_formats as formats;
use jamscope_formats::FileError;

use super::samples::*;
use super::{Folder, portal_names, rows, walls};
use crate::support::pair;

#[test]
fn the_collision_layer_is_the_walls_and_objects_are_exits_and_spawners_on_their_floor() {
    let (maze, summary) =
        Folder::new().import("village.dat", village(), &Choices::default()).unwrap();
    assert_eq!(rows(&maze), ["####", "...E", "..##"]);
    let spawners: Vec<_> =
        maze.spawners().map(|spawner| (pair(spawner.at), spawner.size.to_string())).collect();
    assert_eq!(spawners, [((0, 1), "2 x 2".into())]);
    assert_eq!(maze.source().unwrap().to_units([1.5, 2.0]), [24.0, 32.0]);
    assert_eq!(
        summary.to_string().lines().collect::<Vec<_>>(),
        [
            "Imported: Tiled map",
            "Walls: 6 cells, from `Collision`",
            "Why: the layer is named for collision",
            "Exits: 1 cell, from 1 `warp`",
            "Spawners: 1, from 1 `Spawn`",
            "Ignored: tile layer `Ground`; tile property `deep`; objects 1 `Café`",
        ]
    );
}

#[test]
fn sources_combine_types_map_and_what_is_cut_off_is_listed() {
    let mut choices = walls(&["collision", "property:deep"]);
    choices.roles.insert("SPAWN".into(), Role::Ignored);
    let (maze, summary) = Folder::new().import("village.tmx", village(), &choices).unwrap();
    assert_eq!(rows(&maze), ["####", "..#E", "..##"]);
    assert_eq!(maze.spawners().len(), 0);
    assert_eq!(
        summary.cut_off.iter().map(|piece| (pair(piece.at), piece.cells)).collect::<Vec<_>>(),
        [((0, 1), 4)]
    );
}

#[test]
fn unclear_walls_offer_candidates_that_each_open() {
    let (folder, map) = (Folder::new(), village().replace("Collision", "Rocks"));
    for choices in [Choices::default(), walls(&["Rock"])] {
        let Err(FileError::UnclearWalls { offer, .. }) = folder.import("a.tmx", &map, &choices)
        else {
            panic!()
        };
        let count = |candidate: &formats::WallCandidate| {
            folder
                .import("a.tmx", &map, &walls(&[&candidate.source.to_string()]))
                .unwrap()
                .1
                .wall_cells
        };
        let found: Vec<_> = offer
            .walls
            .iter()
            .map(|candidate| (candidate.source.name(), count(candidate)))
            .collect();
        assert_eq!(found, [("Ground", 12), ("Rocks", 6), ("Things", 1), ("deep", 1)]);
    }
}

#[test]
fn flip_flags_leave_a_tile_the_same_and_its_property_may_be_in_another_file() {
    let folder = Folder::new();
    let map = tmx(
        7,
        1,
        &format!(
            r#"<tileset firstgid="1" source="sets/a.tsj"/>{}"#,
            layer("L", "1,2147483649,1073741825,536870913,268435457,2,2147483648")
        ),
    );
    assert_eq!(folder.rows("a.tmx", &map, &[]), ["######."]);
    let missing = folder.import("a.tmx", &map, &walls(&["property:solid"])).unwrap_err();
    assert!(missing.to_string().contains("a.tsj"), "{missing}");
    let tile = |id, value| {
        format!(r#"{{"id": {id}, "properties": [{{"name": "solid", "value": {value}}}]}}"#)
    };
    folder.write("sets/a.tsj", format!(r#"{{"tiles": [{}, {}]}}"#, tile(0, true), tile(1, false)));
    assert_eq!(folder.rows("a.tmx", &map, &["solid"]), ["#####.."]);
}

#[test]
fn an_infinite_map_starts_at_its_first_chunk() {
    let map = infinite(&[(-2, &[1, 0, 0, 0]), (2, &[0, 0, 0, 7])]);
    let (maze, _) = Folder::new().import("cave.json", map, &walls(&["Cave"])).unwrap();
    assert_eq!(rows(&maze), ["#.....", ".....#"]);
    assert_eq!(maze.source().unwrap().origin, [-16.0, -16.0]);
}

#[test]
fn shapes_make_walls_of_the_cells_whose_centres_they_cover() {
    let folder = Folder::new();
    folder.write("crate.tx", r#"<template><object width="32" height="16"/></template>"#);
    for (object, expected) in [
        (r#"<object x="7" y="9" width="18" height="30"/>"#, ["....", "##..", "....", "...."]),
        (r#"<object width="64" height="64"><ellipse/></object>"#, [".##.", "####", "####", ".##."]),
        (
            r#"<object x="32" width="48" height="16" rotation="90"/>"#,
            [".#..", ".#..", ".#..", "...."],
        ),
        (
            r#"<object x="4" y="-4" width="80" height="11" rotation="45"/>"#,
            ["#...", ".#..", "..#.", "...#"],
        ),
        (r#"<object><polygon points="0,0 50,0 0,50"/></object>"#, ["###.", "##..", "#...", "...."]),
        (
            r#"<object><polyline points="0,0 50,0 0,50"/></object>"#,
            ["....", "....", "....", "...."],
        ),
        (
            r#"<object gid="3" x="16" y="64" width="16" height="32"/>"#,
            ["....", "....", ".#..", ".#.."],
        ),
        (r#"<object template="crate.tx" x="32" y="16"/>"#, ["....", "..##", "....", "...."]),
    ] {
        assert_eq!(
            folder.rows("a.tmx", tmx(4, 4, &objects("Collisions", object)), &[]),
            expected,
            "{object}"
        );
    }
}

#[test]
fn isometric_maps_open_as_their_grid_and_others_are_refused_by_name() {
    let folder = Folder::new();
    let body = layer("collision", "1,0,0,0")
        + &objects("O", r#"<object type="exit" x="16" y="16" width="16" height="16"/>"#);
    let map = tmx(2, 2, &body).replace("tilewidth=\"16\"", "tilewidth=\"32\"");
    assert_eq!(folder.rows("a.tmx", map.replace("orthogonal", "isometric"), &[]), ["#.", ".E"]);
    for kind in ["hexagonal", "staggered"] {
        folder.assert_refused("a.tmx", map.replace("orthogonal", kind), &format!("a {kind} map"));
    }
}

#[test]
fn damage_is_named() {
    let folder = Folder::new();
    folder.assert_refused(
        "a.tmx",
        tmx(2, 2, &layer("L", "1,0,0")),
        "layer `L` has 3 tiles for its 4 cells",
    );
    folder.assert_refused("a.tmx", tmx(2, 1, &layer("L", "1,x")), "`x` where a tile id should be");
    folder.assert_refused(
        "a.tmx",
        tmx(1, 1, &objects("L", r#"<object x="NaN"/>"#)),
        "a.tmx:4:1: `x` cannot be",
    );
    folder.assert_refused("a.tmx", village().replace("</map>", ""), "ends early");
    folder.assert_refused("a.tmj", "{\n\"width\": \"wide\"}", "a.tmj:2:");
}

#[test]
fn a_world_places_listed_and_matched_maps_and_joins_their_openings() {
    let folder = Folder::new();
    folder.write("maps/inn.tmx", tmx(2, 3, &layer("collision", "0,0,0,1,0,0")));
    folder.write("field-1-0.tmx", tmx(2, 3, &layer("collision", "0,0,0,0,0,0")));
    let file = r#"{"maps": [{"fileName": "maps/inn.tmx", "x": -32, "y": 16}], "patterns":
        [{"regexp": "field-(\\d+)-(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 48, "offsetX": -32, "offsetY": 16}]}"#;
    let world = formats::load_world(&folder.write("land.world", file)).unwrap();
    let corners: Vec<_> =
        world.maps().map(|(id, map)| (map.key(), pair(world.bounds(id).min))).collect();
    assert_eq!(corners, [("inn", (-2, 1)), ("field-1-0", (0, 1))]);
    assert_eq!(portal_names(&world, "inn"), ["Way to field-1-0", "Way to field-1-0 (2)"]);
    let choices = Choices { level: Some("inn".into()), ..Choices::default() };
    assert_eq!(rows(&folder.import("land.world", file, &choices).unwrap().0), ["..", ".#", ".."]);
}

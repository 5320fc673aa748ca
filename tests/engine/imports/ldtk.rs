use jamscope_engine::maze::{Choices, Role};
use jamscope_formats as formats;
use jamscope_world::{Destination, Fog, Metric};
use serde_json::{Value, json};

use super::samples::*;
use super::{Folder, portal_names, rows, walls};
use crate::support::pair;

#[test]
fn values_named_wall_are_the_walls_or_else_all_or_the_chosen_ones() {
    let folder = Folder::new();
    let file = |names| project(names, &[level("Only", [0; 3], &["012"], &[])]).to_string();
    assert_eq!(folder.rows("a.ldtk", file([Some("Wall"), Some("water")]), &[]), [".#."]);
    let unnamed = file([None, Some("water")]);
    assert_eq!(folder.rows("a.json", unnamed.replace("Ground", "Terrain"), &[]), [".##"]);
    folder.assert_refused("a.ldtk", &unnamed, "all its values are named as floor");
    assert_eq!(folder.rows("a.ldtk", &unnamed, &["not:Ground"]), ["#.."]);
    assert_eq!(folder.rows("a.ldtk", file([None, None]), &["value:2"]), ["..#"]);
    assert_eq!(
        folder.rows("a.ldtk", file([Some("walls"), Some("water")]), &["Ground", "water"]),
        [".##"]
    );
}

#[test]
fn a_level_is_chosen_by_name_and_its_entities_can_be_mapped() {
    let (folder, mut choices) = (Folder::new(), walls(&[]));
    choices.level = Some("east".into());
    choices.roles.insert("Gate".into(), Role::Spawner);
    let (maze, summary) = folder.import("castle.ldtk", castle(), &choices).unwrap();
    assert_eq!(rows(&maze), [".E", "#S"]);
    assert_eq!(
        summary.ignored.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["IntGrid value `Ground/water`"]
    );
    choices.level = Some("Moat".into());
    let error = folder.import("castle.ldtk", castle(), &choices).unwrap_err().to_string();
    assert!(error.ends_with("no level `Moat`; it has `West`, `Hall`, `East`, `Attic`"), "{error}");
}

#[test]
fn a_project_is_a_world_whose_routes_respect_the_walls_inside_a_map() {
    let folder = Folder::new();
    let world = formats::load_world(&folder.write("castle.ldtk", castle())).unwrap();
    let maps: Vec<_> = world
        .maps()
        .map(|(id, map)| (map.key(), pair(world.bounds(id).min), map.floor(), map.rooms().len()))
        .collect();
    assert_eq!(
        maps,
        [
            ("West", (0, 0), 0, 1),
            ("Hall", (3, 0), 0, 2),
            ("East", (6, 1), 0, 1),
            ("Attic", (3, 0), 1, 1)
        ]
    );
    assert_eq!(portal_names(&world, "West"), ["Way to Hall", "Teleport to Attic"]);
    assert_eq!(portal_names(&world, "Hall"), ["Way to West", "Way to East"]);

    let [west, east] = ["West", "East"].map(|key| world.find(key).unwrap());
    let route = world
        .at(0, Fog::On)
        .route_from_map(west, Destination::Map(east), Metric::FewestPortals)
        .unwrap();
    assert_eq!(
        route.crossings().iter().map(|crossing| world[crossing.next_map].key()).collect::<Vec<_>>(),
        ["Attic", "East"]
    );
    formats::save_world(&world, &folder.path("castle.ron")).unwrap();
    assert!(formats::load_world(&folder.path("castle.ron")).unwrap() == world);
}

#[test]
fn levels_may_be_in_their_own_files_and_in_several_linear_worlds() {
    let folder = Folder::new();
    let whole = level("Start", [-1, -1, 0], &["12", "00"], &[]);
    let mut stub = whole.clone();
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, "game/Start.ldtkl".into());
    let mut file = project([Some("walls"), None], &[]);
    file["worlds"] = json!([
        {"identifier": "Day", "worldLayout": "LinearHorizontal", "levels": [stub, level("End", [-1, -1, 0], &["0", "0"], &[])]},
        {"identifier": "Night", "worldLayout": "LinearHorizontal", "levels": [whole]},
    ]);
    folder.assert_refused("game.ldtk", file.to_string(), "Start.ldtkl");
    let (alone, _) =
        folder.import("game/Start.ldtkl", whole.to_string(), &Choices::default()).unwrap();
    assert_eq!(rows(&alone), ["#.", ".."]);

    let world = formats::load_world(&folder.path("game.ldtk")).unwrap();
    let maps: Vec<_> = world
        .maps()
        .map(|(id, map)| (map.key(), pair(world.bounds(id).min), map.portals().len()))
        .collect();
    assert_eq!(maps, [("Day/Start", (0, 0), 1), ("End", (2, 0), 1), ("Night/Start", (0, 18), 0)]);
}

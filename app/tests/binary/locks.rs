//! Worlds from editors: their names, layout, keys and locks.

use std::fs;

use serde_json::{Value, json};

use crate::shell::{Shell, assert_fields};

fn checked(shell: &Shell, world: &str) -> (Option<i32>, Value) {
    let outcome = shell.run(&format!("world check {world} --json"));
    (outcome.status, serde_json::from_str(&outcome.stdout).expect(&outcome.stderr))
}

fn of_kind<'a>(check: &'a Value, kind: &str) -> Vec<&'a Value> {
    check["findings"].as_array().unwrap().iter().filter(|finding| finding["kind"] == kind).collect()
}

fn object(id: u32, [x, y]: [u32; 2], properties: &[(&str, &str)]) -> String {
    let properties = String::from_iter(
        properties
            .iter()
            .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#)),
    );
    format!(
        r#"<object id="{id}" x="{x}" y="{y}" width="1" height="1"><properties>{properties}</properties></object>"#
    )
}

fn warp(at: [u32; 2], map: &str, [x, y]: [u32; 2], lock: &[(&str, &str)]) -> String {
    object(
        100 + at[0] + 20 * at[1],
        at,
        &[&[("dest_map", map), ("dest_x", &x.to_string()), ("dest_y", &y.to_string())], lock]
            .concat(),
    )
}

/// An open map of 20 by 20 tiles of one pixel.
fn map(shell: &Shell, file: &str, name: &str, objects: &[String]) {
    let layer = format!(
        r#"<layer name="Collision" width="20" height="20"><data encoding="csv">1{}</data></layer>"#,
        ",0".repeat(399)
    );
    let start =
        r#"<map orientation="orthogonal" width="20" height="20" tilewidth="1" tileheight="1">"#;
    fs::create_dir_all(shell.path("maps")).unwrap();
    shell.write(&format!("maps/{file}.tmx"), &format!(r#"{start}<properties><property name="name" value="{name}"/></properties>{layer}<objectgroup>{}</objectgroup></map>"#, objects.concat()));
}

#[test]
fn the_manor_s_crypt_traps_a_player_who_leaves_the_rope() {
    let (status, check) = checked(&Shell::new(), "manor.ron");
    assert_eq!(status, Some(1));
    assert_fields(
        &check,
        json!({"unreachable": [], "traps": ["crypt"], "order": ["small key", "rope", "red key", "crown"]}),
    );
    let steps = json!([{"map": "gate", "takes": [], "portal": "To the hall", "next_map": "hall"}, {"map": "hall", "takes": [], "portal": "Trapdoor", "next_map": "crypt"}]);
    assert_eq!(of_kind(&check, "trap")[0]["steps"], steps);
    assert!(of_kind(&check, "trap")[0].to_string().contains("for a player without the rope"));
}

#[test]
fn an_unknown_item_is_named_with_the_door_that_it_keeps_shut() {
    let shell = Shell::new();
    shell.write("typo.ron", &shell.read("manor.ron").replace(r#"["red key"]"#, r#"["rde key"]"#));

    let (_, check) = checked(&shell, "typo.ron");
    assert_fields(
        of_kind(&check, "unknown_item")[0],
        json!({"map": "hall", "portals": ["Red door"]}),
    );
    assert!(check["unreachable"] == json!(["chapel"]));
    assert!(
        shell
            .run("world check typo.ron")
            .stdout
            .contains("Red door in Great Hall leads to it but stays locked")
    );
}

#[test]
fn a_folder_of_tiled_maps_has_its_names_sides_keys_and_wrong_doors() {
    let shell = Shell::new();
    map(&shell, "000", "Test room", &[]);
    let key = object(7, [3, 3], &[("item", "gate key")]);
    map(
        &shell,
        "001",
        "Town",
        &[
            key,
            warp([19, 10], "002", [1, 10], &[("requires", "7")]),
            warp([10, 0], "003", [10, 18], &[]),
            warp([8, 8], "004", [5, 5], &[]),
        ],
    );
    map(
        &shell,
        "002",
        "East Road",
        &[
            warp([0, 10], "001", [18, 10], &[]),
            warp([9, 9], "005", [5, 5], &[("uses", "gate key")]),
        ],
    );
    map(&shell, "003", "North Wood", &[warp([10, 19], "001", [10, 1], &[])]);
    map(&shell, "004", "Inn", &[warp([5, 6], "003", [4, 4], &[])]);
    map(&shell, "005", "Cellar", &[warp([5, 6], "002", [9, 10], &[])]);
    let (_, check) = checked(&shell, "maps");
    assert_fields(
        &check,
        json!({"start": "001", "unreachable": ["000"], "islands": [["000"]], "traps": [], "order": ["gate key"]}),
    );
    assert_eq!(
        Vec::from_iter(of_kind(&check, "mismatched_return").iter().map(|finding| &finding["map"])),
        ["004"]
    );
    assert_eq!(shell.json("world route maps --from town --to cellar")["items"], json!([]));

    let bounds = |name: &str| {
        let found = shell.json(&format!("world table maps --search {name}"));
        [0, 1, 2, 3].map(|side| found["maps"][0]["bounds"][side].as_i64().unwrap())
    };
    let [town, east, north] = ["town", "east", "north"].map(bounds);
    assert!(east[0] > town[2] && east[1] == town[1] && north[3] < town[1] && north[0] == town[0]);
    shell.write("maps/all.world", r#"{"maps": [{"fileName": "001.tmx", "x": 500, "y": 0}, {"fileName": "003.tmx", "x": 500, "y": 90}]}"#);
    assert_eq!(["town", "north"].map(bounds), [[500, 0, 520, 20], [500, 90, 520, 110]]);
}

#[test]
fn an_ldtk_door_is_locked_by_a_reference_to_its_key() {
    let shell = Shell::new();
    let entity = |kind: &str, id: &str, x: u32, fields: Value| json!({"__identifier": kind, "iid": id, "px": [x, 0], "width": 1, "height": 1, "fieldInstances": fields});
    let refers =
        |field: &str, id: &str| json!({"__identifier": field, "__value": {"entityIid": id}});
    let level = |name: &str, x: u32, entities: Value| {
        let layer = |name: &str, kind: &str| json!({"__identifier": name, "__type": kind, "__cWid": 9, "__cHei": 1, "__gridSize": 1});
        let (mut walls, mut things) = (layer("Walls", "IntGrid"), layer("Things", "Entities"));
        (walls["intGridCsv"], things["entityInstances"]) =
            (json!([1, 0, 0, 0, 0, 0, 0, 0, 1]), entities);
        json!({"identifier": name, "worldX": x, "worldY": 0, "pxWid": 9, "pxHei": 1, "layerInstances": [things, walls]})
    };
    let door =
        entity("Door", "door-1", 7, json!([refers("to", "door-2"), refers("requires", "key-1")]));
    let beyond = [
        entity("Door", "door-2", 1, json!([refers("to", "door-1")])),
        entity("Key", "key-1", 6, json!([{"__identifier": "type", "__value": "Gold"}])),
    ];
    shell.write("game.ldtk", &json!({"defs": {"layers": []}, "levels": [level("Hall", 0, json!([door])), level("Vault", 50, json!(beyond))]}).to_string());
    let (status, check) = checked(&shell, "game.ldtk");
    assert_eq!(
        (status, &check["unreachable"], of_kind(&check, "unknown_item").len()),
        (Some(1), &json!(["Vault"]), 0)
    );
}

#[test]
fn a_declared_ferry_is_kept_beside_a_folder_and_heeded_by_the_check_and_routes() {
    let shell = Shell::new();
    map(&shell, "001", "Harbour", &[warp([19, 10], "002", [1, 10], &[])]);
    map(&shell, "002", "Road", &[warp([0, 10], "001", [18, 10], &[])]);
    map(&shell, "003", "Isle", &[]);
    let told = shell.run("world check maps").stdout;
    assert!(
        told.contains(
            "The start is Harbour, from which portals lead to the largest connected part."
        ),
        "{told}"
    );
    assert!(
        shell
            .run("world check maps --start isle")
            .stdout
            .contains("No way leads from the start, Isle,")
    );

    shell.json("world travel maps --add Ferry --from harbour --to isle --one-way");
    assert_fields(&checked(&shell, "maps").1, json!({"unreachable": [], "traps": ["003"]}));
    shell.json("world travel maps --add Ferry --from harbour --to isle");
    assert_eq!(checked(&shell, "maps").0, Some(0));
    assert_eq!(shell.json("world route maps --from road --to isle")["steps"][1]["portal"], "Ferry");

    shell.json("convert maps all.ron");
    assert_eq!(shell.json("world travel all.ron")["travel"][0]["to"], "003");
    shell.json("world travel all.ron --remove Ferry");
    assert_fields(&checked(&shell, "all.ron").1, json!({"unreachable": ["003"]}));

    fs::remove_file(shell.path("maps/003.tmx")).unwrap();
    let warned = shell.run("world check maps").stderr;
    assert!(
        warned.contains("`Ferry` in `jamscope.travel` is left out: there is no map `003`"),
        "{warned}"
    );
    assert_eq!(shell.run("world travel maps --remove Boat").status, Some(2));
    shell.write("maps/jamscope.travel", "Travel(version: 1,\n travel: [(nmae: 1)])");
    let refused = shell.run("world check maps");
    assert!(
        refused.status == Some(2)
            && refused.stderr.contains("jamscope.travel")
            && refused.stderr.contains("nmae")
    );
}

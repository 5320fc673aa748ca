use serde_json::json;

use crate::shell::{Shell, assert_fields};

#[test]
fn a_new_world_has_as_many_explored_maps_as_asked_and_its_routes_follow_its_table() {
    let shell = Shell::new();
    for name in ["a", "b"] {
        shell.json(&format!("world new --maps 60 --seed 4 -o {name}.ron"));
    }
    assert_eq!(shell.read("a.ron"), shell.read("b.ron"));

    let table = shell.json("world table a.ron");
    let maps = table["maps"].as_array().unwrap();
    assert!(maps.len() == 60 && maps.iter().all(|map| map["rooms"] == map["explored_rooms"]));
    let route = shell.json("world route a.ron --from map_001 --to map_060");
    let mut here = &maps[0];
    for step in route["steps"].as_array().unwrap() {
        assert!(
            step["map"] == here["id"]
                && here["connections"].as_array().unwrap().contains(&step["next_map"])
        );
        here = maps.iter().find(|map| map["id"] == step["next_map"]).unwrap();
    }
    assert_eq!(here["id"], "map_060");
}

#[test]
fn the_table_and_routes_keep_to_what_is_explored_unless_told_otherwise() {
    let shell = Shell::new();
    let known = shell.json("world table keep.ron --sort name -o maps.csv");
    assert_eq!(
        (known["maps"].as_array().unwrap().len(), shell.read("maps.csv").lines().count()),
        (2, 3)
    );
    let hall = json!({"id": "hall", "name": "Great Hall", "rooms": 3, "portals": 3, "kind": "hub", "connections": ["bailey"], "bounds": [44, -9, 78, 7]});
    assert_fields(&known["maps"][0], hall);
    assert_eq!(
        shell.json("world table keep.ron --no-fog --filter spurs")["maps"][0]["id"],
        "tower"
    );

    let refused = shell.run("world route keep.ron --from bailey --to tower");
    assert!(refused.status == Some(1) && refused.stderr.contains("--no-fog"), "{}", refused.stderr);
    let steps = json!([
        {"map": "bailey", "portal": "Great Door", "next_map": "hall"},
        {"map": "hall", "portal": "Tower Stair", "next_map": "tower"},
    ]);
    assert_eq!(
        shell.json("world route keep.ron --from bailey --to tower --no-fog")["steps"],
        steps
    );
    assert_eq!(shell.json("world route keep.ron --from hall --to hall")["steps"], json!([]));
}

#[test]
fn a_check_fails_a_world_with_a_trap_or_an_unreachable_map_and_no_other() {
    let shell = Shell::new();
    shell.write("warps.ron", include_str!("../../../tests/fixtures/one-way-v2.ron"));
    let check = |arguments: &str| {
        let outcome = shell.run(&format!("world check {arguments} --json"));
        let value: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
        (outcome.status, json!([value["unreachable"], value["traps"], value["chokepoints"]]))
    };
    assert_eq!(check("warps.ron"), (Some(1), json!([["inn", "town"], [], []])));
    assert_eq!(check("warps.ron --start inn"), (Some(1), json!([[], ["cellar"], ["town"]])));
    assert_eq!(check("keep.ron"), (Some(0), json!([[], [], ["hall"]])));
    for bad in ["keep.ron --start attic", "keep.ron --close hall:Hatch", "bypass.txt"] {
        assert_eq!(shell.run(&format!("world check {bad}")).status, Some(2), "{bad}");
    }
}

#[test]
fn a_check_says_what_closing_a_portal_does_and_how_many_routes_use_each() {
    let report = Shell::new().json("world check keep.ron --close bailey:Well --routes");
    let longer = |from, to| json!({"from": from, "to": to, "before": 1, "after": 2});
    let routes = [longer("bailey", "cellars"), longer("cellars", "bailey")];
    assert_eq!(report["closed"], json!({"cut_off": [], "trapped": [], "longer_routes": routes}));
    assert_eq!(
        (&report["routes"], &report["portals"][0]),
        (
            &json!(12),
            &json!({"map": "hall", "portal": "Tower Stair", "next_map": "tower", "routes": 6.0})
        )
    );
}

#[test]
fn a_map_of_a_world_runs_as_a_maze() {
    let shell = Shell::new();
    assert_fields(
        &shell.json("run keep.ron --level cellars"),
        json!({"exited": 120, "remaining": 0}),
    );
}

#[test]
fn each_zoom_level_gives_another_picture() {
    let shell = Shell::new();
    let pictures = ["region", "cluster", "map", "room"].map(|zoom| {
        shell.json(&format!(
            "shot keep.ron --zoom {zoom} --route bailey,hall --size 480x320 -o out.png"
        ));
        std::fs::read(shell.path("out.png")).unwrap()
    });
    assert_eq!(std::collections::BTreeSet::from(pictures).len(), 4);
}

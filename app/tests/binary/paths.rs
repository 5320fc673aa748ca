use serde_json::{Value, json};

use crate::shell::{Shell, assert_fields};

fn with_wall() -> Shell {
    let shell = Shell::new();
    shell.write("wall.txt", "....#....\n....#....\n....#....\n....#....\n.........");
    shell
}

#[test]
fn a_path_has_its_status_length_and_waypoints() {
    let found = with_wall().json("path wall.txt --radius 0 --from 1,0 --to 8,0");
    let waypoints = [[1.0, 0.0], [4.0, 4.0], [5.0, 4.0], [8.0, 0.0]];
    assert_fields(&found, json!({"status": "active", "length": 11.0, "waypoints": waypoints}));
}

#[test]
fn no_path_is_a_status_and_ends_with_1() {
    let shell = with_wall();
    for (flags, status, reason) in [
        ("--to 7,1 --edit 0:wall:4,4", "no_path", "not_connected"),
        ("--to 4.5,1", "failed", "goal_off_mesh"),
    ] {
        let outcome = shell.run(&format!("path wall.txt --from 1,1 {flags} --json"));
        assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(1), ""));
        let expected = json!({"status": status, "reason": reason, "length": null, "waypoints": []});
        assert_fields(&serde_json::from_str(&outcome.stdout).unwrap(), expected);
    }
}

#[test]
fn a_file_of_queries_gives_a_path_for_each_row() {
    let shell = with_wall();
    shell.write("queries.tsv", "sx\tsy\tgx\tgy\tcost\n1\t0\t8\t0\t11\n2\t2\t2\t2\t0\n");
    let found = shell.json("path wall.txt --radius 0 --queries queries.tsv");
    let paths: Vec<_> = found["paths"]
        .as_array()
        .unwrap()
        .iter()
        .map(|path| json!([path["status"], path["length"]]))
        .collect();
    assert_eq!(Value::from(paths), json!([["active", 11.0], ["completed", 0.0]]));
    assert!(found["query_ms"].is_f64());
}

#[test]
fn run_explain_and_shot_work_on_the_navmesh() {
    let shell = Shell::new();
    let [one, two] =
        [1, 2].map(|threads| shell.json(&format!("run arena.ron --threads {threads}")));
    assert_fields(&one, json!({"exited": 73, "remaining": 0, "hash": two["hash"]}));
    let parked = shell.json("explain arena.ron --tick 300 --agent 5");
    assert_fields(
        &parked,
        json!({"rule": "at_target", "path_status": "completed", "target": [26.0, 9.5], "heading": 1.57}),
    );
    let turned = shell.json("explain arena.ron --tick 181 --agent 32");
    assert_fields(
        &turned,
        json!({"path_status": "active", "invalidation": "mesh_changed", "requests": 2, "found_at": 181}),
    );
    assert_eq!(
        shell.json(
            "shot arena.ron --layers navmesh,regions --from 2,2 --to 45,9 --size 400x300 -o out.png"
        )["width"],
        400
    );
}

#[test]
fn exact_paths_are_the_same_one_by_one_and_prepared() {
    let shell = with_wall();
    assert_fields(
        &shell.json("path wall.txt --radius 0 --from 1,0 --to 8,0 --exact"),
        json!({"length": 11.0}),
    );
    shell.write("queries.tsv", &format!("sx\tsy\tgx\tgy\n{}", "1\t0\t8\t0\n".repeat(100)));
    let found = shell.json("path wall.txt --radius 0 --queries queries.tsv --exact");
    assert_fields(&found["paths"][99], json!({"status": "active", "length": 11.0}));
}

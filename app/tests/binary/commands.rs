use std::fs::File;
use std::io::BufReader;

use serde_json::json;

use crate::shell::{Shell, assert_fields};

#[test]
fn info_counts_what_the_file_and_the_flags_hold() {
    let shell = Shell::new();
    let expected =
        json!({"width": 16, "height": 3, "walls": 34, "exits": 1, "agents": 5, "frozen": 1});
    assert_fields(&shell.json("info queue.txt"), expected);
    let changed = shell.json("info queue.txt --exit 6,1 --agents 2 --spawn 7,1 --edit 3:wall:8,1");
    assert_fields(&changed, json!({"exits": 2, "agents": 7, "to_spawn": 20, "edits": 1}));
    assert!(shell.run("info queue.txt").stdout.contains("walls      34\n"));
}

#[test]
fn run_stops_when_cleared_or_at_the_limit() {
    let shell = Shell::new();
    let cleared =
        json!({"ticks": 7, "spawned": 2, "exited": 2, "remaining": 0, "cleared_at": 7, "jams": []});
    assert_fields(&shell.json("run exit-row.txt"), cleared);

    let stuck = shell.json("run queue.txt");
    assert_fields(
        &stuck,
        json!({"ticks": 10_000, "spawned": 4, "remaining": 4, "cleared_at": null}),
    );
    assert!(stuck["sim_ms"].as_f64().unwrap() > 0.0);
    let jam = json!({"kind": "blocked", "x": 11, "y": 1, "start_tick": 8, "end_tick": 10_000, "agents": 4});
    assert_fields(&stuck["jams"][0], jam);
    assert!(
        shell
            .run("run queue.txt --ticks 50")
            .stdout
            .contains("Blocked by agent 4 at (11, 1). It blocks 4 agents")
    );
}

#[test]
fn every_flag_reaches_the_run_and_a_converted_file_runs_the_same() {
    let shell = Shell::new();
    let hash = |flags: &str| {
        shell.json(&format!("run two-doors.txt --ticks 30 --agents 20 {flags}"))["hash"].clone()
    };
    let plain = hash("");
    assert_eq!(hash("--threads 1 --model grid"), plain);

    let flags = [
        "--planner literal",
        "--seed 3",
        "--tick-ms 100",
        "--exit 14,1",
        "--spawn 20,3",
        "--edit 5:floor:16,7",
        "--set lookahead=0",
    ];
    for flag in flags {
        assert_ne!(hash(flag), plain, "{flag}");
    }
    shell.json(&format!("convert two-doors.txt all.ron --agents 20 {}", flags.join(" ")));
    assert_eq!(shell.json("run all.ron --ticks 30")["hash"], hash(&flags.join(" ")));
}

#[test]
fn a_trace_follows_each_agent_to_the_tick_on_which_it_reaches_an_exit() {
    let shell = Shell::new();
    shell.write("two.txt", "b.bE");
    shell.json("run two.txt --trace trace.csv");
    let expected = "tick,id,x,y\n0,0,0.5,0.5\n0,1,2.5,0.5\n1,0,1.5,0.5\n1,1,3.5,0.5\n2,0,2.5,0.5\n3,0,3.5,0.5\n";
    assert_eq!(shell.read("trace.csv"), expected);
}

#[test]
fn explain_gives_the_rule_the_candidates_and_the_tree() {
    let shell = Shell::new();
    let detour = shell.json("explain bypass.txt --tick 4 --agent 3");
    let path = json!([[7, 2], [7, 3], [8, 3], [9, 3], [9, 2]]);
    assert_fields(&detour, json!({"rule": "detour", "x": 7, "y": 1, "blocker": 4, "path": path}));
    let east = json!({"direction": "east", "distance": 4, "order": 3, "verdict": "occupied", "holder": 4, "chosen": false});
    assert_fields(&detour["candidates"][3], east);
    assert_eq!(detour["detour_tree"][1], json!({"x": 7, "y": 2, "depth": 1, "parent": [7, 1]}));

    let rule = |arguments| shell.json(&format!("explain {arguments}"))["rule"].clone();
    assert_eq!(rule("bypass.txt --tick 0 --agent 3"), "progress");
    assert_eq!(rule("bypass.txt --tick 3 --agent 3"), "stall");
    assert_eq!(rule("head-on-wide.txt --tick 3 --agent 0"), "side_step");
}

#[test]
fn the_distance_field_is_empty_where_there_is_no_value() {
    let shell = Shell::new();
    shell.write("small.txt", "E.#.\n#..#");
    assert!(shell.json("field small.txt --kind distance -o field.csv")["build_ms"].is_number());
    assert_eq!(shell.read("field.csv"), "0,1,,\n,2,3,\n");
}

#[test]
fn convert_warns_of_what_it_drops() {
    let shell = Shell::new();
    assert_eq!(shell.run("convert head-on.txt a.ron").stderr, "");
    assert_eq!(shell.run("convert a.ron b.txt").stderr, "");
    assert_eq!(shell.read("b.txt"), shell.read("head-on.txt"));

    let lossy = shell.run("convert a.ron c.map");
    assert!(
        lossy
            .stderr
            .starts_with("warning: c.map will not keep: some or all exits; some or all agents")
    );
    assert!(shell.read("c.map").starts_with("type octile\nheight 3\nwidth 14\nmap\n@@@"));
}

#[test]
fn shot_draws_what_is_asked_for_at_the_size_asked_for() {
    let shell = Shell::new();
    let shot = |flags: &str| {
        shell.json(&format!("shot bypass.txt -o shot.png {flags}"));
        let file = BufReader::new(File::open(shell.path("shot.png")).unwrap());
        let size = png::Decoder::new(file).read_info().unwrap().info().size();
        (size, std::fs::read(shell.path("shot.png")).unwrap())
    };
    let plain = shot("--size 640x360 --tick 4");
    assert_eq!(plain.0, (640, 360));
    assert!(plain == shot("--size 640x360 --tick 4"));
    assert!(plain != shot("--size 640x360 --tick 4 --select 3"));
    assert!(plain != shot("--size 640x360 --tick 4 --layers flow,jams"));
    assert_eq!(shot("--size 64x64").0, (64, 64));
}

#[test]
fn the_flow_and_wall_fields_are_in_cells() {
    let shell = Shell::new();
    shell.write("small.txt", "E...\n....\n...#\n....");
    shell.json("field small.txt --kind flow -o flow.csv");
    assert!(
        shell
            .read("flow.csv")
            .starts_with("0,1,2,3\n1,1.4142135,2.4142137,3.4142137\n2,2.4142137,2.828427,\n")
    );
    shell.json("field small.txt --kind wall -o wall.csv");
    assert!(
        shell
            .read("wall.csv")
            .starts_with("0.5,0.5,0.5,0.5\n0.5,1.5,0.70710677,0.5\n0.5,1.5,0.5,\n")
    );
}

#[test]
fn a_horde_runs_is_explained_and_is_drawn() {
    let shell = Shell::new();
    assert_fields(
        &shell.json("run head-on-wide.txt --model horde --threads 2"),
        json!({"exited": 2, "jams": []}),
    );

    let lone = shell.json("explain bypass.txt --model horde --tick 0 --agent 3");
    assert_fields(
        &lone,
        json!({"rule": "progress", "x": 4.5, "y": 1.5, "wall_distance": 0.5, "blocker": null}),
    );
    assert_eq!(lone["stages"][0], json!({"stage": "flow", "dx": 0.132, "dy": 0.0}));

    let shot = shell
        .run("shot siege.ron --tick 50 --layers agents,wall-field,detour --size 320x240 -o a.png");
    assert!(
        shot.status == Some(0)
            && shot.stderr.contains("the horde model has no layer \"Detour tree\"")
    );
}

#[test]
fn scattering_keeps_a_saved_edit_with_its_agent_and_a_flag_with_its_id() {
    let shell = Shell::new();
    shell.write("pair.txt", "......\n......\n.b..bE");
    shell.json("convert pair.txt named.ron --model navmesh --edit 0:target:0,2.5,0.5");
    shell.json("convert named.ron more.ron --agents 15 --edit 3:release:1");
    let maze = jamscope_formats::load(&shell.path("more.ron")).unwrap();
    let named: Vec<_> = maze.edits().iter().map(|edit| edit.change.agent().unwrap()).collect();
    assert_eq!(named, [13, 1]);
}

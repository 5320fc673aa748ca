//! Towers and the other rules on the command line, and sweeps.

use serde_json::json;

use crate::shell::{Shell, assert_fields};

fn with_lane() -> Shell {
    let (shell, floor) = (Shell::new(), ".".repeat(39));
    let rows = ["#".repeat(42), format!("#b{floor}E"), "#".repeat(42)];
    shell.write("lane.ron", &format!("(version: 2, rows: {rows:?}, groups: [(health: 8)], towers: [(at: (20, 2), range: 10, interval_ms: 500)])"));
    shell
}

#[test]
fn run_counts_kills_and_leaks_and_check_holds_them_to_a_budget() {
    let shell = with_lane();
    assert_fields(
        &shell.json("run lane.ron"),
        json!({"killed": 1, "leaked": 0, "remaining": 0, "towers": [{"x": 20, "y": 2, "dealt": 8.0, "kills": 1}]}),
    );
    assert_fields(
        &shell.json("run lane.ron --set health=13"),
        json!({"killed": 0, "leaked": 1, "exited": 1}),
    );
    assert_fields(&shell.json("run bypass.txt"), json!({"killed": 0}));
    assert_eq!(shell.run("check lane.ron --max-leaks 0").status, Some(0));
    let leaky = shell.run("check lane.ron --max-leaks 0 --set health=13");
    assert!(
        leaky.status == Some(1) && leaky.stdout.contains("leaks 1, and --max-leaks is 0"),
        "{}",
        leaky.stdout
    );
    assert!(
        shell.run("explain lane.ron --tick 30 --agent 0").stderr.contains("it was killed at tick")
    );
}

#[test]
fn a_crowd_that_stays_with_its_target_passes_the_check() {
    let shell = Shell::new();
    shell.write("chase.ron", r#"(version: 2, rows: ["bb......", "bb......", "........"], targets: [(path: [(3, 1), (6, 1)])])"#);
    assert_eq!(shell.json("check chase.ron")["passed"], 1);
    assert!(
        shell.json("explain chase.ron --tick 40 --agent 0")["why"]
            .as_str()
            .unwrap()
            .starts_with("It has reached its target")
    );
}

#[test]
fn explain_path_and_compare_weigh_a_zone() {
    let (shell, mud) = (Shell::new(), "0:zone:3,0,4,2,cost=5");
    shell.write("field.txt", "S........E\n..........\n..........");
    let why = shell.json(&format!("explain field.txt --edit {mud} --tick 0 --agent 0"));
    assert!(
        why["why"].as_str().unwrap().starts_with("It is going round costly ground: 13 against 25."),
        "{why}"
    );
    let path = shell.json(&format!("path field.txt --edit {mud} --from 0.5,0.5 --to 9.5,0.5"));
    assert!(
        path["waypoints"].as_array().unwrap().iter().any(|point| point[1].as_f64() >= Some(1.9)),
        "{path}"
    );
    let compared = shell.json(&format!("compare field.txt field.txt --b-edit {mud}"));
    assert_eq!(
        [&compared["a"]["routes"], &compared["b"]["routes"]],
        [&json!([{"x": 0, "y": 0, "length": 9.0}]), &json!([{"x": 0, "y": 0, "length": 13.0}])]
    );
}

#[test]
fn a_sweep_gives_in_order_what_run_gives() {
    let shell = Shell::new();
    let sweep = "sweep two-doors.txt --agents 30 --seed 4 --vary speed=2,4 --vary model=grid,horde --seeds 2";
    let (mut runs, mut hashes) =
        (shell.json(sweep)["runs"].as_array().unwrap().clone().into_iter(), Vec::new());
    for (speed, model, seed) in [2, 4].into_iter().flat_map(|speed| {
        [(speed, "grid", 4), (speed, "grid", 5), (speed, "horde", 4), (speed, "horde", 5)]
    }) {
        let mut alone = shell.json(&format!(
            "run two-doors.txt --agents 30 --set speed={speed} --model {model} --seed {seed}"
        ));
        alone.as_object_mut().unwrap().remove("sim_ms");
        let run = runs.next().unwrap();
        assert_fields(&run, json!({"settings": {"speed": speed, "model": model}, "seed": seed}));
        assert_fields(&run, alone);
        hashes.push(run["travel"].clone());
    }
    assert!(runs.next().is_none() && hashes[0] != hashes[1]);
}

#[test]
fn a_sweep_refuses_a_bad_value_before_it_runs_and_says_when_seeds_change_nothing() {
    let shell = with_lane();
    for (flags, cause) in [
        ("--vary health=8,lots", "`lots`"),
        ("--vary colour=red", "colour"),
        ("--vary speed=1 --vary speed=2", "twice"),
        ("--vary speed", "NAME=A,B"),
        ("--seeds 100001", "at most"),
    ] {
        let outcome = shell.run(&format!("sweep lane.ron {flags}"));
        assert!(
            outcome.status == Some(2) && outcome.stderr.contains(cause),
            "{flags}: {}",
            outcome.stderr
        );
    }
    let outcome = shell.run("sweep lane.ron --vary health=8,13 --seeds 2");
    assert!(
        outcome.stderr.contains("Every seed gives this maze the same run")
            && outcome.stdout.contains("health 13"),
        "{}",
        outcome.stdout
    );
}

const SIEGE: &str = include_str!("../../../tests/fixtures/siege-v3.ron");

#[test]
fn run_says_which_barricade_falls_and_ending_on_time_is_no_failure() {
    let shell = Shell::new();
    shell.write("siege.ron", SIEGE);
    assert_eq!(
        shell.json("run siege.ron")["barricades"],
        json!([{"x": 6, "y": 1, "fell_at": 33, "health": 21.0, "damage": 21.0}, {"x": 6, "y": 3, "fell_at": null, "health": null, "damage": 0.0}])
    );
    let said = shell.run("run siege.ron").stdout;
    assert!(
        said.contains("The barricade at (6, 1) falls first") && !said.contains("not cleared"),
        "{said}"
    );
}

#[test]
fn a_sweep_takes_a_range_and_goes_on_a_page_with_its_waves() {
    let shell = Shell::new();
    let rows = ["#".repeat(42), format!("#S{}E", ".".repeat(39)), "#".repeat(42)];
    shell.write("td.ron", &format!("(version: 2, rows: {rows:?}, groups: [(health: 8)], towers: [(at: (20, 2), range: 10, interval_ms: 500)])"));
    let run = shell.json("run td.ron");
    assert_eq!(run["waves"][0]["leaked"], run["leaked"]);
    assert_eq!(run["waves"][0]["spawned"], 20);

    let sweep = shell.json("sweep td.ron --vary health=1..3 --html sweep.html");
    assert_eq!(sweep["runs"].as_array().unwrap().len(), 3);
    let page = shell.read("sweep.html");
    assert!(page.contains("Wave 1 leaks") && page.contains("<table"), "{page}");
}

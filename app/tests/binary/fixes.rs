use serde_json::json;

use crate::shell::{Shell, assert_fields};

#[test]
fn run_gives_exactly_what_the_best_suggestion_promises() {
    let shell = Shell::new();
    let found = shell.json("suggest two-doors.txt");
    let best = &found["fixes"][0];
    let flags: Vec<_> = best["edits"]
        .as_array()
        .unwrap()
        .iter()
        .map(|edit| format!("--edit {}", edit.as_str().unwrap()))
        .collect();
    assert_eq!(flags.len(), 2);
    assert_eq!(
        shell.json(&format!("run two-doors.txt {}", flags.join(" ")))["cleared_at"],
        best["cleared_at"]
    );
    assert!(best["ticks_saved"].as_u64().unwrap() * 3 >= found["cleared_at"].as_u64().unwrap());
    assert!(shell.run("suggest queue.txt").stdout.contains("Nothing helps"));
}

#[test]
fn compare_finds_the_first_tick_that_differs() {
    let shell = Shell::new();
    shell.write("a.txt", "b.....E");
    let same = shell.json("compare a.txt a.txt --threads 1");
    assert_fields(
        &same,
        json!({"first_divergence": null, "headline": "Clears in 1.5 s, as before"}),
    );
    let held = shell.json("compare a.txt a.txt --b-edit 2:wall:4,0 --b-edit 5:floor:4,0");
    assert_fields(&held, json!({"first_divergence": 3, "headline": "Clears in 2.25 s, was 1.5 s"}));
    assert_eq!(held["a"]["hash"], shell.json("run a.txt")["hash"]);
}

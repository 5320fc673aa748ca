use std::fs;

use quick_xml::events::Event;
use serde_json::{Value, json};

use crate::shell::{Shell, assert_fields};

fn check(shell: &Shell, arguments: &str) -> (i32, Value) {
    let outcome = shell.run(&format!("check {arguments} --json"));
    (outcome.status.unwrap(), serde_json::from_str(&outcome.stdout).unwrap())
}

fn faults(result: &Value) -> Vec<&str> {
    result["mazes"][0]["faults"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fault| fault["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn a_queue_passes_unless_it_is_over_a_budget() {
    let shell = Shell::new();
    let (status, plain) = check(&shell, "two-doors.txt");
    let [wait, lost] =
        ["longest_wait", "ticks_lost"].map(|field| plain["mazes"][0][field].as_u64().unwrap());
    assert_eq!((status, &plain["mazes"][0]["jams"][0]["cause"]["kind"]), (0, &json!("door")));
    for (flags, expected) in [
        (format!("--max-wait {wait} --max-ticks-lost {lost}"), vec![]),
        (format!("--max-wait {}", wait - 1), vec!["max_wait"]),
        (format!("--max-ticks-lost {}", lost - 1), vec!["max_ticks_lost"]),
        ("--ticks 100".into(), vec!["not_cleared"]),
    ] {
        let (status, result) = check(&shell, &format!("two-doors.txt {flags}"));
        assert_eq!((status, faults(&result)), (expected.len() as i32, expected), "{flags}");
    }
}

#[test]
fn a_folder_gets_a_verdict_a_maze_and_one_bad_file_hides_none() {
    let shell = Shell::new();
    fs::create_dir_all(shell.path("levels/deep")).unwrap();
    shell.write("levels/a.txt", "b..E");
    shell.write("levels/deep/b.txt", &shell.read("head-on.txt"));
    shell.write("levels/notes.md", "no maze");
    let (status, result) = check(&shell, "levels --ticks 100");
    assert_fields(&result, json!({"passed": 1, "failed": 1, "errors": 0}));
    assert_fields(&result["mazes"][1], json!({"maze": "levels/deep/b.txt", "verdict": "fail"}));
    assert_eq!(status, 1);

    shell.write("levels/c.txt", "b.?E");
    let (status, result) = check(&shell, "levels --ticks 100");
    assert_fields(&result, json!({"passed": 1, "failed": 1, "errors": 1}));
    assert_eq!(status, 2);
}

#[test]
fn a_baseline_catches_a_level_that_got_worse() {
    let shell = Shell::new();
    check(
        &shell,
        "two-doors.txt --edit 0:floor:16,7 --edit 0:floor:29,7 --save-baseline wide.json",
    );
    check(&shell, "two-doors.txt --save-baseline narrow.json");
    assert_eq!(check(&shell, "./two-doors.txt --baseline narrow.json").0, 0);
    assert_eq!(faults(&check(&shell, "two-doors.txt --baseline wide.json").1), ["regression"; 3]);
    assert_eq!(check(&shell, "two-doors.txt --baseline wide.json --tolerance 200").0, 0);
    assert!(
        shell.run("check two-doors.txt --baseline queue.txt").stderr.contains("is no baseline")
    );
}

#[test]
fn each_failure_gets_a_report_that_replays() {
    let shell = Shell::new();
    let (_, result) = check(&shell, "head-on.txt exit-row.txt --ticks 100 --reports out");
    assert_eq!(result["mazes"][1]["report"], Value::Null);
    let replay = shell.json(&format!("run {}", result["mazes"][0]["report"].as_str().unwrap()));
    assert_fields(&replay, json!({"matches_report": true, "remaining": 4}));
}

#[test]
fn triage_sorts_a_world_by_jam_score_and_names_a_route_s_worst_map() {
    let shell = Shell::new();
    shell.json("world new --maps 12 --seed 5 -o w.ron");
    let table = shell.json("world table w.ron --sort jam-score --descending");
    let maps = table["maps"].as_array().unwrap();
    let scores: Vec<_> = maps.iter().map(|map| map["jam_score"].as_u64().unwrap()).collect();
    assert!(scores.is_sorted_by(|a, b| a >= b) && scores[0] > scores[11], "{scores:?}");
    let [worst, best] = [0, 11].map(|index| maps[index]["id"].as_str().unwrap());
    let route = shell.json(&format!("world route w.ron --from {best} --to {worst} --triage"));
    assert_fields(&route, json!({"worst_map": worst, "worst_jam_score": scores[0]}));
}

#[test]
fn a_maze_with_nobody_in_it_fails_and_one_that_is_stuck_for_good_is_not_run_on() {
    let shell = Shell::new();
    shell.write("empty.txt", "z...E");
    let (status, result) = check(&shell, "empty.txt");
    assert_eq!((status, faults(&result)), (1, vec!["no_agents"]));
    for flags in ["", "--planner literal", "--model horde", "--model navmesh"] {
        let (_, result) = check(&shell, &format!("queue.txt --ticks 4000000000 {flags}"));
        assert_eq!(faults(&result)[..2], ["not_cleared", "jam"]);
        assert!(result["mazes"][0]["ticks"].as_u64().unwrap() < 2000, "{result}");
    }
}

#[test]
fn junit_has_a_case_a_maze_with_its_picture_and_names_stay_text() {
    let shell = Shell::new();
    shell.write("a<&\u{1b}\".txt", &shell.read("head-on.txt"));
    shell.write("bad.txt", "b?E");
    check(&shell, "a<&\u{1b}\".txt exit-row.txt bad.txt --junit out.xml --reports out");
    let xml = shell.read("out.xml");
    let (mut reader, mut tags) = (quick_xml::Reader::from_str(&xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                tags.push(String::from_utf8_lossy(tag.name().0).into_owned())
            }
            Event::Eof => break,
            _ => {}
        }
    }
    let cases = ["testcase", "failure", "system-out", "testcase", "testcase", "error"];
    assert_eq!(tags[2..], cases);
    assert!(
        xml.contains(r#"tests="3" failures="1" errors="1""#) && xml.contains("Deadlock at (6, 1)")
    );
    assert!(
        xml.contains("a&lt;&amp;") && !xml.contains('\u{1b}') && xml.contains("[[ATTACHMENT|out/a")
    );
    assert_eq!(shell.run("check queue.txt --junit queue.txt").status, Some(2));
}

#[test]
fn shot_and_explain_stop_where_the_level_clears() {
    let shell = Shell::new();
    assert_fields(
        &shell.json("shot exit-row.txt --tick 4000000000 -o a.png --size 320x240"),
        json!({"tick": 7}),
    );
    let refusal = shell.run("explain exit-row.txt --tick 4000000000 --agent 0");
    assert!(
        refusal.status == Some(2) && refusal.stderr.contains("over at tick 7"),
        "{}",
        refusal.stderr
    );
}

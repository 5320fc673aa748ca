//! Folders of small inputs, each with its command lines and their right answers in `expected.json`.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::shell::{Shell, outcome};

pub fn fixtures(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../tests/fixtures", name].iter().collect()
}

/// By a dotted key, in which `#` is a list's length.
fn value_at(whole: &Value, key: &str) -> Value {
    key.split('.').fold(whole.clone(), |value, part| match (part, part.parse::<usize>()) {
        ("#", _) => value.as_array().map(Vec::len).into(),
        (_, Ok(index)) => value[index].clone(),
        _ => value[part].clone(),
    })
}

/// A list allows any of its values.
fn allows(expected: &Value, actual: &Value) -> bool {
    expected == actual || expected.as_array().is_some_and(|values| values.contains(actual))
}

fn is_answered_by(wanted: &Value, jam: &Value) -> bool {
    let is_near = |key: &str, found: &Value| {
        let gap = |(axis, at): (usize, &Value)| {
            at.as_f64().unwrap() - found[axis].as_f64().unwrap_or(f64::NAN)
        };
        let distance = |place: &Vec<Value>| place.iter().enumerate().map(gap).fold(0.0, f64::hypot);
        wanted[key]
            .as_array()
            .is_none_or(|place| distance(place) <= wanted["within"].as_f64().unwrap())
    };
    allows(&wanted["kind"], &jam["kind"])
        && wanted.get("cause").is_none_or(|cause| allows(cause, &jam["cause"]["kind"]))
        && is_near("near", &vec![jam["x"].clone(), jam["y"].clone()].into())
        && is_near("position", &jam["position"])
}

fn has_right_jams(case: &Value, jams: &[Value]) -> bool {
    let is_first = |wanted: &Value| match jams.first() {
        Some(jam) => !wanted.is_null() && is_answered_by(wanted, jam),
        None => wanted.is_null(),
    };
    let mut some = case["some_jams"].as_array().into_iter().flatten();
    case.get("first_jam").is_none_or(is_first)
        && some.all(|wanted| jams.iter().any(|jam| is_answered_by(wanted, jam)))
        && case
            .get("only_kinds")
            .is_none_or(|kinds| jams.iter().all(|jam| allows(kinds, &jam["kind"])))
}

fn fault_in(case: &Value, folder: &str, shell: &Shell) -> Option<String> {
    let words = |key: &str| case[key].as_array().into_iter().flatten().flat_map(Value::as_str);
    let found =
        outcome(shell.command("").args(words("args")).arg("--json").current_dir(fixtures(folder)));
    if found.status == Some(2) && words("or_refusal_with").any(|word| found.stderr.contains(word)) {
        return None;
    } else if !allows(case.get("status").unwrap_or(&0.into()), &found.status.into()) {
        return Some(format!("status {:?}: {}", found.status, found.stderr));
    }
    let result: Value = serde_json::from_str(&found.stdout).unwrap_or_default();
    let jams = result["jams"].as_array().map_or(&[][..], Vec::as_slice);
    let is_said = |words: &str| jams.first().is_some_and(|jam| jam.to_string().contains(words));
    if !has_right_jams(case, jams) || !case["says"].as_str().is_none_or(is_said) {
        return Some(format!(
            "it finds {:?}",
            Vec::from_iter(jams.iter().map(|jam| &jam["sentence"]))
        ));
    }
    case["json"].as_object().into_iter().flatten().find_map(|(key, expected)| {
        let actual = value_at(&result, key);
        let is_near = actual.as_f64().zip(expected.as_f64()).is_some_and(|(actual, wanted)| {
            expected.is_f64() && (actual / wanted - 1.0).abs() <= 0.01
        });
        (actual != *expected && !is_near).then(|| format!("`{key}` is {actual}, not {expected}"))
    })
}

#[track_caller]
fn assert_answers(folder: &str) {
    let text = fs::read_to_string(fixtures(folder).join("expected.json")).unwrap();
    let (cases, shell) = (serde_json::from_str::<Vec<Value>>(&text).unwrap(), Shell::new());
    let fault =
        |case: &Value| Some(format!("{}: {}", case["why"], fault_in(case, folder, &shell)?));
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(!cases.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn files_as_other_tools_write_them() {
    assert_answers("imports");
}

#[test]
fn inputs_that_once_gave_a_wrong_result() {
    assert_answers("faults");
}

#[test]
fn faults_that_people_have_reported_and_healthy_runs_like_them() {
    assert_answers("trips");
    assert_answers("symptoms");
}

#[test]
fn games_with_height() {
    assert_answers("storeys");
}

#[test]
fn games_as_the_godot_client_records_them() {
    assert_answers("games");
    assert_answers("small_games");
}

#[test]
fn a_flag_says_which_states_rest_and_a_check_heeds_mutes() {
    let (shell, folder) = (Shell::new(), fixtures("trips"));
    let run = |flags: &str| {
        let line =
            format!("run partial-path.txt --recording partial-path.csv --scale 0.03125 {flags}");
        outcome(shell.command(&line).current_dir(&folder))
    };
    assert!(run("--fps 30").stdout.contains("stops short at (592, 272)"));
    assert!(!run("--fps 30 --resting IDLE").stdout.contains("stops short"));
    assert!(run("--resting asleep").stderr.contains("no state called `asleep`; it has idle, move"));

    let maze =
        |more: &str| format!("(version: 3, rows: [\"b.b.b.c{}EF\"], {more})", ".".repeat(30));
    let slow = "groups: [(speed: 4), (speed: 1)]";
    let statuses = ["", r#"muted: [(kind: "slow_leader")]"#].map(|muted| {
        fs::write(shell.path("lane.ron"), maze(&format!("{slow}, {muted}"))).unwrap();
        shell.run("check lane.ron").status
    });
    assert_eq!(statuses, [Some(1), Some(0)]);
}

//! Small files as other tools write them, each with its right answer in `expected.json`.

use std::{fs, path::Path};

use serde_json::Value;

use crate::shell::{Shell, outcome};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/imports");

/// By a dotted key, in which `#` is a list's length.
fn value_at(whole: &Value, key: &str) -> Value {
    key.split('.').fold(whole.clone(), |value, part| match (part, part.parse::<usize>()) {
        ("#", _) => value.as_array().map(Vec::len).into(),
        (_, Ok(index)) => value[index].clone(),
        _ => value[part].clone(),
    })
}

fn fault_in(case: &Value, shell: &Shell) -> Option<String> {
    let words = |key: &str| case[key].as_array().into_iter().flatten().flat_map(Value::as_str);
    let found = outcome(shell.command("").args(words("args")).arg("--json").current_dir(FOLDER));
    if found.status == Some(2) && words("or_refusal_with").any(|word| found.stderr.contains(word)) {
        return None;
    } else if found.status.map(i64::from) != case["status"].as_i64() {
        return Some(format!("status {:?}: {}", found.status, found.stderr));
    }
    case["json"].as_object()?.iter().find_map(|(key, expected)| {
        let actual = value_at(&serde_json::from_str(&found.stdout).unwrap(), key);
        let is_near = actual.as_f64().zip(expected.as_f64()).is_some_and(|(actual, wanted)| {
            expected.is_f64() && (actual / wanted - 1.0).abs() <= 0.01
        });
        (actual != *expected && !is_near).then(|| format!("`{key}` is {actual}, not {expected}"))
    })
}

#[test]
fn each_case_gives_its_answer() {
    let text = fs::read_to_string(Path::new(FOLDER).join("expected.json")).unwrap();
    let (cases, shell) = (serde_json::from_str::<Vec<Value>>(&text).unwrap(), Shell::new());
    let fault = |case: &Value| Some(format!("{}: {}", case["why"], fault_in(case, &shell)?));
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(!cases.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_doubt_is_told_by_commands_that_print_no_summary() {
    let shell = Shell::new();
    for (arguments, warning) in [
        ("run cut-off.csv", "Line 28 is cut off, and is left out."),
        (
            "path named-value.ldtk --from 1.5,1.5 --to 2.5,1.5",
            "The walls are only a guess, `value:IntGrid/rock`",
        ),
    ] {
        let found = outcome(shell.command(arguments).current_dir(FOLDER));
        assert!(found.stderr.contains(warning), "{}", found.stderr);
    }
}

#[test]
fn a_recording_in_a_levels_pixels_is_scaled_to_it_unless_flags_place_it() {
    let shell = Shell::new();
    fs::copy(Path::new(FOLDER).join("tile-shapes.tmx"), shell.path("yard.tmx")).unwrap();
    shell.write("run.csv", "tick,id,x,y\n0,1,24,56\n1,1,40,56\n2,1,136,56\n");
    let scale = |flags| {
        shell.json(&format!("info yard.tmx --recording run.csv {flags}"))["recording"]["scale"]
            .clone()
    };
    assert_eq!(["", "--flip-y", "--scale 0.05"].map(scale), [0.0625, 0.0625, 0.05]);
}

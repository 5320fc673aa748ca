//! Folders of small inputs, each with its command lines and their right answers in `expected.json`.

use std::{fs, path::PathBuf};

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

fn fault_in(case: &Value, folder: &str, shell: &Shell) -> Option<String> {
    let words = |key: &str| case[key].as_array().into_iter().flatten().flat_map(Value::as_str);
    let found =
        outcome(shell.command("").args(words("args")).arg("--json").current_dir(fixtures(folder)));
    if found.status == Some(2) && words("or_refusal_with").any(|word| found.stderr.contains(word)) {
        return None;
    } else if !allows(case.get("status").unwrap_or(&0.into()), &found.status.into()) {
        return Some(format!("status {:?}: {}", found.status, found.stderr));
    }
    let result = serde_json::from_str(&found.stdout).unwrap_or_default();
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

use serde_json::{Value, json};

use crate::shell::{Shell, assert_fields};

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("bridge.obj", include_str!("../../../docs/examples/bridge.obj"));
    shell
}

/// The JSON of a command whose answer is no.
fn refusal(arguments: &str) -> Value {
    let outcome = shell().run(&format!("{arguments} --json"));
    assert_eq!(outcome.status, Some(1), "{}", outcome.stderr);
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[test]
fn info_gives_the_mesh_and_a_level_picks_a_storey_also_once_it_is_saved() {
    let shell = shell();
    let info = shell.json("info bridge.obj");
    assert_fields(&info["mesh"], json!({"faces": 7, "islands": 2, "storeys": 2, "storey": 0}));
    assert_fields(&info["mesh"]["problems"][0], json!({"kind": "seam", "y": 6.5, "faces": [1, 7]}));
    shell.run("convert bridge.obj bridge.ron");
    for file in ["bridge.obj", "bridge.ron"] {
        assert_eq!(shell.json(&format!("info {file} --level 1"))["mesh"]["storey"], 1);
        assert!(shell.run(&format!("info {file} --level 2")).stderr.contains("has no storey 2"));
    }
}

#[test]
fn path_speaks_the_units_of_the_mesh_whatever_the_cells() {
    for flags in ["", "--cell-size 0.25"] {
        let path =
            shell().json(&format!("path bridge.obj --from 6,2 --to 6,4 --to-level 1 {flags}"));
        let waypoints = json!([[6.0, 2.0], [12.0, 0.0], [12.0, -6.0], [8.0, -6.0], [6.0, 4.0]]);
        assert_fields(&path, json!({"waypoints": waypoints, "storeys": [0, 1]}));
        let blocked =
            refusal(&format!("path bridge.obj --from 6,2 --to 14,6.5 --radius 1 {flags}"));
        assert_fields(&blocked["break"], json!({"kind": "seam"}));
    }
}

#[test]
fn check_fails_a_mesh_for_each_problem_that_is_not_allowed() {
    let kinds = |flags: &str| {
        let result = refusal(&format!("check bridge.obj {flags}"));
        Vec::from_iter(
            result["mazes"][0]["faults"]
                .as_array()
                .unwrap()
                .iter()
                .map(|fault| fault["kind"].clone()),
        )
    };
    assert_eq!(kinds(""), ["seam", "island", "no_agents"]);
    assert_eq!(kinds("--lint-only"), ["seam", "island"]);
    assert_eq!(kinds("--lint-only --allow island,seam --radius 1.6"), ["narrow_gap"]);
    let allowed = shell().json("check bridge.obj --lint-only --allow island --allow seam");
    assert_eq!(allowed["passed"], 1);
}

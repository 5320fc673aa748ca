//! Takes of one game: compared, checked and laid together.

use serde_json::{Value, json};

use crate::shell::{Shell, assert_fields};

/// Three walkers cross a yard of pixels, each in its own lane. Those that are listed halt half way. A walker
/// far to the left moves the take on its cells.
fn take(shell: &Shell, file: &str, halting: &[u32], has_bystander: bool) {
    let mut text = String::from("tick,id,x,y,radius,goal_x,goal_y\n# fps: 20\n#@cell,16\n");
    for tick in 0..400 {
        for lane in 0..3 {
            let (x, y) =
                ((3 * tick).min(if halting.contains(&lane) { 300 } else { 600 }), 200 * lane);
            text += &format!("{tick},Walker{lane},{x},{y},7,600,{y}\n");
        }
        if has_bystander {
            text += &format!("{tick},Bystander,-500,{},7,,\n", 2 * tick - 300);
        }
    }
    std::fs::create_dir_all(shell.path(file).parent().unwrap()).unwrap();
    shell.write(file, &text);
}

fn lanes(jams: &Value) -> Vec<f64> {
    jams.as_array()
        .unwrap()
        .iter()
        .map(|jam| (jam["position"][1].as_f64().unwrap() / 200.0).round())
        .collect()
}

#[test]
fn compare_leads_with_what_is_gone_new_and_kept_though_the_takes_lie_on_other_cells() {
    let shell = Shell::new();
    take(&shell, "before.csv", &[0, 1], false);
    take(&shell, "after.csv", &[1, 2], true);
    let compared = shell.json("compare before.csv after.csv");
    assert_eq!(
        ["gone", "kept", "new"].map(|fate| lanes(&compared["findings"][fate])),
        [[0.0], [1.0], [2.0]]
    );
    assert!(
        compared["headline"]
            .as_str()
            .unwrap()
            .starts_with("1 stuck agent gone, 1 stuck agent new, 1 stuck agent kept"),
        "{compared}"
    );
}

#[test]
fn check_judges_a_folder_of_recordings_by_their_findings() {
    let shell = Shell::new();
    take(&shell, "runs/good.csv", &[], true);
    take(&shell, "runs/bad.csv", &[1], false);
    let checked = shell.run("check runs --json --junit out.xml");
    assert_eq!(checked.status, Some(1), "{}", checked.stderr);
    let verdicts: Value = serde_json::from_str(&checked.stdout).unwrap();
    assert_fields(&verdicts, json!({"passed": 1, "failed": 1}));
    assert_fields(
        &verdicts["mazes"][0],
        json!({"maze": "runs/bad.csv", "faults": [{"kind": "jam", "message": "it has 1 stuck agent"}]}),
    );
    assert!(shell.read("out.xml").contains("Walker1"));
    assert_eq!(shell.run("check runs --allow Stuck,sliver").status, Some(0));
    let refused = shell.run("check runs --allow stuk");
    assert!(refused.status == Some(2) && refused.stderr.contains("stuck"), "{}", refused.stderr);
}

#[test]
fn a_baseline_catches_a_recording_that_has_got_worse_in_a_kind_that_is_allowed() {
    let shell = Shell::new();
    take(&shell, "run.csv", &[1], false);
    shell.json("check run.csv --allow stuck --save-baseline base.json");
    shell.json("check run.csv --allow stuck --baseline base.json");
    take(&shell, "run.csv", &[0, 1], false);
    let worse = shell.run("check run.csv --allow stuck --baseline base.json");
    assert!(worse.status == Some(1) && worse.stdout.contains("baseline"), "{}", worse.stdout);
}

#[test]
fn overlay_says_in_how_many_takes_each_finding_occurs() {
    let shell = Shell::new();
    take(&shell, "a.csv", &[2], false);
    take(&shell, "b.csv", &[0, 2], true);
    take(&shell, "c.csv", &[], false);
    let laid = shell.json("overlay a.csv b.csv c.csv -o all.png");
    let each = |field: &str| {
        Value::from_iter(
            laid["findings"].as_array().unwrap().iter().map(|finding| finding[field].clone()),
        )
    };
    assert_eq!(
        (&laid["takes"], each("takes"), lanes(&each("worst"))),
        (&json!(3), json!([2, 1]), vec![2.0, 0.0])
    );
    assert!(shell.path("all.png").exists());
    assert!(shell.run("overlay a.csv queue.txt").stderr.contains("is not a recording"));
}

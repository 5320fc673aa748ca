//! Agents that fail in the ways that are usual in 3D games, on a mesh that their game sends.

use serde_json::Value;

use crate::shell::Shell;

/// A hall of 20 by 6 metres. Its mesh floats half a metre above it, and keeps as far from its walls.
const HALL: &str = "#@face,0,0.5,0,0,0.5,6,20,0.5,6,20,0.5,0\n";

/// The findings on one agent, given its position and its goal at each second.
fn findings(faces: &str, at: impl Fn(f64) -> [[f64; 3]; 2]) -> Vec<Value> {
    let mut text =
        format!("tick,id,x,y,z,radius,goal_x,goal_y,goal_z,state\n# fps: 20\n#@navmesh\n{faces}");
    for tick in 0..400 {
        let [[x, y, z], [goal_x, goal_y, goal_z]] = at(f64::from(tick) / 20.0);
        text += &format!("{tick},1,{x},{y},{z},0.4,{goal_x},{goal_y},{goal_z},chase\n");
    }
    let shell = Shell::new();
    shell.write("run.csv", &text);
    shell.json("run run.csv")["jams"].as_array().unwrap().clone()
}

#[test]
fn one_that_has_left_the_mesh_and_presses_on_the_real_wall_is_not_on_open_floor() {
    let round_the_wall = format!(
        "{HALL}#@face,20,0.5,6,0,0.5,6,0,0.5,7,20,0.5,7\n#@face,0,0.5,0,20,0.5,0,20,0.5,-4,0,0.5,-4\n"
    );
    let jams = findings(&round_the_wall, |seconds| {
        [[(10.0 + 3.0 * seconds).min(20.1), 0.0, 3.0], [2.0, 0.0, -3.0]]
    });
    assert_eq!(jams[0]["cause"]["kind"], "wall", "{jams:?}");
}

#[test]
fn a_chaser_that_never_moves_is_not_on_the_wrong_floor_when_its_prey_passes_above() {
    let deck = "#@face,20,0.5,0,20,0.5,6,26,2,6,26,2,0\n#@face,26,2,6,26,2,12,30,2,12,30,2,0,26,2,0\n#@face,26,2,12,26,2,6,20,3.5,6,20,3.5,12\n#@face,20,3.5,12,20,3.5,6,20,3.5,0.5,1,3.5,0.5,1,3.5,12\n";
    let prey = |seconds: f64| [(19.0 - 3.2 * (seconds / 0.3).floor() * 0.3).max(3.0), 3.0, 3.0];
    let jams = findings(&format!("{HALL}{deck}"), |seconds| [[3.0, 0.0, 3.0], prey(seconds)]);
    assert_eq!(Vec::from_iter(jams.iter().map(|jam| &jam["cause"]["kind"])), ["never_started"]);
}

#[test]
fn one_that_is_stopped_where_the_mesh_climbs_is_told_to_lack_a_ramp() {
    let stair = "#@face,20,0.5,0,20,0.5,6,27,3.5,6,27,3.5,0\n";
    let jams = findings(&format!("{HALL}{stair}"), |seconds| {
        [[(10.0 + 3.0 * seconds).min(19.8), 0.0, 3.0], [26.5, 3.0, 3.0]]
    });
    assert!(jams[0]["sentence"].as_str().unwrap().contains("cannot climb"), "{jams:?}");
}

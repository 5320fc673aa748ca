//! Files of format version 2, which every later Jamscope must open as they stand. Never make them again.

use jamscope_engine::{
    formats::{self, Format},
    maze::Steering,
    sim::Simulation,
};

use crate::{support::*, version_1::fixture};

#[test]
fn a_maze_that_names_shortest_steering_runs_as_it_did_in_version_1() {
    let maze = formats::load(&fixture("maze-v2.ron")).unwrap();
    assert_eq!((maze.name(), maze.settings().steering), ("Gatehouse", Steering::Shortest));
    let rows = ["##########", "#bb..#...#", "#bb......E", "##########"];
    let old = Format::Ron.parse(&format!("(version: 1, rows: {rows:?}, model: Horde)")).unwrap();
    assert_eq!(run_to(maze, 30).hash(), run_to(old, 30).hash());
}

#[test]
fn spread_steering_is_its_default_and_that_of_other_formats() {
    let ron = Format::Ron.parse(r#"(version: 2, rows: ["b.E"])"#).unwrap();
    for maze in [ron, text(&["b.E"])] {
        assert_eq!(maze.settings().steering, Steering::Spread);
    }
}

#[test]
fn its_fields_are_refused_in_version_1_and_a_bad_steering_is_named() {
    let error = Format::Ron.parse(r#"(version: 1, rows: ["E"], steering: Spread)"#).unwrap_err();
    assert_eq!(error.cause, "`steering` needs `version: 2`");
    let error = text(&["E"]).set("steering", "wide").unwrap_err().to_string();
    assert_eq!(error, "`steering` must be spread or shortest, not `wide`");
}

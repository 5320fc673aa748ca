//! Files of format version 2, which every later Jamscope must open as they stand. Never make them again.

use jamscope_engine::diagnosis::{Breakpoint, JamKind};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::Steering;
use jamscope_engine::sim::{AgentId, Simulation};
use jamscope_formats as formats;
use jamscope_formats::{Format, Loss};

use crate::support::*;
use crate::version_1::fixture;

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
fn a_bad_steering_is_named() {
    let error = text(&["E"]).set("steering", "wide").unwrap_err().to_string();
    assert_eq!(error, "`steering` must be spread or shortest, not `wide`");
}

#[test]
fn breakpoints_and_a_pinned_maze_are_read_and_written_again() {
    let maze = formats::load(&fixture("debugging-v2.ron")).unwrap();
    let breakpoints = [
        Breakpoint::Waited(None, 20),
        Breakpoint::Enters(Some(AgentId(2)), Cell::new(3, 1)),
        Breakpoint::JamStarts(None),
        Breakpoint::JamStarts(Some(JamKind::WallBreach)),
    ];
    assert_eq!(maze.annotations().breakpoints(), breakpoints);
    assert_eq!(
        **maze.annotations().pinned().unwrap(),
        with(text(&["bb.#.E", "bb...E"]), &["model=horde"])
    );
    assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), maze);
    assert_eq!(Format::Text.losses(&maze), [Loss::Breakpoints, Loss::Pinned]);
}

#[test]
fn a_fault_in_a_breakpoint_or_a_pinned_maze_is_named() {
    for (fields, cause) in [
        (r#"breakpoints: [JamStarts(kind: "pile")]"#, "no kind of jam called `pile`"),
        (r#"pinned: (version: 2, rows: ["?"])"#, "not a maze character"),
        (
            r#"pinned: (version: 2, rows: ["E"], pinned: (version: 2, rows: ["E"]))"#,
            "cannot pin another",
        ),
    ] {
        let error =
            Format::Ron.parse(&format!(r#"(version: 2, rows: ["E"], {fields})"#)).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_maze_that_has_replan_ms_opens_as_one_without() {
    let parse = |more| {
        jamscope_formats::Format::Ron.parse(&format!(r#"(version: 2, rows: ["b.E"], {more})"#))
    };
    assert_eq!(parse("replan_ms: 500").unwrap(), parse("").unwrap());
}

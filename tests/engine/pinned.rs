//! Results that must never change: the same file gives the same hash on every platform and build.

use jamscope_assets::SAMPLES;
use jamscope_engine::{
    generate::scatter,
    maze::{GroupId, Maze},
    sim::Simulation,
};

use crate::support::*;

fn hash_at(maze: Maze, tick: u32) -> String {
    run_to(maze, tick).hash().to_string()
}

#[test]
fn every_sample_has_its_pinned_hashes() {
    let grid = |level| with(sample(level), &["model=grid"]);
    let line = |&level: &jamscope_assets::Sample| {
        let hashes =
            [5, 40].map(|tick| [grid(level), literal(grid(level))].map(|maze| hash_at(maze, tick)));
        format!("{} {}\n", hashes.as_flattened().join(" "), level.file)
    };
    let measured: String = SAMPLES.iter().map(line).collect();
    assert!(
        measured.lines().eq(include_str!("../fixtures/grid-hashes.txt").lines().skip(1)),
        "{measured}"
    );
}

#[test]
fn every_sample_has_its_pinned_hashes_as_a_horde() {
    assert_pinned(horde, include_str!("../fixtures/horde-hashes.txt"));
}

#[test]
fn every_sample_has_its_pinned_hashes_on_the_navmesh() {
    assert_pinned(navmesh, include_str!("../fixtures/navmesh-hashes.txt"));
}

#[track_caller]
fn assert_pinned(model: fn(Maze) -> Maze, pinned: &str) {
    let line = |&level: &jamscope_assets::Sample| {
        format!(
            "{} {}\n",
            [20, 200].map(|tick| hash_at(model(sample(level)), tick)).join(" "),
            level.file
        )
    };
    let measured: String = SAMPLES.iter().map(line).collect();
    assert!(measured.lines().eq(pinned.lines().skip(1)), "\n{measured}");
}

#[test]
fn a_seed_always_scatters_to_the_same_cells() {
    let mut maze = with(text(&["..........", ".........E"]), &["seed=7"]);
    scatter(&mut maze, GroupId::FIRST, 4).unwrap();
    assert_eq!(cells(&run_to(maze, 0)), [(0, 0), (7, 0), (9, 0), (5, 1)]);
}

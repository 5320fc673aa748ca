//! Results that must never change: the same file gives the same hash on every platform and build.

use std::fs;
use std::path::Path;

use jamscope_assets::SAMPLES;
use jamscope_engine::generate::scatter;
use jamscope_engine::maze::{GroupId, Maze};
use jamscope_engine::sim::Simulation;
use jamscope_formats::Format;

use crate::support::*;

fn hash_at(maze: Maze, tick: u32) -> String {
    run_to(maze, tick).hash().to_string()
}

/// A sample as the first release had it, and saved again since. Text mazes name no steering.
fn first_release(file: &str) -> Maze {
    let copy = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/samples-v1").join(file);
    let maze = match fs::read_to_string(copy) {
        Ok(source) => Format::Ron.parse(&source).unwrap(),
        Err(_) => shortest(sample(*SAMPLES.iter().find(|sample| sample.file == file).unwrap())),
    };
    Format::Ron.parse(&Format::Ron.write(&maze)).unwrap()
}

/// Each line after the first has some hashes, and then the file that they are of.
#[track_caller]
fn assert_pinned(pinned: &str, hashes: impl Fn(Maze) -> Vec<String>) {
    let files = pinned.lines().skip(1).map(|line| line.rsplit(' ').next().unwrap());
    let measured: String =
        files.map(|file| format!("{} {file}\n", hashes(first_release(file)).join(" "))).collect();
    assert_eq!(measured.lines().count(), 13);
    assert!(measured.lines().eq(pinned.lines().skip(1)), "\n{measured}");
}

fn early_and_late(maze: Maze) -> Vec<String> {
    [20, 200].map(|tick| hash_at(maze.clone(), tick)).into()
}

#[test]
fn every_sample_has_its_pinned_hashes() {
    assert_pinned(include_str!("../fixtures/grid-hashes.txt"), |maze| {
        let grid = with(maze, &["model=grid"]);
        let both = |tick| [grid.clone(), literal(grid.clone())].map(|maze| hash_at(maze, tick));
        [5, 40].map(both).concat()
    });
}

#[test]
fn every_sample_has_its_pinned_hashes_as_a_horde() {
    assert_pinned(include_str!("../fixtures/horde-hashes.txt"), |maze| early_and_late(horde(maze)));
}

#[test]
fn every_sample_has_its_pinned_hashes_on_the_navmesh() {
    let pinned = include_str!("../fixtures/navmesh-hashes.txt");
    assert_pinned(pinned, |maze| early_and_late(navmesh(maze)));
}

#[test]
fn a_seed_always_scatters_to_the_same_cells() {
    let mut maze = with(text(&["..........", ".........E"]), &["seed=7"]);
    scatter(&mut maze, GroupId::FIRST, 4).unwrap();
    assert_eq!(cells(&run_to(maze, 0)), [(0, 0), (7, 0), (9, 0), (5, 1)]);
}

#[test]
fn spread_steering_has_its_pinned_hashes() {
    assert_pinned(include_str!("../fixtures/spread-hashes.txt"), |maze| {
        let maze = with(maze, &["steering=spread"]);
        [horde(maze.clone()), navmesh(maze)].map(|maze| hash_at(maze, 200)).into()
    });
}

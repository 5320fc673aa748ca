//! Seeded damage to a file of each format: it opens or is refused, and never panics or hangs.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use jamscope_engine::models::navmesh::Mesh;
use jamscope_formats as formats;
use jamscope_formats::Content;
use png::ColorType;

use super::samples::*;
use super::{Folder, scenes};
use crate::support::{survey, text};

const ROUNDS: u64 = 600;
const PIECES: [&str; 16] = [
    "0",
    "-1",
    "999",
    "4294967296",
    "1e308",
    "-1e308",
    "1e-320",
    "NaN",
    "\"",
    ",",
    "\n",
    "\t",
    "é",
    "null",
    "#",
    "<group>",
];

/// SplitMix64, so that a failure names a seed that repeats it anywhere.
fn below(state: &mut u64, limit: usize) -> usize {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((mixed ^ mixed >> 31) % limit as u64) as usize
}

fn mutated(mut bytes: Vec<u8>, mut seed: u64) -> Vec<u8> {
    for _ in 0..=below(&mut seed, 3) {
        let at = below(&mut seed, bytes.len() + 1);
        let end = (at + below(&mut seed, 24)).min(bytes.len());
        let piece = PIECES[below(&mut seed, PIECES.len())].bytes();
        let number = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
        let digits = bytes[number..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        // A binary file is refused as soon as anything in it shifts, so most of its damage is done in place.
        match if bytes.contains(&0) && below(&mut seed, 4) > 0 { 4 } else { below(&mut seed, 8) } {
            0 => bytes.truncate(at),
            1 => _ = bytes.drain(at..end),
            2 => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
            3 => _ = bytes.splice(at..at, piece),
            4 => {
                bytes[at..end].iter_mut().take(1).for_each(|byte| *byte ^= 1 << below(&mut seed, 8))
            }
            _ => _ = bytes.splice(number..number + digits, piece),
        }
    }
    bytes
}

fn survive(name: &'static str, clean: impl Into<Vec<u8>>) {
    let (clean, (sender, outcomes)) = (clean.into(), mpsc::channel());
    thread::spawn(move || {
        let folder = Folder::new();
        folder.write("village.tmx", village());
        folder.write("crate.tscn", scenes::CRATE);
        for file in ["godot/floors.res", "godot/yard.res", "godot/roof.tres"] {
            folder.write(file, super::game_meshes::bytes(file));
        }
        for seed in 0..ROUNDS {
            let path = folder.write(name, mutated(clean.clone(), seed));
            let is_read = match name {
                "queries.tsv" => formats::load_path_queries(&path).is_ok(),
                _ => formats::open(&path).map(play_a_little).is_ok(),
            };
            sender.send(is_read).unwrap();
        }
    });
    let outcome = |seed| {
        outcomes
            .recv_timeout(Duration::from_secs(60))
            .unwrap_or_else(|error| panic!("{name}, seed {seed}: {error}"))
    };
    let read = (0..ROUNDS).filter(|&seed| outcome(seed)).count() as u64;
    assert!(
        (1..ROUNDS).contains(&read),
        "{name}: {read} were read, so the damage tests only one side"
    );
}

fn play_a_little(content: Content) {
    if let Content::Maze(maze) = &content
        && maze.placed_mesh().is_some()
    {
        Mesh::of(maze, 0, 0.4).unwrap();
    }
    if let Content::Maze(maze) = content
        && maze.recording().is_some()
    {
        survey(*maze, 4);
    }
}

#[test]
fn tiled_survives() {
    survive("a.tmx", village());
    survive("a.tmj", infinite(&[(-2, &[1, 0, 0, 1]), (0, &[0, 1, 0, 0])]));
    survive(
        "a.world",
        r#"{"maps": [{"fileName": "village.tmx", "x": 0, "y": 0}, {"fileName": "village.tmx", "x": 64, "y": 16}]}"#,
    );
}

#[test]
fn ldtk_survives() {
    survive("a.ldtk", castle().replace([' ', '\n'], ""));
}

#[test]
fn godot_survives() {
    for version in scenes::VERSIONS {
        survive("a.tscn", scenes::tiled(version, [-1, 2], &["##.", "..#"]) + scenes::FURNITURE);
    }
    survive("a.tscn", scenes::YARD);
}

#[test]
fn meshes_survive() {
    survive("a.obj", super::meshes::BRIDGE);
    for file in [
        "house.bin",
        "godot/floors.res",
        "godot/yard.res",
        "godot/roof.tres",
        "godot/model.glb",
        "godot/level.tscn",
    ] {
        survive(file, super::game_meshes::bytes(file));
    }
}

#[test]
fn grids_survive() {
    survive("a.txt", MOUSE);
    survive("a.txt", include_str!("../../../docs/examples/gauntlet.txt"));
    survive("a.csv", SHEET);
    survive("a.png", png([4, 2], ColorType::Grayscale, &[0, 255, 0, 255, 9, 9, 200, 0]));
}

#[test]
fn tables_and_recordings_survive() {
    survive("a.csv", RECORDING);
    survive("a.csv", RECORDING.replace("tick", "time"));
    survive("a.txt", PEDPY);
    survive("queries.tsv", "sx\tsy\tgx\tgy\n1\t2\t3.5\t4\n5\t6\t7\t8\n");
    let mut maze = Folder::new().played_over(text(&["...", "..E"]), RECORDING);
    let mut recorded = maze.recording().unwrap().clone();
    recorded.path = None;
    maze.set_recording(Some(recorded)).unwrap();
    survive("a.ron", formats::Format::Ron.write(&maze));
}

//! Tests over public data, which is not in this repository. `scripts/test-data` runs them.

use std::fs;
use std::path::{Path, PathBuf};

use jamscope_engine::fields::{DistanceField, FlowField};
use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Tile};
use jamscope_formats as formats;
use jamscope_formats::Format;

use crate::support::*;

fn moving_ai() -> PathBuf {
    Path::new(&std::env::var_os("JAMSCOPE_DATA").unwrap()).join("movingai")
}

fn files_ending(extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(moving_ai()).unwrap().map(|entry| entry.unwrap().path());
    let found: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    assert!(found.len() >= 9, "{found:?}");
    found
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn every_map_opens_with_its_walls_and_survives_every_format() {
    for path in files_ending("map") {
        let maze = formats::load(&path).unwrap();
        let source = fs::read_to_string(&path).unwrap();
        let drawn =
            source.lines().skip(4).flat_map(str::chars).map(|letter| "@OTW".contains(letter));
        assert!(
            maze.tiles().rows().flatten().map(|&tile| tile == Tile::Wall).eq(drawn),
            "{path:?}"
        );
        for format in Format::ALL {
            assert!(format.parse(&format.write(&maze)).unwrap().tiles() == maze.tiles());
        }
    }
}

/// A scenario's rows: map, start, goal and the optimal cost with diagonal steps.
fn scenario(path: &Path) -> Vec<(PathBuf, Cell, Cell, f64)> {
    let row = |line: &str| {
        let [_, map, _, _, sx, sy, gx, gy, cost] = line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let cell = |x, y| format!("{x},{y}").parse().unwrap();
        Some((
            moving_ai().join(Path::new(map).file_name()?),
            cell(sx, sy),
            cell(gx, gy),
            cost.parse().ok()?,
        ))
    };
    fs::read_to_string(path).unwrap().lines().filter_map(row).collect()
}

/// A diagonal that cuts no corner can be walked in two steps, which bounds our distance both ways.
#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn distances_agree_with_the_published_costs() {
    for path in files_ending("scen") {
        let rows = scenario(&path);
        let blank = formats::load(&rows[0].0).unwrap();
        let has_diagonals = !path.ends_with("maze512-1-0.map.scen");
        for &(_, start, goal, cost) in rows.iter().step_by(rows.len() / 40) {
            let mut maze = blank.clone();
            maze.add_exit(GroupId::FIRST, goal).unwrap();
            let steps =
                f64::from(DistanceField::of(&maze, GroupId::FIRST, 0).unwrap().get(start).unwrap());
            let most = if has_diagonals { cost * 2f64.sqrt() } else { cost };
            assert!(
                (cost - 0.01..most + 0.01).contains(&steps),
                "{path:?}: {steps} against {cost}"
            );
        }
    }
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn eight_hundred_agents_queue_at_one_exit_of_a_game_level_and_all_leave() {
    let mut maze = formats::load(&moving_ai().join("den312d.map")).unwrap();
    maze.add_exit(GroupId::FIRST, Cell::new(30, 40)).unwrap();
    scatter(&mut maze, GroupId::FIRST, 800).unwrap();
    let survey = survey(maze, 2000);
    assert_eq!(cleared_at(&survey), Some(800), "one leaves on every tick");
    assert_eq!(jams(&survey)[0].1, (30, 40));
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn the_flow_field_gives_the_published_costs() {
    for path in files_ending("scen") {
        let rows = scenario(&path);
        let blank = formats::load(&rows[0].0).unwrap();
        // Each row needs a field of its own, so on a large map only a spread of them is tried.
        for &(_, start, goal, cost) in
            rows.iter().step_by((rows.len() * blank.size().area() / 60_000_000).max(1))
        {
            let mut maze = blank.clone();
            maze.add_exit(GroupId::FIRST, goal).unwrap();
            let measured =
                f64::from(FlowField::of(&maze, GroupId::FIRST, 0).unwrap().get(start).unwrap());
            assert!((measured - cost).abs() < 0.006, "{path:?}: {measured} against {cost}");
        }
    }
}

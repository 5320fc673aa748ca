//! Godot's demo projects and two open games, against counts that were made without Jamscope.

use jamscope_engine::maze::Maze;
use jamscope_formats as formats;
use jamscope_formats::{Content, Summary};

use super::data::data;
use super::walls;

fn scene(path: &str, sources: &[&str]) -> (Maze, Summary) {
    let opened = formats::open_with(&data("godot").join(path), &walls(sources)).unwrap();
    let Content::Maze(maze) = opened.content else { panic!("{path}") };
    (*maze, opened.summary.unwrap())
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn tile_maps_have_their_known_sizes_walls_and_spawners() {
    for (path, sources, expected) in [
        ("bomber-3/world.tscn", &[][..], [40, 31, 1088, 12]),
        ("bomber-3/world.tscn", &["shapes:TileMap", "Rocks"], [40, 31, 1158, 12]),
        ("bomber-4.2/world.tscn", &[], [22, 13, 132, 12]),
        ("bomber-4/world.tscn", &["shapes:Layer0", "CharacterBody2D"], [22, 13, 202, 12]),
        ("astar-3/Game.tscn", &["TileMap"], [14, 8, 30, 0]),
        ("astar-4/game.tscn", &["TileMapLayer"], [16, 8, 37, 0]),
        ("rpg-4/grid_movement/exploration.tscn", &["Grid"], [42, 27, 1021, 0]),
        ("tower-defense/scenes/maps/map_template.tscn", &[], [47, 30, 1410 - 566, 2]),
    ] {
        let (maze, summary) = scene(path, sources);
        let [width, height] = [maze.size().width(), maze.size().height()].map(|side| side as usize);
        assert_eq!([width, height, summary.wall_cells, summary.spawners], expected, "{path}");
    }
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn regions_keep_their_area_and_stay_in_one_piece() {
    for (path, area) in
        [("navigation-3/level.tscn", 110_664.5), ("navigation-4.0/level.tscn", 128_564.5)]
    {
        let (maze, summary) = scene(path, &[]);
        let [width, height] = maze.source().unwrap().units_per_cell;
        let floor = (maze.size().area() - summary.wall_cells) as f64 * width * height;
        assert!((floor / area - 1.0).abs() < 0.02, "{path}: {floor}");
        assert_eq!(summary.cut_off_count, 0, "{path}");
    }
    let error = formats::open(&data("godot/navigation-4/navigation.tscn")).unwrap_err().to_string();
    assert!(error.contains("`res://navigation_polygon.res` is missing"), "{error}");
}

//! Scenes that mislead a reader which does not go by Godot's own rules.

use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Choices, Maze};
use jamscope_formats as formats;

use super::scenes::Version::Layer4;
use super::scenes::tiled;
use super::{Folder, rows};

const PARKED: &str = include_str!("../../fixtures/faults/parked.tscn");
const GATE: &str = include_str!("../../fixtures/faults/godot/disabled_gate.tscn");
const LINK: &str = include_str!("../../fixtures/faults/godot/nav_link.tscn");
const STALE_PATH: &str = include_str!("../../fixtures/faults/godot/uid/stale_path.tscn");
const MOVED: &str = include_str!("../../fixtures/faults/godot/uid/moved/gate.tscn");

fn import(scene: &str) -> Maze {
    Folder::new().import("a.tscn", scene, &Choices::default()).unwrap().0
}

fn is_sealed(maze: &Maze) -> bool {
    !jamscope_engine::diagnosis::sealed_spawners(maze).is_empty()
}

#[test]
fn what_is_parked_far_off_changes_nothing() {
    let yard = PARKED.split("[node name=\"Parked\"").next().unwrap();
    let shape = |number, at| {
        format!(
            "[node name=\"P{number}\" type=\"CollisionShape2D\" parent=\"Fence\"]\nposition = Vector2({at})\nshape = SubResource(\"gate\")\n"
        )
    };
    let marker = "[node name=\"SpareSpawn\" type=\"Marker2D\" parent=\".\"]\nposition = Vector2(-99999, 0)\n";
    for parked in [
        shape(1, "1500, 100"),
        shape(1, "-5000, -5000"),
        shape(1, "1e9, 0"),
        shape(1, "9000, 0") + &shape(2, "-9000, 0"),
        marker.into(),
    ] {
        assert_eq!(rows(&import(&format!("{yard}{parked}"))), rows(&import(yard)), "{parked}");
    }

    let far = format!("{}#", " ".repeat(300));
    let tiles = |rows: &[&str]| import(&tiled(Layer4, [0, 0], rows)).size();
    assert_eq!(tiles(&["####", "#..#", "####", &far]), tiles(&["####", "#..#", "####"]));
}

#[test]
fn a_levels_only_exit_stays_however_far_off_it_is_and_keeps_its_spawner() {
    let yard = PARKED.split("[node name=\"Parked\"").next().unwrap();
    let maze = import(&yard.replace("Vector2(624, 160)", "Vector2(70000, 160)"));
    assert!(maze.has_way_out() && maze.spawners().len() == 1);
}

#[test]
fn a_body_is_no_wall_while_its_processing_is_disabled() {
    let gate = "[node name=\"Gate\" type=\"StaticBody2D\" parent=\".\"]\nprocess_mode = 4\n";
    let under_holder = |own: &str| {
        let holder = "[node name=\"Doors\" type=\"Node2D\" parent=\".\"]\nprocess_mode = 4\n";
        GATE.replace(
            gate,
            &format!("{holder}[node name=\"Gate\" type=\"StaticBody2D\" parent=\"Doors\"]\n{own}"),
        )
        .replace("parent=\"Gate\"", "parent=\"Doors/Gate\"")
    };
    let scenes = [
        under_holder(""),
        under_holder("process_mode = 3\n"),
        under_holder("disable_mode = 2\n"),
        GATE.replace("process_mode = 4", "process_mode = 2"),
    ];
    assert_eq!(scenes.map(|scene| is_sealed(&import(&scene))), [false, true, true, true]);
}

#[test]
fn a_link_is_heeded_if_it_is_enabled_on_the_agents_layer_and_leads_their_way() {
    let start = "start_position = Vector2(120, 64)\nend_position = Vector2(200, 64)";
    let backwards = "start_position = Vector2(192, 64)\nend_position = Vector2(128, 64)";
    let links = [
        format!("{start}\nbidirectional = false"),
        backwards.into(),
        format!("{backwards}\nbidirectional = false"),
        format!("{start}\nenabled = false"),
        format!("{start}\nnavigation_layers = 2"),
    ];
    let mazes = links.map(|link| import(&LINK.replace(start, &link)));
    assert_eq!(mazes.each_ref().map(is_sealed), [false, false, true, true, true]);
    let link = mazes[0].links()[0];
    assert_eq!((link.from.steps_to(link.to), link.ms), (20, 5000));
    assert!(mazes[1].links()[0].to < Cell::new(32, 17));
}

#[test]
fn a_uid_counts_before_a_path_that_leads_to_another_scene() {
    let folder = Folder::new();
    folder.write("project.godot", "");
    folder.write(
        "uid/gate.tscn",
        "[gd_scene format=3 uid=\"uid://other\"]\n[node name=\"Prop\" type=\"Node2D\"]\n",
    );
    folder.write(".backup/gate.tscn", MOVED.replace("16, 160", "1, 1"));
    let moved = folder.write("props/door.tscn", MOVED).canonicalize().unwrap();
    assert!(is_sealed(&folder.import("a.tscn", STALE_PATH, &Choices::default()).unwrap().0));
    assert!(formats::imported_files(&folder.path("a.tscn")).contains(&moved));
}

use jamscope_engine::maze::{Choices, Maze, Role};
use jamscope_engine::recording::Columns;
use jamscope_formats as formats;
use jamscope_formats::{FileError, Format};

use super::scenes::Version::*;
use super::scenes::{CRATE, FURNITURE, VERSIONS, YARD, tiled};
use super::{Folder, rows, walls};

fn instancing(path: &str, count: usize) -> String {
    let node =
        |number| format!("[node name=\"N{number}\" parent=\".\" instance=ExtResource(\"1\")]\n");
    let head = format!(
        "[gd_scene format=3]\n[ext_resource path=\"{path}\" id=\"1\"]\n[node name=\"Root\" type=\"Node2D\"]\n"
    );
    head + &(0..count).map(node).collect::<String>()
}

fn sized(pixels: &str) -> Choices {
    Choices { cell_size: Some(pixels.parse().unwrap()), ..Choices::default() }
}

#[test]
fn physics_makes_the_walls_and_without_any_the_navigation_does() {
    let folder = Folder::new();
    for version in VERSIONS {
        assert_eq!(
            folder.rows("a.tscn", tiled(version, [-2, 5], &["#=.", " =#"]), &[]),
            ["#..", "..#"]
        );
        assert_eq!(
            folder.rows("a.tscn", tiled(version, [-2, 5], &[".=.", " =="]), &[]),
            ["#.#", "#.."]
        );
        let plain =
            folder.import("a.tscn", tiled(version, [0, 0], &[". ", " ."]), &Choices::default());
        assert!(matches!(plain, Err(FileError::UnclearWalls { .. })));
    }
}

#[test]
fn a_layer_a_kind_of_tile_or_custom_data_can_be_chosen() {
    let rows = |version, source| {
        Folder::new().rows("a.tscn", tiled(version, [0, 0], &["#= ."]), &[source])
    };
    assert_eq!(rows(Map4, "map"), ["##.#"]);
    assert_eq!(rows(Map3, "not:Map"), ["..#."]);
    assert_eq!(rows(Map3, "class:grass"), ["...#"]);
    assert_eq!(rows(Layer4, "property:paved"), [".#.."]);
    assert_eq!(rows(Layer4, "value:paved/false"), ["#..#"]);
    assert_eq!(rows(Layer4, "navigation:Map"), ["#.##"]);
}

#[test]
fn instances_are_placed_and_overridden_and_a_missing_one_is_a_warning() {
    let (folder, scene) = (Folder::new(), tiled(Layer4, [-1, 2], &["##.", "..#"]) + FURNITURE);
    let (maze, summary) = folder.import("levels/a.tscn", &scene, &Choices::default()).unwrap();
    assert_eq!(rows(&maze), ["##E", "..#"]);
    assert!(summary.warnings[0].contains("`res://crate.tscn` is missing"));

    folder.write("project.godot", "");
    let part = folder.write("crate.tscn", CRATE).canonicalize().unwrap();
    assert_eq!(folder.rows("levels/a.tscn", &scene, &[]), ["##E", ".##"]);
    assert!(formats::imported_files(&folder.path("levels/a.tscn")).contains(&part));

    let heir = "[gd_scene format=3]\n[ext_resource path=\"res://levels/a.tscn\" id=\"1\"]\n\
        [node name=\"Heir\" instance=ExtResource(\"1\")]\n[node name=\"Shape\" parent=\"Crate\"]\n";
    assert_eq!(
        folder.rows("b.tscn", format!("{heir}position = Vector2(0, 16)\n"), &[]),
        ["##E", "#.#"]
    );
    assert_eq!(folder.rows("b.tscn", format!("{heir}disabled = true\n"), &[]), ["##E", "..#"]);
}

#[test]
fn a_tile_that_is_a_scene_brings_its_bodies() {
    let folder = Folder::new();
    folder.write("crate.tscn", CRATE);
    let scene = tiled(Map4, [0, 0], &[".  ", "  ."])
        .replace("PackedInt32Array(0, 0, 0,", "PackedInt32Array(1, 1, 65536, 0, 0, 0,")
        .replace("[sub_resource type=\"TileSet\" id=\"set\"]", "[sub_resource type=\"TileSetScenesCollectionSource\" id=\"props\"]\n\
            scenes/1/scene = ExtResource(\"9\")\n[sub_resource type=\"TileSet\" id=\"set\"]\nsources/1 = SubResource(\"props\")");
    assert_eq!(folder.rows("a.tscn", &scene, &[]), [".#.", "..."]);
    folder.assert_refused("crate.tscn", &scene, "instances itself");
}

#[test]
fn bodies_markers_and_groups_become_walls_spawners_and_exits() {
    let (folder, mut choices) = (Folder::new(), sized("32"));
    let (maze, summary) = folder.import("yard.tscn", YARD, &choices).unwrap();
    assert_eq!(
        rows(&maze)[4..7],
        ["..............##...E", ".S............##...E", "...................."]
    );
    assert!(summary.to_string().contains("Ignored: bodies `RigidBody2D`"), "{summary}");

    choices.roles.extend([("props".into(), Role::Wall), ("Marker2D".into(), Role::Ignored)]);
    let (maze, _) = folder.import("yard.tscn", YARD, &choices).unwrap();
    assert_eq!(rows(&maze)[5], ".......##.....##...E");
    assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap().source(), maze.source());

    let ghostly = YARD.replace(
        "parent=\".\"]\n\n[node name=\"North\"",
        "parent=\".\"]\ncollision_layer = 0\n[node name=\"North\"",
    );
    assert!(!folder.rows("yard.tscn", ghostly, &["props"]).iter().any(|row| row.starts_with('#')));
}

#[test]
fn smaller_cells_follow_a_flipped_tile_that_is_partly_solid() {
    let strip = tiled(Map4, [0, 0], &["#"]).replace(
        "points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)",
        "points = PackedVector2Array(-8, -8, 0, -8, 0, -4, -8, -4)",
    );
    let rows = |flips: i32| {
        let scene = strip.replace("(0, 65536, 0)", &format!("(0, 65536, {})", flips << 28));
        rows(&Folder::new().import("a.tscn", scene, &sized("4")).unwrap().0).join("/")
    };
    assert_eq!(rows(0), "##../..../..../....");
    assert_eq!(rows(1), "..##/..../..../....");
    assert_eq!(rows(4 + 2), "..../..../#.../#...");
}

#[test]
fn a_recording_lands_on_square_and_isometric_tiles_with_no_scale() {
    let folder = Folder::new();
    let square = tiled(Layer4, [3, 2], &["#..", "..."]) + "position = Vector2(100, 0)\n";
    let slanted = square.replace(
        "physics_layer_0/collision",
        "tile_shape = 1\ntile_layout = 5\ntile_size = Vector2i(32, 16)\nphysics_layer_0/collision",
    );
    // Each walks from the middle of tile (4, 2) to that of (5, 3).
    for (scene, run) in [(square, "0,1,172,40\n1,1,188,56"), (slanted, "0,1,148,56\n1,1,148,72")] {
        let (mut maze, _) = folder.import("a.tscn", scene, &Choices::default()).unwrap();
        assert_eq!(rows(&maze), ["#..", "..."]);
        let run = folder.write("run.csv", format!("tick,id,x,y\n{run}\n"));
        let placed =
            maze.in_source_units(&formats::load_recording(&run, &Columns::default()).unwrap().0);
        maze.set_recording(placed).unwrap();
        let saved = Format::Ron.parse(&Format::Ron.write(&maze)).unwrap();
        let bounds = saved.recording().unwrap().bounds().map(|corner| corner.map(|at| at as f32));
        assert_eq!(bounds, [[1.5, 0.5], [2.5, 1.5]]);
    }
}

#[test]
fn an_odd_transform_matters_only_where_the_level_depends_on_it() {
    let (folder, smoke) = (
        Folder::new(),
        "[node name=\"Smoke\" type=\"CPUParticles2D\" parent=\".\"]\nscale = 2.0\n",
    );
    let scene = tiled(Map3, [0, 0], &["#."]) + smoke;
    assert_eq!(folder.rows("a.tscn", &scene, &[]), ["#."]);
    folder.assert_refused(
        "a.tscn",
        scene + "[node name=\"Exit\" type=\"Position2D\" parent=\"Smoke\"]",
        "not `2.0`",
    );
}

#[test]
fn hexagons_get_square_cells_where_godot_puts_them() {
    let hexagons = "tile_shape = 3\ntile_size = Vector2i(32, 32)\nphysics_layer_0/collision";
    let scene = tiled(Layer4, [0, 0], &[". ", " ."]).replace("physics_layer_0/collision", hexagons);
    // The second row is half a tile to the right, and three quarters of one down.
    let rows = Folder::new().rows("a.tscn", scene, &["Map"]);
    assert_eq!([&rows[1], &rows[4]], ["####......", "......####"]);
    assert_eq!(rows.len(), 7);
}

#[test]
fn what_cannot_be_read_is_named_with_what_to_do() {
    let folder = Folder::new();
    let linked = |path: &str| {
        let scene = tiled(Layer4, [0, 0], &["#."])
            .replace("tile_set = SubResource(\"set\")", "tile_set = ExtResource(\"9\")");
        scene.replace("crate.tscn", path)
    };
    folder.write("project.godot", "");
    folder.assert_refused(
        "a.tscn",
        linked("tiles.res"),
        "`res://tiles.res` is missing; restore it to",
    );
    folder.assert_refused(
        "a.tscn",
        linked("tiles.tres"),
        "`res://tiles.tres` is missing; restore it to",
    );
    assert_eq!(folder.rows("a.tscn", linked("tiles.res"), &["Map"]), ["##"]);
    folder.assert_refused(
        "a.tscn",
        &YARD[..YARD.find("448, 192").unwrap()],
        "25:29: this bracket is never closed",
    );
    folder.assert_refused(
        "a.tscn",
        YARD.replace("radius", "<<<<<<< HEAD\nradius"),
        "merge conflict",
    );
    folder.assert_refused(
        "a.tscn",
        YARD.replace("format=3", "format=1"),
        "only those of Godot 3 and 4",
    );
    folder.assert_refused(
        "a.tscn",
        YARD.replace("(36, 164)", "(36, nan)"),
        "expected pairs of numbers",
    );
    folder.assert_refused(
        "a.tres",
        "[gd_resource type=\"TileSet\" format=3]\n[resource]\n",
        "`TileSet`, not a scene",
    );
}

#[test]
fn endless_deep_and_huge_scenes_are_refused_before_they_are_built() {
    let folder = Folder::new();
    folder.write("b.tscn", instancing("a.tscn", 1));
    folder.assert_refused("a.tscn", instancing("b.tscn", 1), "`a.tscn` instances itself");
    for (copies, message) in
        [(1, "instances nest more than 32 deep"), (10, "more than 1000000 nodes")]
    {
        let last = if copies == 1 { 40 } else { 20 };
        folder.write(&format!("{last}.tscn"), CRATE);
        (1..last).for_each(|step| {
            _ = folder
                .write(&format!("{step}.tscn"), instancing(&format!("{}.tscn", step + 1), copies))
        });
        folder.assert_refused("0.tscn", instancing("1.tscn", copies), message);
    }
    folder.assert_refused(
        "a.tscn",
        format!("{CRATE}data = {}", "[".repeat(100_000)),
        "nest more than 64 deep",
    );
    folder.assert_refused(
        "a.tscn",
        format!("{CRATE}[node name=\"A\" parent=\"{}\"]", "B/".repeat(300)),
        "nodes nest more than 256",
    );
    let far =
        tiled(Map4, [0, 0], &["#"]).replace("(0, 65536, 0)", "(0, 65536, 0, 458759000, 65536, 0)");
    folder.assert_refused("a.tscn", far, "nearly all of it is empty");
}

#[test]
fn a_folder_yields_its_levels_and_damaged_scenes_but_no_props() {
    let folder = Folder::new();
    let names = ["broken.tscn", "tiles.tscn", "yard.tscn"];
    let scenes = [CRATE[..60].into(), tiled(Map3, [0, 0], &["#."]), YARD.into()];
    names.iter().zip(scenes).for_each(|(name, scene)| _ = folder.write(name, scene));
    folder.write("crate.tscn", CRATE);
    assert_eq!(formats::levels_in(&folder.path("")).unwrap(), names.map(|name| folder.path(name)));
}

#[test]
fn a_reload_follows_a_level_that_has_grown_and_keeps_its_cell_size() {
    let folder = Folder::new();
    let (maze, _) = folder.import("yard.tscn", YARD, &walls(&["class:StaticBody2D"])).unwrap();
    folder.write("yard.tscn", YARD.replace("Vector2(640, 32)", "Vector2(1280, 32)"));
    let (grown, _) = formats::reload_walls(&maze, maze.source().unwrap()).unwrap();
    let spawner = |maze: &Maze| maze.spawners().next().unwrap().at.x;
    assert_eq!([spawner(&maze), spawner(&grown), grown.size().width() as i32], [4, 44, 160]);
}

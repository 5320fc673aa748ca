use std::fs;

use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Choices, GroupId, Maze, Spawner, Tile, Underlay, Wave};
use jamscope_engine::sim::Simulation;
use jamscope_formats as formats;
use jamscope_formats::{Content, FileError, Report};

use super::samples::*;
use super::{Folder, rows, walls};
use crate::support::*;

#[test]
fn a_saved_maze_finds_its_source_and_underlay_after_the_project_has_moved() {
    let folder = Folder::new();
    let (mut maze, _) = folder
        .import("old/cartes/forêt 森.tmx", village(), &walls(&["Collision", "deep"]))
        .unwrap();
    let picture = maze.source().unwrap().path.with_file_name("art.png");
    maze.set_underlay(Some(Underlay::new(picture, [[0.0; 2], [4.0, 3.0]]))).unwrap();
    let saved = folder.write("old/jams/a.ron", "");
    formats::save(&maze, &saved).unwrap();
    assert_eq!(formats::load(&saved).unwrap(), maze);
    assert!(fs::read_to_string(&saved).unwrap().contains("path: \"../cartes/forêt 森.tmx\""));

    fs::rename(folder.path("old"), folder.path("new")).unwrap();
    let moved = formats::load(&folder.path("new/jams/a.ron")).unwrap();
    assert!(moved.underlay().unwrap().path.ends_with("new/cartes/art.png"));
    assert_eq!(formats::reload_walls(&moved, moved.source().unwrap()).unwrap().0, moved);
}

#[test]
fn reloading_changes_the_walls_and_keeps_the_rest_where_it_was_in_the_level() {
    let folder = Folder::new();
    let (maze, _) =
        folder.import("cave.tmj", infinite(&[(0, &[1, 0, 0, 0])]), &Choices::default()).unwrap();
    let mut maze = with(maze, &["model=horde", "seed=5"]);
    [(1, 0), (1, 1)]
        .into_iter()
        .for_each(|(x, y)| maze.add_exit(GroupId::FIRST, Cell::new(x, y)).unwrap());
    maze.add_spawner(Spawner::new(Cell::new(0, 1), vec![Wave::default()])).unwrap();
    folder.write("cave.tmj", infinite(&[(-2, &[1, 1, 0, 0]), (0, &[0, 1, 0, 0])]));
    let (reloaded, summary) = formats::reload_walls(&maze, maze.source().unwrap()).unwrap();
    assert_eq!(rows(&reloaded), ["##.#", "..SE"]);
    assert_eq!(reloaded.settings(), maze.settings());
    assert_eq!(summary.notes, ["Exit cells that the new walls leave no place for are dropped: 1."]);
}

#[test]
fn saving_never_replaces_an_imported_file() {
    let folder = Folder::new();
    for (name, text) in [
        ("mouse.txt", MOUSE),
        ("crowd.txt", PEDPY),
        ("sheet.map", SHEET),
        ("tiled.ron", &village()),
    ] {
        let path = folder.write(name, text);
        let refusal = formats::save(&formats::load(&path).unwrap(), &path);
        assert!(matches!(refusal, Err(FileError::WouldReplaceImport { .. })), "{name}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_maze_file_and_a_report_keep_a_recording_without_its_file() {
    let folder = Folder::new();
    let recording = RECORDING.replace(",1,", ",\"Zoë, \"\"the\"\" 2nd\",") + "3,0,2.5,1.5\n";
    let mut maze = folder.played_over(text(&["....", "...E"]), recording);
    let mut placement = maze.recording().unwrap().placement;
    (placement.scale, placement.offset, placement.flip_y, placement.fps) =
        (0.5, [0.25, 2.0], true, Some(50.0));
    maze.place_recording(placement).unwrap();
    formats::save(&maze, &folder.path("a.ron")).unwrap();
    fs::remove_file(folder.path("run.csv")).unwrap();
    assert_eq!(formats::load(&folder.path("a.ron")).unwrap(), maze);

    let run = run_to(maze.clone(), 3);
    let mut report = Report::new(3, run.hash());
    report.frame = Some(run.frame().clone());
    let written = report.write(&Content::Maze(maze.into()));
    assert!(!written.contains("run.csv"));
    let formats::Opened { content: Content::Maze(maze), report: Some(read), .. } =
        formats::open_with(&folder.write("a.jam", written), &Default::default()).unwrap()
    else {
        panic!()
    };
    assert_eq!(
        (run_to(*maze, 3).hash(), read.frame.as_ref().unwrap().tally.removed),
        (run.hash(), 1)
    );
    assert_eq!(read, report);
}

#[test]
fn what_was_drawn_outlasts_saving_and_reloading_until_the_source_has_it_too() {
    let folder = Folder::new();
    let (mut maze, _) =
        folder.import("cave.tmj", infinite(&[(0, &[1, 1, 0, 0])]), &Choices::default()).unwrap();
    maze.paint([Cell::new(0, 0), Cell::new(1, 0)], Tile::Floor);
    maze.paint([Cell::new(1, 0), Cell::new(0, 1)], Tile::Wall);
    formats::save(&maze, &folder.path("cave.ron")).unwrap();
    let saved = formats::load(&folder.path("cave.ron")).unwrap();
    assert_eq!((rows(&saved), &saved), (vec![".#".into(), "#.".into()], &maze));

    let reload = |maze: &Maze, chunks| {
        folder.write("cave.tmj", infinite(chunks));
        formats::reload_walls(maze, maze.source().unwrap()).unwrap()
    };
    let (grown, summary) = reload(&saved, &[(-2, &[1, 0, 0, 0]), (0, &[1, 0, 0, 1])]);
    assert_eq!(rows(&grown), ["#...", "..##"]);
    assert_eq!(summary.notes, ["What you have drawn stays: 2 cells."]);
    let mut restored = grown.clone();
    restored.restore_redrawn();
    assert_eq!(
        (rows(&restored), restored.has_redrawn()),
        (vec!["#.#.".into(), "...#".into()], false)
    );

    let (adopted, _) = reload(&grown, &[(-2, &[1, 0, 0, 0]), (0, &[0, 0, 1, 1])]);
    let (closed, _) = reload(&adopted, &[(-2, &[1, 0, 0, 0]), (0, &[1, 0, 0, 1])]);
    assert_eq!(rows(&closed), ["#.#.", "...#"]);
}

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jamscope_engine::fields::DistanceField;
use jamscope_engine::geometry::{Cell, Rect, Size};
use jamscope_engine::maze::{GroupId, Maze, Tile};
use jamscope_formats as formats;
use jamscope_formats::{Format, Loss, maze_defence_line, parse_maze_defence};

use super::Folder;
use crate::support::*;
use crate::version_1::fixture;

const GAUNTLET: &str = include_str!("../../../docs/examples/gauntlet.txt");

/// Four cells a tile of 100 units, and then these bytes.
fn line(extent: &str, bytes: &[u8]) -> String {
    format!("maze:v2:{extent}:{}", URL_SAFE_NO_PAD.encode([&[4, 0, 0, 0xc8, 0x42], bytes].concat()))
}

fn gauntlet() -> Maze {
    parse_maze_defence(GAUNTLET).unwrap().0
}

fn block(x: i32, y: i32) -> impl Iterator<Item = Cell> {
    Rect::new(Cell::new(x, y), 4, 4).cells()
}

#[test]
fn a_line_has_its_known_towers_spawners_exit_and_distances() {
    let (maze, summary) = parse_maze_defence(GAUNTLET).unwrap();
    assert_eq!(
        (maze.size(), summary.wall_cells, summary.spawners),
        (Size::new(34, 31).unwrap(), 366, 90)
    );
    let towers = maze.towers();
    assert_eq!(
        (towers.len(), pair(towers[0].at), pair(towers[20].at), towers[0].range),
        (21, (5, 5), (25, 25), 16.0)
    );
    assert!(maze.groups()[0].exits().map(pair).eq((13..=16).map(|x| (x, 30))));
    let field = DistanceField::of(&maze, GroupId::FIRST, 0).unwrap();
    let steps: Vec<_> = maze.spawners().map(|spawner| field.get(spawner.at).unwrap()).collect();
    assert_eq!(
        [steps[0], *steps.iter().min().unwrap(), *steps.iter().max().unwrap()],
        [74, 53, 94]
    );
    assert!(cleared_at(&survey(maze, 2000)).is_some());
}

#[test]
fn a_line_survives_a_file_a_save_and_being_wrapped() {
    let wrapped =
        format!("\u{feff}\r\n {}\r\n{}", &GAUNTLET[..60].replace('x', "X"), &GAUNTLET[60..]);
    let maze = formats::load(&Folder::new().write("line.txt", wrapped)).unwrap();
    let saved = Format::Ron.parse(&Format::Ron.write(&maze)).unwrap();
    assert_eq!(saved, maze);
    assert_eq!(maze_defence_line(&saved).unwrap(), GAUNTLET.trim());
    assert!(Format::Text.losses(&maze).contains(&Loss::Towers));
}

#[test]
fn edits_are_copied_out_as_towers_or_refused_with_the_cell_at_fault() {
    let mut maze = gauntlet();
    maze.paint([Cell::new(6, 7)], Tile::Floor);
    maze.paint(block(29, 1), Tile::Wall);
    let (copy, _) = parse_maze_defence(&maze_defence_line(&maze).unwrap()).unwrap();
    assert_eq!((copy.tiles(), copy.towers().len()), (maze.tiles(), 21));
    assert!(block(5, 5).all(|cell| copy.tiles().is_floor(cell)));

    let refusal = |cells: Vec<Cell>, tile| {
        let mut maze = gauntlet();
        maze.paint(cells, tile);
        maze_defence_line(&maze).unwrap_err().to_string()
    };
    assert!(
        refusal(vec![Cell::new(2, 2)], Tile::Wall)
            .starts_with("the wall at (2, 2) does not start a block")
    );
    assert!(refusal(block(2, 1).collect(), Tile::Wall).ends_with("1 more than a multiple of 2"));
    assert!(
        refusal(block(21, 5).collect(), Tile::Wall)
            .ends_with("(21, 5): it leaves no way to the exit")
    );
    assert!(refusal(vec![Cell::new(0, 29)], Tile::Floor).starts_with("(0, 29) is floor"));
}

#[test]
fn towers_that_the_game_skips_are_left_out_with_a_warning() {
    let towers = [[0, 1, 1], [0, 3, 3], [0, 8, 1], [0, 5, 5], [0, 0xc8, 1], [1, 0, 9], [9, 0, 0]];
    let bytes = [&[6][..], &towers.as_flattened()[..19]].concat();
    let (maze, summary) = parse_maze_defence(&line("3x2", &bytes)).unwrap();
    assert_eq!(Vec::from_iter(maze.towers().iter().map(|tower| pair(tower.at))), [(1, 1)]);
    let causes = [
        "overlaps",
        "multiple of 2",
        "no way to the exit",
        "(200, 1) is left out",
        "beyond the grid",
    ];
    assert_eq!(summary.warnings.len(), causes.len());
    summary
        .warnings
        .iter()
        .zip(causes)
        .for_each(|(warning, cause)| assert!(warning.contains(cause), "{warning}"));
}

#[test]
fn a_damaged_line_is_refused_with_its_cause() {
    for (text, cause) in [
        (GAUNTLET.replace("v2", "v1"), "version `v1`"),
        (GAUNTLET.replace("8x7", "0x7"), "not a number of columns and rows"),
        (GAUNTLET[..80].into(), "cut short"),
        (GAUNTLET.repeat(2), "there are 2 lines"),
        (GAUNTLET.trim().to_owned() + "==", "'=' has no place"),
        (line("2x2", &[0, 0]), "goes on after its last tower"),
        (line("2x2", &[1, 7, 1, 1]), "tower 1 is of kind 7"),
        (line("2x2", &[0xff; 6]), "more than 32 bits"),
        (line("2x2", &[0xff, 0xff, 0xff, 0xff, 0x0f]), "cut short"),
        (line("4000000000x2", &[0]), "out of range"),
    ] {
        Folder::new().assert_refused("line.txt", text, cause);
    }
}

#[test]
fn towers_in_a_version_2_file_are_walls_inside_the_maze_and_apart() {
    let maze = formats::load(&fixture("towers-v2.ron")).unwrap();
    assert_eq!(super::rows(&maze), ["b.##..", "..##.#", ".....E"]);
    let figures = maze.towers().iter().map(|tower| (tower.range, tower.damage, tower.interval_ms));
    assert!(figures.eq([(10.0, 2.0, 500), (3.5, 1.0, 1000)]) && maze.is_from_maze_defence());
    let refusal = |version, towers| {
        Format::Ron
            .parse(&format!("(version: {version}, rows: [\"..\"], towers: [{towers}])"))
            .unwrap_err()
            .cause
    };

    assert!(
        refusal(2, "(at: (1, 0), size: (2, 1), range: 1)")
            .starts_with("towers[0]: (2, 0) is outside")
    );
    assert_eq!(
        refusal(2, "(at: (1, 0), range: 1), (at: (1, 0), range: 2)"),
        "there is already a tower at (1, 0)"
    );
}

//! Paths against the true shortest ones, on two game maps.

use std::path::PathBuf;

use glam::DVec2;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::Maze;
use jamscope_engine::models::navmesh::{ExactPaths, PathEnd};
use jamscope_formats as formats;

use crate::navmesh_support::{find, legs, mesh};

/// Whether a line enters a wall, or slips between two that share an edge or only a corner.
fn crosses_wall(maze: &Maze, [from, to]: [DVec2; 2]) -> bool {
    let is_floor =
        |at: DVec2| maze.tiles().is_floor(Cell::new(at.x.floor() as i32, at.y.floor() as i32));
    let lines = |axis: usize| {
        let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
        (low as i32 + 1..high.ceil() as i32)
            .map(move |line| (f64::from(line) - from[axis]) / (to[axis] - from[axis]))
    };
    let mut shares: Vec<_> = lines(0).chain(lines(1)).chain([0.0, 1.0]).collect();
    shares.sort_by(f64::total_cmp);
    let quarters = |at: DVec2| {
        [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
            .map(|offset| is_floor(at + DVec2::from(offset) * 1e-6))
    };
    shares.windows(2).any(|pair| {
        let is_pinch = pair[0] > 0.0
            && matches!(
                quarters(from.lerp(to, pair[0])),
                [true, false, true, false] | [false, true, false, true]
            );
        is_pinch || quarters(from.lerp(to, pair[0].midpoint(pair[1]))) == [false; 4]
    })
}

fn check(map: &str, table: &str, rows: usize) {
    let data = PathBuf::from(std::env::var_os("JAMSCOPE_DATA").unwrap());
    let maze = formats::load(&data.join("movingai").join(map)).unwrap();
    let (mesh, table) = (mesh(&maze, 0.0), data.join("anyangle").join(table));
    let text = std::fs::read_to_string(&table).unwrap();
    let optima =
        text.lines().skip(1).map(|line| line.split('\t').nth(4).unwrap().parse::<f64>().unwrap());

    let (mut excesses, mut exact) = (Vec::new(), ExactPaths::new(&mesh));
    assert!(exact.prepare());
    for ([from, to], optimum) in formats::load_path_queries(&table).unwrap().into_iter().zip(optima)
    {
        let path =
            find(&mesh, from, to).unwrap_or_else(|failure| panic!("{from:?} to {to:?}: {failure}"));
        assert!(!legs(&path).into_iter().any(|leg| crosses_wall(&maze, leg)), "{path:?}");
        // The tables give six significant digits.
        assert!(
            path.length() >= optimum * (1.0 - 1e-5),
            "{from:?} to {to:?}: {} < {optimum}",
            path.length()
        );
        excesses.push(path.length() / optimum - 1.0);

        let shortest = exact.find([from, to].map(|at| PathEnd::new(at, 0))).unwrap();
        assert!(!legs(&shortest).into_iter().any(|leg| crosses_wall(&maze, leg)), "{shortest:?}");
        assert!(
            (shortest.length() - optimum).abs() <= optimum * 1e-5,
            "{shortest:?} is not {optimum}"
        );
    }
    excesses.sort_by(f64::total_cmp);
    let (mean, high) = (excesses.iter().sum::<f64>() / rows as f64, excesses[rows * 99 / 100]);
    println!(
        "{map}: mean {:.3}%, 99th percentile {:.2}%, worst {:.2}%",
        mean * 100.0,
        high * 100.0,
        excesses[rows - 1] * 100.0
    );
    assert!(excesses.len() == rows && mean < 0.005 && high < 0.05);
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn paths_are_valid_and_nearly_the_shortest_and_exact_ones_are_the_shortest() {
    check("arena.map", "arena.euclid.tsv", 160);
    check("Aurora.map", "aurora.euclid.tsv", 2990);
}

#[test]
fn the_wall_check_sees_each_way_through_a_wall() {
    let maze = crate::support::text(&["..#.", ".#..", ".#.."]);
    let lines = [
        [[0.5, 1.5], [2.5, 1.5]],
        [[0.5, 2.0], [2.5, 2.0]],
        [[1.5, 0.5], [2.5, 1.5]],
        [[1.0, 0.0], [1.0, 3.0]],
    ];
    assert_eq!(
        lines.map(|line| crosses_wall(&maze, line.map(DVec2::from))),
        [true, true, true, false]
    );
}

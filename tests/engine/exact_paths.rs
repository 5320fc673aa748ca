//! The shortest paths there are.

use glam::DVec2;
use jamscope_engine::models::navmesh::{ExactPaths, Mesh, PathEnd};
use proptest::prelude::*;

use crate::arbitrary::config;
use crate::navmesh_support::*;
use crate::support::text;

/// Dijkstra's search among all of a mesh's vertices, each line between them tried point by point.
fn plain_shortest(mesh: &Mesh, from: [f64; 2], to: [f64; 2]) -> f64 {
    let mut points = vec![from, to];
    for point in mesh.triangles().flatten() {
        points.extend((!points.contains(&point)).then_some(point));
    }
    let points = Vec::from_iter(points.into_iter().map(DVec2::from));
    let is_clear = |a: DVec2, b: DVec2| {
        (1..400).all(|step| mesh.locate(a.lerp(b, f64::from(step) / 400.0).into()).is_some())
    };
    let (mut lengths, mut open) = (vec![f64::MAX; points.len()], Vec::from_iter(0..points.len()));
    lengths[0] = 0.0;
    loop {
        open.sort_by(|&a, &b| lengths[b].total_cmp(&lengths[a]));
        let Some(next) = open.pop().filter(|&next| next != 1) else { return lengths[1] };
        for &other in &open {
            let length = lengths[next] + points[next].distance(points[other]);
            if length < lengths[other] && is_clear(points[next], points[other]) {
                lengths[other] = length;
            }
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn an_exact_path_is_sound_never_longer_and_the_same_when_prepared(maze in cluttered_maze(), radius in radius(), points in [point(), point(), point(), point(), point()]) {
        let (mesh, solids) = (mesh(&maze, radius), Solids::of(&maze, 0));
        let [mut searched, mut prepared] = [(); 2].map(|()| ExactPaths::new(&mesh));
        prop_assert!(prepared.prepare());
        for (from, to) in points.into_iter().flat_map(|from| points.map(|to| (from, to))) {
            let (ends, usual) = ([from, to].map(|at| PathEnd::new(at, 0)), find(&mesh, from, to));
            let paths = [searched.find(ends), prepared.find(ends)];
            for path in &paths {
                prop_assert_eq!(path.as_ref().err(), usual.as_ref().err(), "{:?}", ends);
            }
            let ([Ok(searched), Ok(prepared)], Ok(usual)) = (paths, usual) else { continue };
            prop_assert_eq!(prepared.violations(&mesh), []);
            prop_assert!(solids.clearance_along(&prepared) >= radius - 1e-3, "{prepared:?}");
            prop_assert!((searched.length() - prepared.length()).abs() < 1e-4, "{searched:?} {prepared:?}");
            prop_assert!(prepared.length() <= usual.length() + 1e-4, "{prepared:?} {usual:?}");
        }
    }
}

#[test]
fn exact_paths_among_pillars_are_as_long_as_a_plain_search_finds() {
    let maze = text(&[
        "..............",
        "..#....##..#..",
        "....#......#..",
        ".#..#..#......",
        "....#....#..#.",
        "..#....#......",
        ".....#...##...",
        "..............",
    ]);
    let (mesh, mut shorter) = (mesh(&maze, 0.0), 0);
    let mut exact = ExactPaths::new(&mesh);
    for (a, b) in (0..8).flat_map(|a| (0..8).map(move |b| (a, b))) {
        let [from, to] = [[0.3, f64::from(a) + 0.4], [13.6, f64::from(b) + 0.7]];
        let length = exact.find([from, to].map(|at| PathEnd::new(at, 0))).unwrap().length();
        // Sampling lets a line shave a corner.
        assert!((length - plain_shortest(&mesh, from, to)).abs() < 2e-3, "{from:?} {to:?}");
        shorter += usize::from(length < find(&mesh, from, to).unwrap().length() - 0.01);
    }
    assert!(shorter > 0, "the usual paths would have passed too");
}

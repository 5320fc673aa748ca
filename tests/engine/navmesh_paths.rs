//! The mesh, and paths across it.

use std::f64::consts::PI;

use glam::DVec2;
use jamscope_assets::{CORNER_GAP, TWO_DOORS};
use jamscope_engine::maze::{Obstacle, ObstacleKind};
use jamscope_engine::models::navmesh::{Mesh, PathFailure, PathStatus};
use proptest::prelude::*;

use crate::arbitrary::config;
use crate::navmesh_support::*;
use crate::support::*;

/// What rounding the outline to its quantum can cost, in cells.
const ROUNDING: f64 = 1e-3;

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_mesh_validates_and_covers_just_the_ground_with_room_for_the_radius(maze in cluttered_maze(), radius in radius()) {
        const SAMPLES: u32 = 48;
        let (mesh, solids) = (mesh(&maze, radius), Solids::of(&maze, 0));
        for index in 0..SAMPLES * SAMPLES {
            let point = (DVec2::new((index % SAMPLES).into(), (index / SAMPLES).into()) + DVec2::new(0.37, 0.61)) * SIDE as f64 / f64::from(SAMPLES);
            let (clearance, is_on_mesh) = (solids.clearance(point), mesh.locate(point.into()).is_some());
            prop_assert!(!is_on_mesh || clearance >= radius - ROUNDING, "{point} has only {clearance}");
            // A rounded corner's facets stand out by up to 1 / cos 22.8°.
            prop_assert!(is_on_mesh || clearance <= radius * 1.085 + ROUNDING, "{point} has {clearance}");
        }
        let triangles = mesh.triangles().map(|triangle| triangle.map(DVec2::from)).map(|[a, b, c]| (b - a).perp_dot(c - a) / 2.0);
        prop_assert!((triangles.sum::<f64>() - mesh.area()).abs() < 1e-9);
    }

    #[test]
    fn the_area_at_radius_zero_is_what_scanlines_measure(maze in cluttered_maze()) {
        const LINES: u32 = 2400;
        let open_length = |y: f64| {
            let walls = maze.size().cells().filter(|cell| !maze.tiles().is_floor(*cell) && cell.y == y as i32);
            let mut blocked: Vec<_> = walls.map(|cell| [f64::from(cell.x), f64::from(cell.x + 1)]).collect();
            for corners in maze.obstacles().iter().map(|obstacle| &obstacle.footprint) {
                let sides = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| (a[1] <= y) != (b[1] <= y));
                let mut xs: Vec<_> = sides.map(|(a, b)| a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])).collect();
                xs.sort_by(f64::total_cmp);
                blocked.extend(xs.as_chunks::<2>().0.iter().map(|span| span.map(|x| x.clamp(0.0, SIDE as f64))));
            }
            blocked.sort_by(|a, b| a[0].total_cmp(&b[0]));
            let (open, reached) = blocked.iter().fold((0.0, 0.0), |(open, reached): (f64, f64), area| (open + (area[0] - reached).max(0.0), reached.max(area[1])));
            open + SIDE as f64 - reached
        };
        let step = SIDE as f64 / f64::from(LINES);
        let measured: f64 = (0..LINES).map(|line| open_length((f64::from(line) + 0.5) * step) * step).sum();
        prop_assert!((mesh(&maze, 0.0).area() - measured).abs() < 0.03);
    }

    #[test]
    fn paths_keep_their_clearance_and_reachability_is_transitive(maze in cluttered_maze(), radius in radius(), points in [point(), point(), point(), point()]) {
        let (mesh, solids) = (mesh(&maze, radius), Solids::of(&maze, 0));
        let paths = points.map(|from| points.map(|to| find(&mesh, from, to)));
        for (a, b) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))) {
            prop_assert_eq!(paths[a][b].is_ok(), paths[b][a].is_ok());
            let Ok(path) = &paths[a][b] else { continue };
            prop_assert!((0..4).all(|c| paths[a][c].is_ok() == paths[b][c].is_ok()));
            prop_assert_eq!((path.nodes()[0].position, path.goal().position), (points[a], points[b]));
            prop_assert!(a > b || solids.clearance_along(path) >= radius - ROUNDING, "{path:?}");
            let raw: Vec<_> = path.raw().map(DVec2::from).collect();
            prop_assert!(path.length() <= raw.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f64>() + ROUNDING);
        }
    }
}

#[test]
fn a_pillar_takes_its_footprint_and_a_rounded_rim_out_of_the_area() {
    let maze = with_obstacles(open_floor(10, 10), &[&rectangle(4.0, 4.0, 6.0, 6.0)]);
    let octagon = 8.0 * (PI / 8.0).tan() * 0.25;
    assert_eq!(mesh(&maze, 0.0).area(), 96.0);
    assert!((mesh(&maze, 0.5).area() - (81.0 - 4.0 - 4.0 - octagon)).abs() < ROUNDING);

    let mut rug = Obstacle::new("rug", ObstacleKind::Wall, rectangle(1.0, 1.0, 3.0, 9.0).into());
    rug.passable = true;
    let mut with_rug = maze.clone();
    with_rug.add_obstacle(rug).unwrap();
    assert_eq!(mesh(&with_rug, 0.5).info().id, mesh(&maze, 0.5).info().id);
}

#[test]
fn ends_on_a_seam_a_vertex_or_an_edge_stay_put() {
    let maze = with_obstacles(sample(TWO_DOORS), &[&[[20.2, 3.1], [24.9, 4.4], [21.3, 7.7]]]);
    for (radius, far) in [(0.0, [40.5, 8.5]), (0.3, [2.5, 2.5])] {
        let (mesh, solids) = (mesh(&maze, radius), Solids::of(&maze, 0));
        for ([from, to], _) in mesh.polygons().flat_map(|polygon| polygon.sides()) {
            for end in [from, DVec2::from(from).lerp(to.into(), 0.3).into()] {
                let [out, back] = [find(&mesh, end, far).unwrap(), find(&mesh, far, end).unwrap()];
                assert_eq!((out.nodes()[0].position, back.goal().position), (end, end));
                assert!((out.length() - back.length()).abs() < 1e-6, "{out:?} {back:?}");
            }
            assert!(solids.clearance_along(&find(&mesh, from, far).unwrap()) >= radius - ROUNDING);
            assert_eq!(find(&mesh, from, to).unwrap().nodes().len(), 2, "along an edge");
        }
    }
}

#[test]
fn a_start_that_is_the_goal_is_an_arrival() {
    let path = find(&mesh(&open_floor(3, 3), 0.3), [1.0, 1.0], [1.0, 1.0]).unwrap();
    assert_eq!((path.status(), path.length(), path.nodes().len()), (PathStatus::Completed, 0.0, 1));
}

#[test]
fn a_clear_line_has_two_waypoints_even_far_from_the_origin() {
    for x in [0.0, 5000.0] {
        let pillar = |step: u32| {
            (x + 2.0 + 3.0 * f64::from(step), if step.is_multiple_of(2) { 1.5 } else { 7.0 })
        };
        let pillars: Vec<_> =
            (0..12).map(pillar).map(|(x, y)| rectangle(x, y, x + 1.3, y + 1.2)).collect();
        let maze = with_obstacles(
            open_floor(5050, 10),
            &pillars.iter().map(|pillar| &pillar[..]).collect::<Vec<_>>(),
        );
        for (radius, ends) in [(0.3, [3.2, 6.3]), (0.0, [7.0, 7.0]), (0.5, [6.5, 6.5])] {
            let path = find(&mesh(&maze, radius), [x + 0.7, ends[0]], [x + 41.1, ends[1]]).unwrap();
            assert!(path.nodes().len() == 2 && path.corridor().len() > 5, "{path:?}");
        }
    }
}

#[test]
fn walls_that_touch_at_a_corner_are_closed_even_to_a_point() {
    let mesh = mesh(&text(&["E.#", ".##", "#.."]), 0.0);
    assert_eq!(find(&mesh, [0.5, 1.5], [1.5, 2.5]), Err(PathFailure::NoPath));
    let from_the_corner = [[0.5, 1.5], [1.5, 2.5]].map(|to| find(&mesh, [1.0, 2.0], to).is_ok());
    assert_eq!(from_the_corner, [true, false]);
    assert_eq!(crate::navmesh_support::mesh(&sample(CORNER_GAP), 0.0).regions().len(), 2);
}

#[test]
fn a_door_closes_when_the_radius_reaches_half_its_width() {
    let maze = text(&["...#...", ".......", "...#..."]);
    let crossing =
        |radius| find(&mesh(&maze, radius), [1.5, 1.5], [5.5, 1.5]).map(|path| path.length());
    assert_eq!(
        [0.499, 0.5, 0.6].map(crossing),
        [Ok(4.0), Err(PathFailure::NoPath), Err(PathFailure::NoPath)]
    );
}

#[test]
fn an_end_off_the_mesh_is_reported() {
    let mesh = mesh(&text(&["..#"]), 0.3);
    for off in [[2.5, 0.5], [0.29, 0.5], [-4.0, 0.5], [1e300, 0.5], [f64::NAN, 0.5]] {
        assert_eq!(find(&mesh, off, [1.0, 0.5]), Err(PathFailure::StartOffMesh));
        assert_eq!(find(&mesh, [1.0, 0.5], off), Err(PathFailure::GoalOffMesh));
    }
    assert!(find(&mesh, [0.3, 0.3], [1.7, 0.7]).is_ok(), "exactly one radius from two walls");
    assert!(Mesh::of(&text(&["."]), 0, -1.0).is_err());
}

#[test]
fn a_map_with_no_room_gives_an_empty_mesh() {
    let covered = with_obstacles(open_floor(4, 4), &[&rectangle(-1e6, -1e6, 1e6, 1e6)]);
    for (maze, radius) in [(text(&["###", "###"]), 0.0), (covered, 0.2), (open_floor(4, 4), 2.0)] {
        let mesh = mesh(&maze, radius);
        assert_eq!((mesh.polygons().len(), mesh.area()), (0, 0.0));
        assert_eq!(find(&mesh, [2.0, 2.0], [2.0, 2.0]), Err(PathFailure::StartOffMesh));
    }
}

#[test]
fn a_door_beside_a_straight_wall_parts_two_regions() {
    let mesh = mesh(
        &text(&[
            "........#........#........",
            "........#........#........",
            "........#........#........",
            ".........................E",
        ]),
        0.2,
    );
    assert_eq!(mesh.regions().len(), 3);
}

#[test]
fn rooms_and_corridors_get_names_and_connections() {
    let rows = [
        ".......#############.......",
        ".......#############.......",
        "...........................",
        ".......#############.......",
        ".......#############.......",
    ];
    let mesh = mesh(&text(&rows), 0.25);
    let name_at = |x| mesh.locate([x, 2.5]).unwrap().region().1.name.as_str();
    assert_eq!([3.0, 13.0, 23.0].map(name_at), ["west room", "central corridor", "east room"]);
    let connections: Vec<_> =
        mesh.regions().iter().map(|region| region.connections.clone()).collect();
    assert_eq!(connections, [vec![2], vec![2], vec![0, 1]]);
}

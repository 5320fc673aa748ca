//! OBJ navigation meshes: reading, storeys, lint, and paths and crowds on them.

use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::Cell;
use jamscope_engine::level::mesh::ProblemKind::{self, *};
use jamscope_engine::level::mesh::Up;
use jamscope_engine::maze::{GroupId, Maze, Model, Occupant, Tile};
use jamscope_engine::models::navmesh::{Mesh, PathEnd, PathFinder, Polygon};
use jamscope_formats as formats;
use jamscope_formats::{Format, Loss};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::data::data;
use super::{Folder, rows};
use crate::support::*;
use crate::version_1::fixture;

pub const BRIDGE: &str = include_str!("../../../docs/examples/bridge.obj");

type Face = Vec<[f64; 3]>;
type Turn = fn([f64; 3]) -> [f64; 3];

/// A level rectangle, by its least and greatest x and z.
fn quad([x0, z0]: [f64; 2], [x1, z1]: [f64; 2]) -> Face {
    vec![[x0, 0.0, z0], [x0, 0.0, z1], [x1, 0.0, z1], [x1, 0.0, z0]]
}

/// Each face has vertices of its own, as from Unity.
fn obj(faces: &[Face]) -> String {
    let face = |corners: &Face| {
        let vertices: String =
            corners.iter().map(|[x, y, z]| format!("v {x:e} {y} {z}\n")).collect();
        let corners: String =
            (1..=corners.len()).rev().map(|back| format!(" -{back}//1")).collect();
        format!("{vertices}f{corners}\n")
    };
    faces.iter().map(face).collect()
}

fn open(text: &str) -> Maze {
    formats::load(&Folder::new().write("mesh.obj", text)).unwrap()
}

fn kinds(maze: &Maze) -> Vec<ProblemKind> {
    maze.mesh_problems().iter().map(|problem| problem.kind).collect()
}

/// The length of a path between places on storeys, or the kind and size of the nearest break.
fn path(maze: &Maze, ends: [([f64; 2], usize); 2], radius: f64) -> Result<f32, (ProblemKind, f32)> {
    let storey = maze.placed_mesh().unwrap();
    let mesh = Mesh::of(maze, 0, radius / storey.cell_size()).unwrap();
    let (mesh, ends) = (&mesh, ends.map(|(at, number)| PathEnd::new(storey.to_cells(at), number)));
    assert_eq!(mesh.violations(), []);
    let found = PathFinder::default().find_between(mesh, ends);
    let nearest =
        |_| mesh.nearest_break(ends).map(|problem| (problem.kind, problem.size as f32)).unwrap();
    found.map(|path| (path.length() * storey.cell_size()) as f32).map_err(nearest)
}

fn flat(from: [f64; 2], to: [f64; 2]) -> [([f64; 2], usize); 2] {
    [(from, 0), (to, 0)]
}

#[test]
fn any_up_axis_and_rounded_seams_give_the_same_mesh_with_its_own_polygons() {
    let faces = [
        quad([0.0, 0.0], [4.0, 4.0]),
        quad([4.0004, 0.0], [8.0, 4.0]),
        quad([4.0, 4.0], [8.0, 12.0]),
    ];
    let turns: [(Up, Turn, f64); 3] = [
        (Up::Y, |point| point, 1.0),
        (Up::Z, |[x, y, z]| [x, -z, y], -1.0),
        (Up::X, |[x, y, z]| [y, x, -z], -1.0),
    ];
    for (up, turn, sign) in turns {
        let maze = open(&obj(&faces.clone().map(|face| face.into_iter().map(turn).collect())));
        let mesh = maze.placed_mesh().unwrap().mesh();
        assert_eq!(
            (mesh.up(), mesh.vertices().len(), mesh.islands(), kinds(&maze)),
            (up, 8, 1, vec![])
        );
        assert_eq!(rows(&maze)[3..5], ["........", "####...."]);
        assert_eq!(Mesh::of(&maze, 0, 0.3).unwrap().polygons().len(), 3);
        assert_eq!(path(&maze, flat([0.0, sign], [7.0, 8.0 * sign]), 0.0), Ok(10.0));
        assert_eq!(maze.source().unwrap().to_units([1.0, 2.0]), [1.0, 2.0 * sign]);
    }
}

#[test]
fn each_fault_is_found_alone() {
    let room = quad([0.0, 0.0], [4.0, 4.0]);
    let at = |corners: &[[f64; 2]]| corners.iter().map(|&[x, z]| [x, 0.0, z]).collect::<Face>();
    let mut flipped = quad([4.0, 0.0], [6.0, 4.0]);
    flipped.reverse();
    for (others, expected) in [
        (vec![quad([4.0, 0.0], [200.0, 4.0])], &[][..]),
        (vec![quad([6.0, 0.0], [8.0, 4.0])], &[Island]),
        (vec![quad([4.02, 0.0], [6.0, 4.0])], &[Seam, Island]),
        (vec![quad([4.0, 0.0], [6.0, 2.0]), quad([4.0, 2.0], [6.0, 4.0])], &[TJunction, Island]),
        (vec![at(&[[4.0, 0.0], [4.0, 4.0], [4.01, 2.0]])], &[Sliver]),
        (vec![flipped], &[Flipped]),
        (vec![quad([3.0, 3.0], [5.0, 5.0])], &[Island, Overlap]),
        (vec![at(&[[4.0, 0.0], [4.0, 4.0], [8.0, 4.0], [5.0, 2.0], [8.0, 0.0]])], &[NonConvex]),
        (
            vec![
                quad([4.0, 0.0], [6.0, 4.0]),
                vec![[4.0, 0.0, 0.0], [4.0, 0.0, 4.0], [9.0, 3.0, 2.0]],
            ],
            &[NonManifold],
        ),
    ] {
        assert_eq!(kinds(&open(&obj(&[vec![room.clone()], others].concat()))), expected);
    }
}

#[test]
fn a_path_climbs_to_a_storey_above_and_no_path_names_the_seam() {
    let mut maze = open(BRIDGE);
    assert_eq!(
        (maze.placed_mesh().unwrap().mesh().storeys(), kinds(&maze)),
        (2, vec![Seam, Island])
    );
    let up = [([6.0, 2.0], 0), ([6.0, 4.0], 1)];
    assert_eq!(path(&maze, up, 0.0), Ok((40f64.sqrt() + 10.0 + 104f64.sqrt()) as f32));
    assert_eq!(path(&maze, flat([6.0, 2.0], [6.0, 4.0]), 0.0), Ok(2.0));
    assert!((30.0..33.0).contains(&path(&maze, up, 1.0).unwrap()));
    assert_eq!(path(&maze, up, 1.6), Err((NarrowGap, 3.0)));
    assert_eq!(path(&maze, flat([6.0, 2.0], [14.0, 7.0]), 0.0), Err((Seam, 0.05)));

    maze.start_with_storey(1).unwrap();
    assert!(
        rows(&maze)[12].starts_with("####....###########") && maze.start_with_storey(2).is_err()
    );
    assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), maze);
    assert!(Format::Text.losses(&maze).contains(&Loss::Mesh));
}

#[test]
fn the_nearest_break_is_the_first_on_the_way_and_a_riser_is_none() {
    let [near, middle, far] =
        [[0.0, 4.0], [4.5, 9.0], [9.75, 12.0]].map(|[from, to]| quad([from, 0.0], [to, 4.0]));
    let maze = open(&obj(&[near.clone(), middle, far, quad([0.0, 4.25], [1.0, 5.0])]));
    assert_eq!(path(&maze, flat([1.0, 1.0], [11.0, 1.0]), 0.0), Err((Seam, 0.5)));

    let riser = vec![[4.0, 0.0, 0.0], [4.0, 0.0, 4.0], [4.0, 0.5, 4.0], [4.0, 0.5, 0.0]];
    let tread = quad([4.0, 0.0], [8.0, 4.0]).into_iter().map(|[x, _, z]| [x, 0.5, z]).collect();
    assert_eq!(
        path(&open(&obj(&[near, riser, tread])), flat([1.0, 1.0], [7.0, 1.0]), 0.0),
        Ok(6.0)
    );
}

#[test]
fn a_path_over_finely_divided_floor_bends_only_at_walls() {
    let squares =
        (0..60 * 60).map(|index| [index % 60, index / 60]).filter(|&[x, z]| x != 30 || z >= 40);
    let halves = squares
        .map(|at| quad(at.map(f64::from), at.map(|at| f64::from(at + 1))))
        .flat_map(|square| [square[..3].to_vec(), vec![square[0], square[2], square[3]]]);
    let maze = open(&obj(&Vec::from_iter(halves)));
    assert_eq!(path(&maze, flat([1.5, 57.0], [49.5, 43.0]), 0.0), Ok(50.0));
    assert_eq!(path(&maze, flat([6.0, 8.0], [46.0, 4.0]), 0.0), Ok(40.0 + 1.0 + 39.0));
}

#[test]
fn an_end_too_near_a_wall_is_off_the_mesh_and_not_on_the_storey_above() {
    let above = quad([-5.0, -5.0], [9.0, 9.0]).into_iter().map(|[x, _, z]| [x, 3.0, z]).collect();
    let maze = open(&obj(&[quad([0.0, 0.0], [8.0, 8.0]), above]));
    let (mesh, storey) = (Mesh::of(&maze, 0, 1.0).unwrap(), maze.placed_mesh().unwrap());
    let found = [[4.0, 4.0], [0.5, 4.0], [-2.0, 4.0]]
        .map(|at| mesh.locate_end(PathEnd::new(storey.to_cells(at), 0)).map(Polygon::storey));
    assert_eq!(found, [Some(0), None, Some(1)]);
}

#[test]
fn no_model_crosses_a_seam_and_walls_and_doors_change_the_mesh() {
    let mut maze = open(&obj(&[quad([0.0, 0.3], [5.0, 3.8]), quad([5.02, 0.3], [10.0, 3.8])]));
    let [width, height] = [maze.size().width(), maze.size().height()].map(|side| side as i32);
    maze.add_exit(GroupId::FIRST, Cell::new(width - 1, height / 2)).unwrap();
    maze.add_agent(Cell::new(0, height / 2), Occupant::Agent(GroupId::FIRST)).unwrap();
    let clears = |maze: &Maze| {
        Vec::from_iter(Model::ALL.iter().map(|model| {
            cleared_at(&survey(with(maze.clone(), &[&format!("model={}", model.name())]), 600))
                .is_some()
        }))
    };
    assert_eq!(clears(&maze), [false; 3]);
    maze.paint([-1, 0].map(|by| Cell::new(width / 2 + by, height / 2)), Tile::Floor);
    assert_eq!(clears(&maze), [true; 3]);
    maze.paint((0..height).map(|y| Cell::new(2, y)), Tile::Wall);
    assert_eq!(clears(&maze), [false; 3]);
}

#[test]
fn a_mesh_in_a_version_2_file_runs_on_its_faces() {
    let maze = formats::load(&fixture("mesh-v2.ron")).unwrap();
    assert_eq!(Mesh::of(&maze, 0, 0.3).unwrap().area(), 6.0);
    assert!(cleared_at(&survey(maze, 100)).is_some());
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let (folder, triangle) = (Folder::new(), "v 0 0 0\nv 0 0 9\nv 9 0 0\n");
    for (rest, cause) in [
        ("", "no face with an area"),
        ("f 1 2 9", "4:1: this face has vertex 9, and the file has only 3"),
        ("f 0 1 2", "4:1: `0` is no vertex"),
        ("f 1 2", "4:1: a face needs three corners"),
        ("v 1 nan 0", "4:1: `nan` is not a finite number"),
        ("v 1 2", "4:1: a vertex needs three numbers"),
        ("v 1e300 0 0\nf 1 2 4", "vertex 4 is not within"),
        (&"f 1 2 3\n".repeat(9000), "lie across one another"),
    ] {
        folder.assert_refused("mesh.obj", triangle.to_owned() + rest, cause);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Default::default() })]

    /// The two are built in quite different ways: this face by face, and that from one outline.
    #[test]
    fn a_radius_leaves_of_a_tiled_mesh_what_it_leaves_of_the_same_maze(
        is_floor in vec(vec(prop::bool::weighted(0.8), 9), 9),
        radius in 0.05..0.9f64,
    ) {
        let is_floor = |x: usize, y: usize| is_floor[y][x] || x == y;
        let row = |y| String::from_iter((0..9).map(|x| if is_floor(x, y) { '.' } else { '#' }));
        let drawn = Format::Ron.parse(&format!("(version: 2, rows: {:?})", Vec::from_iter((0..9).map(row)))).unwrap();
        let squares = (0..81).map(|index| [index % 9, index / 9]).filter(|&[x, y]| is_floor(x, y));
        let faces: Vec<_> = squares.map(|at| quad(at.map(|at| at as f64), at.map(|at| at as f64 + 1.0))).collect();
        let imported = open(&obj(&faces));
        prop_assert_eq!(imported.tiles(), drawn.tiles());

        let meshes = [&drawn, &imported].map(|maze| Mesh::of(maze, 0, radius).unwrap());
        prop_assert!((meshes[0].area() - meshes[1].area()).abs() < 0.02);
        for goal in drawn.size().cells().map(|cell| cell.centre().to_array().map(f64::from)) {
            let [own, theirs] = meshes.each_ref().map(|mesh| PathFinder::default().find(mesh, [4.5; 2], goal).err());
            prop_assert_eq!(own, theirs);
        }
    }
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn public_meshes_have_their_known_counts_and_carry_a_crowd() {
    for (file, expected, overlaps, area) in [
        ("three-fps-flat/navmesh.obj", [83, 95, 1], false, 1863.86),
        ("three-fps/navmesh.obj", [161, 131, 16], false, 1572.35),
        ("three-pathfinding/level.nav.obj", [551, 552, 24], true, 168.13),
    ] {
        let mut maze = formats::load(&data("navmesh").join(file)).unwrap();
        let storey = maze.placed_mesh().unwrap().clone();
        let (mesh, built) = (storey.mesh(), Mesh::of(&maze, 0, 0.0).unwrap());
        assert_eq!([mesh.vertices().len(), mesh.faces().len(), mesh.islands()], expected, "{file}");
        assert_eq!(mesh.storeys() > 1, overlaps, "{file}");
        assert!((built.area() * storey.cell_size().powi(2) - area).abs() < 0.01, "{file}");

        let polygons = built.regions()[0].polygons.iter().filter_map(|&id| built.polygon(id));
        let largest = polygons.max_by(|a, b| a.area().total_cmp(&b.area())).unwrap();
        let middle = (glam::DVec2::from(largest.centroid()) + largest.sheet()).to_array();
        maze.add_exit(GroupId::FIRST, Cell::containing(middle.map(|at| at as f32).into())).unwrap();
        scatter(&mut maze, GroupId::FIRST, 40).unwrap();
        let survey = survey(maze, 4000);
        assert!(cleared_at(&survey).is_some(), "{file}");
        assert!(
            jams(&survey).iter().all(|(kind, _)| !kind.fails_check()),
            "{file}: {:?}",
            jams(&survey)
        );
    }
}

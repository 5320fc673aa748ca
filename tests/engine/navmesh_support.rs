//! Geometry worked out the slow and plain way, to check the navmesh against.

use glam::DVec2;
use jamscope_engine::geometry::{Cell, Grid, Size};
use jamscope_engine::maze::{Maze, Obstacle, ObstacleKind, Tile};
use jamscope_engine::models::navmesh::{Mesh, Path, PathFailure, PathFinder};
use proptest::prelude::*;

pub type Segment = [DVec2; 2];

pub fn open_floor(width: u64, height: u64) -> Maze {
    Maze::new(Grid::filled(Size::new(width, height).unwrap(), Tile::Floor))
}

pub fn with_obstacles(mut maze: Maze, footprints: &[&[[f64; 2]]]) -> Maze {
    for footprint in footprints {
        let id = format!("o{}", maze.obstacles().len());
        maze.add_obstacle(Obstacle::new(id, ObstacleKind::Pillar, footprint.to_vec())).unwrap();
    }
    maze
}

pub fn rectangle(x0: f64, y0: f64, x1: f64, y1: f64) -> [[f64; 2]; 4] {
    [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]
}

/// A mesh that has passed every check.
#[track_caller]
pub fn mesh(maze: &Maze, radius: f64) -> Mesh {
    let mesh = Mesh::of(maze, 0, radius).unwrap();
    assert_eq!(mesh.violations(), []);
    mesh
}

/// A path that has passed every check.
#[track_caller]
pub fn find(mesh: &Mesh, from: [f64; 2], to: [f64; 2]) -> Result<Path, PathFailure> {
    let path = PathFinder::default().find(mesh, from, to)?;
    assert_eq!(path.violations(mesh), []);
    Ok(path)
}

pub fn legs(path: &Path) -> Vec<Segment> {
    path.nodes().windows(2).map(|leg| [leg[0].position.into(), leg[1].position.into()]).collect()
}

fn sides(corners: &[[f64; 2]]) -> impl Iterator<Item = Segment> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a.into(), b.into()])
}

/// Everything that blocks, as polygons: walls, obstacles, and a rim round the map.
pub struct Solids(Vec<Vec<[f64; 2]>>);

impl Solids {
    pub fn of(maze: &Maze, tick: u32) -> Self {
        let (size, tiles) = (maze.size(), maze.tiles_at(tick));
        let (width, height) = (size.width() as i32, size.height() as i32);
        let cells = (-1..=height).flat_map(|y| (-1..=width).map(move |x| Cell::new(x, y)));
        let square =
            |Cell { x, y }| rectangle(x.into(), y.into(), (x + 1).into(), (y + 1).into()).to_vec();
        let obstacles = maze.obstacles_at(tick).into_iter().filter(|obstacle| !obstacle.passable);
        Self(
            cells
                .filter(|&cell| !tiles.is_floor(cell))
                .map(square)
                .chain(obstacles.map(|obstacle| obstacle.footprint))
                .collect(),
        )
    }

    /// How far a point is from the nearest; inside one, less than zero by the depth.
    pub fn clearance(&self, point: DVec2) -> f64 {
        let from_one = |corners: &Vec<[f64; 2]>| {
            let crosses = |[a, b]: &Segment| {
                (a.y <= point.y) != (b.y <= point.y)
                    && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
            };
            let gap = |[a, b]: Segment| {
                a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
                    .distance(point)
            };
            let distance = sides(corners).map(gap).fold(f64::MAX, f64::min);
            if sides(corners).filter(crosses).count() % 2 == 1 { -distance } else { distance }
        };
        self.0.iter().map(from_one).fold(f64::MAX, f64::min)
    }

    /// The least clearance along a path, at points 0.02 cells apart.
    pub fn clearance_along(&self, path: &Path) -> f64 {
        let points = legs(path).into_iter().flat_map(|[a, b]| {
            let steps = (a.distance(b) / 0.02).ceil();
            (0..=steps as u32).map(move |step| a.lerp(b, f64::from(step) / steps))
        });
        points.map(|point| self.clearance(point)).fold(f64::MAX, f64::min)
    }
}

pub const SIDE: u64 = 12;

pub fn point() -> impl Strategy<Value = [f64; 2]> {
    // Half of them lie on the quarter cells, where seams and corners are.
    let coordinate =
        || prop_oneof![0.0..SIDE as f64, (0..=4 * SIDE).prop_map(|quarters| quarters as f64 / 4.0)];
    [coordinate(), coordinate()]
}

pub fn radius() -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.0), Just(0.25), Just(0.5), 0.05..1.2]
}

/// A few wall cells, and polygons of any shape that may overlap, touch, or stick out of the map.
pub fn cluttered_maze() -> impl Strategy<Value = Maze> {
    let offset = || prop_oneof![-3.0..3.0, (-6..=6).prop_map(|halves| f64::from(halves) / 2.0)];
    let footprint = (point(), prop::collection::vec([offset(), offset()], 3..6));
    let walls = prop::collection::vec((0..SIDE as i32, 0..SIDE as i32), 0..18);
    (walls, prop::collection::vec(footprint, 0..9)).prop_map(|(walls, footprints)| {
        let tile =
            |cell: Cell| if walls.contains(&(cell.x, cell.y)) { Tile::Wall } else { Tile::Floor };
        let mut maze = Maze::new(Grid::from_fn(Size::new(SIDE, SIDE).unwrap(), tile));
        for (number, ([x, y], offsets)) in footprints.into_iter().enumerate() {
            let corners = offsets.iter().map(|[dx, dy]| [x + dx, y + dy]).collect();
            // Those that cross themselves are refused, and so left out.
            _ = maze.add_obstacle(Obstacle::new(format!("o{number}"), ObstacleKind::Wall, corners));
        }
        maze
    })
}

use std::{collections::BTreeSet, sync::Arc};

use glam::DVec2;

use super::{
    Mesh,
    goals::Goals,
    locator::{MeshPoint, SLACK},
    mesh::FreeGround,
    polygon::bounds,
    routes::routes,
};
use crate::{
    fields::Arena,
    grid::{Cell, Grid, Rect},
    maze::{Group, Maze, Spawner, Steering, Tick, Tile},
    routing::Routes,
    sim::Epoch,
    spatial::Tuning,
};

/// An agent this many radii from the mesh can step onto it without crossing anything. It is a little
/// over 1, as the facets of a rounded corner stand out that far.
const STEP_ON_RADII: f64 = 1.1;

/// The navmesh model's static data for one epoch.
#[derive(Debug)]
pub(super) struct Layout {
    pub since: Tick,
    /// The walls with the cells that obstacles cover, as the other models see them.
    pub walls: Arc<Grid<Tile>>,
    pub arena: Arc<Arena>,
    pub groups: Vec<GroupLayout>,
    pub spawners: Vec<Spawner>,
    pub tuning: Tuning,
    /// Only spread steering has these.
    pub routes: Option<Routes>,
    /// Whether a wall can be thinner than a cell.
    pub has_obstacles: bool,
}

#[derive(Debug)]
pub(super) struct GroupLayout {
    /// Groups of one radius share theirs.
    pub mesh: Arc<Mesh>,
    exits: BTreeSet<Cell>,
    /// The corners of a box that holds every point where an agent leaves. It spares most a search.
    exit_bounds: [DVec2; 2],
    /// For each exit that an agent can reach, the point of the mesh nearest its middle.
    pub goals: Goals,
    /// How far a free agent goes in a substep.
    pub stride: f32,
}

impl GroupLayout {
    pub fn radius(&self) -> f32 {
        self.mesh.info.radius as f32
    }

    /// An agent leaves once its middle is in an exit, or its disc covers an exit's middle. Without
    /// the second, a large one could use no exit beside a wall or the map's edge.
    pub fn is_at_exit(&self, point: DVec2) -> bool {
        let [least, greatest] = self.exit_bounds;
        if (point.cmplt(least) | point.cmpgt(greatest)).any() {
            return false;
        }
        let (radius, cell) = (self.mesh.info.radius, Cell::containing(point.as_vec2().into()));
        let is_covered =
            |cell: Cell| middle(cell).distance(point) <= radius && self.exits.contains(&cell);
        self.exits.contains(&cell)
            || radius > 0.5
                && Rect::new(cell, 1, 1).grown(radius.ceil() as i32).cells().any(is_covered)
    }

    fn reach(&self) -> f64 {
        self.mesh.info.radius * STEP_ON_RADII + SLACK
    }

    /// Where an agent stands that is put at a point, unless there is no room for it there.
    pub fn standing_point(&self, point: DVec2) -> Option<MeshPoint> {
        self.mesh.nearest_within(point, self.reach())
    }
}

impl Layout {
    /// Lists each mesh once, however many groups share it.
    pub fn meshes(&self) -> Vec<&Arc<Mesh>> {
        let mut meshes: Vec<_> = self.groups.iter().map(|group| &group.mesh).collect();
        meshes.sort_by(|a, b| a.info.radius.total_cmp(&b.info.radius));
        meshes.dedup_by(|a, b| Arc::ptr_eq(a, b));
        meshes
    }
}

impl Epoch for Layout {
    fn build(maze: &Maze, since: Tick) -> Self {
        let (ground, (tuning, seconds)) = (FreeGround::at(maze, since), Tuning::new(maze));
        let mut groups: Vec<GroupLayout> = Vec::new();
        for group in maze.groups() {
            let radius = maze.radius_of(group);
            let built =
                groups.iter().map(|group| &group.mesh).find(|mesh| mesh.info.radius == radius);
            let mesh = built.cloned().unwrap_or_else(|| Mesh::on(&ground, radius).into());
            groups.push(group_layout(group, mesh, &ground.arena, seconds));
        }
        let spawners = maze.spawners().cloned().collect();
        let arena = Arc::new(ground.arena);
        let routes =
            (tuning.steering == Steering::Spread).then(|| routes(maze, &arena, &groups, &tuning));
        let has_obstacles = maze.has_shapes();
        Self {
            since,
            walls: maze.walls_at(since),
            arena,
            groups,
            spawners,
            tuning,
            routes,
            has_obstacles,
        }
    }

    fn bytes(&self) -> usize {
        let meshes: usize = self.meshes().into_iter().map(|mesh| mesh.bytes()).sum();
        let goals: usize = self.groups.iter().map(|group| group.goals.bytes()).sum();
        self.walls.size().area()
            + self.arena.cells().len()
            + meshes
            + goals
            + self.routes.as_ref().map_or(0, Routes::bytes)
    }
}

fn group_layout(group: &Group, mesh: Arc<Mesh>, arena: &Arena, seconds: f32) -> GroupLayout {
    /// A goal must lie this far within its limit, or an agent on it might not count as being there.
    const SPARE: f64 = 0.02;
    let (exits, radius): (BTreeSet<_>, _) = (arena.exits(group).collect(), mesh.info.radius);
    let goal = |&cell: &Cell| {
        let spot = mesh.nearest_within(middle(cell), radius.max(0.75))?;
        let offset = (spot.point - middle(cell)).abs();
        (offset.max_element() <= 0.5 - SPARE || offset.length() <= radius - SPARE).then_some(spot)
    };
    let goals = Goals::new(exits.iter().filter_map(goal));
    let [least, greatest] = bounds(exits.iter().copied().map(middle));
    let exit_bounds = [least - (radius + 1.0), greatest + (radius + 1.0)];
    GroupLayout { mesh, exits, exit_bounds, goals, stride: group.speed() as f32 * seconds }
}

pub(super) fn middle(cell: Cell) -> DVec2 {
    DVec2::new(cell.x.into(), cell.y.into()) + 0.5
}

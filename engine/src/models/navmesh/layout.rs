use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;

use super::Mesh;
use super::goals::Goals;
use super::locator::{MeshPoint, SLACK};
use super::mesh::GroundAtTick;
use super::polygon::bounds;
use super::routes::routes;
use crate::fields::Arena;
use crate::geometry::{Cell, Grid, Rect};
use crate::maze::MazeAtTick;
use crate::maze::{Goal, Leg, Maze, Spawner, Steering, Tick, Tile};
use crate::models::avoidance::Tuning;
use crate::models::routing::Routes;
use crate::sim::{Epoch, ReusableEpochs, Rules};

/// An agent this many radii from the mesh can step onto it without crossing anything. It is a little
/// over 1, as the facets of a rounded corner stand out that far.
const STEP_ON_RADII: f64 = 1.1;

/// The navmesh model's static data for one epoch.
#[derive(Debug)]
pub(super) struct MeshLayout {
    pub rules: Rules,
    /// The walls with the cells that obstacles cover, as the other models see them.
    pub walls: Arc<Grid<Tile>>,
    pub arena: Arc<Arena>,
    pub groups: Vec<MeshGroup>,
    pub spawners: Vec<Spawner>,
    pub tuning: Tuning,
    /// Spread steering has these, and so has a maze with a group that is led by its field.
    pub routes: Option<Arc<Routes>>,
    /// Whether a wall can be thinner than a cell.
    pub has_obstacles: bool,
    /// Whether each cell is a barricade, if any is.
    pub barricades: Option<Arc<Grid<bool>>>,
}

#[derive(Debug)]
pub(super) struct MeshGroup {
    /// Groups of one radius share theirs.
    pub mesh: Arc<Mesh>,
    pub exits: BTreeSet<Cell>,
    /// Whether those are a way out.
    leaves: bool,
    /// Whether its agents always steer by their field: a mesh knows no costs, and a path to a moving
    /// target is out of date at once.
    pub is_led_by_field: bool,
    /// The corners of a box that holds every point where an agent leaves. It spares most a search.
    exit_bounds: [DVec2; 2],
    /// For each exit that an agent can reach, the point of the mesh nearest its middle.
    pub goals: Goals,
    /// How far a free agent goes in a substep.
    pub stride: f32,
}

impl MeshGroup {
    pub fn radius(&self) -> f32 {
        self.mesh.info.radius as f32
    }

    /// An agent leaves once its middle is in an exit, or its disc covers an exit's middle. Without
    /// the second, a large one could use no exit beside a wall or the map's edge.
    pub fn is_at_exit(&self, point: DVec2) -> bool {
        let [least, greatest] = self.exit_bounds;
        if (point.cmplt(least) | point.cmpgt(greatest)).any() || !self.leaves {
            return false;
        }
        let (radius, cell) = (self.mesh.info.radius, Cell::containing(point.as_vec2()));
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

impl MeshLayout {
    /// Lists each mesh once, however many groups share it.
    pub fn meshes(&self) -> Vec<&Arc<Mesh>> {
        let mut meshes: Vec<_> = self.groups.iter().map(|group| &group.mesh).collect();
        meshes.sort_by(|a, b| a.info.radius.total_cmp(&b.info.radius));
        meshes.dedup_by(|a, b| Arc::ptr_eq(a, b));
        meshes
    }
}

impl Epoch for MeshLayout {
    fn build(rules: Rules, reusable: ReusableEpochs<Self>) -> Self {
        let earlier = reusable.same_walls;
        let (maze, since) = (&*Arc::clone(rules.maze()), rules.since);
        let (tuning, seconds) = Tuning::new(maze);
        let (arena, meshes) = match earlier {
            Some(own) => (
                Arc::clone(&own.arena),
                own.groups.iter().map(|group| Arc::clone(&group.mesh)).collect(),
            ),
            None => ground(maze, since, reusable.latest),
        };
        let groups = maze.legs().iter().zip(meshes);
        let groups: Vec<_> =
            groups.map(|(group, mesh)| group_layout(group, mesh, &arena, seconds)).collect();
        let needs_routes =
            tuning.steering == Steering::Spread || groups.iter().any(|group| group.is_led_by_field);
        let lent = reusable.map(|own| own.routes.as_deref());
        Self {
            walls: earlier.map_or_else(|| maze.walls_at(since), |own| Arc::clone(&own.walls)),
            routes: needs_routes.then(|| routes(maze, (&arena, lent), &groups, &tuning).into()),
            spawners: maze.spawners().cloned().collect(),
            has_obstacles: maze.has_shapes(),
            barricades: earlier.map_or_else(|| barricades(maze), |own| own.barricades.clone()),
            rules,
            arena,
            groups,
            tuning,
        }
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn bytes(&self) -> usize {
        let meshes: usize = self.meshes().into_iter().map(|mesh| mesh.bytes_for_paths()).sum();
        let goals: usize = self.groups.iter().map(|group| group.goals.bytes()).sum();
        self.walls.size().area()
            + self.arena.cells().len()
            + meshes
            + goals
            + self.rules.bytes()
            + self.routes.as_deref().map_or(0, Routes::bytes)
    }
}

/// The arena, and each group's mesh.
fn ground(
    maze: &MazeAtTick,
    since: Tick,
    latest: Option<&MeshLayout>,
) -> (Arc<Arena>, Vec<Arc<Mesh>>) {
    let (ground, mut meshes) = (GroundAtTick::at(maze, since), Vec::<Arc<Mesh>>::new());
    for radius in maze.legs().iter().map(|group| group.radius) {
        let built = meshes.iter().find(|mesh| mesh.info.radius == radius).cloned();
        let mut earlier = latest.into_iter().flat_map(|own| &own.groups).map(|own| &*own.mesh);
        let earlier = earlier.find(|mesh| mesh.info.radius == radius);
        meshes.push(built.unwrap_or_else(|| Mesh::on(&ground, radius, earlier).into()));
    }
    (ground.arena.with_costs_of(maze).into(), meshes)
}

fn barricades(maze: &Maze) -> Option<Arc<Grid<bool>>> {
    let mut cells = (!maze.barricades().is_empty()).then(|| Grid::filled(maze.size(), false))?;
    maze.barricades().iter().flat_map(|it| it.area.cells()).for_each(|cell| cells.set(cell, true));
    Some(cells.into())
}

fn group_layout(group: &Leg, mesh: Arc<Mesh>, arena: &Arena, seconds: f32) -> MeshGroup {
    /// A goal must lie this far within its limit, or an agent on it might not count as being there.
    const SPARE: f64 = 0.02;
    let (exits, radius): (BTreeSet<_>, _) = (arena.exits(group).collect(), mesh.info.radius);
    let goal = |&cell: &Cell| {
        let spot = mesh.nearest_within(middle(cell), radius.max(0.75))?;
        let offset = (mesh.on_sheet(spot) - middle(cell)).abs();
        (offset.max_element() <= 0.5 - SPARE || offset.length() <= radius - SPARE).then_some(spot)
    };
    let goals = Goals::new(exits.iter().filter_map(goal));
    let [least, greatest] = bounds(exits.iter().copied().map(middle));
    let exit_bounds = [least - (radius + 1.0), greatest + (radius + 1.0)];
    let (leaves, is_led_by_field) =
        (group.leaves(), arena.has_costs() || group.goal == Goal::Target);
    MeshGroup {
        mesh,
        exits,
        leaves,
        is_led_by_field,
        exit_bounds,
        goals,
        stride: group.speed as f32 * seconds,
    }
}

pub(super) fn middle(cell: Cell) -> DVec2 {
    DVec2::new(cell.x.into(), cell.y.into()) + 0.5
}

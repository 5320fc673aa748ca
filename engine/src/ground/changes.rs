//! A maze's ground at each tick.

use std::sync::{Arc, OnceLock};

use super::{Ground, shapes};
use crate::geometry::Position;
use crate::level::mesh::PlacedMesh;
use crate::maze::{Maze, Tick};
use crate::models::navmesh::Mesh;

/// All the arrangements of one level have about this many edges at most.
const MOST_EDGES: usize = 5_000_000;

/// Where the walls come from.
#[derive(Clone, Copy, PartialEq)]
enum GroundSource {
    /// The maze's cells and obstacles, or one storey of its mesh.
    Outline,
    /// The shapes that a game sent.
    Shapes,
    /// A mesh, for positions that have a height: the one that the game last sent, or else the maze's.
    Mesh,
}

/// Each arrangement is worked out when it is first needed.
pub(crate) struct Grounds {
    maze: Arc<Maze>,
    origin: GroundSource,
    /// Whether it follows every change. A large level that changes all the time is only sampled.
    pub is_exact: bool,
    /// Each holds from its tick until the next one's.
    epochs: Vec<(Tick, OnceLock<Ground>)>,
    /// From where to where each link leads. One that leads both ways is here twice.
    pub links: Vec<[Position; 2]>,
}

impl Grounds {
    pub fn of(maze: &Arc<Maze>) -> Self {
        let extras = maze.recording().map(|recorded| &recorded.recording.extras);
        let (origin, changes, edges) = if let Some(mesh) = maze.mesh_with_heights() {
            (
                GroundSource::Mesh,
                maze.rebakes().collect(),
                16 * mesh.mesh().faces().len() + mesh.size().area() / 4,
            )
        } else if maze.is_recorded_level() {
            (
                GroundSource::Shapes,
                shapes::changes(maze),
                4 * extras.map_or(0, |extras| extras.patches.len()),
            )
        } else {
            (GroundSource::Outline, maze.wall_changes().collect(), maze.size().area() / 8)
        };
        let mut ticks = Vec::from_iter([0].into_iter().chain(changes));
        ticks.dedup();
        let every = (ticks.len() * edges).div_ceil(MOST_EDGES).clamp(1, ticks.len());
        let epochs = ticks.into_iter().step_by(every).map(|tick| (tick, OnceLock::new())).collect();
        let drawn = maze.links().iter().flat_map(|link| link.directions());
        let mut links =
            Vec::from_iter(drawn.map(|link| {
                [link.from, link.to].map(|end| maze.position_at(end.centre().as_dvec2()))
            }));
        if let Some(recorded) = maze.recording() {
            for link in recorded.recording.extras.meshes.iter().flat_map(|sent| sent.links()) {
                let [from, to] = link.ends.map(|end| recorded.placement.place(end));
                let new = [[from, to], [to, from]].into_iter().take(1 + usize::from(link.two_way));
                links.extend(Vec::from_iter(new.filter(|new| !links.contains(new))));
            }
        }
        Self { maze: Arc::clone(maze), origin, is_exact: every == 1, epochs, links }
    }

    fn epoch(&self, tick: f64) -> usize {
        self.epochs.partition_point(|epoch| f64::from(epoch.0) <= tick).saturating_sub(1)
    }

    pub fn at(&self, tick: f64) -> &Ground {
        let epoch = self.epoch(tick);
        if self.origin == GroundSource::Shapes && self.epochs[epoch].1.get().is_none() {
            (0..epoch).for_each(|earlier| _ = self.of_epoch(earlier));
        }
        self.of_epoch(epoch)
    }

    /// A game's shapes need the epoch before to be there already.
    fn of_epoch(&self, epoch: usize) -> &Ground {
        let (since, ground) = &self.epochs[epoch];
        ground.get_or_init(|| match (self.origin, self.maze.mesh_with_heights()) {
            (GroundSource::Mesh, Some(mesh)) => Ground::on_mesh(self.baked(mesh, *since)),
            (GroundSource::Shapes, _) => {
                let earlier = self.epochs[..epoch].last();
                shapes::ground(
                    &self.maze,
                    *since,
                    earlier.and_then(|(tick, it)| Some((*tick, it.get()?))),
                )
            }
            (GroundSource::Outline | GroundSource::Mesh, _) => {
                let (rings, bounds) = Mesh::outline_of(&self.maze, *since);
                Ground::flat(rings, bounds, self.maze.placed_mesh().is_some())
            }
        })
    }

    fn baked(&self, own: &PlacedMesh, tick: Tick) -> PlacedMesh {
        self.maze.rebaked_mesh_at(tick).map_or_else(|| own.clone(), |mesh| own.with_mesh(mesh))
    }

    /// Whether its walls are truer than the maze's cells.
    pub fn has_shapes(&self) -> bool {
        self.origin != GroundSource::Outline
    }

    /// Whether no wall is known at any time.
    pub fn is_open_floor(&self) -> bool {
        self.epochs.len() == 1 && !self.at(0.0).has_walls()
    }

    pub fn changes_within(&self, [from, to]: [f64; 2]) -> bool {
        self.epoch(from) != self.epoch(to)
    }

    /// Whether agents have no way that it lacks, such as a link or a stair to another storey.
    pub fn is_whole(&self) -> bool {
        let has_storeys = self.maze.placed_mesh().is_some_and(|own| own.mesh().storeys() > 1);
        self.is_exact
            && (self.origin == GroundSource::Mesh || self.links.is_empty() && !has_storeys)
    }
}

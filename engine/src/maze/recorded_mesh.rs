//! A recording on a game's own navigation mesh.

use std::sync::Arc;

use glam::{DMat2, DVec2};

use super::{Maze, MazeError, Model, Tick};
use crate::geometry::Position;
use crate::level::mesh::{FloorMesh, PlacedMesh, Up};
use crate::recording::{Height, Placement, Recorded, quantile};

/// So many of a recording's positions show how well it lies on a mesh.
const MOST_COMPARED: usize = 200;
/// Most of them are within this share of the mesh's size from it, or within so many cells.
const NEAR: (f64, f64) = (0.02, 2.0);
/// Axes other than the mesh's own must put them this many times nearer.
const CLEARLY: f64 = 2.0;

impl PlacedMesh {
    /// Places a recording whose ground coordinates are the mesh's.
    fn placement(&self, up: Up, fps: Option<f64>) -> Placement {
        let (scale, flip_y) = (self.cell_size().recip(), self.mesh().top_view().flips_y());
        Placement {
            scale,
            offset: self.to_cells([0.0; 2]),
            up,
            flip_y,
            axes: DMat2::IDENTITY.to_cols_array_2d(),
            fps,
        }
    }

    /// How many cells most of a recording's positions are from the mesh.
    fn misfit(&self, recorded: &Recorded) -> f64 {
        let tracks = &recorded.recording.tracks;
        let each = MOST_COMPARED.div_ceil(tracks.len());
        let mut gaps = Vec::new();
        for track in tracks.iter().step_by(tracks.len().div_ceil(MOST_COMPARED)) {
            let samples = track.samples.read();
            // One that falls off starts on the mesh, and may spend most of its rows far below.
            let early = (0..each)
                .map(|part| samples.get((samples.len() - 1) * part * part / (each * each)).at);
            for at in early.map(|at| recorded.placement.place(at)) {
                gaps.extend(
                    self.locate(at).map(|spot| spot.at.distance(at) + spot.at.height_gap(at) / 4.0),
                );
            }
        }
        quantile(gaps, 0.4).unwrap_or(f64::INFINITY)
    }

    fn is_near(&self, misfit: f64) -> bool {
        misfit <= NEAR.1.max(NEAR.0 * f64::from(self.sheets().stride()))
    }
}

impl Maze {
    /// The mesh that a recording's game sent, playing it.
    pub(super) fn on_sent_mesh(mut recorded: Recorded) -> Result<Self, MazeError> {
        let extras = &recorded.recording.extras;
        let sent = extras.widest_mesh().ok_or(crate::level::mesh::MeshError::Empty)?;
        // The cells that a game asks for are as wide as its agents, which suits the jam finder best.
        let asked = extras.cell.and_then(|cell| {
            PlacedMesh::new(sent.mesh().ok()?, sent.mesh().ok()?.main_storey(), cell).ok()
        });
        let asked = asked.filter(|own| own.sheets().storeys().len() == own.mesh().storeys());
        let mesh = asked.map_or_else(|| PlacedMesh::fitted(sent.mesh()?), Ok)?;
        let mut maze = Self::new(mesh.tiles());
        maze.set_name(extras.name.as_deref().unwrap_or_default());
        maze.settings_mut().model = Model::Navmesh;
        let up = if recorded.recording.has_height() { mesh.mesh().up() } else { Up::Z };
        let (links, placement) = (extras.links(), mesh.placement(up, recorded.placement.fps));
        maze.set_placed_mesh(Some(mesh));
        maze.add_mesh_links(&links);
        recorded.placement = placement;
        maze.play(Some(recorded)).map(|()| maze)
    }

    /// A recording with height in the mesh's units, if it lies on the mesh so. Its axes are the mesh's
    /// own, unless others fit clearly better.
    pub(super) fn on_mesh_axes(&self, recorded: &Recorded) -> Option<Recorded> {
        let mesh = self.placed_mesh()?;
        let axes = match recorded.recording.preamble.height {
            Height::None => return None,
            Height::Chosen(up) => vec![up],
            Height::Found(_) | Height::Unclear => vec![mesh.mesh().up(), Up::Y, Up::Z],
        };
        let tried = axes.into_iter().map(|up| {
            let placed = Recorded {
                placement: mesh.placement(up, recorded.placement.fps),
                ..recorded.clone()
            };
            (mesh.misfit(&placed), placed)
        });
        let (misfit, best) =
            tried.reduce(|best, next| if CLEARLY * next.0 + 0.1 < best.0 { next } else { best })?;
        mesh.is_near(misfit).then_some(best)
    }

    pub(super) fn is_walked_by(&self, recorded: &Recorded) -> bool {
        self.walked_mesh_for(recorded).is_some_and(|mesh| mesh.is_near(mesh.misfit(recorded)))
    }

    fn walked_mesh_for(&self, recorded: &Recorded) -> Option<&PlacedMesh> {
        self.placed_mesh().filter(|_| recorded.recording.has_height())
    }

    /// Its mesh, if positions have a height that says where on it they are.
    pub(crate) fn mesh_with_heights(&self) -> Option<&PlacedMesh> {
        self.recording().map_or(self.placed_mesh(), |recorded| self.walked_mesh_for(recorded))
    }

    /// The ticks on which its recording's game sent another mesh.
    pub fn rebakes(&self) -> impl Iterator<Item = Tick> {
        self.recording().into_iter().flat_map(|recorded| {
            recorded
                .recording
                .extras
                .meshes
                .iter()
                .skip(1)
                .map(|sent| recorded.tick_of(sent.time).round() as Tick)
        })
    }

    /// The mesh that its game had last sent by a tick, unless that is the maze's own or has no floor.
    pub fn rebaked_mesh_at(&self, tick: Tick) -> Option<Arc<FloorMesh>> {
        let meshes = &self.recording()?.recording.extras.meshes;
        let count = 1 + self.rebakes().take_while(|&rebake| rebake <= tick).count();
        let sent = meshes.iter().take(count).rev().find_map(|sent| sent.mesh().ok())?;
        (sent != *self.placed_mesh()?.mesh()).then_some(sent)
    }

    /// The point of its cells for a position in the plan.
    #[inline]
    pub fn on_sheet(&self, at: Position) -> DVec2 {
        self.mesh_with_heights().map_or(at.plan, |mesh| mesh.on_sheet(at))
    }

    /// Whether its places have a height.
    pub fn has_height(&self) -> bool {
        self.recording()
            .map_or(self.level.placed_mesh.is_some(), |recorded| recorded.recording.has_height())
    }
}

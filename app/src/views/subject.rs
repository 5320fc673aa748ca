use std::borrow::Cow;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use jamscope_engine::diagnosis::{Jam, Together};
use jamscope_engine::fields::{DistanceField, FlowField};
use jamscope_engine::geometry::{Cell, Grid, Rect};
use jamscope_engine::maze::{GroupId, Maze, Tick, Tile};
use jamscope_engine::models::grid::GridView;
use jamscope_engine::models::horde::HordeView;
use jamscope_engine::models::navmesh::{Mesh, NavmeshView};
use jamscope_engine::models::routing::TravelField;
use jamscope_engine::run::Moment;
use jamscope_engine::sim::{AgentId, AgentView};
use jamscope_formats::{Art, Image};

use super::{Opacities, Probe, StoreyView};
use crate::describe;
use crate::render::{Area, Field, SceneItem};
use crate::theme::{Palette, Theme};

/// A set of layers: a bit for each row of their table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers(pub(super) u64);

/// The designer's choices of what to show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub layers: Layers,
    pub opacities: Opacities,
    /// The group whose fields are shown, and which the tools place things for.
    pub group: GroupId,
    pub selected: Option<AgentId>,
    pub theme: Theme,
    /// A bit for each category of a game's drawings.
    pub hidden_categories: u64,
    /// How a level with height is seen, once the designer has changed that.
    pub storeys: Option<StoreyView>,
}

/// Everything that a picture shows.
#[derive(Clone)]
pub struct Subject {
    pub maze: Arc<Maze>,
    /// Absent until a run has produced its first; only the map is drawn then.
    pub moment: Option<Arc<Moment>>,
    pub jams: Arc<[Jam]>,
    /// The one that was last gone to. It is drawn even if it is muted or only possible.
    pub visited_jam: Option<Jam>,
    pub look: Look,
    pub probe: Option<Arc<Probe>>,
    /// The pinned run, at the same simulated time.
    pub pinned: Option<Arc<Moment>>,
    /// The picture that the maze names, once it has loaded.
    pub underlay: Option<Arc<Image>>,
    /// The tiles of its level, once they have been drawn.
    pub art: Option<Arc<Art>>,
    /// The maze as it is now, if the moment is still of the one before.
    pub latest: Option<Arc<Maze>>,
    /// Several takes, whose waiting is shown in place of this run's.
    pub together: Option<Arc<Together>>,
}

impl Subject {
    pub fn new(maze: Arc<Maze>, moment: Option<Arc<Moment>>, look: Look) -> Self {
        Self {
            maze,
            moment,
            look,
            jams: Arc::default(),
            visited_jam: None,
            probe: None,
            pinned: None,
            underlay: None,
            art: None,
            latest: None,
            together: None,
        }
    }

    /// Whether both would give the same picture.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let parts = |subject: &Self| {
            let (mazes, moments) = (
                [Some(&subject.maze), subject.latest.as_ref()],
                [&subject.moment, &subject.pinned],
            );
            (
                mazes.map(|maze| maze.map(Arc::as_ptr)),
                moments.map(|moment| moment.as_ref().map(Arc::as_ptr)),
                subject.probe.as_ref().map(Arc::as_ptr),
                subject.underlay.as_ref().map(Arc::as_ptr),
                subject.art.as_ref().map(Arc::as_ptr),
                subject.together.as_ref().map(Arc::as_ptr),
                subject.look,
            )
        };
        parts(self) == parts(other)
            && Arc::ptr_eq(&self.jams, &other.jams)
            && self.visited_jam == other.visited_jam
    }

    pub fn is_sketch(&self) -> bool {
        self.moment.as_ref().is_some_and(|moment| moment.is_sketch)
    }

    pub fn tick(&self) -> Tick {
        self.moment.as_ref().map_or(0, |moment| moment.frame.tick)
    }

    /// The maze with its towers, exits and such as they are at this tick.
    pub fn now(&self) -> Cow<'_, Maze> {
        self.maze.as_at(self.tick())
    }

    pub fn palette(&self) -> &'static Palette {
        self.look.theme.palette()
    }

    pub fn walls(&self) -> Arc<Grid<Tile>> {
        let shown = self.moment.as_ref().map(|moment| Arc::clone(&moment.frame.walls));
        shown.unwrap_or_else(|| self.maze.walls_at(0))
    }

    pub fn agents(&self) -> &[AgentView] {
        self.moment.as_ref().map_or(&[], |moment| &moment.frame.agents)
    }

    pub fn selected_agent(&self) -> Option<&AgentView> {
        self.moment.as_ref()?.frame.agent(self.look.selected?)
    }

    pub fn distances(&self) -> Option<&Arc<DistanceField>> {
        self.grid()?.distances(self.look.group)
    }

    pub fn flow(&self) -> Option<&Arc<FlowField>> {
        self.horde()?.flow(self.look.group)
    }

    /// The field that the chosen group follows at this tick, under spread steering.
    pub fn travel_field(&self) -> Option<&Arc<TravelField>> {
        let of_horde = self.horde().and_then(|horde| horde.travel_field(self.look.group));
        of_horde.or_else(|| self.navmesh()?.travel_field(self.look.group))
    }

    pub fn grid(&self) -> Option<&GridView> {
        self.moment.as_ref()?.model.grid()
    }

    pub fn horde(&self) -> Option<&HordeView> {
        self.moment.as_ref()?.model.horde()
    }

    pub fn navmesh(&self) -> Option<&NavmeshView> {
        self.moment.as_ref()?.model.navmesh()
    }

    pub fn mesh(&self) -> Option<&Arc<Mesh>> {
        self.navmesh()?.mesh(self.look.group)
    }

    /// " of Runners", or nothing where there is only one group.
    pub fn of_group(&self) -> String {
        let group = self.maze.group(self.look.group).ok().filter(|_| self.maze.groups().len() > 1);
        group.map_or(String::new(), |group| format!(" of {}", describe::short(group.name())))
    }

    /// A colour for each of the maze's cells.
    pub fn field(
        &self,
        colour: impl Fn(Cell) -> egui::Color32 + Send + Sync + 'static,
    ) -> SceneItem {
        let area = maze_area(&self.maze);
        let first = area.min.as_ivec2();
        let colour = move |at: IVec2| colour(Cell::new(first.x + at.x, first.y + at.y));
        Field::new(area.size().as_uvec2(), colour).placed(area.min, 1.0).into()
    }
}

/// A point of a mesh or a footprint, as precise as the screen needs.
pub fn narrow(point: [f64; 2]) -> Vec2 {
    glam::DVec2::from(point).as_vec2()
}

pub fn corner(cell: Cell) -> Vec2 {
    IVec2::new(cell.x, cell.y).as_vec2()
}

pub fn cell_area(area: Rect) -> Area {
    Area { min: corner(area.min), max: corner(area.max) }
}

/// The maze's extent, with its exit row and, unless it runs on the grid, its spawn margin.
pub fn maze_area(maze: &Maze) -> Area {
    let (size, settings) = (maze.size(), maze.settings());
    let margin = if settings.model.has_discs() { maze.spawn_margin() } else { 0 };
    let end =
        UVec2::new(size.width() + margin, size.height() + margin.max(settings.exit_row.into()));
    Area { min: Vec2::ZERO - margin as f32, max: end.as_vec2() }
}

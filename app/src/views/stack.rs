//! A level with height, whose storeys are stacked as they are in the game.
//!
//! Layers draw on the maze's cells, where storeys lie side by side. A [`Stack`] says where each point
//! of those is in space and on the screen, and which point a click means.

use glam::{DVec2, Vec2, Vec3};
use jamscope_engine::geometry::{Cell, Position};
use jamscope_engine::level::mesh::PlacedMesh;
use jamscope_engine::maze::Maze;

use super::Look;
use super::subject::{Subject, cell_area, maze_area};
use crate::render::{Angles, Area, Camera, PlaceInSpace, Terrain};

/// A mesh whose heights differ by less than this share of its width is drawn flat.
const FLAT: f64 = 0.02;
/// Floors that differ by more than this many cells from one cell to the next are not one slope.
const LEDGE: f32 = 1.5;
/// A line of sight is followed down in steps of so many cells, but in no more steps than these.
const SIGHT_STEP: (f32, f32) = (0.2, 4000.0);

/// How the designer looks at a level with height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoreyView {
    /// The storeys above this one are faint, or from straight above are cut away.
    pub storey: usize,
    pub angles: Angles,
}

#[derive(Clone, Copy)]
pub struct Stack<'a> {
    pub mesh: &'a PlacedMesh,
    pub view: StoreyView,
}

impl<'a> Stack<'a> {
    /// `None` for a flat level. With no `view` it is seen in 3D.
    pub fn of(maze: &'a Maze, view: Option<StoreyView>) -> Option<Self> {
        let mesh = maze.placed_mesh()?;
        let (sheets, [low, high]) = (mesh.sheets(), mesh.height_span());
        let is_sloped =
            high - low > FLAT * f64::from(mesh.size().width().max(mesh.size().height()));
        let is_walked = maze.settings().model.has_mesh() || maze.recording().is_some();
        let mut view =
            view.unwrap_or(StoreyView { storey: sheets.first(), angles: Angles::OBLIQUE });
        view.storey = view.storey.clamp(sheets.storeys().start, sheets.storeys().end - 1);
        (sheets.are_several() || is_sloped && is_walked).then_some(Self { mesh, view })
    }

    pub fn is_top_down(self) -> bool {
        self.view.angles == Angles::ABOVE
    }

    /// How much shows of a storey's floor, and of what is on it.
    pub fn opacities(self, storey: usize) -> [f32; 2] {
        match (storey.cmp(&self.view.storey), self.is_top_down()) {
            (std::cmp::Ordering::Greater, true) => [0.0; 2],
            (std::cmp::Ordering::Greater, false) => [0.3, 0.55],
            (std::cmp::Ordering::Less, true) => [0.45, 0.25],
            _ => [1.0; 2],
        }
    }

    /// A position of the level, with its height counted from the lowest floor.
    pub fn in_space(self, at: Position) -> Vec3 {
        at.plan.extend(at.height - self.mesh.height_span()[0]).as_vec3()
    }

    fn cell_height(self, cell: Cell) -> Option<f32> {
        let height = self.mesh.cell_heights().get(cell).filter(|height| height.is_finite())?;
        Some(height - self.mesh.height_span()[0] as f32)
    }

    /// The height at a point, of the slope that the cell at `anchor` is on.
    fn height_at(self, point: Vec2, anchor: Vec2) -> Option<f32> {
        let own = self.cell_height(Cell::containing(anchor))?;
        let (first, share) = (Cell::containing(point - 0.5), (point - 0.5).fract_gl());
        let at = |dx, dy| {
            let height =
                self.cell_height(Cell::new(first.x.saturating_add(dx), first.y.saturating_add(dy)));
            height.filter(|height| (height - own).abs() <= LEDGE).unwrap_or(own)
        };
        let [near, far] = [0, 1].map(|dy| at(0, dy) + (at(1, dy) - at(0, dy)) * share.x);
        Some(near + (far - near) * share.y)
    }

    fn storey_height(self, storey: usize) -> f32 {
        (self.mesh.storey_height(storey) - self.mesh.height_span()[0]) as f32
    }

    fn top(self) -> f32 {
        (self.mesh.height_span()[1] - self.mesh.height_span()[0]) as f32
    }

    /// How far above the floor of a point some height is, unless that is as good as on it.
    pub fn rise_at(self, point: Vec2, height: f32) -> f32 {
        let rise = height - self.mesh.height_span()[0] as f32 - self.place(point).at.z;
        // A game may log an agent's middle, and not its feet.
        if (-0.5..(self.mesh.headroom() as f32).min(2.0)).contains(&rise) { 0.0 } else { rise }
    }

    /// What the level covers of the camera's plane.
    pub fn extent(self) -> Area {
        Area::of(self.mesh.rim().map(|(_, [at, _])| self.view.angles.flatten(self.in_space(at))))
    }

    /// The part of the sheets that may show in an area of the camera's plane.
    pub(super) fn cells_in(self, area: Area) -> Area {
        let seen = |height| area.corners().map(|corner| self.view.angles.at_height(corner, height));
        let plan = Area::of([0.0, self.top()].into_iter().flat_map(seen));
        let sheets = self.mesh.sheets();
        let last = sheets.storeys().map(|storey| sheets.offset(storey).x).fold(0.0, f64::max);
        Area { max: plan.max + Vec2::X * last as f32, ..plan }
    }

    /// The point of a storey's floor that shows at a point of the camera's plane.
    fn hit(self, point: Vec2, storey: usize) -> Option<Vec2> {
        let (sheets, step) = (self.mesh.sheets(), SIGHT_STEP.0.max(self.top() / SIGHT_STEP.1));
        let sheet = cell_area(sheets.area(storey));
        let mut heights =
            (0..=(self.top() / step) as u32 + 1).map(|index| self.top() - index as f32 * step);
        heights.find_map(|height| {
            let near = self.view.angles.at_height(point, height) + sheet.min;
            let floor = self
                .height_at(near, near)
                .filter(|floor| (0.0..=step + LEDGE).contains(&(floor - height)))?;
            let at = self.view.angles.at_height(point, floor) + sheet.min;
            (sheet.contains(at) && self.mesh.is_floor(Cell::containing(at))).then_some(at)
        })
    }

    /// The same, or where that storey has no floor there, a point level with it.
    pub fn pick_on(self, point: Vec2, storey: usize) -> Vec2 {
        let level = || self.view.angles.at_height(point, self.storey_height(storey)).as_dvec2();
        self.hit(point, storey)
            .unwrap_or_else(|| self.mesh.sheets().on_sheet(level(), storey).as_vec2())
    }

    /// The storey in focus comes first, then those below it, and last the faint ones above.
    fn pick(self, point: Vec2) -> Vec2 {
        let (all, focus) = (self.mesh.sheets().storeys(), self.view.storey);
        let others =
            (all.start..focus).rev().chain(focus + 1..all.end).filter(|_| !self.is_top_down());
        [focus]
            .into_iter()
            .chain(others)
            .find_map(|storey| self.hit(point, storey))
            .unwrap_or_else(|| self.pick_on(point, focus))
    }
}

impl Terrain for Stack<'_> {
    fn place(&self, point: Vec2) -> PlaceInSpace {
        let (sheets, exact) = (self.mesh.sheets(), point.as_dvec2());
        let storey = sheets.storey_at(exact);
        let height = self.height_at(point, point).unwrap_or_else(|| self.storey_height(storey));
        PlaceInSpace { storey, at: sheets.plan(exact).as_vec2().extend(height) }
    }

    fn square(&self, min: Vec2, side: f32) -> Option<(usize, [Vec3; 4])> {
        let (sheets, middle) = (self.mesh.sheets(), min + side / 2.0);
        self.mesh.is_floor(Cell::containing(middle)).then_some(())?;
        let (storey, own) = (sheets.storey_at(middle.as_dvec2()), self.height_at(middle, middle)?);
        let corners = Area { min, max: min + side }.corners();
        let in_space = |corner: Vec2| {
            (corner - sheets.offset(storey).as_vec2())
                .extend(self.height_at(corner, middle).unwrap_or(own))
        };
        Some((storey, corners.map(in_space)))
    }
}

impl Look {
    /// The same with the storey of a point of the cells in focus.
    pub fn focused_on(self, at: Vec2, maze: &Maze) -> Self {
        let focused = |stack: Stack| StoreyView { storey: stack.place(at).storey, ..stack.view };
        Self { storeys: Stack::of(maze, self.storeys).map(focused), ..self }
    }
}

/// Between the maze's cells and the screen, whether or not the level has height.
impl Subject {
    pub fn stack(&self) -> Option<Stack<'_>> {
        Stack::of(&self.maze, self.look.storeys)
    }

    /// What the maze covers of the camera's plane.
    pub fn extent(&self) -> Area {
        self.stack().map_or(maze_area(&self.maze), Stack::extent)
    }

    /// Where a point of the cells is on that plane.
    pub fn flatten(&self, at: Vec2) -> Vec2 {
        self.stack().map_or(at, |stack| stack.view.angles.flatten(stack.place(at).at))
    }

    pub fn to_viewport(&self, camera: Camera, at: Vec2) -> Vec2 {
        camera.to_viewport(self.flatten(at))
    }

    /// Whether a point of the cells is in view, and not on a storey that is faint.
    pub fn shows(&self, camera: Camera, at: Vec2) -> bool {
        let is_clear = |stack: Stack| stack.opacities(stack.place(at).storey)[1] == 1.0;
        camera.visible().contains(self.flatten(at)) && self.stack().is_none_or(is_clear)
    }

    /// The point of the cells that shows at a point of the view. An agent is picked on any storey that shows.
    pub fn pick(&self, camera: Camera, point: Vec2) -> Vec2 {
        let point = camera.to_world(point);
        let Some(stack) = self.stack() else { return point };
        let under_pointer = self.agents().iter().filter_map(|agent| {
            let place = stack.place(agent.position);
            let gap = stack.view.angles.flatten(place.at).distance(point);
            (gap <= agent.radius && stack.opacities(place.storey)[1] > 0.5)
                .then_some((gap, agent.position))
        });
        under_pointer
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or_else(|| stack.pick(point), |(_, at)| at)
    }

    /// A line of the plan, on the sheets of the floors that it runs over from a start.
    pub(super) fn draped(&self, start: Option<Position>, corners: Vec<[f64; 2]>) -> Vec<Vec2> {
        let corners = corners.into_iter().map(DVec2::from);
        match self.maze.placed_mesh().filter(|mesh| mesh.sheets().are_several()).zip(start) {
            Some((mesh, start)) => {
                let mut corners = corners.peekable();
                let first =
                    Position::new(corners.peek().copied().unwrap_or(start.plan), start.height);
                mesh.draped(first, corners)
                    .into_iter()
                    .map(|at| mesh.on_sheet(at).as_vec2())
                    .collect()
            }
            None => corners.map(|corner| corner.as_vec2()).collect(),
        }
    }
}

//! What clicks and drags in the view do. A drag changes the maze as it goes, and is one step of undo.

use glam::Vec2;
use jamscope_engine::{
    grid::{Cell, Rect, Size},
    maze::{Gauge, Maze, MazeError, Obstacle, ObstacleKind, Spawner, Tick, Wave},
};

use super::{Editor, Painting, Stroke, Thing, Timing, thing::snapped};
use crate::{
    describe,
    views::{maze_area, narrow},
    workbench::{Alteration, ProbeEnd, Tool, Workbench, probing::tidy, tool::pick},
};

/// How far beside something a click still takes it, in points.
const PICK_SLACK: f32 = 6.0;

impl Workbench {
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// The picked thing, for as long as the maze has it.
    pub fn picked(&self) -> Option<&Thing> {
        self.editor
            .picked
            .as_ref()
            .filter(|thing| thing.bounds(self.maze(), self.playback.tick()).is_some())
    }

    pub(in crate::workbench) fn choose_tool(&mut self, tool: Tool) {
        self.end_stroke();
        self.tool = tool;
        self.editor = Editor { pen: self.editor.pen, ..Editor::default() };
    }

    fn edit_tick(&self) -> Tick {
        if self.editor.pen.timing == Timing::Playhead { self.playback.tick() } else { 0 }
    }

    fn slack(&self) -> f32 {
        (PICK_SLACK / self.camera().zoom).max(0.2)
    }

    pub(in crate::workbench) fn use_tool(&mut self, at: Vec2) {
        let subject = self.subject();
        if let Some(probe) = &subject.probe {
            return self.probing.move_end(ProbeEnd::for_click(probe, at), at);
        }
        match (self.tool, self.tool.alteration(at, &subject)) {
            (Tool::Paint | Tool::Move, _) => {
                self.drag_tool(at);
                self.end_stroke();
            }
            (Tool::Obstacle, _) => self.add_corner(at),
            (Tool::Region, _) => self.name_region(Cell::containing(at.into())),
            (_, Some(alteration)) if maze_area(&subject.maze).contains(at) => {
                self.alter(alteration)
            }
            (_, Some(_)) => {}
            (_, None) => self.select(pick(subject.agents(), at, self.glide(), self.slack())),
        }
    }

    /// Begins a stroke, or carries it on.
    pub(in crate::workbench) fn drag_tool(&mut self, to: Vec2) {
        self.stop_preview();
        let mut stroke = self.editor.stroke.take().unwrap_or_else(|| {
            if self.editor.pen.timing == Timing::Playhead {
                self.playback.pause();
            }
            let held = Thing::at(to, self.slack(), self.maze(), self.playback.tick())
                .filter(|_| self.tool == Tool::Move);
            self.editor.picked.clone_from(&held);
            Stroke { points: Vec::new(), held, refusal: None }
        });
        stroke.points.push(to);
        if let Some(alteration) = self.alteration_of(&stroke) {
            stroke.refusal = self.document.draft(alteration).err().map(describe::sentence);
            if stroke.refusal.is_none() {
                self.editor.picked =
                    stroke.held.as_ref().map(|thing| thing.moved([stroke.points[0], to]));
            }
        }
        self.editor.stroke = Some(stroke);
    }

    pub(in crate::workbench) fn end_stroke(&mut self) {
        let Some(stroke) = self.editor.stroke.take() else { return };
        self.show_summary(None);
        stroke.refusal.into_iter().for_each(|reason| self.refuse(reason));
        // The next thing to do with a gauge is to read it, not to add more by accident.
        if self.document.keep_draft() && matches!(self.tool, Tool::Line | Tool::Box) {
            self.tool = Tool::Select;
        }
        self.write_through();
    }

    /// Takes back a stroke or a polygon that is under way, and says whether there was one.
    pub(in crate::workbench) fn give_up_gesture(&mut self) -> bool {
        self.document.drop_draft();
        self.editor.stroke.take().is_some() | !std::mem::take(&mut self.editor.corners).is_empty()
    }

    fn alteration_of(&self, stroke: &Stroke) -> Option<Alteration> {
        let (ends, pen, tick) =
            ([stroke.points[0], *stroke.points.last()?], self.editor.pen, self.edit_tick());
        let (cell, halves) = (
            |at: Vec2| Cell::containing(at.into()),
            ends.map(|end| tidy((end * 2.0).round() / 2.0)),
        );
        match self.tool {
            Tool::Paint => {
                let mut path: Vec<_> = stroke.points.iter().copied().map(cell).collect();
                path.dedup();
                Some(Alteration::Paint(Painting {
                    ink: pen.ink,
                    shape: pen.shape,
                    width: pen.width,
                    path,
                    tick,
                }))
            }
            Tool::Move => Some(Alteration::Drag(stroke.held.clone()?, ends, tick)),
            Tool::Line => Some(Gauge::Line(halves))
                .filter(|gauge| gauge.extent() > 0.0)
                .map(Alteration::AddGauge),
            Tool::Box => Some(Gauge::Box(halves))
                .filter(|gauge| gauge.extent() > 0.0)
                .map(Alteration::AddGauge),
            Tool::Obstacle => {
                let [[x0, y0], [x1, y1]] = ends.map(snapped);
                (x0 != x1 && y0 != y1)
                    .then(|| self.new_obstacle(vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]]))
            }
            Tool::Spawner => {
                let area = Rect::new(cell(ends[0]), 1, 1).union(Rect::new(cell(ends[1]), 1, 1));
                let mut spawner =
                    Spawner::new(area.min, vec![Wave::new(self.look.group, Wave::default().count)]);
                spawner.size = Size::new(area.width() as u64, area.height() as u64).ok()?;
                Some(Alteration::AddSpawner(spawner))
            }
            _ => None,
        }
    }

    fn new_obstacle(&self, footprint: Vec<[f64; 2]>) -> Alteration {
        Alteration::AddObstacle(
            Obstacle::new("", ObstacleKind::Pillar, footprint),
            self.edit_tick(),
        )
    }

    /// A click on the first corner or the latest closes the polygon.
    fn add_corner(&mut self, at: Vec2) {
        let (slack, corners) = (self.slack(), &mut self.editor.corners);
        let is_on = |corner: Option<&[f64; 2]>| {
            corner.is_some_and(|&corner| {
                narrow(corner).distance(at) <= slack || corner == snapped(at)
            })
        };
        if !is_on(corners.first()) && !is_on(corners.last()) {
            corners.push(snapped(at));
        } else if corners.len() >= 3 {
            let footprint = std::mem::take(corners);
            self.alter(self.new_obstacle(footprint));
            self.editor.picked =
                self.maze().obstacles().last().map(|obstacle| Thing::Obstacle(obstacle.id.clone()));
        }
    }

    fn name_region(&mut self, cell: Cell) {
        let named =
            self.maze().region_names().map(|named| named.0).find(|named| named.steps_to(cell) <= 1);
        if named.is_none() {
            self.alter(Alteration::NameRegion(
                cell,
                format!("Region {}", self.maze().region_names().len() + 1),
            ));
        }
        self.editor.picked = Some(Thing::Region(named.unwrap_or(cell)));
    }

    pub(in crate::workbench) fn delete_picked(&mut self) {
        match self.picked().cloned() {
            Some(thing) => self.alter(Alteration::Remove(thing, self.edit_tick())),
            None => self.refuse("Pick something with the move tool first."),
        }
    }

    pub(in crate::workbench) fn alter(&mut self, alteration: Alteration) {
        self.stop_preview();
        self.show_summary(None);
        let is_scatter = matches!(alteration, Alteration::Scatter(..));
        let is_out_of_sight =
            matches!(alteration, Alteration::ToggleAgent(..)) && self.playback.tick() > 0;
        let renamed = if let Alteration::SetObstacle(_, new) = &alteration {
            Some(Thing::Obstacle(new.id.clone()))
        } else {
            None
        };
        match self.document.alter(alteration) {
            // The next thing to do with a crowd is to look at it, not to add exits by accident.
            Ok(()) if is_scatter => self.tool = Tool::Select,
            Ok(()) if is_out_of_sight => {
                self.announce("The agents at tick 0 have changed. Press Home to see them.")
            }
            Ok(()) => self.editor.picked = renamed.or(self.editor.picked.take()),
            Err(MazeError::NoExit) => {
                self.tool = Tool::Exit;
                self.refuse("Place an exit first: agents are scattered where they can reach one.");
            }
            Err(error) => self.refuse(describe::sentence(error)),
        }
        self.write_through();
    }

    /// The maze that is run: the document's, or a fix to it that is being previewed.
    pub fn running_maze(&self) -> &std::sync::Arc<Maze> {
        self.fixing.previewed_maze().unwrap_or(self.maze())
    }
}

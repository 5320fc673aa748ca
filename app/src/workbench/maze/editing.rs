//! What clicks and drags in the view do. A drag changes the maze as it goes, and is one step of undo.

use glam::Vec2;
use jamscope_engine::{
    grid::{Cell, Rect, Size},
    maze::{Gauge, MazeError, Obstacle, ObstacleKind, Spawner, Tick, Wave},
};

use super::MazeBench;
use crate::{
    describe,
    edit::{MazeChange, Painting, Pen, Thing, Timing, Tool, pick, rounded, snapped},
    views::{ProbeEnd, maze_area, narrow},
    workbench::prompt::Reply,
};

/// How far beside something a click still takes it, in points.
const PICK_SLACK: f32 = 6.0;

pub struct Editor {
    pub pen: Pen,
    /// What the move tool has last taken hold of.
    pub picked: Option<Thing>,
    /// Those of the obstacle that is being clicked out.
    pub corners: Vec<[f64; 2]>,
    stroke: Option<Stroke>,
}

impl Editor {
    pub(super) fn with(pen: Pen) -> Self {
        Self { pen, picked: None, corners: Vec::new(), stroke: None }
    }
}

/// A drag with a tool, so far.
struct Stroke {
    points: Vec<Vec2>,
    held: Option<Thing>,
    /// Why its latest state could not be applied.
    refusal: Option<String>,
}

impl MazeBench {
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

    pub(super) fn choose_tool(&mut self, tool: Tool) -> Reply {
        let reply = self.end_stroke();
        (self.tool, self.editor) = (tool, Editor::with(self.editor.pen));
        reply
    }

    fn edit_tick(&self) -> Tick {
        if self.editor.pen.timing == Timing::Playhead { self.playback.tick() } else { 0 }
    }

    fn slack(&self) -> f32 {
        (PICK_SLACK / self.camera().zoom).max(0.2)
    }

    pub(super) fn use_tool(&mut self, at: Vec2) -> Reply {
        let subject = self.subject();
        match (&subject.probe, self.tool, self.tool.change(at, &subject)) {
            (Some(probe), ..) => self.probing.move_end(ProbeEnd::for_click(probe, at), at),
            (_, Tool::Paint | Tool::Move, _) => {
                self.drag_tool(at);
                return self.end_stroke();
            }
            (_, Tool::Obstacle, _) => return self.add_corner(at),
            (_, Tool::Region, _) => return self.name_region(Cell::containing(at.into())),
            (.., Some(change)) if maze_area(&subject.maze).contains(at) => {
                return self.alter(change);
            }
            (.., Some(_)) => {}
            (.., None) => self.select(pick(subject.agents(), at, self.glide(), self.slack())),
        }
        Ok(None)
    }

    /// Begins a stroke, or carries it on.
    pub(super) fn drag_tool(&mut self, to: Vec2) {
        self.fixing.preview = None;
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
        if let Some(change) = self.change_of(&stroke) {
            stroke.refusal = self.document.history.draft(change).err().map(describe::sentence);
            if stroke.refusal.is_none() {
                self.editor.picked =
                    stroke.held.as_ref().map(|thing| thing.moved([stroke.points[0], to]));
            }
        }
        self.editor.stroke = Some(stroke);
    }

    pub(super) fn end_stroke(&mut self) -> Reply {
        let Some(stroke) = self.editor.stroke.take() else { return Ok(None) };
        self.document.header.summary = None;
        // The next thing to do with a gauge is to read it, not to add more by accident.
        if self.document.history.keep_draft() && matches!(self.tool, Tool::Line | Tool::Box) {
            self.tool = Tool::Select;
        }
        stroke.refusal.map_or(Ok(None), Err)
    }

    /// Takes back a stroke or a polygon that is under way, and says whether there was one.
    pub(super) fn give_up_gesture(&mut self) -> bool {
        self.document.history.drop_draft();
        self.editor.stroke.take().is_some() | !std::mem::take(&mut self.editor.corners).is_empty()
    }

    fn change_of(&self, stroke: &Stroke) -> Option<MazeChange> {
        let (ends, pen, tick) =
            ([stroke.points[0], *stroke.points.last()?], self.editor.pen, self.edit_tick());
        let (cell, halves) = (
            |at: Vec2| Cell::containing(at.into()),
            ends.map(|end| rounded((end * 2.0).round() / 2.0)),
        );
        match self.tool {
            Tool::Paint => {
                let mut path: Vec<_> = stroke.points.iter().copied().map(cell).collect();
                path.dedup();
                Some(MazeChange::Paint(Painting {
                    ink: pen.ink,
                    shape: pen.shape,
                    width: pen.width,
                    path,
                    tick,
                }))
            }
            Tool::Move => Some(MazeChange::Drag(stroke.held.clone()?, ends, tick)),
            Tool::Line => Some(Gauge::Line(halves))
                .filter(|gauge| gauge.extent() > 0.0)
                .map(MazeChange::AddGauge),
            Tool::Box => Some(Gauge::Box(halves))
                .filter(|gauge| gauge.extent() > 0.0)
                .map(MazeChange::AddGauge),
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
                Some(MazeChange::AddSpawner(spawner))
            }
            _ => None,
        }
    }

    fn new_obstacle(&self, footprint: Vec<[f64; 2]>) -> MazeChange {
        MazeChange::AddObstacle(
            Obstacle::new("", ObstacleKind::Pillar, footprint),
            self.edit_tick(),
        )
    }

    /// A click on the first corner or the latest closes the polygon.
    fn add_corner(&mut self, at: Vec2) -> Reply {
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
            self.alter(self.new_obstacle(footprint))?;
            self.editor.picked =
                self.maze().obstacles().last().map(|obstacle| Thing::Obstacle(obstacle.id.clone()));
        }
        Ok(None)
    }

    fn name_region(&mut self, cell: Cell) -> Reply {
        let named =
            self.maze().region_names().map(|named| named.0).find(|named| named.steps_to(cell) <= 1);
        if named.is_none() {
            self.alter(MazeChange::NameRegion(
                cell,
                format!("Region {}", self.maze().region_names().len() + 1),
            ))?;
        }
        self.editor.picked = Some(Thing::Region(named.unwrap_or(cell)));
        Ok(None)
    }

    pub(super) fn delete_picked(&mut self) -> Reply {
        let thing = self.picked().ok_or("Pick something with the move tool first.")?;
        self.alter(MazeChange::Remove(thing.clone(), self.edit_tick()))
    }

    pub(in crate::workbench) fn alter(&mut self, change: MazeChange) -> Reply {
        (self.fixing.preview, self.document.header.summary) = (None, None);
        let is_scatter = matches!(change, MazeChange::Scatter(..));
        let is_out_of_sight =
            matches!(change, MazeChange::ToggleAgent(..)) && self.playback.tick() > 0;
        let renamed = if let MazeChange::SetObstacle(_, new) = &change {
            Some(Thing::Obstacle(new.id.clone()))
        } else {
            None
        };
        match self.document.history.apply(change) {
            // The next thing to do with a crowd is to look at it, not to add exits by accident.
            Ok(()) if is_scatter => self.tool = Tool::Select,
            Ok(()) if is_out_of_sight => {
                return Ok(Some(
                    "The agents at tick 0 have changed. Press Home to see them.".into(),
                ));
            }
            Ok(()) => self.editor.picked = renamed.or(self.editor.picked.take()),
            Err(MazeError::NoExit) => {
                self.tool = Tool::Exit;
                return Err(
                    "Place an exit first: agents are scattered where they can reach one.".into()
                );
            }
            Err(error) => return Err(describe::sentence(error)),
        }
        Ok(None)
    }
}

//! What clicks and drags in the view do. A drag changes the maze as it goes, and is one step of undo.

use std::mem::take;
use std::sync::Arc;

use glam::Vec2;
use jamscope_engine::geometry::{Cell, Rect, Size};
use jamscope_engine::maze::{
    Feature, FeatureKind, Gauge, Maze, MazeError, Obstacle, ObstacleKind, Spawner, Target, Tick,
    Wave,
};
use jamscope_engine::sim::AgentId;

use super::MazeBench;
use crate::describe;
use crate::edit::{
    Clip, MazeChange, Painting, Pen, Rearrangement, Thing, Timing, Tool, new_feature, pick,
    rounded, snapped,
};
use crate::views::{Layer, ProbeEnd, maze_area, narrow};
use crate::workbench::prompt::Reply;

/// How far beside something a click still takes it, in points.
const PICK_SLACK: f32 = 6.0;

#[derive(Default)]
pub struct Editor {
    pub pen: Pen,
    /// What was last selected, moved or placed, unless that was an agent.
    pub picked: Option<Thing>,
    /// Those of the obstacle that is being clicked out.
    pub corners: Vec<[f64; 2]>,
    /// The area tool's selection, and what was last copied from one.
    pub area: Option<Rect>,
    pub clip: Option<Arc<Clip>>,
    pub is_pasting: bool,
    /// The agents that the target tool sends together, in id order.
    pub squad: Vec<AgentId>,
    pub hovered: Option<Cell>,
    stroke: Option<Stroke>,
}

impl Editor {
    pub(super) fn cleared(&self) -> Self {
        Self { pen: self.pen, clip: self.clip.clone(), ..Self::default() }
    }

    /// Where the drag under way began, and where it is.
    pub fn drag(&self) -> Option<[Vec2; 2]> {
        self.stroke.as_ref().map(Stroke::ends)
    }
}

/// A drag with a tool, so far.
struct Stroke {
    points: Vec<Vec2>,
    held: Option<Thing>,
    held_area: Option<Rect>,
    /// The maze before it.
    base: Arc<Maze>,
    /// Why its latest state could not be applied.
    refusal: Option<String>,
}

impl Stroke {
    fn ends(&self) -> [Vec2; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }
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
        if self.maze().recording().is_some() && !Tool::of(self.maze()).contains(&tool) {
            return Err(format!(
                "The {} cannot change this recording.",
                tool.label().to_lowercase()
            ));
        }
        let reply = self.end_stroke();
        (self.tool, self.editor) = (tool, self.editor.cleared());
        reply
    }

    fn edit_tick(&self) -> Tick {
        if self.editor.pen.timing == Timing::Playhead && self.tool.has_timing() {
            self.playback.tick()
        } else {
            0
        }
    }

    fn slack(&self) -> f32 {
        (PICK_SLACK / self.camera().zoom).max(0.2)
    }

    pub(super) fn use_tool(&mut self, at: Vec2) -> Reply {
        let subject = self.subject();
        match (&subject.probe, self.tool, self.tool.change(at, &subject, self.edit_tick())) {
            (Some(probe), ..) => self.probing.move_end(ProbeEnd::for_click(probe, at), at),
            (_, Tool::Paint | Tool::Move | Tool::Area | Tool::Rule, _) => {
                self.drag_tool(at);
                return self.end_stroke();
            }
            (_, Tool::Target, _) if !self.editor.squad.is_empty() => {
                let (squad, target) = (self.editor.squad.clone(), Target::new(rounded(at), None));
                return self.alter(MazeChange::SendAll(subject.tick(), squad, target));
            }
            (_, Tool::Obstacle, _) => return self.add_corner(at),
            (_, Tool::Region, _) => return self.name_region(Cell::containing(at)),
            (.., Some(change)) if maze_area(&subject.maze).contains(at) => {
                return self.alter(change);
            }
            (.., Some(_)) => {}
            (.., None) => {
                let agent = pick(subject.agents(), at, self.glide(), self.slack());
                self.select(agent);
                let thing = Thing::at(at, self.slack(), self.maze(), subject.tick());
                let is_other = |thing: &Thing| agent.is_none() && !matches!(thing, Thing::Agent(_));
                self.editor.picked = thing.filter(is_other).filter(|_| self.tool == Tool::Select);
            }
        }
        Ok(None)
    }

    /// Begins a stroke, or carries it on.
    pub(super) fn drag_tool(&mut self, to: Vec2) {
        self.fixing.preview = None;
        let mut stroke = self.editor.stroke.take().unwrap_or_else(|| self.begin_stroke(to));
        stroke.points.push(to);
        let change = self.change_of(&stroke);
        let picked = match &change {
            Some(MazeChange::AddFeature(feature, _)) => Some(Thing::Feature(feature.clone(), 0)),
            _ => stroke.held.as_ref().map(|thing| thing.moved(stroke.ends())),
        };
        stroke.refusal = change
            .and_then(|change| self.document.history.draft(change).err())
            .map(describe::sentence);
        if stroke.refusal.is_none() {
            self.editor.picked = picked;
            self.editor.area = self.area_of(&stroke);
        }
        self.editor.stroke = Some(stroke);
    }

    fn begin_stroke(&mut self, at: Vec2) -> Stroke {
        let (cell, tick, rule) = (Cell::containing(at), self.playback.tick(), self.editor.pen.rule);
        let held = match self.tool {
            Tool::Move => Thing::at(at, self.slack(), self.maze(), tick),
            // Zones can overlap, and a path can come back to a cell.
            Tool::Rule if !matches!(rule, FeatureKind::Zone | FeatureKind::Target) => {
                let is_own = |thing: &Thing| match thing {
                    Thing::Feature(Feature::Checkpoint(group, _), _) => *group == self.look.group,
                    _ => true,
                };
                Thing::feature_at(rule, cell, &self.maze().as_at(tick)).filter(is_own)
            }
            _ => None,
        };
        if self.edit_tick() > 0
            || self.tool == Tool::Target
            || matches!(held, Some(Thing::Chased(..)))
        {
            self.playback.pause();
        }
        self.editor.picked.clone_from(&held);
        let held_area = self.editor.area.filter(|area| area.contains(cell));
        Stroke { points: Vec::new(), held, held_area, base: Arc::clone(self.maze()), refusal: None }
    }

    /// What the area tool has selected at this point of a stroke.
    fn area_of(&self, stroke: &Stroke) -> Option<Rect> {
        let (ends, is_drag) = (stroke.ends(), stroke.points.len() > 1);
        (self.pasted_area(Cell::containing(ends[1])))
            .or(stroke.held_area.map(|area| self.carried(area, ends)))
            .or((self.tool == Tool::Area && is_drag).then(|| self.cells_between(ends)))
    }

    pub(super) fn end_stroke(&mut self) -> Reply {
        let Some(stroke) = self.editor.stroke.take() else { return Ok(None) };
        self.editor.is_pasting = false;
        let [from, to] = stroke.ends();
        match self.tool {
            Tool::Target => return self.select_squad(stroke.ends()),
            Tool::Probe => return self.use_tool(to),
            // A hand that slips during a click has still clicked.
            Tool::Exit | Tool::Agent | Tool::Frozen | Tool::Door | Tool::Region
                if from.distance(to) < 1.0 =>
            {
                return self.use_tool(from);
            }
            _ => {}
        }
        self.document.header.summary = None;
        if self.tool == Tool::Rule {
            self.look.layers.insert(Layer::of_feature(self.editor.pen.rule));
        }
        // The next thing to do with a gauge is to read it, not to add more by accident.
        if self.document.history.keep_draft() && matches!(self.tool, Tool::Line | Tool::Box) {
            self.tool = Tool::Select;
        }
        stroke.refusal.map_or(Ok(None), Err)
    }

    /// Takes back a stroke, a polygon, a paste or a selected area, and says whether there was one.
    pub(super) fn give_up_gesture(&mut self) -> bool {
        self.document.history.drop_draft();
        self.editor.stroke.take().is_some()
            | !take(&mut self.editor.corners).is_empty()
            | take(&mut self.editor.is_pasting)
            | self.editor.area.take().is_some()
    }

    fn change_of(&self, stroke: &Stroke) -> Option<MazeChange> {
        let (ends, pen, tick) = (stroke.ends(), self.editor.pen, self.edit_tick());
        let (cell, halves) =
            (|at: Vec2| Cell::containing(at), ends.map(|end| rounded((end * 2.0).round() / 2.0)));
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
            _ if stroke.held.is_some() => Some(MazeChange::Drag(stroke.held.clone()?, ends, tick)),
            Tool::Rule => {
                let feature =
                    new_feature(pen.rule, ends.map(cell), self.look.group, &stroke.base, tick)?;
                Some(MazeChange::AddFeature(feature, tick))
            }
            Tool::Area => {
                let to = self.area_of(stroke)?.min;
                let pasted = self
                    .editor
                    .clip
                    .clone()
                    .filter(|_| self.editor.is_pasting)
                    .map(|clip| Rearrangement::Paste(clip, to));
                pasted
                    .or(stroke.held_area.map(|area| Rearrangement::Move(area, to)))
                    .map(MazeChange::Rearrange)
            }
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
                spawner.waves[0].start_ms = stroke.base.ms_at(tick).try_into().ok()?;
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
            let footprint = take(corners);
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
        if let Some(area) = self.editor.area {
            return self.alter(MazeChange::Rearrange(Rearrangement::Clear(area)));
        }
        let thing = self.picked().ok_or("Select something to delete first.")?;
        self.alter(MazeChange::Remove(thing.clone(), self.edit_tick()))
    }

    pub(in crate::workbench) fn alter(&mut self, change: MazeChange) -> Reply {
        (self.fixing.preview, self.document.header.summary) = (None, None);
        if self.is_slow(&change) {
            return self.start_scatter(change);
        }
        let is_scatter = matches!(change, MazeChange::Scatter(..));
        let is_out_of_sight =
            matches!(change, MazeChange::ToggleAgent(..)) && self.playback.tick() > 0;
        let renamed = match &change {
            MazeChange::SetObstacle(_, new) => Some(Thing::Obstacle(new.id.clone())),
            MazeChange::SetFeature(_, new) => Some(Thing::Feature(new.clone(), 0)),
            _ => None,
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
            Err(error) => return self.refuse_change(error),
        }
        Ok(None)
    }

    pub(super) fn refuse_change(&mut self, error: MazeError) -> Reply {
        if let MazeError::NoExit = error {
            self.tool = Tool::Exit;
            return Err(
                "Place an exit first: agents are scattered where they can reach one.".into()
            );
        }
        Err(describe::sentence(error))
    }
}

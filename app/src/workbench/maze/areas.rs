//! The boxes that are dragged out: the area tool's, and the one that selects agents to send somewhere.

use std::sync::Arc;

use glam::Vec2;
use jamscope_engine::geometry::{Cell, Rect};
use jamscope_engine::sim::{AgentView, Status};

use super::MazeBench;
use crate::describe;
use crate::edit::{Clip, MazeChange, Mirror, Rearrangement, Tool};
use crate::render::Area;
use crate::workbench::prompt::Reply;

const NO_AREA: &str = "Drag out an area with the area tool first.";
/// Each gets a timed edit of its own.
const MOST_IN_SQUAD: usize = 5_000;

impl MazeBench {
    /// The cells of the maze from one position to another.
    pub(super) fn cells_between(&self, ends: [Vec2; 2]) -> Rect {
        let [from, to] = ends.map(|end| self.inside(Rect::new(Cell::containing(end), 1, 1)));
        from.union(to)
    }

    /// The nearest place for an area that lies inside the maze, if it fits.
    pub(super) fn inside(&self, area: Rect) -> Rect {
        let whole = Rect::of(self.maze().size());
        let (x, y) = (
            area.min.x.min(whole.width() - area.width()),
            area.min.y.min(whole.height() - area.height()),
        );
        Rect::new(Cell::new(x.max(0), y.max(0)), area.width(), area.height())
    }

    /// Where an area is once it has been dragged from one position to another.
    pub(super) fn carried(&self, area: Rect, ends: [Vec2; 2]) -> Rect {
        let [from, to] = ends.map(Cell::containing);
        self.inside(Rect::new(
            Cell::new(area.min.x + to.x - from.x, area.min.y + to.y - from.y),
            area.width(),
            area.height(),
        ))
    }

    pub(in crate::workbench) fn copy_area(&mut self) -> Result<Arc<Clip>, &'static str> {
        let clip = self.editor.area.and_then(|area| Clip::of(self.maze(), area)).ok_or(NO_AREA)?;
        Ok(Arc::clone(self.editor.clip.insert(clip.into())))
    }

    pub(super) fn begin_paste(&mut self) -> Reply {
        self.editor.clip.as_ref().ok_or("Copy an area first.")?;
        (self.tool, self.editor.is_pasting, self.editor.area) = (Tool::Area, true, None);
        Ok(None)
    }

    /// Where what is being pasted would go, with its middle on a cell.
    pub fn pasted_area(&self, middle: Cell) -> Option<Rect> {
        let area = self.editor.clip.as_ref().filter(|_| self.editor.is_pasting)?.area_at(middle);
        Some(self.inside(Rect::new(
            Cell::new(middle.x - area.width() / 2, middle.y - area.height() / 2),
            area.width(),
            area.height(),
        )))
    }

    pub(super) fn mirror_area(&mut self, mirror: Mirror) -> Reply {
        let area = self.editor.area.ok_or(NO_AREA)?;
        self.alter(MazeChange::Rearrange(Rearrangement::Mirror(area, mirror)))
    }

    pub(super) fn select_squad(&mut self, [from, to]: [Vec2; 2]) -> Reply {
        let (area, subject) = (Area { min: from.min(to), max: from.max(to) }, self.subject());
        let is_taken = |agent: &&AgentView| {
            area.contains(agent.position)
                && !matches!(agent.status, Status::Frozen | Status::Leaving)
        };
        let squad: Vec<_> =
            subject.agents().iter().filter(is_taken).map(|agent| agent.id).collect();
        if squad.len() > MOST_IN_SQUAD {
            return Err(format!(
                "At most {} can be sent at once. Give more a group, and that a moving target.",
                describe::count(MOST_IN_SQUAD as u64, "agent")
            ));
        }
        self.select(None);
        self.editor.squad = squad;
        Ok(None)
    }
}

//! Undo and redo, within a memory budget.

use std::collections::VecDeque;
use std::mem::replace;
use std::sync::Arc;

use super::Contents;

const MOST_STEPS: usize = 100;
/// What the steps may hold besides the present contents. The latest is kept whatever it takes.
const BUDGET: usize = 256 << 20;

/// A way through a document's history.
#[derive(Clone, Copy)]
pub enum Revision {
    Undo,
    Redo,
}

struct HistoryStep<T> {
    contents: Arc<T>,
    /// What it does not share with its neighbour towards the present.
    bytes: usize,
}

pub struct History<T: Contents> {
    present: Arc<T>,
    /// During a drag, the contents before it.
    draft_base: Option<Arc<T>>,
    past: VecDeque<HistoryStep<T>>,
    future: VecDeque<HistoryStep<T>>,
    /// The latest change, for as long as another can carry on from it.
    open_change: Option<T::Change>,
}

impl<T: Contents> History<T> {
    pub fn new(present: Arc<T>) -> Self {
        let (past, future) = Default::default();
        Self { present, draft_base: None, past, future, open_change: None }
    }

    pub fn present(&self) -> &Arc<T> {
        &self.present
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn apply(&mut self, change: T::Change) -> Result<(), T::Error> {
        self.keep_draft();
        let mut contents = T::clone(&self.present);
        contents.apply(change.clone())?;
        if contents == *self.present {
            return Ok(());
        }
        let before = replace(&mut self.present, Arc::new(contents));
        let carries_on = self.open_change.as_ref().is_some_and(|open| T::continues(&change, open));
        let start = if carries_on { self.past.pop_back() } else { None };
        self.remember(start.map_or(before, |step| step.contents));
        self.open_change = Some(change);
        Ok(())
    }

    /// Makes a change that is not the designer's work, and so no step of undo.
    pub fn amend(&mut self, change: T::Change) -> Result<(), T::Error> {
        self.keep_draft();
        let mut contents = T::clone(&self.present);
        contents.apply(change)?;
        if contents != *self.present {
            self.present = contents.into();
        }
        Ok(())
    }

    /// The same with whole contents, which are not compared with the present ones.
    pub fn amend_to(&mut self, contents: Arc<T>) {
        self.keep_draft();
        self.present = contents;
    }

    /// Makes the next change a step of its own, even if it is like the last.
    pub fn close_step(&mut self) {
        self.open_change = None;
    }

    /// Takes other contents as one step.
    pub fn replace(&mut self, contents: Arc<T>) {
        self.keep_draft();
        if contents != self.present {
            let before = replace(&mut self.present, contents);
            self.remember(before);
        }
    }

    fn remember(&mut self, before: Arc<T>) {
        self.past.push_back(HistoryStep {
            bytes: before.bytes_apart_from(&self.present),
            contents: before,
        });
        self.future.clear();
        self.close_step();
        let bytes =
            |past: &VecDeque<HistoryStep<T>>| past.iter().map(|step| step.bytes).sum::<usize>();
        while self.past.len() > MOST_STEPS || self.past.len() > 1 && bytes(&self.past) > BUDGET {
            self.past.pop_front();
        }
    }

    /// Makes a change in place of the one drafted before, as each moment of a drag does.
    pub fn draft(&mut self, change: T::Change) -> Result<(), T::Error> {
        let base = self.draft_base.get_or_insert_with(|| Arc::clone(&self.present));
        let mut contents = T::clone(base);
        contents.apply(change)?;
        if contents != *self.present {
            self.present = if contents == **base { Arc::clone(base) } else { contents.into() };
        }
        Ok(())
    }

    pub fn is_drafting(&self) -> bool {
        self.draft_base.is_some()
    }

    /// Makes the drafted change one step of undo, and says whether it changed anything.
    pub fn keep_draft(&mut self) -> bool {
        let base = self.draft_base.take().filter(|base| !Arc::ptr_eq(base, &self.present));
        base.map(|base| self.remember(base)).is_some()
    }

    pub fn drop_draft(&mut self) {
        self.draft_base.take().into_iter().for_each(|base| self.present = base);
    }

    pub fn go(&mut self, revision: Revision) {
        self.keep_draft();
        self.close_step();
        let (from, to) = match revision {
            Revision::Undo => (&mut self.past, &mut self.future),
            Revision::Redo => (&mut self.future, &mut self.past),
        };
        to.extend(from.pop_back().map(|step| HistoryStep {
            contents: replace(&mut self.present, step.contents),
            ..step
        }));
    }
}

#[cfg(test)]
mod tests {
    use jamscope_engine::geometry::{Cell, Grid, Size};
    use jamscope_engine::maze::{Maze, Tile};

    use super::*;
    use crate::edit::{BrushShape, Ink, MazeChange, Painting};

    fn steps_kept_of_twenty(change: impl Fn(i32) -> MazeChange) -> usize {
        let maze = Maze::new(Grid::filled(Size::new(4096, 8000).unwrap(), Tile::Floor));
        let mut history = History::new(Arc::new(maze));
        for step in 1..=20 {
            history.apply(change(step)).unwrap();
            history.close_step();
        }
        history.past.len()
    }

    #[test]
    fn only_steps_that_copy_a_large_mazes_walls_run_into_the_budget() {
        let wall = |x| {
            let path = vec![Cell::new(x, 0)];
            MazeChange::Paint(Painting {
                ink: Ink::Wall,
                shape: BrushShape::Brush,
                width: 1,
                path,
                tick: 0,
            })
        };
        assert_eq!(steps_kept_of_twenty(wall), BUDGET / (4096 * 8000));
        assert_eq!(steps_kept_of_twenty(|seed| MazeChange::SetSeed(seed as u64)), 20);
    }
}

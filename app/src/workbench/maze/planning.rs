//! Routes, worked out in the background: the maze's, the pinned one's, and those with one more tower.

use std::sync::Arc;

use jamscope_engine::maze::{Change, Edit, Feature, FeatureKind, Maze, Tick, Tower};

use super::MazeBench;
use crate::edit::{Tool, new_feature};
use crate::render::Same;
use crate::routes::{self, SpawnerRoute};
use crate::tasks::{Task, Tasks, take_result};

#[derive(Clone, PartialEq)]
struct Question {
    maze: Same<Maze>,
    /// The first tick that has the playhead's walls.
    tick: Tick,
    tower: Option<Tower>,
}

type Answer = (Question, Vec<SpawnerRoute>);

/// Answers one question at a time, so that a moving pointer skips cells instead of queueing them.
#[derive(Default)]
struct RoutePlanner {
    task: Option<Task<Answer>>,
    asked: Option<Question>,
    answer: Option<Answer>,
}

#[derive(Default)]
pub(super) struct Planning {
    current: RoutePlanner,
    pinned: RoutePlanner,
    with_tower: RoutePlanner,
}

impl Question {
    fn about(maze: &Arc<Maze>, tick: Tick) -> Self {
        Self { maze: Same(Arc::clone(maze)), tick: maze.walls_since(tick), tower: None }
    }

    fn routes(&self) -> Vec<SpawnerRoute> {
        let mut maze = Arc::clone(&self.maze.0);
        let adding =
            self.tower.map(|tower| Edit::new(self.tick, Change::Add(Feature::Tower(tower))));
        match adding.map(|edit| Arc::make_mut(&mut maze).add_edit(edit)) {
            Some(Err(_)) => Vec::new(),
            _ => routes::of_crowd(&maze, self.tick),
        }
    }
}

impl RoutePlanner {
    fn follow(&mut self, question: Option<Question>, tasks: &Tasks) {
        self.answer = take_result(&mut self.task).or(self.answer.take());
        let Some(question) = question else { return *self = Self::default() };
        if self.task.is_none() && self.asked.as_ref() != Some(&question) {
            self.asked = Some(question.clone());
            self.task =
                Some(tasks.run("finding routes", move |_| (question.clone(), question.routes())));
        }
    }

    fn routes(&self) -> &[SpawnerRoute] {
        self.answer.as_ref().map_or(&[], |answer| &answer.1)
    }
}

impl Planning {
    pub fn is_busy(&self) -> bool {
        [&self.current, &self.pinned, &self.with_tower].iter().any(|planner| planner.task.is_some())
    }
}

impl MazeBench {
    /// The spawners' routes at the playhead, which can trail a change by a moment.
    pub fn routes(&self) -> &[SpawnerRoute] {
        self.planning.current.routes()
    }

    pub fn pinned_routes(&self) -> &[SpawnerRoute] {
        self.planning.pinned.routes()
    }

    /// The tower that a click would place, and the routes with it once they are known.
    pub fn planned_tower(&self) -> Option<(Tower, &[SpawnerRoute])> {
        let tower = self.hovered_tower()?;
        let is_current = |question: &Question| {
            question.tower == Some(tower) && Arc::ptr_eq(&question.maze.0, self.maze())
        };
        let answer =
            self.planning.with_tower.answer.as_ref().filter(|answer| is_current(&answer.0));
        Some((tower, answer.map_or(&[], |answer| &answer.1)))
    }

    fn is_placing_towers(&self) -> bool {
        self.tool == Tool::Rule && self.editor.pen.rule == FeatureKind::Tower
    }

    fn hovered_tower(&self) -> Option<Tower> {
        let (cell, tick) =
            (self.editor.hovered.filter(|_| self.is_placing_towers())?, self.playback.tick());
        let Feature::Tower(tower) =
            new_feature(FeatureKind::Tower, [cell; 2], self.look.group, self.maze(), tick)?
        else {
            return None;
        };
        self.maze()
            .as_at(tick)
            .towers()
            .iter()
            .all(|other| !other.area().overlaps(tower.area()))
            .then_some(tower)
    }

    pub(super) fn follow_routes(&mut self) {
        let (tick, is_placing) = (self.playback.tick(), self.is_placing_towers());
        let wanted = |maze: &Arc<Maze>| {
            (maze.recording().is_none() && (is_placing || maze.spawners().len() > 0))
                .then(|| Question::about(maze, tick))
        };
        let (current, pinned) = (
            wanted(self.running_maze()),
            self.what_if().and_then(|what_if| wanted(what_if.maze())),
        );
        let with_tower = current
            .clone()
            .zip(self.hovered_tower())
            .map(|(plain, tower)| Question { tower: Some(tower), ..plain });
        self.planning.current.follow(current, &self.tasks);
        self.planning.pinned.follow(pinned, &self.tasks);
        self.planning.with_tower.follow(with_tower, &self.tasks);
    }
}

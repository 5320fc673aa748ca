use std::path::Path;

use jamscope_assets::Sample;
use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::models::grid::{GridExplanation, GridView};
use jamscope_engine::run::{Outcome, Run, Survey};
use jamscope_engine::sim::{AgentId, AgentView, Simulation};
use jamscope_formats::Format;

pub fn sample(sample: Sample) -> Maze {
    Format::of_path(Path::new(sample.file)).unwrap().parse(sample.source).unwrap()
}

pub fn text(rows: &[&str]) -> Maze {
    Format::Text.parse(&rows.join("\n")).unwrap()
}

/// The maze with settings changed, each given as `name=value`.
pub fn with(mut maze: Maze, settings: &[&str]) -> Maze {
    for (name, value) in settings.iter().map(|setting| setting.split_once('=').unwrap()) {
        maze.set(name, value).unwrap();
    }
    maze
}

pub fn literal(maze: Maze) -> Maze {
    with(maze, &["planner=literal"])
}

pub fn shortest(maze: Maze) -> Maze {
    with(maze, &["steering=shortest"])
}

pub fn horde(maze: Maze) -> Maze {
    with(maze, &["model=horde"])
}

pub fn navmesh(maze: Maze) -> Maze {
    with(maze, &["model=navmesh"])
}

pub fn decision(run: &Run, agent: AgentId) -> GridExplanation {
    run.explain(agent).unwrap().grid().unwrap().clone()
}

pub fn grid_view(run: &Run) -> GridView {
    run.view().grid().unwrap().clone()
}

/// The maze with edits added, each given as `TICK:wall:X,Y`.
pub fn edited(mut maze: Maze, edits: &[&str]) -> Maze {
    edits.iter().for_each(|edit| maze.add_edit(edit.parse().unwrap()).unwrap());
    maze
}

pub fn run_to(maze: Maze, tick: Tick) -> Run {
    let mut run = Run::new(maze).unwrap();
    (0..tick).for_each(|_| run.step());
    run
}

/// Surveys until the maze clears, or up to a tick.
pub fn survey(maze: Maze, limit: Tick) -> Survey {
    let mut survey = Survey::new(Run::new(maze).unwrap());
    while cleared_at(&survey).is_none() && survey.run().tick() < limit {
        survey.advance();
    }
    survey
}

pub fn cleared_at(survey: &Survey) -> Option<Tick> {
    match survey.outcome()? {
        Outcome::Cleared(tick) => Some(tick),
        _ => None,
    }
}

pub fn jams(survey: &Survey) -> Vec<(JamKind, (i32, i32))> {
    survey.jams().iter().map(|jam| (jam.kind, pair(jam.cell))).collect()
}

pub fn pair(cell: Cell) -> (i32, i32) {
    (cell.x, cell.y)
}

/// Where the agents stand, in id order.
pub fn cells(run: &Run) -> Vec<(i32, i32)> {
    run.frame().agents.iter().map(AgentView::cell).map(pair).collect()
}

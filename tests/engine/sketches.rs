//! What is drawn of each tick, kept apart from the simulation.

use std::sync::Arc;

use jamscope_assets::SAMPLES;
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::run::{Run, Sketches};
use jamscope_engine::sim::{Frame, Simulation};

use crate::support::*;

fn sketched(maze: Maze, ticks: Tick, budget: u64) -> (Sketches, Vec<Frame>) {
    let mut run = Run::new(maze).unwrap();
    let sketches = Sketches::new(Arc::clone(run.maze()), tempfile::tempfile().unwrap(), budget);
    let record = |_| {
        let frame = run.frame().clone();
        sketches.record(&frame).unwrap();
        run.step();
        frame
    };
    let frames = (0..ticks).map(record).collect();
    (sketches, frames)
}

#[track_caller]
fn assert_shows(sketches: &Sketches, frame: &Frame) {
    let moment = sketches.moment(frame.tick, sketches.moment(0, None)).unwrap();
    let (sketch, tick) = (&moment.frame, frame.tick);
    assert!(moment.is_sketch);
    assert_eq!(
        (sketch.tally, &sketch.walls, sketch.agents.len()),
        (frame.tally, &frame.walls, frame.agents.len())
    );
    for (drawn, real) in sketch.agents.iter().zip(&frame.agents) {
        assert_eq!(
            (drawn.id, drawn.status, drawn.group),
            (real.id, real.status, real.group),
            "tick {tick}"
        );
        assert!(drawn.position.distance(real.position) < 0.2, "tick {tick}: {drawn:?} {real:?}");
    }
}

#[test]
fn a_sketch_has_every_agent_of_its_tick_about_where_it_was() {
    for maze in SAMPLES
        .iter()
        .copied()
        .map(sample)
        .filter(|maze| maze.recording().is_none() && maze.crowd_size() < 2000)
    {
        let (sketches, frames) = sketched(maze, 140, u64::MAX);
        frames.iter().rev().step_by(3).for_each(|frame| assert_shows(&sketches, frame));
    }
}

#[test]
fn sketches_stop_at_their_budget_and_a_branch_keeps_the_ticks_that_it_shares() {
    let maze = sample(jamscope_assets::TWO_DOORS);
    let (all, frames) = sketched(maze.clone(), 100, u64::MAX);
    let (some, _) = sketched(maze.clone(), 100, all.bytes() / 2);
    assert!((20..80).contains(&some.ticks()) && some.bytes() <= all.bytes() / 2);
    assert!(some.moment(some.ticks(), None).is_none());

    let opened = edited(maze, &["40:floor:16,7"]);
    let branch = all.branch(opened.clone().into(), tempfile::tempfile().unwrap(), 40);
    let (_, later) = sketched(opened, 100, 0);
    later.iter().for_each(|frame| branch.record(frame).unwrap());
    drop(all);
    assert_ne!(frames[99].agents, later[99].agents);
    later.iter().for_each(|frame| assert_shows(&branch, frame));
}

use std::sync::Arc;

use jamscope_assets::{CASTLE_GATE, PORTCULLIS};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Maze, Tick};
use jamscope_engine::run::{Detail, Replay, Run, Timeline};
use jamscope_engine::sim::Simulation;

use crate::support::*;

fn recorded(maze: Maze, ticks: Tick, budget: usize) -> (Run, Arc<Timeline<Run>>) {
    let (mut run, timeline) = (Run::new(maze).unwrap(), Timeline::new(budget));
    timeline.record(&run);
    for _ in 0..ticks {
        run.step();
        timeline.record(&run);
        assert!(timeline.bytes() + run.static_bytes() <= budget);
    }
    (run, timeline.into())
}

#[test]
fn a_full_budget_doubles_the_spacing_and_seeks_stay_exact() {
    let (_, roomy) = recorded(sample(CASTLE_GATE), 150, usize::MAX);
    let (mut run, tight) = recorded(sample(CASTLE_GATE), 150, 100_000);
    assert!(tight.spacing() > roomy.spacing() && tight.spacing().is_power_of_two());
    for tick in [149, 3, 64, 63, 0, 170] {
        tight.seek(&mut run, tick);
        assert_eq!(run.hash(), run_to(sample(CASTLE_GATE), tick).hash());
    }
}

#[test]
fn scrubbing_across_a_closed_door_shows_each_ticks_own_walls_and_fields() {
    let (run, timeline) = recorded(sample(PORTCULLIS), 100, usize::MAX);
    let mut replay = Replay::new(run, timeline);
    let (gate, before_gate) = (Cell::new(20, 10), Cell::new(19, 10));
    for (tick, is_open, distance) in
        [(10, true, 21), (30, false, 34), (19, true, 21), (20, false, 34), (70, true, 21)]
    {
        let moment = replay.moment(tick, Detail::default(), || true).unwrap();
        let grid = moment.model.grid().unwrap();
        assert_eq!(moment.frame.walls.is_floor(gate), is_open, "tick {tick}");
        assert_eq!(grid.distances(GroupId::FIRST).unwrap().get(before_gate), Some(distance));
        assert!(is_open || grid.congestion(gate) == 0);
    }
}

#[test]
fn trails_are_the_same_however_a_tick_is_reached() {
    let detail = Detail { trail_ticks: 5, ..Detail::default() };
    let trails_after = |visits: &[Tick]| {
        let (run, timeline) = recorded(text(&["b..............................E"]), 30, usize::MAX);
        let mut replay = Replay::new(run, timeline);
        let moments = visits.iter().map(|&tick| replay.moment(tick, detail, || true).unwrap());
        moments.collect::<Vec<_>>().pop().unwrap().trails.segments().collect::<Vec<_>>()
    };
    let expected: Vec<_> = (0..5)
        .map(|age| (age, [16.5, 17.5].map(|x| glam::Vec2::new(x - age as f32, 0.5))))
        .collect();
    for visits in [&[17][..], &[16, 17], &[18, 17], &[2, 14, 17], &[17, 17]] {
        assert_eq!(trails_after(visits), expected, "{visits:?}");
    }
    assert_eq!(trails_after(&[9, 2]).len(), 2);
}

#[test]
fn a_seek_can_be_abandoned_and_taken_up_again() {
    let mut replay =
        Replay::new(Run::new(sample(CASTLE_GATE)).unwrap(), Timeline::new(usize::MAX).into());
    let mut steps = 0..10;
    assert!(replay.moment(50, Detail::default(), || steps.next().is_some()).is_none());
    let moment = replay.moment(50, Detail::default(), || true).unwrap();
    assert_eq!(moment.hash, run_to(sample(CASTLE_GATE), 50).hash());
}

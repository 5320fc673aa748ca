//! Small mazes with known answers.

use jamscope_assets::{BYPASS, CORNER_GAP, EXIT_ROW, HEAD_ON, HEAD_ON_WIDE, QUEUE, TWO_DOORS};
use jamscope_engine::diagnosis::JamKind::*;
use jamscope_engine::fields::DistanceField;
use jamscope_engine::geometry::{Cell, Grid, Size};
use jamscope_engine::maze::{GroupId, Maze, Occupant, Tile};
use jamscope_engine::run::{Outcome, Run};
use jamscope_engine::sim::{AgentId, Simulation, Status};

use crate::support::*;

#[test]
fn a_queue_closes_up_behind_a_frozen_agent_and_stands_still() {
    let mut run = run_to(sample(QUEUE), 10);
    for _ in 0..50 {
        assert_eq!(cells(&run), [(7, 1), (8, 1), (9, 1), (10, 1), (11, 1)]);
        run.step();
    }
    let survey = survey(sample(QUEUE), 100);
    assert_eq!(jams(&survey), [(Blocked, (11, 1))]);
    assert_eq!(survey.jams()[0].agents, 4);
    assert!(matches!(survey.outcome(), Some(Outcome::Stuck(..=12))));
}

#[test]
fn with_the_literal_planner_the_last_of_a_queue_oscillates() {
    let mut run = run_to(literal(sample(QUEUE)), 20);
    for _ in 0..20 {
        let before = cells(&run);
        run.step();
        assert_eq!(before[0].0 + cells(&run)[0].0, 6 + 7);
        assert_eq!(cells(&run)[1..], [(8, 1), (9, 1), (10, 1), (11, 1)]);
    }
    let survey = survey(literal(sample(QUEUE)), 100);
    assert_eq!(jams(&survey), [(Blocked, (11, 1)), (Oscillation, (7, 1))]);
}

#[test]
fn all_take_the_bypass_unless_the_planner_is_literal() {
    assert!(cleared_at(&survey(sample(BYPASS), 60)).is_some());

    let run = run_to(literal(sample(BYPASS)), 500);
    assert_eq!(run.frame().tally.remaining(), 1);
    assert!(run.frame().agent(AgentId(0)).is_some());
}

#[test]
fn groups_that_meet_head_on_deadlock_and_never_pass() {
    for maze in [sample(HEAD_ON), literal(sample(HEAD_ON))] {
        let mut run = Run::new(maze).unwrap();
        for _ in 0..100 {
            run.step();
            assert_eq!(cells(&run).len(), 4);
            assert!(cells(&run).is_sorted_by(|a, b| a.0 < b.0));
        }
    }
    assert_eq!(jams(&survey(sample(HEAD_ON), 100)), [(Deadlock, (6, 1))]);
}

#[test]
fn a_mirror_image_pair_passes_where_there_is_room() {
    for maze in [sample(HEAD_ON_WIDE), literal(sample(HEAD_ON_WIDE))] {
        let survey = survey(maze, 20);
        assert!(cleared_at(&survey).is_some());
        assert_eq!(jams(&survey), []);
    }
}

#[test]
fn walls_that_touch_at_a_corner_are_closed() {
    let survey = survey(sample(CORNER_GAP), 100);
    assert_eq!(cells(survey.run()), [(1, 1)]);
    assert_eq!(survey.run().frame().agents[0].status, Status::Unreachable);
    assert_eq!(jams(&survey), [(Unreachable, (1, 1))]);
}

#[test]
fn a_gap_in_the_bottom_edge_leads_to_the_exit_row() {
    let run = Run::new(sample(EXIT_ROW)).unwrap();
    assert_eq!([0, 1].map(|id| decision(&run, AgentId(id)).distance), [Some(6); 2]);
    let survey = survey(sample(EXIT_ROW), 100);
    assert_eq!(cleared_at(&survey), Some(7));
    assert_eq!(cells(survey.run()), [(3, 5)]);
}

#[test]
fn of_two_doors_in_series_only_the_first_jams() {
    let survey = survey(sample(TWO_DOORS), 1000);
    let found = survey.jams();
    assert_eq!(jams(&survey)[0], (Queue, (16, 8)));
    let at_second_door = found.iter().filter(|jam| jam.cell.x > 22).map(|jam| jam.ticks_lost);
    assert!(at_second_door.sum::<u64>() < found[0].ticks_lost / 10);
}

#[test]
fn two_doors_in_series_must_both_be_widened() {
    let clear_time =
        |edits| f64::from(cleared_at(&survey(edited(sample(TWO_DOORS), edits), 1000)).unwrap());
    let before = clear_time(&[]);
    assert!(clear_time(&["0:floor:16,7"]) > 0.9 * before);
    assert!(clear_time(&["0:floor:29,7"]) > 0.9 * before);
    let cut = 1.0 - clear_time(&["0:floor:16,7", "0:floor:29,7"]) / before;
    assert!((0.35..0.45).contains(&cut), "{cut}");
}

#[test]
fn a_free_flowing_maze_has_no_jam() {
    let survey = survey(text(&["b.b.b......E", "b.b.b......E"]), 100);
    assert_eq!((cleared_at(&survey), jams(&survey)), (Some(11), vec![]));
}

#[test]
fn a_crowd_round_one_exit_is_one_jam_at_that_exit() {
    let mut rows = ["bbbbbbbbbbbbbbbbbbbbb"; 21];
    rows[10] = "bbbbbbbbbbEbbbbbbbbbb";
    assert_eq!(jams(&survey(text(&rows), 1000)), [(Queue, (10, 10))]);
}

#[test]
fn distances_stay_right_beyond_65535_steps() {
    const SIDE: i32 = 363;
    let is_floor = |Cell { x, y }| y % 2 == 0 || x == if y % 4 == 1 { SIDE - 1 } else { 0 };
    let size = Size::new(SIDE as u64, SIDE as u64).unwrap();
    let mut maze =
        Maze::new(Grid::from_fn(
            size,
            |cell| if is_floor(cell) { Tile::Floor } else { Tile::Wall },
        ));
    let far_end = Cell::new(0, SIDE - 1);
    maze.add_exit(GroupId::FIRST, Cell::new(0, 0)).unwrap();
    maze.add_agent(far_end, Occupant::Agent(GroupId::FIRST)).unwrap();

    let length = size.cells().filter(|&cell| is_floor(cell)).count() as u32 - 1;
    assert!(length > 65_535);
    assert_eq!(DistanceField::of(&maze, GroupId::FIRST, 0).unwrap().get(far_end), Some(length));
    assert_eq!(cleared_at(&survey(maze, 70_000)), Some(length));
}

#[test]
fn a_queue_that_is_sealed_in_ends_and_its_agents_are_then_unreachable() {
    for limit in [150, 2000] {
        let survey = survey(edited(sample(TWO_DOORS), &["88:wall:16,8"]), limit);
        let (queues, rest): (Vec<_>, Vec<_>) =
            survey.jams().into_iter().partition(|jam| jam.kind == Queue);
        assert!(pair(queues[0].cell) == (16, 8) && queues[0].end_tick < 100);
        assert!(
            !rest.is_empty()
                && rest.iter().all(|jam| jam.kind == Unreachable && jam.start_tick >= 88)
        );
    }
}

//! Walls that change during a run, and obstacles.

use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Obstacle, ObstacleKind};
use jamscope_engine::sim::Status;

use crate::support::*;

#[test]
fn an_edit_is_in_force_from_its_own_tick() {
    let maze = edited(text(&["b....E"]), &["2:wall:4,0"]);
    let status = |tick| run_to(maze.clone(), tick).frame().agents[0].status;
    assert_eq!([1, 2].map(status), [Status::Moving, Status::Unreachable]);
}

#[test]
fn edits_at_one_tick_apply_in_file_order() {
    let is_open = |edits| edited(text(&["b.E"]), edits).walls_at(3).is_floor(Cell::new(1, 0));
    assert!(is_open(&["3:wall:1,0", "3:floor:1,0"]));
    assert!(!is_open(&["3:floor:1,0", "3:wall:1,0", "1:floor:1,0"]));
}

#[test]
fn a_wall_raised_on_an_agent_moves_it_to_the_nearest_free_cell_on_its_own_side() {
    let maze = edited(text(&[".#zzz.E"]), &["1:wall:2,0"]);
    assert_eq!(cells(&run_to(maze, 1)), [(5, 0), (3, 0), (4, 0)]);
}

#[test]
fn an_agent_walled_in_with_no_room_crosses_to_where_there_is_some() {
    assert_eq!(cells(&run_to(edited(text(&["z#.E"]), &["1:wall:0,0"]), 1)), [(2, 0)]);
}

#[test]
fn an_agent_with_nowhere_to_go_is_kept_until_there_is_room() {
    let maze = edited(text(&["z#"]), &["1:wall:0,0", "5:floor:1,0"]);
    assert_eq!([4, 5].map(|tick| cells(&run_to(maze.clone(), tick))), [[(0, 0)], [(1, 0)]]);
}

#[test]
fn a_walled_exit_is_no_exit_until_it_opens_again() {
    let maze = edited(text(&["b.E"]), &["0:wall:2,0", "100:floor:2,0"]);
    assert_eq!(survey(maze.clone(), 99).outcome(), None, "an edit is still to come");
    assert_eq!(cleared_at(&survey(maze, 200)), Some(102));
}

#[test]
fn an_obstacle_blocks_the_cells_that_it_covers_unless_it_is_passable() {
    let clear_time = |passable| {
        let mut maze = text(&["b...E", "....."]);
        let mut well =
            Obstacle::new("well", ObstacleKind::Pillar, vec![[2.2, 0.2], [2.8, 0.2], [2.5, 0.8]]);
        well.passable = passable;
        maze.add_obstacle(well).unwrap();
        cleared_at(&survey(maze, 100))
    };
    assert_eq!([true, false].map(clear_time), [Some(4), Some(6)]);
}

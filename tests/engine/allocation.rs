use jamscope_assets::{CROSSING, SIEGE, TWO_DOORS};
use jamscope_engine::maze::Maze;
use jamscope_engine::sim::Simulation;

use crate::horde_crowd::crowd_at_door;
use crate::support::*;

/// The first ticks are left out: frames and the heat map grow to their size in them.
fn allocations_between(maze: Maze, first: u32, last: u32) -> u64 {
    let mut run = run_to(maze, first);
    let before = run.hash();
    let measured = allocation_counter::measure(|| (first..last).for_each(|_| run.step()));
    assert_ne!(run.hash(), before);
    measured.count_total
}

#[test]
fn a_steady_tick_allocates_nothing() {
    assert_eq!(allocations_between(sample(TWO_DOORS), 10, 180), 0);
    assert_eq!(allocations_between(literal(sample(TWO_DOORS)), 10, 180), 0);
    assert_eq!(allocations_between(sample(CROSSING), 100, 200), 0);
}

#[test]
fn a_steady_horde_tick_allocates_nothing() {
    assert_eq!(allocations_between(horde(sample(TWO_DOORS)), 100, 600), 0);
    assert_eq!(allocations_between(sample(SIEGE), 500, 700), 0);

    // A crowd this large goes through the thread pool. With one thread, all of it is counted.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(pool.install(|| allocations_between(crowd_at_door(50, 4), 300, 400)), 0);
}

#[test]
fn the_counter_does_see_a_tick_that_rebuilds_the_fields() {
    assert!(allocations_between(edited(sample(TWO_DOORS), &["15:floor:16,7"]), 10, 20) > 0);
}

#[test]
fn groups_with_the_same_exits_share_their_field() {
    let row = format!("b{}E", ".".repeat(98));
    let mut maze = text(&[row.as_str(); 100]);
    (0..2000).for_each(|_| _ = maze.add_group().unwrap());
    for maze in [maze.clone(), horde(maze.clone()), navmesh(maze)] {
        let held = allocation_counter::measure(|| drop(run_to(maze, 1))).bytes_max;
        assert!(held < 8_000_000, "a field for each would take 80 MB, and these take {held}");
    }
}

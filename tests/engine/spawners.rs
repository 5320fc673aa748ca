use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::{Cell, Size};
use jamscope_engine::maze::{GroupId, Maze, MazeError, Spawner, Wave};
use jamscope_engine::sim::AgentId;

use crate::support::*;

fn wave(group: u16, count: u32, interval_ms: u32, start_ms: u32) -> Wave {
    let mut wave = Wave::new(GroupId(group), count);
    (wave.interval_ms, wave.start_ms) = (interval_ms, start_ms);
    wave
}

fn spawning(rows: &[&str], waves: &[Wave]) -> Maze {
    let mut maze = text(rows);
    maze.add_spawner(Spawner::new(Cell::new(0, 0), waves.into())).unwrap();
    maze
}

#[test]
fn a_drawn_spawner_sends_twenty_agents_one_a_second() {
    let spawned_by = |tick| run_to(text(&["S...E"]), tick).frame().tally.spawned;
    assert_eq!([0, 3, 4, 75, 76, 200].map(spawned_by), [1, 1, 2, 19, 20, 20]);
}

#[test]
fn an_empty_maze_between_two_waves_does_not_end_the_run() {
    let maze = spawning(&["...E"], &[wave(0, 2, 500, 0), wave(0, 1, 0, 60_000)]);
    let between = survey(maze.clone(), 200);
    assert_eq!((between.run().frame().agents.len(), between.outcome()), (0, None));
    assert_eq!(cleared_at(&survey(maze, 1000)), Some(243));
}

#[test]
fn a_blocked_spawner_queues_its_agents_and_loses_none() {
    let maze = edited(spawning(&[".#E"], &[wave(0, 5, 250, 0)]), &["20:floor:1,0"]);
    let tally = run_to(maze.clone(), 19).frame().tally;
    assert_eq!((tally.spawned, tally.queued, tally.scheduled), (1, 4, 0));
    assert_eq!(survey(maze, 100).run().frame().tally.exited, 5);
}

#[test]
fn queued_agents_of_different_waves_come_out_in_the_order_they_fell_due() {
    let maze = spawning(&["..........EF"], &[wave(1, 2, 20, 10), wave(0, 2, 20, 0)]);
    let run = run_to(maze, 6);
    let groups: Vec<_> = run.frame().agents.iter().map(|agent| agent.group.0).collect();
    assert_eq!(groups, [0, 1, 0, 1]);
}

#[test]
fn a_wide_spawner_fills_its_floor_cells_at_once() {
    let mut maze = text(&[".#...E", ".....E"]);
    let mut spawner = Spawner::new(Cell::new(0, 0), vec![wave(0, 9, 0, 0)]);
    spawner.size = Size::new(2, 2).unwrap();
    maze.add_spawner(spawner).unwrap();
    let mut taken = cells(&run_to(maze, 0));
    taken.sort();
    assert_eq!(taken, [(0, 0), (0, 1), (1, 1)]);
}

#[test]
fn ids_go_to_drawn_and_scattered_agents_in_reading_order_then_to_spawned_ones() {
    let mut maze = text(&["S#.z.", ".#b.E"]);
    scatter(&mut maze, GroupId::FIRST, 3).unwrap();
    let run = run_to(maze, 0);
    assert_eq!(cells(&run), [(2, 0), (3, 0), (4, 0), (2, 1), (3, 1), (0, 0)]);
    assert_eq!(run.frame().agents[5].id, AgentId(5));
}

#[test]
fn scatter_depends_on_the_seed_and_refuses_what_does_not_fit() {
    let scattered = |seed, count| {
        let mut maze = with(text(&["..#.......", "..#......E"]), &[seed]);
        scatter(&mut maze, GroupId::FIRST, count).map(|()| cells(&run_to(maze, 0)))
    };
    assert_eq!(scattered("seed=1", 4), scattered("seed=1", 4));
    assert_ne!(scattered("seed=1", 4), scattered("seed=2", 4));
    assert_eq!(scattered("seed=1", 14), Err(MazeError::NoRoom { wanted: 14, free: 13 }));
    assert_eq!(scatter(&mut text(&["..", "##"]), GroupId::FIRST, 1), Err(MazeError::NoExit));
}

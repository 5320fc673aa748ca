//! Random mazes, from a fixed seed so that a failure comes back on every run.

use jamscope_engine::geometry::{Cell, Grid, Size};
use jamscope_engine::maze::{
    Change, Edit, GroupId, Maze, Number, Obstacle, ObstacleKind, Occupant, Planner, Spawner, Tile,
    Wave,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn cell(size: Size) -> impl Strategy<Value = Cell> {
    (0..size.width() as i32, 0..size.height() as i32).prop_map(|(x, y)| Cell::new(x, y))
}

fn group() -> impl Strategy<Value = GroupId> {
    (0..3u16).prop_map(GroupId)
}

/// Walls, three groups with exits, and a dense crowd. What does not fit is left out.
pub fn still_maze() -> impl Strategy<Value = Maze> {
    (1..14u64, 1..14u64).prop_flat_map(|(width, height)| {
        let size = Size::new(width, height).unwrap();
        let occupant =
            prop_oneof![9 => group().prop_map(Occupant::Agent), 1 => Just(Occupant::Frozen)];
        let walls = vec(prop::bool::weighted(0.2), size.area());
        let exits = vec((group(), cell(size)), 0..16);
        let agents = vec((cell(size), occupant), 0..=size.area());
        (walls, exits, agents, any::<bool>(), 0..8u8, 0..8u8).prop_map(
            move |(mut walls, exits, agents, exit_row, lookahead, radius)| {
                let tile = |_| if walls.pop().unwrap() { Tile::Wall } else { Tile::Floor };
                let mut maze = Maze::new(Grid::from_fn(size, tile));
                (0..2).for_each(|_| _ = maze.add_group().unwrap());
                exits.into_iter().for_each(|(group, cell)| _ = maze.add_exit(group, cell));
                agents.into_iter().for_each(|(cell, occupant)| _ = maze.add_agent(cell, occupant));
                let settings = maze.settings_mut();
                settings.exit_row = exit_row;
                settings.set(Number::Lookahead, lookahead.into()).unwrap();
                settings.set(Number::DetourRadius, radius.into()).unwrap();
                maze
            },
        )
    })
}

fn spawner(size: Size) -> impl Strategy<Value = Spawner> {
    let wave =
        (group(), 0..12u32, 0..900u32, 0..5000u32).prop_map(|(group, count, interval, start)| {
            let mut wave = Wave::new(group, count);
            (wave.interval_ms, wave.start_ms) = (interval, start);
            wave
        });
    let waves = prop_oneof![Just(vec![Wave::default()]), vec(wave, 0..3)];
    (cell(size), 1..3u64, 1..3u64, waves).prop_map(|(at, width, height, waves)| {
        let mut spawner = Spawner::new(at, waves);
        spawner.size = Size::new(width, height).unwrap();
        spawner
    })
}

fn edit(size: Size) -> impl Strategy<Value = Edit> {
    (0..40u32, cell(size), any::<bool>()).prop_map(|(tick, cell, wall)| {
        Edit::new(tick, if wall { Change::Wall(cell) } else { Change::Floor(cell) })
    })
}

fn obstacle() -> impl Strategy<Value = Obstacle> {
    let corners = vec([-1.0..9.0, -1.0..9.0], 3);
    (any::<String>(), corners, 0.1..5.0, any::<bool>()).prop_map(
        |(id, corners, height, passable)| {
            let mut obstacle = Obstacle::new(id, ObstacleKind::Wall, corners);
            (obstacle.height, obstacle.passable) = (height, passable);
            obstacle
        },
    )
}

/// A maze that uses every feature.
pub fn maze() -> impl Strategy<Value = Maze> {
    still_maze().prop_flat_map(|maze| {
        let size = maze.size();
        let things = (vec(spawner(size), 0..3), vec(edit(size), 0..8), vec(obstacle(), 0..2));
        let planner = prop_oneof![Just(Planner::Settled), Just(Planner::Literal)];
        let settings =
            (any::<String>(), planner, any::<u64>(), 1.0..6.0, prop::option::of(100..400u16));
        (things, settings).prop_map(
            move |((spawners, edits, obstacles), (name, planner, seed, speed, tick_ms))| {
                let mut maze = maze.clone();
                spawners.into_iter().for_each(|spawner| _ = maze.add_spawner(spawner));
                edits.into_iter().for_each(|edit| maze.add_edit(edit).unwrap());
                obstacles.into_iter().for_each(|obstacle| _ = maze.add_obstacle(obstacle));
                maze.set_group_name(GroupId(2), name.clone()).unwrap();
                maze.set_group_speed(GroupId(1), speed).unwrap();
                maze.set_group_radius(GroupId(2), Some(speed / 12.0)).unwrap();
                maze.set_spawn_margin((seed % 3) as u32).unwrap();
                maze.set_name(name);
                let settings = maze.settings_mut();
                (settings.planner, settings.seed) = (planner, seed);
                tick_ms.into_iter().for_each(|ms| settings.set(Number::TickMs, ms.into()).unwrap());
                maze
            },
        )
    })
}

//! Walls hold, whatever the crowd and the length of a tick.

use std::collections::{HashMap, HashSet};

use glam::Vec2;
use jamscope_assets::{CORNER_GAP, SEALED_ROOMS, SIEGE};
use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::fields::WallField;
use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::{Cell, Direction};
use jamscope_engine::maze::{GroupId, Maze, Tile};
use jamscope_engine::models::horde::Stage;
use jamscope_engine::run::Run;
use jamscope_engine::sim::{AgentId, Simulation};
use proptest::prelude::*;

use crate::arbitrary::{config, maze, still_maze};
use crate::support::*;

const TICK_LENGTHS: [&str; 3] = ["tick_ms=16", "tick_ms=33", "tick_ms=250"];

fn is_ground(run: &Run, cell: Cell) -> bool {
    let (maze, walls) = (run.maze(), &run.frame().walls);
    let (margin, size) = (maze.spawn_margin() as i32, maze.size());
    let within = |at: i32, side: u32| (-margin..side as i32 + margin).contains(&at);
    let is_exit_row = maze.settings().exit_row && walls.is_floor(cell.neighbour(Direction::North));
    walls.get(cell) != Some(Tile::Wall)
        && (within(cell.x, size.width()) && within(cell.y, size.height()) || is_exit_row)
}

/// Every unit is on open ground, and goes only where it could walk from there.
///
/// A move of one substep is straight, so all of it must be clear. A longer one may bend round a
/// corner, so there must be a way on foot that is no longer than the move.
fn assert_walls_hold(run: &Run) {
    let is_straight = run
        .maze()
        .groups()
        .iter()
        .all(|group| group.speed() * f64::from(run.maze().settings().tick_ms()) <= 140.0);
    for agent in &run.frame().agents {
        let (from, to) = (agent.cell(), Cell::containing(agent.next));
        assert!(is_ground(run, from), "{agent:?} at tick {}", run.tick());
        let mut reached = HashSet::from([from]);
        for _ in 0..(from.x - to.x).abs() + (from.y - to.y).abs() {
            let beside =
                reached.iter().flat_map(|cell| Direction::ALL.map(|side| cell.neighbour(side)));
            reached.extend(beside.filter(|&cell| is_ground(run, cell)).collect::<Vec<_>>());
        }
        assert!(reached.contains(&to), "{agent:?} crosses a wall at tick {}", run.tick());
        if is_straight && from != to {
            let along = (1..16).map(|step| agent.position.lerp(agent.next, step as f32 / 16.0));
            assert!(along.map(Cell::containing).all(|cell| is_ground(run, cell)), "{agent:?}");
        }
    }
}

/// Checks every tick until the maze clears, which it must within a time.
fn clear_within(maze: Maze, seconds: u32, mut check: impl FnMut(&Run)) {
    let limit = seconds * 1000 / maze.settings().tick_ms();
    let mut run = Run::new(maze).unwrap();
    while !run.frame().tally.is_cleared() {
        assert!(run.tick() < limit, "still inside: {:?}", run.frame().agents.first());
        assert_walls_hold(&run);
        check(&run);
        run.step();
    }
}

#[test]
fn a_heavy_crowd_at_a_narrow_corridor_never_gets_into_the_sealed_rooms() {
    for tick_ms in TICK_LENGTHS {
        clear_within(with(horde(sample(SEALED_ROOMS)), &[tick_ms]), 120, |run| {
            assert!(cells(run).iter().all(|&(x, y)| x < 19 || y == 8));
        });
    }
}

#[test]
fn projection_alone_holds_a_crowd_that_pushes_as_hard_as_the_settings_allow() {
    let settings =
        ["max_wall_push=0", "headway=0", "pressure_push=50", "max_substep=0.5", "tick_ms=125"];
    let (mut run, mut projections) =
        (Run::new(with(horde(sample(SEALED_ROOMS)), &settings)).unwrap(), 0);
    for _ in 0..300 {
        assert!(
            cells(&run)
                .iter()
                .all(|&(x, y)| is_ground(&run, Cell::new(x, y)) && (x < 19 || y == 8))
        );
        projections += run.view().horde().unwrap().projections().len();
        // A playhead is a clone, and must report them too.
        run = run.clone();
        run.step();
    }
    assert!(projections > 100, "{projections}");
}

#[test]
fn walls_that_touch_at_a_corner_are_closed() {
    let survey = survey(horde(sample(CORNER_GAP)), 300);
    assert_eq!(jams(&survey), [(JamKind::Unreachable, (1, 1))]);
}

#[test]
fn units_spawn_and_walk_in_the_margin_and_enter_only_through_gaps() {
    for tick_ms in TICK_LENGTHS {
        let (mut outside, mut repelled) = (HashSet::new(), 0);
        clear_within(with(sample(SIEGE), &[tick_ms]), 120, |run| {
            let is_outside = |agent: &&jamscope_engine::sim::AgentView| {
                !run.maze().size().contains(agent.cell())
            };
            outside.extend(run.frame().agents.iter().filter(is_outside).map(|agent| agent.id));
            let view = run.view();
            let walls = view.horde().unwrap().wall_field();
            let touching = run
                .frame()
                .agents
                .iter()
                .filter(is_outside)
                .find(|agent| walls.distance(agent.position) < agent.radius + 0.01);
            if let Some(agent) = touching.filter(|_| repelled < 5) {
                repelled += usize::from(shift(run, agent.id, Stage::WallPush) != Vec2::ZERO);
            }
        });
        assert_eq!((outside.len(), repelled), (404, 5));
    }
}

fn shift(run: &Run, agent: AgentId, stage: Stage) -> Vec2 {
    let explanation = run.explain(agent).unwrap();
    explanation.horde().unwrap().stages.iter().find(|entry| entry.0 == stage).unwrap().1
}

#[test]
fn the_soft_push_is_along_the_normal_and_within_both_limits() {
    // It cannot reach the exit, so the wall that it overlaps by half a cell is all that moves it.
    let room =
        ["#######", "#.....#", "#.....#", "#b....#", "#.....#", "#.....#", "#######", "E......"];
    for (settings, expected) in
        [(["max_wall_push=1", "speed=4"], 0.033), (["max_wall_push=9", "speed=2"], 0.066)]
    {
        let maze = with(with(horde(text(&room)), &["radius=1"]), &settings);
        assert!(
            shift(&run_to(maze.clone(), 0), AgentId(0), Stage::WallPush)
                .distance(Vec2::X * expected)
                < 1e-5
        );
        assert!(run_to(maze, 30).frame().agents[0].position.distance(Vec2::new(2.0, 3.5)) < 1e-4);
    }
}

#[test]
fn under_congestion_walls_repel_smoothly() {
    let (mut nearest, mut longest_move, mut projections) = (f32::MAX, 0f32, 0);
    clear_within(horde(sample(SEALED_ROOMS)), 120, |run| {
        let view = run.view();
        let view = view.horde().unwrap();
        projections += view.projections().len();
        for agent in &run.frame().agents {
            nearest = nearest.min(view.wall_field().distance(agent.position));
            longest_move = longest_move.max(agent.position.distance(agent.next));
        }
    });
    assert!(
        nearest > 0.2 && longest_move < 0.25 && projections == 0,
        "{nearest} {longest_move} {projections}"
    );
}

#[test]
fn a_wall_raised_on_a_unit_moves_it_to_the_nearest_open_point() {
    let position = |tick: u32| {
        let maze = edited(horde(text(&["b.....E"])), &[&format!("{tick}:wall:1,0")]);
        run_to(maze, tick).frame().agents[0].position
    };
    assert_eq!(
        [5, 10].map(|tick| position(tick).to_array()),
        [[1.0 - 1.0 / 64.0, 0.5], [2.0 + 1.0 / 64.0, 0.5]]
    );
}

fn brute_force(maze: &Maze, point: Vec2) -> f32 {
    let run = Run::new(maze.clone()).unwrap();
    let closed = (-4..18)
        .flat_map(|y| (-4..18).map(move |x| Cell::new(x, y)))
        .filter(|&cell| !is_ground(&run, cell));
    let gap = |cell: Cell| ((point - cell.centre()).abs() - 0.5).max(Vec2::ZERO).length();
    closed.map(gap).fold(f32::MAX, f32::min)
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn the_wall_field_matches_brute_force(mut maze in still_maze(), margin in 0..3u32, samples in 2..5u32) {
        maze.clear_agents();
        maze.set_spawn_margin(margin).unwrap();
        let at_centres = WallField::of(&maze, 0);
        for cell in maze.size().cells() {
            let expected = Some(brute_force(&maze, cell.centre())).filter(|_| maze.tiles().is_floor(cell));
            assert_eq!(at_centres.get(cell), expected);
        }
        let view = Run::new(with(horde(maze.clone()), &[&format!("wall_samples={samples}")])).unwrap().view();
        let field = view.horde().unwrap().wall_field();
        assert_eq!(field.origin(), Vec2::splat(-1.0 - margin as f32));
        for step in 0..15 * samples {
            let point = field.origin() + Vec2::new(step as f32, (step * 2 / 3) as f32) * field.cell_size();
            assert!((field.distance(point) - brute_force(&maze, point)).abs() < 1e-4);
        }
    }

    #[test]
    fn in_a_packed_random_maze_walls_hold_and_all_that_can_leave_do(mut maze in still_maze(), margin in 0..2u32) {
        maze.clear_agents();
        maze.set_spawn_margin(margin).unwrap();
        while scatter(&mut maze, GroupId::FIRST, 1).is_ok() {}
        for tick_ms in TICK_LENGTHS {
            clear_within(with(horde(maze.clone()), &[tick_ms]), 120, |_| {});
        }
    }

    #[test]
    fn under_shortest_steering_opposing_groups_of_any_size_all_get_out_in_the_end(mut maze in still_maze(), radius in 0.2..1.2, tick_ms in prop::sample::select(&TICK_LENGTHS)) {
        maze.clear_agents();
        for group in [0, 1, 2].into_iter().cycle().take(maze.size().area() / 2) {
            _ = scatter(&mut maze, GroupId(group), 1);
        }
        clear_within(with(shortest(horde(maze)), &[tick_ms, &format!("radius={radius}")]), 300, |_| {});
    }

    #[test]
    fn walls_hold_among_mixed_groups_spawners_and_edits(
        maze in maze(),
        tick_ms in prop::sample::select(&TICK_LENGTHS),
        steering in prop::sample::select(&["steering=spread", "steering=shortest"]),
        radius in prop::sample::select(&["radius=0", "radius=0.3", "radius=0.8"]),
    ) {
        let mut run = Run::new(with(horde(maze), &[tick_ms, steering, radius])).unwrap();
        let mut announced = HashMap::new();
        while run.tick() < 120 && run.frame().walls.rows().flatten().any(|&tile| tile == Tile::Floor) {
            assert_walls_hold(&run);
            for agent in &run.frame().agents {
                let expected = announced.insert(agent.id, agent.next).unwrap_or(agent.position);
                let steps_clear = agent.radius > 0.5 && steering == "steering=spread" && run.maze().walls_since(run.tick()) == run.tick();
                assert!(agent.position == expected || steps_clear || !is_ground(&run, Cell::containing(expected)));
            }
            run.step();
        }
    }
}

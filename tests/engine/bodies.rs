//! Under spread steering a body has a size: it plans for it, and never shrinks.

use glam::Vec2;
use jamscope_assets::{BYPASS, HEAD_ON, QUEUE};
use jamscope_engine::diagnosis::{Cause, JamKind};
use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::{Cell, Grid, Size};
use jamscope_engine::maze::{GroupId, Maze, Occupant, Tile};
use jamscope_engine::run::{Run, RunError};
use jamscope_engine::sim::{AgentId, Status};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::arbitrary::config;
use crate::navmesh_support::{rectangle, with_obstacles};
use crate::spreading::{both, drawn, leaving_ticks, spacings, with_second_group};
use crate::support::*;

/// One agent 2.8 wide, with a door 1 wide straight ahead and another farther off.
fn two_doors(far_door: i32) -> Maze {
    let maze = drawn(24, 20, |x, y| match (x, y) {
        (3, 4) => 'b',
        (12, _) if y != 4 && !(14..14 + far_door).contains(&y) => '#',
        (23, _) => 'E',
        _ => '.',
    });
    with(maze, &["radius=1.4"])
}

#[test]
fn a_large_agent_passes_a_door_that_is_too_narrow_and_takes_the_wide_one() {
    for maze in both(two_doors(3)) {
        leaving_ticks(maze, 300, |run| {
            let Vec2 { x, y } = run.frame().agents[0].position;
            assert!(!(12.0..13.0).contains(&x) || (15.39..15.61).contains(&y), "{x}, {y}");
        });
    }
}

#[test]
fn with_no_door_wide_enough_it_is_unreachable_and_the_widest_is_named() {
    for (far_door, cell, width) in [(0, (12, 4), 1), (2, (12, 15), 2)] {
        for maze in both(two_doors(far_door)) {
            let survey = survey(maze, 200);
            assert_eq!(survey.run().frame().agents[0].position, Vec2::new(3.5, 4.5));
            assert_eq!(jams(&survey), [(JamKind::Unreachable, cell)]);
            assert_eq!(survey.jams()[0].cause, Cause::Gap { hundredths: 100 * width });
            let gap = *survey.run().explain(AgentId(0)).unwrap().gap().unwrap();
            assert_eq!((pair(gap.cell), gap.width), (cell, width.into()));
        }
    }
}

#[test]
fn a_gap_at_an_angle_or_between_obstacles_has_its_true_width() {
    let rows = ["....#.....", "....#.....", ".b..#....E", "..........", "......#...", "......#..."];
    let gap = |maze| Some(run_to(maze, 1).explain(AgentId(0))?.gap()?.width);
    for maze in both(text(&rows)) {
        assert_eq!(gap(with(maze.clone(), &["radius=0.8"])), Some(2f64.sqrt()));
        leaving_ticks(with(maze, &["radius=0.65"]), 200, |_| {});
    }
    let posts = [rectangle(4.0, -1.0, 4.5, 1.25), rectangle(4.0, 1.75, 4.5, 4.0)];
    let hall = navmesh(text(&["........", "b......E", "........"]));
    assert_eq!(gap(with_obstacles(hall, &[&posts[0], &posts[1]])), Some(0.5));
    assert_eq!(gap(horde(text(&["b#E"]))), None);
}

#[test]
fn a_frozen_agent_plugs_a_lane_however_many_press_on_it() {
    let press = drawn(26, 15, |x, y| match (x, y) {
        (0..14, _) => 'b',
        (18, 7) => 'z',
        (25, 7) => 'E',
        (_, 7) => '.',
        _ => '#',
    });
    for (maze, plug) in [(sample(QUEUE), (11, 1)), (press, (18, 7))] {
        for settings in [["radius=0.3", "tick_ms=33"], ["radius=0.2", "tick_ms=250"]] {
            for maze in both(with(maze.clone(), &settings)) {
                let survey = survey(maze, 500);
                assert!(cells(survey.run()).iter().all(|cell| cell.0 <= plug.0));
                assert_eq!(jams(&survey)[0], (JamKind::Blocked, plug));
            }
        }
    }
}

#[test]
fn where_there_is_another_way_they_go_round_frozen_agents() {
    let fence = drawn(14, 11, |x, y| match (x, y) {
        (1..3, 1..5) => 'b',
        (7, ..9) => 'z',
        (13, 2) => 'E',
        _ => '.',
    });
    for maze in [sample(BYPASS), fence].into_iter().flat_map(both) {
        leaving_ticks(maze, 300, |run| assert!(spacings(run)[0] > 0.7));
    }
}

#[test]
fn two_that_meet_head_on_in_a_lane_deadlock() {
    for radius in ["radius=0.27", "radius=0.3", "radius=0.45"] {
        for maze in both(with(sample(HEAD_ON), &[radius])) {
            let survey = survey(maze, 1000);
            assert_eq!(
                jams(&survey).iter().map(|jam| jam.0).collect::<Vec<_>>(),
                [JamKind::Deadlock]
            );
            let agents = &survey.run().frame().agents;
            assert!(agents.len() == 4 && agents.is_sorted_by_key(|agent| agent.position[0]));
        }
    }
}

#[test]
fn a_fast_agent_stays_behind_a_slow_one_in_a_lane_and_does_not_hurry_it() {
    for maze in both(with_second_group(text(&["b.c.................E"]), 0.4, 0.45)) {
        let run = run_to(maze, 200);
        let [behind, ahead] = [0, 1].map(|index| run.frame().agents[index]);
        assert_eq!((behind.status, behind.blocker), (Status::Stalled, Some(ahead.id)));
        assert!(behind.position[0] < ahead.position[0] && spacings(&run)[0] > 0.94);
        assert!((ahead.position[0] - (2.5 + 0.4 * 6.6)).abs() < 0.5, "{ahead:?}");
    }
}

#[test]
fn crowds_that_meet_head_on_pass_where_there_is_room() {
    for (width, depth) in [(2, 1), (2, 5), (3, 4), (6, 8)] {
        let corridor = drawn(36, width, |x, _| match x {
            0 => 'F',
            35 => 'E',
            _ if (2..2 + depth).contains(&x) => 'b',
            _ if (34 - depth..34).contains(&x) => 'c',
            _ => '.',
        });
        for maze in both(corridor) {
            leaving_ticks(maze, 2000, |run| {
                let of_group =
                    |group| run.frame().agents.iter().filter(move |agent| agent.group.0 == group);
                for (a, b) in of_group(0).flat_map(|a| of_group(1).map(move |b| (a, b))) {
                    assert!(a.position.distance(b.position) > 0.8 * 0.6);
                }
            });
        }
    }
    for maze in both(with(sample(HEAD_ON), &["radius=0.2"])) {
        leaving_ticks(maze, 500, |_| {});
    }
}

#[test]
fn two_of_one_group_never_wedge_in_a_junction() {
    for hundredths in 30..50 {
        let radius = format!("radius=0.{hundredths}");
        for maze in both(with(text(&["#####", "#b###", "#...E", "#b###", "#####"]), &[&radius])) {
            leaving_ticks(maze, 100, |_| {});
        }
    }
}

#[test]
fn fields_too_large_to_hold_are_refused_before_they_are_built() {
    let floor = Maze::new(Grid::filled(Size::new(5000, 5000).unwrap(), Tile::Floor));
    for maze in both(with(floor, &["radius=1"])) {
        assert!(matches!(Run::new(maze), Err(RunError::TravelFieldsTooLarge(_))));
    }
}

/// Walls at random, up to three exits, and no agents yet.
fn cluttered(side: u64, wall_share: f64) -> impl Strategy<Value = Maze> {
    (3..side, 3..side, 0.0..wall_share).prop_flat_map(|(width, height, share)| {
        let size = Size::new(width, height).unwrap();
        let exits = vec((0..width as i32, 0..height as i32), 1..4);
        (vec(prop::bool::weighted(share), size.area()), exits).prop_map(
            move |(mut walls, exits)| {
                let tile = |cell| match walls.pop().unwrap() && !exits.contains(&pair(cell)) {
                    true => Tile::Wall,
                    false => Tile::Floor,
                };
                let mut maze = Maze::new(Grid::from_fn(size, tile));
                exits
                    .iter()
                    .for_each(|&(x, y)| maze.add_exit(GroupId::FIRST, Cell::new(x, y)).unwrap());
                maze
            },
        )
    })
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn every_maze_with_one_group_and_no_frozen_agent_clears(
        mut maze in cluttered(12, 0.35),
        count in 1..60usize,
        radius in prop_oneof![Just(0.3), 0.1..0.49],
        tick_ms in prop::sample::select(&[16, 33, 250]),
    ) {
        (1..=count).rev().find(|&count| scatter(&mut maze, GroupId::FIRST, count).is_ok());
        for maze in both(with(maze, &[&format!("radius={radius}"), &format!("tick_ms={tick_ms}")])) {
            leaving_ticks(maze, 120_000 / tick_ms, |_| {});
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn so_does_one_of_large_agents_who_stand_apart_and_have_a_way_out(
        mut maze in cluttered(26, 0.06),
        radius in 0.51..1.45,
    ) {
        let apart = maze.size().cells().filter(|cell| cell.x % 3 == 1 && cell.y % 3 == 1);
        let cells: Vec<Cell> = apart.filter(|&cell| maze.tiles().is_floor(cell)).collect();
        for &cell in &cells {
            maze.add_agent(cell, Occupant::Agent(GroupId::FIRST)).unwrap();
        }
        for mut maze in both(with(maze, &[&format!("radius={radius}")])) {
            for agent in &run_to(maze.clone(), 0).frame().agents {
                if agent.status == Status::Unreachable {
                    maze.remove_agent(cells[agent.id.0 as usize]);
                }
            }
            leaving_ticks(maze, 4000, |_| {});
        }
    }
}

//! The horde neither collapses nor crawls, and is the same however it is computed.

use glam::Vec2;
use jamscope_assets::{HEAD_ON, HEAD_ON_WIDE, SIEGE, TWO_DOORS};
use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::maze::{GroupId, Maze};
use jamscope_engine::run::{Run, RunError, Timeline};
use jamscope_engine::sim::{AgentId, Simulation, Status};
use proptest::prelude::*;

use crate::arbitrary::{config, maze};
use crate::support::*;

/// At most 5% of the units, or four, are within 0.7 diameters of another.
fn assert_not_collapsed(run: &Run) {
    const TOO_CLOSE: f32 = 0.7 * 0.6;
    let mut points: Vec<_> = run.frame().agents.iter().map(|agent| agent.position).collect();
    points.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
    let mut is_squeezed = vec![false; points.len()];
    for (own, point) in points.iter().enumerate() {
        for other in
            (own + 1..points.len()).take_while(|&other| points[other].y - point.y < TOO_CLOSE)
        {
            if points[other].distance_squared(*point) < TOO_CLOSE * TOO_CLOSE {
                (is_squeezed[own], is_squeezed[other]) = (true, true);
            }
        }
    }
    let squeezed = is_squeezed.iter().filter(|&&squeezed| squeezed).count();
    assert!(squeezed <= (points.len() / 20).max(4), "{squeezed} at tick {}", run.tick());
}

#[test]
fn two_doors_clears_within_a_minute_and_only_the_first_jams() {
    let mut run = Run::new(horde(sample(TWO_DOORS))).unwrap();
    while !run.frame().tally.is_cleared() {
        assert!(run.tick() * 33 < 60_000, "{} are left", run.frame().tally.remaining());
        assert_not_collapsed(&run);
        run.step();
    }
    let survey = survey(horde(sample(TWO_DOORS)), 2000);
    let found = survey.jams();
    assert_eq!(jams(&survey)[0], (JamKind::Queue, (16, 8)));
    let at_second_door = found.iter().filter(|jam| jam.cell.x > 22).map(|jam| jam.ticks_lost);
    assert!(at_second_door.sum::<u64>() < found[0].ticks_lost / 10);
}

/// A square crowd, and a wall with a door in its middle.
pub fn crowd_at_door(side: usize, door: usize) -> Maze {
    let gap = (side - door) / 2..(side - door) / 2 + door;
    let row =
        |y| format!("{}....{}....E", "b".repeat(side), if gap.contains(&y) { '.' } else { '#' });
    horde(text(&[&(0..side).map(row).collect::<Vec<_>>().join("\n")]))
}

#[test]
fn ten_thousand_units_keep_flowing_through_a_four_cell_door() {
    let mut run = Run::new(crowd_at_door(100, 4)).unwrap();
    for _ in 0..3000 {
        run.step();
        assert_not_collapsed(&run);
    }
    assert!(run.frame().tally.exited >= 1200, "{}", run.frame().tally.exited);
}

#[test]
fn flow_through_a_door_rises_with_its_width() {
    let flows =
        [1, 2, 3, 4, 6].map(|door| run_to(crowd_at_door(30, door), 700).frame().tally.exited);
    assert!(flows.is_sorted_by(|narrow, wide| narrow + narrow / 10 < *wide), "{flows:?}");
}

#[test]
fn a_lone_unit_keeps_its_set_speed_in_a_corridor_and_across_a_hall() {
    let corridor = format!("b{}E", ".".repeat(60));
    let hall = format!("b{0}\n{1}{0}E", ".".repeat(60), (".".repeat(61) + "\n").repeat(25));
    for rows in [corridor, hall] {
        for (speed, tick_ms) in [(4.0, 16), (4.0, 33), (4.0, 250), (1.5, 33), (9.0, 33)] {
            let settings = [format!("speed={speed}"), format!("tick_ms={tick_ms}")];
            let mut run =
                Run::new(with(horde(text(&[&rows])), &[&settings[0], &settings[1]])).unwrap();
            for _ in 0..5000 / tick_ms {
                let agent = run.frame().agents[0];
                let measured = agent.position.distance(agent.next) * 1000.0 / tick_ms as f32;
                assert!((measured / speed - 1.0).abs() < 0.02, "{measured} for {settings:?}");
                run.step();
            }
        }
    }
}

#[test]
fn a_mirror_image_pair_pass_each_other_on_their_right() {
    let mut run = Run::new(horde(sample(HEAD_ON_WIDE))).unwrap();
    while run.frame().agents[0].position[0] < run.frame().agents[1].position[0] {
        assert!(run.tick() < 100);
        run.step();
    }
    let [eastbound, westbound] = [0, 1].map(|index| run.frame().agents[index].position[1]);
    assert!(eastbound - westbound > 0.5);
    assert!(cleared_at(&survey(horde(sample(HEAD_ON_WIDE)), 100)).is_some());
}

#[test]
fn a_unit_walks_round_a_frozen_one_which_does_not_budge() {
    let survey = survey(horde(text(&[".......", "b..z..E", "......."])), 100);
    assert!(cleared_at(&survey).is_some());
    assert_eq!(survey.run().frame().agent(AgentId(1)).unwrap().position, Vec2::new(3.5, 1.5));
}

#[test]
fn back_pressure_matches_a_unit_to_the_slower_one_ahead_and_groups_keep_their_own_size() {
    let mut maze = shortest(horde(text(&["b.c.................EF"])));
    maze.set_group_speed(GroupId(1), 0.4).unwrap();
    maze.set_group_radius(GroupId(1), Some(0.45)).unwrap();
    let run = run_to(maze, 200);
    let [behind, ahead] = [0, 1].map(|index| run.frame().agents[index]);
    assert_eq!((behind.radius, ahead.radius), (0.3, 0.45));
    assert_eq!((behind.status, behind.blocker), (Status::Stalled, Some(ahead.id)));
    assert!((0.75..0.9).contains(&(ahead.position[0] - behind.position[0])));
}

#[test]
fn the_hash_is_the_same_on_one_thread_and_on_two() {
    let hash = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run_to(crowd_at_door(60, 4), 200).hash())
    };
    assert_eq!(hash(1), hash(2));
}

#[test]
fn a_horde_runs_on_the_grid_with_its_spawners_moved_onto_the_map() {
    let survey = survey(with(sample(SIEGE), &["model=grid"]), 2000);
    assert_eq!(survey.run().frame().tally.exited, 404);
}

#[test]
fn a_wall_field_too_large_to_hold_is_refused_before_it_is_built() {
    let maze = with(horde(text(&[&(".".repeat(2200) + "E\n").repeat(2200)])), &["wall_samples=8"]);
    assert!(matches!(Run::new(maze), Err(RunError::WallFieldTooLarge(_))));
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_stages_add_up_to_the_move_and_seeking_back_equals_a_straight_run(maze in maze(), radius in 0.0..0.8) {
        let mut run = Run::new(with(horde(maze), &[&format!("radius={radius}")])).unwrap();
        let (timeline, mut straight) = (Timeline::new(usize::MAX), Vec::new());
        for _ in 0..20 {
            for agent in run.frame().agents.iter().step_by(17) {
                let total = run.explain(agent.id).unwrap().horde().unwrap().displacement();
                assert!((agent.position + total).distance(agent.next) < 1e-4);
            }
            timeline.record(&run);
            straight.push((run.hash(), run.frame().clone()));
            run.step();
        }
        for (hash, frame) in straight.iter().rev() {
            timeline.seek(&mut run, frame.tick);
            assert_eq!((run.hash(), run.frame()), (*hash, frame));
        }
    }
}

#[test]
fn a_stream_behind_a_slow_unit_does_not_carry_a_jam_away_from_its_gate() {
    assert_eq!(jams(&survey(sample(SIEGE), 3000))[0], (JamKind::Queue, (22, 10)));
}

#[test]
fn crowds_on_either_side_of_one_exit_are_one_jam() {
    let mut rows = ["bbbbbbbb.........bbbbbbbb"; 15];
    rows[7] = "bbbbbbbb....E....bbbbbbbb";
    assert_eq!(jams(&survey(horde(text(&rows)), 3000)), [(JamKind::Queue, (12, 7))]);
}

#[test]
fn under_shortest_steering_wedged_groups_squeeze_past_each_other_unless_their_patience_is_endless()
{
    let maze = || with(shortest(horde(sample(HEAD_ON))), &["radius=0.6"]);
    assert!(cleared_at(&survey(maze(), 2000)).is_some());
    assert_eq!(survey(with(maze(), &["patience_ms=0"]), 2000).run().frame().tally.exited, 0);
}

#[test]
fn a_large_unit_gets_to_an_exit_in_a_corner() {
    let room = ["........", "..b.....", "........", "........", ".......E"];
    assert!(cleared_at(&survey(with(horde(text(&room)), &["radius=1.5"]), 600)).is_some());
}

#[test]
fn a_unit_wider_than_its_corridor_keeps_to_the_middle() {
    let mut run =
        Run::new(with(horde(text(&["b....................E"])), &["radius=0.6"])).unwrap();
    for _ in 0..100 {
        assert!((run.frame().agents[0].position[1] - 0.5).abs() < 1e-3);
        run.step();
    }
}

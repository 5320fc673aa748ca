//! Agents that follow paths.

use glam::Vec2;
use jamscope_assets::{ARENA, CORNER_GAP, HEAD_ON_WIDE, SAMPLES, Sample, TWO_DOORS, ZOMBIES};
use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Maze, Spawner, Wave};
use jamscope_engine::models::navmesh::PathStatus::{self, *};
use jamscope_engine::models::navmesh::{
    Invalidation, Mesh, MeshState, NavmeshExplanation, NavmeshView, PathFailure,
};
use jamscope_engine::run::{Outcome, Run, Timeline};
use jamscope_engine::sim::{AgentId, Simulation, Status};
use jamscope_formats::Format;
use proptest::prelude::*;

use crate::arbitrary::{self, config};
use crate::navmesh_support::*;
use crate::support::*;

fn view(run: &Run) -> NavmeshView {
    run.view().navmesh().unwrap().clone()
}

fn explained(run: &Run, agent: u32) -> NavmeshExplanation {
    run.explain(AgentId(agent)).unwrap().navmesh().unwrap().clone()
}

fn statuses(run: &Run) -> Vec<PathStatus> {
    view(run).paths().iter().flatten().map(|path| path.status).collect()
}

/// Two lanes with an exit each, and a crate out of the way in the upper one.
fn two_lanes(edits: &[&str]) -> Maze {
    let rows = [
        "....................",
        "b..................E",
        "....................",
        "####################",
        "b..................E",
    ];
    edited(with_obstacles(navmesh(text(&rows)), &[&rectangle(10.0, 0.0, 11.0, 0.9)]), edits)
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn agents_stay_on_the_mesh_and_all_with_a_path_get_out(maze in cluttered_maze(), radius in radius(), exit in (0..SIDE as i32, 0..SIDE as i32)) {
        let mut maze = with(navmesh(maze), &[&format!("radius={radius}")]);
        prop_assume!(maze.add_exit(GroupId::FIRST, Cell::new(exit.0, exit.1)).is_ok());
        _ = scatter(&mut maze, GroupId::FIRST, 12);
        let (solids, mut run) = (Solids::of(&maze, 0), Run::new(maze).unwrap());
        let cut_off = run.frame().agents.iter().filter(|agent| agent.status == Status::Unreachable).count();
        while run.frame().tally.remaining() as usize > cut_off {
            prop_assert!(run.tick() < 1500, "{:?}", run.frame().agents);
            for agent in run.frame().agents.iter().filter(|agent| agent.status != Status::Unreachable && run.tick() % 3 == 0) {
                prop_assert!(solids.clearance(agent.position.as_dvec2()) >= radius - 1e-3);
            }
            run.step();
        }
        prop_assert_eq!(run.frame().tally.remaining() as usize, cut_off);
    }

    #[test]
    fn a_seek_to_any_tick_matches_a_straight_run_whatever_the_cache(maze in arbitrary::maze()) {
        let maze = with(navmesh(maze), &["paths_per_tick=3"]);
        let (timeline, mut run) = (Timeline::new(1 << 20), Run::new(maze.clone()).unwrap());
        let mut seen = Vec::new();
        for _ in 0..45 {
            timeline.record(&run);
            seen.push((run.hash(), run.frame().clone(), view(&run).paths().to_vec()));
            run.step();
        }
        prop_assert_eq!(run.hash(), run_to(with(maze, &["path_cache=0"]), 45).hash());
        for tick in (0..45).rev().step_by(4) {
            timeline.seek(&mut run, tick);
            prop_assert!(seen[tick as usize] == (run.hash(), run.frame().clone(), view(&run).paths().to_vec()));
        }
    }
}

#[test]
fn a_free_agent_walks_its_path_at_its_speed() {
    let mut run = run_to(navmesh(text(&["b.#......", "..#..#...", ".....#..E"])), 0);
    let length = explained(&run, 0).remaining.unwrap();
    for tick in 1..50 {
        run.step();
        let explanation = explained(&run, 0);
        assert!(
            (explanation.remaining.unwrap() - (length - 0.132 * f64::from(tick))).abs() < 0.03,
            "{tick}"
        );
        assert_eq!((explanation.status, explanation.requests), (Status::Moving, 1));
    }
}

#[test]
fn the_known_cases_come_out_right() {
    assert!(cleared_at(&survey(navmesh(sample(HEAD_ON_WIDE)), 200)).is_some());
    for radius in ["radius=0", "radius=0.3"] {
        let closed = survey(with(navmesh(sample(CORNER_GAP)), &[radius]), 100);
        assert_eq!(
            (jams(&closed)[0].0, closed.run().frame().tally.exited),
            (JamKind::Unreachable, 0)
        );
    }
    let doors = survey(navmesh(sample(TWO_DOORS)), 5000);
    assert!(cleared_at(&doors).is_some());
    assert_eq!(jams(&doors)[0], (JamKind::Queue, (16, 8)));
}

#[test]
fn every_sample_clears_unless_its_way_is_walled_or_plugged() {
    for (steering, expected) in [
        ("steering=spread", ["queue.txt", "head-on.txt", "corner-gap.txt"]),
        ("steering=shortest", ["bypass.txt", "queue.txt", "corner-gap.txt"]),
    ] {
        // Zombies have no exit.
        let stays = |level: &&Sample| {
            cleared_at(&survey(with(navmesh(sample(**level)), &[steering]), 6000)).is_none()
        };
        assert_eq!(
            Vec::from_iter(
                SAMPLES
                    .iter()
                    .filter(|&&level| level != ZOMBIES)
                    .filter(stays)
                    .map(|level| level.file)
            ),
            expected
        );
    }
}

#[test]
fn under_shortest_steering_a_crowd_at_a_door_keeps_apart() {
    let mut run = run_to(shortest(navmesh(sample(TWO_DOORS))), 0);
    for _ in 0..12 {
        (0..50).for_each(|_| run.step());
        let agents = &run.frame().agents;
        let pairs = agents
            .iter()
            .enumerate()
            .flat_map(|(index, a)| agents[..index].iter().map(move |b| (a, b)));
        let nearest = pairs.map(|(a, b)| a.position.distance(b.position)).fold(9.0, f32::min);
        assert!(nearest > 0.5, "{nearest} at tick {}", run.tick());
    }
}

#[test]
fn each_agent_makes_for_the_exit_that_is_nearest_by_its_path() {
    let run = run_to(
        navmesh(text(&[
            "E#b..........E",
            ".#............",
            ".#............",
            ".#............",
            ".#............",
            ".#............",
            "b.............",
        ])),
        0,
    );
    let goal = |agent| explained(&run, agent).path.unwrap().path.unwrap().goal().position;
    assert_eq!([goal(0), goal(1)], [[13.5, 0.5], [0.5, 0.5]]);
}

#[test]
fn an_obstacle_that_moves_or_appears_invalidates_just_the_paths_that_it_blocks() {
    for edits in [&["10:move:o0,0,1"][..], &["0:move:o0,0,1", "10:appear:o0"]] {
        let mut run = run_to(two_lanes(edits), 10);
        assert_eq!(statuses(&run), [Invalidated, Active]);
        assert_eq!(explained(&run, 0).invalidation, Some(Invalidation::MeshChanged));
        assert_eq!(view(&run).history(), [(0, MeshState::Disposed), (10, MeshState::Created)]);
        run.step();
        assert_eq!([0, 1].map(|agent| explained(&run, agent).requests), [2, 1]);
        let now = view(&run);
        for path in now.paths().iter().flatten().flat_map(|route| &route.path) {
            assert_eq!(path.violations(now.mesh(GroupId::FIRST).unwrap()), []);
        }
        assert!(cleared_at(&survey(two_lanes(edits), 200)).is_some());
    }
}

#[test]
fn a_change_elsewhere_leaves_paths_round_corners_alone() {
    let maze = edited(sample(ARENA), &["1:wall:49,29"]);
    assert!(statuses(&run_to(maze, 1)).iter().all(|&status| status == Active));
}

#[test]
fn with_no_path_an_agent_waits_and_tries_again_when_the_mesh_changes() {
    let maze = two_lanes(&["5:wall:12,4", "40:floor:12,4"]);
    let (early, late) = (run_to(maze.clone(), 6), run_to(maze.clone(), 39));
    assert_eq!(
        (statuses(&late), explained(&late, 1).failure),
        (vec![Active, NoPath], Some(PathFailure::NoPath))
    );
    let waiting =
        [&early, &late].map(|run| (explained(run, 1).position, explained(run, 1).requests));
    assert_eq!((waiting[0], late.frame().agents[1].status), (waiting[1], Status::Unreachable));
    assert_eq!(statuses(&run_to(maze, 40)), [Active, Active]);
}

#[test]
fn only_so_many_paths_are_found_in_a_tick_and_the_longest_waiting_go_first() {
    let mut run = run_to(with(navmesh(text(&["bbbbb....E"])), &["paths_per_tick=2"]), 0);
    assert_eq!(statuses(&run), [Active, Active, Calculating, Calculating, Calculating]);
    run.step();
    assert_eq!(
        (statuses(&run)[3..].to_vec(), view(&run).metrics().calculated),
        (vec![Active, Calculating], 4)
    );
}

#[test]
fn an_agent_goes_to_its_own_target_and_stays_until_it_is_released() {
    let edits = ["20:target:0,1.25,2.5,3", "21:target:1,4,3.5", "120:release:0"];
    assert_eq!(statuses(&run_to(two_lanes(&edits), 20)), [Invalidated, Active]);
    let run = run_to(two_lanes(&edits), 119);
    let (parked, astray) = (explained(&run, 0), explained(&run, 1));
    assert_eq!((statuses(&run), parked.status), (vec![Completed, Failed], Status::Parked));
    assert!(glam::DVec2::from(parked.position).distance([1.25, 2.5].into()) <= 0.02);
    assert_eq!(parked.path.unwrap().path.unwrap().goal().heading, Some(3.0));
    assert_eq!(astray.failure, Some(PathFailure::GoalOffMesh));
    assert_eq!(run_to(two_lanes(&edits), 300).frame().tally.exited, 1);
    assert!(matches!(survey(two_lanes(&edits[..1]), 900).outcome(), Some(Outcome::AtRest(_))));
}

#[test]
fn two_agents_with_opposite_targets_swap_places() {
    let maze = edited(
        navmesh(text(&[".........", "b.......b", "........."])),
        &["0:target:0,8.5,1.5", "0:target:1,0.5,1.5"],
    );
    assert_eq!(statuses(&run_to(maze, 120)), [Completed; 2]);
}

#[test]
fn an_agent_too_wide_for_its_corridor_is_reported_and_not_moved_through_a_wall() {
    let run = run_to(
        with(navmesh(text(&["b....", "#####", ".....", "..E..", "....."])), &["radius=0.6"]),
        5,
    );
    assert_eq!(
        (explained(&run, 0).failure, run.frame().agents[0].position),
        (Some(PathFailure::StartOffMesh), Vec2::splat(0.5))
    );
    assert!(
        view(&run).leads_out(GroupId::FIRST, [0.5, 2.5])
            && !view(&run).leads_out(GroupId::FIRST, [0.5, 0.5])
    );
}

#[test]
fn a_large_agent_leaves_by_an_exit_at_the_edge_but_not_by_a_narrow_recess() {
    let clears = |rows: &[&str]| {
        cleared_at(&survey(with(navmesh(text(rows)), &["radius=1.2"]), 99)).is_some()
    };
    assert!(clears(&["........", ".b.....E", "........"]));
    assert!(!clears(&[".......#", ".b.....E", ".......#"]));
}

#[test]
fn the_cache_answers_a_spawner_and_never_outgrows_its_bound() {
    let metrics = view(&run_to(navmesh(text(&["S......E"])), 200)).metrics();
    assert_eq!((metrics.calculated, metrics.cache_hits), (1, 6));
    assert_eq!(
        view(&run_to(with(navmesh(sample(TWO_DOORS)), &["path_cache=7"]), 30)).cached_paths(),
        7
    );
}

#[test]
fn obstacles_that_come_and_go_block_the_other_models_too() {
    let maze = with_obstacles(text(&["b......E"]), &[&rectangle(4.0, -1.0, 5.0, 2.0)]);
    for model in ["model=grid", "model=horde"] {
        let maze = with(maze.clone(), &[model]);
        assert_eq!(run_to(maze.clone(), 5).frame().agents[0].status, Status::Unreachable);
        assert!(cleared_at(&survey(edited(maze, &["9:vanish:o0"]), 100)).is_some());
    }
}

#[test]
fn every_kind_of_edit_survives_its_text_and_its_file_and_a_bad_one_is_named() {
    let edits = [
        "1:appear:o0",
        "2:vanish:o0",
        "3:move:o0,-1.5,2",
        "4:target:1,2.5,3",
        "5:target:0,1,1,6.25",
        "6:release:0",
    ];
    let mut maze = two_lanes(&edits);
    assert!(maze.edits().iter().map(ToString::to_string).eq(edits));
    assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), maze);
    for (edit, cause) in [
        ("1:appear:well", "obstacle `well` does not exist"),
        ("1:target:0,1,1,6.3", "`heading` must be radians"),
        ("1:move:o0,NaN,0", "`move` must be within"),
    ] {
        let error = maze.add_edit(edit.parse().unwrap()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_specs_arena_with_twenty_agents_and_a_full_cache_fits_its_budget() {
    let pillar = |index: u32| {
        (f64::from(12 + 18 * (index % 5)), f64::from(10 + 19 * (index / 5) + 3 * (index % 2)))
    };
    let pillars: Vec<_> = (0..25)
        .map(pillar)
        .map(|(x, y)| [[x, y], [x + 5.0, y + 1.0], [x + 6.0, y + 7.0], [x + 1.0, y + 8.0]])
        .collect();
    let mut maze = with_obstacles(
        navmesh(open_floor(100, 100)),
        &pillars.iter().map(|pillar| &pillar[..]).collect::<Vec<_>>(),
    );
    (0..20).for_each(|row| {
        maze.add_spawner(Spawner::new(
            Cell::new(1, 5 * row + 2),
            vec![Wave::new(GroupId::FIRST, 1)],
        ))
        .unwrap()
    });
    let order =
        |step: u32| format!("{}:target:{},98,{}", step / 20 * 2, step % 20, 1 + step * 37 % 97);
    (0..1200).for_each(|step| maze.add_edit(order(step).parse().unwrap()).unwrap());

    let mut run = None;
    let measured = allocation_counter::measure(|| run = Some(run_to(maze.clone(), 125)));
    let (now, peak) = (view(&run.unwrap()), measured.bytes_max as usize);
    assert_eq!((now.paths().len(), now.cached_paths()), (20, 1000));
    assert!(peak < Mesh::MEMORY_BUDGET, "{peak}");
    assert!(
        (peak * 2 / 3..peak * 4 / 3).contains(&now.bytes()),
        "it reports {} of {peak}",
        now.bytes()
    );
    println!(
        "{} polygons; peak {peak} bytes, reported {}",
        now.mesh(GroupId::FIRST).unwrap().polygons().len(),
        now.bytes()
    );
}

#[test]
fn a_buried_agent_stays_on_its_own_side_of_a_wall() {
    for last_row in ["#....#...E", "#........E"] {
        let rows = [
            "##########",
            "#....#...#",
            "#...b#...#",
            "#....#...#",
            "#....#...#",
            "#....#...#",
            last_row,
            "##########",
        ];
        let maze = with_obstacles(navmesh(text(&rows)), &[&rectangle(2.5, 1.0, 5.0, 5.5)]);
        let appear = format!("1:appear:{}", maze.obstacles()[0].id);
        let Vec2 { x, y: _ } = run_to(edited(maze, &[&appear]), 1).frame().agents[0].position;
        assert!(x < 5.0, "{last_row}: {x}");
    }
}

#[test]
fn agents_that_share_a_target_come_to_rest_round_it() {
    let orders: Vec<_> = (0..5).map(|agent| format!("0:target:{agent},6,2.5")).collect();
    let maze = navmesh(text(&["b..........."; 5]));
    let survey = survey(edited(maze, &orders.iter().map(String::as_str).collect::<Vec<_>>()), 600);
    assert!(matches!(survey.outcome(), Some(Outcome::AtRest(_))), "{:?}", survey.outcome());
    for agent in &survey.run().frame().agents {
        assert!(agent.position.distance(Vec2::new(6.0, 2.5)) < 2.0, "{agent:?}");
    }
}

#[test]
fn an_obstacle_too_thin_for_the_mesh_is_refused_by_name() {
    let source = r#"Maze(version: 1, rows: ["b..E"], obstacles: [(id: "foil", kind: Wall, footprint: [(2, 0), (2.0001, 0), (2.0001, 1), (2, 1)])])"#;
    let error = Format::Ron.parse(source).unwrap_err().to_string();
    assert!(error.contains("foil") && error.contains("thinner"), "{error}");
}

//! Zones, towers, checkpoints, links, targets and barricades, in every model.

use jamscope_engine::diagnosis::{Cause, JamKind, sealed_spawners};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Maze, Model};
use jamscope_engine::models::navmesh::cheapest_path;
use jamscope_engine::run::{Assessment, Outcome, Run, Survey, Walks};
use jamscope_engine::sim::{AgentId, Simulation, Status};
use jamscope_formats::Format;

use crate::support::*;

pub fn maze(rows: &[impl std::fmt::Debug], fields: &str) -> Maze {
    Format::Ron.parse(&format!("(version: 3, rows: {rows:?}, {fields})")).unwrap()
}

/// Three cells wide, with an agent at (1, 2) and the exits so many cells on.
fn lane(length: usize) -> Vec<String> {
    let (wall, floor) = ("#".repeat(length + 2), ".".repeat(length - 1));
    vec![wall.clone(), format!("#.{floor}E"), format!("#b{floor}E"), format!("#.{floor}E"), wall]
}

pub fn in_every_model(maze: &Maze, check: impl Fn(Maze, &str)) {
    for model in Model::ALL {
        for steering in &["spread", "shortest"][..1 + usize::from(model.has_discs())] {
            let settings = [format!("model={}", model.name()), format!("steering={steering}")];
            check(with(maze.clone(), &[&settings[0], &settings[1]]), &settings.join(" "));
        }
    }
}

fn seconds_to_clear(maze: Maze) -> f64 {
    let survey = survey(maze, 4000);
    cleared_at(&survey)
        .map_or(f64::INFINITY, |tick| survey.run().maze().ms_at(tick) as f64 / 1000.0)
}

/// A disc is in a cell from its edge on, which saves it half a cell at each goal.
#[track_caller]
fn assert_takes(maze: &Maze, seconds: f64, slack_for_discs: f64) {
    in_every_model(maze, |maze, name| {
        let slack = if maze.settings().model.has_discs() { slack_for_discs } else { 0.0 };
        let taken = seconds_to_clear(maze);
        assert!((taken - seconds).abs() <= slack, "{name}: {taken} s");
    });
}

#[test]
fn forty_cells_with_twenty_at_half_speed_take_fifteen_seconds() {
    assert_takes(&maze(&lane(40), "zones: [(at: (11, 1), size: (20, 3), speed: 0.5)]"), 15.0, 0.25);
}

#[test]
fn checkpoints_that_make_eighty_cells_take_twenty_seconds() {
    assert_takes(&maze(&lane(40), "groups: [(checkpoints: [(31, 2), (11, 2)])]"), 20.0, 0.7);
}

const PARTED: [&str; 3] = ["####################", "#b.......###.......E", "####################"];

#[test]
fn fourteen_cells_and_a_link_of_two_seconds_take_five_and_a_half() {
    assert_takes(&maze(&PARTED, "links: [(from: (8, 1), to: (12, 1), ms: 2000)]"), 5.5, 0.25);
}

#[test]
fn a_link_leads_back_only_if_it_is_two_way() {
    assert_takes(
        &maze(&PARTED, "links: [(from: (12, 1), to: (8, 1), ms: 2000, two_way: true)]"),
        5.5,
        0.25,
    );
    in_every_model(
        &maze(&PARTED, "links: [(from: (12, 1), to: (8, 1), ms: 2000)]"),
        |maze, name| {
            assert_eq!(jams(&survey(maze, 200))[0].0, JamKind::Unreachable, "{name}");
        },
    );
}

#[test]
fn a_link_is_taken_only_where_it_is_quicker() {
    assert_takes(&maze(&lane(40), "links: [(from: (5, 2), to: (37, 2), ms: 1000)]"), 3.0, 0.25);
    assert_takes(&maze(&lane(40), "links: [(from: (5, 2), to: (37, 2), ms: 9000)]"), 10.0, 0.25);
}

#[test]
fn an_agent_in_range_for_five_seconds_dies_with_health_eight_and_leaks_with_thirteen() {
    let tower = "towers: [(at: (20, 4), range: 10, damage: 1, interval_ms: 500)]";
    for (health, killed) in [(8, 1), (13, 0)] {
        in_every_model(
            &maze(&lane(40), &format!("groups: [(health: {health})], {tower}")),
            |maze, name| {
                let survey = survey(maze, 1000);
                let frame = survey.run().frame();
                assert_eq!(
                    (frame.tally.killed, frame.tally.leaked, frame.tally.exited),
                    (killed, 1 - killed, 1 - killed),
                    "{name}"
                );
                assert_eq!(
                    (frame.towers()[0].dealt, frame.towers()[0].kills),
                    (f64::from(health.min(10)), killed),
                    "{name}"
                );
                assert!(cleared_at(&survey).is_some());
            },
        );
    }
}

#[test]
fn towers_that_can_hurt_nobody_are_only_walls() {
    in_every_model(&maze(&lane(40), "towers: [(at: (20, 4), range: 10)]"), |armed, name| {
        let mut bare = armed.clone();
        bare.set_towers(Vec::new()).unwrap();
        assert_eq!(run_to(armed, 30).hash(), run_to(bare, 30).hash(), "{name}");
    });
}

#[test]
fn a_tower_shoots_the_nearest_or_the_first_and_ties_go_by_id() {
    let rows = ["#b.b.b......E", "#############"];
    for (at, aim, shot) in
        [(3, "Nearest", 1), (4, "Nearest", 1), (2, "Nearest", 0), (2, "First", 2)]
    {
        let fields =
            format!("groups: [(health: 1)], towers: [(at: ({at}, 1), range: 5, aim: {aim})]");
        in_every_model(&maze(&rows, &fields), |maze, name| {
            assert_eq!(
                run_to(maze, 1).frame().deaths()[0].agent,
                AgentId(shot),
                "{name}, {at}, {aim}"
            );
        });
    }
}

#[test]
fn a_large_crowd_far_off_changes_nothing_of_what_towers_and_zones_do() {
    let fields = "groups: [(health: 3)], zones: [(at: (12, 0), size: (3, 15), damage: 1)], towers: [(at: (9, 7), size: (2, 1), range: 4, interval_ms: 100), (at: (16, 5), range: 2.5)]";
    let deaths = |far_row: &str| {
        let near = yard().into_iter().map(|row| row + "E");
        let rows: Vec<_> =
            near.chain(["#".repeat(41)]).chain(vec![far_row.repeat(41); 10]).collect();
        run_to(maze(&rows, fields), 60).frame().deaths()
    };
    assert!(deaths(".").len() > 10);
    assert_eq!(deaths("z"), deaths("."));
}

#[test]
fn a_zone_takes_health_by_the_second() {
    let fields = "groups: [(health: 20)], zones: [(at: (11, 1), size: (20, 3), damage: 2)]";
    in_every_model(&maze(&lane(40), fields), |maze, name| {
        let wound = survey(maze, 1000).run().frame().leaks()[0].wound;
        assert!((wound - 10.0).abs() < 0.15, "{name}: {wound}");
    });
}

fn field_with_mud(cost: u32) -> Maze {
    let mut rows = vec![".".repeat(24); 13];
    rows[6] = format!("b{}E", ".".repeat(22));
    maze(&rows, &format!("zones: [(at: (8, 3), size: (8, 7), cost: {cost})]"))
}

#[test]
fn costly_ground_is_gone_round_and_the_inspector_says_what_that_saves() {
    for (cost, goes_round) in [(1, false), (4, true)] {
        in_every_model(&field_with_mud(cost), |maze, name| {
            let (mut run, mud) = (Run::new(maze).unwrap(), field_with_mud(1).zones()[0].area());
            let current_goal = run.current_goal(AgentId(0)).unwrap();
            assert_eq!(current_goal.cost_of_shortest, goes_round.then_some(47.0), "{name}");
            let mut ticks_in_mud = 0;
            while run.frame().tally.remaining() > 0 {
                // A disc may clip a corner.
                ticks_in_mud += usize::from(mud.grown(-1).contains(run.frame().agents[0].cell()));
                run.step();
                assert!(run.tick() < 1000, "{name}");
            }
            assert_eq!(ticks_in_mud == 0, goes_round, "{name}");
        });
    }
    let path = cheapest_path(&field_with_mud(4), 0, [[0.5, 6.5], [23.5, 6.5]]).unwrap();
    assert!((24.0..26.0).contains(&path.length()), "{}", path.length());
}

#[test]
fn a_loop_is_walked_for_ever() {
    in_every_model(
        &maze(&lane(20), "groups: [(checkpoints: [(15, 2), (5, 2)], loops: true)]"),
        |maze, name| {
            let (mut survey, mut ends) = (Survey::new(Run::new(maze).unwrap()), vec![5]);
            while survey.run().maze().ms_at(survey.run().tick()) < 19_500 {
                survey.advance();
                let x = survey.run().frame().agents[0].cell().x;
                ends.extend((x + ends[ends.len() - 1] == 20).then_some(x));
            }
            assert!((8..=9).contains(&ends.len()), "{name}: {ends:?}");
            assert_eq!((survey.jams(), survey.outcome()), (Vec::new(), None), "{name}");
        },
    );
}

fn yard() -> Vec<String> {
    (0..15)
        .map(
            |y| {
                if (4..10).contains(&y) {
                    format!("bbbbb{}", ".".repeat(35))
                } else {
                    ".".repeat(40)
                }
            },
        )
        .collect()
}

#[test]
fn a_crowd_follows_its_target_and_is_no_jam_round_it() {
    in_every_model(
        &maze(&yard(), "targets: [(path: [(10, 7), (32, 7), (32, 4)], speed: 2)]"),
        |maze, name| {
            let ticks = 40_000 / maze.settings().tick_ms();
            let survey = survey(maze, ticks);
            let frame = survey.run().frame();
            assert_eq!((frame.tally.exited, frame.agents.len()), (0, 30), "{name}");
            assert!(
                frame.agents.iter().all(|agent| agent.cell().steps_to(Cell::new(32, 4)) <= 8),
                "{name}"
            );
            assert!(
                matches!(survey.outcome(), Some(Outcome::AtRest(_))),
                "{name}: {:?}",
                survey.counts()
            );
            assert_eq!(survey.jams(), [], "{name}");
        },
    );
}

#[test]
fn a_crowd_never_locks_at_its_checkpoints() {
    for checkpoints in ["[(25, 10), (15, 3)]", "[(30, 7), (3, 7)]", "[(20, 0), (21, 0)]"] {
        let rows = (0..15).map(|y| {
            format!("{}{}{}", "b".repeat(8), ".".repeat(31), if y == 7 { 'E' } else { '.' })
        });
        in_every_model(
            &maze(&Vec::from_iter(rows), &format!("groups: [(checkpoints: {checkpoints})]")),
            |maze, name| {
                let survey = survey(maze, 8000);
                assert!(
                    cleared_at(&survey).is_some(),
                    "{name}, {checkpoints}: {:?}",
                    survey.jams().remove(0)
                );
                if checkpoints.starts_with("[(25") {
                    assert_eq!(survey.jams()[0].cause, Cause::Checkpoint, "{name}");
                }
            },
        );
    }
}

#[test]
fn a_timed_edit_moves_a_target() {
    let maze = edited(maze(&yard(), "targets: [(path: [(10, 7)])]"), &["20:moving_target:35,7"]);
    in_every_model(&maze, |maze, name| {
        let run = run_to(maze.clone(), 20 + 15_000 / maze.settings().tick_ms());
        assert!(run.frame().agents.iter().all(|agent| agent.cell().x > 27), "{name}");
    });
}

#[test]
fn a_spawner_keeps_a_number_alive() {
    let fields = "groups: [(health: 1)], towers: [(at: (20, 4), range: 4)], spawners: [(at: (2, 1), size: (1, 3), waves: [(count: 12, interval_ms: 0, keep_alive: 3)])]";
    let mut maze = maze(&lane(40), fields);
    maze.clear_agents();
    in_every_model(&maze, |maze, name| {
        let (mut run, mut most) = (Run::new(maze).unwrap(), 0);
        while !run.frame().tally.is_cleared() {
            most = most.max(run.frame().tally.remaining());
            run.step();
            assert!(run.tick() < 5000, "{name}");
        }
        assert_eq!((most, run.frame().tally.spawned), (3, 12), "{name}");
    });
}

#[test]
fn a_link_with_room_for_one_is_named_as_the_cause_of_its_queue() {
    let rows: Vec<_> = yard().iter().map(|row| format!("{}#{}E", &row[..20], &row[21..])).collect();
    in_every_model(
        &maze(&rows, "links: [(from: (18, 7), to: (22, 7), ms: 1000, capacity: 1)]"),
        |maze, name| {
            let survey = survey(maze, 4000);
            let jam = survey.jams().remove(0);
            assert_eq!(
                (jam.kind, jam.cause, pair(jam.cell)),
                (JamKind::Queue, Cause::Link, (18, 7)),
                "{name}"
            );
            assert!(survey.run().maze().ms_at(cleared_at(&survey).unwrap()) > 30_000, "{name}");
        },
    );
}

#[test]
fn a_barricade_stops_bodies_that_plan_through_it_until_it_falls() {
    let rows = ["..........", "....#.....", "b........E", "....#.....", "....#....."];
    let maze = maze(&rows, "barricades: [(at: (4, 2))]");
    in_every_model(&maze, |maze, name| {
        let ticks = 8000 / maze.settings().tick_ms();
        let held = survey(maze.clone(), ticks);
        let jam = held.jams().remove(0);
        assert_eq!(
            (cells(held.run()), jam.kind, jam.cause, pair(jam.cell)),
            (vec![(3, 2)], JamKind::Blocked, Cause::Barricade, (4, 2)),
            "{name}"
        );
        assert!(
            seconds_to_clear(edited(maze, &[&format!("{ticks}:remove:barricade,4,2")])) < 10.0,
            "{name}"
        );
    });
}

#[test]
fn things_come_and_go_at_a_tick() {
    in_every_model(&maze(&lane(40), "groups: [(health: 1)]"), |maze, name| {
        let second = 1000 / maze.settings().tick_ms();
        let after = |edits: &[&str]| {
            let edits: Vec<_> = edits.iter().map(|edit| format!("{second}:{edit}")).collect();
            let survey = survey(
                edited(maze.clone(), &Vec::from_iter(edits.iter().map(String::as_str))),
                60 * second,
            );
            let tally = survey.run().frame().tally;
            (
                cleared_at(&survey).map(|tick| (maze.ms_at(tick) + 500) / 1000),
                [tally.exited, tally.killed, tally.removed],
            )
        };
        assert_eq!(after(&[]), (Some(10), [1, 0, 0]), "{name}");
        assert_eq!(after(&["exit:13,2"]), (Some(3), [1, 0, 0]), "{name}");
        assert_eq!(
            after(&["remove:exit,41,1", "remove:exit,41,2", "remove:exit,41,3"]),
            (None, [0, 0, 0]),
            "{name}"
        );
        assert_eq!(after(&["tower:5,4,range=9"]), (Some(1), [0, 1, 0]), "{name}");
        assert_eq!(after(&["zone:11,1,20,3,speed=0.5"]), (Some(15), [1, 0, 0]), "{name}");
        assert_eq!(after(&["checkpoint:1,2"]), (Some(12), [1, 0, 0]), "{name}");
        assert_eq!(after(&["link:9,2,37,2,ms=1000"]), (Some(4), [1, 0, 0]), "{name}");
        assert_eq!(after(&["agent:1,1"]), (Some(11), [2, 0, 0]), "{name}");
        assert_eq!(after(&["spawner:1,1,count=3"]), (Some(13), [4, 0, 0]), "{name}");
        assert_eq!(after(&["remove:agent,0"]), (Some(1), [0, 0, 1]), "{name}");
    });
}

#[test]
fn an_agent_on_a_link_is_in_the_frame_and_in_no_wall() {
    in_every_model(
        &maze(&PARTED, "links: [(from: (8, 1), to: (12, 1), ms: 2000)]"),
        |maze, name| {
            let ticks = 2750 / maze.settings().tick_ms();
            assert_eq!(
                run_to(maze.clone(), ticks).frame().agents[0].status,
                Status::OnLink,
                "{name}"
            );
            assert_eq!(survey(maze, 1000).jams(), [], "{name}");
        },
    );
}

#[test]
fn a_spawner_is_sealed_only_if_its_group_has_a_goal_and_no_way_there() {
    let spawner = "spawners: [(at: (2, 1), waves: [(group: 1, count: 1)])]";
    let sealed =
        |fields: &str| sealed_spawners(&maze(&PARTED, &format!("{spawner}, {fields}"))).len();
    assert_eq!(sealed("groups: [(), ()]"), 0);
    assert_eq!(sealed("groups: [(), (exits: [(19, 1)])]"), 1);
    assert_eq!(sealed("groups: [(), (exits: [(19, 1)])], links: [(from: (8, 1), to: (12, 1))]"), 0);
    assert_eq!(sealed("groups: [(), (exits: [(1, 1)], checkpoints: [(15, 1)])]"), 1);
}

fn fault_case(name: &str) -> Maze {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/faults");
    jamscope_formats::load(&folder.join(name)).unwrap()
}

#[test]
fn a_spawners_route_is_where_its_agents_walk() {
    let mut maze = fault_case("tower-route.ron");
    maze.set("health", "1000").unwrap();
    in_every_model(&maze, |maze, name| {
        let walk = Walks::of(&maze, 0).of_spawner(maze.spawners().next().unwrap()).unwrap();
        let (mut run, mut walked) = (Run::new(maze).unwrap(), 0.0);
        while let Some(agent) = run.frame().agent(AgentId(0)) {
            let here = agent.position;
            let off = walk.points.iter().map(|point| point.distance(here)).fold(f32::MAX, f32::min);
            assert!(off < 0.3, "{name}: {off} from the route at {here}");
            walked += f64::from(here.distance(agent.next));
            run.step();
        }
        assert!((walk.length - walked).abs() < 1.0, "{name}: {} and {walked}", walk.length);
    });
}

#[test]
fn a_route_that_joins_another_has_its_whole_length_and_a_body_too_wide_has_none() {
    in_every_model(
        &maze(&lane(40), "groups: [(checkpoints: [(31, 2), (11, 2)])]"),
        |maze, name| {
            let mut walks = Walks::of(&maze, 0);
            let [near, far] =
                [5, 1].map(|x| walks.starting_at(Cell::new(x, 2), Default::default()).unwrap());
            assert!(
                (far.length - near.length - 4.0).abs() < 0.2 && far.points.len() < 30,
                "{name}: {far:?}"
            );
        },
    );
    let wide = maze(&["...#...", ".b....E", "...#..."], "model: Horde, radius: 0.8");
    assert_eq!(Walks::of(&wide, 0).starting_at(Cell::new(1, 1), Default::default()), None);
}

#[test]
fn nobody_in_a_loop_stands_in_a_door_while_the_others_go_round() {
    let run = Assessment::of(fault_case("starved.ron"), 10_000, || true).unwrap();
    assert!(run.longest_wait < 100, "{}", run.longest_wait);
}

#[test]
fn agents_that_squeeze_past_each_other_say_so_and_their_stages_are_their_whole_move() {
    let (mut run, mut squeezes) = (Run::new(fault_case("swap.ron")).unwrap(), 0);
    while !run.frame().tally.is_cleared() {
        let ids = Vec::from_iter(run.frame().agents.iter().map(|agent| agent.id));
        let moves =
            Vec::from_iter(ids.iter().map(|&id| run.explain(id).unwrap().horde().unwrap().clone()));
        squeezes +=
            ids.iter().filter(|&&id| run.current_goal(id).unwrap().squeezes_past.is_some()).count();
        run.step();
        for (explained, agent) in
            moves.iter().filter_map(|own| Some((own, run.frame().agent(own.agent)?)))
        {
            let end = explained.position + explained.displacement();
            assert!(end.distance(agent.position) < 1e-3, "tick {}: {explained:?}", run.tick());
        }
    }
    assert!(squeezes > 0);
}

#[test]
fn a_run_is_at_no_standstill_while_a_slow_tower_or_a_zone_is_killing() {
    for threat in [
        "towers: [(at: (5, 0), range: 5, interval_ms: 30000)]",
        "zones: [(at: (1, 1), size: (5, 1), damage: 0.03)]",
    ] {
        let fields = format!("groups: [(health: 3)], barricades: [(at: (6, 1))], {threat}");
        in_every_model(
            &maze(&["############", "#b.........E", "############"], &fields),
            |maze, name| {
                assert_eq!(
                    Assessment::until_standstill(maze, 10_000).unwrap().killed,
                    1,
                    "{name}, {threat}"
                );
            },
        );
    }
}

//! Trips in recordings: intent, causes, and findings that do not depend on how a game is presented.

use std::fmt::Write;
use std::fs;

use glam::{DAffine2, DVec2};
use jamscope_engine::diagnosis::trips::{TripCounts, TripEnd};
use jamscope_engine::diagnosis::{Cause, Evidence, Habit, Jam, JamKind};
use jamscope_engine::maze::{Maze, Mute};
use jamscope_engine::recording::{Activity, Columns};
use jamscope_engine::run::Findings;
use jamscope_engine::sim::AgentId;
use jamscope_formats as formats;
use jamscope_formats::Format;
use proptest::prelude::*;
use serde_json::Value;

use crate::imports::Folder;
use crate::support::*;
use crate::version_1::fixture;

/// A recording with the level that it sends, or none.
fn opened(text: &str) -> Maze {
    let path = Folder::new();
    let (mut recorded, _) =
        formats::load_recording(&path.write("run.csv", text), &Columns::default()).unwrap();
    recorded.fit();
    Maze::around(recorded).unwrap()
}

fn findings(maze: Maze) -> Findings {
    let end = maze.last_recorded_tick().unwrap();
    survey(maze, end).findings()
}

fn sure(maze: Maze) -> Vec<(JamKind, Cause)> {
    let jams = findings(maze).jams.into_iter().filter(|jam| !jam.is_possible);
    jams.map(|jam| (jam.kind, jam.cause)).collect()
}

/// A walled hall of 40 by 12 with more lines below its header, for twenty seconds at twenty ticks a
/// second. `row` gives all that follows an agent's id at a time.
fn hall(header: &str, more: &str, agents: u32, row: impl Fn(u32, f64) -> String) -> Maze {
    let walls = "#@wall,0,0,40,1\n#@wall,0,11,40,12\n#@wall,0,0,1,12\n#@wall,39,0,40,12\n";
    let mut text = format!("tick,id,{header}\n# fps: 20\n#@cell,1\n{walls}{more}");
    for (tick, id) in (0..400).flat_map(|tick| (0..agents).map(move |id| (tick, id))) {
        writeln!(text, "{tick},{id},{}", row(id, f64::from(tick) / 20.0)).unwrap();
    }
    opened(&text)
}

/// It walks east at four units a second, and brakes to a stop at `x`.
fn brake_at(x: f64, seconds: f64) -> f64 {
    let left = x - 2.0 - 4.0 * seconds;
    x - if left > 2.0 { left } else { 2.0 * (left / 2.0 - 1.0).exp() }
}

const SHORT: (JamKind, Cause) = (JamKind::Stuck, Cause::StoppedShort);

#[test]
fn a_state_for_standing_is_known_by_its_name_or_from_the_game_or_the_user() {
    let standing = |state: &'static str, more: &str| {
        hall("x,y,goal_x,goal_y,state", more, 1, |_, time| {
            format!("{},5,35,5,{}", brake_at(15.0, time), if time < 4.0 { "walk" } else { state })
        })
    };
    assert_eq!(sure(standing("UNIT.COMBAT.ATTACKING", "")), []);
    assert_eq!(sure(standing("brooding", "")), [SHORT]);
    assert_eq!(sure(standing("brooding", "#@rest,Brooding,sulking\n")), []);

    let mut maze = standing("brooding", "");
    let mut recorded = maze.recording().unwrap().clone();
    recorded.activities.insert("brooding".into(), Activity::Rests);
    maze.set_recording(Some(recorded)).unwrap();
    let text = Format::Ron.write(&maze);
    assert!(text.contains("version: 3"));
    assert_eq!(sure(Format::Ron.parse(&text).unwrap()), []);
}

#[test]
fn an_agent_has_arrived_within_the_stopping_distance_that_its_game_sends() {
    let stopping = |distance: f64| {
        hall("x,y,radius,goal_x,goal_y,stopping_distance", "", 1, |_, time| {
            format!("{},5,0.3,23,5,{distance}", brake_at(15.0, time))
        })
    };
    assert_eq!([8.0, 6.0].map(stopping).map(sure), [vec![], vec![SHORT]]);
    assert_eq!(sure(Format::Ron.parse(&Format::Ron.write(&stopping(8.0))).unwrap()), []);
}

#[test]
fn an_unreachable_goal_is_a_finding_at_the_nearest_break() {
    let wall = "#@wall,20,0,23,7\n#@wall,21,7,21.5,9\n#@wall,20,9,23,12\n";
    let maze = hall("x,y,radius,goal_x,goal_y", wall, 1, |_, time| {
        format!("{},3,0.3,35,3", brake_at(19.5, time))
    });
    let found = findings(maze);
    let [jam] = &found.jams[..] else { panic!("{found:?}") };
    assert_eq!((jam.kind, jam.cause), (JamKind::Unreachable, Cause::Break));
    assert!((21.0..21.5).contains(&jam.at.x) && (6.9..9.1).contains(&jam.at.y), "{jam:?}");
    assert_eq!(found.counts, TripCounts { failed: 1, ..TripCounts::default() });
}

#[test]
fn one_that_is_shoved_into_a_wall_is_told_from_one_that_walks_in() {
    let entering = |state: &'static str| {
        hall("x,y,radius,state", "#@wall,12,0,14,8\n", 1, move |_, time| {
            format!("{},5,0.3,{state}", (2.0 + 4.0 * time).min(20.0))
        })
    };
    let causes = ["stunned", "walk"].map(entering).map(|maze| sure(maze)[0]);
    assert_eq!(causes, [Cause::PushedIn, Cause::WalkedThrough].map(|it| (JamKind::WallBreach, it)));
}

#[test]
fn a_fence_that_falls_between_two_rows_is_still_walked_through() {
    let maze = hall("x,y,radius,goal_x,goal_y", "#@wall,12.05,0,12.1,9\n", 1, |_, time| {
        format!("{},5,0.3,20,5", (2.0 + 4.0 * time).min(20.0))
    });
    assert_eq!(sure(maze), [(JamKind::WallBreach, Cause::WalkedThrough)]);
}

#[test]
fn one_that_is_used_again_after_it_arrives_makes_no_jump() {
    let maze = hall("x,y,radius,goal_x,goal_y", "", 1, |_, time| {
        let lap = (time / 7.0).floor();
        format!("{},{y},0.3,30,{y}", 2.0 + 4.0 * (time % 7.0), y = 3.0 + 3.0 * lap)
    });
    let found = findings(maze);
    let ends = Vec::from_iter(found.trips.iter().map(|trip| trip.end));
    assert_eq!(
        (found.jams, ends),
        (vec![], vec![TripEnd::Arrived, TripEnd::Arrived, TripEnd::UnderWay])
    );
}

#[test]
fn with_no_known_intent_pacing_is_only_possible() {
    let beat = |time: f64| 2.5 + ((4.0 * time + 5.0) % 10.0 - 5.0).abs();
    let found = findings(hall("x,y", "", 1, |_, time| format!("{},5", beat(time)))).jams;
    let found = Vec::from_iter(found.iter().map(|jam| (jam.kind, jam.is_possible)));
    assert_eq!(found, [(JamKind::Oscillation, true)]);
}

#[test]
fn a_frame_rate_is_exact() {
    let maze = opened("tick,id,x,y\n# fps: 400\n0,0,1,1\n400,0,5,1\n");
    assert_eq!(maze.settings().exact_tick_ms(), 2.5);
}

#[test]
fn a_muted_jam_is_still_found_and_no_longer_counts() {
    let mut maze = text(&["b.z.E"]);
    let Jam { kind, cell, .. } = survey(maze.clone(), 100).jams()[0];
    maze.annotations_mut().add_mute(Mute { kind: JamKind::Queue, at: None }).unwrap();
    assert_eq!(survey(maze.clone(), 100).jams().len(), 1);
    maze.annotations_mut().add_mute(Mute { kind, at: Some(cell) }).unwrap();
    let muted = survey(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), 100);
    assert_eq!((muted.jams().len(), muted.findings().jams.len()), (0, 1));
}

/// Another way to write down the same game.
#[derive(Clone, Copy, Debug)]
struct Presentation {
    angle: f64,
    is_mirrored: bool,
    units_a_cell: f64,
    origin: [f64; 2],
    /// So many rows for each of the case's own.
    rate: u32,
    has_bystander: bool,
}

impl Presentation {
    const PLAIN: Self = Self {
        angle: 0.0,
        is_mirrored: false,
        units_a_cell: 1.0,
        origin: [0.0; 2],
        rate: 1,
        has_bystander: false,
    };

    fn transform(self) -> DAffine2 {
        let scale = DVec2::new(if self.is_mirrored { -1.0 } else { 1.0 }, 1.0) * self.units_a_cell;
        DAffine2::from_scale_angle_translation(scale, self.angle, DVec2::from(self.origin) * scale)
    }

    /// A case's level and rows, as its game would send them.
    fn of(self, args: &[&str]) -> String {
        let read = |name| fs::read_to_string(fixture(&format!("trips/{name}"))).unwrap();
        let [fps, scale] = [args[5], args[7]].map(|number| number.parse::<f64>().unwrap());
        let point = |cells: DVec2| {
            let at = self.transform().transform_point2(cells);
            format!("{},{}", at.x, at.y)
        };
        let rate = f64::from(self.rate);
        let mut text = format!("tick,id,x,y,radius,goal_x,goal_y,state\n# fps: {}\n", fps * rate);
        for (y, row) in (0..).zip(read(args[1]).lines()) {
            for (x, _) in (0..).zip(row.chars()).filter(|tile| tile.1 == '#') {
                let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
                let corners = corners.map(|by| point(DVec2::new(x.into(), y.into()) + by));
                writeln!(text, "#@wall,{}", corners.join(",")).unwrap();
            }
        }
        let source = read(args[3]);
        let rows = Vec::from_iter(source.lines().skip(1).map(|row| Vec::from_iter(row.split(','))));
        let cells = |row: &[&str], column: usize| {
            Some(DVec2::new(row[column].parse().ok()?, row[column + 1].parse().ok()?) * scale)
        };
        let mut lines = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let next = rows[index + 1..].iter().take(50).find(|other| other[1] == row[1]);
            let (from, radius) = (cells(row, 2).unwrap(), row[4].parse::<f64>().unwrap() * scale);
            // A jump stays one step long.
            let to = next.and_then(|next| cells(next, 2)).filter(|to| to.distance(from) < 3.0);
            for part in 0..if next.is_some() { self.rate } else { 1 } {
                let at = point(from.lerp(to.unwrap_or(from), f64::from(part) / rate));
                let (tick, goal) = (row[0].parse::<u32>().unwrap(), cells(row, 5).map(point));
                let (radius, goal) = (radius * self.units_a_cell, goal.unwrap_or(",".into()));
                let name =
                    if self.has_bystander { format!("unit {}", row[1]) } else { row[1].into() };
                lines.push((
                    tick * self.rate + part,
                    format!("{name},{at},{radius},{goal},{}", row[7]),
                ));
            }
        }
        let far = format!("far,{},{},,,idle", point(DVec2::splat(2e4)), 0.3 * self.units_a_cell);
        let last = lines.iter().map(|line| line.0).max().unwrap();
        lines.extend((0..=last).filter(|_| self.has_bystander).map(|tick| (tick, far.clone())));
        lines.sort_by_key(|line| line.0);
        lines.iter().for_each(|(tick, rest)| writeln!(text, "{tick},{rest}").unwrap());
        text
    }

    /// The faults of a case, each with its place in the case's own cells.
    fn faults(self, args: &[&str]) -> Vec<(JamKind, &'static str, DVec2)> {
        let maze = opened(&self.of(args));
        let placement = maze.recording().unwrap().placement;
        let place = |jam: &Jam| {
            let units = placement.to_units(jam.at.as_dvec2().into());
            self.transform().inverse().transform_point2(units.into())
        };
        let jams = findings(maze).jams;
        let faults = jams.iter().filter(|jam| !jam.is_possible && jam.kind != JamKind::Queue);
        faults.map(|jam| (jam.kind, jam.cause.name(), place(jam))).collect()
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        max_shrink_iters: 0,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn findings_do_not_depend_on_presentation(
        angle in 0.0..std::f64::consts::TAU,
        is_mirrored: bool,
        units in -1.0..2.5f64,
        origin in prop::array::uniform2(-500.0..500.0),
        rate in 1..4u32,
        has_bystander: bool,
    ) {
        let units_a_cell = 10f64.powf(units);
        let other = Presentation { angle, is_mirrored, units_a_cell, origin, rate, has_bystander };
        let text = fs::read_to_string(fixture("trips/expected.json")).unwrap();
        let (mut compared, mut changes) = (0, Vec::new());
        for case in serde_json::from_str::<Vec<Value>>(&text).unwrap() {
            let args = Vec::from_iter(case["args"].as_array().unwrap().iter().flat_map(Value::as_str));
            if args.len() < 8 || args[3].contains("bare") {
                continue;
            }
            let [plain, found] = [Presentation::PLAIN, other].map(|it| it.faults(&args));
            prop_assert_eq!(plain.first().map(|it| it.0.name()), case["first_jam"]["kind"].as_str(), "{}", args[3]);
            let is_same = |(a, b): (&(_, _, DVec2), &(_, _, DVec2))| {
                (a.0, a.1) == (b.0, b.1) && a.2.distance(b.2) <= 1.5
            };
            if plain.len() != found.len() || !plain.iter().zip(&found).all(is_same) {
                changes.push(format!("{}: {plain:?} became {found:?}", args[3]));
            }
            compared += 1;
        }
        prop_assert!(compared >= 14 && changes.is_empty(), "{}", changes.join("\n"));
    }
}

#[test]
fn a_stray_row_in_the_live_format_makes_no_jump() {
    let maze = hall("x,y,radius,goal_x,goal_y", "", 1, |_, time| {
        format!("{},5,0.3,30,5", if time == 3.0 { 1e9 } else { brake_at(30.0, time) })
    });
    assert_eq!((maze.size().width(), sure(maze)), (40, vec![]));
}

#[test]
fn a_version_3_maze_opens_with_its_mutes_and_its_resting_states() {
    let maze = formats::load(&fixture("trips-v3.ron")).unwrap();
    let recorded = maze.recording().unwrap();
    assert_eq!(maze.annotations().mutes()[0], Mute { kind: JamKind::Overlap, at: None });
    assert_eq!(maze.annotations().mutes()[1].at.map(pair), Some((3, 1)));
    assert_eq!(["brooding", "sulking"].map(|it| recorded.activity(it)), [Some(Activity::Rests); 2]);
    assert!(recorded.recording.details().has_stopping_distances);
    assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), maze);
}

#[test]
fn a_wall_that_appears_on_an_agent_walls_it_in() {
    let maze = hall("x,y,radius,goal_x,goal_y", "", 1, |_, time| {
        let wall = if time == 8.0 { "\n#@wall,13,3,17,7" } else { "" };
        let goal = if time < 6.0 { "15,5" } else { "," };
        format!("{},5,0.3,{goal}{wall}", brake_at(15.0, time))
    });
    assert_eq!(sure(maze), [(JamKind::WallBreach, Cause::WalledIn)]);
}

/// Agent 0 walks east and stops at x = 14 as `stop` says, given the seconds since. Three others reach
/// their goals, and stand quite still at once.
fn stop_without_braking(stop: impl Fn(f64) -> DVec2) -> Vec<(JamKind, Cause)> {
    sure(hall("x,y,radius,goal_x,goal_y", "", 4, |id, time| match id {
        0 if time > 3.0 => {
            let at = DVec2::new(14.0, 3.0) + stop(time - 3.0);
            format!("{},{},0.3,35,3", at.x, at.y)
        }
        0 => format!("{},3,0.3,35,3", 2.0 + 4.0 * time),
        _ => format!("{},{y},0.3,30,{y}", (2.0 + 4.0 * time).min(30.0), y = 6.0 + f64::from(id)),
    }))
}

#[test]
fn in_a_game_that_never_brakes_a_collider_shows_by_a_slide_or_a_tremor() {
    let unseen = [(JamKind::Stuck, Cause::UnseenCollider)];
    assert_eq!(stop_without_braking(|_| DVec2::ZERO), [SHORT]);
    assert_eq!(stop_without_braking(|time| DVec2::new(0.1, 1.0) * (4.0 * time).min(0.4)), unseen);
    assert_eq!(stop_without_braking(|time| DVec2::X * 1e-4 * (7.0 * time).sin()), unseen);
}

#[test]
fn one_short_hitch_in_many_trips_may_be_chance_and_two_are_a_fault() {
    // The first few agents turn back for half a second.
    let walk = |agents: u32, turning: u32| {
        hall("x,y,goal_x,goal_y", "", agents, |id, time| {
            let back =
                if id < turning { (time - 3.0 - 2.0 * f64::from(id)).clamp(0.0, 0.5) } else { 0.0 };
            let (y, time) = match id {
                0 | 1 => (1.8 + 8.4 * f64::from(id), time),
                _ => (5.0 + f64::from(id % 3), time + f64::from(id / 3) / 4.0),
            };
            format!("{},{y},35,{y}", brake_at(35.0, time - 2.0 * back))
        })
    };
    const TURN: (JamKind, Cause) = (JamKind::LongRoute, Cause::TurnedBack);
    assert_eq!(sure(walk(1, 1)), [TURN]);
    assert_eq!(sure(walk(12, 1)), []);
    assert!(findings(walk(12, 1)).jams.iter().any(|jam| jam.cause == Cause::TurnedBack));
    assert_eq!(sure(walk(12, 2)), [TURN, TURN]);
}

#[test]
fn those_who_never_settle_round_their_goal_have_not_arrived() {
    let counts = |name: &str| findings(formats::load(&fixture(name)).unwrap()).counts;
    assert_eq!(counts("games/rts-buggy.csv").failed, 29);
    assert_eq!(counts("games/rts-fixed.csv").failed, 0);
}

/// Open floor with nothing but rows, at ten ticks a second.
fn field(header: &str, seconds: u32, agents: u32, row: impl Fn(f64, f64) -> String) -> Maze {
    let mut text = format!("tick,id,{header}\n# fps: 10\n");
    for (tick, id) in (0..10 * seconds).flat_map(|tick| (0..agents).map(move |id| (tick, id))) {
        writeln!(text, "{tick},{id},{}", row(id.into(), f64::from(tick) / 10.0)).unwrap();
    }
    opened(&text)
}

#[test]
fn stops_at_the_sides_of_several_goals_are_one_habit_and_a_stop_far_from_its_goal_is_a_fault() {
    // Each works for ten seconds, 8 units from its goal, and is then sent home. The first never gets near.
    let workers = |count: u32| {
        field("x,y,radius,goal_x,goal_y", 25, count, |id, time| {
            let (y, goal) = (5.0 + 20.0 * id, if id == 0.0 { 55.0 } else { 30.0 });
            let x = if time < 15.0 { (2.0 + 4.0 * time).min(22.0) } else { 82.0 - 4.0 * time };
            format!("{},{y},0.4,{},{y}", x.max(2.0), if time < 15.0 { goal } else { 2.0 })
        })
    };
    let found = findings(workers(5)).jams;
    let [fault, habit] = &found[..] else { panic!("{found:?}") };
    assert_eq!(
        (fault.kind, fault.agent, fault.is_possible),
        (JamKind::Stuck, Some(AgentId(0)), false)
    );
    let Evidence::Habit { habit: Habit::StopsShort, places: 4, most } = habit.evidence else {
        panic!("{habit:?}")
    };
    assert!(habit.is_possible && (most - 8.0).abs() < 0.1, "{habit:?}");
    assert_eq!(sure(workers(2)).len(), 2);
}

#[test]
fn one_that_goes_to_and_fro_between_two_jobs_is_not_pacing() {
    let shuttle = |job: &'static str| {
        field("x,y,radius,state", 60, 2, move |id, time| {
            let (walked, is_out) = ((time % 3.0).min(1.0), time % 6.0 < 3.0);
            let x = 5.0 + 3.0 * if is_out { walked } else { 1.0 - walked };
            match id {
                0.0 => format!("{x},5,0.4,{}", if walked < 1.0 { "walk" } else { job }),
                _ => "30,30,0.4,idle".into(),
            }
        })
    };
    let found = findings(shuttle("gather"));
    assert_eq!(
        (found.jams, found.counts),
        (vec![], TripCounts { arrived: 20, ..TripCounts::default() })
    );
    assert!(findings(shuttle("walk")).jams.iter().any(|jam| jam.kind == JamKind::Oscillation));
}

#[test]
fn one_that_is_let_go_at_the_side_of_a_building_has_arrived() {
    let carrier = |after: &'static str| {
        hall("x,y,radius,goal_x,goal_y,state", "#@wall,20,1,32,11\n", 2, move |id, time| match id {
            0 if time < 5.0 => format!("{},6,0.3,26,6,walk", (2.0 + 4.0 * time).min(19.6)),
            0 => format!("19.6,6,0.3,{after}"),
            _ => "3,3,0.3,,,idle".into(),
        })
    };
    let found = findings(carrier(",,idle"));
    assert_eq!((found.jams, found.counts.arrived), (vec![], 1));
    assert_eq!(sure(carrier("26,6,walk")), [(JamKind::Unreachable, Cause::GoalInWall)]);
}

#[test]
fn a_goal_in_a_post_beyond_a_break_is_cut_off_by_the_break() {
    let walls = "#@wall,20,0,21,12\n#@wall,34.6,4.6,35.4,5.4\n";
    let maze = hall("x,y,radius,goal_x,goal_y", walls, 1, |_, time| {
        format!("{},5,0.3,35,5", brake_at(19.5, time))
    });
    assert_eq!(sure(maze), [(JamKind::Unreachable, Cause::Break)]);
}

#[test]
fn a_long_route_round_agents_who_stand_in_the_short_way_is_put_down_to_them() {
    let route = |guard: f64| {
        let walls = "#@wall,19,0,21,2\n#@wall,19,3.2,21,9.6\n";
        hall("x,y,radius,goal_x,goal_y", walls, 2, move |id, time| {
            let corners = [[16.0, 2.6], [18.0, 10.3], [22.0, 10.3], [24.0, 2.6]].map(DVec2::from);
            let leg = ((time / 2.0) as usize).min(2);
            let at = corners[leg].lerp(corners[leg + 1], (time / 2.0 - leg as f64).min(1.0));
            if id == 0 {
                format!("{},{},0.3,24,2.6", at.x, at.y)
            } else {
                format!("{guard},2.6,0.3,,")
            }
        })
    };
    let causes = [35.0, 20.0].map(|guard| {
        Vec::from_iter(findings(route(guard)).jams.iter().map(|jam| (jam.cause, jam.is_possible)))
    });
    assert_eq!(causes, [vec![(Cause::MissedWay, false)], vec![(Cause::Agent(AgentId(1)), true)]]);
}

#[test]
fn drops_that_agents_land_from_all_over_a_level_are_one_habit() {
    let maze = field("x,y,z,radius\n# up: z", 8, 4, |id, time| {
        let height = 10.0 - (10.0 * (time - 3.0).max(0.0).powi(2)).min(4.0);
        format!("{},{},{height},0.4", 2.0 + 2.0 * time, 5.0 + 20.0 * id)
    });
    let found = findings(maze).jams;
    let [jam] = &found[..] else { panic!("{found:?}") };
    assert!(
        matches!(jam.evidence, Evidence::Habit { habit: Habit::Drops, places: 4, .. }),
        "{jam:?}"
    );
}

#[test]
fn with_no_known_intent_a_jump_after_lying_still_may_be_a_respawn() {
    let jumping = |pause: f64| {
        field("x,y,radius", 10, 1, move |_, time| match time < 5.0 {
            true => format!("{},5,0.4", 2.0 + 4.0 * time.min(5.0 - pause)),
            false => format!("{},40,0.4", 4.0 * time),
        })
    };
    assert_eq!([0.0, 2.0].map(|pause| sure(jumping(pause)).len()), [1, 0]);
}

#[test]
fn a_note_of_one_word_labels_an_agent_whose_name_is_a_number() {
    let maze = opened(
        "tick,id,x,y\n0,1,1,1\n0,2,3,3\n#@note,1,Goblin9\n#@note,2,hp 3\n1,1,2,1\n1,2,4,3\n",
    );
    let labels = [1, 2].map(|id| maze.recording().unwrap().recording.label_of(AgentId(id)));
    assert_eq!(labels, [Some("Goblin9".into()), None]);
}

#[test]
fn a_jump_from_one_edge_of_the_world_to_the_other_is_no_fault() {
    let flying = |back: f64| {
        field("x,y,radius", 20, 2, move |id, time| {
            let x = 4.0 * time + 10.0 * id;
            format!("{},{},0.4", if x < 60.0 { x } else { x - back }, 5.0 + 20.0 * id)
        })
    };
    assert_eq!([60.0, 30.0].map(|back| sure(flying(back)).len()), [0, 2]);
}

#[test]
fn one_that_is_in_a_wall_for_as_long_as_it_is_on_a_ride_is_not_in_a_breach() {
    let guest = |before: &'static str| {
        hall("x,y,radius,state", "#@wall,12,3,16,8\n", 1, move |_, time| match time {
            ..5.0 => format!("11.6,5,0.3,{before}"),
            ..12.0 => format!("{},5,0.3,OnRide", 12.0 + time / 10.0),
            _ => "11.6,5,0.3,idle".into(),
        })
    };
    assert_eq!(["queuing", "OnRide"].map(|before| sure(guest(before)).len()), [0, 1]);
}

#[test]
fn a_game_with_several_navigation_layers_may_mean_a_long_route() {
    let route = |more: &str| {
        hall("x,y,radius,goal_x,goal_y", &format!("#@wall,19,3.2,21,9.6\n{more}"), 1, |_, time| {
            let corners = [[16.0, 2.6], [18.0, 10.3], [22.0, 10.3], [24.0, 2.6]].map(DVec2::from);
            let leg = ((time / 2.0) as usize).min(2);
            let at = corners[leg].lerp(corners[leg + 1], (time / 2.0 - leg as f64).min(1.0));
            format!("{},{},0.3,24,2.6", at.x, at.y)
        })
    };
    let saved = Format::Ron.parse(&Format::Ron.write(&route("#@layers\n"))).unwrap();
    assert_eq!([route(""), saved].map(|maze| sure(maze).len()), [1, 0]);
}

#[test]
fn one_long_frame_makes_no_new_agents() {
    let times = (0..60).chain(75..120).map(|frame| f64::from(frame) / 60.0);
    let rows = String::from_iter(times.map(|time| format!("{time:.3},7,{:.3},1\n", 5.0 * time)));
    let maze = opened(&format!("time,npc,x,y\n{rows}"));
    assert_eq!(maze.recording().unwrap().recording.agents(), 1);
}

#[test]
fn optional_columns_can_have_any_names_which_a_maze_keeps() {
    let folder = Folder::new();
    let path = folder
        .write("run.csv", "tick,car_id,x,y,job,to_a,to_b\n0,1,1,1,haul,9,8\n1,1,2,1,haul,9,8\n");
    let names = [("state", "job"), ("goal_x", "to_a"), ("goal_y", "7")];
    let optional = names.map(|(usual, own)| (usual.into(), own.into())).into();
    let (recorded, _) =
        formats::load_recording(&path, &Columns { optional, ..Columns::default() }).unwrap();
    let saved = Format::Ron.parse(&Format::Ron.write(&Maze::around(recorded).unwrap())).unwrap();
    let (again, _) =
        formats::load_recording(&path, saved.recording().unwrap().recording.columns()).unwrap();
    let details = again.details(AgentId(1), 0);
    assert_eq!((details.state, details.goal), (Some("haul".into()), Some([9.0, 8.0])));
}

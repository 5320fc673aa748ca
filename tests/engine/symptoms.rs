//! Faults of single agents, from recorded positions alone.

use std::fmt::Write;
use std::fs;

use glam::Vec2;
use jamscope_engine::diagnosis::JamKind::{self, *};
use jamscope_engine::diagnosis::{Cause, Jam};
use jamscope_engine::maze::Maze;
use jamscope_engine::recording::Placement;
use jamscope_engine::sim::AgentId;
use jamscope_formats::Format;
use serde_json::Value;

use crate::imports::Folder;
use crate::support::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/symptoms");

fn play(maze: Maze, recording: &str, fps: f64) -> Maze {
    let (mut maze, mut placement) =
        (Folder::new().played_over(maze, recording), Placement::default());
    placement.fps = Some(fps);
    maze.place_recording(placement).unwrap();
    maze
}

fn jams_of(maze: Maze) -> Vec<Jam> {
    let end = maze.last_recorded_tick().unwrap();
    survey(maze, end).jams()
}

/// A hall with an exit at its far end, and twenty seconds at ten ticks a second. `row` gives all that
/// follows an agent's id at a time.
fn hall(header: &str, agents: u32, row: impl Fn(u32, f32) -> String) -> Maze {
    let mut recording = format!("tick,id,{header}\n");
    for (tick, id) in (0..200u16).flat_map(|tick| (0..agents).map(move |id| (tick, id))) {
        writeln!(recording, "{tick},{id},{}", row(id, f32::from(tick) / 10.0)).unwrap();
    }
    let mut rows = ["........................................"; 12];
    (rows[0], rows[6]) =
        ("########################################", ".......................................E");
    play(text(&rows), &recording, 10.0)
}

fn kinds(maze: Maze) -> Vec<JamKind> {
    jams_of(maze).iter().map(|jam| jam.kind).collect()
}

/// It walks east at four cells a second, and stops at `x`.
fn walk_to(x: f32, seconds: f32) -> f32 {
    (1.5 + 4.0 * seconds).min(x)
}

#[test]
fn each_case_is_one_jam_of_its_kind_also_when_turned_noisy_or_at_another_speed() {
    let read =
        |name: &Value| fs::read_to_string(format!("{FOLDER}/{}", name.as_str().unwrap())).unwrap();
    let cases: Vec<Value> = serde_json::from_str(&read(&"expected.json".into())).unwrap();
    let variants = [
        (false, 0.0, 1.0),
        (true, 0.0, 1.0),
        (false, 0.02, 1.0),
        (true, 0.0, 1.5),
        (false, 0.0, 0.7),
    ];
    assert_eq!(cases.len(), 17);
    for (case, (is_turned, noise, speed)) in
        cases.iter().flat_map(|case| variants.map(|variant| (case, variant)))
    {
        let turn = |at: Vec2| if is_turned { Vec2::new(at.y, at.x) } else { at };
        let rows: Vec<Vec<_>> =
            read(&case["args"][1]).lines().map(|row| row.chars().collect()).collect();
        let turned = (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect());
        let rows = if is_turned { turned.collect() } else { rows.clone() };
        let maze = Format::Text
            .parse(&rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect::<String>());

        let mut recording = String::from("tick,id,x,y\n");
        for (number, line) in (0u16..).zip(read(&case["args"][3]).lines().skip(1)) {
            let [tick, id, x, y] = line.split(',').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let wobble = Vec2::from_angle(f32::from(number).powi(2)) * noise;
            let at = turn(Vec2::new(x.parse().unwrap(), y.parse().unwrap())) + wobble;
            writeln!(recording, "{tick},{id},{},{}", at.x, at.y).unwrap();
        }
        let fps: f64 = case["args"][5].as_str().unwrap().parse().unwrap();
        let found = jams_of(play(maze.unwrap(), &recording, fps * speed));

        let (expected, context) = (
            &case["first_jam"],
            format!("{} {is_turned} {noise} {speed}: {found:?}", case["args"][1]),
        );
        let names: Vec<_> = found.iter().map(|jam| jam.kind.name()).collect();
        assert_eq!(names, Vec::from_iter(expected["kind"].as_str()), "{context}");
        if let Some(near) = expected["near"].as_array() {
            let near = Vec2::from([0, 1].map(|axis| near[axis].as_f64().unwrap() as f32 + 0.5));
            let distance = turn(near).distance(found[0].cell.centre());
            assert!(f64::from(distance) <= expected["within"].as_f64().unwrap(), "{context}");
        }
    }
}

#[test]
fn an_agent_at_its_own_goal_is_not_stuck_and_one_short_of_it_is() {
    let with_goal = |goal: f32| {
        hall("x,y,goal_x,goal_y", 1, |_, time| format!("{},3.5,{goal},3.5", walk_to(10.5, time)))
    };
    assert_eq!([10.5, 11.0, 20.5].map(with_goal).map(kinds), [vec![], vec![], vec![Stuck]]);
    // An empty goal is no goal, and the exit counts only while no row has one.
    let beside = |goal: &'static str| {
        hall("x,y,goal_x,goal_y", 2, move |id, time| match id {
            0 => format!("{},3.5,,", walk_to(10.5, time)),
            _ => format!("{},6.5,{goal}", walk_to(39.5, time)),
        })
    };
    assert_eq!([",", "39.5,6.5"].map(beside).map(kinds), [vec![Stuck], vec![]]);
}

#[test]
fn those_who_stop_behind_one_at_their_goal_have_arrived_and_those_behind_a_stuck_one_are_its_jam() {
    let file = |goal: f32| {
        hall("x,y,goal_x,goal_y", 4, |id, time| {
            format!(
                "{},3.5,{goal},3.5",
                walk_to(20.5 - 0.7 * id as f32, time - 1.5 * id as f32).max(1.5 - 0.7 * id as f32)
            )
        })
    };
    assert_eq!(jams_of(file(20.5)).iter().filter(|jam| jam.cell.x > 10).count(), 0);
    let stuck = jams_of(file(35.5)).remove(0);
    assert_eq!((stuck.kind, stuck.agent, stuck.agents), (Stuck, Some(AgentId(0)), 4));
}

#[test]
fn a_pause_a_long_beat_and_a_patrol_between_goals_are_no_jam() {
    let paused =
        |_, time: f32| format!("{},6.5", 1.5 + 2.0 * (time - (time - 5.0).clamp(0.0, 1.5)));
    assert_eq!(kinds(hall("x,y", 1, paused)), []);
    let beat =
        |length: f32, time: f32| 2.5 + ((4.0 * time + length) % (2.0 * length) - length).abs();
    assert_eq!(kinds(hall("x,y", 1, |_, time| format!("{},3.5", beat(18.0, time)))), []);
    assert_eq!(kinds(hall("x,y", 1, |_, time| format!("{},3.5", beat(6.0, time)))), [Oscillation]);
    let goal = |time: f32| if 4.0 * time % 12.0 < 6.0 { 8.5 } else { 2.5 };
    assert_eq!(
        kinds(hall("x,y,goal_x,goal_y", 1, |_, time| format!(
            "{},3.5,{},3.5",
            beat(6.0, time),
            goal(time)
        ))),
        []
    );
}

#[test]
fn the_radius_column_decides_who_overlaps() {
    let abreast = |radius: f32| {
        hall("x,y,radius", 2, |id, time| {
            format!("{},{},{radius}", 1.5 + 1.8 * time, 3.5 + 0.6 * id as f32)
        })
    };
    assert_eq!([0.0, 0.3, 1.0].map(abreast).map(kinds), [vec![], vec![], vec![Overlap]]);
}

#[test]
fn a_point_agent_on_a_wall_s_face_is_not_inside_it() {
    let along = |y: f32| hall("x,y,radius", 1, |_, time| format!("{},{y},0", 1.5 + 0.1 * time));
    let breaches = |maze| kinds(maze).contains(&WallBreach);
    assert_eq!([1.0, 0.996, 0.9].map(along).map(breaches), [false, false, true]);
    let rows = ["b.#....", "..#.#..", "....#.E"];
    assert_eq!(survey(with(navmesh(text(&rows)), &["radius=0"]), 500).jams(), []);
}

#[test]
fn a_stuck_agent_names_what_it_is_caught_on() {
    let cause = |name: &str, fps| {
        let [maze, recording] = ["txt", "csv"]
            .map(|kind| fs::read_to_string(format!("{FOLDER}/{name}.{kind}")).unwrap());
        jams_of(play(Format::Text.parse(&maze).unwrap(), &recording, fps))[0].cause
    };
    assert!(matches!(cause("corner-snag", 20.0), Cause::Corner { wall } if pair(wall) == (8, 6)));
    assert_eq!(cause("too-wide-for-gap", 10.0), Cause::Gap { hundredths: 100 });
    assert_eq!(cause("open-floor-halt", 20.0), Cause::UnseenCollider);
}

#[test]
fn a_slow_leader_in_a_simulated_lane_is_one_jam() {
    let mut maze = text(&["b.b.b.c.................................EF"]);
    maze.set_group_speed(jamscope_engine::maze::GroupId(1), 1.0).unwrap();
    for maze in [maze.clone(), horde(maze.clone()), navmesh(maze)] {
        let found = survey(maze, 3000).jams();
        let found: Vec<_> = found.iter().map(|jam| (jam.kind, jam.agent, jam.agents)).collect();
        assert_eq!(found, [(SlowLeader, Some(AgentId(3)), 3)]);
    }
}

#[test]
fn the_optional_columns_are_kept_in_a_saved_maze() {
    let state = |time: f32| if time < 5.0 { "walk" } else { "\"idle, bored\"" };
    let maze = hall("x,y,State,Goal X,Goal Y,group,radius", 1, |_, time| {
        format!("{time},3.5,{},9,3.5,red,0.4", state(time))
    });
    let saved = Format::Ron.parse(&Format::Ron.write(&maze)).unwrap();
    let details = [49, 50].map(|tick| saved.recording().unwrap().details(AgentId(0), tick));
    assert_eq!(
        details.each_ref().map(|details| details.state.as_deref()),
        [Some("walk"), Some("idle, bored")]
    );
    assert_eq!(
        (details[1].group.as_deref(), details[1].radius, details[1].goal),
        (Some("red"), Some(0.4), Some([9.0, 3.5]))
    );
}

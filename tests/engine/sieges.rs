//! Barricades that a crowd breaks, runs of a set length, and what becomes of each wave.

use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::generate::scatter_in;
use jamscope_engine::geometry::{Cell, Rect};
use jamscope_engine::maze::{GroupId, Maze};
use jamscope_engine::run::{Outcome, Run, Survey};
use jamscope_engine::sim::Simulation;
use jamscope_formats::Format;

use crate::rules::{in_every_model, maze};
use crate::support::*;

const LANE: [&str; 3] = ["############", "#b.........E", "############"];
const GATE: &str = "groups: [(attack: 3)], barricades: [(at: (6, 1), health: 21)]";

fn to_the_end(maze: Maze) -> Survey {
    let mut survey = Survey::new(Run::new(maze).unwrap());
    while survey.outcome().is_none() && survey.run().tick() < 4000 {
        survey.advance();
    }
    survey
}

/// When each barricade falls, in seconds.
fn falls(survey: &Survey) -> Vec<Option<f64>> {
    let seconds = |tick| survey.run().maze().ms_at(tick) as f64 / 1000.0;
    survey.defence().barricades.iter().map(|it| it.fell_at.map(seconds)).collect()
}

#[test]
fn a_walk_of_one_second_and_seven_of_attack_break_a_barricade() {
    in_every_model(&maze(&LANE, GATE), |maze, name| {
        let survey = to_the_end(maze);
        let fall = falls(&survey)[0].unwrap();
        assert!((fall - 8.0).abs() <= 0.35, "{name}: {fall} s");
        assert!(cleared_at(&survey).is_some(), "{name}");
    });
}

#[test]
fn three_abreast_break_a_barricade_three_times_as_fast() {
    let rows = ["############", "#b.........E", "#b.........E", "#b.........E", "############"];
    let gate = "groups: [(attack: 3)], barricades: [(at: (6, 1), size: (1, 3), health: 63)]";
    in_every_model(&maze(&rows, gate), |maze, name| {
        let fall = falls(&to_the_end(maze))[0].unwrap();
        assert!((fall - 8.0).abs() <= 0.5, "{name}: {fall} s");
    });
}

#[test]
fn a_barricade_stands_without_health_or_without_attackers() {
    for fields in [
        "groups: [(attack: 3)], barricades: [(at: (6, 1))]",
        "barricades: [(at: (6, 1), health: 21)]",
    ] {
        in_every_model(&maze(&LANE, &format!("{fields}, duration_ms: 12000")), |maze, name| {
            let survey = to_the_end(maze);
            assert_eq!((falls(&survey), cleared_at(&survey)), (vec![None], None), "{name}");
        });
    }
}

#[test]
fn an_agent_that_walks_past_a_barricade_does_it_no_harm() {
    let rows = ["############", "#b.........E", "######.#####", "############"];
    let niche = "groups: [(attack: 300)], barricades: [(at: (6, 2), health: 1)]";
    in_every_model(&maze(&rows, niche), |maze, name| {
        assert_eq!(to_the_end(maze).defence().barricades[0].damage, 0.0, "{name}");
    });
}

#[test]
fn going_back_to_before_a_fall_puts_the_barricade_up_again() {
    in_every_model(&maze(&LANE, GATE), |maze, name| {
        let fall = to_the_end(maze.clone()).defence().barricades[0].fell_at.unwrap();
        let mut run = run_to(maze.clone(), fall / 2);
        let (keyframe, before) = (run.snapshot(), run.hash());
        (fall / 2..fall + 4).for_each(|_| run.step());
        let after = run.hash();
        assert!(!run.frame().barricades()[0].is_standing, "{name}");

        run.restore(&keyframe);
        assert!(run.hash() == before && run.frame().barricades()[0].is_standing, "{name}");
        (fall / 2..fall + 4).for_each(|_| run.step());
        assert_eq!(run.hash(), after, "{name}");
    });
}

#[test]
fn a_run_of_a_set_length_ends_there() {
    let maze = Format::Ron.parse(include_str!("../fixtures/siege-v3.ron")).unwrap();
    assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), maze);
    in_every_model(&maze, |maze, name| {
        let survey = to_the_end(maze);
        let Some(Outcome::Ended(tick)) = survey.outcome() else { panic!("{name}") };
        assert_eq!(survey.run().maze().ms_at(tick) / 100, 90, "{name}");
        assert!(matches!(falls(&survey)[..], [Some(_), None]), "{name}");
    });
}

#[test]
fn each_wave_counts_its_own_kills_and_leaks() {
    let rows = ["#".repeat(42), format!("#{}FE", ".".repeat(39)), "#".repeat(42)];
    let fields = r#"groups: [(health: 1), (name: "Tanks", health: 1000)],
        towers: [(at: (20, 2), range: 10, interval_ms: 250)],
        spawners: [
            (at: (2, 1), waves: [(group: 1, start_ms: 8000, count: 2, interval_ms: 1000)]),
            (at: (1, 1), waves: [(count: 3, interval_ms: 1000)]),
        ]"#;
    in_every_model(&maze(&rows, fields), |maze, name| {
        let waves = to_the_end(maze).defence().waves;
        let counts = Vec::from_iter(waves.iter().map(|it| [it.spawned, it.killed, it.leaked]));
        assert_eq!(counts, [[3, 3, 0], [2, 0, 2]], "{name}");
    });
}

#[test]
fn agents_are_scattered_only_in_the_area() {
    let mut maze = text(&["..........", "..........", "..........", ".........E"]);
    let area = Rect::new(Cell::new(2, 1), 3, 2);
    scatter_in(area, &mut maze, GroupId::FIRST, 6).unwrap();
    let cells = cells(&Run::new(maze.clone()).unwrap());
    assert!(cells.len() == 6 && cells.iter().all(|&(x, y)| area.contains(Cell::new(x, y))));
    assert!(scatter_in(area, &mut maze, GroupId::FIRST, 1).is_err());
}

#[test]
fn nobody_is_called_stuck_for_having_stood_at_a_barricade() {
    let maze = Format::Ron.parse(include_str!("../../docs/examples/gates.ron")).unwrap();
    in_every_model(&maze, |maze, name| {
        let survey = to_the_end(maze);
        assert!(survey.defence().first_fall().is_some(), "{name}");
        assert!(
            survey.jams().iter().all(|jam| jam.kind != JamKind::Stuck),
            "{name}: {:?}",
            jams(&survey)
        );
    });
}

//! Crowds on levels with several storeys, simulated and recorded.

use jamscope_assets::STATION;
use jamscope_engine::diagnosis::{Cause, Evidence};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Maze};
use jamscope_engine::recording::Columns;
use jamscope_engine::run::{Run, Survey};
use jamscope_engine::sim::Simulation;
use jamscope_formats::{self as formats, Format, TraceWriter};

use crate::imports::Folder;
use crate::support::{cleared_at, sample, survey, with};
use crate::version_1::fixture;

const FOOT_OF_STAIR: [f64; 3] = [16.0, 0.0, 19.0];

fn assert_jams_at_the_stair(survey: &Survey) {
    let (maze, jams) = (survey.run().maze(), survey.findings().jams);
    let at = maze.game_place(jams[0].position_in(maze)).coordinates();
    assert!(matches!(jams[0].cause, Cause::Door { .. }), "{:?}", jams[0]);
    assert!(
        at.iter().zip(FOOT_OF_STAIR).all(|(found, known)| (found - known).abs() < 2.0),
        "{at:?}"
    );
    assert!(jams.iter().all(|jam| !jam.kind.fails_check()), "{jams:?}");
}

#[test]
fn a_crowd_climbs_the_stair_and_crosses_the_bridge_with_either_steering() {
    for steering in ["steering=spread", "steering=shortest"] {
        let run = || survey(with(sample(STATION), &[steering]), 6000);
        let (first, second) = (run(), run());
        assert!(cleared_at(&first).is_some(), "{steering}");
        assert_eq!(first.run().hash(), second.run().hash());
        let (maze, jams) = (first.run().maze(), first.jams());
        let [x, _, z] = maze.game_place(jams[0].position_in(maze)).coordinates()[..] else {
            panic!()
        };
        // Those who all take the shortest way are held at its top, where they turn.
        assert!(
            (15.0..25.0).contains(&x) && (19.0..21.0).contains(&z),
            "{steering}: {:?}",
            jams[0]
        );
    }
}

#[test]
fn those_under_the_bridge_never_meet_those_on_it() {
    let both = with(sample(STATION), &["steering=shortest"]);
    let mut run = Run::new(both).unwrap();
    let mut nearest = f32::MAX;
    for _ in 0..900 {
        run.step();
        let (frame, sheets) = (run.frame(), run.maze().sheets());
        let of = |group| {
            frame
                .agents
                .iter()
                .filter(move |agent| agent.group == GroupId(group) && agent.position[0] > 20.0)
        };
        for (above, below) in of(0).flat_map(|above| of(1).map(move |below| (above, below))) {
            assert!(below.blocker != Some(above.id) && above.blocker != Some(below.id));
            nearest = nearest.min(sheets.distance_squared(above.position, below.position));
        }
    }
    assert!(nearest < 0.01, "in plan they pass through each other: {nearest}");
}

#[test]
fn a_trace_has_the_height_and_plays_back_with_the_same_jam() {
    let (mut maze, mut text) = (sample(STATION), Vec::new());
    let (mut run, mut trace) =
        (Run::new(maze.clone()).unwrap(), TraceWriter::new(&mut text, &maze).unwrap());
    while !run.frame().tally.is_cleared() {
        trace.add(run.frame()).unwrap();
        run.step();
    }
    assert!(text.starts_with(b"tick,id,x,y,z\n"));
    let (recorded, _) =
        formats::load_recording(&Folder::new().write("run.csv", text), &Columns::default())
            .unwrap();
    maze.play(maze.in_source_units(&recorded)).unwrap();
    let saved: Maze = Format::Ron.parse(&Format::Ron.write(&maze)).unwrap();
    assert_jams_at_the_stair(&survey(saved, run.tick()));
}

#[test]
fn storeys_in_a_version_3_file_open() {
    let maze = formats::load(&fixture("storeys-v3.ron")).unwrap();
    assert_eq!((maze.sheets().storeys(), maze.spawners().len()), (0..2, 2));
    assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), maze);
}

#[test]
fn an_exit_upstairs_stays_where_it_is_when_the_mesh_grows() {
    let (folder, bridge) = (Folder::new(), include_str!("../../docs/examples/bridge.obj"));
    let mut maze = formats::load(&folder.write("bridge.obj", bridge)).unwrap();
    let upstairs = maze.sheets().on_sheet([6.5, 12.5].into(), 1).as_vec2();
    maze.add_exit(GroupId::FIRST, Cell::containing(upstairs)).unwrap();
    folder.write("bridge.obj", format!("{bridge}v -9 0 0\nv -9 0 4\nv -5 0 4\nf -3 -2 -1\n"));
    let (grown, _) = formats::reload_walls(&maze, maze.source().unwrap()).unwrap();
    let exit = |maze: &Maze| {
        maze.game_place(
            maze.position_at(maze.groups()[0].exits().next().unwrap().centre().as_dvec2()),
        )
    };
    assert!(grown.sheets().stride() > maze.sheets().stride());
    assert_eq!(exit(&grown), exit(&maze));
}

#[test]
fn the_stair_is_blamed_with_the_width_that_the_mesh_gives_it() {
    let survey = survey(sample(STATION), 6000);
    assert_jams_at_the_stair(&survey);
    assert!(
        matches!(survey.jams()[0].evidence, Evidence::Span { width } if (width - 1.55).abs() < 0.01)
    );
}

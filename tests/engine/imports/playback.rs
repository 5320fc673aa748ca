use std::sync::Arc;

use jamscope_assets::{QUEUE, SIEGE, TWO_DOORS};
use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::run::{Detail, Outcome, Replay, Run, Survey, Timeline};
use jamscope_engine::sim::Simulation;
use jamscope_formats as formats;
use jamscope_formats::TraceWriter;

use super::Folder;
use crate::support::*;

fn trace(maze: &Maze, ticks: Tick) -> (Vec<u8>, Survey) {
    let (mut bytes, mut survey) = (Vec::new(), Survey::new(Run::new(maze.clone()).unwrap()));
    let mut writer = TraceWriter::new(&mut bytes, maze).unwrap();
    writer.add(survey.run().frame()).unwrap();
    while !survey.is_over() && survey.tick() < ticks {
        survey.advance();
        writer.add(survey.run().frame()).unwrap();
    }
    (bytes, survey)
}

pub fn play_out(maze: Maze) -> Survey {
    trace(&maze, Tick::MAX).1
}

#[test]
fn our_own_trace_shows_its_worst_jam_at_the_same_place() {
    let folder = Folder::new();
    for maze in [
        sample(TWO_DOORS),
        horde(sample(TWO_DOORS)),
        navmesh(sample(TWO_DOORS)),
        sample(SIEGE),
        sample(QUEUE),
    ] {
        let (bytes, simulated) = trace(&maze, if maze == sample(QUEUE) { 60 } else { 900 });
        let played = play_out(folder.played_over(maze, bytes));
        assert_eq!(jams(&played)[0], jams(&simulated)[0]);
        let [a, b] = [&played, &simulated].map(|survey| survey.run().frame());
        assert_eq!(
            (a.tick, a.fingerprint(), a.tally.exited, a.tally.remaining()),
            (b.tick, b.fingerprint(), b.tally.exited, b.tally.remaining())
        );
    }
}

#[test]
fn alone_it_shows_that_jam_within_a_cell() {
    for maze in [sample(TWO_DOORS), horde(sample(TWO_DOORS))] {
        let alone = formats::load(&Folder::new().write("trace.csv", trace(&maze, 9000).0)).unwrap();
        assert_eq!(alone.settings().tick_ms(), maze.settings().tick_ms());
        let (kind, (x, y)) = jams(&play_out(alone))[0];
        assert!(kind == JamKind::Queue && x.abs_diff(16) <= 1 && y.abs_diff(8) <= 1, "{x}, {y}");
    }
}

#[test]
fn an_agent_that_vanishes_away_from_an_exit_is_removed() {
    let rows =
        "tick,id,x,y\n0,0,4.5,0.5\n1,0,5.5,0.5\n0,1,1.5,0.5\n1,1,2.5,0.5\n2,2,0.5,0.5\n4,2,2.5,0.5";
    let survey = play_out(Folder::new().played_over(text(&[".....E"]), rows));
    let tally = survey.run().frame().tally;
    assert_eq!([tally.spawned, tally.exited, tally.removed, tally.remaining()], [3, 1, 1, 1]);
    assert_eq!(
        (survey.outcome(), &survey.travel_times()[0].ticks[..]),
        (Some(Outcome::Ended(4)), &[1][..])
    );
}

#[test]
fn an_id_that_returns_somewhere_else_is_a_new_agent() {
    let walk =
        |start: u32| (0..5).map(move |step| format!("{},pooled,{step}.5,0.5\n", start + step));
    let rows: String =
        ["tick,id,x,y\n".into()].into_iter().chain(walk(0)).chain(walk(40)).collect();
    let maze = Folder::new().played_over(text(&["....E"]), rows);
    assert!(run_to(maze.clone(), 20).frame().agents.is_empty());
    let survey = play_out(maze);
    assert_eq!((survey.counts().left, cleared_at(&survey)), (2, Some(44)));
}

#[test]
fn seeking_gives_the_frames_of_a_straight_run() {
    let maze = edited(sample(TWO_DOORS), &["30:floor:16,7"]);
    let maze = Folder::new().played_over(maze.clone(), trace(&maze, 120).0);
    let mut replay = Replay::new(Run::new(maze.clone()).unwrap(), Arc::new(Timeline::new(1 << 24)));
    for tick in [110, 7, 64, 29, 130, 0, 31] {
        let (moment, straight) =
            (replay.moment(tick, Detail::default(), || true).unwrap(), run_to(maze.clone(), tick));
        assert!(
            (&moment.frame, moment.hash, &moment.waiting)
                == (straight.frame(), straight.hash(), straight.waiting()),
            "{tick}"
        );
    }
}

#[test]
fn without_its_recording_a_maze_is_as_it_was() {
    let mut maze = Folder::new().played_over(sample(QUEUE), super::samples::PEDPY);
    assert_eq!(maze.settings().tick_ms(), 40);
    maze.set_recording(None).unwrap();
    assert_eq!(maze, sample(QUEUE));
}

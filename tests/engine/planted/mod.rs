//! The diagnosis, on mazes whose fault is known.

mod mazes;

use jamscope_engine::diagnosis::{Jam, JamKind};
use jamscope_engine::maze::Model;
use jamscope_engine::recording::Columns;
use jamscope_engine::run::{Assessment, Run, Survey};
use jamscope_engine::sim::Simulation;
use mazes::{Fault, Planted};

use crate::version_1::fixture;

#[test]
fn the_planted_cause_comes_first_in_every_model_and_free_flow_raises_nothing() {
    let (mut misses, mut misnamed) = (Vec::new(), Vec::new());
    for (fault, seed) in
        Fault::ALL.into_iter().flat_map(|fault| (0..4).map(move |seed| (fault, seed)))
    {
        for &model in Model::ALL {
            let mut planted = Planted::new(fault, seed);
            planted.maze.settings_mut().model = model;
            let ticks = 60_000 / planted.maze.settings().tick_ms();
            let jams_of = |maze| Assessment::of(maze, ticks, || true).unwrap().jams;
            let lost = |jams: &[Jam]| jams.iter().map(|jam| jam.ticks_lost).sum::<u64>();
            let jams = jams_of(planted.maze.clone());
            // A door that is behind an equally tight place is not the cause, as widening it shows.
            let is_harmless = || {
                fault == Fault::NarrowDoor
                    && 3 * lost(&jams_of(planted.widened())) > 2 * lost(&jams)
            };
            let other = jams.first().filter(|jam| !fault.is_named_by(jam) && !is_harmless());
            misnamed.extend(other.map(|jam| (fault, jam.cause)));
            if !planted.is_answered_by(&jams) && !is_harmless() {
                misses.push((
                    fault,
                    seed,
                    model,
                    planted.cause,
                    jams.first().map(|jam| (jam.kind, jam.cause, jam.cell)),
                ));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:?}");
    assert!(misnamed.is_empty(), "these have another cause: {misnamed:?}");
}

#[test]
fn no_queue_is_longer_than_the_chart_of_those_who_wait() {
    let simulated = Fault::ALL.into_iter().zip(Model::ALL.iter().cycle()).map(|(fault, &model)| {
        let mut maze = Planted::new(fault, 1).maze;
        maze.settings_mut().model = model;
        maze
    });
    let recorded = ["narrow-flight", "upper-door"].map(|name| {
        let [mesh, rows] = ["obj", "csv"].map(|kind| fixture(&format!("storeys/{name}.{kind}")));
        let mut maze = jamscope_formats::load(&mesh).unwrap();
        let (rows, _) = jamscope_formats::load_recording(&rows, &Columns::default()).unwrap();
        maze.play(maze.in_source_units(&rows)).unwrap();
        maze
    });
    let mut queues = 0;
    for maze in simulated.chain(recorded) {
        let end = maze.last_recorded_tick().unwrap_or(20_000 / maze.settings().tick_ms());
        let mut survey = Survey::new(Run::new(maze).unwrap());
        let mut chart = vec![0];
        while survey.run().tick() < end && !survey.is_over() {
            survey.advance();
            chart.push(survey.counts().waiting + survey.counts().queued);
        }
        for jam in survey.jams().iter().filter(|jam| jam.kind == JamKind::Queue) {
            let most = chart[jam.start_tick as usize..=jam.end_tick as usize].iter().max();
            assert!(Some(&jam.most_at_once) <= most, "{most:?} wait during {jam:?}");
            queues += 1;
        }
    }
    assert!(queues >= 8, "{queues}");
}

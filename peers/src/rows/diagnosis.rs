use std::path::Path;
use std::time::Duration;

use jamscope_engine::maze::{Model, Steering};
use jamscope_engine::run::{Run, Survey};

use crate::Fallible;
use crate::measure::{Goal, judge, show_time, timed};
use crate::scenes::{Door, paris, steered};

/// The first ticks are left out, since in them nobody waits yet.
const WARM_UP: u32 = 70;

pub fn run(data: &Path) -> Fallible {
    println!("Diagnosis: waiting, heat and jams, against the tick and its frame");
    let mut scenes = vec![("grid, 100000 on Paris".to_owned(), paris(data, 100_000)?, 1400)];
    for (&model, units) in Model::ALL.iter().flat_map(|model| [(model, 10_000), (model, 100_000)]) {
        let maze = steered(&Door { units }.maze()?, model, Steering::Spread);
        scenes.push((format!("{}, {units} at a door", model.name()), maze, 280));
    }
    for (name, maze, ticks) in scenes {
        let mut survey = Survey::new(Run::new(maze)?);
        (0..WARM_UP).for_each(|_| survey.advance());
        let simulated =
            |survey: &Survey| survey.run().time_in_ticks() + survey.run().time_in_frames();
        let before = simulated(&survey);
        let ((), whole): (_, Duration) = timed(|| (0..ticks).for_each(|_| survey.advance()));
        let tick = simulated(&survey) - before;
        show_time(&name, tick / ticks);
        judge(
            "diagnosis adds",
            100.0 * (whole - tick).div_duration_f64(tick),
            "%",
            Goal::AtMost(35.0),
        );
    }
    Ok(())
}

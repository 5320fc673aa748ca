use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use jamscope_engine::maze::Maze;
use jamscope_engine::run::{Detail, Replay, Run, Timeline};
use jamscope_engine::sim::Simulation;

use crate::Fallible;
use crate::measure::{Goal, Times, judge, milliseconds, show_time, timed};
use crate::scenes::{Door, TIMELINE_BUDGET, paris, scattered_ticks};

const AGENTS: usize = 10_000;
const TICKS: u32 = 10_000;
const SEEKS: u32 = 200;

pub fn run(data: &Path) -> Fallible {
    println!("Seek: {AGENTS} grid agents on Paris_0_1024.map, {SEEKS} of {TICKS} ticks");
    measure(paris(data, AGENTS)?)?;
    println!("Seek: {AGENTS} horde units at a four-cell door, {SEEKS} of {TICKS} ticks");
    measure(Door { units: AGENTS }.maze()?)
}

/// A seek is what the app does: it ends with a whole moment to show.
fn measure(maze: Maze) -> Fallible {
    let (mut run, timeline) = (Run::new(maze)?, Arc::new(Timeline::new(TIMELINE_BUDGET)));
    let mut replay = Replay::new(run.clone(), Arc::clone(&timeline));

    // One straight run gives each tick's hash, and the time that a replay takes to get there.
    let (mut straight, mut elapsed) = (Vec::new(), Duration::ZERO);
    for _ in 0..TICKS {
        straight.push((run.hash(), elapsed));
        elapsed += timed(|| run.step()).1;
        timeline.record(&run);
    }

    let (mut seeks, mut from_zero) = (Times::default(), Duration::ZERO);
    for tick in scattered_ticks(SEEKS, TICKS) {
        let (hash, replay_time) = straight[tick as usize];
        let moment = seeks.take(|| replay.moment(tick, Detail::default(), || true));
        if moment.map(|moment| moment.hash) != Some(hash) {
            return Err(format!("the seek to tick {tick} differs from the straight run").into());
        }
        from_zero += replay_time / SEEKS;
    }

    show_time(&format!("a seek, mean; keyframes {} apart", timeline.spacing()), seeks.mean());
    show_time("a replay from zero, mean", from_zero);
    judge(
        "faster than that",
        from_zero.div_duration_f64(seeks.mean()),
        "times",
        Goal::AtLeast(200.0),
    );
    judge("95th percentile", milliseconds(seeks.percentile(95)), "ms", Goal::AtMost(50.0));
    judge("keyframes", timeline.bytes() as f64 / 1e6, "MB", Goal::AtMost(512.0));
    Ok(())
}

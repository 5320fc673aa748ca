use std::path::Path;
use std::time::Duration;

use jamscope_engine::run::{Run, Survey, Timeline};
use jamscope_engine::sim::Simulation;

use crate::Fallible;
use crate::array_bfs::ArrayMap;
use crate::measure::{Goal, Times, judge, peak_megabytes, show, show_figure, show_time};
use crate::scenes::{PARIS_EXIT, TIMELINE_BUDGET, paris, scattered_ticks};

const AGENTS: usize = 100_000;
/// Long enough for the whole crowd to cross the city and stand in one jam.
const TICKS: u32 = 2000;
/// At first the crowd is scattered and nearly everyone steps, which costs most.
const FIRST_TICKS: u32 = 400;
const STRETCH: u32 = 100;
const SEARCHES_A_STRETCH: u32 = 11;
const SEEKS: u32 = 20;

pub fn run(data: &Path) -> Fallible {
    println!("Grid tick: {AGENTS} agents on Paris_0_1024.map, {TICKS} ticks");
    let maze = paris(data, AGENTS)?;
    let (map, timeline) = (ArrayMap::of(&maze), Timeline::new(TIMELINE_BUDGET));
    let mut survey = Survey::new(Run::new(maze)?);
    timeline.record(survey.run());

    let [mut bfs, mut keyframes, mut seeks] = <[Times; 3]>::default();
    let (mut slowest, mut at_first) = (Duration::ZERO, 0.0);
    for _ in 0..TICKS / STRETCH {
        (0..SEARCHES_A_STRETCH).for_each(|_| drop(bfs.take(|| map.search(PARIS_EXIT))));
        let before = survey.run().time_in_ticks();
        for _ in 0..STRETCH {
            survey.advance();
            keyframes.take(|| timeline.record(survey.run()));
        }
        slowest = slowest.max((survey.run().time_in_ticks() - before) / STRETCH);
        if survey.run().tick() == FIRST_TICKS {
            at_first = (survey.run().time_in_ticks() / FIRST_TICKS).div_duration_f64(bfs.median());
        }
    }
    let mut playhead = survey.run().clone();
    scattered_ticks(SEEKS, TICKS)
        .for_each(|tick| seeks.take(|| timeline.seek(&mut playhead, tick)));

    let (run, bfs) = (survey.run(), bfs.median());
    let (tick, frame) = (run.time_in_ticks() / TICKS, run.time_in_frames() / TICKS);
    show_time("a tick, mean", tick);
    show_time("a tick, in the slowest stretch of 100", slowest);
    show_time("array BFS, median", bfs);
    judge("against the array BFS", tick.div_duration_f64(bfs), "times", Goal::AtMost(0.6));
    judge(&format!("over the first {FIRST_TICKS} ticks"), at_first, "times", Goal::AtMost(0.6));
    show_time("its frame", frame);

    show_time("its share of the keyframes", keyframes.mean());
    show_time(&format!("a seek, mean; keyframes {} apart", timeline.spacing()), seeks.mean());
    show_figure("keyframes", timeline.bytes() as f64 / 1e6, "MB");
    show_figure("peak resident memory", peak_megabytes().ok_or("no peak memory")?, "MB");
    show("last hash", run.hash());
    Ok(())
}

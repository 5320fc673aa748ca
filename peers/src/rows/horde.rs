use std::path::Path;

use jamscope_engine::maze::{Model, Steering};
use jamscope_engine::run::Run;
use jamscope_engine::sim::Simulation;

use crate::Fallible;
use crate::measure::{Goal, judge, show, show_figure, show_time};
use crate::outflow::{Crowd, spacing};
use crate::peer::{Detour, Peer};
use crate::scenes::{Door, steered};

const DOOR: Door = Door { units: 10_000 };
const LARGE_DOOR: Door = Door { units: 100_000 };
const TICKS: u32 = 300;
const STRETCH: u32 = 30;

pub fn run(_: &Path) -> Fallible {
    println!("Horde tick: {} units at a four-cell door, mean of {TICKS} ticks", DOOR.units);
    println!(
        "DetourCrowd has one thread, and only separation switched on, among 6 neighbours at most."
    );
    println!("Our units also yield, step aside, keep off walls, and solve their field again.");
    let maze = DOOR.maze()?;
    let mut detour = Peer::detour(&maze, Detour::Separation)?;
    let mut shortest = Run::new(steered(&maze, Model::Horde, Steering::Shortest))?;
    let (mut pooled, mut large) = (Run::new(maze)?, Run::new(LARGE_DOOR.maze()?)?);
    let (mut alone, one_thread) =
        (pooled.clone(), rayon::ThreadPoolBuilder::new().num_threads(1).build()?);

    let advance = |run: &mut Run| (0..STRETCH).for_each(|_| run.step());
    let mut detour_positions = Vec::new();
    for _ in 0..TICKS / STRETCH {
        advance(&mut pooled);
        one_thread.install(|| [&mut alone, &mut shortest].map(advance));
        advance(&mut large);
        detour_positions = detour.advance(STRETCH)?;
    }
    if alone.hash() != pooled.hash() {
        return Err("the result depends on the number of threads".into());
    }

    let [ours, ours_alone, ours_large] =
        [&pooled, &alone, &large].map(|run| run.time_in_ticks() / TICKS);
    let (theirs, threads) = (detour.time_in_ticks / TICKS, rayon::current_num_threads());
    show_time(&format!("Jamscope, {threads} threads"), ours);
    show_time("Jamscope, 1 thread", ours_alone);
    show_time("DetourCrowd, 1 thread", theirs);
    judge(
        "faster than it, 1 thread each",
        theirs.div_duration_f64(ours_alone),
        "times",
        Goal::AtLeast(14.0),
    );
    show_time("Jamscope's shortest steering, 1 thread", shortest.time_in_ticks() / TICKS);
    show_figure(
        "faster than it",
        detour.time_in_ticks.div_duration_f64(shortest.time_in_ticks()),
        "times",
    );
    show_time(&format!("Jamscope, {} units", LARGE_DOOR.units), ours_large);
    judge("which costs", ours_large.div_duration_f64(ours), "times", Goal::AtMost(12.0));
    let positions = [pooled.advance(0)?, detour_positions];
    let [left, theirs] = positions.each_ref().map(|positions| DOOR.units - positions.len());
    show("units through the door", format_args!("{left}, and {theirs} of Detour's"));
    show_time("time for each of ours, 1 thread", alone.time_in_ticks() / left as u32);
    show_time("for each of Detour's", detour.time_in_ticks / theirs as u32);
    let [ours, theirs] = positions.each_ref().map(|positions| spacing(positions, pooled.maze()));
    show(
        "spacing in diameters, 5th percentile",
        format_args!("{ours:.2}, and Detour's {theirs:.2}"),
    );
    show("last hash", pooled.hash());
    Ok(())
}

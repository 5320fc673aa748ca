//! 10,000 horde units at a four-cell door with the default settings, on all threads and on one.
//!
//! `cargo bench -p jamscope-engine --bench horde`

use std::{error::Error, time::Duration};

use jamscope_engine::{formats::Format, maze::Model, run::Run, sim::Simulation};

const SIDE: usize = 100;
const DOOR: std::ops::Range<usize> = 48..52;
const TICKS: u32 = 3000;
const STRETCH: u32 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let row =
        |y| format!("{}....{}....E\n", "b".repeat(SIDE), if DOOR.contains(&y) { '.' } else { '#' });
    let mut maze = Format::Text.parse(&(0..SIDE).map(row).collect::<String>())?;
    maze.settings_mut().model = Model::Horde;

    let (pooled, alone) = (Run::new(maze.clone())?, Run::new(maze)?);
    measure(&format!("{} threads", rayon::current_num_threads()), pooled);
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| measure("1 thread", alone));
    Ok(())
}

fn measure(name: &str, mut run: Run) {
    let mut slowest = Duration::ZERO;
    for _ in 0..TICKS / STRETCH {
        let before = run.time_in_ticks();
        (0..STRETCH).for_each(|_| run.step());
        slowest = slowest.max((run.time_in_ticks() - before) / STRETCH);
    }
    let (mean, left, hash) = (run.time_in_ticks() / TICKS, run.frame().tally.exited, run.hash());
    println!("{name}: mean {mean:.2?} a tick, slowest 100 {slowest:.2?}; {left} left; hash {hash}");
}

//! 100,000 grid agents on `Paris_0_1024.map`, beside one plain array BFS over the same map.
//!
//! `cargo bench -p jamscope-engine --bench grid [-- FOLDER]`, where the folder holds the map.

#[path = "support/memory.rs"]
mod memory;

use std::{
    error::Error,
    hint::black_box,
    path::PathBuf,
    time::{Duration, Instant},
};

use jamscope_engine::{
    formats,
    generate::scatter,
    grid::Cell,
    maze::{GroupId, Tile},
    run::{Run, Survey},
    timeline::Timeline,
};

const AGENTS: usize = 100_000;
/// Long enough for the whole crowd to cross the city and stand in one jam.
const TICKS: u32 = 2000;
const STRETCH: u32 = 100;
const EXIT: Cell = Cell::new(512, 512);
const TIMELINE_BUDGET: usize = 256 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let default = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/movingai");
    let mut maze = formats::load(
        &PathBuf::from(folder.as_deref().unwrap_or(default)).join("Paris_0_1024.map"),
    )?;
    maze.add_exit(GroupId::FIRST, EXIT)?;
    scatter(&mut maze, GroupId::FIRST, AGENTS)?;

    let open: Vec<bool> = maze.tiles().rows().flatten().map(|&tile| tile == Tile::Floor).collect();
    let width = maze.size().width() as usize;
    let timeline = Timeline::new(TIMELINE_BUDGET);
    let mut survey = Survey::new(Run::new(maze)?);
    timeline.record(survey.run());
    let (mut in_steps, mut in_keyframes) = (Duration::ZERO, Duration::ZERO);

    // The searches alternate with the ticks, so that a machine whose speed drifts is fair to both.
    let (mut bfs, mut slowest) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..TICKS / STRETCH {
        bfs += median_bfs_time(&open, width) / (TICKS / STRETCH);
        let before = survey.run().time_in_ticks();
        for _ in 0..STRETCH {
            let start = Instant::now();
            survey.advance();
            let stepped = start.elapsed();
            timeline.record(survey.run());
            (in_steps, in_keyframes) =
                (in_steps + stepped, in_keyframes + start.elapsed() - stepped);
        }
        slowest = slowest.max((survey.run().time_in_ticks() - before) / STRETCH);
    }
    let (mean, in_frames) =
        (survey.run().time_in_ticks() / TICKS, survey.run().time_in_frames() / TICKS);
    let diagnosis = in_steps / TICKS - mean - in_frames;

    let mut playhead = survey.run().clone();
    let start = Instant::now();
    (1..=20).for_each(|seek| timeline.seek(&mut playhead, seek * 1237 % TICKS));
    let seek = start.elapsed() / 20;

    let report = |name: &str, time: Duration| {
        println!(
            "{name:34}{:8.2} ms{:8.2} x BFS",
            time.as_secs_f64() * 1e3,
            time.div_duration_f64(bfs)
        );
    };
    report("plain array BFS", bfs);
    report("tick, mean", mean);
    report("tick, slowest 100", slowest);
    report("its frame", in_frames);
    report("its diagnosis", diagnosis);
    report("its share of the keyframes", in_keyframes / TICKS);
    println!("diagnosis adds {:.0}% to the tick alone", diagnosis.div_duration_f64(mean) * 100.0);
    println!("{} jams; the worst: {:?}", survey.jams().len(), survey.jams().first());
    report("seek, mean of 20", seek);
    println!("keyframes: {} MB, every {} ticks", timeline.bytes() / 1_000_000, timeline.spacing());
    println!("peak resident memory: {} MB", memory::peak_megabytes());
    Ok(())
}

fn median_bfs_time(open: &[bool], width: usize) -> Duration {
    let time_once = |_| {
        let start = Instant::now();
        black_box(array_bfs(black_box(open), width, EXIT.y as usize * width + EXIT.x as usize));
        start.elapsed()
    };
    let mut times: [Duration; 11] = std::array::from_fn(time_once);
    times.sort();
    times[times.len() / 2]
}

fn array_bfs(open: &[bool], width: usize, source: usize) -> Vec<u32> {
    let mut steps = vec![u32::MAX; open.len()];
    let mut queue = Vec::with_capacity(open.len());
    queue.push(source as u32);
    steps[source] = 0;
    let mut head = 0;
    while let Some(&index) = queue.get(head) {
        head += 1;
        let (x, index) = ((index % width as u32) as usize, index as usize);
        let distance = steps[index] + 1;
        let mut visit = |inside: bool, next: usize| {
            if inside && open[next] && steps[next] == u32::MAX {
                steps[next] = distance;
                queue.push(next as u32);
            }
        };
        visit(x > 0, index.wrapping_sub(1));
        visit(x + 1 < width, index + 1);
        visit(index >= width, index.wrapping_sub(width));
        visit(index + width < open.len(), index + width);
    }
    steps
}

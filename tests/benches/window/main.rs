//! What a frame of a maze costs: beside egui's painter, while the workers are busy, and at the limits.
//!
//! `cargo bench -p jamscope-tests --bench window [-- ROW]`, where a row is `frame`, `busy`, `million`, `live`, `hour` or `storeys`.

mod busy;
mod frame;
mod live;
#[path = "../support/memory.rs"]
mod memory;
mod recording;
mod storeys;

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Maze};
use jamscope_formats as formats;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const VIEW: [f32; 2] = [1440.0, 860.0];

fn main() -> Outcome {
    match std::env::args().skip(1).find(|argument| !argument.starts_with("--")).as_deref() {
        Some("frame") => frame::measure(),
        Some("busy") => busy::measure_city(),
        Some("million") => busy::measure_million(),
        Some("live") => live::measure(),
        Some("hour") => recording::measure(),
        Some("storeys") => storeys::measure(),
        Some(other) => Err(format!("there is no row `{other}`").into()),
        // A process for each, so that its peak memory is its own.
        None => ["frame", "busy", "million", "live", "storeys"].into_iter().try_for_each(|row| {
            let is_done = Command::new(std::env::current_exe()?).arg(row).status()?.success();
            if is_done { Ok(()) } else { Err(format!("the row `{row}` failed").into()) }
        }),
    }
}

/// 100,000 agents on `Paris_0_1024.map`.
fn city() -> Outcome<Maze> {
    let default = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data");
    let data = PathBuf::from(std::env::var_os("JAMSCOPE_DATA").unwrap_or(default.into()));
    let mut maze = formats::load(&data.join("movingai/Paris_0_1024.map"))?;
    maze.add_exit(GroupId::FIRST, Cell::new(512, 512))?;
    scatter(&mut maze, GroupId::FIRST, 100_000)?;
    Ok(maze)
}

/// The time, in milliseconds, that a share of some are within.
fn quantile(times: &[Duration], share: f64) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1e3
}

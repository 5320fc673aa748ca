use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use glam::Vec2;
use jamscope_engine::run::{Run, Survey};

use crate::Fallible;
use crate::measure::{Goal, judge, peak_megabytes, show, show_time, timed};

const AGENTS: u32 = 200;
const TICKS_A_SECOND: u32 = 60;
const FIELD: f32 = 90.0;

/// `JAMSCOPE_MINUTES` sets the recording's length, which is an hour without it.
pub fn run(_: &Path) -> Fallible {
    let minutes = std::env::var("JAMSCOPE_MINUTES").map_or(Ok(60), |minutes| minutes.parse())?;
    println!(
        "A recording of {minutes} minutes, with {AGENTS} agents at {TICKS_A_SECOND} ticks a second"
    );
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("target/{minutes}-minutes.csv"));
    if !path.exists() {
        let partial = path.with_extension("partial");
        std::fs::create_dir_all(path.with_file_name(""))?;
        write(&partial, minutes * 60 * TICKS_A_SECOND)?;
        std::fs::rename(partial, &path)?;
    }
    let (sum, bare) = timed(|| sum_of_numbers(&path));
    sum?;
    let (maze, reading) = timed(|| jamscope_formats::load(&path));
    let (run, analysing) = timed(|| Fallible::Ok(Run::new(maze?)?));
    let mut survey = Survey::new(run?);
    let ((), playing) = timed(|| {
        while !survey.is_over() {
            survey.advance();
        }
    });
    let (findings, judging) = timed(|| survey.findings());
    show_time("one bare pass that parses every number", bare);
    show_time("reading", reading);
    show_time("measuring the tracks", analysing);
    show_time("finding jams, tick by tick", playing);
    show_time("judging the trips", judging);
    show("findings", findings.jams.len());
    let whole = reading + analysing + playing + judging;
    judge("against the bare pass", whole.div_duration_f64(bare), "times", Goal::AtMost(4.0));
    judge("peak memory", peak_megabytes().unwrap_or(f64::NAN), "MB", Goal::AtMost(500.0));
    Ok(())
}

fn sum_of_numbers(path: &Path) -> Fallible<f64> {
    let (mut file, mut line, mut sum) = (BufReader::new(File::open(path)?), String::new(), 0.0);
    while file.read_line(&mut line)? > 0 {
        sum +=
            line.trim_end().split(',').filter_map(|field| field.parse::<f64>().ok()).sum::<f64>();
        line.clear();
    }
    Ok(sum)
}

/// Each agent walks to one random point after another, and rests for up to four seconds at each.
fn write(path: &Path, ticks: u32) -> Fallible {
    let mut seed = 1u64;
    let mut random = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 40) as f32 / (1 << 24) as f32
    };
    let mut point = || Vec2::new(random(), random()) * FIELD;
    let mut agents = Vec::from_iter((0..AGENTS).map(|_| (point(), point(), 0)));
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "# fps: {TICKS_A_SECOND}\ntick,id,x,y")?;
    for tick in 0..ticks {
        for (id, (at, goal, rests_until)) in agents.iter_mut().enumerate() {
            if *at == *goal {
                *rests_until = tick + (point().x / FIELD * 4.0 * TICKS_A_SECOND as f32) as u32;
                *goal = point();
            } else if tick >= *rests_until {
                *at = at.move_towards(*goal, 3.0 / TICKS_A_SECOND as f32);
            }
            let [x, y] = at.to_array().map(|value| (value * 100.0).round() as u32);
            writeln!(file, "{tick},{id},{}.{:02},{}.{:02}", x / 100, x % 100, y / 100, y % 100)?;
        }
    }
    Ok(file.flush()?)
}

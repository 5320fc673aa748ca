//! Scores the diagnosis on mazes with a planted fault, in each model and on DetourCrowd's recordings.

#[path = "../../tests/engine/planted/mazes.rs"]
mod planted;

use std::fmt::Write;
use std::ops::Range;
use std::path::PathBuf;

use glam::Vec2;
use jamscope_engine::diagnosis::Jam;
use jamscope_engine::geometry::{Cell, Rect};
use jamscope_engine::maze::{Maze, Model};
use jamscope_engine::recording::Columns;
use jamscope_engine::run::{Run, Survey};
use jamscope_engine::sim::Simulation;
use jamscope_formats as formats;
use planted::{Fault, Planted};
use rayon::prelude::*;

use crate::Fallible;
use crate::peer::{Detour, Peer};
use crate::table::{heading, row};

/// The tests and all tuning use seeds below these.
pub const SEEDS: Range<u64> = 7000..7040;
const LONGEST_MS: u32 = 45_000;
/// A fault has bitten if the average agent waited this long, in the maze or to get into it.
const BITE_MS: u64 = 500;

#[derive(Clone, Copy)]
enum Source {
    Model(Model),
    Detour,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Right,
    /// The first jam is in the right place, and names another cause.
    Misnamed,
    Wrong,
    /// The crowd hardly waited, or waits two thirds as long with the narrow door widened.
    Harmless,
}

pub fn run(seeds: Range<u64>) -> Fallible {
    let models = Model::ALL.iter().map(|&model| (model.name(), Source::Model(model)));
    let sources: Vec<_> = models.chain([("DetourCrowd", Source::Detour)]).collect();
    heading("planted", ["Fault"].into_iter().chain(sources.iter().map(|source| source.0)));
    let mut totals = vec![[0; 3]; sources.len()];
    for fault in Fault::ALL {
        let mut cells = Vec::new();
        for (&(name, source), total) in sources.iter().zip(&mut totals) {
            let judged =
                |seed| judge(fault, seed, (name, source)).map_err(|error| error.to_string());
            let verdicts: Vec<_> =
                seeds.clone().into_par_iter().map(judged).collect::<Result<_, _>>()?;
            let [right, misnamed, wrong] = [Verdict::Right, Verdict::Misnamed, Verdict::Wrong]
                .map(|wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count());
            cells.push(format!("{right} of {}", right + misnamed + wrong));
            if fault != Fault::None {
                *total = [total[0] + right, total[1] + misnamed, total[2] + wrong];
            }
        }

        if fault == Fault::None {
            let share = |count: usize, total: &[usize; 3]| {
                format!("**{:.1}%**", 100.0 * count as f64 / total.iter().sum::<usize>() as f64)
            };
            row("**All faults**", totals.iter().map(|total| share(total[0], total)));
            row("**By place alone**", totals.iter().map(|total| share(total[0] + total[1], total)));
        }
        row(title(fault), cells);
    }
    Ok(())
}

fn title(fault: Fault) -> &'static str {
    match fault {
        Fault::NarrowDoor => "Narrow door",
        Fault::Corner => "Corner",
        Fault::FrozenBlocker => "Frozen blocker",
        Fault::Counterflow => "Counterflow",
        Fault::CrossingStreams => "Crossing streams",
        Fault::Merge => "Merge",
        Fault::FastSpawner => "Spawner that outruns its lane",
        Fault::None => "Free flow: nothing listed",
    }
}

/// A run's jams, and the milliseconds that its agents waited in the maze or to get into it.
fn survey(maze: &Maze, source: Source, name: &str) -> Fallible<(Vec<Jam>, u64)> {
    let mut maze = maze.clone();
    maze.settings_mut().model =
        if let Source::Model(model) = source { model } else { Model::Horde };
    if let Source::Detour = source {
        let file = std::env::temp_dir().join(format!("jamscope-{name}.csv"));
        maze.set_recording(Some(record(&maze, file)?))?;
    }
    let tick_ms = maze.settings().tick_ms();
    let (mut survey, mut waited_ms) = (Survey::new(Run::new(maze)?), 0);
    while survey.outcome().is_none() && survey.tick() < LONGEST_MS / tick_ms {
        survey.advance();
        waited_ms += u64::from((survey.counts().waiting + survey.counts().queued) * tick_ms);
    }
    Ok((survey.jams(), waited_ms))
}

fn judge(fault: Fault, seed: u64, (name, source): (&str, Source)) -> Fallible<Verdict> {
    let (planted, label) = (Planted::new(fault, seed), format!("{fault:?}-{seed}"));
    let (jams, waited_ms) = survey(&planted.maze, source, &label)?;
    let is_harmless = match fault {
        Fault::None => false,
        _ if waited_ms < BITE_MS * planted.maze.total_agents() as u64 => true,
        Fault::NarrowDoor => {
            3 * survey(&planted.widened(), source, &format!("{label}-wide"))?.1 > 2 * waited_ms
        }
        _ => false,
    };
    if is_harmless {
        return Ok(Verdict::Harmless);
    }
    let is_placed = planted.is_answered_by(&jams);
    if is_placed && jams.first().is_none_or(|jam| fault.is_named_by(jam)) {
        return Ok(Verdict::Right);
    }
    let found = jams.iter().take(3).map(|jam| {
        (
            jam.kind,
            jam.cause,
            jam.cell.to_string(),
            jam.ticks_lost,
            jam.flow.map(|f| f.passing_per_minute),
        )
    });
    let cause =
        planted.cause.map(|cause| format!("{} {}x{}", cause.min, cause.width(), cause.height()));
    eprintln!("missed: {fault:?} {seed} {name}, at {cause:?}: {:?}", Vec::from_iter(found));
    Ok(if is_placed { Verdict::Misnamed } else { Verdict::Wrong })
}

/// Only positions are written, as a game would. A spawner sends its agents whether or not they fit.
fn record(maze: &Maze, file: PathBuf) -> Fallible<jamscope_engine::recording::Recorded> {
    let (mut peer, tick_ms) = (Peer::detour(maze, Detour::Everything)?, maze.settings().tick_ms());
    let mut due = maze
        .spawners()
        .flat_map(|spawner| {
            let area =
                Rect::new(spawner.at, spawner.size.width() as i32, spawner.size.height() as i32);
            let (cells, wave) = (Vec::<Cell>::from_iter(area.cells()), spawner.waves[0]);
            (0..wave.count).map(move |number| {
                (number * wave.interval_ms, cells[number as usize * 7 % cells.len()])
            })
        })
        .peekable();
    let mut text = String::from("tick,id,x,y\n");
    for tick in 0..LONGEST_MS / tick_ms {
        let spawned = std::iter::from_fn(|| due.next_if(|(ms, _)| *ms <= tick * tick_ms));
        let spawned: Vec<_> =
            spawned.map(|(_, cell)| Vec2::from(cell.centre().to_array())).collect();
        let agents = peer.step(&spawned, tick.min(1))?;
        agents
            .iter()
            .try_for_each(|(id, at)| writeln!(text, "{tick},{id},{:.3},{:.3}", at.x, at.y))?;
        if agents.is_empty() && due.peek().is_none() {
            break;
        }
    }
    std::fs::write(&file, text)?;
    let (recorded, _) = formats::load_recording(&file, &Columns::default())?;
    std::fs::remove_file(file)?;
    Ok(recorded)
}

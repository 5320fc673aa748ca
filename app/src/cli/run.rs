use std::{convert::Infallible, path::PathBuf};

use jamscope_engine::{
    diagnosis::Jam,
    formats::{AtomicFile, TraceWriter},
    maze::Tick,
    run::Survey,
    sim::{Frame, Simulation},
};
use serde_json::{Value, json};

use super::{
    Failure,
    maze_args::{MazeArgs, protect},
    report::{Report, columns, milliseconds},
};
use crate::describe;

const JAMS_IN_TABLE: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Stop at this tick if the maze has not cleared
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    ticks: Tick,
    /// Write every agent's position at every tick
    #[arg(long, value_name = "OUT.csv")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn execute(args: &Args) -> Result<Report, Failure> {
    let mut survey = Survey::new(args.maze.start()?);
    if let Some(path) = &args.trace {
        protect(&args.maze.file, path)?;
        AtomicFile::write(path, |file| {
            let mut trace = TraceWriter::new(file)?;
            run_out(&mut survey, args.ticks, |frame| trace.add(frame))
        })?;
    } else {
        let Ok(()) = run_out(&mut survey, args.ticks, |_| Ok::<_, Infallible>(()));
    }

    let (run, jams) = (survey.run(), survey.jams());
    let tally = run.frame().tally;
    Ok(Report::default()
        .fact("ticks", run.tick())
        .fact("spawned", tally.spawned)
        .fact("exited", tally.exited)
        .fact("remaining", tally.remaining())
        .fact("queued", tally.queued)
        .fact("cleared_at", tally.is_cleared().then_some(run.tick()))
        .fact("hash", run.hash().to_string())
        .fact("sim_ms", milliseconds(run.time_in_ticks()))
        .row("jams", jams.len())
        .field("jams", jams.iter().map(jam_json).collect::<Value>())
        .paragraph(jam_table(&jams)))
}

fn run_out<E>(
    survey: &mut Survey,
    last_tick: Tick,
    mut see: impl FnMut(&Frame) -> Result<(), E>,
) -> Result<(), E> {
    loop {
        let frame = survey.run().frame();
        see(frame)?;
        if frame.tally.is_cleared() || frame.tick >= last_tick {
            return Ok(());
        }
        survey.advance();
    }
}

fn jam_json(jam: &Jam) -> Value {
    json!({
        "kind": jam.kind.name(),
        "x": jam.cell.x,
        "y": jam.cell.y,
        "start_tick": jam.start_tick,
        "end_tick": jam.end_tick,
        "agents": jam.agents,
        "ticks_lost": jam.ticks_lost,
    })
}

fn jam_table(jams: &[Jam]) -> String {
    let worst = jams.iter().take(JAMS_IN_TABLE);
    let row = |jam| [describe::jam_title(jam), describe::jam_time(jam), describe::jam_cost(jam)];
    let rows: Vec<_> = worst.map(row).collect();
    match jams.len() - rows.len() {
        0 => columns(&rows),
        more => format!("{}\nand {more} smaller; --json lists all", columns(&rows)),
    }
}

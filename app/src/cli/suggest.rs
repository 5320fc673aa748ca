use jamscope_engine::{
    maze::Tick,
    run::{Fix, Limits, suggest},
};
use serde_json::{Value, json};

use super::{
    Failure,
    maze_args::MazeArgs,
    progress_bar::ProgressBar,
    report::{Report, columns},
};
use crate::describe;

#[derive(clap::Args)]
pub struct Args {
    /// The most edits in one fix
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=8))]
    max_edits: u8,
    /// Run each maze for at most this many ticks
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    ticks: Tick,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn execute(args: &Args) -> Result<Report, Failure> {
    let (run, progress, mut limits) =
        (args.maze.start()?, ProgressBar::new("trials"), Limits::default());
    if run.maze().recording().is_some() {
        return Err(Failure::NeedsSimulation("suggest"));
    }
    (limits.edits, limits.ticks) = (args.max_edits.into(), args.ticks);
    let found = suggest(run.maze(), limits, |done, known| {
        progress.show(done.into(), known.into());
        true
    })?;
    let found = found.expect("nothing cancels the search");

    let flags = |fix: &Fix| {
        fix.edits.iter().map(|edit| format!("--edit {edit}")).collect::<Vec<_>>().join(" ")
    };
    let rows = found.fixes.iter().map(|fix| {
        [
            fix.cleared_at.to_string(),
            fix.ticks_saved.to_string(),
            fix.ticks_lost.to_string(),
            flags(fix),
        ]
    });
    let header = ["clears at", "ticks saved", "ticks lost", "edits"].map(String::from);
    let table = columns(&[header].into_iter().chain(rows).collect::<Vec<_>>());
    Ok(Report::default()
        .fact("cleared_at", found.cleared_at)
        .fact("ticks_lost", found.ticks_lost)
        .fact("tried", found.tried)
        .field("fixes", found.fixes.iter().map(object).collect::<Value>())
        .paragraph(if found.fixes.is_empty() { describe::no_fix(&found) } else { table }))
}

fn object(fix: &Fix) -> Value {
    let edits: Vec<_> = fix.edits.iter().map(ToString::to_string).collect();
    json!({"edits": edits, "cleared_at": fix.cleared_at, "ticks_saved": fix.ticks_saved, "ticks_lost": fix.ticks_lost})
}

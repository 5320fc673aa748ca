use jamscope_engine::maze::Tick;
use jamscope_engine::run::Survey;
use serde_json::{Map, Value};

use super::Failure;
use super::maze_args::MazeArgs;
use super::progress_bar::ProgressBar;
use super::report::{Report, columns};
use super::run::{summary, with_travel};
use crate::sweep::{Figures, MEASURES, Sweep, Trial, Varied};
use crate::{describe, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// A setting, by its name for --set, and the values to try (repeatable)
    #[arg(long, value_name = "NAME=A,B,…")]
    vary: Vec<Varied>,
    /// Run each combination with this many seeds, from the maze's own upwards
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// Stop each run at this tick if it has not cleared
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    ticks: Tick,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn execute(args: &Args) -> Result<Report, Failure> {
    let sweep = Sweep { varied: args.vary.clone(), seeds: args.seeds, ticks: args.ticks };
    let (base, options) = (args.maze.load_unchanged()?, &args.maze.options);
    let first = args.maze.start_on(options.change(base.clone(), &args.maze.file)?)?;
    if first.maze().recording().is_some() {
        return Err(Failure::NeedsSimulation("sweep"));
    }
    let (trials, progress) = (sweep.trials(first.maze())?, ProgressBar::new("runs"));
    if args.seeds > 1 && !options.scatters() && !describe::depends_on_seed(first.maze()) {
        terminal::warn(format_args!(
            "{} Add --agents N to vary its crowd.",
            describe::SAME_FOR_EVERY_SEED
        ));
    }
    drop(first);

    let start = |trial: &Trial| {
        let maze = options.change_for(trial, base.clone(), &args.maze.file)?;
        Ok::<_, Failure>(jamscope_engine::run::Run::new(maze)?)
    };
    let read = |survey: &Survey| (Figures::of(survey), with_travel(summary(survey), survey));
    let go_on = |done: u32| {
        progress.show(done.into(), trials.len() as u64);
        true
    };
    let runs = sweep.run(&trials, start, read, go_on)?.expect("nothing cancels the sweep");

    let figures: Vec<_> = runs.iter().map(|run| run.0).collect();
    let row = |(trial, same): (&[Trial], &[Figures])| {
        let [clear, leaks, wait] = MEASURES.map(|measure| describe::spread(measure, same));
        [trial[0].label(), clear, leaks, wait]
    };
    let [clear, leaks, wait] = MEASURES.map(|measure| measure.0.to_lowercase());
    let rows = trials.chunks(args.seeds as usize).zip(figures.chunks(args.seeds as usize)).map(row);
    let table =
        columns(&Vec::from_iter([[String::new(), clear, leaks, wait]].into_iter().chain(rows)));
    let object = |(trial, (figures, report)): (&Trial, (Figures, Report))| {
        let settings = trial.settings.iter().map(|(name, value)| (name.clone(), typed(value)));
        report.field("settings", Map::from_iter(settings)).field("seed", figures.seed).into_value()
    };
    Ok(Report::default()
        .row("runs", trials.len())
        .field("runs", trials.iter().zip(runs).map(object).collect::<Value>())
        .paragraph(table))
}

/// A number or a switch as such, and anything else as text.
fn typed(value: &str) -> Value {
    value
        .parse()
        .ok()
        .filter(|typed: &Value| typed.is_number() || typed.is_boolean())
        .unwrap_or(value.into())
}

use std::path::PathBuf;
use std::sync::Arc;

use jamscope_engine::maze::Tick;
use jamscope_engine::run::Survey;
use jamscope_formats::FileKind;
use serde_json::{Map, Value};

use super::Failure;
use super::maze_args::MazeArgs;
use super::progress_bar::ProgressBar;
use super::report::CommandReport;
use super::run::{summary, with_travel};
use crate::export::html::{self, PageOptions};
use crate::outputs::OutputGuard;
use crate::sweep::{Figures, Sweep, Trial, Varied};
use crate::tasks::Progress;
use crate::theme::Theme;
use crate::workbench::display_name;
use crate::{describe, terminal};

#[derive(clap::Args)]
pub struct SweepArgs {
    /// A setting, by its name for --set, and the values to try: 2,4,6, a range 2..6, or one with a step, 2..6:0.5 (repeatable)
    #[arg(long, value_name = "NAME=VALUES")]
    vary: Vec<Varied>,
    /// Run each combination with this many seeds, from the maze's own upwards
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// Stop each run at this tick if it has not cleared [default: 10000, or the maze's run length]
    #[arg(long, value_name = "N")]
    ticks: Option<Tick>,
    /// Write a web page of the sweep, and of the maze as it is
    #[arg(long, value_name = "OUT.html")]
    html: Option<PathBuf>,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn execute(args: &SweepArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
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
    let unvaried = Arc::clone(first.maze());
    drop(first);
    guard.keep_inputs(args.maze.files());
    args.html.iter().try_for_each(|path| guard.claim(path, FileKind::Page))?;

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

    let figures: Vec<_> = runs.iter().map(|run| run.0.clone()).collect();
    let tables = describe::sweep_tables(&trials, &figures, args.seeds as usize);
    if let Some(path) = &args.html {
        let page = PageOptions {
            title: display_name(unvaried.name(), &args.maze.file),
            note: String::new(),
            theme: Theme::default(),
            progress: &Progress::default(),
        };
        let ticks = args.ticks.unwrap_or(unvaried.tick_limit());
        html::save(&html::run(unvaried, ticks, &tables, &page)?, path)?;
    }
    let object = |(trial, (figures, report)): (&Trial, (Figures, CommandReport))| {
        let settings = trial.settings.iter().map(|(name, value)| (name.clone(), typed(value)));
        report.field("settings", Map::from_iter(settings)).field("seed", figures.seed).into_value()
    };
    Ok(CommandReport::default()
        .row("runs", trials.len())
        .field("runs", trials.iter().zip(runs).map(object).collect::<Value>())
        .tables(&tables))
}

/// A number or a switch as such, and anything else as text.
fn typed(value: &str) -> Value {
    value
        .parse()
        .ok()
        .filter(|typed: &Value| typed.is_number() || typed.is_boolean())
        .unwrap_or(value.into())
}

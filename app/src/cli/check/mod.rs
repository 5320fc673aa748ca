//! `check`: a verdict on each maze, for a level pipeline.

mod baseline;
mod evidence;
mod fault;
mod junit;
mod levels;

use std::{
    collections::BTreeSet,
    io::Write,
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering},
};

use jamscope_engine::{formats::AtomicFile, maze::Tick, run::Assessment};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{
    Failure,
    failure::despite_closed_pipe,
    maze_args::MazeOptions,
    progress_bar::ProgressBar,
    report::{Report, columns},
    run::jam_json,
};
use crate::{
    describe,
    outputs::{OutputGuard, OutputKind},
    terminal,
};
use baseline::Baseline;
use fault::{Budget, Fault};
use levels::Level;

const JAMS_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Mazes, worlds, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Each maze must clear within this many ticks
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    ticks: Tick,
    #[command(flatten)]
    budget: Budget,
    /// Fail a maze that has got worse than it is in this file
    #[arg(long, value_name = "IN.json")]
    baseline: Option<PathBuf>,
    /// How much worse than its baseline a figure may be
    #[arg(long, value_name = "PERCENT", default_value_t = 0, requires = "baseline")]
    tolerance: u32,
    /// Write these results as a baseline
    #[arg(long, value_name = "OUT.json")]
    save_baseline: Option<PathBuf>,
    /// Write the verdicts as JUnit XML
    #[arg(long, value_name = "OUT.xml")]
    junit: Option<PathBuf>,
    /// Write a picture of each failure's worst jam, which is a bug report, into this folder
    #[arg(long, value_name = "FOLDER")]
    reports: Option<PathBuf>,
    #[command(flatten)]
    options: MazeOptions,
}

/// A maze that was run.
struct Judged {
    assessment: Assessment,
    faults: Vec<Fault>,
    report: Option<PathBuf>,
}

type Finding = (Level, Result<Judged, String>);

pub fn execute(args: &Args, guard: &mut OutputGuard) -> Result<Report, Failure> {
    args.options.cap_threads()?;
    let baseline = args.baseline.as_deref().map(Baseline::load).transpose()?;
    let levels = levels::gather(&args.files, &args.options)?;
    guard.keep_inputs(levels.iter().map(|level| &level.file).collect::<BTreeSet<_>>());
    guard.keep_inputs(args.baseline.iter().chain(&args.options.recording.recording));
    args.save_baseline
        .iter()
        .chain(&args.junit)
        .try_for_each(|path| guard.claim(path, OutputKind::Data))?;
    let (progress, done, total) =
        (ProgressBar::new("mazes"), AtomicU64::new(0), levels.len() as u64);
    let judge = |level: Level| {
        let run = |maze| {
            let (mut faults, judges_crowd) =
                (args.budget.mesh_faults(&maze), args.budget.judges_crowd_of(&maze));
            let assessment = Assessment::until_standstill(maze, args.ticks)
                .map_err(|error| error.to_string())?;
            if judges_crowd {
                faults.extend(args.budget.faults(&assessment));
            }
            Ok((assessment, faults))
        };
        let judged = level.maze(&args.options).and_then(run).map(|(assessment, mut faults)| {
            faults.extend(baseline.iter().flat_map(|baseline| {
                baseline.regressions(&level.name, &assessment, args.tolerance)
            }));
            Judged { assessment, faults, report: None }
        });
        progress.show(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        (level, judged)
    };
    let mut findings: Vec<Finding> = levels.into_par_iter().map(judge).collect();
    drop(progress);
    if let Some(folder) = &args.reports {
        evidence::write_reports(&mut findings, folder, &args.options, guard)?;
    }

    for (level, judged) in &findings {
        match judged {
            Err(cause) => terminal::say(format_args!("error: {cause}")),
            Ok(_) if baseline.as_ref().is_some_and(|baseline| !baseline.has(&level.name)) => {
                terminal::warn(format_args!("the baseline has no {}", level.name))
            }
            Ok(_) => {}
        }
    }
    if let Some(path) = &args.junit {
        despite_closed_pipe(AtomicFile::write(path, |file| junit::write(&findings, file)))?;
    }
    let report = report(&findings);
    match &args.save_baseline {
        // A maze that was left out of it would never be held to its figures again.
        Some(path) if findings.iter().any(|(_, judged)| judged.is_err()) => terminal::warn(
            format_args!("{} is not written, since not every maze could be run", path.display()),
        ),
        Some(path) => despite_closed_pipe(AtomicFile::write(path, |file| {
            file.write_all(Baseline::text(&findings).as_bytes())
        }))?,
        None => {}
    }
    Ok(report)
}

fn verdict(judged: &Result<Judged, String>) -> &'static str {
    judged.as_ref().map_or("error", |judged| if judged.faults.is_empty() { "pass" } else { "fail" })
}

fn report(findings: &[Finding]) -> Report {
    let count = |wanted| findings.iter().filter(|(_, judged)| verdict(judged) == wanted).count();
    let header = ["verdict", "maze", "clears at", "longest wait", "ticks lost"].map(String::from);
    let report = Report::default()
        .fact("passed", count("pass"))
        .fact("failed", count("fail"))
        .fact("errors", count("error"))
        .field("mazes", findings.iter().map(object).collect::<Value>())
        .paragraph(columns(
            &[header].into_iter().chain(findings.iter().map(row)).collect::<Vec<_>>(),
        ))
        .failing_if(count("fail") > 0)
        .bad_input_if(count("error") > 0);
    findings.iter().filter_map(reasons).fold(report, Report::paragraph)
}

fn row((level, judged): &Finding) -> [String; 5] {
    let run = judged.as_ref().ok().map(|judged| &judged.assessment);
    [
        verdict(judged).into(),
        level.name.clone(),
        describe::or_dash(run.and_then(|run| run.cleared_at)),
        describe::or_dash(run.map(|run| run.longest_wait)),
        describe::or_dash(run.map(Assessment::ticks_lost)),
    ]
}

/// Why a maze fails, a line for each fault and each of its worst jams.
fn explanation(Judged { assessment, faults, report }: &Judged) -> Vec<String> {
    let jams = fault::culprits(assessment).into_iter().take(JAMS_SHOWN).map(describe::jam_sentence);
    let picture = report.iter().map(|path| format!("See {}", path.display()));
    faults.iter().map(describe::sentence).chain(jams).chain(picture).collect()
}

fn reasons((level, judged): &Finding) -> Option<String> {
    let judged = judged.as_ref().ok().filter(|judged| !judged.faults.is_empty())?;
    Some(format!("{}:\n  {}", level.name, explanation(judged).join("\n  ")))
}

fn object((level, judged): &Finding) -> Value {
    let Judged { assessment, faults, report } = match judged {
        Ok(judged) => judged,
        Err(cause) => return json!({"maze": level.name, "verdict": "error", "error": cause}),
    };
    json!({
        "maze": level.name,
        "verdict": verdict(judged),
        "faults": faults.iter().map(|fault| json!({"kind": fault.kind(), "message": fault.to_string()})).collect::<Value>(),
        "ticks": assessment.ticks,
        "cleared_at": assessment.cleared_at,
        "remaining": assessment.remaining,
        "killed": assessment.killed,
        "leaked": assessment.leaked,
        "longest_wait": assessment.longest_wait,
        "ticks_lost": assessment.ticks_lost(),
        "jams": assessment.jams.iter().map(jam_json).collect::<Value>(),
        "report": report.as_ref().map(|path| path.to_string_lossy()),
    })
}

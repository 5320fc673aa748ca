//! `check`: a verdict on each maze, for a level pipeline.

mod baseline;
mod evidence;
mod junit;
mod levels;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use baseline::Baseline;
use jamscope_engine::maze::Tick;
use jamscope_engine::run::Assessment;
use jamscope_formats::{AtomicFile, FileKind};
use levels::LevelToCheck;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::Failure;
use super::failure::despite_closed_pipe;
use super::maze_args::MazeOptions;
use super::progress_bar::ProgressBar;
use super::report::{CommandReport, columns};
use super::run::jam_json;
use crate::outputs::OutputGuard;
use crate::verdict::{Budget, Judged, culprits, verdict};
use crate::{describe, terminal};

const JAMS_SHOWN: usize = 3;

/// The mazes to judge, and what they are held to.
#[derive(clap::Args)]
pub struct Judging {
    /// Mazes, worlds, recordings, or folders of them
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Each maze must clear within this many ticks [default: 10000; a recording is played to its end]
    #[arg(long, value_name = "N")]
    pub ticks: Option<Tick>,
    #[command(flatten)]
    budget: Budget,
    /// Fail a maze that has got worse than it is in this file
    #[arg(long, value_name = "IN.json")]
    baseline: Option<PathBuf>,
    /// How much worse than its baseline a figure may be
    #[arg(long, value_name = "PERCENT", default_value_t = 0, requires = "baseline")]
    tolerance: u32,
    #[command(flatten)]
    pub options: MazeOptions,
}

#[derive(clap::Args)]
pub struct CheckArgs {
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
    judging: Judging,
}

pub type CheckedLevel = (LevelToCheck, Result<Judged, String>);

impl Judging {
    /// Finds the mazes, and keeps all that is read safe from the outputs.
    pub fn levels(&self, guard: &mut OutputGuard) -> Result<Vec<LevelToCheck>, Failure> {
        self.options.cap_threads()?;
        let levels = levels::gather(&self.files, &self.options)?;
        let meshes = levels.iter().filter(|level| level.has_mesh()).count();
        let readable = levels.iter().filter(|level| level.is_readable()).count();
        self.budget.misfit(readable, meshes).map(Failure::IdleFlag).map_or(Ok(()), Err)?;
        guard.keep_inputs(levels.iter().map(|level| &level.file).collect::<BTreeSet<_>>());
        guard.keep_inputs(self.baseline.iter().chain(&self.options.recording.recording));
        Ok(levels)
    }

    /// Runs them, and says at once which of them cannot be judged.
    pub fn judge(&self, levels: Vec<LevelToCheck>) -> Result<Vec<CheckedLevel>, Failure> {
        let baseline = self.baseline.as_deref().map(Baseline::load).transpose()?;
        let (progress, done, total) =
            (ProgressBar::new("mazes"), AtomicU64::new(0), levels.len() as u64);
        let judge = |level: LevelToCheck| {
            let run = |maze| {
                Judged::of(maze, self.ticks, &self.budget).map_err(|error| error.to_string())
            };
            let mut judged = level.maze(&self.options).and_then(run);
            if let (Ok(judged), Some(baseline)) = (&mut judged, &baseline) {
                judged.faults.extend(baseline.regressions(
                    &level.name,
                    &judged.assessment,
                    self.tolerance,
                ));
            }
            progress.show(done.fetch_add(1, Ordering::Relaxed) + 1, total);
            (level, judged)
        };
        let findings: Vec<CheckedLevel> = levels.into_par_iter().map(judge).collect();
        drop(progress);
        for (level, judged) in &findings {
            match judged {
                Err(cause) => terminal::say(format_args!("error: {cause}")),
                Ok(_) if baseline.as_ref().is_some_and(|baseline| !baseline.has(&level.name)) => {
                    terminal::warn(format_args!("the baseline has no {}", level.name))
                }
                Ok(_) => {}
            }
        }
        Ok(findings)
    }
}

pub fn execute(args: &CheckArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
    let levels = args.judging.levels(guard)?;
    for (output, kind) in
        [(&args.save_baseline, FileKind::Baseline), (&args.junit, FileKind::JUnit)]
    {
        output.iter().try_for_each(|path| guard.claim(path, kind))?;
    }
    let mut findings = args.judging.judge(levels)?;
    if let Some(folder) = &args.reports {
        evidence::write_reports(&mut findings, folder, &args.judging.options, guard)?;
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

fn report(findings: &[CheckedLevel]) -> CommandReport {
    let count = |wanted| findings.iter().filter(|(_, judged)| verdict(judged) == wanted).count();
    let header = ["verdict", "maze", "clears at", "longest wait", "time lost"].map(String::from);
    let report = CommandReport::default()
        .fact("passed", count("pass"))
        .fact("failed", count("fail"))
        .fact("errors", count("error"))
        .field("mazes", findings.iter().map(object).collect::<Value>())
        .paragraph(columns(
            &[header].into_iter().chain(findings.iter().map(row)).collect::<Vec<_>>(),
        ))
        .failing_if(count("fail") > 0)
        .bad_input_if(count("error") > 0);
    findings.iter().filter_map(reasons).fold(report, CommandReport::paragraph)
}

fn row((level, judged): &CheckedLevel) -> [String; 5] {
    let time = |ticks: fn(&Assessment) -> Option<f64>| {
        let judged = judged.as_ref().ok();
        describe::or_dash(judged.and_then(|it| Some(it.terms.time(ticks(&it.assessment)?))))
    };
    [
        verdict(judged).into(),
        level.name.clone(),
        time(|run| run.cleared_at.map(f64::from)),
        time(|run| Some(run.longest_wait.into())),
        time(|run| Some(run.ticks_lost() as f64)),
    ]
}

/// Why a maze fails, a line for each fault and each of its worst jams.
fn explanation(Judged { assessment, faults, report, terms }: &Judged) -> Vec<String> {
    let jams = culprits(assessment)
        .into_iter()
        .take(JAMS_SHOWN)
        .map(|jam| describe::jam_sentence(jam, terms));
    let picture = report.iter().map(|path| format!("See {}", path.display()));
    faults.iter().map(describe::sentence).chain(jams).chain(picture).collect()
}

fn reasons((level, judged): &CheckedLevel) -> Option<String> {
    let judged = judged.as_ref().ok().filter(|judged| !judged.faults.is_empty())?;
    Some(format!("{}:\n  {}", level.name, explanation(judged).join("\n  ")))
}

fn object((level, judged): &CheckedLevel) -> Value {
    let Judged { assessment, faults, report, terms } = match judged {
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
        "jams": assessment.jams.iter().map(|jam| jam_json(jam, terms)).collect::<Value>(),
        "report": report.as_ref().map(|path| path.to_string_lossy()),
    })
}

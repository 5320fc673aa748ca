//! `overlay`: several takes of one level, laid together.

use std::path::PathBuf;
use std::sync::Arc;

use jamscope_engine::diagnosis::{Recurrence, Together};
use jamscope_engine::run::Survey;
use serde_json::{Value, json};

use super::failure::Failure;
use super::maze_args::{MazeArgs, MazeOptions};
use super::report::CommandReport;
use super::run::jam_json;
use crate::describe::{self, Terms};
use crate::export::{ExportExtras, Picture, PictureRenderer, PictureSize, PictureSubject};
use crate::outputs::OutputGuard;
use crate::render::Gpu;
use crate::tasks::Progress;
use crate::views::{Layer, Look, PictureAnnotations, Subject};

#[derive(clap::Args)]
pub struct OverlayArgs {
    /// The recordings. The others are laid on the level of the first
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Play them all over this level, and not on the walls that each has
    #[arg(long, value_name = "LEVEL")]
    on: Option<PathBuf>,
    /// Draw where agents waited in all of them
    #[arg(short, long, value_name = "OUT.png")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: MazeOptions,
}

pub fn execute(args: &OverlayArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
    guard.keep_inputs(args.files.iter().chain(&args.on));
    args.output.iter().try_for_each(|path| ExportExtras::default().claim(path, guard))?;
    let start = |file: &PathBuf| {
        let mut maze = MazeArgs {
            file: args.on.as_ref().unwrap_or(file).clone(),
            options: args.options.clone(),
        };
        maze.options.recording.recording = args.on.as_ref().map(|_| file.clone());
        let run = maze.start()?;
        if run.maze().recording().is_some() {
            Ok(run)
        } else {
            Err(Failure::NotARecording(file.clone()))
        }
    };
    let first = start(&args.files[0])?;
    let level = Arc::clone(first.maze());
    let mut together = Together::on(Arc::clone(&level));
    for run in [Ok(first)].into_iter().chain(args.files[1..].iter().map(start)) {
        Survey::new(run?).add_to(&mut together);
    }
    let line = |finding: &Recurrence| {
        format!(
            "{}. {}.",
            describe::jam_title(&finding.jam, &Terms::of(&finding.take)),
            describe::recurrence(finding, &together)
        )
    };
    let lines = Vec::from_iter(together.findings.iter().map(line));
    let object = |finding: &Recurrence| {
        let worst = jam_json(&finding.jam, &Terms::of(&finding.take));
        json!({"takes": finding.takes, "seconds_lost": (finding.seconds_lost * 1e3).round() / 1e3, "worst": worst})
    };
    let report = CommandReport::default()
        .fact("takes", together.takes)
        .field("findings", Value::from_iter(together.findings.iter().map(object)));
    if let Some(path) = &args.output {
        let look = Look { layers: [Layer::Waiting].into_iter().collect(), ..Look::default() };
        let picture = Picture {
            title: format!("{} together", describe::count(together.takes as u64, "take")),
            annotations: PictureAnnotations {
                note: lines[..lines.len().min(3)].join("\n"),
                arrows: Vec::new(),
            },
            subject: PictureSubject::Maze(
                Subject { together: Some(together.into()), ..Subject::new(level, None, look) },
                None,
            ),
            size: PictureSize::default(),
            beside: None,
        };
        picture.save(
            &mut PictureRenderer::new(Gpu::headless()?),
            path,
            ExportExtras::default(),
            &Progress::default(),
        )?;
    }
    Ok(report.paragraph(lines.join("\n")))
}

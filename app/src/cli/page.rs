//! `report`: a web page of runs, or of a comparison.

use std::path::{Path, PathBuf};

use jamscope_formats::FileKind;

use super::Failure;
use super::check::Judging;
use super::report::CommandReport;
use crate::export::html::{self, ComparedRun, PageOptions};
use crate::outputs::OutputGuard;
use crate::tasks::Progress;
use crate::theme::Theme;

#[derive(clap::Args)]
pub struct PageArgs {
    /// The page to write
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
    /// Compare two mazes: as it was, and as it might be
    #[arg(long)]
    compare: bool,
    /// Write this at the top
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    note: String,
    /// The colours
    #[arg(long, default_value = "dark")]
    theme: Theme,
    #[command(flatten)]
    judging: Judging,
}

pub fn execute(args: &PageArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
    let Judging { files, options, .. } = &args.judging;
    let levels = args.judging.levels(guard)?;
    guard.claim(&args.output, FileKind::Page)?;
    let (count, folder) = (levels.len(), common_folder(files));
    if args.compare && count != 2 {
        return Err(Failure::NotAPair(count));
    }
    let within = |file: &PathBuf| file.strip_prefix(folder).unwrap_or(file).display().to_string();
    let names = Vec::from_iter(files.iter().take(4).map(within));
    let title = names.join(if args.compare { " → " } else { ", " })
        + if files.len() > 4 { ", …" } else { "" };
    let page = PageOptions {
        title,
        note: args.note.clone(),
        theme: args.theme,
        progress: &Progress::default(),
    };
    let mut findings = args.judging.judge(levels)?;
    let errors = findings.iter().filter(|(_, judged)| judged.is_err()).count();
    if errors == count || args.compare && errors > 0 {
        let which =
            if errors == count { "no maze could" } else { "one of the two mazes could not" };
        let output = args.output.display();
        return Err(Failure::Unreadable(format!("{output} is not written, since {which} be run")));
    }
    for cause in findings.iter_mut().filter_map(|(_, judged)| judged.as_mut().err()) {
        *cause = html::without_folder(cause, folder);
    }
    let verdicts =
        Vec::from_iter(findings.iter().map(|(level, judged)| (level.name_within(folder), judged)));
    let maze_of = |index: usize| findings[index].0.maze(options);
    let text = if args.compare {
        let [before, now] = [0, 1].map(|index| {
            let ((name, judged), ticks) = (verdicts[index], args.judging.ticks);
            maze_of(index).map(|maze| ComparedRun {
                name,
                ticks: ticks.unwrap_or(maze.tick_limit()),
                maze: maze.into(),
                judged: judged.as_ref().ok(),
            })
        });
        html::comparison(
            [before.map_err(Failure::Unreadable)?, now.map_err(Failure::Unreadable)?],
            &page,
        )?
    } else {
        html::check(&verdicts, |index| maze_of(index).ok(), &page)?
    };
    html::save(&text, &args.output)?;
    Ok(CommandReport::default()
        .fact("output", args.output.to_string_lossy())
        .fact("mazes", count)
        .fact("errors", errors)
        .fact("bytes", text.len())
        .bad_input_if(errors > 0))
}

/// The innermost folder that all the files lie in, as their paths spell it.
fn common_folder(files: &[PathBuf]) -> &Path {
    let mut folders = files.iter().take(1).flat_map(|first| first.ancestors().skip(1));
    let holds_all =
        |folder: &&Path| files.iter().all(|file| file.starts_with(folder) && file != folder);
    folders.find(holds_all).unwrap_or(Path::new(""))
}

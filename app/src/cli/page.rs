//! `report`: a web page of runs, or of a comparison.

use std::{path::PathBuf, sync::Arc};

use super::{Failure, check::Judging, report::Report};
use crate::{
    export::html::{self, PageOptions},
    outputs::{OutputGuard, OutputKind},
    tasks::Progress,
    theme::Theme,
};

#[derive(clap::Args)]
pub struct Args {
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

pub fn execute(args: &Args, guard: &mut OutputGuard) -> Result<Report, Failure> {
    let Judging { files, ticks, options, .. } = &args.judging;
    let levels = args.judging.levels(guard)?;
    guard.claim(&args.output, OutputKind::Data)?;
    let names = Vec::from_iter(files.iter().take(4).map(|file| file.display().to_string()));
    let title = names.join(if args.compare { " → " } else { ", " })
        + if files.len() > 4 { ", …" } else { "" };
    let page = PageOptions {
        title,
        note: args.note.clone(),
        theme: args.theme,
        progress: &Progress::default(),
    };
    let (count, mut errors) = (levels.len(), 0);
    let text = if args.compare {
        let [a, b] = &levels[..] else { return Err(Failure::NotAPair(count)) };
        let [before, now] =
            [a, b].map(|level| level.maze(options).map(Arc::new).map_err(Failure::Unreadable));
        html::comparison([(&a.name, before?, *ticks), (&b.name, now?, *ticks)], &page)?
    } else {
        let findings = args.judging.judge(levels)?;
        errors = findings.iter().filter(|(_, judged)| judged.is_err()).count();
        if errors == count {
            return Err(Failure::Unreadable(format!(
                "{} is not written, since no maze could be run",
                args.output.display()
            )));
        }
        let verdicts =
            Vec::from_iter(findings.iter().map(|(level, judged)| (&*level.name, judged)));
        html::check(&verdicts, |index| findings[index].0.maze(options).ok(), &page)?
    };
    html::save(&text, &args.output)?;
    Ok(Report::default()
        .fact("output", args.output.to_string_lossy())
        .fact("mazes", count)
        .fact("errors", errors)
        .fact("bytes", text.len())
        .bad_input_if(errors > 0))
}

//! One web page that needs no other file, no network, no script and no graphics adapter.

mod figure;
mod plot;
mod run_record;
mod section;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use jamscope_engine::maze::{Maze, Tick};
use jamscope_formats::{AtomicFile, FileError};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;
use run_record::RunRecord;
use section::PageSection;

use super::ExportError;
use crate::describe::{self, Comparison, Table, or_dash, thousands};
use crate::tasks::Progress;
use crate::terminal;
use crate::theme::Theme;
use crate::verdict::{Judged, verdict};

/// So many of a check's mazes get a section, and so many an animation: the worst first. A page of more
/// would be too large to send.
const MOST_SECTIONS: usize = 200;
const MOST_ANIMATIONS: usize = 20;
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

pub struct PageOptions<'a> {
    pub title: String,
    pub note: String,
    pub theme: Theme,
    pub progress: &'a Progress,
}

pub fn save(page: &str, path: &Path) -> Result<(), FileError> {
    AtomicFile::write(path, |file| file.write_all(page.as_bytes()))
}

/// One maze, run for at most so many ticks, below the tables of any sweep of it.
pub fn run(
    maze: Arc<Maze>,
    ticks: Tick,
    sweep: &[Table],
    page: &PageOptions,
) -> Result<String, ExportError> {
    let mut record = RunRecord::of(maze, ticks, page.progress)?;
    let name = sweep.first().map(|_| "The maze as it is");
    let section = PageSection::new(0, name, page.theme).of(&mut record);
    Ok(whole(page, &html! { @for own in sweep { (table(own)) } (section) }))
}

/// One of two runs that are compared.
pub struct ComparedRun<'a> {
    pub name: &'a str,
    pub maze: Arc<Maze>,
    /// The most that it is run for.
    pub ticks: Tick,
    pub judged: Option<&'a Judged>,
}

/// A message without the folder that its files lie in, however their paths spell that.
pub fn without_folder(message: &str, folder: &Path) -> String {
    let whole = Path::new(".").join(folder).canonicalize().ok();
    let spellings =
        whole.as_deref().into_iter().chain([folder]).filter(|own| own.file_name().is_some());
    spellings.fold(message.into(), |text: String, own| {
        text.replace(&*own.join("").to_string_lossy(), "")
    })
}

/// A maze as it was and as it might be.
pub fn comparison(sides: [ComparedRun; 2], page: &PageOptions) -> Result<String, ExportError> {
    let names = sides.each_ref().map(|side| side.name);
    let [before, now] = sides
        .each_ref()
        .map(|side| RunRecord::of(Arc::clone(&side.maze), side.ticks, page.progress));
    let mut records = [before?, now?];
    let [before, now] = &records;
    let Comparison { headline, rows, caveat, .. } =
        Comparison::of([before.figures(), now.figures()]);
    let differs_at = before.fingerprints.iter().zip(&now.fingerprints).position(|(a, b)| a != b);
    let summary = html! {
        p.headline { (headline) }
        p.weak {
            @match differs_at {
                Some(tick) => { "The runs first differ at tick " (thousands(tick as u64)) ". " }
                None => { "Every agent is in the same place in both runs. " }
            }
            (caveat.unwrap_or_default())
        }
        table.narrow {
            tr { th {} @for name in names { th.number { (text(name)) } } }
            @for (name, values) in rows { tr { td.weak { (name) } @for value in values { td.number { (value) } } } }
        }
        (plot::compared([before, now], names, page.theme.palette()))
    };
    let sections = (0..).zip(&sides).zip(&mut records).map(|((number, side), record)| {
        PageSection { judged: side.judged, ..PageSection::new(number, Some(side.name), page.theme) }
            .of(record)
    });
    let sections: Vec<_> = sections.collect();
    Ok(whole(page, &html! { (summary) div.pair { @for section in sections { (section) } } }))
}

/// The verdict on each of some mazes, which `maze_of` gives by their place in the list.
pub fn check(
    verdicts: &[(&str, &Result<Judged, String>)],
    maze_of: impl Fn(usize) -> Option<Maze> + Sync,
    page: &PageOptions,
) -> Result<String, ExportError> {
    let mut order = Vec::from_iter(0..verdicts.len());
    order.sort_by_key(|&index| {
        let rank = |judged: &Judged| {
            (judged.faults.is_empty(), std::cmp::Reverse(judged.assessment.score))
        };
        verdicts[index].1.as_ref().ok().map(rank)
    });
    let runs = order.iter().filter_map(|&index| Some((index, verdicts[index].1.as_ref().ok()?)));
    let shown = Vec::from_iter(runs.take(MOST_SECTIONS));
    let is_alone = verdicts.len() == 1;
    page.progress.reach(0, shown.len() as u32);
    let section = |(place, &(index, judged)): (usize, &(usize, &Judged))| {
        page.progress.step_of(shown.len());
        let Some(maze) = maze_of(index) else { return Ok(html! {}) };
        let mut record = RunRecord::of(maze.into(), judged.assessment.ticks, page.progress)?;
        let name = Some(verdicts[index].0).filter(|&name| name != page.title);
        let section = PageSection {
            judged: Some(judged),
            is_animated: place < MOST_ANIMATIONS,
            ..PageSection::new(index, name, page.theme)
        };
        Ok(section.of(&mut record))
    };
    let sections: Vec<_> =
        shown.par_iter().enumerate().map(section).collect::<Result<_, ExportError>>()?;
    let count = |wanted| {
        thousands(verdicts.iter().filter(|(_, judged)| verdict(judged) == wanted).count() as u64)
    };
    let body = html! {
        @if !is_alone {
            p.headline { (count("pass")) " passed, " (count("fail")) " failed, " (count("error")) " could not be run" }
            table {
                tr { th { "Verdict" } th { "Maze" } th.number { "Clears at" } th.number { "Time lost" } th { "Why, or its worst jam" } }
                @for &index in &order { (row(verdicts[index], shown.iter().any(|shown| shown.0 == index).then_some(index))) }
            }
            @if shown.len() == MOST_SECTIONS { p.weak { "The worst " (MOST_SECTIONS) " are shown below." } }
        }
        @for section in sections { (section) }
    };
    Ok(whole(page, &body))
}

fn row((name, judged): (&str, &Result<Judged, String>), section: Option<usize>) -> Markup {
    let run = judged.as_ref().ok();
    let why = match judged {
        Ok(judged) => (judged.faults.first().map(describe::sentence)).or(judged
            .assessment
            .jams
            .first()
            .map(|jam| describe::jam_title(jam, &judged.terms))),
        Err(cause) => Some(cause.clone()),
    };
    html! {
        tr {
            td { span class={ "verdict " (verdict(judged)) } { (verdict(judged)) } }
            td { @match section { Some(number) => a href={ "#maze-" (number) } { (text(name)) }, None => (text(name)) } }
            td.number { (or_dash(run.and_then(|run| Some(run.terms.time(run.assessment.cleared_at?.into()))))) }
            td.number { (or_dash(run.map(|run| run.terms.time(run.assessment.ticks_lost() as f64)))) }
            td { (text(&why.unwrap_or_default())) }
        }
    }
}

fn table(Table { title, headings, rows }: &Table) -> Markup {
    html! {
        h3 { (title) }
        table.narrow {
            tr { @for (column, heading) in headings.iter().enumerate() { th.number[column > 0] { (heading) } } }
            @for row in rows {
                tr { @for (column, cell) in row.iter().enumerate() { td.number[column > 0] { (text(cell)) } } }
            }
        }
    }
}

/// A user's text. It cannot turn the text round it, whatever its script.
fn text(words: &str) -> Markup {
    html! { bdi { (terminal::escaped(words)) } }
}

fn whole(page: &PageOptions, body: &Markup) -> String {
    let palette = page.theme.palette();
    let colours = [
        ("panel", palette.panel),
        ("sunken", palette.sunken),
        ("border", palette.border),
        ("text", palette.text),
        ("weak", palette.weak_text),
        ("accent", palette.accent),
        ("canvas", palette.canvas),
        ("floor", palette.floor),
        ("jam", palette.jam),
        ("good", palette.exits[0]),
        ("bad", palette.error),
    ];
    let colours: String =
        colours.map(|(name, colour)| format!("--{name}:{};", colour.to_hex())).concat();
    let document = html! {
        (DOCTYPE)
        html lang="en" style=(colours) {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (terminal::escaped_line(&page.title)) " – Jamscope" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (text(&page.title)) }
                @if !page.note.trim().is_empty() { blockquote { (text(page.note.trim())) } }
                (body)
                footer.weak {
                    "An agent counts as waiting while it moves well below its normal speed. A jam's lost time is the sum of its agents' delays. "
                    "Made with Jamscope " (env!("CARGO_PKG_VERSION")) "."
                }
            }
        }
    };
    document.into_string()
}

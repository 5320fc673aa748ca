//! What a page says of one run.

use base64::prelude::{BASE64_STANDARD, Engine};
use jamscope_engine::diagnosis::Jam;
use maud::{Markup, html};

use super::run_record::RunRecord;
use super::{figure, plot, table, text};
use crate::describe::{self, count, thousands};
use crate::export::{Picture, PictureSubject};
use crate::theme::Theme;
use crate::verdict::Judged;
use crate::views::Subject;

const MOST_JAMS: usize = 10;
/// A larger maze or crowd is not put in the page to be opened again.
const MOST_ATTACHED_CELLS: usize = 300_000;
const MOST_ATTACHED_AGENTS: usize = 3_000;

pub(super) struct PageSection<'a> {
    /// Tells its elements from those of the page's other sections.
    pub number: usize,
    pub name: Option<&'a str>,
    pub theme: Theme,
    pub judged: Option<&'a Judged>,
    pub is_animated: bool,
}

impl<'a> PageSection<'a> {
    pub fn new(number: usize, name: Option<&'a str>, theme: Theme) -> Self {
        Self { number, name, theme, judged: None, is_animated: true }
    }

    pub fn of(&self, record: &mut RunRecord) -> Markup {
        let (jams, palette) = (record.jams.clone(), self.theme.palette());
        let listed = &jams[..jams.len().min(MOST_JAMS)];
        // Only the last tick shows every death and leak.
        let (tick, when) =
            match (record.defence.first_fall().and_then(|it| it.fell_at), jams.first()) {
                _ if record.maze.has_health() && record.defence.leaked > 0 => {
                    (record.last_tick(), "at the end of the run")
                }
                (Some(tick), _) => (tick, "as the first barricade falls"),
                (_, Some(worst)) => (worst.peak_tick, "at the height of the worst jam"),
                _ => (record.last_tick() / 2, "half way through"),
            };
        let tables = describe::defence_tables(&record.defence, &record.maze);
        let subject = record.subject(tick, figure::look_of_still(self.theme));
        let animation = jams.first().filter(|_| self.is_animated);
        let animation =
            animation.map(|worst| figure::animation(record, worst, self.number, self.theme));
        html! {
            section id={ "maze-" (self.number) } {
                @if let Some(name) = self.name { h2 { (text(name)) } }
                (self.summary(record))
                figure {
                    (figure::still(&subject, listed, self.number))
                    figcaption.weak {
                        "At " (describe::Terms::of(&record.maze).moment(tick)) ", " (when) ". "
                        (self.attachment(&subject))
                    }
                    (figure::legends(&subject))
                }
                @for own in &tables { (table(own)) }
                h3 { @if jams.is_empty() { "No jams" } @else { "Jams, worst first" } }
                ol.jams { @for jam in listed { (entry(jam, &describe::Terms::of(&record.maze))) } }
                @if jams.len() > listed.len() { p.weak { "And " (thousands((jams.len() - listed.len()) as u64)) " smaller." } }
                @if let Some(animation) = animation { h3 { "The worst jam" } (animation) }
                h3 { "Over the run" }
                (plot::counts(record, palette))
                (plot::gauges(record, palette))
                (travel(record))
            }
        }
    }

    fn summary(&self, record: &RunRecord) -> Markup {
        let maze = &record.maze;
        let last = record.counts.last().copied().unwrap_or_default();
        let mut facts = vec![
            format!("{} × {} cells", maze.size().width(), maze.size().height()),
            describe::model(maze),
            format!(
                "{} of {} ms",
                count(record.last_tick(), "tick"),
                describe::decimal(maze.settings().exact_tick_ms())
            ),
            format!("{} of {} exited", thousands(last.left), count(record.spawned(), "agent")),
        ];
        facts.extend(maze.has_health().then(|| format!("{} killed", thousands(last.killed))));
        facts.extend(maze.recording().is_none().then(|| format!("seed {}", maze.settings().seed)));
        let mut headlines = describe::defence_headlines(&record.defence, maze);
        let outcome = describe::outcome(record.figures().outcome, maze);
        if headlines.is_empty() {
            headlines.push(outcome)
        } else {
            facts.insert(0, outcome)
        }
        let faults = self.judged.map(|judged| &judged.faults);
        let verdict = self.judged.map(Judged::verdict);
        html! {
            p.headline {
                @if let Some(verdict) = verdict { span class={ "verdict " (verdict) } { (verdict) } " " }
                (headlines.join(". "))
            }
            @for fault in faults.into_iter().flatten() { p.fault { (text(&describe::sentence(fault))) } }
            p.weak { @if !maze.name().is_empty() { (text(maze.name())) " · " } (facts.join(" · ")) }
        }
    }

    /// A link that saves the pictured moment as a bug report.
    fn attachment(&self, subject: &Subject) -> Markup {
        let maze = &subject.maze;
        let is_small = maze.size().area() <= MOST_ATTACHED_CELLS
            && subject.agents().len().max(maze.agents().len()) <= MOST_ATTACHED_AGENTS
            && maze.recording().is_none();
        let picture = Picture {
            title: self.name.map_or(maze.name(), without_folders).into(),
            subject: PictureSubject::Maze(subject.clone(), None),
            size: Default::default(),
            annotations: Default::default(),
            beside: None,
        };
        let report =
            (is_small && self.is_animated).then(|| picture.report(glam::Vec2::ONE)).flatten();
        html! {
            @if let Some((content, report)) = report {
                a download="moment.jam" href={ "data:text/plain;base64," (BASE64_STANDARD.encode(report.write(&content))) } {
                    "Save this moment for Jamscope"
                }
            }
        }
    }
}

/// The attached report is handed on by itself, and nobody sees what is in it.
fn without_folders(name: &str) -> &str {
    let file = name.split('#').next().unwrap_or(name);
    &name[file.rfind(['/', '\\']).map_or(0, |slash| slash + 1)..]
}

fn entry(jam: &Jam, terms: &describe::Terms) -> Markup {
    html! {
        li {
            strong { (describe::jam_title(jam, terms)) } " " span.weak { (describe::jam_kind(jam.kind)) }
            br; (describe::jam_evidence(jam, terms))
            br; span.weak {
                (describe::jam_cost(jam, terms)) ". " (describe::advice(jam, terms))
            }
        }
    }
}

fn travel(record: &RunRecord) -> Markup {
    let cohorts = record.travel.iter().filter(|times| !times.ticks.is_empty()).take(MOST_JAMS);
    let terms = describe::Terms::of(&record.maze);
    let time = |ticks: Option<u32>| describe::or_dash(ticks.map(|it| terms.time(it.into())));
    html! {
        @if cohorts.clone().next().is_some() {
            table.narrow {
                tr { th { "Travel times" } @for title in ["Exited", "Shortest", "Median", "90%", "Longest"] { th.number { (title) } } }
                @for times in cohorts {
                    tr {
                        td { (describe::cohort(times.cohort)) }
                        td.number { (thousands(times.ticks.len() as u64)) }
                        @for share in [0.0, 0.5, 0.9, 1.0] { td.number { (time(times.quantile(share))) } }
                    }
                }
            }
        }
    }
}

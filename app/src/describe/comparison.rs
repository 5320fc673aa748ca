//! Two runs' figures beside each other, for the window, a picture and a page alike.

use jamscope_engine::diagnosis::trips::TripCounts;
use jamscope_engine::diagnosis::{FindingChanges, Jam, TravelTimes};
use jamscope_engine::maze::Maze;
use jamscope_engine::run::{Counts, Outcome};

use super::{RunEnd, Terms, count, finding_changes, headline, or_dash, routes_compared, thousands};
use crate::routes::SpawnerRoute;

const MOST_ROUTES: usize = 8;

/// What is known of one whole run.
#[derive(Clone, Copy)]
pub struct RunFigures<'a> {
    pub maze: &'a Maze,
    pub counts: &'a [Counts],
    pub jams: &'a [Jam],
    pub travel: &'a [TravelTimes],
    pub routes: &'a [SpawnerRoute],
    pub trips: TripCounts,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The one thing to know: how the findings of two takes differ, or else when the runs clear.
    pub headline: String,
    pub changes: FindingChanges,
    /// Of the earlier run and the later.
    pub titles: [&'static str; 2],
    /// Each figure's name, with its value in either run.
    pub rows: Vec<(String, [String; 2])>,
    /// What makes the figures harder to compare.
    pub caveat: Option<String>,
}

#[derive(Clone, Copy)]
enum FigureUnit {
    Agents,
    Ticks,
}

type ComparedRow = (&'static str, FigureUnit, fn(RunFigures) -> Option<u64>);

const FIGURES: [ComparedRow; 5] = [
    ("Killed", FigureUnit::Agents, |run| run.counts.last().map(|counts| counts.killed.into())),
    ("Exited", FigureUnit::Agents, |run| run.counts.last().map(|counts| counts.left.into())),
    ("Most waiting", FigureUnit::Agents, |run| {
        run.counts.iter().map(|counts| counts.waiting.into()).max()
    }),
    ("Lost in jams", FigureUnit::Ticks, |run| {
        Some(run.jams.iter().map(|jam| jam.ticks_lost).sum())
    }),
    ("Median travel", FigureUnit::Ticks, |run| run.travel.first()?.quantile(0.5).map(Into::into)),
];

/// A game goes on for as long as it is played, so what counts is how its trips end.
const FIGURES_OF_TAKES: [ComparedRow; 3] = [
    ("Trips arrived", FigureUnit::Agents, |run| Some(run.trips.arrived.into())),
    ("Trips failed", FigureUnit::Agents, |run| Some(run.trips.failed.into())),
    ("Time lost", FigureUnit::Ticks, |run| Some(run.jams.iter().map(|jam| jam.ticks_lost).sum())),
];

impl Comparison {
    pub fn of(runs: [RunFigures; 2]) -> Self {
        let [before, now] = runs.map(|run| run.maze);
        let are_takes = before.recording().is_some() && now.recording().is_some();
        let changes = FindingChanges::between((before, runs[0].jams), (now, runs[1].jams));
        let [was, is] = runs.map(|run| RunEnd {
            outcome: run.outcome,
            tick_ms: run.maze.settings().exact_tick_ms(),
        });
        let text = |amount: u64, unit, maze: &Maze| match unit {
            FigureUnit::Agents => thousands(amount),
            FigureUnit::Ticks => Terms::of(maze).time(amount as f64),
        };
        let row = |&(name, unit, figure): &ComparedRow| {
            (
                name.into(),
                runs.map(|run| or_dash(figure(run).map(|value| text(value, unit, run.maze)))),
            )
        };
        let figures = if are_takes {
            &FIGURES_OF_TAKES
        } else {
            &FIGURES[usize::from(!before.has_health() && !now.has_health())..]
        };
        let routes = routes_compared(runs.map(|run| run.routes)).take(MOST_ROUTES);
        let crowds = [before, now].map(|maze| maze.crowd_size() as u64);
        Self {
            headline: if are_takes { finding_changes(&changes) } else { headline(is, was) },
            changes,
            titles: Self::titles([before, now]),
            rows: (figures.iter().map(row))
                .chain(routes.map(|(from, lengths)| (format!("Route {from}"), lengths)))
                .collect(),
            caveat: (crowds[0] != crowds[1]).then(|| {
                format!(
                    "The crowds differ: {} and {}.",
                    thousands(crowds[0]),
                    count(crowds[1], "agent")
                )
            }),
        }
    }

    pub fn titles([before, now]: [&Maze; 2]) -> [&'static str; 2] {
        match (before.recording(), now.recording()) {
            (Some(_), None) => ["Recording", "Simulation"],
            (None, Some(_)) => ["Simulation", "Recording"],
            (Some(_), Some(_)) => ["Before", "Now"],
            (None, None) => ["Pinned", "Now"],
        }
    }
}

//! What the timeline shows: of a maze its crowd, and of a world its journey.

use std::ops::RangeInclusive;

use egui::Color32;
use jamscope_engine::diagnosis::Jam;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Maze, Tick, Wave};
use jamscope_engine::run::Counts;
use jamscope_world::Journey;

use crate::panels::PanelContext;
use crate::theme::Palette;
use crate::views::exit_colour;
use crate::views::world::WorldSubject;

pub struct ChartSeries<'a> {
    pub name: &'static str,
    pub help: &'static str,
    pub colour: Color32,
    /// Whether the series is the pinned run's. It is dashed, and has no readout.
    pub is_pinned: bool,
    pub count_at: Box<dyn Fn(Tick) -> u32 + 'a>,
}

/// The ticks on which a wave's agents are due.
pub struct WaveSpan {
    pub ticks: RangeInclusive<Tick>,
    pub count: u32,
    pub from: Cell,
    /// Its spawner's number.
    pub lane: usize,
    pub colour: Color32,
}

const MOST_WAVES: usize = 200;

pub struct ChartData<'a> {
    pub series: Vec<ChartSeries<'a>>,
    /// What the highest series counts.
    pub noun: &'static str,
    /// What to do next, for a chart that is empty until then.
    pub advice: Option<&'static str>,
    /// The ticks of edits or of orders, in order.
    pub marks: Vec<Tick>,
    /// The run's jams, worst first.
    pub jams: &'a [Jam],
    pub waves: Vec<WaveSpan>,
    /// The tick in the view, and how far it has glided on.
    pub shown: Tick,
    pub glide: f32,
    pub tick_ms: f64,
}

impl<'a> ChartData<'a> {
    pub fn of(cx: &PanelContext<'a>) -> Self {
        cx.workbench.world().map_or_else(|| Self::crowd(cx), |world| Self::journey(world.subject()))
    }

    fn crowd(cx: &PanelContext<'a>) -> Self {
        let (counts, maze, palette) = (&cx.bench.findings().counts, &cx.subject.maze, cx.palette);
        let series = |name, colour, count: fn(&Counts) -> u32, help| {
            let count_at = Box::new(move |tick| latest(counts, tick).map_or(0, count));
            ChartSeries { name, help, colour, count_at, is_pinned: false }
        };
        let killed = series(
            "Killed",
            palette.unreachable,
            |counts| counts.killed,
            "Agents that towers and zones have killed.",
        );
        let mut series = vec![
            series(
                "Moving",
                palette.moving,
                |counts| counts.moving,
                "Agents in the maze that make progress.",
            ),
            series(
                "Waiting",
                palette.stalled,
                |counts| counts.waiting,
                "Agents that have lately made little progress, even if they step in this tick. Setup says how little.",
            ),
            series(
                if maze.groups().iter().all(|group| group.health().is_some()) {
                    "Leaked"
                } else {
                    "Exited"
                },
                palette.exits[0],
                |counts| counts.left,
                "Agents that have reached an exit.",
            ),
            series(
                "Waiting to spawn",
                palette.spawner,
                |counts| counts.queued,
                "Agents that are due but find no room at their spawner.",
            ),
        ];
        series.pop_if(|_| maze.spawners().len() == 0);
        series.splice(2..2, maze.has_health().then_some(killed));
        if let Some(what_if) = cx.bench.what_if() {
            let pinned = |name, colour, count: fn(&Counts) -> u32| {
                let count_at = Box::new(move |tick| {
                    latest(&what_if.findings().counts, what_if.tick_for(tick)).map_or(0, count)
                });
                ChartSeries { name, help: "", colour, count_at, is_pinned: true }
            };
            series.extend([
                pinned("waiting when pinned", palette.stalled, |counts| counts.waiting),
                pinned("exited when pinned", palette.exits[0], |counts| counts.left),
            ]);
        }
        Self {
            series,
            noun: "agent",
            advice: None,
            marks: maze.edits().iter().map(|edit| edit.tick).collect(),
            jams: &cx.bench.findings().jams,
            waves: waves(maze, palette),
            shown: cx.subject.tick(),
            glide: cx.bench.glide(),
            tick_ms: maze.settings().exact_tick_ms(),
        }
    }

    fn journey(subject: &'a WorldSubject) -> Self {
        let (journey, palette) = (subject.world.journey(), subject.palette());
        let series = vec![
            ChartSeries {
                name: "New rooms",
                help: "Rooms that the explorer has entered for the first time on this journey.",
                colour: palette.world.explored,
                is_pinned: false,
                count_at: Box::new(|tick| journey.finds(tick).rooms),
            },
            ChartSeries {
                name: "New maps",
                help: "Maps that the explorer has entered for the first time on this journey.",
                colour: palette.accent,
                is_pinned: false,
                count_at: Box::new(|tick| journey.finds(tick).maps),
            },
        ];
        let marks = journey.orders().map(|(tick, _)| tick).collect();
        Self {
            series,
            noun: "room",
            advice: Some(
                "No journey yet. Right-click a room to walk there, or press X to explore.",
            ),
            marks,
            jams: &[],
            waves: Vec::new(),
            shown: subject.tick,
            glide: subject.glide,
            tick_ms: Journey::TICK_MS.into(),
        }
    }
}

fn waves(maze: &Maze, palette: &Palette) -> Vec<WaveSpan> {
    let tick_of =
        |ms: u64| ms.div_ceil(maze.settings().tick_ms().into()).try_into().unwrap_or(Tick::MAX);
    let spawners = maze.spawners().enumerate().filter(|_| maze.recording().is_none());
    let all = spawners
        .flat_map(|(lane, spawner)| spawner.waves.iter().map(move |wave| (lane, spawner.at, wave)));
    let span = |(lane, from, wave): (usize, Cell, &Wave)| {
        let ticks = tick_of(wave.next_due_ms(0)?)..=tick_of(wave.next_due_ms(wave.count - 1)?);
        let colour = if maze.groups().len() > 1 {
            exit_colour(wave.group, palette)
        } else {
            palette.spawner
        };
        Some(WaveSpan { ticks, count: wave.count, from, lane, colour })
    };
    all.filter_map(span).take(MOST_WAVES).collect()
}

/// A run that has ended stays as it was at its end.
fn latest(counts: &[Counts], tick: Tick) -> Option<&Counts> {
    counts.get(tick as usize).or(counts.last())
}

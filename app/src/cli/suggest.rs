use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use jamscope_engine::maze::Tick;
use jamscope_engine::run::{
    Fix, RemedyKind, SearchLimits, SearchProgress, Suggestions, suggest_and_tell,
};
use serde_json::{Value, json};

use super::Failure;
use super::maze_args::MazeArgs;
use super::progress_bar::ProgressBar;
use super::report::CommandReport;
use crate::describe::Terms;
use crate::{describe, terminal};

/// Where no bar can be drawn, a long search says this often how far it has got.
const LINE_EVERY: Duration = Duration::from_secs(5);
const FIRST_LINE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct SuggestArgs {
    /// The most edits in one fix, each a cell, an obstacle or a spawner [default: two moves of any size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    max_edits: Option<u8>,
    /// Run each maze for at most this many ticks
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    ticks: Tick,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn execute(args: &SuggestArgs) -> Result<CommandReport, Failure> {
    let (run, mut limits) = (args.maze.start()?, SearchLimits::default());
    if run.maze().recording().is_some() {
        return Err(Failure::NeedsSimulation("suggest"));
    }
    limits.ticks = args.ticks;
    if let Some(edits) = args.max_edits {
        (limits.edits, limits.remedies) = (edits.into(), edits.min(8).into());
    }
    let terms = Terms::of(run.maze());
    let bar = ProgressBar::new("trials");
    let next_line = Mutex::new(Instant::now() + FIRST_LINE);
    let go_on = |progress| {
        let (done, total) = match progress {
            SearchProgress::Unchanged { tick, last } => (tick, last),
            SearchProgress::Trials { done, known } => (done, known),
        };
        bar.set_unit(if let SearchProgress::Trials { .. } = progress {
            "trials"
        } else {
            "ticks of the unchanged maze"
        });
        bar.show(done.into(), total.into());
        let mut next_line = next_line.lock().unwrap_or_else(PoisonError::into_inner);
        if bar.is_hidden() && Instant::now() >= *next_line {
            terminal::say(format_args!("{done} of {total} {}. {}", bar.unit(), bar.note()));
            *next_line = Instant::now() + LINE_EVERY;
        }
        true
    };
    let tell = |found: Suggestions| {
        let best = found
            .fixes
            .first()
            .map(|fix| format!("Best so far: {}", headline(fix, &found, &terms)));
        bar.set_note(terminal::escaped_line(&best.unwrap_or_default()));
    };
    let found =
        suggest_and_tell(run.maze(), limits, go_on, tell)?.expect("nothing cancels the search");

    let entry = |(rank, fix): (u32, &Fix)| {
        let flags: Vec<_> = fix.edits.iter().map(|edit| format!("--edit {edit}")).collect();
        let lines = [
            headline(fix, &found, &terms),
            describe::fix_side_effects(fix, &found, &terms),
            flags.join(" "),
        ];
        format!("{rank}. {}", lines.map(|line| terminal::escaped_line(&line)).join("\n   "))
    };
    let entries: Vec<_> = (1..).zip(&found.fixes).map(entry).collect();
    Ok(CommandReport::default()
        .fact("cleared_at", found.cleared_at)
        .fact("ticks_lost", found.ticks_lost)
        .fact("route_length", found.route_length.map(tenths))
        .fact("tried", found.tried)
        .field(
            "fixes",
            found.fixes.iter().map(|fix| object(fix, &found, &terms)).collect::<Value>(),
        )
        .paragraph(if entries.is_empty() { describe::no_fix(&found) } else { entries.join("\n") }))
}

fn headline(fix: &Fix, found: &Suggestions, terms: &Terms) -> String {
    format!("{}. {}.", describe::fix(fix), describe::fix_gain(fix, found, terms))
}

fn tenths(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

fn object(fix: &Fix, found: &Suggestions, terms: &Terms) -> Value {
    let name = |kind| match kind {
        RemedyKind::Widen => "widen",
        RemedyKind::CutCorner => "cut_corner",
        RemedyKind::RemoveObstacle => "remove_obstacle",
        RemedyKind::SlowSpawner => "slow_spawner",
        RemedyKind::OpenDoor => "open_door",
    };
    let moves = fix
        .remedies
        .iter()
        .map(|remedy| json!({"kind": name(remedy.kind), "x": remedy.at.x, "y": remedy.at.y}));
    json!({
        "edits": fix.edits.iter().map(ToString::to_string).collect::<Value>(),
        "cleared_at": fix.cleared_at,
        "ticks_saved": fix.ticks_saved,
        "ticks_lost": fix.ticks_lost,
        "moves": moves.collect::<Value>(),
        "route_length": fix.route_length.map(tenths),
        "shortcut": fix.is_shortcut,
        "jam_moves_to": fix.jam_moves_to.map(|cell| [cell.x, cell.y]),
        "sentence": format!("{} {}", headline(fix, found, terms), describe::fix_side_effects(fix, found, terms)),
    })
}

//! Finds small edits that make a maze clear sooner, by simulating each.

mod candidates;
mod trial;

use std::{
    collections::BTreeSet,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use rayon::prelude::*;
use trial::Trial;

use super::RunError;
use crate::maze::{Edit, Maze, Tick};

const JAMS_TRIED: usize = 3;
/// How many trials of a round are built on in the next, by each of two measures.
const BEAM: usize = 3;
const MOST_FIXES: usize = 6;

/// Edits that help, and by how much.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// The edits to add to the maze, in this order.
    pub edits: Vec<Edit>,
    /// When the maze then clears.
    pub cleared_at: Tick,
    /// How much sooner that is. A maze that did not clear counts as clearing at the limit.
    pub ticks_saved: Tick,
    /// What its jams then cost together.
    pub ticks_lost: u64,
}

/// The result of a search for fixes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestions {
    /// When the maze clears as it is, if it does.
    pub cleared_at: Option<Tick>,
    /// What its jams cost as it is.
    pub ticks_lost: u64,
    /// How many changed mazes were simulated.
    pub tried: u32,
    /// The fixes that were found, best first. There are none if nothing helps.
    pub fixes: Vec<Fix>,
}

/// How far to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most edits in one fix.
    pub edits: usize,
    /// The most ticks that a maze is run for.
    pub ticks: Tick,
}

impl Default for Limits {
    fn default() -> Self {
        Self { edits: 2, ticks: 10_000 }
    }
}

/// Tries opening walls and removing obstacles near the worst jams, in parallel. It builds on the edits
/// that relieve their own jam, so it also finds those that only help together. Locked cells stay.
///
/// `go_on` is told the trials done and those known so far. Once it says no, the result is `None`.
pub fn suggest(
    maze: &Maze,
    limits: Limits,
    go_on: impl Fn(u32, u32) -> bool + Sync,
) -> Result<Option<Suggestions>, RunError> {
    let Some(plain) = Trial::run(maze, Vec::new(), limits.ticks, || go_on(0, 0))? else {
        return Ok(None);
    };
    let (done, mut seen) = (AtomicU32::new(0), BTreeSet::new());
    let (mut beam, mut helpful) = (vec![plain.clone()], Vec::new());
    while !beam.is_empty() {
        let mut plans = Vec::new();
        for parent in &beam {
            for jam in parent.jams.iter().take(JAMS_TRIED) {
                let more = candidates::near(jam, &parent.maze, limits.edits - parent.edits.len());
                let whole = more.into_iter().map(|edits| [parent.edits.clone(), edits].concat());
                let new = whole.filter(|edits| {
                    seen.insert(BTreeSet::from_iter(edits.iter().map(Edit::to_string)))
                });
                plans.extend(new.map(|edits| (parent, jam, edits)));
            }
        }
        let (known, ticks) = (seen.len() as u32, plain.patience().min(limits.ticks));
        let trials = plans.into_par_iter().map(|(parent, jam, edits)| {
            let trial =
                Trial::run(maze, edits, ticks, || go_on(done.load(Relaxed), known)).ok()??;
            done.fetch_add(1, Relaxed);
            Some((trial.relief_of(jam), trial.beats(parent) && trial.beats(&plain), trial))
        });
        let Some(trials) = trials.collect::<Option<Vec<_>>>() else { return Ok(None) };
        helpful
            .extend(trials.iter().filter(|(_, helps, _)| *helps).map(|(.., trial)| trial.clone()));
        beam = most_promising(
            trials
                .into_iter()
                .filter(|trial| trial.2.edits.len() < limits.edits)
                .map(|trial| (trial.0, trial.2))
                .collect(),
        );
    }

    helpful.sort_by_key(Trial::rank);
    let fix = |trial: &Trial| {
        let cleared_at = trial.cleared_at?;
        let ticks_saved = plain.cleared_at.unwrap_or(limits.ticks).saturating_sub(cleared_at);
        Some(Fix {
            edits: trial.edits.clone(),
            cleared_at,
            ticks_saved,
            ticks_lost: trial.ticks_lost,
        })
    };
    // The best of the smallest fixes is worth seeing, even if larger ones fill the list.
    let smallest =
        helpful.iter().enumerate().min_by_key(|(_, fix)| fix.edits.len()).map_or(0, |best| best.0);
    let listed =
        helpful.iter().take(MOST_FIXES - 1).chain(helpful.get(smallest.max(MOST_FIXES - 1)));
    Ok(Some(Suggestions {
        cleared_at: plain.cleared_at,
        ticks_lost: plain.ticks_lost,
        tried: done.into_inner(),
        fixes: listed.filter_map(fix).collect(),
    }))
}

/// Those that fare best, and those that do most for their own jam, even if it only moves on.
fn most_promising(mut trials: Vec<(i64, Trial)>) -> Vec<Trial> {
    trials.sort_by_key(|(_, trial)| trial.rank());
    let mut rest = trials.split_off(BEAM.min(trials.len()));
    rest.sort_by_key(|(relief, _)| -relief);
    trials.into_iter().chain(rest.into_iter().take(BEAM)).map(|(_, trial)| trial).collect()
}

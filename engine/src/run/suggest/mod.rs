//! Finds small edits that make a maze clear sooner, by simulating each.

mod candidates;
mod remedy;
mod route_length;
mod trial;

use std::collections::BTreeSet;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
pub use remedy::{Remedy, RemedyKind};
use trial::{FixTrial, edits_of};

use super::RunError;
use crate::diagnosis::{Cause, Jam};
use crate::geometry::Cell;
use crate::maze::{Edit, Maze, Tick};

const JAMS_TRIED: usize = 3;
/// A queue that costs less than one in this many of the ticks lost is not worth a fix.
const MINOR: u64 = 10;
/// How many trials of a round are built on in the next, by each of two measures.
const BEAM: usize = 2;
const MOST_FIXES: usize = 6;
/// A chase or a patrol that has no set length is compared over this time.
const ENDLESS_MS: u32 = 60_000;

/// Edits that help, and by how much.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// The edits to add to the maze, in this order.
    pub edits: Vec<Edit>,
    /// When the maze then clears, unless it is not meant to.
    pub cleared_at: Option<Tick>,
    /// How much sooner that is. A maze that did not clear counts as clearing at the limit.
    pub ticks_saved: Tick,
    /// What its jams then cost together.
    pub ticks_lost: u64,
    /// The same edits, as a designer's moves.
    pub remedies: Vec<Remedy>,
    /// The average agent's shortest way out then, in cells.
    pub route_length: Option<f64>,
    /// Whether it makes that over a tenth shorter, which changes the level more than its crowd.
    pub is_shortcut: bool,
    /// Where the crowd then waits instead, if the jam only moves.
    pub jam_moves_to: Option<Cell>,
}

/// The result of a search for fixes.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestions {
    /// When the maze clears as it is, if it does.
    pub cleared_at: Option<Tick>,
    /// What its jams cost as it is.
    pub ticks_lost: u64,
    /// The average agent's shortest way out as it is, in cells.
    pub route_length: Option<f64>,
    /// The fewest edits of a fix that was left untried for having too many.
    pub edits_needed: Option<usize>,
    /// How many changed mazes were simulated.
    pub tried: u32,
    /// The fixes that were found, best first. There are none if nothing helps.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchProgress {
    /// The maze is run as it is, at most until the last tick.
    Unchanged {
        tick: Tick,
        last: Tick,
    },
    Trials {
        done: u32,
        known: u32,
    },
}

/// How far to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchLimits {
    /// The most edits in one fix.
    pub edits: usize,
    /// The most moves in one fix.
    pub remedies: usize,
    /// The most ticks that a maze is run for.
    pub ticks: Tick,
}

impl Default for SearchLimits {
    fn default() -> Self {
        Self { edits: 64, remedies: 2, ticks: 10_000 }
    }
}

/// Tries a designer's moves on the worst jams, in parallel. It builds on those that relieve their own
/// jam, so it also finds moves that only help together. Locked cells stay.
///
/// `go_on` is told how far the search has got. Once it says no, the result is `None`.
pub fn suggest(
    maze: &Maze,
    limits: SearchLimits,
    go_on: impl Fn(SearchProgress) -> bool + Sync,
) -> Result<Option<Suggestions>, RunError> {
    suggest_and_tell(maze, limits, go_on, |_| {})
}

/// As [`suggest`], and `tell` hears of the unchanged maze, and then of the best so far each time that a
/// fix is found.
pub fn suggest_and_tell(
    maze: &Maze,
    mut limits: SearchLimits,
    go_on: impl Fn(SearchProgress) -> bool + Sync,
    tell: impl Fn(Suggestions) + Sync,
) -> Result<Option<Suggestions>, RunError> {
    let watched = maze.is_endless().then(|| ENDLESS_MS.div_ceil(maze.settings().tick_ms()));
    limits.ticks = maze.last_tick().or(watched).map_or(limits.ticks, |last| last.min(limits.ticks));
    let is_wanted = |tick| go_on(SearchProgress::Unchanged { tick, last: limits.ticks });
    let Some(plain) = FixTrial::run(maze, Vec::new(), limits.ticks, is_wanted)? else {
        return Ok(None);
    };
    let (done, helpful) = (AtomicU32::new(0), Mutex::new(Vec::new()));
    let (mut planner, mut beam) = (ProposalSearch::new(limits), vec![plain.clone()]);
    tell(list(&mut [], &plain, 0, &planner));
    while !beam.is_empty() {
        let plans = planner.next_round(&beam);
        let (known, ticks) = (planner.seen.len() as u32, plain.patience().min(limits.ticks));
        let trials =
            plans.into_par_iter().with_max_len(1).map(|Proposal { parent, jam, remedies }| {
                let is_wanted =
                    |_| go_on(SearchProgress::Trials { done: done.load(Relaxed), known });
                let trial = FixTrial::run(maze, remedies, ticks, is_wanted).ok()??;
                let tried = done.fetch_add(1, Relaxed) + 1;
                if trial.beats(parent) && trial.beats(&plain) {
                    let mut helpful = helpful.lock().unwrap_or_else(PoisonError::into_inner);
                    helpful.push(trial.clone());
                    tell(list(&mut helpful, &plain, tried, &planner));
                }
                Some((trial.relief_of(jam), trial))
            });
        let Some(mut trials) = trials.collect::<Option<Vec<_>>>() else { return Ok(None) };
        trials.retain(|(_, trial)| {
            trial.remedies.len() < limits.remedies && !trial.is_shortcut(&plain)
        });
        beam = most_promising(trials);
    }
    let mut helpful = helpful.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Some(list(&mut helpful, &plain, done.into_inner(), &planner)))
}

/// A trial to be: one more remedy, for a jam of an earlier trial.
struct Proposal<'a> {
    parent: &'a FixTrial,
    jam: &'a Jam,
    remedies: Vec<Remedy>,
}

struct ProposalSearch {
    limits: SearchLimits,
    /// The edits of each plan so far.
    seen: BTreeSet<BTreeSet<String>>,
    edits_needed: Option<usize>,
}

impl ProposalSearch {
    fn new(limits: SearchLimits) -> Self {
        Self { limits, seen: BTreeSet::new(), edits_needed: None }
    }

    fn next_round<'a>(&mut self, beam: &'a [FixTrial]) -> Vec<Proposal<'a>> {
        let mut plans = Vec::new();
        for parent in beam {
            // A queue at a barricade is a siege, which the designer wants.
            let matters = |jam: &&Jam| {
                jam.kind.fails_check()
                    || jam.cause != Cause::Barricade && jam.ticks_lost * MINOR >= parent.ticks_lost
            };
            for jam in parent.jams.iter().take(JAMS_TRIED).filter(matters) {
                for remedy in candidates::near(jam, &parent.maze) {
                    let remedies = [&parent.remedies[..], &[remedy]].concat();
                    let edits = BTreeSet::from_iter(edits_of(&remedies).map(Edit::to_string));
                    if edits.len() > self.limits.edits {
                        self.edits_needed =
                            self.edits_needed.into_iter().chain([edits.len()]).min();
                    } else if self.seen.insert(edits) {
                        plans.push(Proposal { parent, jam, remedies });
                    }
                }
            }
        }
        plans
    }
}

/// Those that fare best, and those that do most for their own jam, even if it only moves on.
fn most_promising(mut trials: Vec<(i64, FixTrial)>) -> Vec<FixTrial> {
    trials.sort_by_key(|(_, trial)| trial.rank());
    let mut rest = trials.split_off(BEAM.min(trials.len()));
    rest.sort_by_key(|(relief, _)| -relief);
    trials.into_iter().chain(rest.into_iter().take(BEAM)).map(|(_, trial)| trial).collect()
}

/// The best of each that differs in kind or place, with shortcuts last.
fn list(
    helpful: &mut [FixTrial],
    plain: &FixTrial,
    tried: u32,
    planner: &ProposalSearch,
) -> Suggestions {
    // The edits settle ties, since trials end in any order.
    helpful.sort_by_cached_key(|trial| {
        let edits: Vec<_> = edits_of(&trial.remedies).map(Edit::to_string).collect();
        (trial.is_shortcut(plain), trial.rank(), edits)
    });
    let mut distinct: Vec<&FixTrial> = Vec::new();
    for trial in &*helpful {
        if distinct.iter().all(|better| !better.is_like(trial)) {
            distinct.push(trial);
        }
    }
    // The best single move is worth seeing, even if pairs fill the list.
    let single = distinct.iter().position(|trial| trial.remedies.len() == 1).unwrap_or(0);
    let listed =
        distinct.iter().take(MOST_FIXES - 1).chain(distinct.get(single.max(MOST_FIXES - 1)));
    let before = plain.cleared_at.unwrap_or(planner.limits.ticks);
    let fix = |trial: &&FixTrial| Fix {
        edits: edits_of(&trial.remedies).cloned().collect(),
        cleared_at: trial.cleared_at,
        ticks_saved: trial.cleared_at.map_or(0, |tick| before.saturating_sub(tick)),
        ticks_lost: trial.ticks_lost,
        remedies: trial.remedies.clone(),
        route_length: trial.route_length,
        is_shortcut: trial.is_shortcut(plain),
        jam_moves_to: trial.jam_moved_to(plain),
    };
    Suggestions {
        cleared_at: plain.cleared_at,
        ticks_lost: plain.ticks_lost,
        route_length: plain.route_length,
        tried,
        edits_needed: planner.edits_needed,
        fixes: listed.map(fix).collect(),
    }
}

use std::sync::Arc;

use super::{Remedy, RemedyKind, route_length};
use crate::diagnosis::Jam;
use crate::geometry::Cell;
use crate::maze::{Edit, Maze, Tick};
use crate::run::{Outcome, Run, RunError, Survey};
use crate::sim::Simulation;

/// A smaller share of the clear time is within what any change stirs up.
const LEAST_SAVING: f64 = 0.03;
/// A fix that clears no sooner, as where spawners set the pace, must spare this share of the waiting.
const LEAST_RELIEF: f64 = 0.25;
/// Jams this many steps apart are at the same place.
const SAME_PLACE: u32 = 6;
/// A fix that leaves the route shorter than this share is a shortcut, which makes it another level.
const SHORTCUT: f64 = 0.9;

/// A maze with some edits, and how it fared.
#[derive(Clone)]
pub(super) struct FixTrial {
    pub maze: Arc<Maze>,
    pub remedies: Vec<Remedy>,
    pub route_length: Option<f64>,
    pub cleared_at: Option<Tick>,
    pub ticks_lost: u64,
    pub jams: Vec<Jam>,
    /// Whether its crowd is not meant to clear, so that only the waiting counts.
    pub is_open_ended: bool,
    left_behind: u32,
}

impl FixTrial {
    pub fn run(
        maze: &Maze,
        remedies: Vec<Remedy>,
        ticks: Tick,
        go_on: impl Fn(Tick) -> bool,
    ) -> Result<Option<Self>, RunError> {
        let mut maze = maze.clone();
        edits_of(&remedies)
            .for_each(|edit| maze.add_edit(edit.clone()).expect("candidates are of this maze"));
        let mut survey = Survey::new(Run::new(maze)?);
        while survey.outcome().is_none() && survey.run().tick() < ticks {
            if !go_on(survey.run().tick()) {
                return Ok(None);
            }
            survey.advance();
        }
        let (jams, tally) = (survey.jams(), survey.run().frame().tally);
        let is_open_ended =
            survey.run().maze().is_endless() || matches!(survey.outcome(), Some(Outcome::Ended(_)));
        Ok(Some(Self {
            is_open_ended,
            maze: Arc::clone(survey.run().maze()),
            remedies,
            route_length: route_length::mean(survey.run().maze()),
            cleared_at: if let Some(Outcome::Cleared(tick)) = survey.outcome() {
                Some(tick)
            } else {
                None
            },
            ticks_lost: jams.iter().map(|jam| jam.ticks_lost).sum(),
            jams,
            left_behind: tally.remaining() + tally.queued + tally.scheduled,
        }))
    }

    /// How long a changed maze is worth running for.
    pub fn patience(&self) -> Tick {
        self.cleared_at.map_or(Tick::MAX, |tick| tick.saturating_add(tick / 8))
    }

    /// The least is the best.
    pub fn rank(&self) -> (u32, Option<u64>, usize, u64) {
        let edits = edits_of(&self.remedies).count();
        match self.cleared_at {
            None if self.is_open_ended => (1, Some(self.ticks_lost), edits, 0),
            cleared_at => (self.left_behind, cleared_at.map(u64::from), edits, self.ticks_lost),
        }
    }

    pub fn is_shortcut(&self, plain: &Self) -> bool {
        self.route_length
            .zip(plain.route_length)
            .is_some_and(|(own, before)| own < SHORTCUT * before && plain.cleared_at.is_some())
    }

    /// Whether it does the same things in the same places.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_among = |remedy: &Remedy, others: &[Remedy]| {
            let place = |remedy: &Remedy| {
                if remedy.kind == RemedyKind::OpenDoor { remedy.jam } else { remedy.at }
            };
            others
                .iter()
                .any(|other| other.kind == remedy.kind && place(other).steps_to(place(remedy)) <= 2)
        };
        let pairs = [[self, other], [other, self]];
        pairs.iter().all(|[a, b]| a.remedies.iter().all(|remedy| is_among(remedy, &b.remedies)))
    }

    /// Where agents now lose at least half of what they no longer do at the jams that it was for.
    pub fn jam_moved_to(&self, plain: &Self) -> Option<Cell> {
        let is_treated = |jam: &&Jam| {
            self.remedies.iter().any(|remedy| remedy.jam.steps_to(jam.cell) <= SAME_PLACE)
        };
        let relief = plain.jams.iter().filter(is_treated).map(|jam| self.relief_of(jam)).max()?;
        let growths = self
            .jams
            .iter()
            .filter(|jam| !is_treated(jam))
            .map(|jam| (plain.relief_of(jam), jam.cell));
        growths
            .max()
            .filter(|&(growth, _)| relief > 0 && 2 * growth >= relief)
            .map(|(_, cell)| cell)
    }

    pub fn beats(&self, other: &Self) -> bool {
        let waits_less = (self.ticks_lost as f64) < other.ticks_lost as f64 * (1.0 - LEAST_RELIEF);
        let Some((own, before)) = self.cleared_at.zip(other.cleared_at) else {
            return self.cleared_at.is_some() || other.is_open_ended && waits_less;
        };
        f64::from(own) < f64::from(before) * (1.0 - LEAST_SAVING) || own <= before && waits_less
    }

    /// How many ticks fewer are lost where a jam of another trial was.
    pub fn relief_of(&self, jam: &Jam) -> i64 {
        let there = self.jams.iter().filter(|other| other.cell.steps_to(jam.cell) <= SAME_PLACE);
        jam.ticks_lost as i64 - there.map(|other| other.ticks_lost as i64).sum::<i64>()
    }
}

pub(super) fn edits_of(remedies: &[Remedy]) -> impl Iterator<Item = &Edit> {
    remedies.iter().flat_map(|remedy| &remedy.edits)
}

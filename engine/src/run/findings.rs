//! Puts together what the jam finder has seen, and what the trips of a recording show.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::Run;
use crate::diagnosis::trips::{Trip, TripAnalysis, TripCounts, TripEnd};
use crate::diagnosis::{Cause, Evidence, Found, Jam};
use crate::ground::Ground;
use crate::maze::{Maze, Tick};
use crate::playback::{Growth, RecordingPlayback};
use crate::sim::{AgentId, Simulation};

/// A live take is judged again once it has grown by this share, so that all of that costs no more
/// than judging it a few times. One with fewer rows than this always is.
const GROWTH: f64 = 0.125;
/// For a large crowd, judging it more often would not keep up with the game.
const GROWTH_OF_A_CROWD: f64 = 1.0;
const FEW_ROWS: usize = 50_000;

/// All that a survey has found so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// Worst first, with those that are only possible last. Muted ones are among them.
    pub jams: Vec<Jam>,
    /// A recording's trips, by agent and then by time.
    pub trips: Vec<Trip>,
    /// How the trips of a recording or a simulation have ended.
    pub counts: TripCounts,
}

/// The latest verdicts on a recording, with the rows that it had then.
#[derive(Clone, Default)]
pub(super) struct TripAnalyser {
    latest: Arc<Mutex<Option<AnalysedRecording>>>,
    /// The game's own mesh, under a crowd that is simulated on it.
    ground: Arc<OnceLock<Ground>>,
}

#[derive(Clone)]
struct AnalysedRecording {
    rows: usize,
    playback: Arc<RecordingPlayback>,
    analysis: Arc<TripAnalysis>,
}

impl TripAnalyser {
    fn analysis(&self, playback: &Arc<RecordingPlayback>) -> Arc<TripAnalysis> {
        let rows = playback.maze.recording().map_or(0, |recorded| recorded.recording.samples());
        let growth = if playback.is_large() { GROWTH_OF_A_CROWD } else { GROWTH };
        let mut latest = self.latest.lock();
        let holds = |known: &AnalysedRecording| {
            let is_recent = rows > FEW_ROWS && (rows as f64) < known.rows as f64 * (1.0 + growth);
            let is_current = match playback.growth {
                Growth::GoesOn => rows == known.rows || is_recent,
                Growth::Stopped => Arc::ptr_eq(playback, &known.playback),
            };
            is_current && playback.has_tracks_of(&known.playback)
        };
        let judged = latest.take().filter(holds).unwrap_or_else(|| AnalysedRecording {
            rows,
            playback: Arc::clone(playback),
            analysis: TripAnalysis::of(playback).into(),
        });
        Arc::clone(&latest.insert(judged).analysis)
    }

    /// Cells give a door's width only to the nearest cell, and a mesh gives it exactly.
    fn with_true_widths(&self, mut found: Vec<Found>, maze: &Maze) -> Vec<Found> {
        let Some(mesh) = maze.placed_mesh().filter(|_| maze.settings().model.has_mesh()) else {
            return found;
        };
        for Found { jam, .. } in &mut found {
            let Cause::Door { width: cells } = jam.cause else { continue };
            let ground = self.ground.get_or_init(|| Ground::on_mesh(mesh.clone()));
            let opening = ground.opening_at(jam.position_in(maze), f64::from(cells + 1));
            if let Some(opening) =
                opening.filter(|opening| opening.width() > f64::from(cells) - 1.0)
            {
                jam.evidence = Evidence::Span { width: opening.width() as f32 };
            }
        }
        found
    }

    pub fn findings(&self, found: Vec<Found>, run: &Run) -> Findings {
        let (tick, analysis) = (run.tick(), run.playback().map(|it| (it, self.analysis(it))));
        let found = match &analysis {
            Some((playback, analysis)) => analysis.review(found, playback, tick),
            None => self.with_true_widths(found, run.maze()),
        };
        let mut stops = HashMap::<AgentId, Vec<[Tick; 2]>>::new();
        for Found { jam, agents } in found.iter().filter(|found| found.jam.stops_agents()) {
            let span = [jam.start_tick, jam.end_tick];
            agents.iter().for_each(|&id| stops.entry(id).or_default().push(span));
        }
        let slack = run.waiting().window();
        let has_failed = |id, tick: Tick| {
            let mut spans = stops.get(&id).into_iter().flatten();
            spans.any(|span| span[0] <= tick + slack && tick <= span[1] + slack)
        };
        let mut trips = analysis.map(|(_, analysis)| analysis.trips(tick, has_failed));
        // Those who never settle are near their goal, and still have not arrived.
        let unsettled =
            found.iter().filter(|it| it.jam.cause == Cause::SharedGoal && !it.jam.is_possible);
        for Found { jam, agents } in unsettled {
            let is_in_it = |trip: &&mut Trip| {
                agents.contains(&trip.agent)
                    && (jam.start_tick..=jam.end_tick + slack).contains(&trip.ticks[1])
            };
            trips.iter_mut().flatten().filter(is_in_it).for_each(|trip| trip.end = TripEnd::Failed);
        }
        let counts = match &trips {
            Some(trips) => TripCounts::of(trips),
            None => TripCounts::of_simulation(run.frame(), |id| has_failed(id, tick)),
        };
        let jams = found.into_iter().map(|found| found.jam).collect();
        Findings { jams, trips: trips.unwrap_or_default(), counts }
    }
}

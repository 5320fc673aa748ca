//! The crowds of several ticks, worked out at once on every core.
//!
//! Each agent's samples lie apart, and fetching them costs more than all that is done with them. So the
//! views are made agent by agent, and only then put together tick by tick.

use std::ops::Range;

use rayon::prelude::*;

use super::blockers::Movement;
use super::frames::RecordingPlayback;
use super::{arrivals, blockers};
use crate::geometry::Grid;
use crate::maze::{Tick, Tile};
use crate::sim::{AgentView, Status};

/// A thread takes about this many views at a time, of at most this many ticks. They then stay in its cache.
const VIEWS_A_JOB: usize = 8000;
const TICKS_A_JOB: Tick = 32;

/// The agents of one tick, and their heights if they have any.
#[derive(Default)]
pub(super) struct RecordedCrowd {
    pub agents: Vec<AgentView>,
    pub heights: Vec<f32>,
}

#[derive(Default)]
pub(super) struct Batch {
    first: Tick,
    crowds: Vec<RecordedCrowd>,
}

type Views = (Vec<AgentView>, Vec<Movement>);

impl Batch {
    /// `tracks` are those that are under way on any of the ticks, in order. The walls stay the same.
    pub fn new(
        playback: &RecordingPlayback,
        tracks: &[u32],
        ticks: Range<Tick>,
        walls: &Grid<Tile>,
    ) -> Self {
        playback.expect_agents(tracks.len());
        let starts = Vec::from_iter(ticks.clone().step_by(TICKS_A_JOB as usize));
        let jobs = (VIEWS_A_JOB / (TICKS_A_JOB as usize * tracks.len()).max(1)).max(1);
        let crowds = starts.into_par_iter().with_min_len(playback.growth.items_a_job(jobs));
        let crowds = crowds.flat_map_iter(|start| {
            let end = ticks.end.min(start.saturating_add(TICKS_A_JOB));
            Self::crowds(playback, tracks, start..end, walls)
        });
        Self { first: ticks.start, crowds: crowds.collect() }
    }

    fn crowds(
        playback: &RecordingPlayback,
        tracks: &[u32],
        ticks: Range<Tick>,
        walls: &Grid<Tile>,
    ) -> Vec<RecordedCrowd> {
        let views_of = |tracks: &[u32]| {
            let room = |_| (Vec::with_capacity(tracks.len()), Vec::with_capacity(tracks.len()));
            let mut views = Vec::<Views>::from_iter(ticks.clone().map(room));
            for &index in tracks {
                let (mut view, first) = (playback.viewer(index), playback.first_tick(index));
                let stay = ticks.clone().zip(&mut views).skip_while(|it| it.0 < first);
                for (tick, views) in stay.take_while(|it| !playback.has_left(index, it.0)) {
                    views.extend([view(tick)]);
                }
            }
            views
        };
        let parts = tracks.par_chunks(VIEWS_A_JOB.div_ceil(ticks.len()));
        let parts: Vec<_> =
            parts.with_min_len(playback.growth.items_a_job(1)).map(views_of).collect();
        let crowd_at = |offset: usize| {
            let mut all: Views =
                (Vec::with_capacity(tracks.len()), Vec::with_capacity(tracks.len()));
            for (agents, movements) in parts.iter().map(|part| &part[offset]) {
                all.0.extend(agents);
                all.1.extend(movements);
            }
            RecordedCrowd::new(all, playback, walls)
        };
        let offsets = (0..ticks.len())
            .into_par_iter()
            .with_min_len(playback.growth.items_a_job(VIEWS_A_JOB.div_ceil(tracks.len().max(1))));
        offsets.map(crowd_at).collect()
    }

    pub fn at(&self, tick: Tick) -> Option<&RecordedCrowd> {
        self.crowds.get(tick.checked_sub(self.first)? as usize)
    }
}

impl RecordedCrowd {
    fn new(
        (mut agents, movements): Views,
        playback: &RecordingPlayback,
        walls: &Grid<Tile>,
    ) -> Self {
        let blockers = blockers::infer(&agents, &movements, walls);
        arrivals::park(&mut agents, &movements, &blockers, walls);
        for (index, blocker) in blockers.into_iter().enumerate() {
            let blocker = blocker.map(|blocker| agents[blocker].id);
            let agent = &mut agents[index];
            agent.blocker = blocker.filter(|_| agent.status != Status::Parked);
            // A body that others jostle is only queuing.
            if agent.status == Status::Oscillating && blocker.is_some() {
                agent.status = Status::Stalled;
            }
        }
        let heights = movements.iter().map(|movement| movement.height);
        Self { agents, heights: if playback.has_height() { heights.collect() } else { Vec::new() } }
    }
}

//! What two states of a maze have in common.

use std::sync::Arc;

use super::{Edit, Maze, Spawner, Tick};
use crate::recording::{RawSample, Recorded};

/// The rest of a long recording is on disk.
const MOST_RECORDING_BYTES: usize = 64 << 20;

impl Maze {
    /// How many ticks, from 0, a run of this maze and one of the other are sure to share: all of them
    /// if only names, links, locks, breakpoints and mutes differ, and those before the first timed edit that differs.
    pub fn ticks_shared_with(&self, other: &Self) -> Tick {
        // Whether an obstacle is there from the start depends on its later edits.
        // And a timed checkpoint or link is a leg from the start.
        let is_alike = self.is_alike(other)
            && self.recording == other.recording
            && self.obstacles_at(0) == other.obstacles_at(0);
        if !is_alike
            || self.level.edits != other.level.edits && (self.has_legs() || other.has_legs())
        {
            return 0;
        }
        let same =
            self.level.edits.iter().zip(&other.level.edits).take_while(|(a, b)| a == b).count();
        [self, other]
            .into_iter()
            .filter_map(|maze| maze.level.edits.get(same))
            .map(|edit| edit.tick)
            .min()
            .unwrap_or(Tick::MAX)
    }

    /// Whether it is an earlier state of this maze with more of the same live take, so that a run of
    /// that can [follow](crate::run::Survey::follow) it.
    pub fn grows_from(&self, earlier: &Self) -> bool {
        let (Some(now), Some(before)) = (self.recording(), earlier.recording()) else {
            return false;
        };
        let is_known = |edit: &&Edit| {
            Some(edit.tick) <= earlier.last_recorded_tick() || earlier.level.edits.contains(edit)
        };
        let is_same_otherwise = || {
            self.is_alike(earlier)
                && self.level.edits.iter().filter(is_known).eq(&earlier.level.edits)
        };
        now.recording.continues(&before.recording)
            && (now.placement, now.clock()) == (before.placement, before.clock())
            && now.activities == before.activities
            && (before.recording.has_sparse_ids() || !now.recording.has_sparse_ids())
            && is_same_otherwise()
    }

    /// Whether only timed edits or a recording could make their runs differ. A run reads the gauges.
    fn is_alike(&self, other: &Self) -> bool {
        self.level.is_same_but_for_edits(&other.level)
            && self.scenario.is_same_but_for_names(&other.scenario)
            && self.annotations.gauges == other.annotations.gauges
    }

    /// About how much memory it holds that a clone of it, changed into `other`, no longer shares.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let tiles =
            if Arc::ptr_eq(&self.level.tiles, &other.level.tiles) { 0 } else { self.size().area() };
        let masks = self.annotations.locks.bytes_apart_from(&other.annotations.locks)
            + self.origin.redrawn.bytes_apart_from(&other.origin.redrawn);
        let is_shared = |own: &&Recorded| {
            other.recording().is_some_and(|theirs| theirs.recording.continues(&own.recording))
        };
        let samples =
            self.recording().filter(|own| !is_shared(own)).map_or(0, |own| own.recording.samples());
        let exits: usize = self.scenario.groups.iter().map(|group| group.exits().len()).sum();
        let corners: usize =
            self.level.obstacles.iter().map(|obstacle| obstacle.footprint.len()).sum();
        tiles
            + masks
            + self.scenario.agents.bytes_apart_from(&other.scenario.agents)
            + (samples * size_of::<RawSample>()).min(MOST_RECORDING_BYTES)
            + (exits + corners) * size_of::<[f64; 2]>()
            + self.scenario.spawners.len() * size_of::<Spawner>()
            + size_of_val(&*self.scenario.groups)
            + size_of_val(&*self.level.obstacles)
            + size_of_val(&*self.scenario.towers)
            + size_of_val(&*self.level.edits)
    }
}

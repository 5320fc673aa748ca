//! What two states of a maze have in common.

use std::sync::Arc;

use super::{Maze, Spawner, Tick};
use crate::recording::{RawSample, Recorded};

impl Maze {
    /// How many ticks, from 0, a run of this maze and one of the other are sure to share: all of them
    /// if only names, links, locks, breakpoints and mutes differ, and those before the first timed edit that differs.
    pub fn ticks_shared_with(&self, other: &Self) -> Tick {
        let mut alike = other.clone();
        alike.set_name(self.name());
        alike
            .groups
            .iter_mut()
            .zip(&self.groups)
            .for_each(|(theirs, own)| theirs.name.clone_from(&own.name));
        alike.redrawn = self.redrawn.clone();
        (alike.edits, alike.locks, alike.region_names) =
            (self.edits.clone(), self.locks.clone(), self.region_names.clone());
        (alike.source, alike.underlay) = (self.source.clone(), self.underlay.clone());
        (alike.breakpoints, alike.pinned) = (self.breakpoints.clone(), self.pinned.clone());
        alike.mutes.clone_from(&self.mutes);
        // Whether an obstacle is there from the start depends on its later edits.
        // And a timed checkpoint or link is a leg from the start.
        let is_alike = alike == *self && self.obstacles_at(0) == other.obstacles_at(0);
        if !is_alike || self.edits != other.edits && (self.has_legs() || other.has_legs()) {
            return 0;
        }
        let same = self.edits.iter().zip(&other.edits).take_while(|(a, b)| a == b).count();
        [self, other]
            .into_iter()
            .filter_map(|maze| maze.edits.get(same))
            .map(|edit| edit.tick)
            .min()
            .unwrap_or(Tick::MAX)
    }

    /// Whether it is an earlier state of this maze with more of the same live take, so that a run of
    /// that can [follow](crate::run::Run::follow) it.
    pub fn grows_from(&self, earlier: &Self) -> bool {
        let (Some(now), Some(before)) = (self.recording(), earlier.recording()) else {
            return false;
        };
        let is_same_otherwise = || {
            let mut alike = self.clone();
            alike.recording.clone_from(&earlier.recording);
            alike.edits.retain(|edit| {
                Some(edit.tick) <= earlier.last_recorded_tick() || earlier.edits.contains(edit)
            });
            alike == *earlier
        };
        now.recording.continues(&before.recording)
            && (now.placement, now.clock()) == (before.placement, before.clock())
            && now.activities == before.activities
            && (before.recording.has_sparse_ids() || !now.recording.has_sparse_ids())
            && is_same_otherwise()
    }

    /// About how much memory it holds that a clone of it, changed into `other`, no longer shares.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let tiles = if Arc::ptr_eq(&self.tiles, &other.tiles) { 0 } else { self.size().area() };
        let masks = self.locks.bytes_apart_from(&other.locks)
            + self.redrawn.bytes_apart_from(&other.redrawn);
        let is_shared = |own: &&Recorded| {
            other.recording().is_some_and(|theirs| theirs.recording.continues(&own.recording))
        };
        let samples =
            self.recording().filter(|own| !is_shared(own)).map_or(0, |own| own.recording.samples());
        let exits: usize = self.groups.iter().map(|group| group.exits().len()).sum();
        let corners: usize = self.obstacles.iter().map(|obstacle| obstacle.footprint.len()).sum();
        tiles
            + masks
            + self.agents.bytes_apart_from(&other.agents)
            + samples * size_of::<RawSample>()
            + (exits + corners) * size_of::<[f64; 2]>()
            + self.spawners.len() * size_of::<Spawner>()
            + size_of_val(&*self.groups)
            + size_of_val(&*self.obstacles)
            + size_of_val(&*self.towers)
            + size_of_val(&*self.edits)
    }
}

//! Paths asked for lately. A search always gives the same answer, so the cache changes no result.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Path, PolygonId};
use crate::maze::GroupId;

/// What the searches of a run have cost so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PathMetrics {
    /// Searches run, whether or not they found a path.
    pub calculated: u64,
    /// Requests that the cache answered instead.
    pub cache_hits: u64,
    /// Wall-clock time in searches. It affects no result.
    pub time: Duration,
}

impl PathMetrics {
    /// The mean time of a search.
    pub fn average_time(&self) -> Duration {
        self.time.div_f64(self.calculated.max(1) as f64)
    }

    /// The share of requests that the cache answered, from 0 to 1.
    pub fn hit_rate(&self) -> f64 {
        self.cache_hits as f64 / (self.cache_hits + self.calculated).max(1) as f64
    }
}

/// All that a path depends on within one epoch. Numbers are kept as their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PathKey {
    pub group: GroupId,
    pub start: ([u64; 2], PolygonId),
    pub target: Option<([u64; 2], Option<u64>)>,
}

/// When full, it drops the path that has gone unused the longest.
#[derive(Clone, Debug, Default)]
pub(super) struct PathCache {
    paths: BTreeMap<PathKey, (Arc<Path>, u64)>,
    by_use: BTreeMap<u64, PathKey>,
    uses: u64,
}

impl PathCache {
    pub fn get(&self, request: &PathKey) -> Option<Arc<Path>> {
        self.paths.get(request).map(|(path, _)| Arc::clone(path))
    }

    /// Adds a path, or notes that it has been used again.
    pub fn keep(&mut self, request: PathKey, path: Arc<Path>, capacity: usize) {
        self.uses += 1;
        if let Some((_, last_use)) = self.paths.insert(request, (path, self.uses)) {
            self.by_use.remove(&last_use);
        }
        self.by_use.insert(self.uses, request);
        while self.by_use.len() > capacity
            && let Some((_, stalest)) = self.by_use.pop_first()
        {
            self.paths.remove(&stalest);
        }
    }

    pub fn len(&self) -> usize {
        self.paths.len()
    }

    pub fn bytes(&self) -> usize {
        // Two trees, whose nodes are about two thirds full.
        let entry = 3 * (size_of::<PathKey>() + size_of::<(Arc<Path>, u64)>());
        self.paths.values().map(|(path, _)| entry + path.bytes()).sum()
    }
}

use std::sync::{Arc, Mutex, PoisonError};

use crate::maze::Tick;

/// Recently used static data is kept up to this size; the rest is rebuilt when a seek needs it.
const CACHE_BYTES: usize = 64 << 20;

/// Static data by epoch: the stretch of ticks from one timed edit to the next.
pub(crate) struct EpochCache<T> {
    /// Least recently used first.
    entries: Mutex<Vec<Entry<T>>>,
}

struct Entry<T> {
    since: Tick,
    data: Arc<T>,
    bytes: usize,
}

impl<T> EpochCache<T> {
    pub fn new() -> Self {
        Self { entries: Mutex::new(Vec::new()) }
    }

    /// The data of the epoch that starts at `since`. `build` returns it with its size.
    pub fn get(&self, since: Tick, build: impl FnOnce() -> (T, usize)) -> Arc<T> {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = match entries.iter().position(|entry| entry.since == since) {
            Some(index) => entries.remove(index),
            None => {
                let (data, bytes) = build();
                Entry { since, data: Arc::new(data), bytes }
            }
        };
        let data = Arc::clone(&entry.data);
        entries.push(entry);
        // Two always stay, so that scrubbing across one edit rebuilds nothing.
        while entries.len() > 2 && total_bytes(&entries) > CACHE_BYTES {
            entries.remove(0);
        }
        data
    }

    pub fn bytes(&self) -> usize {
        total_bytes(&self.entries.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn total_bytes<T>(entries: &[Entry<T>]) -> usize {
    entries.iter().map(|entry| entry.bytes).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_epoch_is_dropped_and_rebuilt() {
        let cache = EpochCache::new();
        let get = |since, label| *cache.get(since, || (label, CACHE_BYTES / 2));
        assert_eq!([get(0, 'a'), get(5, 'b'), get(0, 'x'), get(9, 'c')], ['a', 'b', 'a', 'c']);
        assert_eq!(cache.bytes(), CACHE_BYTES);
        assert_eq!([get(0, 'y'), get(5, 'z')], ['a', 'z']);
    }
}

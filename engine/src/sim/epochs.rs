use std::sync::{Arc, Mutex, PoisonError};

use crate::maze::{Maze, Tick};

/// Recently used static data is kept up to this size; the rest is rebuilt when a seek needs it.
const CACHE_BYTES: usize = 64 << 20;

/// A model's static data for one epoch: the stretch of ticks from one timed edit to the next.
pub(crate) trait Epoch {
    fn build(maze: &Maze, since: Tick) -> Self;

    fn bytes(&self) -> usize;
}

pub(crate) struct EpochCache<T> {
    /// Each epoch's data with its first tick, least recently used first.
    entries: Mutex<Vec<(Tick, Arc<T>)>>,
}

impl<T: Epoch> EpochCache<T> {
    pub fn new() -> Self {
        Self { entries: Mutex::new(Vec::new()) }
    }

    /// The data in force at a tick.
    pub fn at(&self, tick: Tick, maze: &Maze) -> Arc<T> {
        let since = maze.walls_since(tick);
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let data = match entries.iter().position(|entry| entry.0 == since) {
            Some(index) => entries.remove(index).1,
            None => Arc::new(T::build(maze, since)),
        };
        entries.push((since, Arc::clone(&data)));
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

fn total_bytes<T: Epoch>(entries: &[(Tick, Arc<T>)]) -> usize {
    entries.iter().map(|(_, data)| data.bytes()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::tests::text_maze;

    struct Large;

    impl Epoch for Large {
        fn build(_: &Maze, _: Tick) -> Self {
            Self
        }

        fn bytes(&self) -> usize {
            CACHE_BYTES / 2
        }
    }

    #[test]
    fn the_least_recently_used_epoch_is_dropped_and_rebuilt() {
        let mut maze = text_maze("..E");
        ["5:wall:0,0", "9:wall:1,0"]
            .iter()
            .for_each(|edit| maze.add_edit(edit.parse().unwrap()).unwrap());
        let cache = EpochCache::<Large>::new();
        let [first, second, first_again, _, first_still, second_anew] =
            [0, 5, 4, 9, 1, 8].map(|tick| cache.at(tick, &maze));
        assert!(Arc::ptr_eq(&first, &first_again) && Arc::ptr_eq(&first, &first_still));
        assert!(!Arc::ptr_eq(&second, &second_anew));
        assert_eq!(cache.bytes(), CACHE_BYTES);
    }
}

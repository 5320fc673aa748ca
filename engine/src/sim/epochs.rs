use std::sync::{Arc, Mutex, PoisonError};

use super::Rules;
use crate::maze::{Maze, Tick};

/// Recently used static data is kept up to this size; the rest is rebuilt when a seek needs it.
const CACHE_BYTES: usize = 64 << 20;

/// A model's static data for one epoch: the stretch of ticks from one timed edit, or one step of a
/// target, to the next.
pub(crate) trait Epoch {
    /// `earlier` is an epoch with the same walls, which lends all that no goal bears on.
    fn build(rules: Rules, earlier: Option<&Self>) -> Self;

    fn rules(&self) -> &Rules;

    fn bytes(&self) -> usize;
}

pub(crate) struct EpochCache<T> {
    /// Each epoch's data with its first tick, least recently used first.
    entries: Mutex<Vec<(Tick, Arc<T>)>>,
    target_moves: Vec<Tick>,
}

impl<T: Epoch> EpochCache<T> {
    pub fn new(maze: &Maze) -> Self {
        Self { entries: Mutex::new(Vec::new()), target_moves: maze.target_moves() }
    }

    /// The first tick of the epoch that a tick is in.
    pub fn since(&self, tick: Tick, maze: &Maze) -> Tick {
        let moves = &self.target_moves[..self.target_moves.partition_point(|&moved| moved <= tick)];
        maze.walls_since(tick).max(moves.last().copied().unwrap_or(0))
    }

    /// The data in force at a tick.
    pub fn at(&self, tick: Tick, maze: &Arc<Maze>) -> Arc<T> {
        let since = self.since(tick, maze);
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let data = match entries.iter().position(|entry| entry.0 == since) {
            Some(index) => entries.remove(index).1,
            None => {
                let mut known = entries.iter().rev().map(|entry| &*entry.1);
                let earlier =
                    known.find(|epoch| epoch.rules().walls_since == maze.walls_since(since));
                Arc::new(T::build(Rules::at(maze, since, earlier.map(T::rules)), earlier))
            }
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

    struct Large(Rules);

    impl Epoch for Large {
        fn build(rules: Rules, _: Option<&Self>) -> Self {
            Self(rules)
        }

        fn rules(&self) -> &Rules {
            &self.0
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
        let (cache, maze) = (EpochCache::<Large>::new(&maze), Arc::new(maze));
        let [first, second, first_again, _, first_still, second_anew] =
            [0, 5, 4, 9, 1, 8].map(|tick| cache.at(tick, &maze));
        assert!(Arc::ptr_eq(&first, &first_again) && Arc::ptr_eq(&first, &first_still));
        assert!(!Arc::ptr_eq(&second, &second_anew));
        assert_eq!(cache.bytes(), CACHE_BYTES);
    }
}

use std::sync::{Arc, Mutex, PoisonError};

use super::{Roster, Rules};
use crate::maze::{Maze, Tick};

/// Recently used static data is kept up to this size; the rest is rebuilt when a seek needs it.
const CACHE_BYTES: usize = 64 << 20;

/// A model's static data for one epoch: the stretch of ticks from one timed edit, fall of a barricade
/// or step of a target to the next.
pub(crate) trait Epoch {
    fn build(rules: Rules, reusable: ReusableEpochs<Self>) -> Self;

    fn rules(&self) -> &Rules;

    fn bytes(&self) -> usize;
}

/// Other epochs, which spare a new one work. It is the same with them as without.
pub(crate) struct ReusableEpochs<'a, T: ?Sized> {
    /// One with the same walls has all that does not depend on a goal.
    pub same_walls: Option<&'a T>,
    /// One with any walls, perhaps of another maze, has fields to repair.
    pub latest: Option<&'a T>,
}

impl<'a, T> ReusableEpochs<'a, T> {
    pub const NONE: Self = Self { same_walls: None, latest: None };

    /// A part of each of these epochs.
    pub fn map<U>(&self, part: impl Fn(&'a T) -> Option<&'a U>) -> ReusableEpochs<'a, U> {
        ReusableEpochs {
            same_walls: self.same_walls.and_then(&part),
            latest: self.latest.and_then(&part),
        }
    }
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

    /// The first tick of the epoch that a state is in.
    pub fn since(&self, roster: &Roster, maze: &Maze) -> Tick {
        let tick = roster.tick;
        let moves = &self.target_moves[..self.target_moves.partition_point(|&moved| moved <= tick)];
        let last_fall = roster.fates.siege.last_fall_by(tick);
        maze.walls_since(tick).max(last_fall).max(moves.last().copied().unwrap_or(0))
    }

    /// The data in force at a state.
    pub fn at(&self, roster: &Roster, maze: &Arc<Maze>) -> Arc<T> {
        self.fetch(roster, maze, ReusableEpochs::NONE)
    }

    /// The data at the start, with that of other runs to spare it work.
    pub fn first(&self, maze: &Arc<Maze>, others: ReusableEpochs<T>) -> Arc<T> {
        self.fetch(&Roster::new(maze), maze, others)
    }

    /// Every run of a maze has the same falls, so an epoch's first tick says which it has.
    fn fetch(&self, roster: &Roster, maze: &Arc<Maze>, others: ReusableEpochs<T>) -> Arc<T> {
        let since = self.since(roster, maze);
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let data = match entries.iter().position(|entry| entry.0 == since) {
            Some(index) => entries.remove(index).1,
            None => {
                let known = || entries.iter().rev().map(|entry| &*entry.1);
                let falls = || roster.fates.siege.falls(since);
                let fallen = falls().next().map(|_| Arc::new(maze.with_falls(falls())));
                let maze = fallen.as_ref().unwrap_or(maze);
                let walls_since = maze.walls_since(since);
                let same_walls = known()
                    .find(|epoch| epoch.rules().walls_since == walls_since)
                    .or(others.same_walls);
                let latest = known().next().or(others.latest);
                let rules = Rules::at(maze, since, same_walls.map(T::rules));
                Arc::new(T::build(rules, ReusableEpochs { same_walls, latest }))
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
    use crate::maze::tests::text_maze;

    struct Large(Rules);

    impl Epoch for Large {
        fn build(rules: Rules, _: ReusableEpochs<Self>) -> Self {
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
            [0, 5, 4, 9, 1, 8].map(|tick| {
                let mut roster = Roster::new(&maze);
                roster.tick = tick;
                cache.at(&roster, &maze)
            });
        assert!(Arc::ptr_eq(&first, &first_again) && Arc::ptr_eq(&first, &first_still));
        assert!(!Arc::ptr_eq(&second, &second_anew));
        assert_eq!(cache.bytes(), CACHE_BYTES);
    }
}

use std::sync::{Arc, Mutex, PoisonError};

use super::{
    Rules,
    replanning::{Lag, lags},
};
use crate::maze::{Maze, Tick};

/// Recently used static data is kept up to this size; the rest is rebuilt when a seek needs it.
const CACHE_BYTES: usize = 64 << 20;

/// A model's static data for one epoch: the stretch of ticks from one timed edit, or one step of a
/// target, to the next.
pub(crate) trait Epoch {
    fn build(rules: Rules, lenders: Lenders<Self>) -> Self;

    fn rules(&self) -> &Rules;

    fn bytes(&self) -> usize;
}

/// Other epochs, which spare a new one work. It is the same with them as without.
pub(crate) struct Lenders<'a, T: ?Sized> {
    /// One with the same walls lends all that no goal bears on.
    pub same_walls: Option<&'a T>,
    /// One with any walls, perhaps of another maze, has fields to repair.
    pub latest: Option<&'a T>,
    /// The one whose plan is still in force, while [edits are put off](super::replanning). It alone
    /// decides what the new one holds.
    pub planned: Option<&'a T>,
}

impl<'a, T> Lenders<'a, T> {
    pub const NONE: Self = Self { same_walls: None, latest: None, planned: None };

    /// The same lenders' parts.
    pub fn map<U>(&self, part: impl Fn(&'a T) -> Option<&'a U>) -> Lenders<'a, U> {
        let [same_walls, latest, planned] =
            [self.same_walls, self.latest, self.planned].map(|own| own.and_then(&part));
        Lenders { same_walls, latest, planned }
    }
}

pub(crate) struct EpochCache<T> {
    /// Each epoch's data with its first tick, least recently used first.
    entries: Mutex<Vec<(Tick, Arc<T>)>>,
    target_moves: Vec<Tick>,
    lags: Vec<Lag>,
}

impl<T: Epoch> EpochCache<T> {
    pub fn new(maze: &Maze) -> Self {
        Self {
            entries: Mutex::new(Vec::new()),
            target_moves: maze.target_moves(),
            lags: lags(maze),
        }
    }

    /// The first tick of the epoch that a tick is in.
    pub fn since(&self, tick: Tick, maze: &Maze) -> Tick {
        let moves = &self.target_moves[..self.target_moves.partition_point(|&moved| moved <= tick)];
        let past = &self.lags[..self.lags.partition_point(|lag| lag.ticks.end <= tick)];
        maze.walls_since(tick)
            .max(moves.last().copied().max(past.last().map(|lag| lag.ticks.end)).unwrap_or(0))
    }

    /// The lag that a tick is in.
    fn lag_at(&self, tick: Tick) -> Option<&Lag> {
        self.lags
            .get(self.lags.partition_point(|lag| lag.ticks.end <= tick))
            .filter(|lag| lag.ticks.contains(&tick))
    }

    /// The ticks up to one on which the planners have taken in new walls.
    pub fn plans_by(&self, tick: Tick, maze: &Maze) -> Vec<Tick> {
        let prompt = maze.wall_changes().filter(|&change| self.lag_at(change).is_none());
        let late = self.lags.iter().map(|lag| lag.ticks.end);
        let mut ticks = Vec::from_iter(prompt.chain(late).chain([0]).filter(|&own| own <= tick));
        ticks.sort_unstable();
        ticks.dedup();
        ticks
    }

    /// The data in force at a tick.
    pub fn at(&self, tick: Tick, maze: &Arc<Maze>) -> Arc<T> {
        self.after(tick, maze, None)
    }

    /// The same, with the data of another run to repair.
    pub fn after(&self, tick: Tick, maze: &Arc<Maze>, other: Option<&T>) -> Arc<T> {
        let since = self.since(tick, maze);
        let planned = self.lag_at(since).map(|lag| self.at(lag.planned_at, maze));
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let data = match entries.iter().position(|entry| entry.0 == since) {
            Some(index) => entries.remove(index).1,
            None => {
                let known = || entries.iter().rev().map(|entry| &*entry.1);
                let walls_since = maze.walls_since(since);
                let same_walls = known()
                    .find(|epoch| epoch.rules().walls_since == walls_since && !epoch.rules().lags);
                // The plan has just been asked for, and the epoch before it is nearer to this one.
                let latest = known().nth(planned.iter().len()).or(known().next()).or(other);
                let mut rules = Rules::at(maze, since, same_walls.map(T::rules));
                rules.lags = planned.is_some();
                Arc::new(T::build(
                    rules,
                    Lenders { same_walls, latest, planned: planned.as_deref() },
                ))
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
        fn build(rules: Rules, _: Lenders<Self>) -> Self {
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

//! An agent's details over time.

use std::sync::Arc;

use glam::DVec3;

use super::page_file::PageFile;
use super::{Details, Items, RawSample, SampleReader, Samples, Series};

/// After so many changes, those that only move the goal are kept as positions are. A goal that moves
/// changes with every row, and would else fill the memory.
const MOST_PLAIN_CHANGES: usize = 16;

/// It is empty if the recording has no details.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DetailLog {
    /// Each holds from its time on, except for its goal. They are in order.
    changes: Series<(f64, Details)>,
    goal_moves: Option<Samples>,
}

/// Reads a [`DetailLog`], which cannot grow while this is held.
pub struct DetailReader<'a> {
    pub(crate) changes: Items<'a, (f64, Details)>,
    goal_moves: Option<SampleReader<'a>>,
}

impl DetailLog {
    #[inline]
    pub fn read(&self) -> DetailReader<'_> {
        DetailReader {
            changes: self.changes.read(),
            goal_moves: self.goal_moves.as_ref().map(Samples::read),
        }
    }

    /// Adds a change, and gives the memory that it takes.
    pub(super) fn push(&mut self, time: f64, details: Details, file: &Arc<PageFile>) -> usize {
        let only_goal_differs = |(_, before): &(f64, Details)| {
            before.goal.is_some()
                && before.goal_z.is_some() == details.goal_z.is_some()
                && before.is_same_but_for_goal(&details)
        };
        let is_move = self.changes.len() >= MOST_PLAIN_CHANGES
            && self.changes.read().last().is_some_and(only_goal_differs);
        if let Some([x, y]) = details.goal.filter(|_| is_move) {
            let at = DVec3::new(x, y, details.goal_z.unwrap_or(0.0));
            self.goal_moves.get_or_insert_with(|| Samples::new(file)).push(RawSample { time, at });
            return 0;
        }
        self.changes.push((time, details));
        size_of::<(f64, Details)>()
    }

    /// Frees what memory it can, for an agent that has left.
    pub(super) fn pack(&self) {
        self.goal_moves.iter().for_each(Samples::pack);
    }

    /// The part that bears on a stretch of time.
    pub(super) fn during(&self, span: [f64; 2]) -> Self {
        let [start, end] = span.map(|time| self.read().changes_by(time));
        let changes = self.changes.slice(start.saturating_sub(1)..end);
        Self { changes, goal_moves: self.goal_moves.clone() }
    }
}

impl DetailReader<'_> {
    fn changes_by(&self, time: f64) -> usize {
        self.changes.partition_point(|(from, _)| *from <= time)
    }

    /// The details in force at a time; before the first change, that one's.
    pub fn at(&self, time: f64) -> Option<Details> {
        let (since, details) = self.changes.get(self.changes_by(time).saturating_sub(1))?;
        let mut details = details.clone();
        if let Some((_, to)) = self.goal_move(*since, 0, |own| own <= time) {
            details.move_goal(to);
        }
        Some(details)
    }

    /// The last move of the goal whose time passes a test, with its index, if it is after `since`. It is
    /// quickest if `guess` is that index.
    #[inline]
    pub(crate) fn goal_move(
        &self,
        since: f64,
        guess: usize,
        passes: impl Fn(f64) -> bool,
    ) -> Option<(usize, DVec3)> {
        let moves = self.goal_moves.as_ref()?;
        let index = moves.count_while(guess, passes).checked_sub(1)?;
        moves.with(index, |sample| (sample.time > since).then_some((index, sample.at)))
    }

    /// Goes through all the details that are in force from one time to another, with when each begins.
    pub fn for_each(&self, [first, last]: [f64; 2], mut visit: impl FnMut(f64, &Details)) {
        for index in self.changes_by(first).saturating_sub(1)..self.changes_by(last) {
            let (since, details) = &self.changes[index];
            let until = self.changes.get(index + 1).map_or(f64::INFINITY, |next| next.0);
            let moves = self.goal_moves.iter().flat_map(|moves| {
                let passed = moves.count_while(0, |time| time <= first.max(*since));
                moves.iter_from(passed.saturating_sub(1)).skip_while(|it| it.time < *since)
            });
            let mut moves = moves.take_while(|it| it.time < until && it.time <= last).peekable();
            if moves.peek().is_none_or(|it| it.time > first) {
                visit(*since, details);
            }
            let mut moved = None;
            for RawSample { time, at } in moves {
                let moved = moved.get_or_insert_with(|| details.clone());
                moved.move_goal(at);
                visit(time, moved);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;

    #[test]
    fn goals_that_move_read_as_plain_changes_and_take_no_memory() {
        let (mut random, file) = (Random::new(3, 0), Arc::default());
        let (mut log, mut plain, mut bytes) = (DetailLog::default(), Vec::new(), 0);
        for step in 0..3000 {
            let details = Details {
                goal: (step % 500 != 7).then_some([step.into(), 0.25]),
                goal_z: (step % 500 > 400).then_some(f64::from(step) / 8.0),
                state: Some(["chase", "flee"][step as usize / 130 % 2].into()),
                ..Details::default()
            };
            bytes += log.push(2.0 * f64::from(step), details.clone(), &file);
            plain.push((2.0 * f64::from(step), details));
        }
        assert!(bytes < 100 * size_of::<(f64, Details)>());
        for _ in 0..300 {
            let first = random.below(6000);
            let span = [first, first + random.below(600)].map(|time| time as f64);
            let [start, end] = span.map(|time| plain.partition_point(|it| it.0 <= time));
            let (part, mut found) = (log.during(span), Vec::new());
            part.read().for_each(span, |time, details| found.push((time, details.clone())));
            assert_eq!(found, plain[start - 1..end]);
            assert_eq!(part.read().at(span[1]).as_ref(), Some(&plain[end - 1].1));
        }
    }
}

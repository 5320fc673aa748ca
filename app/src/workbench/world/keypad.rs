//! Sorting, filtering and searching with nothing but a D-pad and a button.

use jamscope_world::SortKey;

use super::{WorldBench, inquiry};
use crate::command::{Heading, KeypadKey, ListStep, WorldCommand};
use crate::describe;
use crate::workbench::prompt::Reply;

const LETTERS: [&str; 4] = ["abcdefghij", "klmnopqrst", "uvwxyz_- ", "1234567890"];

/// Where the cursor is among the keys.
#[derive(Clone, Copy, Default)]
pub struct Keypad {
    row: usize,
    column: usize,
}

impl Keypad {
    pub fn rows() -> Vec<Vec<KeypadKey>> {
        use KeypadKey::*;
        let letters = LETTERS.map(|row| {
            let rub_out = (row.len() < LETTERS[0].len()).then_some(Backspace);
            row.chars().map(Letter).chain(rub_out).collect()
        });
        [vec![Filter, Sort, Reverse, ScoreJams, Check]].into_iter().chain(letters).collect()
    }

    pub fn key(self) -> KeypadKey {
        Self::rows()[self.row][self.column]
    }

    /// It wraps round at the edges, and keeps its place across rows of other lengths.
    pub(super) fn step(&mut self, heading: Heading) {
        let rows = Self::rows();
        let (way, width) = (heading.vector(), rows[self.row].len());
        let moved = |at: usize, by: f32, count: usize| {
            (at + count).saturating_add_signed(by as isize) % count
        };
        self.row = moved(self.row, way.y, rows.len());
        self.column = moved(self.column, way.x, width) * rows[self.row].len() / width;
    }
}

impl WorldBench {
    pub fn keypad(&self) -> Keypad {
        self.keypad
    }

    /// Going round the filters and orders passes over those that would start a check or a scoring.
    pub(super) fn press(&mut self, key: KeypadKey) -> Reply {
        let (is_checked, is_scored) = (self.is_checking(), self.subject.scores.is_some());
        let (query, world) = (&mut self.query, &self.subject.world);
        match key {
            KeypadKey::Filter => {
                let mut ring = Vec::from_iter(describe::filters(world).map(|(filter, _)| filter));
                ring.retain(|&filter| is_checked || !inquiry::filters_by_check(filter));
                query.filter = ListStep::Next.from(query.filter, &ring).unwrap_or_default();
            }
            KeypadKey::Sort => {
                let mut ring = Vec::from_iter(describe::sort_keys(world).map(|(key, _)| key));
                ring.retain(|&key| is_checked || !inquiry::sorts_by_check(key));
                ring.retain(|&key| is_scored || key != SortKey::JamScore);
                query.sort = ListStep::Next.from(query.sort, &ring).unwrap_or_default();
            }
            KeypadKey::Reverse => query.descending = !query.descending,
            KeypadKey::ScoreJams => return self.apply(WorldCommand::ScoreJams),
            KeypadKey::Check => self.toggle_check(),
            KeypadKey::Letter(letter) => query.search.push(letter),
            KeypadKey::Backspace => _ = query.search.pop(),
        }
        Ok(None)
    }
}

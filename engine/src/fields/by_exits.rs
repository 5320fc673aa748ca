//! Groups with the same exits share their field, so that a group costs no more than its entry.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::geometry::Cell;
use crate::maze::Leg;
use crate::maze::MazeAtTick;

/// A value for each group, made once for each set of exits.
#[derive(Debug)]
pub(crate) struct ByExits<T>(BTreeMap<(bool, Vec<Cell>), Arc<T>>);

impl<T> ByExits<T> {
    /// `earlier` is of the same ground, and its values are reused.
    pub fn build(
        maze: &MazeAtTick,
        earlier: Option<&Self>,
        mut make: impl FnMut(&Leg) -> T,
    ) -> Self {
        let mut values = BTreeMap::new();
        for group in maze.legs() {
            values.entry(group.destination()).or_insert_with_key(|key| {
                earlier
                    .and_then(|earlier| earlier.0.get(key))
                    .cloned()
                    .unwrap_or_else(|| make(group).into())
            });
        }
        Self(values)
    }

    pub fn get(&self, group: &Leg) -> Option<&T> {
        self.0.get(&group.destination()).map(|value| &**value)
    }

    pub fn of(&self, group: &Leg) -> Arc<T> {
        Arc::clone(&self.0[&group.destination()])
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.values().map(|value| &**value)
    }
}

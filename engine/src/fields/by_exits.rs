//! Groups with the same exits share their field, so that a group costs no more than its entry.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    grid::Cell,
    maze::{Group, Maze},
};

/// A value for each group, made once for each set of exits.
#[derive(Debug)]
pub(crate) struct ByExits<T>(BTreeMap<Vec<Cell>, Arc<T>>);

impl<T> ByExits<T> {
    pub fn build(maze: &Maze, mut make: impl FnMut(&Group) -> T) -> Self {
        let mut values = BTreeMap::new();
        for group in maze.groups() {
            values.entry(group.exits().collect()).or_insert_with(|| make(group).into());
        }
        Self(values)
    }

    pub fn of(&self, group: &Group) -> Arc<T> {
        Arc::clone(&self.0[&Vec::from_iter(group.exits())])
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.values().map(|value| &**value)
    }
}

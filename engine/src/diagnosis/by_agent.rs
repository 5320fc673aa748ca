use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::maze::Maze;
use crate::sim::{AgentId, Frame};

/// A value for each agent. It takes room by how many agents there are, however large their ids.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ByAgent<T> {
    /// The ids in order, where they have wide gaps.
    sparse_ids: Option<Arc<[AgentId]>>,
    values: Vec<T>,
}

impl<T: Clone> ByAgent<T> {
    pub fn new(maze: &Maze) -> Self {
        let recording = maze.recording().map(|recorded| &recorded.recording);
        let sparse = recording.filter(|recording| recording.has_sparse_ids());
        Self { sparse_ids: sparse.map(|recording| recording.ids().collect()), values: Vec::new() }
    }

    /// An empty one for the same agents.
    pub fn alike<U>(&self) -> ByAgent<U> {
        ByAgent { sparse_ids: self.sparse_ids.clone(), values: Vec::new() }
    }

    /// Gives this value to each agent up to a frame's last that has none yet.
    pub fn cover(&mut self, frame: &Frame, value: T) {
        self.admit(frame, &value);
        let count = frame.agents.last().map_or(0, |agent| self.slot(agent.id) + 1);
        self.values.resize(count.max(self.values.len()), value);
    }

    /// Makes room for those who have come since it was made, in a recording that grows.
    fn admit(&mut self, frame: &Frame, value: &T) {
        let Some(known) = &self.sparse_ids else { return };
        let ids = frame.agents.iter().map(|agent| agent.id);
        let mut all: Vec<_> = ids.filter(|id| known.binary_search(id).is_err()).collect();
        if !all.is_empty() {
            all.extend(known.iter());
            all.sort();
            self.values = all.iter().map(|&id| self.get(id).unwrap_or(value).clone()).collect();
            self.sparse_ids = Some(all.into());
        }
    }

    /// Gives the next agents their values.
    pub fn extend(&mut self, values: impl Iterator<Item = T>) {
        self.values.extend(values);
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.values.iter()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.values)
    }
}

impl<T> ByAgent<T> {
    #[inline]
    fn slot(&self, id: AgentId) -> usize {
        self.sparse_ids
            .as_ref()
            .map_or(id.0 as usize, |ids| ids.binary_search(&id).unwrap_or(ids.len()))
    }

    #[inline]
    pub fn get(&self, id: AgentId) -> Option<&T> {
        self.values.get(self.slot(id))
    }
}

impl<T> Index<AgentId> for ByAgent<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: AgentId) -> &T {
        &self.values[self.slot(id)]
    }
}

impl<T> IndexMut<AgentId> for ByAgent<T> {
    #[inline]
    fn index_mut(&mut self, id: AgentId) -> &mut T {
        let slot = self.slot(id);
        &mut self.values[slot]
    }
}

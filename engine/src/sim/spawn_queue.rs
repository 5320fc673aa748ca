use super::Tally;
use crate::{
    grid::StableHasher,
    maze::{GroupId, Maze, Spawner},
};

/// How far each wave has got. Agents that are due but not yet released are the queue.
#[derive(Clone, Debug, Default)]
pub(super) struct SpawnQueue {
    /// One count a wave, spawner by spawner.
    pub released: Vec<u32>,
}

impl SpawnQueue {
    pub fn new(maze: &Maze) -> Self {
        Self { released: vec![0; maze.spawners().map(|spawner| spawner.waves.len()).sum()] }
    }

    /// Offers each spawner's due agents to `admit`, longest due first, until it finds no room.
    pub fn release(
        &mut self,
        maze: &Maze,
        now_ms: u64,
        mut admit: impl FnMut(usize, GroupId) -> bool,
    ) {
        let mut rest = self.released.as_mut_slice();
        for (number, spawner) in maze.spawners().enumerate() {
            let (released, later) = rest.split_at_mut(spawner.waves.len());
            rest = later;
            while let Some(wave) = longest_due(spawner, released, now_ms) {
                if !admit(number, spawner.waves[wave].group) {
                    break;
                }
                released[wave] += 1;
            }
        }
    }

    /// A tally of the agents that are still to enter.
    pub fn outstanding(&self, maze: &Maze, now_ms: u64) -> Tally {
        let mut tally = Tally::default();
        let waves = maze.spawners().flat_map(|spawner| &spawner.waves);
        for (wave, released) in waves.zip(&self.released) {
            let due = wave.due_by(now_ms);
            tally.queued += due - released;
            tally.scheduled += wave.count - due;
        }
        tally
    }

    pub fn hash_into(&self, hasher: &mut StableHasher) {
        self.released.iter().for_each(|&count| hasher.add(count));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.released)
    }
}

fn longest_due(spawner: &Spawner, released: &[u32], now_ms: u64) -> Option<usize> {
    (spawner.waves.iter().zip(released).enumerate())
        .filter_map(|(index, (wave, &released))| Some((wave.next_due_ms(released)?, index)))
        .min()
        .and_then(|(due_ms, index)| (due_ms <= now_ms).then_some(index))
}

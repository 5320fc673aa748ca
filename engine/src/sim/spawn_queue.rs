use super::{AgentId, Tally};
use crate::geometry::StableHasher;
use crate::maze::{GroupId, Maze, Spawner, Wave};

/// How far each wave has got. Agents that are due but not yet released are the queue.
#[derive(Clone, Debug, Default)]
pub(super) struct SpawnQueue {
    /// One count a wave, spawner by spawner.
    pub released: Vec<u32>,
    /// These are kept only if a wave keeps a number alive: how many of each are in the maze, and the
    /// wave of each spawned agent.
    alive: Vec<u32>,
    waves: Vec<u32>,
    first_id: usize,
}

impl SpawnQueue {
    pub fn new(maze: &Maze) -> Self {
        let waves = || maze.spawners().flat_map(|spawner| &spawner.waves);
        let released = vec![0; waves().count()];
        let alive = if waves().any(|wave| wave.keep_alive.is_some()) {
            released.clone()
        } else {
            Vec::new()
        };
        Self { released, alive, waves: Vec::new(), first_id: maze.agents().len() }
    }

    pub fn forget(&mut self, id: AgentId) {
        if let Some(&wave) =
            (id.0 as usize).checked_sub(self.first_id).and_then(|index| self.waves.get(index))
        {
            self.alive[wave as usize] -= 1;
        }
    }

    /// How many more a wave may have in the maze.
    fn room(&self, wave: &Wave, index: usize) -> u32 {
        wave.keep_alive.map_or(u32::MAX, |most| most.saturating_sub(self.alive[index]))
    }

    /// Offers each spawner's due agents to `admit`, longest due first, until it finds no room.
    pub fn release(
        &mut self,
        maze: &Maze,
        now_ms: u64,
        mut admit: impl FnMut(usize, GroupId) -> bool,
    ) {
        let mut first = 0;
        for (number, spawner) in maze.spawners().enumerate() {
            while let Some(wave) = self.longest_due(spawner, first, now_ms) {
                if !admit(number, spawner.waves[wave - first].group) {
                    break;
                }
                self.released[wave] += 1;
                if let Some(alive) = self.alive.get_mut(wave) {
                    *alive += 1;
                    self.waves.push(wave as u32);
                }
            }
            first += spawner.waves.len();
        }
    }

    /// `first` is the index of the spawner's first wave.
    fn longest_due(&self, spawner: &Spawner, first: usize, now_ms: u64) -> Option<usize> {
        ((first..).zip(&spawner.waves).filter(|&(index, wave)| self.room(wave, index) > 0))
            .filter_map(|(index, wave)| Some((wave.next_due_ms(self.released[index])?, index)))
            .min()
            .and_then(|(due_ms, index)| (due_ms <= now_ms).then_some(index))
    }

    /// A tally of the agents that are still to enter.
    pub fn outstanding(&self, maze: &Maze, now_ms: u64) -> Tally {
        let mut tally = Tally::default();
        let waves = maze.spawners().flat_map(|spawner| &spawner.waves);
        for (index, (wave, released)) in waves.zip(&self.released).enumerate() {
            let queued = (wave.due_by(now_ms) - released).min(self.room(wave, index));
            tally.queued += queued;
            tally.scheduled += wave.count - released - queued;
        }
        tally
    }

    pub fn hash_into(&self, hasher: &mut StableHasher) {
        self.released.iter().for_each(|&count| hasher.add(count));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.released) + size_of_val(&*self.waves)
    }
}

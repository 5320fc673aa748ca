//! Whom each tower shoots.

use glam::Vec2;

use super::{AgentId, Bodies, Fates, Rules, TowerRecord, Walker};
use crate::geometry::cell_at;
use crate::geometry::{Cell, Rect};
use crate::maze::{Aim, Maze, Tick, Tower};

/// The most words that the table of blocks may take.
const MOST_WORDS: usize = 1 << 20;

/// For each square block of cells, a bit for each tower that reaches into it. An agent then costs a
/// word for every 64 towers.
#[derive(Debug)]
pub(super) struct Coverage {
    /// A block is 2 to this power of cells wide.
    shift: u32,
    blocks: [i32; 2],
    words: usize,
    bits: Vec<u64>,
}

impl Coverage {
    pub fn of(maze: &Maze) -> Self {
        let (size, words) = (maze.size(), maze.towers().len().div_ceil(64));
        let blocks =
            |shift: u32| [size.width(), size.height()].map(|side| (side >> shift) as i32 + 1);
        let fits = |&shift: &u32| {
            blocks(shift).into_iter().product::<i32>() as usize * words <= MOST_WORDS
        };
        let shift = (2..16).find(fits).unwrap_or(16);
        let [width, height] = blocks(shift);
        let mut coverage = Self {
            shift,
            blocks: [width, height],
            words,
            bits: vec![0; (width * height) as usize * words],
        };
        for (number, tower) in maze.towers().iter().enumerate() {
            let [[left, top], [right, bottom]] =
                [-1.0, 1.0].map(|side| coverage.block(tower.centre() + side * tower.range as f32));
            for block in
                (top..=bottom).flat_map(|y| (left..=right).map(move |x| (y * width + x) as usize))
            {
                coverage.bits[block * words + number / 64] |= 1 << (number % 64);
            }
        }
        coverage
    }

    /// Whatever lies outside the maze counts as in its nearest block.
    #[inline]
    fn block(&self, position: Vec2) -> [i32; 2] {
        let cell = cell_at(position);
        [
            (cell.x >> self.shift).clamp(0, self.blocks[0] - 1),
            (cell.y >> self.shift).clamp(0, self.blocks[1] - 1),
        ]
    }

    /// Offers the towers that are `ready` and may reach a position.
    #[inline]
    fn near(&self, position: Vec2, ready: &[u64], mut offer: impl FnMut(usize)) {
        let [x, y] = self.block(position);
        let own = &self.bits[(y * self.blocks[0] + x) as usize * self.words..][..self.words];
        for (word, (own, ready)) in own.iter().zip(ready).enumerate() {
            let mut bits = own & ready;
            while bits != 0 {
                offer(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

/// An agent in range, with its rank for a tower: the less, the sooner it is shot.
type Sighting = (f64, AgentId, usize);

impl Rules {
    pub(super) fn is_under_fire(&self, position: Vec2) -> bool {
        self.maze().towers().iter().any(|tower| {
            tower.damage > 0.0
                && position.distance_squared(tower.centre()) <= (tower.range * tower.range) as f32
        })
    }

    /// Gives each tower its record, as the towers may have changed.
    pub(super) fn list_towers(&self, fates: &mut Fates) {
        let mut known = std::mem::take(&mut fates.towers);
        known.sort_by_key(|record| record.at);
        fates.towers.extend(self.maze().towers().iter().map(|tower| {
            let new =
                TowerRecord { at: tower.at, dealt: 0.0, kills: 0, last_shot: None, ready_ms: 0 };
            known
                .binary_search_by_key(&tower.at, |record| record.at)
                .map_or(new, |index| known[index])
        }));
    }

    /// Goes through ever larger squares round a tower, until they are further off than the best so far.
    fn nearest_by_cells(
        &self,
        tower: &Tower,
        fates: &Fates,
        bodies: &impl Bodies,
    ) -> Option<Sighting> {
        let (centre, mut best) = (tower.centre(), None::<Sighting>);
        let mut bound = (tower.range * tower.range) as f32;
        for ring in 1.. {
            let Rect { min, max } = tower.area().grown(ring);
            if (ring * ring) as f32 > bound {
                break;
            }
            let rows = (min.x..max.x).flat_map(|x| [min.y, max.y - 1].map(|y| Cell::new(x, y)));
            for cell in rows.chain(
                (min.y + 1..max.y - 1).flat_map(|y| [min.x, max.x - 1].map(|x| Cell::new(x, y))),
            ) {
                let squared = centre.distance_squared(cell.centre());
                if squared <= bound
                    && let Some(index) = bodies.index_on(cell)
                    && let Some(Walker { id, leg, .. }) = bodies.walker(index)
                    && self.health_left(fates, id, leg) > 0.0
                    && best.is_none_or(|best| (f64::from(squared), id) < (best.0, best.1))
                {
                    (best, bound) = (Some((squared.into(), id, index)), squared);
                }
            }
        }
        best
    }

    /// Towers shoot in their order, and none shoots an agent that an earlier one has just killed.
    pub(super) fn shoot<B: Bodies>(
        &self,
        coverage: &Coverage,
        fates: &mut Fates,
        bodies: &B,
        tick: Tick,
        dead: &mut Vec<usize>,
    ) {
        let (towers, now_ms) = (self.maze().towers(), self.maze().ms_at(tick));
        // In a large crowd, a tower's own cells are fewer to go through than the agents.
        let looks_at_cells = |tower: &Tower| {
            B::ARE_IN_CELLS
                && tower.aim == Aim::Nearest
                && (tower.range + 1.0).powi(2) * (towers.len() as f64) < bodies.len() as f64
        };
        let mut ready = vec![0u64; coverage.words];
        for (number, record) in fates.towers.iter().enumerate() {
            ready[number / 64] |=
                u64::from(record.ready_ms <= now_ms && !looks_at_cells(&towers[number]))
                    << (number % 64);
        }
        let mut in_range: Vec<Vec<Sighting>> = vec![Vec::new(); towers.len()];
        for index in (0..bodies.len()).filter(|_| ready.iter().any(|&word| word != 0)) {
            let Some(Walker { id, leg, position }) = bodies.walker(index) else { continue };
            coverage.near(position, &ready, |number| {
                let tower = &towers[number];
                let squared = position.distance_squared(tower.centre());
                if squared <= (tower.range * tower.range) as f32
                    && self.health_left(fates, id, leg) > 0.0
                {
                    let stage = || fates.legs_of(id).map_or(leg, |[stage, _]| stage);
                    let rank = match tower.aim {
                        Aim::Nearest => squared.into(),
                        Aim::First => self.ways.way_left(stage(), position),
                    };
                    in_range[number].push((rank, id, index));
                }
            });
        }

        let tick_ms = u64::from(self.maze().settings().tick_ms());
        for (number, (tower, mut seen)) in towers.iter().zip(in_range).enumerate() {
            while fates.towers[number].ready_ms <= now_ms {
                if seen.is_empty() && looks_at_cells(tower) {
                    seen.extend(self.nearest_by_cells(tower, fates, bodies));
                }
                let first = |a: &usize, b: &usize| {
                    seen[*a].0.total_cmp(&seen[*b].0).then(seen[*a].1.cmp(&seen[*b].1))
                };
                let Some(chosen) = (0..seen.len()).min_by(first) else { break };
                let Some(Walker { id, leg, position }) = bodies.walker(seen[chosen].2) else {
                    break;
                };
                let left = self.health_left(fates, id, leg);
                if left > 0.0 {
                    let damage = left.min(tower.damage as f32);
                    fates.hurt(id, damage);
                    let is_dead = self.health_left(fates, id, leg) <= 0.0;
                    dead.extend(is_dead.then_some(seen[chosen].2));
                    let record = &mut fates.towers[number];
                    // What is left of an interval carries over, so that its rate does not depend on the tick.
                    let due_ms =
                        if record.ready_ms + tick_ms > now_ms { record.ready_ms } else { now_ms };
                    (record.ready_ms, record.last_shot) =
                        (due_ms + u64::from(tower.interval_ms), Some((tick, position)));
                    (record.dealt, record.kills) =
                        (record.dealt + f64::from(damage), record.kills + u32::from(is_dead));
                } else {
                    seen.swap_remove(chosen);
                }
            }
        }
    }
}

//! The literal planner beside a slow, plain one that shares none of its code.

use std::collections::{BTreeMap, BTreeSet};

use jamscope_engine::maze::{Maze, Number, Occupant};
use jamscope_engine::run::Run;
use jamscope_engine::sim::{Simulation, Status};
use proptest::prelude::*;

use crate::arbitrary::{config, still_maze};
use crate::support::*;

/// Tuples sort by column and then row, which is cell order.
type At = (i32, i32);
type Field = BTreeMap<At, u32>;

fn around((x, y): At) -> [At; 4] {
    [(x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y)]
}

fn field(maze: &Maze, group: usize) -> Field {
    let floor: Vec<At> =
        maze.size().cells().filter(|&cell| maze.tiles().is_floor(cell)).map(pair).collect();
    let below = floor.iter().map(|&(x, y)| (x, y + 1));
    let exit_row =
        below.filter(|at| maze.settings().exit_row && at.1 == maze.size().height() as i32);
    let mut field: Field =
        maze.groups()[group].exits().map(pair).chain(exit_row).map(|at| (at, 0)).collect();
    for distance in 0..floor.len() as u32 {
        for &at in &floor {
            if around(at).iter().any(|next| field.get(next) == Some(&distance)) {
                field.entry(at).or_insert(distance + 1);
            }
        }
    }
    field
}

struct Walker {
    at: At,
    lately: [At; 2],
    /// Empty for a frozen agent.
    field: Field,
}

struct Tick {
    congestion: BTreeMap<At, u32>,
    occupied: BTreeSet<At>,
    vacated: BTreeSet<At>,
    reserved: BTreeSet<At>,
}

impl Tick {
    fn new(walkers: &[Walker], lookahead: usize) -> Self {
        let mut congestion = BTreeMap::new();
        for Walker { at, field, .. } in walkers {
            let downhill = |at: &At| {
                let here = field.get(at)?;
                around(*at)
                    .into_iter()
                    .find(|next| field.get(next).is_some_and(|there| there < here))
            };
            for cell in std::iter::successors(downhill(at), downhill).take(lookahead) {
                *congestion.entry(cell).or_default() += 1;
            }
        }
        let occupied = walkers.iter().map(|walker| walker.at).collect();
        Self { congestion, occupied, vacated: BTreeSet::new(), reserved: BTreeSet::new() }
    }

    fn choose(&self, Walker { at, lately, field }: &Walker, radius: usize) -> Option<At> {
        let here = *field.get(at)?;
        let crowding = |at: &At| self.congestion.get(at).copied().unwrap_or(0);
        let rank = |at: &At| (field[at], crowding(at), *at);
        let unreserved = |at: &At| field.contains_key(at) && !self.reserved.contains(at);
        let free = |at: &At| unreserved(at) && !self.occupied.contains(at);

        let beside = || around(*at).into_iter().filter(free);
        let progress = beside().filter(|next| field[next] < here).min_by_key(rank);
        let side_step = beside()
            .filter(|next| {
                field[next] == here && crowding(next) < crowding(at) && !lately.contains(next)
            })
            .min_by_key(rank);
        if let Some(next) = progress.or(side_step) {
            return Some(next);
        }

        // Each cell reached, with its depth and the first hop towards it.
        let mut reached: Vec<(At, usize, At)> = vec![(*at, 0, *at)];
        let mut index = 0;
        while let Some(&(from, depth, hop)) = reached.get(index) {
            index += 1;
            for next in around(from) {
                let target =
                    unreserved(&next) && self.vacated.contains(&next) && field[&next] < here;
                let passable = depth == 0 || free(&from);
                if depth < radius
                    && passable
                    && (free(&next) || target)
                    && reached.iter().all(|node| node.0 != next)
                {
                    reached.push((next, depth + 1, if depth == 0 { next } else { hop }));
                }
            }
        }
        let nearer = reached
            .iter()
            .filter(|node| field[&node.0] < here)
            .min_by_key(|node| (node.1, rank(&node.0)));
        nearer.or(reached[1..].iter().min_by_key(|node| rank(&node.0))).map(|node| node.2)
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_literal_planner_agrees_with_the_reference(maze in still_maze()) {
        let [lookahead, radius] = [Number::Lookahead, Number::DetourRadius].map(|number| maze.settings().get(number) as usize);
        let fields = [0, 1, 2].map(|group| field(&maze, group));
        let mut walkers: Vec<_> = maze.agents().map(|(cell, occupant)| Walker {
            at: pair(cell),
            lately: [pair(cell); 2],
            field: if let Occupant::Agent(group) = occupant { fields[group.index()].clone() } else { Field::new() },
        }).collect();

        let mut run = Run::new(literal(maze)).unwrap();
        for _ in 0..25 {
            walkers.retain(|walker| walker.field.get(&walker.at) != Some(&0));
            let staying = run.frame().agents.iter().filter(|agent| agent.status != Status::Leaving);
            assert!(staying.map(|agent| pair(agent.cell())).eq(walkers.iter().map(|walker| walker.at)));

            let mut tick = Tick::new(&walkers, lookahead);
            for walker in &mut walkers {
                let next = tick.choose(walker, radius);
                walker.lately = [walker.at, walker.lately[0]];
                if let Some(next) = next {
                    tick.vacated.insert(walker.at);
                    tick.reserved.insert(next);
                    walker.at = next;
                }
            }
            run.step();
        }
    }
}

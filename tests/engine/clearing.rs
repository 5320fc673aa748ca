//! One group always gets where it is going, whatever the rules, and what locks is called a deadlock.

use std::collections::BTreeMap;

use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::maze::Maze;
use jamscope_engine::run::{Assessment, Run};
use jamscope_engine::sim::{GoalKind, Simulation, Status};
use jamscope_formats::Format;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rayon::prelude::*;

const MODELS: [&str; 5] = [
    "model: Grid",
    "model: Horde",
    "model: Navmesh",
    "model: Horde, steering: Shortest",
    "model: Navmesh, steering: Shortest",
];

/// A small maze with 27% walls, whose floor is all in one piece.
struct Ground {
    random: TestRng,
    rows: Vec<String>,
    /// The floor that nothing has been put on yet.
    free: Vec<(usize, usize)>,
}

impl Ground {
    fn new(seed: u64) -> Self {
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        loop {
            let (width, height): (usize, usize) =
                (random.random_range(10..28), random.random_range(7..15));
            let mut is_floor: BTreeMap<_, _> = (0..width * height)
                .map(|index| ((index % width, index / width), !random.random_bool(0.27)))
                .collect();
            let (mut free, mut open) = (Vec::new(), vec![(width / 2, height / 2)]);
            while let Some((x, y)) = open.pop() {
                if is_floor.remove(&(x, y)) == Some(true) {
                    free.push((x, y));
                    open.extend([
                        (x + 1, y),
                        (x, y + 1),
                        (x.wrapping_sub(1), y),
                        (x, y.wrapping_sub(1)),
                    ]);
                }
            }
            let row =
                |y| (0..width).map(|x| if free.contains(&(x, y)) { '.' } else { '#' }).collect();
            if free.len() >= 50 {
                return Self { rows: (0..height).map(row).collect(), random, free };
            }
        }
    }

    fn cell(&mut self) -> (usize, usize) {
        self.free.swap_remove(self.random.random_range(0..self.free.len()))
    }

    fn cells(&mut self, counts: std::ops::RangeInclusive<usize>) -> Vec<(usize, usize)> {
        (0..self.random.random_range(counts)).map(|_| self.cell()).collect()
    }

    fn one_of<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.random.random_range(0..values.len())]
    }

    fn group(&mut self, more: &str) -> String {
        let (exit, agents, checkpoints) = (self.cell(), self.cells(8..=20), self.cells(2..=3));
        let checkpoints =
            &checkpoints[usize::from(more.is_empty() && self.one_of(&[true, false]))..];
        format!("(exits: [{exit:?}], agents: {agents:?}, checkpoints: {checkpoints:?}, {more})")
    }

    /// Links, a zone, a spawner and other sizes, each in some mazes.
    fn rules(&mut self) -> String {
        let links = (0..self.one_of(&[0, 0, 1, 2])).map(|_| {
            let (from, to, ms) = (self.cell(), self.cell(), self.one_of(&[0, 300, 1500]));
            let (two_way, capacity) =
                (self.one_of(&[true, false]), self.one_of(&["", "capacity: 1"]));
            format!("(from: {from:?}, to: {to:?}, ms: {ms}, two_way: {two_way}, {capacity})")
        });
        let links = Vec::from_iter(links).join(", ");
        let zone = self.one_of(&["", "(at: (3, 2), size: (5, 4), speed: 0.5, cost: 3)"]);
        let (at, count) = (self.cell(), self.one_of(&[0, 0, 15]));
        let (radius, tick_ms) =
            (self.one_of(&[0.2, 0.3, 0.3, 0.4, 0.45]), self.one_of(&["", "", "tick_ms: 100,"]));
        format!(
            "links: [{links}], zones: [{zone}], radius: {radius}, {tick_ms}
             spawners: [(at: {at:?}, waves: [(count: {count}, interval_ms: 300)])]"
        )
    }

    fn text(&self, fields: &str) -> String {
        format!("(version: 2, rows: {:#?}, {fields})", self.rows)
    }
}

pub fn one_group(seed: u64, model: &str, more: &str) -> String {
    let mut ground = Ground::new(seed);
    let group = ground.group(more);
    let rules = if seed.is_multiple_of(2) { String::new() } else { ground.rules() };
    ground.text(&format!("{model}, groups: [{group}], {rules}"))
}

fn parse(text: &str) -> Maze {
    Format::Ron.parse(text).unwrap()
}

fn assess(text: &str, seconds: u32) -> Assessment {
    let maze = parse(text);
    let ticks = 1000 * seconds / maze.settings().tick_ms();
    Assessment::until_standstill(maze, ticks).unwrap()
}

/// `JAMSCOPE_SEEDS=FIRST..END` tries other mazes than the usual ones.
fn on_mazes(
    usual: u64,
    models: &[&str],
    fault_in: impl Fn(u64, &str) -> Option<(String, String)> + Sync,
) {
    let seeds = std::env::var("JAMSCOPE_SEEDS").map_or(0..usual, |text| {
        let (first, end) = text.split_once("..").unwrap();
        first.parse().unwrap()..end.parse().unwrap()
    });
    let cases =
        Vec::from_iter(seeds.flat_map(|seed| models.iter().map(move |&model| (seed, model))));
    let fault = |&(seed, model): &(u64, &str)| {
        fault_in(seed, model).map(|(fault, maze)| (format!("seed {seed}, {model}: {fault}"), maze))
    };
    let (faults, mazes): (Vec<_>, Vec<_>) = cases.par_iter().filter_map(fault).unzip();
    assert!(
        faults.is_empty(),
        "{} of {}:\n{}\n{}",
        faults.len(),
        cases.len(),
        faults.join("\n"),
        mazes[0]
    );
}

#[test]
fn one_group_always_clears() {
    on_mazes(120, &MODELS, |seed, model| {
        let maze = one_group(seed, model, "");
        let run = assess(&maze, 1500);
        run.cleared_at.is_none().then(|| (format!("{} are left", run.remaining), maze))
    });
}

#[test]
fn on_the_grid_nobody_in_a_loop_is_kept_from_its_next_checkpoint() {
    const SECONDS: u64 = 240;
    on_mazes(90, &MODELS[..1], |seed, model| {
        let maze = one_group(seed, model, "loops: true");
        let mut run = Run::new(parse(&maze)).unwrap();
        let (second, mut latest) = (1000 / run.maze().settings().tick_ms(), BTreeMap::new());
        while run.maze().ms_at(run.tick()) < 1000 * SECONDS {
            let now = run.maze().ms_at(run.tick()) / 1000;
            for agent in &run.frame().agents {
                let heading = run.current_goal(agent.id).unwrap().heading;
                let known: &mut (GoalKind, u64) = latest.entry(agent.id).or_insert((heading, now));
                if known.0 != heading {
                    *known = (heading, now);
                } else if now - known.1 > SECONDS * 2 / 3 {
                    return Some((
                        format!("agent {} has been on one leg since {} s", agent.id, known.1),
                        maze,
                    ));
                }
            }
            (0..second.div_ceil(2)).for_each(|_| run.step());
        }
        None
    });
}

#[test]
fn every_agent_goes_where_its_frame_says_and_no_faster_than_a_push_can_take_it() {
    on_mazes(20, &MODELS[..3], |seed, model| {
        let maze = one_group(2 * seed, model, "");
        let mut run = Run::new(parse(&maze)).unwrap();
        let free_step = 4.0 * run.maze().settings().tick_ms() as f32 / 1000.0;
        let most = if model == MODELS[0] { free_step } else { 3.0 * free_step };
        while !run.frame().tally.is_cleared() && run.tick() < 10_000 {
            let before = run.frame().agents.clone();
            run.step();
            for agent in before.iter().filter(|agent| agent.status != Status::Leaving) {
                let now = run.frame().agent(agent.id).unwrap().position;
                if now != agent.next || now.distance(agent.position) > most {
                    return Some((
                        format!("at tick {}, {agent:?} is at {now:?}", run.tick()),
                        maze,
                    ));
                }
            }
        }
        None
    });
}

#[test]
fn groups_that_lock_for_good_are_in_a_deadlock() {
    let locked = std::sync::atomic::AtomicU32::new(0);
    on_mazes(60, &MODELS[..3], |seed, model| {
        let mut ground = Ground::new(seed);
        let more = if seed.is_multiple_of(2) { "" } else { "loops: true" };
        let groups = [(); 2].map(|()| ground.group(more)).join(", ");
        let maze = ground.text(&format!("{model}, groups: [{groups}]"));
        let run = Some(assess(&maze, 120)).filter(|run| run.is_at_standstill)?;
        locked.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        let lasting = Vec::from_iter(run.jams.iter().filter(|jam| run.ticks - jam.end_tick < 20));
        let kinds = Vec::from_iter(lasting.iter().map(|jam| jam.kind));
        (!kinds.contains(&JamKind::Deadlock) || kinds.contains(&JamKind::Queue))
            .then(|| (format!("it ends in {kinds:?}"), maze))
    });
    assert!(locked.into_inner() >= 20);
}

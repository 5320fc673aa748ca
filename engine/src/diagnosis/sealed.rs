use crate::fields::{Arena, Itineraries};
use crate::geometry::{Cell, Direction};
use crate::maze::{Leg, Maze, Tick};

/// The spawners, by their top-left cells, that send agents who have no way out once every timed edit
/// has happened. It simulates nothing. A group without any exit has none.
pub fn sealed_spawners(maze: &Maze) -> Vec<Cell> {
    if maze.spawners().len() == 0 || !maze.has_goal() || maze.recording().is_some() {
        return Vec::new();
    }
    let (arena, mut sealed) = (Arena::new(maze, &maze.planned_walls_at(Tick::MAX)), Vec::new());
    let ways = maze.has_legs().then(|| Itineraries::of(&maze.clone().into(), Tick::MAX));
    let end = maze.as_at(Tick::MAX);
    for (id, group) in end.groups_with_ids() {
        let leg = Leg::to_exits(group, &end);
        if group.exits().len() == 0 && arena.exits(&leg).next().is_none() && !maze.stays(id) {
            continue;
        }
        let senders = maze
            .spawners()
            .filter(|spawner| spawner.waves.iter().any(|wave| wave.group == id && wave.count > 0));
        let mut reach = None;
        for spawner in senders {
            let is_sealed = match &ways {
                Some(ways) => ways.of_wave(spawner, id).is_none(),
                None => {
                    let reach = reach.get_or_insert_with(|| reaching_exits(&arena, &leg));
                    spawner.cells().all(|cell| !reach[arena.index(cell)])
                }
            };
            sealed.extend(is_sealed.then_some(spawner.at));
        }
    }
    sealed.sort();
    sealed.dedup();
    sealed
}

fn reaching_exits(arena: &Arena, leg: &Leg) -> Vec<bool> {
    let (mut reach, mut open) =
        (vec![false; arena.cells().len()], Vec::from_iter(arena.exits(leg)));
    while let Some(cell) = open.pop() {
        if arena.is_open(cell) && !std::mem::replace(&mut reach[arena.index(cell)], true) {
            open.extend(Direction::ALL.map(|side| cell.neighbour(side)));
            open.extend(arena.joined_to(arena.index(cell)).map(|index| arena.cell(index)));
        }
    }
    reach
}

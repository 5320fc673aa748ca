use crate::{
    fields::Arena,
    grid::{Cell, Direction},
    maze::{Group, Maze, Tick},
};

/// The spawners, by their top-left cells, that send agents who have no way out once every timed edit
/// has happened. It simulates nothing. A maze without any exit has none.
pub fn sealed_spawners(maze: &Maze) -> Vec<Cell> {
    if maze.spawners().len() == 0 || !maze.has_way_out() {
        return Vec::new();
    }
    let (arena, mut sealed) = (Arena::new(maze, &maze.walls_at(Tick::MAX)), Vec::new());
    for (id, group) in maze.groups_with_ids() {
        let senders = maze
            .spawners()
            .filter(|spawner| spawner.waves.iter().any(|wave| wave.group == id && wave.count > 0));
        let mut reach = None;
        for spawner in senders {
            let reach = reach.get_or_insert_with(|| reaching_exits(&arena, group));
            sealed.extend(
                spawner.cells().all(|cell| !reach[arena.index(cell)]).then_some(spawner.at),
            );
        }
    }
    sealed.sort();
    sealed.dedup();
    sealed
}

fn reaching_exits(arena: &Arena, group: &Group) -> Vec<bool> {
    let (mut reach, mut open) =
        (vec![false; arena.cells().len()], Vec::from_iter(arena.exits(group)));
    while let Some(cell) = open.pop() {
        if arena.is_open(cell) && !std::mem::replace(&mut reach[arena.index(cell)], true) {
            open.extend(Direction::ALL.map(|side| cell.neighbour(side)));
        }
    }
    reach
}

use std::collections::BTreeMap;

use crate::{
    fields::{DistanceField, FlowField},
    grid::Cell,
    maze::{GroupId, Maze, Occupant, Tick},
};

/// The shortest way out in cells, for the average agent that has one once all edits have happened.
pub(super) fn mean(maze: &Maze) -> Option<f64> {
    let mut starts: BTreeMap<GroupId, Vec<(Cell, u32)>> = BTreeMap::new();
    for (cell, occupant) in maze.agents() {
        if let Occupant::Agent(group) = occupant {
            starts.entry(group).or_default().push((cell, 1));
        }
    }
    for spawner in maze.spawners() {
        let middle = spawner.cell(spawner.size.area() / 2);
        let start = if maze.tiles().is_wall(middle) { spawner.at } else { middle };
        spawner
            .waves
            .iter()
            .for_each(|wave| starts.entry(wave.group).or_default().push((start, wave.count)));
    }
    let (mut total, mut agents) = (0.0, 0.0);
    for (group, starts) in starts {
        let length: Box<dyn Fn(Cell) -> Option<f64>> = if maze.settings().model.has_discs() {
            let field = FlowField::of(maze, group, Tick::MAX).ok()?;
            Box::new(move |cell| field.get(cell).map(f64::from))
        } else {
            let field = DistanceField::of(maze, group, Tick::MAX).ok()?;
            Box::new(move |cell| field.get(cell).map(f64::from))
        };
        for (length, count) in
            starts.into_iter().filter_map(|(cell, count)| Some((length(cell)?, f64::from(count))))
        {
            (total, agents) = (total + length * count, agents + count);
        }
    }
    (agents > 0.0).then(|| total / agents)
}

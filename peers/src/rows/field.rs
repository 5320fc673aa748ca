use std::path::Path;

use jamscope_engine::fields::DistanceField;
use jamscope_engine::geometry::{Cell, Direction};
use jamscope_engine::maze::GroupId;
use pathfinding::prelude::dijkstra_all;

use crate::Fallible;
use crate::array_bfs::ArrayMap;
use crate::measure::{Goal, Times, judge, show_figure, show_time};
use crate::scenes::{PARIS_EXIT, paris};

const ROUNDS: usize = 5;
const TURNS_A_ROUND: usize = 20;

pub fn run(data: &Path) -> Fallible {
    println!("Navigation field of Paris_0_1024.map, medians");
    let maze = paris(data, 0)?;
    let map = ArrayMap::of(&maze);
    let build = || DistanceField::of(&maze, GroupId::FIRST, 0);
    let successors = |&cell: &Cell| {
        let beside = Direction::ALL.map(|direction| cell.neighbour(direction));
        beside.into_iter().filter(|&next| maze.tiles().is_floor(next)).map(|next| (next, 1u32))
    };

    let [mut ours, mut bfs, mut dijkstra] = <[Times; 3]>::default();
    for _ in 0..ROUNDS {
        for _ in 0..TURNS_A_ROUND {
            ours.take(build)?;
            bfs.take(|| map.search(PARIS_EXIT));
        }
        let reached = dijkstra.take(|| dijkstra_all(&PARIS_EXIT, successors));
        let (field, steps) = (build()?, map.search(PARIS_EXIT));
        let agree = |cell| {
            field.get(cell) == reached.get(&cell).map(|&(_, cost)| cost)
                && field.get(cell).unwrap_or(u32::MAX) == steps[map.index(cell)]
        };
        if !maze.size().cells().filter(|&cell| cell != PARIS_EXIT).all(agree) {
            return Err("the three fields differ".into());
        }
    }

    let [ours, bfs, dijkstra] = [ours, bfs, dijkstra].map(|times| times.median());
    show_time("Jamscope", ours);
    show_time("array BFS", bfs);
    show_time("pathfinding::dijkstra_all", dijkstra);
    show_figure("faster than dijkstra_all", dijkstra.div_duration_f64(ours), "times");
    judge("against the array BFS", ours.div_duration_f64(bfs), "times", Goal::AtMost(1.0));
    Ok(())
}

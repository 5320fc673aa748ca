use std::path::Path;
use std::sync::Arc;

use jamscope_engine::maze::{Model, Steering, Tile};
use jamscope_engine::run::Run;

use crate::Fallible;
use crate::measure::{Goal, Times, judge, show_time};
use crate::scenes::{paris, scattered_floor, steered};

const STROKES: usize = 41;

pub fn run(data: &Path) -> Fallible {
    println!("Stroke: from a new wall on Paris, with 2000 agents, to a frame; median of {STROKES}");
    let city = paris(data, 2000)?;
    for (model, steering) in [
        (Model::Horde, Steering::Spread),
        (Model::Horde, Steering::Shortest),
        (Model::Navmesh, Steering::Spread),
        (Model::Grid, Steering::Shortest),
    ] {
        let mut maze = steered(&city, model, steering);
        let (mut earlier, [mut repairs, mut builds]) =
            (Run::new(maze.clone())?.view(), <[Times; 2]>::default());
        for cell in scattered_floor(&city).take(STROKES) {
            maze.paint([cell], Tile::Wall);
            let maze = Arc::new(maze.clone());
            earlier =
                repairs.take(|| Run::after(Arc::clone(&maze), &earlier).map(|run| run.view()))?;
            builds.take(|| Run::new(maze).map(|run| run.view()))?;
        }
        show_time(&format!("{}, {steering:?}: rebuilt", model.name()), builds.median());
        show_time("repaired", repairs.median());
        judge(
            "which is faster",
            builds.median().div_duration_f64(repairs.median()),
            "times",
            Goal::AtLeast(20.0),
        );
    }
    Ok(())
}

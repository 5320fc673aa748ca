use std::path::Path;

use jamscope_engine::maze::{Model, Steering};
use jamscope_engine::run::Run;
use jamscope_engine::sim::Simulation;

use crate::Fallible;
use crate::measure::{Goal, judge, show, show_time};
use crate::scenes::{Door, steered};

const TICKS: u32 = 300;
const STRETCH: u32 = 15;

pub fn run(_: &Path) -> Fallible {
    let threads = rayon::current_num_threads();
    println!("Steering: a crowd at a four-cell door, mean of {TICKS} ticks");
    println!("The horde has {threads} threads and the navmesh model 1.");
    for (model, units) in [Model::Horde, Model::Navmesh]
        .into_iter()
        .flat_map(|model| [(model, 10_000), (model, 100_000)])
    {
        let maze = Door { units }.maze()?;
        let [shortest, spread] = [Steering::Shortest, Steering::Spread]
            .map(|steering| Run::new(steered(&maze, model, steering)));
        let mut runs = [shortest?, spread?];
        for _ in 0..TICKS / STRETCH {
            runs.iter_mut().for_each(|run| (0..STRETCH).for_each(|_| run.step()));
        }
        let [shortest, spread] = runs.each_ref().map(|run| run.time_in_ticks() / TICKS);
        let [fewer, more] = runs.each_ref().map(|run| run.frame().tally.exited);
        show_time(&format!("{}, {units} agents: shortest", model.name()), shortest);
        show_time("spread", spread);
        judge("which costs", spread.div_duration_f64(shortest), "times", Goal::AtMost(1.3));
        show("agents through the door", format_args!("{fewer} and {more}"));
    }
    Ok(())
}

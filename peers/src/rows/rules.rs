use std::path::Path;

use jamscope_engine::geometry::{Cell, Size};
use jamscope_engine::maze::{Feature, Maze, Model, Steering, Tower, Zone};
use jamscope_engine::run::Run;
use jamscope_engine::sim::Simulation;

use crate::Fallible;
use crate::measure::{Goal, judge, show, show_time};
use crate::scenes::{Door, steered};

const TICKS: u32 = 300;
const STRETCH: u32 = 15;

/// A lattice of ten by ten of each. The other maze has the same walls, and nobody dies, so that both
/// move the same crowd round the same corners.
fn with_and_without(mut ruled: Maze) -> Fallible<[Maze; 2]> {
    let step = [ruled.size().width(), ruled.size().height()].map(|side| side as i32 / 11);
    for number in 0..100 {
        let at = Cell::new(step[0] * (1 + number % 10) - 1, step[1] * (1 + number / 10) - 1);
        let mut tower = Tower::new(at, 8.0);
        tower.interval_ms = 500 + 10 * number as u32;
        ruled.add_feature(Feature::Tower(tower))?;
    }
    let mut plain = ruled.clone();
    plain.set_towers(Vec::new())?;
    for tower in ruled.towers().to_vec() {
        let mut zone = Zone::new(Cell::new(tower.at.x - 4, tower.at.y - 4), Size::new(4, 4)?);
        (zone.speed, zone.cost, zone.damage) = (0.7, 2.0, 1.0);
        ruled.add_feature(Feature::Zone(zone))?;
    }
    ruled.set("health", "100000")?;
    Ok([plain, ruled])
}

pub fn run(_: &Path) -> Fallible {
    println!("Rules: a crowd at a four-cell door, mean of {TICKS} ticks with their frames");
    for (&model, units) in Model::ALL.iter().flat_map(|model| [(model, 10_000), (model, 100_000)]) {
        let [plain, ruled] =
            with_and_without(steered(&Door { units }.maze()?, model, Steering::Spread))?
                .map(Run::new);
        let mut runs = [plain?, ruled?];
        for _ in 0..TICKS / STRETCH {
            runs.iter_mut().for_each(|run| (0..STRETCH).for_each(|_| run.step()));
        }
        let [plain, ruled] =
            runs.each_ref().map(|run| (run.time_in_ticks() + run.time_in_frames()) / TICKS);
        show_time(&format!("{}, {units} agents", model.name()), plain);
        show_time("with 100 towers and 100 zones", ruled);
        judge("which costs", ruled.div_duration_f64(plain), "times", Goal::AtMost(1.3));
        show(
            "damage dealt",
            format_args!(
                "{}",
                runs[1].frame().towers().iter().map(|tower| tower.dealt).sum::<f64>()
            ),
        );
    }
    Ok(())
}

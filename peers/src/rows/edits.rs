use std::path::Path;

use jamscope_engine::generate::{Layout, generate, scatter};
use jamscope_engine::geometry::Size;
use jamscope_engine::maze::{Change, Edit, GroupId, Model, Steering};
use jamscope_engine::run::Run;
use jamscope_engine::sim::Simulation;

use crate::Fallible;
use crate::measure::{Goal, judge, show, timed};
use crate::scenes::{scattered_floor, steered};

const TICKS: u32 = 1000;
const STRETCH: u32 = 50;

pub fn run(_: &Path) -> Fallible {
    println!("Edits: 2000 agents in 512 x 512 of rooms, and a new wall at each of {TICKS} ticks");
    let mut rooms = generate(Layout::Rooms, Size::new(512, 512)?, 1);
    scatter(&mut rooms, GroupId::FIRST, 2000)?;
    // A tenth of the run is enough where each edit changes a mesh.
    for (model, steering, ticks) in [
        (Model::Horde, Steering::Spread, TICKS),
        (Model::Navmesh, Steering::Spread, TICKS / 10),
        (Model::Horde, Steering::Shortest, TICKS),
        (Model::Navmesh, Steering::Shortest, TICKS / 10),
        (Model::Grid, Steering::Shortest, TICKS),
    ] {
        let plain = steered(&rooms, model, steering);
        let mut edited = plain.clone();
        for (tick, cell) in (1..=ticks).zip(scattered_floor(&rooms)) {
            edited.add_edit(Edit::new(tick, Change::Wall(cell)))?;
        }
        let (mut runs, mut seconds) = ([Run::new(plain)?, Run::new(edited)?], [0.0; 2]);
        for side in (0..ticks / STRETCH).flat_map(|_| [0, 1]) {
            seconds[side] += timed(|| (0..STRETCH).for_each(|_| runs[side].step())).1.as_secs_f64();
        }
        let name = format!("{}, {steering:?}, {ticks} ticks", model.name());
        show(&name, format_args!("{:10.2} s, and {:.2} s without", seconds[1], seconds[0]));
        judge("which costs", seconds[1] / seconds[0], "times", Goal::AtMost(4.0));
    }
    Ok(())
}

//! What stands in for a large crowd's ticks, and what is done off the UI thread for a large maze.

use std::fs;

use jamscope::command::Command;
use jamscope_assets::BYPASS;
use jamscope_engine::{run::Run, sim::Simulation};

use crate::driver::Driver;

#[test]
fn a_seek_in_a_large_crowd_shows_a_sketch_and_then_the_exact_tick() {
    let mut driver = Driver::on(BYPASS);
    fs::write(driver.path("field.txt"), format!("{}E\n", "b..".repeat(20)).repeat(2500)).unwrap();
    driver.open(&driver.path("field.txt"));
    let mut run = Run::new(driver.maze()).unwrap();
    (0..23).for_each(|_| run.step());

    driver.apply(Command::Seek(23));
    driver.step_until(|driver| driver.subject().tick() == 23);
    let sketch = driver.moment();
    assert!(sketch.is_sketch && sketch.frame.tally == run.frame().tally);
    let cells = [&sketch.frame, run.frame()]
        .map(|frame| Vec::from_iter(frame.agents.iter().map(|agent| agent.cell())));
    assert!(cells[0] == cells[1]);
    driver.settle();
    assert_eq!((driver.moment().is_sketch, driver.moment().hash), (false, run.hash()));
}

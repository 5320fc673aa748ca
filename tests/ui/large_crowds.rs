//! What stands in for a large crowd's ticks, and what is done off the UI thread for a large maze.

use std::fs;

use jamscope::command::Command;
use jamscope::edit::MazeChange;
use jamscope_assets::BYPASS;
use jamscope_engine::maze::GroupId;
use jamscope_engine::run::Run;
use jamscope_engine::sim::Simulation;

use crate::driver::Driver;

#[test]
fn a_seek_in_a_large_crowd_shows_a_sketch_and_then_the_exact_tick() {
    let mut driver = Driver::on(BYPASS);
    fs::write(driver.path("field.txt"), format!("{}E\n", "b..".repeat(20)).repeat(2500)).unwrap();
    driver.open(&driver.path("field.txt"));
    // On a busy machine, the exact tick can overtake a sketch within one frame.
    let mut first_shown = [47, 39, 31, 23, 15].into_iter().map(|tick| {
        driver.apply(Command::Seek(tick));
        driver.step_until(|driver| driver.subject().tick() == tick);
        driver.moment()
    });
    let sketch = first_shown.find(|moment| moment.is_sketch).unwrap();
    let mut run = Run::new(driver.maze()).unwrap();
    (0..sketch.frame.tick).for_each(|_| run.step());
    assert!(sketch.frame.tally == run.frame().tally);
    let cells = [&sketch.frame, run.frame()]
        .map(|frame| Vec::from_iter(frame.agents.iter().map(|agent| agent.cell())));
    assert!(cells[0] == cells[1]);
    driver.settle();
    assert_eq!((driver.moment().is_sketch, driver.moment().hash), (false, run.hash()));
}

#[test]
fn agents_are_scattered_over_a_large_maze_in_the_background_as_one_step_of_undo() {
    let mut driver = Driver::on(BYPASS);
    fs::write(driver.path("field.txt"), format!("{}E\n", ".".repeat(330)).repeat(330)).unwrap();
    driver.open(&driver.path("field.txt"));
    driver.apply(MazeChange::Scatter(GroupId::FIRST, 50, None));
    assert_eq!(driver.maze().agents().len(), 0);
    driver.settle();
    assert_eq!(driver.maze().agents().len(), 50);
    driver.apply(Command::Undo);
    assert_eq!(driver.maze().agents().len(), 0);
}

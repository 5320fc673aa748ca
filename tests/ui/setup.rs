use egui::{Key, Modifiers};
use jamscope_assets::{BYPASS, TWO_DOORS};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::Number;

use crate::driver::Driver;

#[test]
fn changing_a_setting_runs_the_maze_again_and_keeps_the_tick() {
    let mut driver = Driver::on(BYPASS);
    driver.enter("Go to tick", "12");
    let settled = driver.moment().hash;
    driver.click("Setup");
    driver.click("Literal");
    assert!(driver.shows("Stuck from ") && driver.shows("Oscillation at"));
    assert_eq!(driver.moment().frame.tick, 12);
    assert_ne!(driver.moment().hash, settled);

    driver.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.moment().hash, settled);
    assert!(!driver.workbench().info().is_unsaved);

    driver.enter("Detour radius", "4");
    assert_eq!(driver.maze().settings().get(Number::DetourRadius), 4.0);
    assert_eq!(driver.workbench().maze_bench().findings().counts.last().unwrap().left, 0);

    driver.enter("Speed", "3");
    assert!(driver.shows("it moves at 2 cells/s"));
}

#[test]
fn the_door_tool_changes_a_cell_from_this_tick_on_and_a_second_click_takes_it_back() {
    let mut driver = Driver::on(TWO_DOORS);
    let original = driver.maze();
    driver.enter("Go to tick", "20");
    driver.click("Door tool");
    driver.click_cell(Cell::new(16, 8));
    assert_eq!(driver.maze().edits(), ["20:wall:16,8".parse().unwrap()]);
    assert!(driver.shows("No way out from"));
    driver.click_cell(Cell::new(16, 8));
    assert_eq!(driver.maze(), original);
}

#[test]
fn a_spawner_is_placed_with_a_click_and_its_wave_is_set_up() {
    let mut driver = Driver::on(BYPASS);
    driver.press(Key::S);
    driver.click_cell(Cell::new(0, 0));
    assert!(driver.shows("(0, 0) is a wall."));
    driver.click_cell(Cell::new(10, 1));

    driver.click("Setup");
    driver.harness.set_size(egui::vec2(1280.0, 1000.0));
    driver.settle();
    driver.enter("Count", "3");
    assert_eq!(driver.workbench().maze_bench().findings().counts.last().unwrap().left, 4 + 3);
}

#[test]
fn typing_in_a_field_triggers_no_shortcut() {
    let mut driver = Driver::on(BYPASS);
    driver.click("Setup");
    driver.click("Name");
    driver.press(Key::Space);
    driver.press(Key::Num1);
    assert!(!driver.workbench().playback().is_playing());
    assert_eq!(driver.subject().look.layers, Default::default());
}

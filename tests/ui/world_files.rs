//! Between the world, its maps as mazes, and files.

use egui::{Key, Modifiers, PointerButton};
use jamscope::command::Workspace;
use jamscope_assets::{BYPASS, KEEP, UNDERDEEP};
use jamscope_formats::load_world;

use crate::driver::Driver;
use crate::picture::Picture;

#[test]
fn a_map_opens_as_a_maze_and_its_edits_are_saved_with_the_world() {
    let mut driver = Driver::on(UNDERDEEP);
    let here = driver.here();
    driver.clicks(driver.room_on_screen(here), PointerButton::Primary, 2);
    assert_eq!(
        (driver.workbench().workspace(), driver.maze().name()),
        (Workspace::Maze, "Cinder Forge")
    );
    assert!(driver.shows("Clears at ") && driver.shows("in The Underdeep; Backspace returns"));

    driver.click("Scatter");
    driver.press_with(Modifiers::COMMAND, Key::S);
    driver.enter_path(&driver.path("deep"));
    let saved = load_world(&driver.path("deep.ron")).unwrap();
    assert!(saved[here.map].maze() == driver.maze() && driver.maze().agents().len() == 200);
    assert_eq!(saved.maps().filter(|(_, map)| map.stored_maze().is_some()).count(), 1);

    driver.press(Key::Backspace);
    assert!(driver.shows(", edited") && !driver.workbench().info().is_unsaved);
    driver.press_with(Modifiers::COMMAND, Key::Z);
    assert!(driver.shows(", generated") && driver.maze().agents().len() == 0);
}

#[test]
fn quitting_asks_about_the_maze_and_the_world_in_turn() {
    let mut driver = Driver::on(BYPASS);
    driver.click("Horde");
    driver.click("World");
    driver.press(Key::M);
    driver.menu("File", "Quit");
    assert!(driver.shows("Save the changes to Bypass?"));
    driver.click("Discard");
    assert!(driver.shows("Save the changes to The Underdeep?") && !driver.workbench().is_closing());
    driver.click("Save changes");
    driver.enter_path(&driver.path("deep.ron"));
    assert!(driver.workbench().is_closing());
    assert_eq!(load_world(&driver.path("deep.ron")).unwrap().pins().len(), 3);
}

#[test]
fn the_open_maze_can_be_put_behind_a_portal() {
    let mut driver = Driver::on(BYPASS);
    driver.menu("Samples", KEEP.title);
    driver.click_row("Outer Bailey");
    driver.click("Attach the open maze");
    assert_eq!(driver.selected_name(), Some("Bypass"));
    assert!(driver.shows("to Outer Bailey"));
}

#[test]
fn a_broken_world_is_reported_and_the_open_one_stays() {
    let mut driver = Driver::on(UNDERDEEP);
    std::fs::write(driver.path("bad.ron"), KEEP.source.replace(r#"id: "tower""#, r#"id: "hall""#))
        .unwrap();
    driver.open(&driver.path("bad.ron"));
    assert!(driver.shows("there is already a map with the id `hall`"));
    assert_eq!(driver.listed().len(), 84);
}

#[test]
fn an_exported_picture_shows_the_mega_map_with_its_route() {
    let mut driver = Driver::on(UNDERDEEP);
    driver.menu("Export", "Export picture…");
    driver.enter_path(&driver.path("map"));
    let (picture, palette) = (Picture::read(&driver.path("map.png")), driver.world().palette());
    assert!(picture.find(palette.world.route).len() > 1000);
    assert!(picture.find(palette.accent).len() > 1000, "the plate of \"You are here\"");
}

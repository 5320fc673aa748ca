use std::fs;

use egui::{Key, Modifiers};
use jamscope::workbench::OpenedDocument;
use jamscope_assets::TWO_DOORS;
use jamscope_engine::geometry::Cell;

use crate::driver::Driver;

#[test]
fn a_file_that_changes_on_disk_is_reloaded_in_place_or_asked_about() {
    let mut driver = Driver::on(TWO_DOORS);
    let path = driver.path("level.txt");
    fs::write(&path, "b.........E").unwrap();
    driver.open(&path);
    driver.enter("Go to tick", "4");
    driver.press(Key::Equals);
    let camera = driver.workbench().maze_bench().camera();
    fs::write(&path, "bb........E\n").unwrap();
    driver.wait_until(|driver| driver.maze().agents().len() == 2);
    assert_eq!((driver.subject().tick(), driver.workbench().maze_bench().camera()), (4, camera));

    driver.click("Exit tool");
    driver.click_cell(Cell::new(8, 0));
    let mine = driver.maze();
    fs::write(&path, "bbb.......E\n\n").unwrap();
    driver.wait_until(|driver| driver.shows("This file has changed on disk"));
    assert_eq!(driver.maze(), mine);
    driver.click("Reload");
    assert_eq!(driver.maze().agents().len(), 3);
    driver.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.maze(), mine);
}

#[test]
fn a_draft_is_offered_only_once_its_program_has_gone_and_until_it_is_answered() {
    let home = tempfile::tempdir().unwrap();
    let launch =
        || Driver::launch_at_home(Some(OpenedDocument::sample(TWO_DOORS)), 1.0, Some(home.path()));
    let mut first = launch();
    first.click("Wall tool");
    first.click_cell(Cell::new(20, 3));
    let has_draft = || {
        fs::read_dir(home.path().join("recovery"))
            .into_iter()
            .flatten()
            .any(|entry| entry.unwrap().path().join("maze.ron").exists())
    };
    first.wait_until(|_| has_draft());
    assert!(!launch().shows("Recover your work"));

    let work = first.maze();
    drop(first);
    launch().click("Cancel");
    let mut second = launch();
    assert!(second.shows("Recover your work on Two doors?"));
    second.click("Recover");
    assert!(second.maze() == work && second.workbench().info().is_unsaved);
    second.press_with(Modifiers::COMMAND, Key::Q);
    second.click("Discard");
    drop(second);
    assert!(!has_draft());
}

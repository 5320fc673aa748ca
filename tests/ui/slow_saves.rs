//! A save that is held up, by a pipe that nobody reads yet.

use std::path::PathBuf;
use std::{fs, process};

use egui::{Key, Modifiers};
use jamscope::command::{Command, PathPurpose, Workspace};
use jamscope::edit::MazeChange;
use jamscope_assets::{QUEUE, TWO_DOORS};
use jamscope_formats::Format;

use crate::driver::Driver;

/// Starts a save that cannot finish until the returned pipe is read.
fn start_slow_save(driver: &mut Driver) -> PathBuf {
    let pipe = driver.path("slow.ron");
    assert!(process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    driver.apply(Command::UsePath(PathPurpose::Save(Workspace::Maze), pipe.clone()));
    pipe
}

#[test]
fn a_slow_save_does_not_give_its_path_to_a_document_opened_meanwhile() {
    let mut driver = Driver::on(TWO_DOORS);
    let (saved, pipe) = (driver.maze(), start_slow_save(&mut driver));
    driver.apply(Command::OpenSample(QUEUE));
    assert_eq!(Format::Ron.parse(&fs::read_to_string(pipe).unwrap()).unwrap(), *saved);
    driver.settle();
    let info = driver.workbench().info();
    assert_eq!((info.title(), info.path(), info.is_unsaved), (QUEUE.title.into(), None, false));
}

#[test]
fn quitting_waits_for_a_save() {
    let mut driver = Driver::on(TWO_DOORS);
    let pipe = start_slow_save(&mut driver);
    driver.harness.key_press_modifiers(Modifiers::COMMAND, Key::Q);
    driver.harness.run_steps(5);
    assert!(driver.shows("Finishing a file") && !driver.workbench().is_closing());
    assert!(fs::read_to_string(pipe).unwrap().contains("rows"));
    driver.settle();
    assert!(driver.workbench().is_closing());
}

#[test]
fn a_change_made_during_a_save_is_asked_about_before_quitting() {
    let mut driver = Driver::on(TWO_DOORS);
    let pipe = start_slow_save(&mut driver);
    driver.apply(MazeChange::AddGroup);
    driver.apply(Command::Quit);
    fs::read(pipe).unwrap();
    driver.settle();
    assert!(driver.shows("Save the changes to") && !driver.workbench().is_closing());
}
